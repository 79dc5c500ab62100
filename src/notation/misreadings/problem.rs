//! The messages for text that reads as nobody means it.

use crate::error::{Cause, ErrorKind};
use crate::notation::tree::Span;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{kind}")]
pub(super) struct Misreading {
    pub(super) kind: MisreadingKind,
    /// The part of the source whose brackets would make the text read as it is written.
    pub(super) in_doubt: Option<Span>,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum MisreadingKind {
    #[error(
        "this is one total, but its dice are looked at one by one; `pool(a, b)` joins pools, and \
         `+` adds their totals"
    )]
    TotalAsPool,
    #[error(
        "a group holds one total for each of its rolls, and not their dice, so this chooses nothing"
    )]
    GroupOfTotals,
    #[error("the number here is how many dice to keep, and there are not that many to choose from")]
    KeepAsLimit,
    #[error("`or` and `and` join whole tests, and a number on its own is true unless it is 0")]
    ValueAsTest,
    #[error("this subtracts, but looks like a range, which is written with `..`")]
    DifferenceAsRange,
    #[error(
        "braces add up their numbers here; a set of values follows `in`, as in `r in {{19, 20}}`"
    )]
    SetAsTotal,
}

impl Cause for Misreading {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Ambiguous
    }
}
