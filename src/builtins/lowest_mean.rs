//! `lowest_mean(a, b, …)`: the roll whose mean is the lowest, given what has been rolled so far.

use super::phrases::choice_by_mean;
use super::{ArgumentKind, Builtin, Operation, Preference};

pub(super) static LOWEST_MEAN: Builtin = Builtin {
    name: "lowest_mean",
    usage: "two options or more, as in `let r = d6; lowest_mean(r, d6)`",
    is_reserved: false,
    argument_kinds: &[ArgumentKind::Alternative],
    arity: 2..=usize::MAX,
    english: |alternatives| choice_by_mean("low", alternatives),
    operation: Operation::BestMean(Preference::Lowest),
};
