//! Decides whether a text is in the notation or is an AnyDice program, and reads it accordingly.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::contents::SheetContents;
use super::expansion::{self, Expansion, OutsideKnob};
use super::unknown_names::with_other_unknown_names;
use super::{Sheet, offers, programs};
use crate::anydice::{self, Likeness, Output, Program, ProgramProblem};
use crate::error::{Error, ErrorKind, Result};
use crate::notation::outline::{self, Outline};
use crate::notation::statements::LineEnds;
use crate::notation::tree::Span;

#[derive(Clone, Debug)]
pub(super) enum Language {
    Notation(Arc<Outline>),
    AnyDice {
        program: Arc<Program>,
        #[cfg_attr(not(feature = "screen"), expect(dead_code))]
        outputs: Vec<Output>,
    },
}

/// Each declared knob by name, in the order of the text: its value, and where that is written.
pub(super) type DeclaredKnobs = IndexMap<String, (i64, Span), FxBuildHasher>;

impl Language {
    pub(super) fn source(&self) -> &str {
        match self {
            Self::Notation(outline) => &outline.source,
            Self::AnyDice { program, .. } => &program.source,
        }
    }

    fn knobs(&self) -> DeclaredKnobs {
        let entry = |name: &String, value: i64, span: &Span| (name.clone(), (value, span.clone()));
        match self {
            Self::Notation(outline) => {
                let knobs = outline.rules.knobs.iter();
                knobs
                    .map(|knob| entry(&knob.name, knob.value, &knob.value_span))
                    .collect()
            }
            Self::AnyDice { program, .. } => {
                let knobs = program.knobs.iter();
                knobs
                    .map(|knob| entry(&knob.name, knob.value, &knob.value_span))
                    .collect()
            }
        }
    }
}

impl Sheet {
    /// Reads `text` in its language. A text that parses as AnyDice with an `output` is a program,
    /// unless the notation reads it too, and it either uses an unset variable or is only unnamed
    /// outputs with the same odds in both.
    pub(super) fn read(
        text: &str,
        line_ends: LineEnds,
        outside_knobs: &[OutsideKnob],
    ) -> Result<Self> {
        let sheet_of = |(language, expansion): (Language, Expansion)| {
            Self(Arc::new(SheetContents {
                knobs: language.knobs(),
                language,
                line_ends,
                outside_knobs: outside_knobs.to_vec(),
                expansion,
            }))
        };
        let as_notation = || read_notation(text, line_ends, outside_knobs).map(sheet_of);
        let Some(program) = program_with_output(text) else {
            return as_notation().map_err(|error| {
                let error = offers::without_failing_offers(error, text, line_ends, outside_knobs);
                let error = with_other_unknown_names(error, text, line_ends, outside_knobs);
                likelier_error(error, text)
            });
        };
        let is_bare = program.has_only_bare_outputs();
        if program.has_unset_variables()
            && let Ok(sheet) = as_notation()
        {
            return Ok(sheet);
        }
        match programs::expand(Arc::new(program), outside_knobs).map(sheet_of) {
            Ok(sheet) if is_bare && sheet.rolls().iter().all(|roll| !roll.is_anydice()) => {
                let is_same = |other: &Self| other.rolls().len() == sheet.rolls().len();
                Ok(as_notation().ok().filter(is_same).unwrap_or(sheet))
            }
            Ok(sheet) => Ok(sheet),
            // Such as `output [[3d6]] + 1`, whose brackets the notation takes.
            Err(error) if is_bare => as_notation().map_err(|_| anydice::with_offers(error, text)),
            Err(error) => Err(anydice::with_offers(error, text)),
        }
    }

    #[cfg(feature = "screen")]
    pub(crate) fn is_program(&self) -> bool {
        matches!(self.0.language, Language::AnyDice { .. })
    }
}

/// The parsed program, if `text` parses as AnyDice and has an `output` statement.
fn program_with_output(text: &str) -> Option<Program> {
    if !text.contains("output") {
        return None;
    }
    Program::parse(text)
        .ok()
        .filter(Program::has_output_statement)
}

/// Reads `text` as the notation, and makes its rolls.
pub(super) fn read_notation(
    text: &str,
    line_ends: LineEnds,
    outside_knobs: &[OutsideKnob],
) -> Result<(Language, Expansion)> {
    let names = Vec::from_iter(
        outside_knobs
            .iter()
            .map(|outside_knob| outside_knob.name.clone()),
    );
    let outline = Outline::parse(&Arc::from(text), line_ends, &names)?;
    for name in &names {
        outline::parse_name(name)?;
    }
    let mut expansion = expansion::expand(&outline, outside_knobs)?;
    programs::keep_odds_of_outputs(&mut expansion.rolls);
    Ok((Language::Notation(Arc::new(outline)), expansion))
}

/// For a `text` that neither language reads, the error of the language that it looks like.
fn likelier_error(in_notation: Error, text: &str) -> Error {
    let likeness = anydice::likeness(text);
    let is_understood = in_notation.kind() == ErrorKind::Ambiguous;
    if likeness == Likeness::None || (likeness == Likeness::OnlyOutput && is_understood) {
        return in_notation;
    }
    let in_program = match Program::parse(text) {
        Ok(_) => ProgramProblem::NoOutput.into(),
        Err(error) => anydice::with_offers(error, text),
    };
    let reads_further = in_program.offset() > in_notation.offset().or(Some(text.len()));
    if likeness == Likeness::Clear || reads_further || !in_program.offers().is_empty() {
        in_program
    } else {
        in_notation
    }
}

/// Parses the name of a knob that is given from outside a text. A program may use a name that the
/// notation reserves, so a sheet in the notation checks that again.
pub(crate) fn parse_knob_name(typed: &str) -> Result<String> {
    outline::parse_name(typed).or_else(|error| {
        let is_variable = anydice::is_variable_name(&typed.trim().to_ascii_uppercase());
        is_variable
            .then(|| typed.trim().to_ascii_lowercase())
            .ok_or(error)
    })
}

/// Whether `text`, in either language, uses `name`.
#[cfg(feature = "screen")]
pub(crate) fn mentions(text: &str, line_ends: LineEnds, name: &str) -> bool {
    outline::mentions(text, line_ends, name)
        || (anydice::likeness(text) != Likeness::None && anydice::mentions_variable(text, name))
}

/// Whether a text is an AnyDice program, or else is wrong and was plainly meant as one.
#[cfg(feature = "screen")]
pub(crate) fn is_program_text(text: &str) -> bool {
    match anydice::likeness(text) {
        Likeness::None => false,
        likeness => {
            Sheet::parse(text).map_or(likeness == Likeness::Clear, |sheet| sheet.is_program())
        }
    }
}
