//! Stops a loop that runs until the remaining chance is tiny, if that chance falls too slowly.

use super::{Budget, Limit};
use crate::error::Result;

/// No loop is refused before it has cost this share of the work limit.
const PATIENCE: f64 = 1.0 / 20.0;
/// The fall often quickens, so a forecast must pass the work limit by this factor to be trusted.
const MARGIN: f64 = 10.0;

/// Tracks how fast one loop's remaining chance falls, per unit of work.
pub(crate) struct Pace {
    /// The binary logarithm of the chance at which the loop ends.
    goal: f64,
    work: f64,
    /// The work so far, and the binary logarithm of the remaining chance, at the last check.
    last_check: (f64, f64),
}

impl Pace {
    /// The pace of a loop that ends when the remaining chance is 2^−`precision`.
    pub(crate) fn new(precision: usize) -> Self {
        Self {
            goal: -(precision as f64),
            work: 0.0,
            last_check: (0.0, 0.0),
        }
    }

    /// Records an iteration that cost `work` and left a chance of 2^`left`. Fails if at this pace
    /// the loop would end far past the work limit.
    pub(crate) fn check(&mut self, work: f64, left: f64, budget: &Budget) -> Result<()> {
        self.work += work;
        let (earlier_work, earlier_left) = self.last_check;
        if self.work < 1.25 * earlier_work {
            return Ok(());
        }
        self.last_check = (self.work, left);
        let fall_per_work = (earlier_left - left) / (self.work - earlier_work);
        let is_too_slow = fall_per_work * MARGIN * budget.work_limit < left - self.goal;
        if is_too_slow && self.work > PATIENCE * budget.work_limit {
            return Err(Limit::TooSlow.into());
        }
        Ok(())
    }
}
