//! Changing a roll, and the text from which it can be typed again.

use super::Roll;
use crate::error::Result;
use crate::notation::misreadings::read_as_written;
use crate::notation::parts::{Dial, edit};
use crate::notation::rolls::labels::can_lead;
use crate::text::printable;

impl Roll {
    /// This roll, with the same label, and one of its own dials set to `value`.
    ///
    /// The number is replaced in the source, which keeps the user's spelling. Some spellings cannot
    /// take it: `d20 adv` has no count to replace, `6k6` is ambiguous where `5k6` is not, and a
    /// stated average would become false. Then the edited canonical text becomes the source.
    pub(crate) fn with(&self, dial: &Dial, value: i64) -> Result<Self> {
        let from_canonical = read_as_written(self.text_with(dial, value), Self::parse)?;
        let from_source = self
            .parsed()
            .and_then(|parsed| edit::source_with(parsed, dial, value))
            .and_then(|source| read_as_written(source, Self::parse).ok())
            .filter(|roll| roll.text() == from_canonical.text() && !roll.states_average());
        let roll = from_source.unwrap_or(from_canonical);
        Ok(roll.labelled(self.label().map(str::to_owned)))
    }

    /// The canonical text, with one of its dials set to `value`.
    pub(crate) fn text_with(&self, dial: &Dial, value: i64) -> String {
        let mut text = self.text().to_owned();
        text.replace_range(dial.span.clone(), &dial.spelling.format(value));
        text
    }

    /// The text that the editor opens with, label included. It parses to this roll, which must use
    /// no knob and no definition.
    ///
    /// It is the user's own spelling, unless the label has changed since. Then it is the canonical
    /// text.
    pub(crate) fn editable_text(&self) -> String {
        let typed = printable(&self.source()[self.span().clone()]);
        let is_same = |roll: Self| roll.text() == self.text() && roll.label() == self.label();
        if Self::parse(&typed).is_ok_and(is_same) && !typed.starts_with('#') {
            typed
        } else {
            with_label(self.text(), self.label())
        }
    }

    /// Its notation as the user spelled it, unless that has a line end, and so perhaps a comment.
    pub(super) fn body_on_one_line(&self) -> Option<&str> {
        let body = &self.source()[self.body_span().clone()];
        (!body.contains(['\r', '\n'])).then_some(body)
    }

    /// The canonical texts and the labels of rolls, as one argument that parses to the same rolls.
    /// None may use a knob or a definition.
    pub(crate) fn joined(rolls: &[Self]) -> String {
        let pieces: Vec<_> = rolls
            .iter()
            .map(|roll| with_label(roll.text(), roll.label()))
            .collect();
        // A label after `#` runs to the end of its line.
        let mut labels_before_last = rolls.iter().rev().skip(1).filter_map(Self::label);
        pieces.join(if labels_before_last.all(can_lead) {
            " vs "
        } else {
            "\n"
        })
    }
}

pub(super) fn with_label(roll: &str, label: Option<&str>) -> String {
    match label {
        Some(label) if can_lead(label) => format!("{label}: {roll}"),
        Some(label) => format!("{roll} # {label}"),
        None => roll.to_owned(),
    }
}
