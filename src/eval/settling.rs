//! Following a roll with a heavy tail deeper, until its mean and its standard deviation settle.

use super::problem::EvalProblem;
use super::{Cache, at_precision};
use crate::budget::Budget;
use crate::distribution::Outcomes;
use crate::distribution::outcomes::Coding;
use crate::distribution::settling::Settled;
use crate::error::{Error, ErrorKind, Result};
use crate::plan::Plan;

/// How many bits deeper each step goes. The values of a heavy tail soon overflow, so a step is
/// short, and halved if it fails.
pub(super) const PRECISION_STEP: usize = 16;
const MAX_STEPS: usize = 12;
/// A roll that took more work than this, about a second, is not computed again.
const MAX_WORK_TO_REPEAT: f64 = 1e9;
/// A step is taken only if the budget has room for it to cost this many times the last one.
const ROOM_FOR_GROWTH: f64 = 8.0;

/// The result of one run of a plan.
pub(super) struct Attempt {
    pub(super) outcomes: Outcomes,
    pub(super) precision: usize,
    pub(super) work: f64,
}

/// Runs the plan at ever higher precision until the mean and the deviation settle. Returns the
/// outcomes of the last run that succeeded.
pub(super) fn deepen(
    mut last: Attempt,
    plan: &Plan,
    cache: &mut Cache,
    budget: &Budget,
) -> Result<Outcomes> {
    // A deeper run would lose as much to rounding.
    if budget.is_rounding() {
        return Ok(last.outcomes);
    }
    let mut step = PRECISION_STEP;
    for _ in 0..MAX_STEPS {
        let is_affordable =
            last.work <= MAX_WORK_TO_REPEAT && budget.can_afford(ROOM_FOR_GROWTH * last.work);
        if step == 0 || !is_affordable || is_settled(&last.outcomes, budget)? {
            break;
        }
        last = match at_precision(plan, last.precision + step, cache, budget) {
            Ok(attempt) => attempt,
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            // The chances are good as they are, even where deeper values cannot be had.
            Err(error) if error.is_limit() => break,
            Err(_) => {
                step /= 2;
                continue;
            }
        };
    }
    Ok(last.outcomes)
}

/// Whether the mean and the deviation have settled; for records, those of every field.
pub(super) fn is_settled(outcomes: &Outcomes, budget: &Budget) -> Result<bool> {
    match &outcomes.coding {
        Coding::Numbers => Ok(outcomes.distribution.closely_settled() == Settled::MeanAndDeviation),
        Coding::Records(records) if outcomes.distribution.rest().is_some() => {
            for field in 0..records.fields.len() {
                if !is_settled(&outcomes.marginal(field, budget)?, budget)? {
                    return Ok(false);
                }
            }
            Ok(true)
        }
        Coding::Records(_) | Coding::Names(_) => Ok(true),
    }
}

/// Whether a choice failed for a mean that a deeper run may settle.
pub(super) fn awaits_mean(error: &Error, precision: usize) -> bool {
    matches!(error.cause(), Some(EvalProblem::UnsettledChoice))
        && precision < super::FIRST_PRECISION + MAX_STEPS * PRECISION_STEP
}
