//! Sums of independent rolls: each is done by the cheapest of several algorithms.

mod deconvolution;
pub(crate) mod huge;
mod kronecker;
mod multinomial;
mod repetition;

pub(crate) use deconvolution::without_die;
pub(crate) use repetition::{multisets, repeated};

use super::cumulative::DiceShape;
use super::operator::{BinaryOp, in_range};
use super::pairs;
use super::table::Table;
use super::table_builder::Lattice;
use crate::budget::Budget;
use crate::count::words;
use crate::error::Result;

/// The table of `a + b`: die by die, by Kronecker substitution, or from every pair of outcomes.
pub(crate) fn add(a: &Table, b: &Table, budget: &Budget) -> Result<Table> {
    let (large, small) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    if small.len() == 0 {
        return Ok(small.clone());
    }
    if small.len() == 1 {
        let shifted = large.stretched(1, small.value(0).into())?;
        return shifted.scaled(small.ways(), budget);
    }
    let lattice = lattice_of_sums(large.lattice(), small.lattice())?;
    let pairs_cost = all_pairs_cost(large, small);
    let kronecker_cost = kronecker::cost(large, small, lattice.step);

    if let Some(dice) = small.cumulative().shape()
        && !large.has_gaps()
        && large.step() == small.step()
        && large.cumulative().cost_of_adding(dice) < pairs_cost.min(kronecker_cost)
    {
        let shifted = large.stretched(1, small.value(0).into())?;
        return add_die_by_die(&shifted, dice, budget);
    }
    if kronecker_cost < pairs_cost && kronecker::bytes(large, small, lattice) < budget.free_memory()
    {
        return kronecker::add(large, small, lattice, budget);
    }
    pairs::combine_all_pairs(lattice, large, BinaryOp::Add, small, budget)
}

/// The lattice that holds every sum of a value from each, or an error if a sum is out of range.
fn lattice_of_sums(a: Lattice, b: Lattice) -> Result<Lattice> {
    in_range(i128::from(a.bounds.low) + i128::from(b.bounds.low))?;
    in_range(i128::from(a.bounds.high) + i128::from(b.bounds.high))?;
    Ok(Lattice {
        bounds: a.bounds.apply(BinaryOp::Add, b.bounds),
        step: num_integer::gcd(a.step, b.step),
    })
}

fn all_pairs_cost(a: &Table, b: &Table) -> f64 {
    let pair_cost = 5.0 + words::product_cost(a.width(), b.width());
    a.len() as f64 * b.len() as f64 * pair_cost
}

/// Adds `dice` to `table`, which must have no gaps. Their faces are 0, `step`, `2·step` and so on.
fn add_die_by_die(table: &Table, dice: DiceShape, budget: &Budget) -> Result<Table> {
    budget.plan(table.cumulative().cost_of_adding(dice))?;
    let mut sum = table.clone();
    for _ in 0..dice.dice {
        sum = sum.with_die(dice.faces, budget)?;
    }
    Ok(sum)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_table, entries, seeded, slow_combine};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn every_way_to_add_agrees_with_all_pairs(a in any_table(), b in any_table()) {
            let budget = Budget::default();
            let expected = slow_combine(&entries(&a), &entries(&b), |x, y| x + y);
            let bounds = a.lattice().bounds.apply(BinaryOp::Add, b.lattice().bounds);
            let lattice = Lattice { bounds, step: 1 };
            prop_assert_eq!(&entries(&add(&a, &b, &budget)?), &expected);
            prop_assert_eq!(&entries(&kronecker::add(&a, &b, lattice, &budget)?), &expected);
        }

        #[test]
        fn adding_die_by_die_agrees_with_all_pairs(
            a in any_table(),
            dice in 0..4u64,
            faces in 1..7u64,
        ) {
            prop_assume!(!a.has_gaps());
            let budget = Budget::default();
            let shape = DiceShape { dice, faces };
            let b = Table::of_dice(shape, 0, &budget)?.stretched(a.step(), 0)?;
            let expected = slow_combine(&entries(&a), &entries(&b), |x, y| x + y);
            prop_assert_eq!(entries(&add_die_by_die(&a, shape, &budget)?), expected);
        }
    }
}
