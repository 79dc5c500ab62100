//! Questions about sorted dice, put to the engine's pools. No throw is ever listed here.

use std::ops::Range;

use super::dice::Dice;
use super::scattered_ranks::sum_of_ranks;
use super::tree::PositionOrder;
use crate::budget::Budget;
use crate::distribution::pool::{
    Keep, MemberGroup, Pool, Query, RolledPool, Scoring, WantedResult,
};
use crate::distribution::states::StateMap;
use crate::distribution::table::Table;
use crate::error::Result;

const WORK_PER_SORTED_VALUE: f64 = 30.0;

/// One pool of `all_dice`, none of which may be empty.
pub(super) fn pool_of(all_dice: &[&Dice], budget: &Budget) -> Result<Pool> {
    let group = |dice: &&Dice| MemberGroup {
        die: dice.die().clone().into(),
        count: dice.count(),
    };
    Pool::of(all_dice.iter().map(group).collect(), Keep::All, budget)
}

/// The query for the sum of the members at `ranks`, in a pool of `size`. Rank 0 is the highest.
pub(super) fn query_of_ranks(ranks: &Range<u64>, size: u64) -> Query {
    if *ranks == (0..size) {
        return Query::TOTAL;
    }
    let keep = Keep::Without {
        highest: ranks.start,
        lowest: size - ranks.end,
    };
    Query::sum(keep, Scoring::Face)
}

/// Splits `values` into ascending sets without repeats: `1, 2, 2` into `1, 2` and `2`.
pub(super) fn layers(values: &[i64], budget: &Budget) -> Result<Vec<Vec<i64>>> {
    const BYTES_PER_VALUE: f64 = 100.0;
    budget.spend(WORK_PER_SORTED_VALUE * values.len() as f64)?;
    let _lease = budget.lease(BYTES_PER_VALUE * values.len() as f64)?;
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    let mut layers: Vec<Vec<i64>> = Vec::new();
    for equal in sorted.chunk_by(|a, b| a == b) {
        layers.resize(layers.len().max(equal.len()), Vec::new());
        for layer in &mut layers[..equal.len()] {
            layer.push(equal[0]);
        }
    }
    Ok(layers)
}

/// The ranks of the members at `positions` in a pool of `size`, in as few ranges as can be.
pub(super) fn ranks_at(
    positions: &[i64],
    size: u64,
    order: PositionOrder,
    budget: &Budget,
) -> Result<Vec<Range<u64>>> {
    let ranks_of = |first: i64, last: i64| {
        let before = (first - 1).clamp(0, size as i64) as u64;
        let through = last.clamp(0, size as i64) as u64;
        (before < through).then_some(match order {
            PositionOrder::HighestFirst => before..through,
            PositionOrder::LowestFirst => size - through..size - before,
        })
    };
    if let &[only] = positions {
        return Ok(Vec::from_iter(ranks_of(only, only)));
    }
    let layers = layers(positions, budget)?;
    let runs = layers
        .iter()
        .flat_map(|layer| layer.chunk_by(|a, b| a + 1 == *b));
    Ok(runs
        .filter_map(|run| ranks_of(run[0], run[run.len() - 1]))
        .collect())
}

/// The table of the sum of the members at `positions`. The dice must not be empty.
pub(super) fn sum_at(
    dice: &Dice,
    positions: &[i64],
    order: PositionOrder,
    budget: &Budget,
) -> Result<Table> {
    let ranks = ranks_at(positions, dice.count(), order, budget)?;
    let only = match &ranks[..] {
        [] => &(0..0),
        [only] => only,
        _ => return sum_of_ranks(dice.die(), dice.count(), &ranks, budget),
    };
    let sum = pool_of(&[dice], budget)?.read(&query_of_ranks(only, dice.count()), budget)?;
    Ok(sum.table().clone())
}

/// The ways of each list of answers to `queries`, over all throws. The dice must not be empty.
pub(super) fn joint_answers(
    dice: &Dice,
    queries: &[Query],
    budget: &Budget,
) -> Result<StateMap<i64>> {
    let mut answers = StateMap::new(budget)?;
    match queries {
        [] => answers.add(&[], budget.power(dice.die().ways(), dice.count())?, budget)?,
        [query] => {
            for (answer, ways) in pool_of(&[dice], budget)?.read(query, budget)?.outcomes() {
                answers.add(&[answer], ways.0, budget)?;
            }
        }
        _ => {
            let pool = RolledPool::Listed(pool_of(&[dice], budget)?);
            answers = pool
                .throws(WantedResult::Answers(queries), budget)?
                .resolved
                .states;
        }
    }
    Ok(answers)
}
