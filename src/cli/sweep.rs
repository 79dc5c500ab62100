//! Computing the grid of `--sweep`.

use std::sync::Arc;

use super::arguments::Arguments;
use super::input::Input;
use super::print::write_notes;
use super::question::Question;
use super::settings::SweepRequest;
use super::sweep_parts::{Frame, Part};
use super::{Failure, write_to_stderr};
use crate::anydice::ProgramProblem;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::eval::Cache;
use crate::notation::rolls::MAX_ROLLS;
use crate::report::diagnostic::SETTINGS_PREFIX;
use crate::report::sweep::SweepReport;
use crate::report::{AnyAnswer, Caption, ShortNames};
use crate::sheet::{Roll, RollName, Sheet};

const MAX_SETTINGS: usize = MAX_ROLLS;
const MAX_CELLS: usize = 100_000;
/// The cost of reading the sheet again at each setting: for each byte of its text and of its rolls.
const WORK_PER_BYTE: f64 = 300.0;

pub(super) fn report(
    arguments: &Arguments,
    request: &SweepRequest,
    input: &Input,
) -> Result<Vec<SweepReport>, Failure> {
    let knob = &request.knob;
    let settings = settings(request, &input.sheet)?;
    let first = input.sheet.with_shared_value(knob, settings[0]);
    let first = first.map_err(|error| at_setting(Failure::refused(error), knob, settings[0]))?;
    let roll_names = first.names_in_sweep(knob);
    check_size(roll_names.len(), "rolls", &settings)?;

    let mut source = RowSource {
        sheet: &first,
        knob,
        roll_names: &roll_names,
        cache: Cache::for_batch(),
        current_setting: settings[0],
        current_roll: None,
    };
    let budget = Budget::default();
    // The first row also computes the parts of the rolls that do not depend on the knob.
    let first_row = budget.once(|| source.answers(settings[0], &budget));
    let first_row = first_row.map_err(|error| source.refusal(error, input))?;
    let question = Question::new(arguments, &first_row)?;
    if let Some(target) = &question.target
        && first_row
            .iter()
            .all(|answer| target.chance(answer).is_none() && !answer.is_empty())
    {
        return Err(Failure::refused("--sum applies to none of the rolls"));
    }
    let is_for_programs = arguments.format.unwrap_or_default().is_for_programs();
    let mut parts = Part::all(&first_row, &question, is_for_programs);
    check_size(
        parts.iter().map(|part| part.width(&first_row)).sum(),
        "figures",
        &settings,
    )?;

    // All rows share one budget. Only their figures are kept, and not their distributions.
    let mut add_row = |setting: i64, answers: Vec<AnyAnswer>| {
        for part in &mut parts {
            part.add_row(setting, &answers);
        }
    };
    let first_rolls = Vec::from_iter(first_row.iter().map(|answer| answer.roll().clone()));
    add_row(settings[0], first_row);
    let mut is_knob_used = settings.len() == 1;
    let later_rows = budget.forecast_loop(settings.len() - 1, |index| {
        let setting = settings[index + 1];
        let answers = budget.as_a_whole(|| source.answers(setting, &budget))?;
        let identities = answers.iter().map(|answer| answer.roll().identity());
        is_knob_used |= identities.ne(first_rolls.iter().map(Roll::identity));
        add_row(setting, answers);
        Ok(())
    });
    later_rows.map_err(|error| source.refusal(error, input))?;
    write_notes(&first_rolls);
    if !is_knob_used {
        write_to_stderr(&format!(
            "note: no roll changes with `{knob}`, so all rows are equal"
        ));
    }

    let names = Arc::new(ShortNames::new(&roll_names));
    let frame = Frame {
        knob,
        roll_names: &roll_names,
        caption: Caption::new(arguments.title.as_deref(), Some(&first), &names, Some(knob)),
        names,
        is_ascii: arguments.ascii,
    };
    Ok(parts
        .into_iter()
        .map(|part| part.into_report(&frame))
        .collect())
}

fn check_size(columns: usize, unit: &str, settings: &[i64]) -> Result<(), Failure> {
    if settings.len() * columns > MAX_CELLS {
        return Err(Failure::refused(format!(
            "{columns} {unit} at {} values are too many; a sweep has at most {MAX_CELLS} cells",
            settings.len()
        )));
    }
    Ok(())
}

/// Ascending, and each once. There is at least one.
fn settings(request: &SweepRequest, sheet: &Sheet) -> Result<Vec<i64>, Failure> {
    let knob = &request.knob;
    let mut settings = match &request.values {
        Some(values) => values.clone(),
        None => sheet.values_to_sweep(knob).take(MAX_SETTINGS + 1).collect(),
    };
    if settings.is_empty() {
        if sheet.is_program() && sheet.knobs().all(|(name, _)| name != knob) {
            let problem = ProgramProblem::NotAKnob(knob.to_uppercase());
            return Err(Failure::refused(problem));
        }
        let lack = if sheet.is_program() {
            "has no range in an AnyDice program"
        } else {
            "is no knob with an `in`"
        };
        return Err(Failure::refused(format!(
            "`{knob}` {lack}, so --sweep needs its values, as in --sweep {knob}=1..10"
        )));
    }
    if settings.len() > MAX_SETTINGS {
        let cause = format!("`{knob}` has too many values; a sweep takes at most {MAX_SETTINGS}");
        return Err(Failure::refused(cause));
    }
    settings.sort_unstable();
    settings.dedup();
    Ok(settings)
}

/// The message says the setting, unless it does so already.
fn at_setting(failure: Failure, knob: &str, setting: i64) -> Failure {
    let remark = format!("{knob}={setting}");
    let says_it = |line: &str| {
        line.starts_with(SETTINGS_PREFIX) && line.split([' ', '.']).any(|word| word == remark)
    };
    match failure {
        Failure::Refused(message) if !message.lines().any(says_it) => {
            Failure::Refused(format!("{message}\n{SETTINGS_PREFIX} {remark}."))
        }
        other => other,
    }
}

/// Computes the answers of all the rolls, for one setting after another.
struct RowSource<'a> {
    sheet: &'a Sheet,
    knob: &'a str,
    roll_names: &'a [RollName],
    cache: Cache,
    /// These two say where an error arose. There is no roll while the sheet is read.
    current_setting: i64,
    current_roll: Option<Roll>,
}

impl RowSource<'_> {
    fn refusal(&self, error: Error, input: &Input) -> Failure {
        let refusal = match &self.current_roll {
            Some(roll) => input.refusal(roll, error),
            None => Failure::refused(error),
        };
        at_setting(refusal, self.knob, self.current_setting)
    }

    fn answers(&mut self, setting: i64, budget: &Budget) -> Result<Vec<AnyAnswer>> {
        self.current_setting = setting;
        self.current_roll = None;
        let sheet = self.sheet.swept_to(self.knob, setting, self.roll_names)?;
        budget.spend(WORK_PER_BYTE * sheet.text().len() as f64)?;
        let mut answers = Vec::new();
        for roll in sheet.rolls() {
            self.current_roll = Some(roll.clone());
            budget.spend(WORK_PER_BYTE * roll.whole_text().len() as f64)?;
            let outcomes = roll.outcomes_with(&mut self.cache, budget)?;
            answers.push(AnyAnswer::new(roll.clone(), outcomes, budget)?);
        }
        Ok(answers)
    }
}
