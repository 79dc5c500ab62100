//! A player's best choice: the option with the highest or the lowest mean.

use super::expressions::Evaluator;
use super::problem::EvalProblem;
use super::value::Value;
use crate::budget::Budget;
use crate::count::{self, Fraction, words};
use crate::distribution::bounds::Bounds;
use crate::error::Result;
use crate::notation::tree::Preference;
use crate::plan::Best;

/// Means that are not exact tie if they differ by no more than this.
const TIE: f64 = 1e-9;
/// With more than this unresolved, an option has no mean to go by.
const MAX_UNRESOLVED: f64 = 1e-6;

struct Mean {
    fraction: Fraction,
    is_exact: bool,
}

impl Evaluator<'_> {
    pub(super) fn best(&mut self, best: &Best) -> Result<Value> {
        let budget = self.budget;
        let mut values = best
            .options
            .iter()
            .map(|option| self.value(option))
            .collect::<Result<Vec<_>>>()?;
        if best.options.iter().any(|option| option.recurses) && self.recursion.has_read_estimate() {
            return Err(EvalProblem::EndlessChoice.into());
        }
        let means = values.iter().map(|value| Mean::of(value, budget));
        let Some(means) = means.collect::<Result<Option<Vec<_>>>>()? else {
            let of_totals = Bounds::hull_of(values.iter().map(Value::bounds))
                .filter(|_| best.answers.is_none());
            return Value::within(of_totals.unwrap_or(Bounds::ANY), budget);
        };
        let mut chosen = 0;
        for (index, mean) in means.iter().enumerate().skip(1) {
            let is_better = match best.preference {
                Preference::Highest => mean.is_above(&means[chosen], budget)?,
                Preference::Lowest => means[chosen].is_above(mean, budget)?,
            };
            if is_better {
                chosen = index;
            }
        }
        match &best.answers {
            Some(answers) => self.value(&answers[chosen]),
            None => Ok(values.swap_remove(chosen)),
        }
    }
}

impl Mean {
    /// `None` if too much of the value is unresolved.
    fn of(value: &Value, budget: &Budget) -> Result<Option<Self>> {
        let distribution = match value {
            Value::Sure(number) => {
                let fraction = Fraction::new(*number, 1u8);
                return Ok(Some(Self {
                    fraction,
                    is_exact: true,
                }));
            }
            Value::Random(distribution) => distribution,
        };
        if distribution.unresolved_share() > MAX_UNRESOLVED {
            return Ok(None);
        }
        distribution.pay_for_moments(budget)?;
        Ok(Some(Self {
            fraction: distribution.moments().mean,
            is_exact: distribution.rest().is_none(),
        }))
    }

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
