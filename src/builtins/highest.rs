//! `highest(pool)` and `highest(pool, n)`: the highest member, or the total of the n highest.

use super::phrases::total_at_end;
use super::{ArgumentKind, Builtin, Operation};
use crate::distribution::pool::Keep;

pub(super) static HIGHEST: Builtin = Builtin {
    name: "highest",
    usage: "a pool, and perhaps how many, as in `highest(4d6, 3)`",
    is_reserved: true,
    argument_kinds: &[ArgumentKind::PoolOfNumbers, ArgumentKind::FixedNumber],
    arity: 1..=2,
    english: |arguments| total_at_end("highest", arguments),
    operation: Operation::TotalOf(Keep::Highest(())),
};
