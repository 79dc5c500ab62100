//! Batches and sweeps that are computed whole within one budget, as the command line prints them.

use rustc_hash::FxHashSet;

use super::{Refusal, Runner, SweptSheet, compute_missing};
use crate::budget::Budget;
use crate::distribution::{Outcomes, textbook};
use crate::error::{Error, Result};
use crate::report::AnyAnswer;
use crate::sheet::{Roll, Setting};

/// The cost of reading the sheet again for a row: for each byte of its text and of its rolls.
const WORK_PER_BYTE: f64 = 300.0;

/// An error, with the place in the sweep that met it.
pub(crate) struct SweepRefusal {
    pub(crate) settings: Vec<Setting>,
    /// The roll that was refused, or `None` if the error arose while the sheet was read.
    pub(crate) roll: Option<Box<Roll>>,
    pub(crate) error: Error,
}

impl Runner {
    /// Computes every roll within one budget. With a `method`, sums of like dice are counted by it.
    pub(crate) fn batch(
        &mut self,
        rolls: &[Roll],
        method: Option<textbook::Method>,
        budget: &Budget,
    ) -> Result<Vec<AnyAnswer>, Refusal> {
        self.cache.start_batch();
        let mut started_statements = FxHashSet::default();
        compute_missing(rolls, vec![None; rolls.len()], budget, |roll| {
            let count = || match method.zip(roll.like_dice()) {
                Some((method, dice)) => method.count(dice, budget).map(Outcomes::from),
                None => roll.outcomes_with(&mut self.cache, budget),
            };
            // The rolls of a `for` cost about the same, except the first, which also computes the
            // parts that they share. Other rolls say nothing of each other's cost.
            let outcomes = if started_statements.insert(roll.offset()) {
                budget.once(count)?
            } else {
                budget.as_a_whole(count)?
            };
            AnyAnswer::new(roll.clone(), outcomes, budget)
        })
    }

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
