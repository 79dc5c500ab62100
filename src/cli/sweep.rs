//! `--sweep`: its values, its limits and its messages.

use std::sync::Arc;

use super::arguments::Arguments;
use super::input::Input;
use super::knob_flags::{SweepRequest, advice_on_typo};
use super::outcome_flags::OutcomeFlags;
use super::print::write_notes;
use super::refusal_text::SETTINGS_PREFIX;
use super::{Failure, write_to_stderr};
use crate::anydice::ProgramProblem;
use crate::builtins::Preference;
use crate::notation::rolls::MAX_ROLLS;
use crate::notation::rules::settings_text;
use crate::report::sweep::{SecondKnob, SweepBuilder, SweepLabels, SweepReport};
use crate::report::{AnyAnswer, Caption, ShortNames, Target};
use crate::runner::{Runner, SweepRefusal, SweptSheet};
use crate::sheet::{Roll, Setting, Sheet};

const MAX_VALUES: usize = MAX_ROLLS;
const MAX_CELLS: usize = 100_000;

/// Computes the sweep of one knob or two within one budget, and writes its notes to standard error.
pub(super) fn compute_reports(
    arguments: &Arguments,
    input: &Input,
) -> Result<Vec<SweepReport>, Failure> {
    let knobs = Vec::from_iter(arguments.sweep.iter().map(|request| request.knob.as_str()));
    let values = arguments
        .sweep
        .iter()
        .map(|request| values_to_sweep(request, &input.sheet));
    let values = values.collect::<Result<Vec<_>, _>>()?;
    let row_count = values.iter().map(Vec::len).product();
    let first_settings = Vec::from_iter(
        knobs
            .iter()
            .zip(&values)
            .map(|(knob, it)| Setting::new(knob, it[0])),
    );
    let sheet = &input.sheet.with_shared_values(&first_settings);
    let sheet = sheet
        .as_ref()
        .map_err(|error| with_settings(Failure::refused(error), &first_settings))?;
    let roll_names = &sheet.names_in_sweep(&knobs);
    check_size(roll_names.len(), "rolls", row_count)?;
    let rows = combinations(&knobs, &values);

    let swept = SweptSheet { sheet, roll_names };
    let mut runner = Runner::default();
    let budget = super::progress::watched_budget();
    let first_row = runner.start_sweep(swept, &rows[0], &budget);
    let first_row = first_row.map_err(|refusal| describe_refusal(refusal, input))?;
    let OutcomeFlags { target, fields } = OutcomeFlags::read(arguments, &first_row)?;
    let is_for_programs = arguments.format.unwrap_or_default().is_for_programs();
    let mut builders = match target {
        Some(target) => vec![builder_for_target(&first_row, target)?],
        None => SweepBuilder::for_each_measure(&first_row, &fields, is_for_programs),
    };
    let column_counts = builders.iter().map(|it| it.column_count(&first_row));
    check_size(column_counts.sum(), "figures", row_count)?;

    let names = Arc::new(ShortNames::new(roll_names));
    let labels = SweepLabels {
        knob: knobs[0],
        second_knob: knobs.get(1).map(|&name| SecondKnob {
            name: name.to_owned(),
            values: values[1].clone(),
        }),
        preference: Preference::lowest_if(arguments.lowest),
        roll_names,
        caption: Caption::new(&arguments.chart_labels(), Some(sheet), &names, &knobs),
        names,
        is_ascii: arguments.ascii,
    };
    let first_rolls = Vec::from_iter(first_row.iter().map(|answer| answer.roll().clone()));
    let mut is_knob_used = row_count == 1;
    let mut add_row = |index: usize, answers: Vec<AnyAnswer>| {
        let identities = answers.iter().map(|answer| answer.roll().identity());
        is_knob_used |= identities.ne(first_rolls.iter().map(Roll::identity));
        for builder in &mut builders {
            builder.add_row(index, rows[index][0].value, &answers, &labels);
        }
    };
    add_row(0, first_row);
    let later_rows = runner.sweep(swept, &rows[1..], &budget, |index, answers| {
        add_row(index + 1, answers)
    });
    later_rows.map_err(|refusal| describe_refusal(refusal, input))?;
    write_notes(&first_rolls);
    if !is_knob_used {
        let knobs = knobs.join("` or `");
        write_to_stderr(&format!(
            "note: no roll changes with `{knobs}`, so all rows are equal"
        ));
    }
    Ok(builders.into_iter().map(|it| it.finish(&labels)).collect())
}

/// Every combination of the `values` of the `knobs`. The last knob changes fastest.
fn combinations(knobs: &[&str], values: &[Vec<i64>]) -> Vec<Vec<Setting>> {
    let mut rows = vec![Vec::new()];
    for (knob, values) in knobs.iter().zip(values) {
        let extended = |row: Vec<Setting>| {
            values
                .iter()
                .map(move |&value| [&row[..], &[Setting::new(knob, value)]].concat())
        };
        rows = rows.into_iter().flat_map(extended).collect();
    }
    rows
}

/// The builder for the rolls that `target` applies to. Each other roll gets a note.
fn builder_for_target(first_row: &[AnyAnswer], target: Target) -> Result<SweepBuilder, Failure> {
    let applies = |&index: &usize| {
        let answer = &first_row[index];
        target.chance(answer).is_some() || answer.is_empty()
    };
    let (included, left_out): (Vec<_>, Vec<_>) = (0..first_row.len()).partition(applies);
    if included.is_empty() {
        return Err(Failure::refused("--sum applies to none of the rolls"));
    }
    for answer in left_out.into_iter().map(|index| &first_row[index]) {
        let label = answer.label();
        let reason = target.describe_mismatch(answer);
        write_to_stderr(&format!("note: --sum leaves out {label}, since {reason}"));
    }
    let builder = SweepBuilder::for_figures(first_row, included, None, Some(target));
    Ok(builder)
}

/// Refuses a grid of too many cells. `unit` says what the columns are.
fn check_size(columns: usize, unit: &str, rows: usize) -> Result<(), Failure> {
    if rows * columns > MAX_CELLS {
        let subject = match columns {
            1 => format!("{rows} pairs of values"),
            _ => format!("{columns} {unit} at {rows} values"),
        };
        return Err(Failure::refused(format!(
            "{subject} are too many; a sweep has at most {MAX_CELLS} cells"
        )));
    }
    Ok(())
}

/// The knob's values from the flag, or else from the sheet: at least one, ascending and distinct.
fn values_to_sweep(request: &SweepRequest, sheet: &Sheet) -> Result<Vec<i64>, Failure> {
    let knob = &request.knob;
    let mut values = match &request.values {
        Some(values) => values.clone(),
        None => sheet.values_to_sweep(knob).take(MAX_VALUES + 1).collect(),
    };
    if values.is_empty() {
        if sheet.is_program() && sheet.knobs().all(|(name, _)| name != knob) {
            let problem = ProgramProblem::NotAKnob(knob.to_uppercase());
            return Err(Failure::refused(problem));
        }
        let lack = if sheet.is_program() {
            "has no range in an AnyDice program"
        } else {
            "is no knob with an `in`"
        };
        let advice = advice_on_typo(knob, sheet);
        return Err(Failure::refused(format!(
            "`{knob}` {lack}, so --sweep needs its values, as in --sweep {knob}=1..10{advice}"
        )));
    }
    if values.len() > MAX_VALUES {
        let cause = format!("`{knob}` has too many values; a sweep takes at most {MAX_VALUES}");
        return Err(Failure::refused(cause));
    }
    values.sort_unstable();
    values.dedup();
    Ok(values)
}

pub(super) fn describe_refusal(refusal: SweepRefusal, input: &Input) -> Failure {
    let failure = match &refusal.roll {
        Some(roll) => input.refusal(roll, refusal.error),
        None => Failure::refused(refusal.error),
    };
    with_settings(failure, &refusal.settings)
}

/// Adds a line to the message with those of the `settings` that it does not name yet.
fn with_settings(mut failure: Failure, settings: &[Setting]) -> Failure {
    if let Failure::Refused(message) = &mut failure {
        let remarks = message
            .lines()
            .filter(|line| line.starts_with(SETTINGS_PREFIX));
        let named = Vec::from_iter(remarks.flat_map(|line| line.split([' ', '.'])));
        let mut missing = settings.to_vec();
        missing.retain(|setting| !named.contains(&setting.to_string().as_str()));
        if let Some(missing) = settings_text(&missing) {
            *message += &format!("\n{SETTINGS_PREFIX} {missing}.");
        }
    }
    failure
}
