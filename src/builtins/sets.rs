//! `sets(pool)`: the pool of the sizes of the groups of equal members. 6 6 6 2 2 1 gives 3 2 1.

use super::{ArgumentKind, Builtin, Operation};

pub(super) static SETS: Builtin = Builtin {
    name: "sets",
    usage: "one pool, as in `sets(5d6)`",
    is_reserved: false,
    argument_kinds: &[ArgumentKind::Pool],
    arity: 1..=1,
    english: |pools| format!("the sizes of the matching sets among {}", pools[0]),
    operation: Operation::SetSizes,
};
