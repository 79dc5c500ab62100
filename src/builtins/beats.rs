//! `beats(first, second)`: both pools are paired from the highest member down, as in Risk. The
//! result is the number of pairs in which the first pool's member is higher.

use super::phrases::Phrase;
use super::{ArgumentKind, Builtin, Operation};
use crate::distribution::bounds::Bounds;
use crate::distribution::pool::{CallFold, FoldState, Showing};

pub(super) static BEATS: Builtin = Builtin {
    name: "beats",
    usage: "two pools, as in `beats(3d6, 2d6)`",
    is_reserved: false,
    argument_kinds: &[ArgumentKind::PoolOfNumbers],
    arity: 2..=2,
    english: |pools| english(&pools[0], &pools[1]),
    operation: Operation::Fold(CallFold {
        is_running_count: true,
        ..CallFold::new(step, |members| Bounds::new(0, members))
    }),
};

fn english(first: &Phrase, second: &Phrase) -> String {
    format!("the pairs that {first} win against {second}, highest against highest")
}

/// Adds the pairs won against the second pool's members that show this value. `carried` is how many
/// more members of the first pool than of the second showed higher values; each beats one.
fn step(state: &mut FoldState, showing: &Showing, _numbers: &[u64]) {
    state.answer += state.carried.clamp(0, showing.second_count);
    state.carried += showing.count() - showing.second_count;
}
