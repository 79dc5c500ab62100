//! Changes to a program that the screen makes. Each edits the text, and parses it again.

use super::additions::named;
use super::literals::spelled;
use crate::anydice::{Output, ProgramProblem};
use crate::error::Result;
use crate::notation::parts::Literal;
use crate::notation::problem::SheetProblem;
use crate::notation::rules::{Setting, settings_text, value_of_setting};
use crate::sheet::language::Language;
use crate::sheet::{OutsideKnob, Sheet};
use crate::text::first_line_end;

impl Sheet {
    /// This program with `literal`, in the output at `roll_index`, set to `value`.
    pub(in crate::sheet) fn with_literal_of_output(
        &self,
        roll_index: usize,
        literal: &Literal,
        value: i64,
    ) -> Result<Self> {
        let span = literal
            .source_span
            .clone()
            .expect("an output's literals are in its source");
        let number = spelled(literal, &self.text()[span.clone()], value);
        let turned = self
            .with_replaced(span, &number)?
            .with_roll_count(self.rolls().len())?;
        // Without its brackets, a number can run into the one beside it.
        let part_count = |sheet: &Self| sheet.rolls()[roll_index].parts().len();
        if part_count(&turned) != part_count(self) {
            return Err(SheetProblem::CannotRewrite.into());
        }
        Ok(turned)
    }

    /// This program with a copy of `output` on a last line, after the variables that it reads.
    pub(in crate::sheet) fn with_pinned_output(
        &self,
        roll_index: usize,
        output: &Output,
    ) -> Result<Self> {
        let roll = &self.rolls()[roll_index];
        let mut line = output.replay().ok_or(SheetProblem::CannotRewrite)?;
        let mut held = self.turnable_knobs(roll_index);
        held.retain(|knob| {
            output.follows(&knob.name) && value_of_setting(roll.settings(), &knob.name).is_none()
        });
        let name = match settings_text(&held) {
            Some(held) => Some(format!("{} {held}", roll.name())),
            None => roll.label().map(str::to_owned),
        };
        line.extend(name.as_deref().map(named));
        let pinned = self.with_last_line(&line)?;
        let is_true_copy = match &pinned.0.language {
            Language::AnyDice { outputs, .. } => {
                outputs.last().map(Output::fingerprint) == Some(output.fingerprint())
            }
            Language::Notation(_) => true,
        };
        if !is_true_copy || pinned.0.knobs.len() != self.0.knobs.len() {
            return Err(SheetProblem::CannotRewrite.into());
        }
        Ok(pinned)
    }

    /// This program without one output. If a loop makes it, an `if` is added to skip it.
    pub(in crate::sheet) fn without_output(
        &self,
        roll_index: usize,
        outputs: &[Output],
    ) -> Result<Self> {
        let span = outputs[roll_index].statement_span();
        let siblings = outputs
            .iter()
            .filter(|other| other.statement_span() == span);
        if siblings.count() == 1 {
            return self.with_one_roll_fewer(span.clone(), &[]);
        }
        let loop_values = outputs[roll_index].loop_values(&[]);
        if loop_values.is_empty() {
            return Err(SheetProblem::CannotRewrite.into());
        }
        let differences = loop_values
            .iter()
            .map(|Setting { name, value, .. }| format!("{name} != {value}"));
        let condition = Vec::from_iter(differences).join(" | ");
        let statement = &self.text()[span.clone()];
        self.with_one_roll_fewer(span.clone(), &[format!("if {condition} {{ {statement} }}")])
    }

    /// The program's text, with a declaration for each outside knob that has none.
    pub(in crate::sheet) fn program_with_outside_knobs(&self) -> Result<String> {
        let mut text = self.text().to_owned();
        for OutsideKnob { name, values } in self.outside_knobs().iter().rev() {
            let variable = name.to_uppercase();
            let [value] = values[..] else {
                return Err(ProgramProblem::SeveralValues(variable).into());
            };
            if !self.0.knobs.contains_key(name) {
                text.insert_str(0, &format!("{variable}: {value}{}", first_line_end(&text)));
            }
        }
        Ok(text)
    }
}
