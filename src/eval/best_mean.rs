//! A player's best choice: the option with the highest or the lowest mean.

use super::expressions::Evaluator;
use super::problem::EvalProblem;
use super::value::Value;
use crate::budget::Budget;
use crate::builtins::Preference;
use crate::count::{self, Fraction, words};
use crate::distribution::bounds::Bounds;
use crate::distribution::settling::{SHOWN_ERROR, Settled};
use crate::error::Result;
use crate::plan::Best;

/// Means that are not exact tie if they differ by no more than this.
const TIE: f64 = 1e-9;
/// An option with more than this chance unresolved has no mean to go by.
const MAX_UNRESOLVED: f64 = 1e-6;

/// What is known of one option's mean.
struct OptionMean {
    /// The mean of the resolved outcomes.
    fraction: Fraction,
    is_exact: bool,
    /// The least and the greatest that the true mean can be, unless it has settled closely.
    limits: Option<[f64; 2]>,
}

impl Evaluator<'_> {
    /// The value of the option with the best mean. Only bounds, if an option is too unresolved.
    pub(super) fn best(&mut self, best: &Best) -> Result<Value> {
        let budget = self.budget;
        let (values, has_read_estimate) = self.noting_estimates(|evaluator| {
            let values = best.options.iter().map(|option| evaluator.value(option));
            values.collect::<Result<Vec<_>>>()
        });
        let mut values = values?;
        if has_read_estimate {
            let problem = if self.pass().has_met_depth_limit {
                EvalProblem::ChoiceTooDeep
            } else {
                EvalProblem::ChoiceInCycle
            };
            return Err(problem.into());
        }
        let means = values.iter().map(|value| OptionMean::of(value, budget));
        let Some(means) = means.collect::<Result<Option<Vec<_>>>>()? else {
            let of_totals = Bounds::hull_of(values.iter().map(Value::bounds))
                .filter(|_| best.answers.is_none());
            return Value::within(of_totals.unwrap_or(Bounds::ANY), budget);
        };
        let chosen = choose(&means, best.preference, budget)?;
        match &best.answers {
            Some(answers) => self.value(&answers[chosen]),
            None => Ok(values.swap_remove(chosen)),
        }
    }
}

/// The index of the first of the best means. Fails if an unsettled mean leaves that in doubt.
fn choose(means: &[OptionMean], preference: Preference, budget: &Budget) -> Result<usize> {
    let mut chosen = 0;
    for (index, mean) in means.iter().enumerate().skip(1) {
        let is_better = match preference {
            Preference::Highest => mean.is_above(&means[chosen], budget)?,
            Preference::Lowest => means[chosen].is_above(mean, budget)?,
        };
        if is_better {
            chosen = index;
        }
    }
    let is_surely_no_better = |(index, other): (usize, &OptionMean)| {
        let (higher, lower) = match preference {
            Preference::Highest => (&means[chosen], other),
            Preference::Lowest => (other, &means[chosen]),
        };
        let are_settled = higher.limits.is_none() && lower.limits.is_none();
        let ([least, _], [_, greatest]) = (higher.range(), lower.range());
        index == chosen || are_settled || least > greatest
    };
    if means.iter().enumerate().all(is_surely_no_better) {
        Ok(chosen)
    } else {
        Err(EvalProblem::UnsettledChoice.into())
    }
}

impl OptionMean {
    /// The least and the greatest that the mean is taken to be.
    fn range(&self) -> [f64; 2] {
        self.limits.unwrap_or_else(|| [self.fraction.to_f64(); 2])
    }

    /// The mean of `value`. `None` if too much of it is unresolved.
    fn of(value: &Value, budget: &Budget) -> Result<Option<Self>> {
        let distribution = match value {
            Value::Sure(number) => {
                let fraction = Fraction::new(*number, 1u8);
                return Ok(Some(Self {
                    fraction,
                    is_exact: true,
                    limits: None,
                }));
            }
            Value::Random(distribution) => distribution,
        };
        if distribution.unresolved_share() > MAX_UNRESOLVED {
            return Ok(None);
        }
        let fraction = distribution.moments_within(budget)?.mean;
        let limits = || {
            let mean = fraction.to_f64();
            let [least, greatest] = distribution.limits_of_mean(mean);
            match distribution.settled() {
                Settled::Neither => [least, greatest],
                _ => [
                    least.max(mean - SHOWN_ERROR),
                    greatest.min(mean + SHOWN_ERROR),
                ],
            }
        };
        Ok(Some(Self {
            limits: (distribution.closely_settled() == Settled::Neither).then(limits),
            fraction,
            is_exact: distribution.rest().is_none(),
        }))
    }

    /// Whether this mean is greater than `other`: by more than [`TIE`], unless both are exact.
    fn is_above(&self, other: &Self, budget: &Budget) -> Result<bool> {
        let [own_width, other_width] =
            [self, other].map(|mean| count::word_count(&mean.fraction.denominator));
        budget.spend(200.0 + 2.0 * words::product_cost(own_width, other_width))?;
        Ok(if self.is_exact && other.is_exact {
            self.fraction > other.fraction
        } else {
            self.fraction.to_f64() - other.fraction.to_f64() > TIE
        })
    }
}
