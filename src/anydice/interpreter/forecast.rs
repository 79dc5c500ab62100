//! Refuses early a loop that is far too long. Its turns come in order, and cannot be scattered.

use crate::budget::Budget;
use crate::error::Result;

const WORK_PER_TURN: f64 = 10.0;
/// The first turns fill the memo, and say little about the others.
const UNTYPICAL_TURNS: u64 = 32;

pub(in crate::anydice) struct Forecast {
    turns: f64,
    turns_done: u64,
    spent_before_sample: f64,
}

impl Forecast {
    pub(in crate::anydice) fn new(turns: f64) -> Self {
        Self {
            turns,
            turns_done: 0,
            spent_before_sample: 0.0,
        }
    }

    /// Call it at the start of each turn.
    #[inline]
    pub(in crate::anydice) fn count_turn(&mut self, budget: &Budget) -> Result<()> {
        if self.turns_done == UNTYPICAL_TURNS {
            self.spent_before_sample = budget.spent();
        } else if self.turns_done > 0 && self.turns_done.is_multiple_of(UNTYPICAL_TURNS) {
            let sampled_turns = (self.turns_done - UNTYPICAL_TURNS) as f64;
            budget.check_share_done(self.spent_before_sample, sampled_turns / self.turns)?;
        }
        self.turns_done += 1;
        budget.spend(WORK_PER_TURN)
    }
}
