//! Other tools' modifiers as data. Each tool has a table of spellings, and the modifiers after its
//! dice are parsed to a list of steps, which apply one after the other.

pub(super) mod face_weights;
mod formulas;
pub(super) mod in_turn;

use crate::distribution::die::{Explosion, Reroll};
use crate::distribution::operator::Comparison;
use crate::notation::tree::{Clamp, Expr, Faces, KeepOrDrop, TestExpr};

/// What a modifier of another tool does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Reroll(Reroll),
    /// Drops the highest or lowest dice, and rolls as many new ones.
    RerollByRank(KeepOrDrop),
    Explode(Explosion),
    Clamp(Clamp),
    /// Keeps or drops the highest or the lowest dice.
    ByRank(KeepOrDrop),
    /// Keeps the dice that pass the step's tests.
    KeepMatching,
    DropMatching,
    /// Keeps the highest and the lowest die. If all dice are equal, those are the same die.
    KeepBothEnds,
    /// Drops what [`Self::KeepBothEnds`] keeps.
    DropBothEnds,
    CountSuccesses,
    CountFailures,
    /// Counts the even faces for 0, and the odd faces for 1.
    CountParity(i64),
    /// Each matching die is worth -1.
    DeductFailures,
    /// Each matching die is subtracted, and not added.
    SubtractFailures,
    /// The distance of the total from a target.
    Margin,
    /// The tool has this modifier, and our notation has nothing for it.
    Unwritable,
}

/// What follows the letters of a modifier.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    Nothing,
    Number,
    OptionalNumber,
    /// A number, perhaps after a sign. `<` and `>` exclude the number.
    Test,
    OptionalTest,
    /// An optional test, perhaps after a limit on how many dice it applies to: the `1=1` of `r1=1`.
    LimitedTest,
    /// An optional test in which `<` and `>` include the number.
    InclusiveTest,
    /// An optional number, which stands for a test with this sign: Dice Maiden's `t7` is `>=7`.
    Bound(Comparison),
}

/// A modifier in a tool's table: its letters, its action, and what follows the letters. Of two rows
/// that match a text, the one with more letters is taken.
pub(super) type ModifierRow = (&'static str, Action, Operand);

/// One modifier of another tool, parsed.
#[derive(Clone)]
pub(super) struct Step {
    pub(super) action: Action,
    /// A die matches if it passes any of the tests. The number of a keep, a drop or a clamp is held
    /// as a test for equality.
    pub(super) tests: Vec<TestExpr>,
    /// The most dice that the step applies to.
    pub(super) limit: Option<i64>,
}

impl Action {
    pub(super) fn rolls_dice(self) -> bool {
        matches!(
            self,
            Self::Reroll(_) | Self::RerollByRank(_) | Self::Explode(_)
        )
    }

    /// Whether a group of rolls can have this modifier, as dice can.
    pub(super) fn applies_to_groups(self) -> bool {
        matches!(
            self,
            Self::ByRank(_)
                | Self::KeepMatching
                | Self::DropMatching
                | Self::CountSuccesses
                | Self::CountFailures
        )
    }
}

impl Step {
    /// The number of a keep, a drop or a clamp.
    pub(super) fn operand(&self) -> Option<&Expr> {
        self.tests.first().map(|test| &test.target)
    }

    /// The step with a test, if it lacks one: a reroll is of the lowest of the `faces`, and an
    /// explosion of the highest. `None` if that face is not known.
    pub(super) fn with_default_test(&self, faces: Option<&Faces>) -> Option<Self> {
        let face = match self.action {
            Action::Reroll(_) if self.tests.is_empty() => faces?.lowest()?,
            Action::Explode(_) if self.tests.is_empty() => faces?.highest()?,
            _ => return Some(self.clone()),
        };
        Some(Self {
            tests: vec![TestExpr::of_number(Comparison::Equal, face, 0..0)],
            ..self.clone()
        })
    }

    /// Whether a die that shows `value` matches. `None` if a test's target is no literal.
    pub(super) fn matches(&self, value: i64) -> Option<bool> {
        self.tests.iter().try_fold(false, |is_matched, test| {
            Some(test.comparison.holds(value, test.target.number()?) || is_matched)
        })
    }
}

/// The test that a value passes exactly if it fails `test`.
pub(super) fn opposite(test: &TestExpr) -> TestExpr {
    let comparison = match test.comparison {
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtMost => Comparison::Greater,
        Comparison::Greater => Comparison::AtMost,
        Comparison::AtLeast => Comparison::Less,
    };
    TestExpr {
        comparison,
        target: test.target.clone(),
    }
}
