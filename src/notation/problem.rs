//! The error messages about the text of a roll or a sheet.

use crate::error::{Cause, ErrorKind};

/// Text that is not a roll, or exceeds a limit.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum SyntaxProblem {
    #[error("too long: the limit for one roll or definition is {0} bytes")]
    TextTooLong(usize),
    #[error("too many rolls: the limit is {0} at once")]
    TooManyRolls(usize),
    #[error("too deep: the limit is {0} levels of brackets, `if` and signs")]
    TooDeep(usize),
    #[error("the number before the bracket should be its average, which rounds down to {0}")]
    WrongAverage(i64),
    #[error("there is no roll here; try 3d6")]
    Empty,
    #[error("expected {expected}, but {found}")]
    Expected {
        expected: &'static str,
        found: String,
    },
    #[error("`{0}` is not understood here")]
    LeftOver(String),
    #[error("this `{0}` is never closed")]
    Unclosed(char),
    #[error("`{0}` is not a modifier that can stand here")]
    UnknownModifier(String),
    #[error("`{name}` cannot be a name: it {meaning}")]
    ReservedName { name: String, meaning: String },
    #[error("a list of rolls stands in braces, unless a keep or a drop follows it")]
    GroupInBrackets,
    #[error("this text is more than a roll")]
    MoreThanARoll,
    #[error("this text has no roll in it")]
    NoRollInText,
    #[error("{0} reads this, but oddsmith has no way to write it in its notation")]
    Unwritable(&'static str),
    #[error("a range is written with two dots")]
    RangeDots,
    #[error("this looks like a test, which is written with `>=` or `<=`")]
    WordedTest,
    #[error("`{name}` takes {takes}")]
    Arguments {
        name: &'static str,
        takes: &'static str,
    },
    #[error(
        "`{0}` rounds one division, which must come last; any other `/` in it needs a rounding of \
         its own"
    )]
    Rounding(&'static str),
    #[error("this must be a number that rolls no dice; roll them first with `let`")]
    RollsDice,
    #[error("comparisons cannot be chained; name the roll with `let` and join them with `and`")]
    ChainedComparison,
    #[error(
        "`given` must use a name from a `let` of its own block, as in `let r = d6; r given r > 3`"
    )]
    GivenWithoutName,
    #[error("`{0}` needs exactly one plain d20 in the roll")]
    Advantage(String),
    #[error(
        "`{0}` can only end the whole roll; inside one, write the die as 2d20kh1, or as 2d20kl1 \
         for disadvantage"
    )]
    MisplacedAdvantage(String),
    #[error("a name between quotes cannot be empty")]
    EmptyName,
    #[error("a name stands between double quotes, as in \"hit\"")]
    SingleQuotes,
    #[error("this range runs backwards")]
    BackwardRange,
    #[error("these percentages make {0}%, and must make 100%")]
    Percentages(String),
    #[error("these percentages make {0}%, and must make 100%; each face of a range gets its own")]
    PercentagesOfRanges(String),
    #[error("give every face a percentage, or none")]
    SomePercentages,
    #[error("beside percentages or decimals, a weight or a range cannot be computed")]
    ComputedAmongShares,
    #[error("a weight or a wanted figure can have at most {0} decimal places")]
    TooManyPlaces(usize),
    #[error("a die can have only one {0}")]
    Repeated(&'static str),
    #[error("this is several rolls; give one at a time")]
    SeveralRolls,
}

impl Cause for SyntaxProblem {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::TextTooLong(_) | Self::TooManyRolls(_) | Self::TooDeep(_) => ErrorKind::TooLarge,
            _ => ErrorKind::Invalid,
        }
    }
}

/// A word that means nothing where it stands.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum UnknownWord {
    #[error("`{0}` has no value; before the roll, write `knob {0} = 5;` or `def {0} = 2d6;`")]
    Name(String),
    #[error("there is no function `{0}`; `def {0}(x) = x + d6;` before the roll would define one")]
    Function(String),
    #[error("there is no function `{word}`; {advice}")]
    ForeignFunction { word: String, advice: &'static str },
    #[error("`{word}` is not defined; the nearest name is `{nearest}`")]
    Misspelled { word: String, nearest: String },
    #[error("in a dice term, `{0}` needs brackets")]
    WithoutBrackets(String),
    #[error(
        "`{0}` looks like the name of a file; to open one, give its name alone, or after --file"
    )]
    FileName(String),
    #[error(
        "a label before its roll cannot hold `vs`, ` #`, ` = `, `;` or a brace; put it after the \
         roll and a ` #`"
    )]
    Label,
    #[error("`{word}` is not understood here; {advice}")]
    Foreign { word: String, advice: &'static str },
}

impl UnknownWord {
    /// The word, if a knob of that name would make it known.
    pub(crate) fn missing_name(&self) -> Option<&str> {
        match self {
            Self::Name(word) | Self::Misspelled { word, .. } => Some(word),
            _ => None,
        }
    }
}

impl Cause for UnknownWord {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Invalid
    }
}

/// A fault in how the statements of a sheet fit together.
#[derive(Clone, Debug, thiserror::Error)]
#[cfg_attr(not(feature = "screen"), expect(dead_code))]
pub(crate) enum SheetProblem {
    #[error("too large: the limit for a text is 1 MiB")]
    TextTooLarge,
    #[error("too large: the limit is {0} MiB of text, counted once for each roll that uses it")]
    ExpansionTooLarge(usize),
    #[error("there are no rolls in it; a roll is a line such as `Attack: d20 + 5`")]
    NoRolls,
    #[error("`{name}` is already defined on line {line}")]
    DefinedTwice { name: String, line: usize },
    #[error("`{0}` is named twice here")]
    NamedTwice(String),
    #[error("`{0}` is a definition, so it cannot be given values")]
    NotAKnob(String),
    #[error("there is no knob `{0}`")]
    NoSuchKnob(String),
    #[error(
        "a knob is `true`, `false` or one whole number, as in `knob ac = 15 in 10..22`; a `def` can \
         be any roll"
    )]
    KnobIsNotNumber,
    #[error("`{0}` is a knob that is `true` or `false`")]
    SwitchOutOfRange(String),
    #[error("`{0}` is a knob, which holds a number, so a `for` cannot give it a name")]
    NameForKnob(String),
    #[error(
        "this roll needs `{0}`, which only the `for` of another line sets; add `for {0} in 1..3` \
         here too, or a line `knob {0} = 1`"
    )]
    OnlyInOtherFor(String),
    #[error("a `def` reads `{0}` as a number, but the `for` gives it a name; make it a parameter")]
    NameInDefinition(String),
    #[error("`{0}` never ends: whatever is rolled, it calls itself again")]
    NeverEnds(String),
    #[error("`{signature}` takes {takes}, but is given {given}")]
    ArgumentCount {
        signature: String,
        takes: String,
        given: usize,
    },
    #[error("a range of values to go through needs both its ends, as in `1..8`")]
    OpenRange,
    #[error("the `else` of a `match` takes all that is left, so it must be the last arm")]
    ArmAfterElse,
    #[error("a `for` follows its roll, as in `(n)d6 for n in 1..3`")]
    ForBeforeRoll,
    #[error(
        "a `let` needs `;` and then the roll that uses it; for all the rolls of a sheet, write \
         `knob {0} = 5` or `def {0} = 2d6`"
    )]
    LetWithoutRoll(String),
    #[error("this roll gets `{0}` from a range after its `for`, which only the text can change")]
    SetByFor(String),
    #[error("`{0}` changes which rolls there are, so it cannot be swept for all")]
    SweepChangesRolls(String),
    #[error("that would change more of the text than was asked")]
    CannotRewrite,
}

impl Cause for SheetProblem {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::TextTooLarge | Self::ExpansionTooLarge(_) => ErrorKind::TooLarge,
            _ => ErrorKind::Invalid,
        }
    }
}

/// Text that common tools read in different ways. Each message names the meanings.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Ambiguity {
    #[error("`r` rerolls again and again in Roll20, but only once in Foundry")]
    Reroll,
    #[error("in a modifier, `<` and `>` include the number in Roll20, but not in Foundry")]
    StrictSign,
    #[error("`cs` and `cf` only highlight dice in Roll20, but count them in Foundry")]
    Highlight,
    #[error(
        "in Foundry the first number limits how many dice this applies to; a comparison needs a space"
    )]
    LimitedModifier,
    #[error("`df` deducts failures in Foundry; here that is `f` after a count, as in `cs>=4f1`")]
    DeductedFailures,
    #[error("`{0}` is a modifier of Dice Maiden, and is spelled otherwise here")]
    DiceMaidenModifier(String),
    #[error("a number before a definition could roll it so many times, or multiply one roll")]
    RepeatOrTimes,
    #[error("this `or` is a choice between two rolls; give one, or compare them")]
    ChoiceOfDamage,
    #[error("this could count the dice that match, or compare their total")]
    TotalOrCount,
    #[error(
        "this reads as the faces that explode, but no face matches; a comparison needs a space"
    )]
    NothingExplodes,
    #[error(
        "this reads as the faces that explode, but every face matches; a comparison needs a space"
    )]
    EverythingExplodes,
    #[error("`!=` here could mean \"explodes on\", or \"is not\"")]
    ExplodeOrUnequal,
    #[error("`x` here could explode the dice, or multiply their total")]
    ExplodeOrTimes,
    #[error("`e` explodes again and again in Avrae, but only once in Dice Maiden")]
    ExplodeHowOften,
    #[error(
        "`p` drops the dice that show this number in Avrae, but it looks like dropping so many dice"
    )]
    DropWhat,
    #[error("this `d` could drop dice, or start dice of which a rolled number is thrown")]
    DropOrDice,
    #[error(
        "this is a die with a rolled number of faces in Foundry, but that roll repeated in AnyDice"
    )]
    RolledFaces,
    #[error("`k` here could mean dice with so many faces, or \"roll and keep\"")]
    DiceOrKeep,
    #[error(
        "tools apply modifiers in different orders; here it is reroll, explode, min and max, \
         keep, count"
    )]
    ModifierOrder,
    #[error(
        "Avrae joins these and Foundry applies them in turn; use one keep, or at most one drop \
         from each end"
    )]
    TwoKeeps,
    #[error("with one argument, this could pick one die, or be the whole total")]
    DieOrTotal,
    #[error("a group of one could hold each die, or only their total")]
    GroupOfOne,
    #[error("nothing says how these belong together: joined, added, compared or repeated")]
    NoOperator,
    #[error("outcomes are whole numbers; write a fraction, which rounds down")]
    Decimal,
    #[error("this sign could be part of the modifier, or apply to the total")]
    LooseSign,
    #[error("square brackets hold a remark, but this one reads as a roll")]
    RemarkIsRoll,
    #[error("this looks like a range, which is written with `..`")]
    PrintedRange,
    #[error("`00` is 100 in a percentile table, but 0 as a number")]
    DoubleZero,
    #[error("this comma could mark thousands, or stand between two numbers")]
    Thousands,
    #[error("this comma could be a decimal point, or stand between two faces")]
    DecimalComma,
}

impl Cause for Ambiguity {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Ambiguous
    }
}
