//! One roll of a sheet.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{Facts, Kind};
use crate::error::{Error, Result};
use crate::notation::parts::{Dial, Part};
use crate::notation::problem::SyntaxProblem;
use crate::notation::text::printable;
use crate::notation::tree::Expr;
use crate::notation::{ParsedRoll, canonical, edit, english, input};

/// A roll in dice notation. It prints in its canonical form, which parses again.
///
/// ```
/// let roll: oddsmith::Roll = "Stats: 4D6 kh3".parse()?;
/// assert_eq!(roll.to_string(), "4d6kh3");
/// assert_eq!(roll.label(), Some("Stats"));
/// assert_eq!(roll.reading(), "the total of the highest 3 of 4 six-sided dice");
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Roll {
    parsed: Arc<ParsedRoll>,
    canonical: Arc<(String, Vec<Part>)>,
    label: Option<String>,
    facts: Facts,
}

impl Roll {
    /// Reads one roll.
    ///
    /// # Errors
    /// If the text is wrong, ambiguous, too long, or several rolls joined by `vs`.
    pub fn parse(text: &str) -> Result<Self> {
        let [roll] = Self::parse_all(text, &[])?
            .try_into()
            .map_err(|_| SyntaxProblem::SeveralRolls)?;
        Ok(roll)
    }

    /// Reads one roll, or several joined by `vs`. The constants are names with fixed values.
    pub(crate) fn parse_all(text: &str, constants: &[(String, i64)]) -> Result<Vec<Self>> {
        Ok(input::parse(text, constants)?
            .into_iter()
            .map(Self::new)
            .collect())
    }

    fn new(parsed: ParsedRoll) -> Self {
        Self {
            canonical: Arc::new(canonical::with_parts(&parsed)),
            label: parsed.label.clone(),
            facts: Facts::of(&parsed.expr),
            parsed: Arc::new(parsed),
        }
    }

    /// The user's name for the roll, from `Axe: d12` or `d12 # Axe`.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The roll in plain English. The wording may change between releases.
    pub fn reading(&self) -> String {
        english::reading(&self.parsed.expr)
    }

    /// Remarks on a roll that is valid but often means something else, such as `d66`.
    pub fn notes(&self) -> &[String] {
        &self.parsed.notes
    }

    pub(crate) fn labelled(self, label: Option<String>) -> Self {
        Self { label, ..self }
    }

    pub(super) fn parsed(&self) -> &ParsedRoll {
        &self.parsed
    }

    pub(super) fn expr(&self) -> &Expr {
        &self.parsed.expr
    }

    pub(crate) fn kind(&self) -> Kind {
        Kind::of(self.expr())
    }

    pub(crate) fn facts(&self) -> Facts {
        self.facts
    }

    /// The text that the spans of this roll's errors point into.
    pub(crate) fn source(&self) -> &str {
        &self.parsed.source
    }

    /// The text that the editor opens with, label included. It reads back as this roll.
    ///
    /// It is the user's own spelling, unless that reads differently on its own: it may use a
    /// constant, or the label may have changed since. Then it is the canonical text.
    pub(crate) fn editable_text(&self) -> String {
        let typed = printable(&self.source()[self.parsed.span.clone()]);
        let is_same = |roll: Self| roll.text() == self.text() && roll.label() == self.label();
        if Self::parse(&typed).is_ok_and(is_same) {
            typed
        } else {
            Self::joined([self])
        }
    }

    /// Whether both come from one reading of one text, whatever their labels are now.
    pub(crate) fn has_same_origin(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.parsed, &other.parsed)
    }

    /// Whether the text claims an average, as `13 (2d8 + 4)` does. Computing the roll checks it.
    pub(crate) fn states_average(&self) -> bool {
        self.parsed.stated_average.is_some()
    }

    /// The number, if the roll is nothing else.
    pub(crate) fn as_number(&self) -> Option<i64> {
        self.expr().number()
    }

    pub(crate) fn text(&self) -> &str {
        &self.canonical.0
    }

    /// In the order of the canonical text.
    pub(crate) fn parts(&self) -> &[Part] {
        &self.canonical.1
    }

    /// Rolls with their labels, as one input that reads back as the same rolls.
    pub(crate) fn joined<'a>(rolls: impl IntoIterator<Item = &'a Self>) -> String {
        let mut rolls = rolls.into_iter().peekable();
        let mut pieces = Vec::new();
        while let Some(roll) = rolls.next() {
            let leading = |label: &str| format!("{label}: {roll}");
            let can_lead = |label: &str| {
                Self::parse(&leading(label)).is_ok_and(|again| again.label() == Some(label))
            };
            pieces.push(match roll.label() {
                None => roll.to_string(),
                Some(label) if can_lead(label) && !label.starts_with('#') => leading(label),
                Some(label) if rolls.peek().is_none() => format!("{roll} # {label}"),
                // Only the last roll can have a label with any character in it.
                Some(label) => {
                    let words = label
                        .split(|character: char| !character.is_alphanumeric())
                        .filter(|word| !word.is_empty());
                    leading(&words.collect::<Vec<_>>().join("_"))
                }
            });
        }
        pieces.join(" vs ")
    }

    /// This roll, with the same label, and one of its own dials set to `value`.
    ///
    /// The number is replaced in the source, which keeps the user's spelling. Some spellings cannot
    /// take it: `d20 adv` has no count to replace, `6k6` is ambiguous where `5k6` is not, and a
    /// stated average would become false. Then the edited canonical text becomes the source.
    pub(crate) fn with(&self, dial: &Dial, value: i64) -> Result<Self> {
        let from_canonical = Self::parse(&self.text_with(dial, value))?;
        let from_source = edit::source_with(&self.parsed, dial, value)
            .and_then(|source| Self::parse(&source).ok())
            .filter(|roll| roll.text() == from_canonical.text() && !roll.states_average());
        let roll = from_source.unwrap_or(from_canonical);
        Ok(roll.labelled(self.label.clone()))
    }

    /// The canonical text, with one of its dials set to `value`.
    pub(crate) fn text_with(&self, dial: &Dial, value: i64) -> String {
        let mut text = self.to_string();
        text.replace_range(dial.span.clone(), &dial.spelling.of(value));
        text
    }
}

impl FromStr for Roll {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.text())
    }
}
