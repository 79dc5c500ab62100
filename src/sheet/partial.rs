//! The good rolls of a text that may also have refused ones.

use std::sync::Arc;

use super::language::Language;
use super::{OutsideKnob, Sheet, is_program_text, parse_knob_name};
use crate::anydice::{self, Likeness, ProgramProblem};
use crate::error::{Error, Result};
use crate::notation::outline;
use crate::notation::problem::SheetProblem;
use crate::notation::tree::Span;
use crate::text::{line_index, printable, with_span_replaced};

/// The text is parsed again after each fault. Past these limits, all that follows a fault is left
/// out with it.
const MAX_FAULTS: usize = 100;
const MAX_PARSED_BYTES: usize = 4 << 20;

/// A text that may have errors, with those of its rolls that are good.
#[derive(Clone, Debug)]
pub struct PartialSheet {
    /// The whole text.
    pub(crate) text: String,
    /// `None` if no roll is good. Its text has spaces in place of the refused statements, so an
    /// offset means the same in both texts. It must never be saved, nor be edited on its own.
    pub(crate) good_rolls: Option<Sheet>,
    /// The first error that was found.
    pub(crate) error: Option<Error>,
    /// What was left out: a place such as `line 3`, or the name of a roll that was refused.
    pub(crate) left_out: Vec<String>,
}

impl PartialSheet {
    /// Reads the text of a file. If it has errors, the statements at fault are left out.
    pub(crate) fn read(text: String, outside_knobs: &[OutsideKnob]) -> Self {
        let parsed = Sheet::from_file(&text, outside_knobs);
        let mut partial = Self {
            error: parsed.as_ref().err().cloned(),
            good_rolls: parsed.ok(),
            left_out: Vec::new(),
            text,
        };
        if let Some(error) = partial.error.clone() {
            partial.good_rolls = partial.leave_out_faults(error, outside_knobs);
        }
        partial
    }

    /// Blanks the statement at fault and parses again, until the rest is a sheet, if it ever is.
    fn leave_out_faults(
        &mut self,
        mut error: Error,
        outside_knobs: &[OutsideKnob],
    ) -> Option<Sheet> {
        let is_program = error.cause::<ProgramProblem>().is_some()
            || is_program_text(&self.text)
            || anydice::Program::parse(&self.text).is_ok_and(|it| it.has_output_statement());
        let names = Vec::from_iter(
            outside_knobs
                .iter()
                .map(|outside_knob| outside_knob.name.clone()),
        );
        let mut faults_left = MAX_FAULTS.min(MAX_PARSED_BYTES / (self.text.len() + 1));
        let mut kept = self.text.clone();
        let mut starts = Vec::new();
        let sheet = loop {
            let mut spans = if is_program {
                anydice::statements_affected_by(&kept, error.offset()?)
            } else {
                Vec::from_iter(outline::statement_at_fault(&kept, &names, &error))
            };
            match faults_left.checked_sub(1) {
                Some(fewer) => faults_left = fewer,
                None => spans = Vec::from_iter(spans.first().map(|span| span.start..kept.len())),
            }
            let blanked = with_spaces_in(&kept, &spans);
            // Without its outputs, the notation would read a program's `X: 3` as a roll.
            if blanked == kept || (is_program && anydice::likeness(&blanked) == Likeness::None) {
                return None;
            }
            kept = blanked;
            starts.extend(spans.iter().map(|span| span.start).take(MAX_FAULTS));
            match Sheet::from_file(&kept, outside_knobs) {
                Ok(sheet) => break sheet,
                Err(next) => error = next,
            }
        };
        starts.sort_unstable();
        let line = |&start: &usize| format!("line {}", line_index(&self.text, start) + 1);
        self.left_out = starts.iter().take(MAX_FAULTS).map(line).collect();
        self.left_out.dedup();
        Some(sheet)
    }

    /// Leaves out one of the good rolls, which was refused when it was computed.
    pub(crate) fn leave_out_roll(&mut self, index: usize, error: Error) {
        self.error.get_or_insert(error);
        self.good_rolls.take_if(|sheet| sheet.rolls().len() == 1);
        let Some(sheet) = &mut self.good_rolls else {
            return;
        };
        let contents = Arc::make_mut(&mut sheet.0);
        if let Language::AnyDice { outputs, .. } = &mut contents.language {
            outputs.remove(index);
        }
        let roll = contents.expansion.remove(index);
        self.left_out.push(roll.name_in_parts().whole);
    }

    /// Turns a knob like [`Sheet::set_knob`], but in the whole text.
    pub(crate) fn set_knob(&mut self, name: &str, value: i64) -> Result<()> {
        let Some(sheet) = &self.good_rolls else {
            return Err(SheetProblem::NoSuchKnob(printable(name)).into());
        };
        let turned = sheet.with_declared_knob(name, value)?;
        let name = parse_knob_name(name)?;
        let (_, span) = &sheet.0.knobs[&name];
        let value = sheet.setting(&name, value).value_text();
        let text = with_span_replaced(&self.text, span.clone(), &value);
        *self = Self::read(text, turned.outside_knobs());
        Ok(())
    }

    /// The good rolls, or else a placeholder that is never shown, since the screen needs a sheet.
    pub(crate) fn good_rolls_or_stand_in(&self, outside_knobs: &[OutsideKnob]) -> Option<Sheet> {
        // A program may have variables whose names the notation reserves.
        let mut stand_ins = ["0", "output 0 named \"\""].into_iter();
        let stand_in = || stand_ins.find_map(|text| Sheet::from_file(text, outside_knobs).ok());
        self.good_rolls.clone().or_else(stand_in)
    }
}

/// `text` with spaces in the ascending `spans`. Line ends and offsets stay as they are.
fn with_spaces_in(text: &str, spans: &[Span]) -> String {
    let mut blanked = String::with_capacity(text.len());
    for span in spans {
        blanked += &text[blanked.len()..span.start];
        blanked.extend(text[span.clone()].bytes().map(|byte| match byte {
            b'\r' | b'\n' => char::from(byte),
            _ => ' ',
        }));
    }
    blanked += &text[blanked.len()..];
    blanked
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::gallery::GALLERY;

    const PROGRAM: &str = "\\ Hits \\\nT: 5\nset \"explode depth\" to 1\n\
        function: hits in R:s {\n  if R = 1 { result: 0 }\n  result: R >= T\n}\n\
        loop N over {2, 3} { output [hits in Nd6] named \"[N] dés\" }\noutput [explode d4]\n";

    #[test]
    fn any_slip_leaves_the_offsets_of_the_good_rolls_as_they_are() {
        let slips = [
            "é", "(", "}", "{", "\"", "\\", ";", "\r", "\n ", " # ", "*", "def ", "\u{3000}",
        ];
        let texts = GALLERY.iter().map(|sheet| sheet.text).chain([PROGRAM; 8]);
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut partly_drawn = 0;
        for text in texts.cycle().take(600) {
            let mut text = text.to_owned();
            for _ in 0..3 {
                let offsets = Vec::from_iter(text.char_indices().map(|(offset, _)| offset));
                let offset = offsets[random.random_range(0..offsets.len())];
                text.insert_str(offset, slips[random.random_range(0..slips.len())]);
            }
            let partial = PartialSheet::read(text.clone(), &[]);
            assert_eq!(partial.error.is_some(), Sheet::parse(&text).is_err());
            let Some(sheet) = partial.good_rolls else {
                continue;
            };
            assert_eq!(sheet.text().len(), text.len(), "{text}");
            let mut pairs = sheet.text().bytes().zip(text.bytes());
            assert!(
                pairs.all(|(kept, own)| kept == own || kept == b' '),
                "{text}"
            );
            assert_eq!(
                partial.left_out.is_empty(),
                partial.error.is_none(),
                "{text}"
            );
            partly_drawn += usize::from(partial.error.is_some());
        }
        assert!(partly_drawn > 100, "{partly_drawn}");
    }
}
