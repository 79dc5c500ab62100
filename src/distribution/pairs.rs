//! An operator applied to the outcomes of two independent rolls.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::bounds::Bounds;
use super::operator::{BinaryOp, Comparison};
use super::table::Table;
use super::table_builder::{Lattice, TableBuilder};
use super::{DiceProblem, sums};
use crate::budget::Budget;
use crate::count::{Big, words};
use crate::error::Result;

/// The cost of applying an operator to two outcomes.
const OPERATOR_COST: f64 = 5.0;
/// The cost of finding the cumulative count at a value.
const LOOKUP_COST: f64 = 50.0;

/// The number of pairs above which it would take seconds to find that their results do not fit.
const MANY_PAIRS: f64 = 1e7;
const SAMPLING_COST: f64 = 2.0;
/// One result in 2^`SAMPLING_BITS` is sampled.
const SAMPLING_BITS: u32 = 8;
/// The number of sampled results at which their estimate is taken to be right within the margin.
const FAIR_SAMPLE: usize = 4000;
const SAMPLING_MARGIN: f64 = 1.1;

/// The cost in [`order`] of one outcome: three subtractions and two products.
fn ordering_row_cost(a_width: f64, b_width: f64) -> f64 {
    300.0 + 6.0 * (a_width + b_width) + 2.0 * words::product_cost(a_width, b_width)
}

/// The cost of [`order`].
pub(super) fn ordering_cost(a: &Table, b: &Table) -> f64 {
    a.len().min(b.len()) as f64 * ordering_row_cost(a.width(), b.width())
}

/// The table of `a operator b`. It visits every pair of outcomes only if there is no shortcut.
pub(crate) fn combine(a: &Table, operator: BinaryOp, b: &Table, budget: &Budget) -> Result<Table> {
    if operator.divides() && !b.indices(Bounds::point(0)).is_empty() {
        return Err(DiceProblem::DivisionByZero.into());
    }
    let (Some(a_bounds), Some(b_bounds)) = (a.bounds(), b.bounds()) else {
        return Table::empty(budget);
    };
    let unless_it_overflows = || {
        let bounds = a_bounds.apply(operator, b_bounds);
        if bounds.finite_low().is_none() || bounds.finite_high().is_none() {
            return Err(DiceProblem::Overflow.into());
        }
        combine_all_pairs(Lattice { bounds, step: 1 }, a, operator, b, budget)
    };
    match operator {
        BinaryOp::Add => sums::add(a, b, budget),
        BinaryOp::Subtract => sums::add(a, &b.negated(budget)?, budget),
        BinaryOp::Multiply => {
            if let Some(factor @ 1..) = b_bounds.as_point() {
                return a.stretched(factor, 0)?.scaled(b.ways(), budget);
            }
            if let Some(factor @ 1..) = a_bounds.as_point() {
                return b.stretched(factor, 0)?.scaled(a.ways(), budget);
            }
            unless_it_overflows()
        }
        BinaryOp::Power if b_bounds.low < 0 => Err(DiceProblem::NegativeExponent.into()),
        BinaryOp::Power => unless_it_overflows(),
        BinaryOp::Divide(_) | BinaryOp::Modulo => {
            let bounds = a_bounds.apply(operator, b_bounds);
            combine_all_pairs(Lattice { bounds, step: 1 }, a, operator, b, budget)
        }
        BinaryOp::Max => maximum(a, b, budget),
        BinaryOp::Min => minimum(a, b, budget),
        BinaryOp::Compare(comparison) => compare(a, comparison, b, budget),
    }
}

/// The table of `a operator b`, from every pair of outcomes. All results must lie on the lattice.
pub(super) fn combine_all_pairs(
    lattice: Lattice,
    a: &Table,
    operator: BinaryOp,
    b: &Table,
    budget: &Budget,
) -> Result<Table> {
    let pairs = a.len() as f64 * b.len() as f64;
    // Refuse hopeless work before the builder takes its memory.
    budget.plan(pairs * words::product_cost(a.width(), b.width()))?;
    let ways = budget.product(a.ways(), b.ways())?;
    let mut builder = TableBuilder::on_lattice(lattice, pairs, &ways, budget)?;
    let mut pair_cost =
        OPERATOR_COST + builder.cost(pairs.min(lattice.len()), a.width(), b.width());
    budget.plan(pairs * pair_cost)?;
    let bytes_each = builder.bytes_per_outcome();
    if pairs > MANY_PAIRS && pairs.min(lattice.len()) * bytes_each > budget.free_memory() {
        check_room_for_results(a, operator, b, bytes_each, budget)?;
        // That pass is part of what a pair is taken to cost.
        pair_cost -= SAMPLING_COST;
    }
    let a_counts = a.cumulative().plain_counts(budget)?;
    let b_counts = b.cumulative().plain_counts(budget)?;
    for (a_value, a_ways) in a.values().zip(a_counts.iter()) {
        for (b_value, b_ways) in b.values().zip(b_counts.iter()) {
            budget.spend(pair_cost)?;
            builder.add(operator.apply(a_value, b_value)?, a_ways, b_ways)?;
        }
    }
    builder.into_table(budget)
}

/// Fails if the distinct results of `a operator b` cannot fit in memory. Their number is estimated
/// from those with a rare hash, which is far quicker than storing them all.
fn check_room_for_results(
    a: &Table,
    operator: BinaryOp,
    b: &Table,
    bytes_each: f64,
    budget: &Budget,
) -> Result<()> {
    let mut sampled = FxHashSet::default();
    for a_value in a.values() {
        budget.spend(SAMPLING_COST * b.len() as f64)?;
        for b_value in b.values() {
            let result = operator.apply(a_value, b_value)?;
            if scrambled(result).leading_zeros() >= SAMPLING_BITS {
                sampled.insert(result);
            }
        }
        if sampled.len() >= FAIR_SAMPLE {
            let fewest_results = (sampled.len() << SAMPLING_BITS) as f64 / SAMPLING_MARGIN;
            budget.check_room(fewest_results * bytes_each)?;
        }
    }
    Ok(())
}

/// A hash of `value`. It takes two rounds, since one leaves evenly spaced values evenly spaced.
fn scrambled(value: i64) -> u64 {
    let once = FxBuildHasher.hash_one(value);
    FxBuildHasher.hash_one(once ^ (once >> 32))
}

/// The ways that `a` is below, equal to and above `b`, in one pass over the shorter table.
pub(crate) fn order(a: &Table, b: &Table, budget: &Budget) -> Result<[Big; 3]> {
    if a.len() > b.len() {
        let [above, equal, below] = order(b, a, budget)?;
        return Ok([below, equal, above]);
    }
    let row_cost = ordering_row_cost(a.width(), b.width());
    budget.plan(ordering_cost(a, b))?;
    let mut equal = Big::ZERO;
    let mut above = Big::ZERO;
    for (value, ways) in a.entries() {
        budget.spend(row_cost)?;
        let ties = b.indices(Bounds::point(value));
        above += &ways * b.ways_in(0..ties.start);
        equal += ways * b.ways_in(ties);
    }
    let below = budget.product(a.ways(), b.ways())? - &equal - &above;
    Ok([below, equal, above])
}

/// The table of a comparison, in which 0 is false and 1 is true.
fn compare(a: &Table, comparison: Comparison, b: &Table, budget: &Budget) -> Result<Table> {
    let [below, equal, above] = order(a, b, budget)?;
    let mut true_ways = Big::ZERO;
    let mut false_ways = Big::ZERO;
    for (sign_of_difference, ways) in [(-1, below), (0, equal), (1, above)] {
        if comparison.holds(sign_of_difference, 0) {
            true_ways += ways;
        } else {
            false_ways += ways;
        }
    }
    let entries = [(0, false_ways.as_words()), (1, true_ways.as_words())];
    Table::from_ascending(entries, entries.len(), a.width() + b.width(), budget)
}

/// The table of `max(a, b)`, in one pass over each. The maximum is v if `a = v` and `b ≤ v`, or if
/// `b = v` and `a < v`.
fn maximum(a: &Table, b: &Table, budget: &Budget) -> Result<Table> {
    let rows = (a.len() + b.len()) as f64;
    let lattice = a.lattice().union(b.lattice());
    let ways = budget.product(a.ways(), b.ways())?;
    let mut builder = TableBuilder::on_lattice(lattice, rows, &ways, budget)?;
    let row_cost = LOOKUP_COST + builder.cost(rows, a.width(), b.width());
    budget.plan(rows * row_cost)?;
    for (winner, loser, wins_ties) in [(a, b, true), (b, a, false)] {
        let counts = winner.cumulative().plain_counts(budget)?;
        for (value, ways) in winner.values().zip(counts.iter()) {
            budget.spend(row_cost)?;
            let beaten = loser.count_below(value + i64::from(wins_ties));
            builder.add(value, ways, &loser.cumulative().ways_of_first(beaten))?;
        }
    }
    builder.into_table(budget)
}

/// The table of `min(a, b)`, which is `−max(−a, −b)`.
fn minimum(a: &Table, b: &Table, budget: &Budget) -> Result<Table> {
    let minus_a = a.negated(budget)?;
    let minus_b = b.negated(budget)?;
    maximum(&minus_a, &minus_b, budget)?.negated(budget)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_table, entries, seeded, slow_combine};

    type SlowOperation = fn(i64, i64) -> i64;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn shortcuts_agree_with_all_pairs(a in any_table(), b in any_table()) {
            let operations: [(BinaryOp, SlowOperation); 6] = [
                (BinaryOp::Subtract, |x, y| x - y),
                (BinaryOp::Multiply, |x, y| x * y),
                (BinaryOp::Min, i64::min),
                (BinaryOp::Max, i64::max),
                (BinaryOp::Compare(Comparison::Less), |x, y| (x < y).into()),
                (BinaryOp::Compare(Comparison::NotEqual), |x, y| (x != y).into()),
            ];
            for (operator, slow) in operations {
                let table = combine(&a, operator, &b, &Budget::default())?;
                let expected = slow_combine(&entries(&a), &entries(&b), slow);
                prop_assert_eq!(entries(&table), expected, "{:?}", operator);
            }
        }
    }
}
