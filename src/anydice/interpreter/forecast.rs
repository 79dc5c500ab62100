//! Refuses early a loop that is far too long, from the cost of its turns (iterations) so far.

use crate::budget::Budget;
use crate::error::Result;

const WORK_PER_TURN: f64 = 10.0;
/// The first turns fill the memo, and say little about the others.
const UNTYPICAL_TURNS: u64 = 32;
/// Checks are rare, so that a search which soon finds its result has ended before the first.
const TURNS_BETWEEN_CHECKS: u64 = 1 << 23;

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

    /// Pays for a turn, at its start. Now and then it fails if the whole loop would cost too much.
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

/// Loops within each other. Each may be short, and all of them together far too long.
#[derive(Debug, Default)]
pub(super) struct LoopNest {
    turns_done: u64,
    /// The share done of the outermost loop. Each of several loops in a turn counts as all of it.
    share_done: f64,
    /// The loops under way, each with the share done at its start and the share of one turn.
    levels: Vec<(f64, f64)>,
}

impl LoopNest {
    /// Starts a loop of `turns` turns, within those under way.
    pub(super) fn enter(&mut self, turns: usize) {
        if self.levels.is_empty() {
            self.turns_done = 0;
            self.share_done = 0.0;
        }
        let whole = self.levels.last().map_or(1.0, |&(_, of_turn)| of_turn);
        self.levels.push((self.share_done, whole / turns as f64));
    }

    pub(super) fn leave(&mut self) {
        self.levels.pop();
    }

    /// Counts a turn, after which the innermost loop has done `turns_of_loop`. Now and then it
    /// fails if all the turns of the nest would cost too much.
    #[inline]
    pub(super) fn count_turn(&mut self, turns_of_loop: usize, budget: &Budget) -> Result<()> {
        let (at_start, of_turn) = self.levels[self.levels.len() - 1];
        self.share_done = self
            .share_done
            .max(at_start + turns_of_loop as f64 * of_turn);
        self.turns_done += 1;
        if !self.turns_done.is_multiple_of(TURNS_BETWEEN_CHECKS) {
            return Ok(());
        }
        let all_turns = self.turns_done as f64 / self.share_done;
        budget.plan(WORK_PER_TURN * (all_turns - self.turns_done as f64).max(0.0))
    }
}
