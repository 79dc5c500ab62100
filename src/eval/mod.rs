//! Runs the graph of a roll, and gives its distribution.

mod best_mean;
mod binding;
mod blocks;
mod cache;
mod calls;
mod dice_sums;
mod expressions;
mod memo;
mod never_true;
mod numbered_throws;
#[cfg(feature = "screen")]
mod open_knobs;
mod outcomes;
mod pools;
mod problem;
mod queries;
mod records;
mod recursion;
mod settling;
#[cfg(test)]
mod tests;
mod thresholds;
mod throws;
mod value;

pub(crate) use cache::Cache;
#[cfg(feature = "screen")]
pub(crate) use dice_sums::DiceStep;
use expressions::Evaluator;
use memo::LastingMemos;
use never_true::UnmetCondition;
#[cfg(feature = "screen")]
pub(crate) use open_knobs::KnobEvaluator;
use problem::EvalProblem;
use settling::Attempt;

use crate::budget::{Budget, Limit};
use crate::count;
use crate::distribution::{Distribution, Outcomes};
use crate::error::{Error, ErrorKind, Result};
use crate::notation::rules::Context;
use crate::notation::tree::Expr;
use crate::plan::Plan;

/// The most of the whole roll that may stay unresolved is one in this.
pub(crate) const RESOLVED_TO_ONE_IN: u64 = 1_000_000_000_000;
/// The first precision, in bits. It is enough for a dozen exploding terms.
const FIRST_PRECISION: usize = 44;
const MAX_PRECISION: usize = 4096;
/// If the rest is too large by this number of bits, most of the roll is unresolved.
const BITS_OF_A_LARGE_REST: usize = 36;

/// Whether the unresolved rest is small enough for an answer.
fn is_resolved(distribution: &Distribution) -> bool {
    distribution.unresolved().0 * RESOLVED_TO_ONE_IN < *distribution.total_ways()
}

/// Computes a roll: exactly, or in rounded counts if exact ones pass a limit. The parts that the cache
/// has from earlier rolls are not computed again.
pub(crate) fn outcomes(
    expr: &Expr,
    context: &Context,
    cache: &mut Cache,
    budget: &Budget,
) -> Result<Outcomes> {
    if let Some(error) = never_true::before_computing(expr, context, budget) {
        return Err(error);
    }
    let result = budget.exactly_or_rounded(|| within_memory(expr, context, cache, budget));
    cache.trim();
    result.map_err(|error| {
        if !error.is_over_limit() {
            return error;
        }
        never_true::after_refusal(expr, context, budget).unwrap_or(error)
    })
}

/// Computes the roll, and tries once more without the cache if that held the memory that the roll
/// lacked.
fn within_memory(
    expr: &Expr,
    context: &Context,
    cache: &mut Cache,
    budget: &Budget,
) -> Result<Outcomes> {
    let result = evaluate(expr, context, cache, budget);
    let Some(&Limit::TooMuchMemory { needed, limit }) =
        result.as_ref().err().and_then(Error::cause)
    else {
        return result;
    };
    if needed - cache.held_bytes() > limit {
        return result;
    }
    // The cache must never be the reason for a refusal.
    let free_before = budget.free_memory();
    cache.clear();
    let freed = budget.free_memory() - free_before;
    if freed <= 0.0 || needed - freed > limit {
        return result;
    }
    evaluate(expr, context, &mut Cache::frugal(), budget)
}

/// Plans and runs the roll. Explosions and endless calls are followed deeper until the rest is
/// small enough.
fn evaluate(
    expr: &Expr,
    context: &Context,
    cache: &mut Cache,
    budget: &Budget,
) -> Result<Outcomes> {
    let plan = Plan::new(expr, context, &mut cache.graph, budget)
        .map_err(|error| error.at(expr.span.clone()))?;
    let mut precision = FIRST_PRECISION;
    let mut unmet: Option<UnmetCondition<'_>> = None;
    let mut unsettled_choice = None;
    let mut last_unresolved = f64::INFINITY;
    while precision <= MAX_PRECISION {
        let attempt = match at_precision(&plan, precision, cache, budget) {
            Ok(attempt) => attempt,
            Err(error) if settling::awaits_mean(&error, precision) => {
                unsettled_choice = Some(error);
                precision += settling::PRECISION_STEP;
                continue;
            }
            Err(error) => {
                return Err(match (&unmet, unsettled_choice) {
                    (Some(unmet), _) if error.is_over_limit() => unmet.error(true),
                    (_, Some(choice)) if is_too_large(&error) => choice,
                    _ => error,
                });
            }
        };
        let distribution = &attempt.outcomes.distribution;
        if is_resolved(distribution) {
            return settling::deepen(attempt, &plan, cache, budget);
        }
        // What a huge sum loses is the same at any precision.
        let unresolved = distribution.unresolved_share();
        if budget.is_rounding() && unresolved > last_unresolved / 2.0 {
            return Err(Error::from(Limit::RoundingLosesTooMuch).at(expr.span.clone()));
        }
        last_unresolved = unresolved;
        let is_all_unresolved = distribution.table().len() == 0;
        unmet = is_all_unresolved
            .then(|| UnmetCondition::of(expr, context))
            .flatten();
        if let Some(unmet) = &unmet
            && unmet.is_hopeless(precision, attempt.work)
        {
            break;
        }
        let scaled_rest = distribution.unresolved().0 * RESOLVED_TO_ONE_IN;
        let excess_bits =
            (count::log2(&scaled_rest) - count::log2(distribution.total_ways())) as usize;
        // Where most is unresolved, its share says nothing of how much deeper to go.
        precision += if excess_bits < BITS_OF_A_LARGE_REST {
            excess_bits + 4
        } else {
            precision
        };
    }
    Err(match unmet {
        Some(unmet) => unmet.error(false),
        None => Error::from(EvalProblem::NeverResolved).at(expr.span.clone()),
    })
}

fn is_too_large(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::OverBudget)
}

/// Runs a plan without open knobs once.
fn at_precision(
    plan: &Plan,
    precision: usize,
    cache: &mut Cache,
    budget: &Budget,
) -> Result<Attempt> {
    run(
        plan,
        &[],
        precision,
        cache,
        &mut LastingMemos::default(),
        budget,
    )
}

/// Runs the plan once, with its open knobs at `knob_values`.
fn run(
    plan: &Plan,
    knob_values: &[i64],
    precision: usize,
    cache: &mut Cache,
    lasting: &mut LastingMemos,
    budget: &Budget,
) -> Result<Attempt> {
    let spent_before = budget.spent();
    let mut evaluator = Evaluator::new(plan, knob_values, precision, cache, lasting, budget)?;
    let distribution = evaluator.distribution(&plan.root)?;
    let mut outcomes = outcomes::decode(distribution, &plan.kinds, &evaluator.records, budget)?;
    if budget.is_rounding() {
        outcomes.distribution = outcomes.distribution.made_of_rounded_counts();
    }
    Ok(Attempt {
        outcomes,
        precision,
        work: budget.spent() - spent_before,
    })
}
