//! `count(pool, test)`: how many members pass the test.

use super::phrases::number_showing;
use super::{ArgumentKind, Builtin, Operation};

pub(crate) static COUNT: Builtin = Builtin {
    name: "count",
    usage: "a pool and a test, as in `count(5d6, >=5)`",
    is_reserved: true,
    argument_kinds: &[ArgumentKind::Pool, ArgumentKind::Test],
    arity: 2..=2,
    english: |arguments| number_showing(&arguments[1], &arguments[0]),
    operation: Operation::CountPassing,
};
