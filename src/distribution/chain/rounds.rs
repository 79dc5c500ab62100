//! How many rolls it takes to reach a total. A state is how much is still needed.

use super::{Chain, ChainSetup, ChainStep, SearchEffort};
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::BinaryOp;
use crate::distribution::{DiceProblem, Distribution};
use crate::error::Result;

const ANY_ROUNDS: Bounds = Bounds::at_least(0);
const SOME_ROUNDS: Bounds = Bounds::at_least(1);

/// The distribution of how many times `roll` is rolled until its sum reaches `target`, which is
/// rolled once. A chance of less than 2^−`precision` may stay unresolved.
pub(crate) fn rounds(
    roll: &Distribution,
    target: &Distribution,
    precision: usize,
    budget: &Budget,
) -> Result<Distribution> {
    let highest_target = target.table().values().next_back();
    if roll.bounds().high <= 0 && highest_target.is_some_and(|highest| highest > 0) {
        return Err(DiceProblem::NeverReached.into());
    }
    let search = if roll.bounds().low < 0 {
        SearchEffort::Brief
    } else {
        SearchEffort::Thorough
    };
    let step = |reward, needed: i64| ChainStep {
        reward,
        next: (needed > 0).then_some(needed),
    };
    let mut chain = Chain::new(ChainSetup::of_numbers(search, precision), budget)?;
    chain.add_row(target, |target| Ok(step(0, target)), ANY_ROUNDS, budget)?;
    while let Some(needed) = chain.next_key(budget)? {
        // All rolls that are enough are one transition, also those in the rest.
        let enough = Bounds::point(needed);
        let capped = roll.map(|rolled| rolled.apply(BinaryOp::Min, enough), budget)?;
        let step_of = |rolled| Ok(step(1, BinaryOp::Subtract.apply(needed, rolled)?));
        chain.add_row(&capped, step_of, SOME_ROUNDS, budget)?;
    }
    chain.solve(ANY_ROUNDS, |_| DiceProblem::NeverReached.into(), budget)
}
