//! `only(pool, test)`: the pool of the members that pass the test.

use super::{ArgumentKind, Builtin, Operation};

pub(crate) static ONLY: Builtin = Builtin {
    name: "only",
    usage: "a pool and a test, as in `only(5d6, >=4)`",
    is_reserved: false,
    argument_kinds: &[ArgumentKind::Pool, ArgumentKind::Test],
    arity: 2..=2,
    english: |arguments| format!("those showing {} among {}", arguments[1], arguments[0]),
    operation: Operation::KeepPassing,
};
