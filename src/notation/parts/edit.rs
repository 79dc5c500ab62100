//! Changes one literal, or the faces of one die, in the text that the user typed, and leaves the rest as it is.

use super::{Literal, Spelling, WrittenFaces};
use crate::distribution::FaceList;
use crate::distribution::die::FaceRange;
use crate::notation::ParsedRoll;
use crate::notation::canonical::pools::face_range;
use crate::notation::scanner::normalised::{normalise, symbols};

/// The roll's share of its source, with `literal` set to `value`.
///
/// A new number can change how the text around it is read, so the caller must parse the result and
/// check it. `None` if the source has no place for the number.
pub(crate) fn source_with(roll: &ParsedRoll, literal: &Literal, value: i64) -> Option<String> {
    if literal.moves_with.is_some() {
        let mut source = roll.source.get(..roll.span.end)?.to_owned();
        for (bound, value) in literal.changes(value) {
            source.replace_range(bound.source_span.clone()?, &value.to_string());
        }
        return Some(source.split_off(roll.span.start));
    }
    let number = literal.source_span.as_ref()?;
    let before = roll.source.get(roll.span.start..number.start)?;
    let after = roll.source.get(number.end..roll.span.end)?;
    let replacement = match literal.spelling {
        Spelling::Bonus => {
            let before = with_sign_of(value, before)?;
            return Some(format!("{before}{}{after}", value.unsigned_abs()));
        }
        Spelling::AfterSign => test_target(value, before, roll.source.get(number.clone())?)?,
        // A count of one is left out, but not from between brackets.
        Spelling::DiceCount if symbols(after).next() == Some(')') => value.to_string(),
        spelling => spelling.format(value),
    };
    Some(format!("{before}{replacement}{after}"))
}

/// The roll's share of its source, with `text` in place of the `written` faces. The caller must
/// check it, as for [`source_with`].
pub(crate) fn source_with_faces(
    roll: &ParsedRoll,
    written: &WrittenFaces,
    text: &str,
) -> Option<String> {
    let faces = written.source_span.as_ref()?;
    let before = roll.source.get(roll.span.start..faces.start)?;
    let after = roll.source.get(faces.end..roll.span.end)?;
    Some(format!("{before}{text}{after}"))
}

/// What follows the die letter for these faces: `6`, or `{1..5, 6:3}`.
pub(crate) fn faces_text(faces: &FaceList) -> String {
    match faces.ranges() {
        [
            FaceRange {
                low: 1,
                high,
                weight: 1,
            },
        ] => high.to_string(),
        ranges => format!(
            "{{{}}}",
            Vec::from_iter(ranges.iter().map(face_range)).join(", ")
        ),
    }
}

/// The text that replaces the `typed` number of a test, so that its literal becomes `value`. The
/// test's comparison sign ends `before`.
fn test_target(value: i64, before: &str, typed: &str) -> Option<String> {
    // The literal of `cs>7` is the 8 of `cs>=8`.
    let target = match symbols(before).next_back() {
        Some('>') => value.checked_sub(1)?,
        Some('<') => value.checked_add(1)?,
        _ => value,
    };
    // The brackets of `ro<(2)` are what makes it unambiguous.
    Some(match symbols(typed).next() {
        Some('(') => format!("({target})"),
        _ => target.to_string(),
    })
}

/// `text`, with its last `+` or `-` made the sign of `value`. `None` if anything but spaces and
/// opening brackets follows that sign.
fn with_sign_of(value: i64, text: &str) -> Option<String> {
    let (offset, typed) = text
        .char_indices()
        .rfind(|&(_, typed)| !matches!(normalise(typed), ' ' | '(' | '['))?;
    let sign = offset..offset + typed.len_utf8();
    let mut text = text.to_owned();
    match (normalise(typed), value < 0) {
        ('+', false) | ('-', true) => {}
        ('+', true) => text.replace_range(sign, "-"),
        ('-', false) => text.replace_range(sign, "+"),
        _ => return None,
    }
    Some(text)
}
