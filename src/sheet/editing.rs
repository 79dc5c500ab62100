//! Changes a literal or a die in a roll, and writes the text from which a roll can be typed again.

use super::Roll;
use crate::distribution::FaceList;
use crate::error::Result;
use crate::notation::misreadings::read_as_written;
use crate::notation::parts::{Literal, WrittenFaces, edit};
use crate::notation::rolls::labels::can_lead;
use crate::text::{printable, with_span_replaced};

/// A change to a roll, made in two texts.
pub(super) struct Edit {
    pub(super) canonical: String,
    /// The roll's share of its source. `None` if that has no place for the change.
    pub(super) source: Option<String>,
}

impl Roll {
    /// This roll, with the same label, and `literal` set to `value`.
    pub(crate) fn with_literal(&self, literal: &Literal, value: i64) -> Result<Self> {
        self.edited(self.edit_of_literal(literal, value))
    }

    /// This roll, with the same label, and `faces` in place of the `written` ones.
    pub(crate) fn with_faces(&self, written: &WrittenFaces, faces: &FaceList) -> Result<Self> {
        self.edited(self.edit_of_faces(written, faces))
    }

    pub(super) fn edit_of_literal(&self, literal: &Literal, value: i64) -> Edit {
        let parsed = self.parsed();
        Edit {
            canonical: self.text_with(literal, value),
            source: parsed.and_then(|parsed| edit::source_with(parsed, literal, value)),
        }
    }

    pub(super) fn edit_of_faces(&self, written: &WrittenFaces, faces: &FaceList) -> Edit {
        let (parsed, text) = (self.parsed(), edit::faces_text(faces));
        Edit {
            canonical: with_span_replaced(self.text(), written.span.clone(), &text),
            source: parsed.and_then(|parsed| edit::source_with_faces(parsed, written, &text)),
        }
    }

    /// The change is made in the source, which keeps the user's spelling. Some spellings cannot
    /// take it: `d20 adv` has no count to replace, `6k6` is ambiguous where `5k6` is not, and a
    /// stated average would become false. Then the edited canonical text becomes the source.
    fn edited(&self, Edit { canonical, source }: Edit) -> Result<Self> {
        let from_canonical = read_as_written(canonical, Self::parse)?;
        let from_source = source
            .and_then(|source| read_as_written(source, Self::parse).ok())
            .filter(|roll| roll.text() == from_canonical.text() && !roll.states_average());
        let roll = from_source.unwrap_or(from_canonical);
        Ok(roll.labelled(self.label().map(str::to_owned)))
    }

    /// The canonical text, with `literal` set to `value`.
    pub(crate) fn text_with(&self, literal: &Literal, value: i64) -> String {
        let mut text = self.text().to_owned();
        for (literal, value) in literal.changes(value) {
            text.replace_range(literal.span.clone(), &literal.spelling.format(value));
        }
        text
    }

    /// The text that the editor opens with, label included: the user's own spelling, or the
    /// canonical text if the label has changed. The roll must use no knob and no definition.
    pub(crate) fn editable_text(&self) -> String {
        let typed = printable(&self.source()[self.span().clone()]);
        let is_same = |roll: Self| roll.text() == self.text() && roll.label() == self.label();
        if Self::parse(&typed).is_ok_and(is_same) && !typed.starts_with('#') {
            typed
        } else {
            with_label(self.text(), self.label())
        }
    }

    /// The notation as the user spelled it, unless that has a line end, and so perhaps a comment.
    pub(super) fn body_on_one_line(&self) -> Option<&str> {
        let body = &self.source()[self.body_span().clone()];
        (!body.contains(['\r', '\n'])).then_some(body)
    }

    /// The canonical texts and the labels of `rolls`, as one argument that parses to the same
    /// rolls. No roll may use a knob or a definition.
    #[cfg(feature = "cli")]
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

/// The text of a roll with its label: in front if it can stand there, and otherwise after `#`.
pub(super) fn with_label(roll: &str, label: Option<&str>) -> String {
    match label {
        Some(label) if can_lead(label) => format!("{label}: {roll}"),
        Some(label) => format!("{roll} # {label}"),
        None => roll.to_owned(),
    }
}
