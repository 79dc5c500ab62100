//! The name of an output, with the values of its variables filled in.

use super::knob_set::KnobSet;
use super::value::Datum;
use crate::text::printable;

/// A name shows a longer sequence by its first members.
pub(super) const MAX_MEMBERS_SHOWN: usize = 20;
/// How a name shows dice that are not plain ones such as `3d6`.
pub(super) const OTHER_DICE: &str = "d{?}";

#[derive(Debug)]
pub(super) enum FilledPiece {
    Text(String),
    Variable {
        name: String,
        value: String,
        /// The knobs that the value was made from.
        knobs: KnobSet,
    },
}

/// The name, safe to show. A variable made from one of the `open` knobs stays as `[NAME]`.
pub(super) fn name_text(pieces: &[FilledPiece], open: KnobSet) -> String {
    let piece_text = |piece: &FilledPiece| match piece {
        FilledPiece::Variable { name, knobs, .. } if knobs.meets(open) => format!("[{name}]"),
        FilledPiece::Variable { value: text, .. } | FilledPiece::Text(text) => text.clone(),
    };
    let text: String = pieces.iter().map(piece_text).collect();
    printable(text.trim())
}

/// The value as it is written. A sequence is cut off after `max_members`.
pub(super) fn value_text(value: &Datum, max_members: usize) -> String {
    match value {
        Datum::Number(number) => number.to_string(),
        Datum::Sequence(sequence) => {
            let members = sequence.members().expect("only a call has unlisted rolls");
            let shown = members.iter().take(max_members);
            let mut texts = Vec::from_iter(shown.map(i64::to_string));
            if members.len() > max_members {
                texts.push("...".to_owned());
            }
            format!("{{{}}}", texts.join(", "))
        }
        Datum::Dice(dice) => match dice.plain_faces() {
            Some(faces) => plain_dice_text(dice.count(), faces.unsigned_abs()),
            None => OTHER_DICE.to_owned(),
        },
    }
}

pub(super) fn plain_dice_text(count: u64, faces: u64) -> String {
    match count {
        1 => format!("d{faces}"),
        _ => format!("{count}d{faces}"),
    }
}
