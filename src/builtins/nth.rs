//! `nth(pool, place)`: the member at that place from the top, or 0 if there is none.

use super::phrases::Phrase;
use super::{ArgumentKind, Builtin, Operation};
use crate::distribution::pool::Keep;

pub(super) static NTH: Builtin = Builtin {
    name: "nth",
    usage: "a pool and a place, as in `nth(3d6, 2)`",
    is_reserved: true,
    argument_kinds: &[ArgumentKind::PoolOfNumbers, ArgumentKind::FixedNumber],
    arity: 2..=2,
    english: |arguments| english(&arguments[0], &arguments[1]),
    operation: Operation::TotalOf(Keep::Nth(())),
};

fn english(pool: &Phrase, place: &Phrase) -> String {
    match place.number {
        Some(1) => format!("the highest of {pool}"),
        Some(2) => format!("the second highest of {pool}"),
        Some(3) => format!("the third highest of {pool}"),
        Some(4) => format!("the fourth highest of {pool}"),
        Some(5) => format!("the fifth highest of {pool}"),
        _ => format!("number {place} from the top of {pool}"),
    }
}
