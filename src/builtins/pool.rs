//! `pool(a, b, …)`: one pool with the members of all these pools.

use super::phrases::join_with_and;
use super::{ArgumentKind, Builtin, Operation};

pub(super) static POOL: Builtin = Builtin {
    name: "pool",
    usage: "the pools to join, as in `pool(3d6, 2d8)`",
    is_reserved: false,
    argument_kinds: &[ArgumentKind::Pool],
    arity: 1..=usize::MAX,
    english: |pools| join_with_and(pools) + " together",
    operation: Operation::Join,
};
