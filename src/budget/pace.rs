//! Loops that go on until the chance that is left is small. Their cost is forecast from how fast
//! that chance falls.

use super::{Budget, Limit};
use crate::error::Result;

/// No loop is refused before it has cost this share of the work limit.
const PATIENCE: f64 = 1.0 / 20.0;
/// The fall often quickens, so a forecast is trusted only if it is so many times past the limit.
const MARGIN: f64 = 10.0;

pub(crate) struct Pace {
    /// The binary logarithm of the chance at which the loop ends.
    goal: f64,
    work: f64,
    /// The work, and the logarithm of the chance that was left, at the last look.
    last_look: (f64, f64),
}

impl Pace {
    /// For a loop that ends at a chance of two to the minus `precision`.
    pub(crate) fn new(precision: usize) -> Self {
        Self {
            goal: -(precision as f64),
            work: 0.0,
            last_look: (0.0, 0.0),
        }
    }

    /// Counts a turn that cost this work, and left a chance with this binary logarithm. Refuses a
    /// loop that is too slow.
    pub(crate) fn check(&mut self, work: f64, left: f64, budget: &Budget) -> Result<()> {
        self.work += work;
        let (earlier_work, earlier_left) = self.last_look;
        if self.work < 1.25 * earlier_work {
            return Ok(());
        }
        self.last_look = (self.work, left);
        let fall_per_work = (earlier_left - left) / (self.work - earlier_work);
        let is_too_slow = fall_per_work * MARGIN * budget.work_limit < left - self.goal;
        if is_too_slow && self.work > PATIENCE * budget.work_limit {
            return Err(Limit::TooSlow.into());
        }
        Ok(())
    }
}
