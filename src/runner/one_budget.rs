//! Batches and sweeps that are computed whole within one budget, as the command line prints them.

use super::{Refusal, Runner, SweepRefusal, SweptSheet, compute_missing};
use crate::budget::{Budget, Forecast, Turns, scattered};
use crate::distribution::textbook;
use crate::error::Result;
use crate::report::AnyAnswer;
use crate::sheet::{Roll, Setting};

/// The cost of reading the sheet again for a row: for each byte of its text and of its rolls.
const WORK_PER_BYTE: f64 = 300.0;

impl Runner {
    /// Computes every roll within one budget. With a `method`, sums of like dice are counted by it.
    pub(crate) fn batch(
        &mut self,
        rolls: &[Roll],
        method: Option<textbook::Method>,
        budget: &Budget,
    ) -> Result<Vec<AnyAnswer>, Refusal> {
        self.cache.start_batch();
        compute_missing(rolls, vec![None; rolls.len()], budget, |roll| {
            let outcomes = match method.zip(roll.like_dice()) {
                Some((method, dice)) => method.count(dice, budget)?.into(),
                None => roll.outcomes_with(&mut self.cache, budget)?,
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
        self.sweep_row(sheet, settings, budget)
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
        let mut forecast = Forecast::new(Turns::Scattered, budget.spent());
        for (done, index) in (1..).zip(scattered(rows.len())) {
            receive(index, self.sweep_row(sheet, &rows[index], budget)?);
            let share_done = f64::from(done) / rows.len() as f64;
            (forecast.check(share_done, budget)).map_err(|error| SweepRefusal {
                settings: rows[index].clone(),
                roll: None,
                error,
            })?;
        }
        Ok(())
    }

    /// Computes every roll at `settings`.
    fn sweep_row(
        &mut self,
        sheet: SweptSheet<'_>,
        settings: &[Setting],
        budget: &Budget,
    ) -> Result<Vec<AnyAnswer>, SweepRefusal> {
        let refusal = |roll: Option<&Roll>, error| SweepRefusal {
            settings: settings.to_vec(),
            roll: roll.cloned().map(Box::new),
            error,
        };
        let sheet = sheet.at(settings).map_err(|error| refusal(None, error))?;
        let work_of_reading = WORK_PER_BYTE * sheet.text().len() as f64;
        (budget.spend(work_of_reading)).map_err(|error| refusal(None, error))?;
        let answer = |roll: &Roll| {
            budget
                .spend(WORK_PER_BYTE * roll.whole_text().len() as f64)
                .and_then(|()| self.answer(roll, None, budget))
                .map_err(|error| refusal(Some(roll), error))
        };
        sheet.rolls().iter().map(answer).collect()
    }
}
