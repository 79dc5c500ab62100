//! Changing a roll, and the text from which it can be typed again.

use super::Roll;
use crate::error::Result;
use crate::notation::edit;
use crate::notation::parts::Dial;
use crate::notation::text::printable;

impl Roll {
    /// This roll, with the same label, and one of its own dials set to `value`.
    ///
    /// The number is replaced in the source, which keeps the user's spelling. Some spellings cannot
    /// take it: `d20 adv` has no count to replace, `6k6` is ambiguous where `5k6` is not, and a
    /// stated average would become false. Then the edited canonical text becomes the source.
    pub(crate) fn with(&self, dial: &Dial, value: i64) -> Result<Self> {
        let from_canonical = Self::parse(&self.text_with(dial, value))?;
        let from_source = edit::source_with(self.parsed(), dial, value)
            .and_then(|source| Self::parse(&source).ok())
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

    /// The text that the editor opens with, label included. It parses to this roll.
    ///
    /// It is the user's own spelling, unless that means something else on its own: it may use a
    /// constant, or the label may have changed since. Then it is the canonical text.
    pub(crate) fn editable_text(&self) -> String {
        let typed = printable(&self.source()[self.parsed().span.clone()]);
        let is_same = |roll: Self| roll.text() == self.text() && roll.label() == self.label();
        if Self::parse(&typed).is_ok_and(is_same) {
            typed
        } else {
            Self::joined([self])
        }
    }

    /// The canonical texts and the labels of rolls, as one input that parses to the same rolls.
    pub(crate) fn joined<'a>(rolls: impl IntoIterator<Item = &'a Self>) -> String {
        let mut rolls = rolls.into_iter().peekable();
        let mut pieces = Vec::new();
        while let Some(roll) = rolls.next() {
            let is_last = rolls.peek().is_none();
            pieces.push(roll.text_and_label(is_last));
        }
        pieces.join(" vs ")
    }

    fn text_and_label(&self, is_last: bool) -> String {
        let Some(label) = self.label() else {
            return self.to_string();
        };
        let label_first = format!("{label}: {self}");
        let keeps_label = Self::parse(&label_first).is_ok_and(|roll| roll.label() == Some(label));
        if keeps_label && !label.starts_with('#') {
            return label_first;
        }
        // A label after `#` can hold any character, but it runs to the end of the input.
        if is_last {
            return format!("{self} # {label}");
        }
        let words: Vec<_> = label
            .split(|character: char| !character.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        format!("{}: {self}", words.join("_"))
    }
}
