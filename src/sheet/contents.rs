//! A sheet: a text, and the rolls that it makes.

#[cfg(feature = "screen")]
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use super::Roll;
use super::expansion::{Expansion, OutsideKnob};
use super::language::{DeclaredKnobs, Language};
use crate::error::{Error, Result};
use crate::notation::problem::SheetProblem;
use crate::notation::statements::LineEnds;
#[cfg(feature = "cli")]
use crate::text::printable_lines;
#[cfg(feature = "screen")]
use crate::text::with_span_replaced;

pub(crate) const MAX_TEXT_BYTES: usize = 1 << 20;

/// The rolls of a game, with the definitions and the knobs that they share. It is cheap to clone.
///
/// ```
/// use oddsmith::{Budget, Sheet};
///
/// let mut sheet = Sheet::parse(
///     "knob ac = 15
///      def hits(bonus) = d20 + bonus >= ac
///      Fighter: hits(7)
///      Wizard: hits(2)",
/// )?;
/// sheet.set_knob("ac", 18)?;
/// let mut chances = Vec::new();
/// for roll in sheet.rolls() {
///     let odds = roll.distribution(&Budget::default())?;
///     chances.push((roll.label(), odds.chance(1..).to_f64()));
/// }
/// assert_eq!(chances, [(Some("Fighter"), 0.5), (Some("Wizard"), 0.25)]);
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet(pub(super) Arc<SheetContents>);

#[derive(Clone, Debug)]
pub(super) struct SheetContents {
    pub(super) language: Language,
    pub(super) knobs: DeclaredKnobs,
    pub(super) line_ends: LineEnds,
    pub(super) outside_knobs: Vec<OutsideKnob>,
    pub(super) expansion: Expansion,
}

impl Sheet {
    /// Reads a text as the program reads a file. It may be an AnyDice program, whose outputs are
    /// then the rolls.
    ///
    /// # Errors
    /// If the text is wrong, ambiguous or too large, or has no roll.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_text(text, &[])
    }

    /// The rolls, in the order of the text. There is at least one. A `for` makes one for each of
    /// its values, and adds those to the label.
    pub fn rolls(&self) -> &[Roll] {
        &self.0.expansion.rolls
    }

    /// The text that was parsed, with the values that knobs have been set to since. The spans of
    /// errors point into it.
    pub fn text(&self) -> &str {
        self.0.language.source()
    }

    pub(crate) fn from_text(text: &str, outside_knobs: &[OutsideKnob]) -> Result<Self> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(SheetProblem::TextTooLarge.into());
        }
        Self::from_file(text, outside_knobs)
    }

    /// Reads the text of a file, whose size was checked before it was decoded.
    pub(crate) fn from_file(text: &str, outside_knobs: &[OutsideKnob]) -> Result<Self> {
        Self::read(text, LineEnds::EndStatements, outside_knobs)
    }

    /// Reads a command-line argument. A line end there is a space, if that gives rolls without
    /// knobs or definitions. Otherwise it is read as a file is.
    pub(crate) fn from_argument(text: &str, outside_knobs: &[OutsideKnob]) -> Result<Self> {
        let as_one_line = Self::read(text, LineEnds::AreSpaces, outside_knobs);
        if !text.contains(['\r', '\n']) {
            return as_one_line;
        }
        match as_one_line {
            Ok(sheet) if !sheet.has_declarations() => Self::read(
                &text.replace(['\r', '\n'], " "),
                LineEnds::AreSpaces,
                outside_knobs,
            ),
            _ => Self::from_text(text, outside_knobs),
        }
    }

    /// This sheet read again, with `replacement` in place of `span` in its text.
    #[cfg(feature = "screen")]
    pub(super) fn with_replaced(&self, span: Range<usize>, replacement: &str) -> Result<Self> {
        self.with_text(&with_span_replaced(self.text(), span, replacement))
    }

    /// Reads `text` as this sheet was read: with the same line ends and outside knobs.
    pub(super) fn with_text(&self, text: &str) -> Result<Self> {
        Self::read(text, self.0.line_ends, self.outside_knobs())
    }

    pub(crate) fn outside_knobs(&self) -> &[OutsideKnob] {
        &self.0.outside_knobs
    }

    /// Whether the sheet has knobs or definitions. A program counts as having some.
    fn has_declarations(&self) -> bool {
        let Language::Notation(outline) = &self.0.language else {
            return true;
        };
        !outline.rules.knobs.is_empty() || !outline.rules.definitions.is_empty()
    }
}

#[cfg(feature = "screen")]
impl Sheet {
    /// Each range of rolls that `vs` joins. A roll on its own is a range of one.
    #[cfg(feature = "cli")]
    pub(crate) fn rivals(&self) -> &[Range<usize>] {
        &self.0.expansion.rivals
    }

    /// The indices of the rolls whose text holds `offset`, or else whose statement does.
    pub(crate) fn rolls_at(&self, offset: usize) -> Vec<usize> {
        let rolls_with = |span_of: fn(&Roll) -> &Range<usize>| {
            let holds_offset = |&index: &usize| {
                let span = span_of(&self.rolls()[index]);
                (span.start..=span.end).contains(&offset)
            };
            Vec::from_iter((0..self.rolls().len()).filter(holds_offset))
        };
        let in_own_text = rolls_with(Roll::span);
        if in_own_text.is_empty() {
            rolls_with(Roll::statement_span)
        } else {
            in_own_text
        }
    }

    /// Whether the sheet is one line of rolls, each of which stands on its own.
    pub(crate) fn is_plain_line(&self) -> bool {
        self.0.line_ends == LineEnds::AreSpaces
            && !self.has_declarations()
            && !self.has_want()
            && !self.rolls().iter().any(Roll::has_settings)
            && !self.rolls().iter().any(Roll::is_anydice)
    }

    /// A text, safe to show, that [`Self::from_argument`] reads as this sheet, with its `--for`s.
    #[cfg(feature = "cli")]
    pub(crate) fn as_argument(&self) -> String {
        let text = &printable_lines(self.text().trim_end());
        let has_same_rolls = |other: Self| {
            let identity = |roll: &Roll| (roll.to_string(), roll.label().map(str::to_owned));
            other
                .rolls()
                .iter()
                .map(identity)
                .eq(self.rolls().iter().map(identity))
        };
        if Self::from_argument(text, self.outside_knobs()).is_ok_and(has_same_rolls) {
            return text.to_owned();
        }
        // Two comments force a reading as a file: as one line, they are a label over a line end.
        format!("#\n#\n{text}")
    }
}

impl FromStr for Sheet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}
