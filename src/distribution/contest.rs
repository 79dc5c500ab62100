//! The chances that one roll beats, ties with and loses to another.
//!
//! Sums of like dice are compared by the counts of their difference. A die is as likely to show its
//! lowest face plus k as its highest less k. So n dice less m dice have the counts of n + m dice,
//! which the recurrence gives without a product of long counts.

use num_integer::div_ceil;

use super::cumulative::{CumulativeCounts, DiceShape};
use super::operator::{BinaryOp, Comparison};
use super::pairs::{self, ordering_cost};
use super::table::Table;
use super::{Chance, Distribution};
use crate::budget::Budget;
use crate::count::Big;
use crate::error::Result;

/// Other jobs share the memory, so the difference may take only this share of what is free.
const MAX_SHARE_OF_MEMORY: f64 = 0.5;

impl Distribution {
    /// The chances that this roll beats, ties with and loses to `other`, rolled independently.
    pub(crate) fn versus(&self, other: &Self, budget: &Budget) -> Result<[Chance; 3]> {
        if self.rest.is_none() && other.rest.is_none() {
            let by_difference = order_if_cheaper(&self.table, &other.table, budget);
            let by_pairs = || pairs::order(&self.table, &other.table, budget);
            let [lose, tie, win] = by_difference.unwrap_or_else(by_pairs)?;
            return Ok(
                [win, tie, lose].map(|ways| Chance::exactly(ways, &self.total * &other.total))
            );
        }
        let chance = |comparison| -> Result<Chance> {
            Ok(self
                .combine(BinaryOp::Compare(comparison), other, budget)?
                .chance(1..))
        };
        Ok([
            chance(Comparison::Greater)?,
            chance(Comparison::Equal)?,
            chance(Comparison::Less)?,
        ])
    }
}

/// The ways that `a` is below, equal to and above `b`. `None` unless both are sums of the same kind
/// of die, and this method fits in memory and is cheaper than [`pairs::order`].
fn order_if_cheaper(a: &Table, b: &Table, budget: &Budget) -> Option<Result<[Big; 3]>> {
    let shape = shape_of_difference(a, b)?;
    let is_cheaper = shape.recurrence_cost() < ordering_cost(a, b);
    let fits = shape.stored_bytes() < MAX_SHARE_OF_MEMORY * budget.free_memory();
    (is_cheaper && fits).then(|| order(a, b, shape, budget))
}

/// The dice whose sum has the counts of `a − b`. `None` unless both are sums of one kind of die.
fn shape_of_difference(a: &Table, b: &Table) -> Option<DiceShape> {
    let a_shape = a.cumulative().shape()?;
    let b_shape = b.cumulative().shape()?;
    let are_alike = a_shape.faces == b_shape.faces && a.step() == b.step();
    are_alike.then(|| DiceShape {
        dice: a_shape.dice + b_shape.dice,
        faces: a_shape.faces,
    })
}

/// The ways that `a` is below, equal to and above `b`, where `shape` has the counts of `a − b`.
fn order(a: &Table, b: &Table, shape: DiceShape, budget: &Budget) -> Result<[Big; 3]> {
    let counts = CumulativeCounts::of_dice(shape, budget)?;
    let least_difference = a.value(0) - b.value(b.len() - 1);
    let count_below = |difference: i64| {
        let steps = div_ceil(difference - least_difference, a.step());
        steps.clamp(0, counts.len() as i64) as usize
    };
    let first_tie = count_below(0);
    let first_win = count_below(1);
    Ok([
        counts.between(0, first_tie),
        counts.between(first_tie, first_win),
        counts.between(first_win, counts.len()),
    ])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn dice(dice: u64, faces: u64, step: i64, start: i128) -> Table {
        let table = Table::of_dice(DiceShape { dice, faces }, 0, &Budget::default());
        table.unwrap().stretched(step, start).unwrap()
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_difference_agrees_with_a_pass_over_the_outcomes(
            counts in [0..30u64, 0..30u64],
            faces in 1..9u64,
            step in 1..4i64,
            start in -150..150i128,
        ) {
            let a = dice(counts[0], faces, step, start);
            let b = dice(counts[1], faces, step, 0);
            let budget = Budget::default();
            // A table of one outcome has a step of 1, whatever it was stretched by.
            prop_assume!(a.step() == b.step());
            let shape = shape_of_difference(&a, &b).unwrap();
            prop_assert_eq!(order(&a, &b, shape, &budget)?, pairs::order(&a, &b, &budget)?);
        }
    }

    #[test]
    fn it_is_taken_only_for_like_dice_where_it_pays_and_fits() {
        let budget = Budget::default();
        let many = dice(1000, 6, 1, 0);
        assert!(order_if_cheaper(&many, &many, &budget).is_some());
        for other in [dice(1000, 4, 1, 0), dice(1000, 6, 2, 0), dice(1, 6, 1, 0)] {
            assert!(order_if_cheaper(&many, &other, &budget).is_none());
        }
        assert!(order_if_cheaper(&many, &many, &budget.with_memory_limit(1 << 20)).is_none());
    }
}
