//! Sweeps: a batch for each of a list of sets of settings. Each batch is a row of the sweep.

use super::Runner;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::report::AnyAnswer;
use crate::sheet::{Roll, RollName, Setting, Sheet};

/// The cost of reading the sheet again for a row: for each byte of its text and of its rolls.
const WORK_PER_BYTE: f64 = 300.0;

/// A sheet that must have the same rolls in every row of a sweep.
#[derive(Clone, Copy)]
pub(crate) struct SweptSheet<'a> {
    pub(crate) sheet: &'a Sheet,
    /// The names of those rolls, without the swept values.
    pub(crate) roll_names: &'a [RollName],
}

/// An error, with the place in the sweep that met it.
pub(crate) struct SweepRefusal {
    pub(crate) settings: Vec<Setting>,
    /// The roll that was refused, or `None` if the error arose while the sheet was read.
    pub(crate) roll: Option<Box<Roll>>,
    pub(crate) error: Error,
}

impl SweptSheet<'_> {
    /// The sheet with `settings` set. Fails if that gives it other rolls.
    pub(crate) fn at(self, settings: &[Setting]) -> Result<Sheet> {
        settings.iter().try_fold(self.sheet.clone(), |sheet, knob| {
            sheet.swept_to(&knob.name, knob.value, self.roll_names)
        })
    }
}

impl Runner {
    /// Computes the first row of a sweep whose rows share one budget. That row also computes the
    /// parts that no knob changes, so its cost is left out of the forecast for [`Self::sweep`].
    pub(crate) fn start_sweep(
        &mut self,
        sheet: SweptSheet<'_>,
        settings: &[Setting],
        budget: &Budget,
    ) -> Result<Vec<AnyAnswer>, SweepRefusal> {
        self.cache.start_batch();
        let mut roll = None;
        let row = budget.once(|| self.whole_row(sheet, settings, &mut roll, budget));
        row.map_err(|error| SweepRefusal {
            settings: settings.to_vec(),
            roll: roll.map(Box::new),
            error,
        })
    }

    /// Computes the other `rows`, in any order, and stops at the first error. Each row is handed
    /// to `receive` with its index, so that only one row's distributions are held at a time.
    pub(crate) fn sweep(
        &mut self,
        sheet: SweptSheet<'_>,
        rows: &[Vec<Setting>],
        budget: &Budget,
        mut receive: impl FnMut(usize, Vec<AnyAnswer>),
    ) -> Result<(), SweepRefusal> {
        let mut current_row = 0;
        let mut roll = None;
        let result = budget.forecast_loop(rows.len(), |index| {
            current_row = index;
            let row = budget.as_a_whole(|| self.whole_row(sheet, &rows[index], &mut roll, budget));
            receive(index, row?);
            Ok(())
        });
        result.map_err(|error| SweepRefusal {
            settings: rows[current_row].clone(),
            roll: roll.map(Box::new),
            error,
        })
    }

    /// Computes a row in which each roll is answered or refused on its own, for a sweep that is
    /// shown while it is computed. `None` if the budget is cancelled.
    pub(crate) fn row_with_refusals(
        &mut self,
        rolls: &[Roll],
        budget: &Budget,
    ) -> Option<Vec<Result<AnyAnswer>>> {
        if rolls.len() > 1 {
            self.cache.start_batch();
        }
        let unless_cancelled = |roll| match self.answer(roll, None, budget) {
            Err(error) if error.kind() == ErrorKind::Cancelled => None,
            answer => Some(answer),
        };
        let row = rolls.iter().map(unless_cancelled).collect();
        self.end_batch(rolls);
        row
    }

    /// Computes every roll at `settings`. If a roll is refused, `last_roll` is that roll.
    fn whole_row(
        &mut self,
        sheet: SweptSheet<'_>,
        settings: &[Setting],
        last_roll: &mut Option<Roll>,
        budget: &Budget,
    ) -> Result<Vec<AnyAnswer>> {
        *last_roll = None;
        let sheet = sheet.at(settings)?;
        budget.spend(WORK_PER_BYTE * sheet.text().len() as f64)?;
        let answer = |roll: &Roll| {
            *last_roll = Some(roll.clone());
            budget.spend(WORK_PER_BYTE * roll.whole_text().len() as f64)?;
            self.answer(roll, None, budget)
        };
        sheet.rolls().iter().map(answer).collect()
    }
}
