//! A syntax tree becomes a distribution.

mod blocks;
mod cache;
mod expressions;
mod pools;
mod problem;
#[cfg(test)]
mod tests;
mod value;

pub(crate) use cache::{Cache, Step};
use expressions::Evaluator;

use crate::budget::Budget;
use crate::budget::Limit;
use crate::count::{self, DivEuclid, Signed};
use crate::distribution::Distribution;
use crate::error::{Error, Result};
use crate::eval::problem::EvalProblem;
use crate::notation::Roll;
use crate::notation::problem::SyntaxProblem;

/// The most of the whole roll that may stay unresolved is one in this.
pub(crate) const RESOLVED_TO_ONE_IN: u64 = 1_000_000_000_000;
/// In bits. This is enough for a dozen exploding terms at the first try.
const FIRST_PRECISION: usize = 44;
const GREATEST_PRECISION: usize = 4096;

impl Roll {
    /// Computes the exact distribution.
    ///
    /// # Errors
    /// If the roll can do something impossible, such as divide by zero, or the budget stops it.
    pub fn distribution(&self, budget: &Budget) -> Result<Distribution> {
        self.evaluate(None, budget)
    }

    /// As [`Self::distribution`], starting from what the roll before had in common with this one.
    pub(crate) fn distribution_with(
        &self,
        cache: &mut Cache,
        budget: &Budget,
    ) -> Result<Distribution> {
        match self.evaluate(Some(cache), budget) {
            Ok(distribution) => {
                cache.keep_parts_of(self);
                Ok(distribution)
            }
            Err(error)
                if matches!(error.cause(), Some(Limit::TooMuchMemory { .. }))
                    && !cache.is_empty() =>
            {
                *cache = Cache::default();
                self.evaluate(None, budget)
            }
            Err(error) => Err(error),
        }
    }

    fn evaluate(&self, mut cache: Option<&mut Cache>, budget: &Budget) -> Result<Distribution> {
        let mut precision = FIRST_PRECISION;
        while precision <= GREATEST_PRECISION {
            let value =
                Evaluator::new(budget, precision, cache.as_deref_mut()).value(self.expr())?;
            let distribution = value.into_distribution(budget)?;
            let (rest, total) = (
                distribution.unresolved().0 * RESOLVED_TO_ONE_IN,
                distribution.total_ways(),
            );
            if rest < *total {
                self.check_average(&distribution, budget)?;
                return Ok(distribution);
            }
            // Where most is unresolved, its share says nothing of how much deeper to go.
            let excess = (count::log2(&rest) - count::log2(total)) as usize;
            precision += if excess < 36 { excess + 4 } else { precision };
        }
        Err(Error::from(EvalProblem::NeverResolved).at(self.expr().span.clone()))
    }

    fn check_average(&self, distribution: &Distribution, budget: &Budget) -> Result<()> {
        let Some((stated, span)) = &self.parsed().stated_average else {
            return Ok(());
        };
        distribution.pay_for_moments(2, budget)?;
        let mean = distribution.moments().mean;
        // Leaving out the rest can put a whole mean a hair below its true value.
        let hair = if distribution.rest().is_some() {
            &mean.denominator >> 30
        } else {
            count::Big::ZERO
        };
        let average =
            i64::try_from((mean.numerator + hair).div_euclid(Signed::from(mean.denominator)))
                .unwrap_or_default();
        if average == *stated {
            Ok(())
        } else {
            Err(Error::from(SyntaxProblem::WrongAverage(average)).at(span.clone()))
        }
    }
}
