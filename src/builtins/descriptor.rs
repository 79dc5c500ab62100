//! What the rest of the program knows of a built-in function.

use std::ops::RangeInclusive;

use super::phrases::Phrase;
use crate::distribution::pool::{CallFold, Keep, Recount};

#[derive(Debug)]
pub(crate) struct Builtin {
    pub(crate) name: &'static str,
    /// What a call takes, to end the error for wrong arguments: "`nth` takes …".
    pub(crate) usage: &'static str,
    /// Whether a sheet may not use the name for anything else. A new built-in must not reserve its
    /// name, since a stored sheet may use it.
    pub(crate) is_reserved: bool,
    /// The kind of each argument. Pools come first, and the last kind also serves all later arguments.
    pub(crate) argument_kinds: &'static [ArgumentKind],
    /// How many arguments a call may have.
    pub(crate) arity: RangeInclusive<usize>,
    /// A call in plain English, given a phrase for each argument.
    pub(crate) english: fn(&[Phrase]) -> String,
    pub(crate) operation: Operation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArgumentKind {
    /// A pool of numbers, names or records.
    Pool,
    PoolOfNumbers,
    /// Which members of the one pool before it pass: `6`, `>=5`, `5..6` or `{1, 2}`.
    Test,
    /// A number that rolls no dice.
    FixedNumber,
    /// A number that is rolled once.
    RolledOnce,
    /// A number that is rolled afresh, any number of times.
    RolledRepeatedly,
    /// A roll of numbers that may become the call's result, with its members.
    Alternative,
}

/// What the engine computes for a call.
#[derive(Debug)]
pub(crate) enum Operation {
    /// A number: the total of the members that this keep takes. The keep's count is the call's
    /// number, or 1 if there is none.
    TotalOf(Keep<()>),
    /// A number: how many members pass the test.
    CountPassing,
    /// A number: the answer of a fold over the values of one pool or two.
    Fold(CallFold),
    /// A pool: the members that pass the test.
    KeepPassing,
    /// A pool: some of the first pool's members, chosen by how often each value shows.
    Recount(Recount),
    /// A pool: for each value that shows, how many members show it.
    SetSizes,
    /// A pool: the members of all the pools.
    Join,
    /// A number: how often the first argument is rolled until its results total the second.
    RoundsToReach,
    /// The alternative with the best mean.
    BestMean(Preference),
}

/// Which figure is the best: of the options of a choice, or of the rolls of a sweep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Preference {
    #[default]
    Highest,
    Lowest,
}

#[cfg(feature = "screen")]
impl Preference {
    pub(crate) fn lowest_if(is_lowest: bool) -> Self {
        if is_lowest {
            Self::Lowest
        } else {
            Self::Highest
        }
    }

    pub(crate) fn superlative(self) -> &'static str {
        match self {
            Self::Highest => "highest",
            Self::Lowest => "lowest",
        }
    }
}

impl Builtin {
    pub(crate) fn argument_kind(&self, index: usize) -> ArgumentKind {
        self.argument_kinds[index.min(self.argument_kinds.len() - 1)]
    }

    /// Whether a call is its first argument with the members of the second taken out.
    pub(crate) fn takes_from_deck(&self) -> bool {
        matches!(&self.operation, Operation::Recount(rule) if rule.takes_from_deck)
    }

    /// Whether a call is a pool, which keeps and a count of successes may follow.
    pub(crate) fn gives_pool(&self) -> bool {
        matches!(
            self.operation,
            Operation::KeepPassing | Operation::Recount(_) | Operation::SetSizes | Operation::Join
        )
    }
}
