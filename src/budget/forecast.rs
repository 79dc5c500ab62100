//! Loops whose cost is only known by doing them. It is forecast from their first turns.

use super::Budget;
use crate::budget::Limit;
use crate::error::Result;

/// The turns so far are a fair sample once they have cost this share of the work limit.
const FAIR_SAMPLE: f64 = 1.0 / 60.0;

/// The innermost loop under way.
#[derive(Clone, Copy)]
pub(super) struct Survey {
    spent_before: f64,
    /// The share of its turns that have been started.
    started: f64,
    /// The forecast for all other work, with what the loops round it do besides this one.
    other_work: f64,
    /// How many runs of this loop the present one stands for.
    runs: f64,
}

impl Survey {
    /// The whole cost, if the present turn ends with so much spent.
    fn extrapolated(self, spent: f64) -> f64 {
        self.other_work + self.runs * (spent - self.spent_before) / self.started
    }

    fn leaving_out(self, work: f64) -> Self {
        Self {
            spent_before: self.spent_before + work,
            other_work: self.other_work + work,
            ..self
        }
    }
}

impl Budget {
    /// Visits `0..turns`, and refuses early a loop that is far too dear.
    ///
    /// The order is scattered, so that the first turns are like the others.
    pub(crate) fn forecast_loop(
        &self,
        turns: usize,
        mut visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        let (outer, spent) = (self.survey.get(), self.spent.get());
        let (other_work, runs) = outer.map_or((spent, 1.0), |outer| {
            (outer.extrapolated(spent), outer.runs / outer.started)
        });
        let mut survey = Survey {
            spent_before: spent,
            started: 0.0,
            other_work,
            runs,
        };
        let golden = (turns as f64 * 0.618) as usize;
        let stride = (golden..)
            .find(|&stride| num_integer::gcd(stride, turns) == 1)
            .unwrap_or(1);
        let mut index = 0;
        let result = (1..=turns).try_for_each(|turn| {
            index = (index + stride) % turns;
            self.survey.set(Some(Survey {
                started: turn as f64 / turns as f64,
                ..survey
            }));
            visit(index)?;
            survey = self.survey.get().unwrap_or(survey);
            self.planned.set(
                self.forecast(survey, self.spent.get(), 1.5)?
                    .min(self.work_limit),
            );
            Ok(())
        });
        self.survey
            .set(outer.map(|outer| outer.leaving_out(survey.spent_before - spent)));
        result
    }

    /// The cost at the end of all loops, unless a fair sample puts it so many times past the limit.
    pub(super) fn forecast(&self, survey: Survey, spent: f64, margin: f64) -> Result<f64> {
        let needed = survey.extrapolated(spent);
        if spent - survey.spent_before > FAIR_SAMPLE * self.work_limit
            && needed > margin * self.work_limit
        {
            return Err(Limit::TooMuchWork {
                needed,
                limit: self.work_limit,
            }
            .into());
        }
        Ok(needed)
    }

    /// Does work that the loops under way will not repeat, and keeps it out of their forecast.
    pub(crate) fn once<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.spent.get();
        let result = self.as_a_whole(work);
        self.survey.set(
            self.survey
                .get()
                .map(|survey| survey.leaving_out(self.spent.get() - before)),
        );
        result
    }

    /// Does work that the loops under way will repeat in full, with all that it does only once.
    pub(crate) fn as_a_whole<T>(&self, work: impl FnOnce() -> T) -> T {
        let survey = self.survey.take();
        let result = work();
        self.survey.set(survey);
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_survey_visits_every_index_once() {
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
    fn nested_loops_that_are_far_too_dear_stop_early() {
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
