//! `unique(pool)`: the pool with one member for each value that shows.

use super::{ArgumentKind, Builtin, Operation};
use crate::distribution::pool::Recount;

pub(super) static UNIQUE: Builtin = Builtin {
    name: "unique",
    usage: "one pool, as in `unique(5d6)`",
    is_reserved: false,
    argument_kinds: &[ArgumentKind::Pool],
    arity: 1..=1,
    english: |pools| format!("the different values among {}", pools[0]),
    operation: Operation::Recount(Recount {
        remaining: |showing, _| showing.min(1),
        takes_from_deck: false,
    }),
};
