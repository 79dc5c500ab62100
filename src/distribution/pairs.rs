//! An operator applied to the outcomes of two independent rolls.

use super::bounds::Bounds;
use super::operator::{BinaryOp, Comparison};
use super::sums;
use super::table::Table;
use super::table_builder::{Lattice, TableBuilder};
use crate::budget::Budget;
use crate::count::{self, Big, words};
use crate::distribution::DiceProblem;
use crate::error::Result;

pub(crate) fn combine(a: &Table, operator: BinaryOp, b: &Table, budget: &Budget) -> Result<Table> {
    if matches!(operator, BinaryOp::Divide(_) | BinaryOp::Modulo)
        && !b.indices(Bounds::point(0)).is_empty()
    {
        return Err(DiceProblem::DivisionByZero.into());
    }
    let (Some(a_bounds), Some(b_bounds)) = (a.bounds(), b.bounds()) else {
        return Table::empty(budget);
    };
    match (operator, a_bounds.as_point(), b_bounds.as_point()) {
        (BinaryOp::Add, ..) => sums::add(a, b, budget),
        (BinaryOp::Subtract, ..) => sums::add(a, &b.negated(budget)?, budget),
        (BinaryOp::Multiply, _, Some(factor @ 1..)) => {
            a.stretched(factor, 0)?.scaled(b.ways(), budget)
        }
        (BinaryOp::Multiply, Some(factor @ 1..), _) => {
            b.stretched(factor, 0)?.scaled(a.ways(), budget)
        }
        (BinaryOp::Max, ..) => higher(a, b, budget),
        (BinaryOp::Min, ..) => {
            higher(&a.negated(budget)?, &b.negated(budget)?, budget)?.negated(budget)
        }
        (BinaryOp::Compare(comparison), ..) => compare(a, comparison, b, budget),
        _ => {
            let bounds = a_bounds.apply(operator, b_bounds);
            if operator == BinaryOp::Multiply
                && bounds.known_low().and(bounds.known_high()).is_none()
            {
                return Err(DiceProblem::Overflow.into());
            }
            combine_on(Lattice { bounds, step: 1 }, a, operator, b, budget)
        }
    }
}

/// Goes through every pair of outcomes. All results must lie on the lattice.
pub(super) fn combine_on(
    lattice: Lattice,
    a: &Table,
    operator: BinaryOp,
    b: &Table,
    budget: &Budget,
) -> Result<Table> {
    let pairs = a.len() as f64 * b.len() as f64;
    let (a_width, b_width) = (count::word_count(a.ways()), count::word_count(b.ways()));
    budget.plan(pairs * words::product_cost(a_width, b_width))?;
    let mut tally =
        TableBuilder::over(lattice, pairs, &budget.product(a.ways(), b.ways())?, budget)?;
    let pair_cost = 5.0 + tally.cost(pairs.min(lattice.len()), a_width, b_width);
    budget.plan(pairs * pair_cost)?;
    let (a_ways, b_ways) = (a.cumulative().each(budget)?, b.cumulative().each(budget)?);
    for (a_value, a_ways) in a.values().zip(a_ways.iter()) {
        for (b_value, b_ways) in b.values().zip(b_ways.iter()) {
            budget.spend(pair_cost)?;
            tally.add(operator.apply(a_value, b_value)?, a_ways, b_ways)?;
        }
    }
    tally.into_table(budget)
}

/// The ways that the first is below, equal to and above the second.
pub(crate) fn order(a: &Table, b: &Table, budget: &Budget) -> Result<[Big; 3]> {
    if a.len() > b.len() {
        let [above, equal, below] = order(b, a, budget)?;
        return Ok([below, equal, above]);
    }
    let (a_width, b_width) = (count::word_count(a.ways()), count::word_count(b.ways()));
    let row_cost = 300.0 + 6.0 * (a_width + b_width) + 2.0 * words::product_cost(a_width, b_width);
    budget.plan(a.len() as f64 * row_cost)?;
    let (mut equal, mut above) = (Big::ZERO, Big::ZERO);
    for (index, value) in a.values().enumerate() {
        budget.spend(row_cost)?;
        let (ways, same) = (a.ways_at(index), b.indices(Bounds::point(value)));
        above += &ways * b.ways_in(0..same.start);
        equal += ways * b.ways_in(same);
    }
    Ok([
        budget.product(a.ways(), b.ways())? - &equal - &above,
        equal,
        above,
    ])
}

fn compare(a: &Table, comparison: Comparison, b: &Table, budget: &Budget) -> Result<Table> {
    let mut truth = [Big::ZERO, Big::ZERO];
    for (ways, sign) in order(a, b, budget)?.into_iter().zip(-1..) {
        truth[usize::from(comparison.holds(sign, 0))] += ways;
    }
    let width = count::word_count(a.ways()) + count::word_count(b.ways());
    Table::from_ascending((0..).zip(truth.iter().map(Big::as_words)), 2, width, budget)
}

/// The higher of two is a value if the first shows it and the second no more, or the second shows
/// it and the first less.
fn higher(a: &Table, b: &Table, budget: &Budget) -> Result<Table> {
    let rows = (a.len() + b.len()) as f64;
    let mut tally = TableBuilder::over(
        a.lattice().union(b.lattice()),
        rows,
        &budget.product(a.ways(), b.ways())?,
        budget,
    )?;
    let row_cost = 50.0
        + tally.cost(
            rows,
            count::word_count(a.ways()),
            count::word_count(b.ways()),
        );
    budget.plan(rows * row_cost)?;
    for (shown, other, allowance) in [(a, b, 1), (b, a, 0)] {
        for (value, ways) in shown.values().zip(shown.cumulative().each(budget)?.iter()) {
            budget.spend(row_cost)?;
            tally.add(
                value,
                ways,
                &other
                    .cumulative()
                    .first(other.count_below(value + allowance)),
            )?;
        }
    }
    tally.into_table(budget)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_table, entries, seeded, slow_combine};

    type Slow = fn(i64, i64) -> i64;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn shortcuts_agree_with_all_pairs(a in any_table(), b in any_table()) {
            let operations: [(BinaryOp, Slow); 6] = [
                (BinaryOp::Subtract, |x, y| x - y),
                (BinaryOp::Multiply, |x, y| x * y),
                (BinaryOp::Min, i64::min),
                (BinaryOp::Max, i64::max),
                (BinaryOp::Compare(Comparison::Less), |x, y| (x < y).into()),
                (BinaryOp::Compare(Comparison::NotEqual), |x, y| (x != y).into()),
            ];
            for (operator, slow) in operations {
                let table = combine(&a, operator, &b, &Budget::default())?;
                prop_assert_eq!(entries(&table), slow_combine(&entries(&a), &entries(&b), slow), "{:?}", operator);
            }
        }
    }
}
