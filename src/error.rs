//! Why a roll is refused. Every message of the library is here.

use std::fmt;
use std::ops::Range;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A roll that is wrong, ambiguous or too large, or a computation that was cancelled.
///
/// It prints as one sentence that names the cause. The wording may change; [`Error::kind`] will not.
///
/// ```
/// use oddsmith::{ErrorKind, Roll};
///
/// let error = Roll::parse("2d6r1").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Ambiguous);
/// assert_eq!(error.span(), Some(3..5));
/// let [again, once] = error.offers() else { panic!() };
/// assert_eq!([again.text(), once.text(), once.meaning()], ["2d6rr1", "2d6ro1", "reroll once"]);
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    problem: Problem,
    span: Option<Range<usize>>,
    offers: Vec<Offer>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not a roll, or the roll can do something impossible, such as divide by zero.
    Invalid,
    /// Common tools read the text in different ways.
    Ambiguous,
    /// It passes a fixed limit, such as that on a value or on the length of the text.
    TooLarge,
    /// It needs more work or memory than the [`Budget`](crate::Budget) allows.
    OverBudget,
    /// The budget's watcher stopped it.
    Cancelled,
}

/// A whole input that says one thing the refused text may have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub(crate) text: String,
    pub(crate) meaning: String,
}

impl Offer {
    /// The input, ready to parse.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A few words on what it does, such as "reroll once". The wording may change.
    pub fn meaning(&self) -> &str {
        &self.meaning
    }
}

impl Error {
    /// What sort of refusal this is.
    pub fn kind(&self) -> ErrorKind {
        match self.0.problem {
            Problem::Ambiguous(_) => ErrorKind::Ambiguous,
            Problem::Cancelled => ErrorKind::Cancelled,
            Problem::TooMuchWork { .. }
            | Problem::TooMuchMemory { .. }
            | Problem::TooManySteps { .. } => ErrorKind::OverBudget,
            Problem::RecursionTooDeep(_)
            | Problem::TooManyToList(_)
            | Problem::TooManyRolls(_)
            | Problem::CountTooLong
            | Problem::Overflow
            | Problem::TextTooLong(_)
            | Problem::TooDeep(_) => ErrorKind::TooLarge,
            _ => ErrorKind::Invalid,
        }
    }

    /// The bytes of the roll's text that are at fault, where that is known.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// Whole rolls that the text may have meant.
    pub fn offers(&self) -> &[Offer] {
        &self.0.offers
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.0.problem
    }

    /// Names the place, unless a narrower one is already named.
    pub(crate) fn at(mut self, span: Range<usize>) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    pub(crate) fn with_offers(mut self, offers: impl IntoIterator<Item = Offer>) -> Self {
        self.0.offers = offers.into_iter().collect();
        self
    }

    /// Whether the budget stopped the work, which says nothing about the roll's meaning.
    pub(crate) fn is_from_budget(&self) -> bool {
        use Problem::{Cancelled, CountTooLong, TooMuchMemory, TooMuchWork};
        matches!(
            self.0.problem,
            Cancelled | CountTooLong | TooMuchMemory { .. } | TooMuchWork { .. }
        )
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(Box::new(Details {
            problem,
            span: None,
            offers: Vec::new(),
        }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.problem.fmt(formatter)
    }
}

impl std::error::Error for Error {}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("cancelled")]
    Cancelled,
    #[error(
        "too much work: this passes the limit of {limit:.0e} operations (estimate: {needed:.1e})"
    )]
    TooMuchWork { needed: f64, limit: f64 },
    #[error("too large: the counts pass the memory limit of {} (estimate: {})", bytes(*.limit), bytes(*.needed))]
    TooMuchMemory { needed: f64, limit: f64 },
    #[error("too much work: this method would take about {} steps, which passes the work limit", power_of_ten(*.log10))]
    TooManySteps { log10: f64 },
    #[error("too deep: the limit for recursion is {0} dice")]
    RecursionTooDeep(u64),
    #[error("too long: the limit for listing a roll is {0} dice")]
    TooManyToList(u64),
    #[error(
        "too large: the counts pass the limit of {} digits each",
        crate::budget::MOST_DIGITS
    )]
    CountTooLong,
    #[error("too large: a value passes the limit of ±9007199254740991")]
    Overflow,
    #[error("too long: the limit for one roll is {0} bytes")]
    TextTooLong(usize),
    #[error("too many rolls: the limit is {0} at once")]
    TooManyRolls(usize),
    #[error("too deep: the limit is {0} levels of brackets, `if` and signs")]
    TooDeep(usize),

    #[error("this can divide by zero")]
    DivisionByZero,
    #[error("the number of {0} can be negative")]
    Negative(&'static str),
    #[error("a die needs at least one face")]
    NoFaces,
    #[error("there is no die left to remove")]
    NoDice,
    #[error("every face is rerolled, so the rolling never ends")]
    EndlessReroll,
    #[error("every face explodes, so the rolling never ends")]
    EndlessExplosion,
    #[error("the condition after `given` is never true")]
    NeverTrue,
    #[error(
        "the explosions were followed very far, and the roll still has no answer: is the `given` ever true?"
    )]
    NeverResolved,
    #[error("this depends on a value that is not resolved")]
    Unresolved,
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
    #[error(
        "`{0}` has no value in this roll; start the roll with `let {0} = 5;`, or give values with `--for {0}=1..8`"
    )]
    UnknownName(String),
    #[error("there is no function `{0}`")]
    UnknownFunction(String),
    #[error("`{0}` is not a modifier that can stand here")]
    UnknownModifier(String),
    #[error("`{0}` already means something, so it cannot be a name")]
    ReservedName(String),
    #[error("`{name}` takes {takes}")]
    Arguments {
        name: &'static str,
        takes: &'static str,
    },
    #[error(
        "`{0}` rounds one division, which must come last; any other `/` in it needs a rounding of its own"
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
        "`{0}` can only end the whole roll; inside one, write the die as 2d20kh1, or as 2d20kl1 for disadvantage"
    )]
    MisplacedAdvantage(String),
    #[error("this range of faces runs backwards")]
    BackwardRange,
    #[error("a die can have only one {0}")]
    Repeated(&'static str),
    #[error("this is several rolls; give one at a time")]
    SeveralRolls,

    #[error("{0}")]
    Ambiguous(#[from] Ambiguity),
}

/// Text that common tools read in different ways. Each message names the readings.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Ambiguity {
    #[error("`r` rerolls again and again in Roll20, but only once in Foundry")]
    Reroll,
    #[error("in a modifier, `<` and `>` include the number in Roll20, but not in Foundry")]
    StrictSign,
    #[error("on one die, `cs` with `<` or `>` only highlights in Roll20, but counts in Foundry")]
    Highlight,
    #[error("this could count the dice that match, or compare their total")]
    TotalOrCount,
    #[error(
        "this reads as the faces that explode, but no face matches; a comparison needs a space"
    )]
    NothingExplodes,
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
        "tools apply modifiers in different orders; here it is reroll, explode, min and max, keep, count"
    )]
    ModifierOrder,
    #[error(
        "Avrae joins these and Foundry applies them in turn; use one keep, or at most one drop from each end"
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
}

impl From<Ambiguity> for Error {
    fn from(ambiguity: Ambiguity) -> Self {
        Problem::Ambiguous(ambiguity).into()
    }
}

fn bytes(bytes: f64) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let step = ((bytes.log2() / 10.0) as usize).min(units.len() - 1);
    format!(
        "{} {}",
        (bytes / 1024f64.powi(step as i32) * 10.0).round() / 10.0,
        units[step]
    )
}

fn power_of_ten(log10: f64) -> String {
    format!(
        "{:.1}e{}",
        (10f64.powf(log10.fract()) * 10.0).floor() / 10.0,
        log10.trunc()
    )
}
