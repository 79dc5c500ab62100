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
use crate::count::{self};
use crate::distribution::Distribution;
use crate::error::{Error, Result};
use crate::eval::problem::EvalProblem;
use crate::notation::{canonical, tree::Expr};

/// The most of the whole roll that may stay unresolved is one in this.
pub(crate) const RESOLVED_TO_ONE_IN: u64 = 1_000_000_000_000;
/// In bits. This is enough for a dozen exploding terms at the first try.
const FIRST_PRECISION: usize = 44;
const GREATEST_PRECISION: usize = 4096;

pub(crate) fn distribution(
    expr: &Expr,
    cache: &mut Cache,
    budget: &Budget,
) -> Result<Distribution> {
    match evaluate(expr, Some(cache), budget) {
        Ok(distribution) => {
            cache.keep_parts_of(&canonical::text(expr));
            Ok(distribution)
        }
        Err(error)
            if matches!(error.cause(), Some(Limit::TooMuchMemory { .. })) && !cache.is_empty() =>
        {
            *cache = Cache::default();
            evaluate(expr, None, budget)
        }
        Err(error) => Err(error),
    }
}

fn evaluate(expr: &Expr, mut cache: Option<&mut Cache>, budget: &Budget) -> Result<Distribution> {
    let mut precision = FIRST_PRECISION;
    while precision <= GREATEST_PRECISION {
        let value = Evaluator::new(budget, precision, cache.as_deref_mut()).value(expr)?;
        let distribution = value.into_distribution(budget)?;
        let (rest, total) = (
            distribution.unresolved().0 * RESOLVED_TO_ONE_IN,
            distribution.total_ways(),
        );
        if rest < *total {
            return Ok(distribution);
        }
        // Where most is unresolved, its share says nothing of how much deeper to go.
        let excess = (count::log2(&rest) - count::log2(total)) as usize;
        precision += if excess < 36 { excess + 4 } else { precision };
    }
    Err(Error::from(EvalProblem::NeverResolved).at(expr.span.clone()))
}
