//! One roll of a sheet.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::programs::OutputRoll;
use super::{Facts, Kind, Sheet, other_readings};
use crate::error::{Error, Result};
use crate::notation::canonical::Canonical;
#[cfg(feature = "screen")]
use crate::notation::parts::Part;
use crate::notation::problem::SyntaxProblem;
use crate::notation::rules::{Setting, settings_text};
use crate::notation::tree::Span;
#[cfg(feature = "screen")]
use crate::notation::want::Want;
use crate::notation::{ParsedRoll, english};

/// A roll in dice notation. It prints in its canonical form, which parses again: the knobs and
/// definitions that it uses come first. An output of an AnyDice program prints as its expression.
///
/// ```
/// let roll: oddsmith::Roll = "Stats: 4D6 kh3".parse()?;
/// assert_eq!(roll.to_string(), "4d6kh3");
/// assert_eq!(roll.label(), Some("Stats"));
/// assert_eq!(roll.reading(), "the total of the highest 3 of 4 six-sided dice");
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "screen"), expect(dead_code))]
pub struct Roll {
    body: Body,
    label: Option<String>,
    facts: Facts,
    kind: Kind,
    /// The notes of a roll in the notation, made on request, since that can take computing.
    notes: Arc<OnceLock<Vec<String>>>,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    Notation(Arc<ParsedRoll>, Arc<Canonical>),
    Output(Arc<OutputRoll>),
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
        Self {
            label: full_label(
                parsed.label.as_deref(),
                canonical.own_text(),
                &parsed.context.settings,
            ),
            facts: Facts::of(&parsed),
            kind: Kind::of(&parsed),
            notes: Arc::default(),
            body: Body::Notation(Arc::new(parsed), Arc::new(canonical)),
        }
    }

    pub(super) fn of_output(roll: OutputRoll) -> Self {
        Self {
            label: full_label(
                roll.output.name(&[]).as_deref(),
                &roll.text.one_line,
                &roll.settings,
            ),
            facts: Facts::of_output(&roll.output),
            kind: Kind::of_output(&roll.output),
            notes: Arc::default(),
            body: Body::Output(Arc::new(roll)),
        }
    }

    /// The user's name for the roll, from `Axe: d12` or `d12 # Axe`, with any values of a `for`.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The roll in plain English. The wording may change between releases.
    pub fn reading(&self) -> String {
        match &self.body {
            Body::Notation(parsed, _) => english::describe(&parsed.expr),
            Body::Output(_) => "an output of an AnyDice program".to_owned(),
        }
    }

    /// Remarks on a roll that is valid but often means something else, such as `d66`, or that has
    /// other odds in another tool. An output of an AnyDice program has them once it has been
    /// computed, if a depth cut it off.
    pub fn notes(&self) -> &[String] {
        match &self.body {
            Body::Notation(parsed, _) => self.notes.get_or_init(|| {
                let mut notes = other_readings::notes(parsed, self.text());
                notes.extend_from_slice(&parsed.notes);
                notes
            }),
            Body::Output(roll) => roll.notes(),
        }
    }

    pub(crate) fn labelled(self, label: Option<String>) -> Self {
        Self { label, ..self }
    }

    pub(super) fn body(&self) -> &Body {
        &self.body
    }

    /// The parsed notation. `None` for an output that only AnyDice reads.
    pub(crate) fn parsed(&self) -> Option<&ParsedRoll> {
        match &self.body {
            Body::Notation(parsed, _) => Some(parsed),
            Body::Output(_) => None,
        }
    }

    pub(crate) fn is_anydice(&self) -> bool {
        self.parsed().is_none()
    }

    /// The roll's span in the source, without its label and its `for`.
    pub(super) fn body_span(&self) -> &Span {
        match &self.body {
            Body::Notation(parsed, _) => &parsed.body_span,
            Body::Output(roll) => &roll.output.expr().span,
        }
    }

    /// The span of the roll's statement, which may make other rolls too.
    pub(super) fn statement_span(&self) -> &Span {
        match &self.body {
            Body::Notation(parsed, _) => &parsed.statement_span,
            Body::Output(roll) => roll.output.statement_span(),
        }
    }

    /// Where the roll's notation starts in the source. The rolls that one `for` makes share that.
    pub(crate) fn offset(&self) -> usize {
        self.body_span().start
    }

    /// The settings that the label ends with: those of a `for`, a `--for` or a program's loops.
    pub(super) fn settings(&self) -> &[Setting] {
        match &self.body {
            Body::Notation(parsed, _) => &parsed.context.settings,
            Body::Output(roll) => &roll.settings,
        }
    }

    /// The canonical text, without the label, and without the knobs and definitions that it uses.
    /// For an output it is the expression, on one line.
    pub(crate) fn text(&self) -> &str {
        match &self.body {
            Body::Notation(_, canonical) => canonical.own_text(),
            Body::Output(roll) => &roll.text.one_line,
        }
    }

    /// The canonical text after the knobs and definitions that it uses, so that it parses on its
    /// own. An output has only its expression.
    pub(crate) fn whole_text(&self) -> &str {
        match &self.body {
            Body::Notation(_, canonical) => &canonical.whole_text,
            Body::Output(_) => self.text(),
        }
    }
}

#[cfg(any(feature = "screen", test))]
impl Roll {
    pub(crate) fn kind(&self) -> Kind {
        self.kind
    }
}

#[cfg(feature = "screen")]
impl Roll {
    /// The label, or else the canonical text.
    pub(crate) fn name(&self) -> &str {
        self.label().unwrap_or(self.text())
    }

    /// The reading, or `None` where it only repeats the text, as a call's does.
    pub(crate) fn helpful_reading(&self) -> Option<String> {
        Some(self.reading()).filter(|reading| reading != self.text())
    }

    pub(super) fn want(&self) -> Option<&Want> {
        self.parsed()?.want.as_ref()
    }

    pub(crate) fn facts(&self) -> &Facts {
        &self.facts
    }

    /// The dice, if the roll is nothing but a sum of like dice.
    #[cfg(feature = "cli")]
    pub(crate) fn like_dice(&self) -> Option<crate::distribution::LikeDice> {
        self.facts.dice.as_ref()?.as_like_dice()
    }

    /// The text that the spans of this roll's errors point into.
    pub(crate) fn source(&self) -> &str {
        match &self.body {
            Body::Notation(parsed, _) => &parsed.source,
            Body::Output(roll) => roll.output.source(),
        }
    }

    /// The roll's span in the source, with its label.
    pub(super) fn span(&self) -> &Span {
        match &self.body {
            Body::Notation(parsed, _) => &parsed.span,
            Body::Output(roll) => roll.output.statement_span(),
        }
    }

    pub(crate) fn has_settings(&self) -> bool {
        !self.settings().is_empty()
    }

    /// Whether the text claims an average, as `13 (2d8 + 4)` does. Computing the roll checks it.
    pub(crate) fn states_average(&self) -> bool {
        self.parsed()
            .is_some_and(|parsed| !parsed.stated_averages.is_empty())
    }

    /// A key for the roll's result: rolls with equal identities have equal outcomes.
    pub(crate) fn identity(&self) -> &str {
        match &self.body {
            Body::Notation(..) => self.whole_text(),
            Body::Output(roll) => &roll.identity,
        }
    }

    /// The dice and numbers that the arrows can change, in the order of [`Self::text`].
    pub(crate) fn parts(&self) -> &[Part] {
        match &self.body {
            Body::Notation(_, canonical) => &canonical.parts,
            Body::Output(roll) => &roll.text.parts,
        }
    }
}

/// The `own` label followed by the settings. With settings and no label, `text` is the label.
fn full_label(own: Option<&str>, text: &str, settings: &[Setting]) -> Option<String> {
    match settings_text(settings) {
        Some(settings) => {
            let own = own.filter(|own| !own.is_empty());
            Some(format!("{} {settings}", own.unwrap_or(text)))
        }
        None => own.map(str::to_owned),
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
