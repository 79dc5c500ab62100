//! `lowest(pool)` and `lowest(pool, n)`: the lowest member, or the total of the n lowest.

use super::phrases::total_at_end;
use super::{ArgumentKind, Builtin, Operation};
use crate::distribution::pool::Keep;

pub(super) static LOWEST: Builtin = Builtin {
    name: "lowest",
    usage: "a pool, and perhaps how many, as in `lowest(4d6, 3)`",
    is_reserved: true,
    argument_kinds: &[ArgumentKind::PoolOfNumbers, ArgumentKind::FixedNumber],
    arity: 1..=2,
    english: |arguments| total_at_end("lowest", arguments),
    operation: Operation::TotalOf(Keep::Lowest(())),
};
