//! `matches(pool)`: the size of the largest set of equal members.

use super::{ArgumentKind, Builtin, Operation};
use crate::distribution::bounds::Bounds;
use crate::distribution::pool::{CallFold, FoldState, Showing};

pub(super) static MATCHES: Builtin = Builtin {
    name: "matches",
    usage: "one pool, as in `matches(5d6)`",
    is_reserved: true,
    argument_kinds: &[ArgumentKind::Pool],
    arity: 1..=1,
    english: |pools| format!("the size of the largest matching set among {}", pools[0]),
    operation: Operation::Fold(CallFold {
        cheaper_form: Some("`count` of one face is far cheaper than `matches`"),
        ..CallFold::new(step, |members| Bounds::new(members.min(1), members))
    }),
};

fn step(state: &mut FoldState, showing: &Showing, _numbers: &[u64]) {
    state.answer = state.answer.max(showing.count());
}
