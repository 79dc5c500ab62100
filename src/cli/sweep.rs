//! Computing the grid of `--sweep`.

use std::sync::Arc;

use super::Failure;
use super::arguments::Arguments;
use super::input::Input;
use super::print::write_notes;
use super::settings::SweepRequest;
use crate::budget::Budget;
use crate::error::Result;
use crate::eval::Cache;
use crate::notation::rolls::MAX_ROLLS;
use crate::report::diagnostic::SETTINGS_PREFIX;
use crate::report::sweep::{GridRow, SweepReport, describe_measure};
use crate::report::{Answer, Caption, ShortNames, SumRange};
use crate::sheet::{Kind, Roll, RollName, Sheet};

const MAX_SETTINGS: usize = MAX_ROLLS;
const MAX_CELLS: usize = 100_000;
/// The cost of reading the sheet again at each setting: for each byte of its text and of its rolls.
const WORK_PER_BYTE: f64 = 300.0;

pub(super) fn report(
    arguments: &Arguments,
    request: &SweepRequest,
    input: &Input,
) -> Result<SweepReport, Failure> {
    let knob = &request.knob;
    let settings = settings(request, &input.sheet)?;
    let first = input.sheet.with_shared_value(knob, settings[0]);
    let first = first.map_err(|error| at_setting(Failure::refused(error), knob, settings[0]))?;
    let roll_names = first.names_in_sweep(knob);
    if settings.len() * roll_names.len() > MAX_CELLS {
        return Err(Failure::refused(format!(
            "{} rolls at {} values are too many; a sweep has at most {MAX_CELLS} cells",
            roll_names.len(),
            settings.len()
        )));
    }

    // People read the mean of a roll that is true or false as its chance.
    let is_true_or_false = first
        .rolls()
        .iter()
        .all(|roll| roll.kind() == Kind::TrueOrFalse);
    let shows_true = is_true_or_false && !arguments.format.unwrap_or_default().is_for_programs();
    let sums = arguments.sum.or(shows_true.then_some(SumRange::TRUE));
    let mut grid = Grid {
        sheet: &first,
        knob,
        roll_names: &roll_names,
        sums,
        cache: Cache::for_batch(),
        current_setting: settings[0],
        current_roll: None,
    };
    let rows = grid.rows(&settings).map_err(|error| {
        let refusal = match &grid.current_roll {
            Some(roll) => input.refusal(roll, error),
            None => Failure::refused(error),
        };
        at_setting(refusal, knob, grid.current_setting)
    })?;
    write_notes(first.rolls());

    let names = ShortNames::new(&roll_names);
    Ok(SweepReport {
        knob: knob.clone(),
        measure: describe_measure(sums, is_true_or_false),
        labels: roll_names.into_iter().map(|name| name.whole).collect(),
        caption: Caption::new(arguments.title.as_deref(), Some(&first), &names, Some(knob)),
        names: Arc::new(names),
        roll_with_targets: None,
        has_chances: sums.is_some(),
        rows,
        is_ascii: arguments.ascii,
    })
}

/// Ascending, and each once. There is at least one.
fn settings(request: &SweepRequest, sheet: &Sheet) -> Result<Vec<i64>, Failure> {
    let knob = &request.knob;
    let mut settings = match &request.values {
        Some(values) => values.clone(),
        None => sheet.values_to_sweep(knob).take(MAX_SETTINGS + 1).collect(),
    };
    if settings.is_empty() {
        return Err(Failure::refused(format!(
            "`{knob}` is no knob with an `in`, so --sweep needs its values, \
             as in --sweep {knob}=1..10"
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

struct Grid<'a> {
    sheet: &'a Sheet,
    knob: &'a str,
    roll_names: &'a [RollName],
    sums: Option<SumRange>,
    cache: Cache,
    /// These two say where an error arose. There is no roll while the sheet is read.
    current_setting: i64,
    current_roll: Option<Roll>,
}

impl Grid<'_> {
    /// All rows share one budget. Only their figures are kept, and not their distributions.
    fn rows(&mut self, settings: &[i64]) -> Result<Vec<Arc<GridRow>>> {
        let budget = Budget::default();
        let mut rows = Vec::new();
        budget.forecast_loop(settings.len(), |index| {
            let is_first = rows.is_empty();
            let compute = || self.row(settings[index], &budget);
            // The first row also computes the parts that do not depend on the knob.
            let row = if is_first {
                budget.once(compute)
            } else {
                budget.as_a_whole(compute)
            };
            rows.push(Arc::new(row?));
            Ok(())
        })?;
        rows.sort_by_key(|row| row.setting);
        Ok(rows)
    }

    fn row(&mut self, setting: i64, budget: &Budget) -> Result<GridRow> {
        self.current_setting = setting;
        self.current_roll = None;
        let sheet = self.sheet.swept_to(self.knob, setting, self.roll_names)?;
        budget.spend(WORK_PER_BYTE * sheet.text().len() as f64)?;
        let mut answers = Vec::new();
        for roll in sheet.rolls() {
            self.current_roll = Some(roll.clone());
            budget.spend(WORK_PER_BYTE * roll.whole_text().len() as f64)?;
            let distribution = roll.distribution_with(&mut self.cache, budget)?;
            answers.push(Answer::new(roll.clone(), distribution, budget)?);
        }
        let answers = Vec::from_iter(answers.iter().map(Some));
        Ok(GridRow::of_rolls(setting, &answers, self.sums))
    }
}
