//! Loops within loops. Each may be short, and all of them together far too long, so an inner loop's
//! [`Forecast`] counts the runs that the outer loops will ask of it.

use super::Budget;
use super::forecast::{Forecast, Surroundings, Turns, scattered};
use crate::error::Result;

/// A turn that is not finished may be far from typical, so its forecast must pass the work limit by
/// this factor.
const MARGIN_WITHIN_A_TURN: f64 = 10.0;

/// The turn that is under way in the innermost loop.
#[derive(Clone, Copy)]
pub(super) struct OpenTurn {
    turns: Turns,
    surroundings: Surroundings,
    /// The [recurring work](Budget::recurring_work) at the start of the loop, and of its sample.
    loop_start: f64,
    sample_start: f64,
    /// How many times the cost of the sample, which ends with this turn, is still to come.
    later_samples: f64,
}

impl OpenTurn {
    /// The work still to come in all loops, if this turn ends at `recurring_work`.
    fn work_left_after(self, recurring_work: f64) -> f64 {
        let own_work_left = self.later_samples * (recurring_work - self.sample_start);
        (self.surroundings).all_work_left(recurring_work - self.loop_start, own_work_left)
    }

    /// The surroundings of a loop that starts within this turn.
    fn around_inner_loop(self, recurring_work: f64) -> Surroundings {
        Surroundings {
            spent_before: self.surroundings.spent_before,
            later_runs: (1.0 + self.later_samples) * (1.0 + self.surroundings.later_runs) - 1.0,
            other_work: self.work_left_after(recurring_work),
        }
    }
}

/// A loop of a known number of turns. It is under way until it is dropped.
pub(crate) struct Loop<'a> {
    budget: &'a Budget,
    forecast: Forecast,
    turn: OpenTurn,
    outer_turn: Option<OpenTurn>,
    turn_count: f64,
    turns_started: f64,
}

impl<'a> Loop<'a> {
    #[inline]
    pub(crate) fn new(turns: Turns, turn_count: f64, budget: &'a Budget) -> Self {
        let outer_turn = budget.open_turn.get();
        let loop_start = budget.recurring_work();
        let mut forecast = Forecast::new(turns, budget.spent());
        if let Some(outer_turn) = outer_turn {
            forecast.surroundings = outer_turn.around_inner_loop(loop_start);
        }
        Self {
            budget,
            turn: OpenTurn {
                turns,
                surroundings: forecast.surroundings,
                loop_start,
                sample_start: loop_start,
                later_samples: 0.0,
            },
            forecast,
            outer_turn,
            turn_count,
            turns_started: 0.0,
        }
    }

    /// Starts the next turn. Fails if those so far show that the loops are far too expensive.
    #[inline]
    pub(crate) fn start_turn(&mut self) -> Result<()> {
        let recurring_work = self.budget.recurring_work();
        if self.turns_started > 0.0 {
            let work = recurring_work - self.turn.loop_start;
            let share_done = self.turns_started / self.turn_count;
            self.forecast.check_work(work, share_done, self.budget)?;
        }
        self.turns_started += 1.0;
        self.turn.later_samples = (self.turn_count - self.turns_started).max(0.0);
        // All turns so far are the sample of a scattered loop, and else only the latest is.
        match self.turn.turns {
            Turns::Scattered => self.turn.later_samples /= self.turns_started,
            Turns::InOrder | Turns::UntilResolved => self.turn.sample_start = recurring_work,
        }
        self.budget.open_turn.set(Some(self.turn));
        Ok(())
    }
}

impl Drop for Loop<'_> {
    #[inline]
    fn drop(&mut self) {
        self.budget.open_turn.set(self.outer_turn);
    }
}

impl Budget {
    /// Visits `0..turns` in a scattered order, and refuses early a loop that is far too expensive.
    pub(crate) fn forecast_loop(
        &self,
        turns: usize,
        mut visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        let mut own_loop = Loop::new(Turns::Scattered, turns as f64, self);
        scattered(turns).try_for_each(|index| {
            own_loop.start_turn()?;
            visit(index)
        })
    }

    /// The spent work that the loops under way may have to repeat.
    fn recurring_work(&self) -> f64 {
        self.spent() - self.unrepeated.get()
    }

    /// Fails if `planned` more work in the open turn of a scattered loop would put the loops far
    /// past the limit. This can refuse an expensive turn before it is finished.
    pub(super) fn check_open_turn(&self, planned: f64) -> Result<()> {
        let turn = self.open_turn.get();
        let Some(turn) = turn.filter(|turn| turn.turns == Turns::Scattered) else {
            return Ok(());
        };
        let limit = self.allowed_work();
        let at_end = self.recurring_work() + planned;
        let needed = self.spent() + planned + turn.work_left_after(at_end);
        if at_end - turn.loop_start > turn.turns.patience() * limit
            && needed > MARGIN_WITHIN_A_TURN * limit
        {
            return Err(self.too_much_work(needed));
        }
        Ok(())
    }

    /// Runs `work` whose result is remembered, so that it recurs at most `times` more times, however
    /// long the loops under way are. It enters their forecast only if that many repeats would pass
    /// the limit, and only once it is finished. What `work` itself keeps out stays out.
    pub(crate) fn repeated_at_most<T>(&self, times: f64, work: impl FnOnce() -> T) -> T {
        let recurring_before = self.recurring_work();
        let open_turn = self.open_turn.take();
        let result = work();
        self.open_turn.set(open_turn);
        let cost = self.recurring_work() - recurring_before;
        if times == 0.0 || self.can_afford(times * cost) {
            self.unrepeated.set(self.unrepeated.get() + cost);
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_visits_every_index_once() {
        for turns in 0..50 {
            let mut visits = vec![0; turns];
            let visit = |index: usize| {
                visits[index] += 1;
                Ok(())
            };
            Budget::default().forecast_loop(turns, visit).unwrap();
            assert_eq!(visits, vec![1; turns]);
        }
    }

    #[test]
    fn nested_loops_that_are_far_too_expensive_stop_early() {
        fn nest(budget: &Budget, depth: u32) -> Result<()> {
            if depth == 0 {
                budget.spend(1.0)
            } else {
                budget.forecast_loop(6, |_| nest(budget, depth - 1))
            }
        }
        let budget = Budget::default().with_work_limit(600_000);
        assert!(nest(&budget, 20).is_err());
        assert!(budget.spent.get() < 16_000.0);
        assert!(nest(&Budget::default().with_work_limit(600_000), 7).is_ok());
    }

    #[test]
    fn work_done_once_is_not_forecast_for_every_turn() {
        let budget = Budget::default().with_work_limit(10_000);
        let mut first = Some(5_000.0);
        let turn = |_| {
            budget
                .repeated_at_most(0.0, || budget.spend(first.take().unwrap_or(0.0)))
                .and(budget.spend(1.0))
        };
        assert!(budget.forecast_loop(1_000, turn).is_ok());
    }

    #[test]
    fn work_done_once_within_repeated_work_is_not_forecast_either() {
        let budget = Budget::default().with_work_limit(10_000);
        let mut first = Some(5_000.0);
        let turn = |_| {
            budget.repeated_at_most(1_000.0, || {
                budget.repeated_at_most(0.0, || budget.spend(first.take().unwrap_or(0.0)))?;
                budget.spend(1.0)
            })
        };
        assert!(budget.forecast_loop(1_000, turn).is_ok());
    }

    #[test]
    fn work_before_an_inner_loop_is_not_taken_for_one_of_its_turns() {
        let budget = Budget::default().with_work_limit(1_000_000);
        let turn = |_| {
            budget
                .spend(200_000.0)
                .and_then(|()| budget.forecast_loop(10_000, |_| budget.spend(10.0)))
        };
        budget.forecast_loop(3, turn).unwrap();
        assert_eq!(budget.spent.get(), 900_000.0);
    }
}
