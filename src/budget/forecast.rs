//! Refuses a loop early if its first turns (iterations) show that it would pass the work limit.

use super::Budget;
use crate::error::Result;

/// The turns so far are a fair sample once they have cost this share of the work limit.
const FAIR_SAMPLE: f64 = 1.0 / 60.0;
/// After a finished turn, a forecast must pass the limit by this factor to be trusted.
const MARGIN_AFTER_A_TURN: f64 = 1.5;
/// The factor in the middle of a turn, which may be far from typical.
const MARGIN_WITHIN_A_TURN: f64 = 10.0;

/// The extrapolated cost of the innermost loop under way.
#[derive(Clone, Copy)]
pub(super) struct LoopForecast {
    /// All spent work that is not part of the sample.
    spent_before: f64,
    /// The share of the loop's turns that have been started.
    share_started: f64,
    /// The forecast for all other work, including what the outer loops do besides this loop.
    other_work: f64,
    /// How many times the outer loops are expected to run this loop.
    runs: f64,
}

impl LoopForecast {
    /// The forecast for a loop that starts when `spent` work is done, perhaps within `outer`.
    fn new(spent: f64, outer: Option<Self>) -> Self {
        Self {
            spent_before: spent,
            share_started: 0.0,
            other_work: outer.map_or(spent, |outer| outer.whole_cost(spent)),
            runs: outer.map_or(1.0, |outer| outer.runs / outer.share_started),
        }
    }

    /// The forecast total work of all loops, if the present turn ends with `spent` work done.
    fn whole_cost(self, spent: f64) -> f64 {
        self.other_work + self.runs * (spent - self.spent_before) / self.share_started
    }

    /// This forecast with `work` counted once, and not as part of the sample.
    fn leaving_out(self, work: f64) -> Self {
        Self {
            spent_before: self.spent_before + work,
            other_work: self.other_work + work,
            ..self
        }
    }
}

impl Budget {
    /// Visits `0..turns`, and refuses early a loop that is far too expensive.
    ///
    /// The order is scattered, so that the first turns are like the others.
    pub(crate) fn forecast_loop(
        &self,
        turns: usize,
        visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        let outer = self.forecast.get();
        let spent_before = self.spent();
        self.forecast
            .set(Some(LoopForecast::new(spent_before, outer)));
        let result = self.run_turns(turns, visit);
        let left_out = self.innermost_loop().spent_before - spent_before;
        self.forecast
            .set(outer.map(|outer| outer.leaving_out(left_out)));
        result
    }

    /// Runs the turns of [`Self::forecast_loop`], and checks the forecast after each.
    fn run_turns(&self, turns: usize, mut visit: impl FnMut(usize) -> Result<()>) -> Result<()> {
        let stride = scattering_stride(turns);
        let mut index = 0;
        for turn in 1..=turns {
            index = (index + stride) % turns;
            let share_started = turn as f64 / turns as f64;
            self.forecast.set(Some(LoopForecast {
                share_started,
                ..self.innermost_loop()
            }));
            visit(index)?;
            let needed = self.check(self.innermost_loop(), self.spent(), MARGIN_AFTER_A_TURN)?;
            self.planned.set(needed.min(self.work_limit));
        }
        Ok(())
    }

    fn innermost_loop(&self) -> LoopForecast {
        self.forecast.get().expect("a loop is under way")
    }

    /// Fails if, with `spent` work done, the loops under way are heading far past the limit. This
    /// can refuse an expensive turn before it is finished.
    pub(super) fn check_loops_after(&self, spent: f64) -> Result<()> {
        if let Some(forecast) = self.forecast.get() {
            self.check(forecast, spent, MARGIN_WITHIN_A_TURN)?;
        }
        Ok(())
    }

    /// Refuses early a loop that runs in order, began at `spent_before`, and is `share_done` done.
    pub(crate) fn check_share_done(&self, spent_before: f64, share_done: f64) -> Result<()> {
        let forecast = LoopForecast {
            share_started: share_done,
            ..LoopForecast::new(spent_before, None)
        };
        let needed = self.check(forecast, self.spent(), MARGIN_AFTER_A_TURN)?;
        let planned = self.planned.get().max(needed);
        self.planned.set(planned.min(self.work_limit));
        Ok(())
    }

    /// The forecast total work. Fails if a fair sample puts it past `margin` times the limit.
    fn check(&self, forecast: LoopForecast, spent: f64, margin: f64) -> Result<f64> {
        let needed = forecast.whole_cost(spent);
        let is_fair_sample = spent - forecast.spent_before > FAIR_SAMPLE * self.work_limit;
        if is_fair_sample && needed > margin * self.work_limit {
            return Err(self.too_much_work(needed));
        }
        Ok(needed)
    }

    /// Runs `work`, which the loops under way will not repeat, and keeps it out of their forecast.
    pub(crate) fn once<T>(&self, work: impl FnOnce() -> T) -> T {
        self.repeated_at_most(0.0, work)
    }

    /// Runs `work` of a kind that recurs at most `times` more times, however long the loops under
    /// way are. It enters their forecast only if that many repeats would pass the limit. Whatever
    /// `work` itself keeps out of the forecast stays out.
    pub(crate) fn repeated_at_most<T>(&self, times: f64, work: impl FnOnce() -> T) -> T {
        let spent_before = self.spent();
        let unrepeated_before = self.unrepeated.get();
        let result = self.as_a_whole(work);
        let cost = self.spent() - spent_before;
        let unrepeated_within = self.unrepeated.get() - unrepeated_before;

        let is_affordable = times == 0.0 || self.can_afford(times * (cost - unrepeated_within));
        let left_out = if is_affordable {
            cost
        } else {
            unrepeated_within
        };
        self.unrepeated.set(unrepeated_before + left_out);
        let forecast = self.forecast.get();
        self.forecast
            .set(forecast.map(|forecast| forecast.leaving_out(left_out)));
        result
    }

    /// Runs `work` with the forecast set aside. The loops under way then count its whole cost as
    /// repeated, even the parts that it runs through [`Self::once`].
    pub(crate) fn as_a_whole<T>(&self, work: impl FnOnce() -> T) -> T {
        let forecast = self.forecast.take();
        let result = work();
        self.forecast.set(forecast);
        result
    }
}

/// A stride that visits every index once. Near the golden ratio, it spreads the visits evenly.
fn scattering_stride(turns: usize) -> usize {
    let mut stride = (turns as f64 * 0.618) as usize;
    while num_integer::gcd(stride, turns) != 1 {
        stride += 1;
    }
    stride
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
                .once(|| budget.spend(first.take().unwrap_or(0.0)))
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
                budget.once(|| budget.spend(first.take().unwrap_or(0.0)))?;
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
