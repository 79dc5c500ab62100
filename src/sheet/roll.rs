//! One roll of a sheet.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{Facts, Kind, Sheet};
use crate::error::{Error, Result};
use crate::notation::canonical::Canonical;
use crate::notation::parts::Part;
use crate::notation::problem::SyntaxProblem;
use crate::notation::rules::settings_text;
use crate::notation::tree::Expr;
use crate::notation::{ParsedRoll, english};

/// A roll in dice notation. It prints in its canonical form, which parses again: the knobs and
/// definitions that it uses come first.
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
    kind: Kind,
}

impl Roll {
    /// Reads one roll. Knobs and definitions may come before it, as in `def w = d6; w + w`.
    ///
    /// # Errors
    /// If the text is wrong, ambiguous, too long, or several rolls.
    pub fn parse(text: &str) -> Result<Self> {
        match Sheet::from_argument(text, &[])?.rolls() {
            [roll] => Ok(roll.clone()),
            _ => Err(SyntaxProblem::SeveralRolls.into()),
        }
    }

    pub(super) fn new(parsed: ParsedRoll) -> Self {
        let canonical = Canonical::of(&parsed);
        let label = match settings_text(&parsed.context.settings) {
            Some(settings) => {
                let name = parsed.label.as_deref().unwrap_or(canonical.own_text());
                Some(format!("{name} {settings}"))
            }
            None => parsed.label.clone(),
        };
        Self {
            canonical: Arc::new(canonical),
            label,
            facts: Facts::of(&parsed),
            kind: Kind::of(&parsed),
            parsed: Arc::new(parsed),
        }
    }

    /// The user's name for the roll, from `Axe: d12` or `d12 # Axe`, with any values of a `for`.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The label, or else the canonical text.
    pub(crate) fn name(&self) -> &str {
        self.label().unwrap_or(self.text())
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

    pub(crate) fn parsed(&self) -> &ParsedRoll {
        &self.parsed
    }

    pub(super) fn expr(&self) -> &Expr {
        &self.parsed.expr
    }

    pub(crate) fn kind(&self) -> Kind {
        self.kind
    }

    pub(crate) fn facts(&self) -> Facts {
        self.facts
    }

    /// The text that the spans of this roll's errors point into.
    pub(crate) fn source(&self) -> &str {
        &self.parsed.source
    }

    /// The offset of its notation in the source. The rolls that a `for` makes of it share that.
    pub(crate) fn offset(&self) -> usize {
        self.parsed.body_span.start
    }

    /// Whether a `for` or a `--for` made it.
    pub(crate) fn has_settings(&self) -> bool {
        !self.parsed.context.settings.is_empty()
    }

    /// Whether the text claims an average, as `13 (2d8 + 4)` does. Computing the roll checks it.
    pub(crate) fn states_average(&self) -> bool {
        self.parsed.stated_average.is_some()
    }

    /// The number, if the roll is nothing else.
    pub(crate) fn as_number(&self) -> Option<i64> {
        self.expr().number()
    }

    /// The canonical text, without the label, and without the knobs and definitions that it uses.
    pub(crate) fn text(&self) -> &str {
        self.canonical.own_text()
    }

    /// The canonical text with those, which parses on its own. Rolls with equal ones are equal.
    pub(crate) fn whole_text(&self) -> &str {
        &self.canonical.whole_text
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
        formatter.pad(self.whole_text())
    }
}
