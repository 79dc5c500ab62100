//! `without(first, second)`: the first pool, less one equal member for each member of the second.

use super::{ArgumentKind, Builtin, Operation};
use crate::distribution::pool::Recount;

pub(crate) static WITHOUT: Builtin = Builtin {
    name: "without",
    usage: "two pools, as in `without(5d6, 3d6)`",
    is_reserved: false,
    argument_kinds: &[ArgumentKind::Pool],
    arity: 2..=2,
    english: |pools| format!("{}, less those cancelled by {}", pools[0], pools[1]),
    operation: Operation::Recount(Recount {
        remaining: u64::saturating_sub,
        takes_from_deck: true,
    }),
};
