//! One roll of a sheet.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{Facts, Kind};
use crate::error::{Error, Result};
use crate::notation::canonical::Canonical;
use crate::notation::parts::Part;
use crate::notation::problem::SyntaxProblem;
use crate::notation::tree::Expr;
use crate::notation::{ParsedRoll, english, input};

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
    canonical: Arc<Canonical>,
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
        let parsed = input::parse(text, constants)?;
        Ok(parsed.into_iter().map(Self::new).collect())
    }

    fn new(parsed: ParsedRoll) -> Self {
        Self {
            canonical: Arc::new(Canonical::of(&parsed)),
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
        english::describe(&self.parsed.expr)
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

    /// Whether both come from one parse of one text, whatever their labels are now.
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

    /// The canonical text, without the label.
    pub(crate) fn text(&self) -> &str {
        &self.canonical.text
    }

    /// In the order of the canonical text.
    pub(crate) fn parts(&self) -> &[Part] {
        &self.canonical.parts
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
