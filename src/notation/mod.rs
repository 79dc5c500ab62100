//! Dice notation: from text to a tree, and back to text and to English.

pub(crate) mod canonical;
mod english;
pub(crate) mod input;
mod inspect;
mod parser;
pub(crate) mod parts;
pub(crate) mod problem;
mod scanner;
pub(crate) mod text;
pub(crate) mod tree;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use parts::Part;
use tree::{Expr, Span};

use crate::error::{Error, Result};
use crate::notation::problem::SyntaxProblem;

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
    parsed: Arc<Parsed>,
    canonical: Arc<(String, Vec<Part>)>,
    label: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Parsed {
    pub(crate) expr: Expr,
    pub(crate) notes: Vec<String>,
    /// The 13 of `13 (2d8 + 4)`.
    pub(crate) stated_average: Option<(i64, Span)>,
    /// The text that the spans point into.
    pub(crate) source: Arc<str>,
}

impl Roll {
    /// Reads one roll.
    ///
    /// # Errors
    /// If the text is wrong, ambiguous, too long, or several rolls joined by `vs`.
    pub fn parse(text: &str) -> Result<Self> {
        let [roll] = input::parse(text, &[])?
            .try_into()
            .map_err(|_| SyntaxProblem::SeveralRolls)?;
        Ok(roll)
    }

    fn new(parsed: Parsed, label: Option<String>) -> Self {
        Self {
            canonical: Arc::new(canonical::with_parts(&parsed.expr)),
            parsed: Arc::new(parsed),
            label,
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

    pub(crate) fn parsed(&self) -> &Parsed {
        &self.parsed
    }

    pub(crate) fn expr(&self) -> &Expr {
        &self.parsed.expr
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
