//! `rounds(roll, total)`: how many fresh rolls it takes for their results to reach the total.

use super::phrases::Phrase;
use super::{ArgumentKind, Builtin, Operation};

pub(super) static ROUNDS: Builtin = Builtin {
    name: "rounds",
    usage: "a roll and a total, as in `rounds(2d6, 30)`",
    is_reserved: false,
    argument_kinds: &[ArgumentKind::RolledRepeatedly, ArgumentKind::RolledOnce],
    arity: 2..=2,
    english: |arguments| english(&arguments[0], &arguments[1]),
    operation: Operation::RoundsToReach,
};

fn english(roll: &Phrase, total: &Phrase) -> String {
    format!("the number of rolls of {roll} that it takes to total {total} or more")
}
