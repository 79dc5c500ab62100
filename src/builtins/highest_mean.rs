//! `highest_mean(a, b, …)`: the roll whose mean is the highest, given what has been rolled so far.

use super::phrases::choice_by_mean;
use super::{ArgumentKind, Builtin, Operation, Preference};

pub(super) static HIGHEST_MEAN: Builtin = Builtin {
    name: "highest_mean",
    usage: "two options or more, as in `let r = d6; highest_mean(r, d6)`",
    is_reserved: false,
    argument_kinds: &[ArgumentKind::Alternative],
    arity: 2..=usize::MAX,
    english: |alternatives| choice_by_mean("high", alternatives),
    operation: Operation::BestMean(Preference::Highest),
};
