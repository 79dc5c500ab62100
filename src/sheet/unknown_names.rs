//! Lists all the unknown names of a text in one message, so that they can be mended in one go.

use super::expansion::OutsideKnob;
use super::language::read_notation;
use crate::error::Error;
use crate::notation::problem::UnknownWord;
use crate::notation::statements::LineEnds;

/// The text is read again for each further name, so both their number and its size are limited.
const MAX_FURTHER_NAMES: usize = 8;
const MAX_TEXT_BYTES: usize = 16 << 10;

/// If `error` is about an unknown name, adds the other unknown names of `text` to its message.
/// The parser stops at the first, so each is found by giving the earlier ones a value.
pub(super) fn with_other_unknown_names(
    error: Error,
    text: &str,
    line_ends: LineEnds,
    outside_knobs: &[OutsideKnob],
) -> Error {
    let missing_name =
        |error: &Error| Some(error.cause::<UnknownWord>()?.missing_name()?.to_owned());
    let mut next = missing_name(&error).filter(|_| text.len() <= MAX_TEXT_BYTES);
    let mut knobs = outside_knobs.to_vec();
    let mut further = Vec::new();
    while let Some(name) = next.filter(|_| further.len() < MAX_FURTHER_NAMES) {
        knobs.push(OutsideKnob {
            name,
            values: vec![1],
        });
        let later_error = read_notation(text, line_ends, &knobs).err();
        next = later_error.as_ref().and_then(missing_name);
        next.take_if(|name| knobs.iter().any(|knob| knob.name == *name));
        further.extend(next.iter().map(|name| format!("`{name}`")));
    }
    if further.is_empty() {
        return error;
    }
    error.with_advice(format!("also unknown: {}", further.join(", ")))
}
