//! Sweeps: a batch for each of a list of sets of settings. Each batch is a row of the sweep.

use super::Runner;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::report::AnyAnswer;
use crate::sheet::{Roll, RollName, Setting, Sheet};

/// A sheet that must have the same rolls in every row of a sweep.
#[derive(Clone, Copy)]
pub(crate) struct SweptSheet<'a> {
    pub(crate) sheet: &'a Sheet,
    /// The names of those rolls, without the swept values.
    pub(crate) roll_names: &'a [RollName],
}

/// An error, with the place in a sweep or a search that met it.
pub(crate) struct SweepRefusal {
    pub(crate) settings: Vec<Setting>,
    /// The roll that was refused, or `None` if the error is not that of one roll.
    pub(crate) roll: Option<Box<Roll>>,
    pub(crate) error: Error,
}

impl SweptSheet<'_> {
    /// The sheet with `settings` set. Fails if that gives it other rolls.
    pub(crate) fn at(self, settings: &[Setting]) -> Result<Sheet> {
        self.sheet.swept_to(settings, self.roll_names)
    }
}

impl Runner {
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
}
