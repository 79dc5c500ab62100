//! Sums of independent rolls: each is done by the cheapest of several algorithms.

use super::cumulative::DiceShape;
use super::operator::{BinaryOp, in_range};
use super::pairs;
use super::table::Table;
use super::table_builder::{Lattice, SPARSEST};
use crate::budget::Budget;
use crate::count::{self, Big, BitTest, Signed, UnsignedAbs, words};
use crate::error::Result;

pub(crate) fn add(a: &Table, b: &Table, budget: &Budget) -> Result<Table> {
    let (large, small) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    match small.len() {
        0 => return Ok(small.clone()),
        1 => {
            return large
                .stretched(1, small.value(0).into())?
                .scaled(small.ways(), budget);
        }
        _ => {}
    }
    let (a, b) = (large.lattice(), small.lattice());
    in_range(i128::from(a.bounds.low) + i128::from(b.bounds.low))?;
    in_range(i128::from(a.bounds.high) + i128::from(b.bounds.high))?;
    let lattice = Lattice {
        bounds: a.bounds.apply(BinaryOp::Add, b.bounds),
        step: num_integer::gcd(a.step, b.step),
    };

    let (large_width, small_width) = (
        count::word_count(large.ways()),
        count::word_count(small.ways()),
    );
    let by_pairs = large.len() as f64
        * small.len() as f64
        * (5.0 + words::product_cost(large_width, small_width));
    let by_packing = packing_cost(large, small, lattice.step);
    let dice = small
        .cumulative()
        .shape()
        .filter(|_| !large.has_gaps() && a.step == b.step);
    match dice {
        Some(dice) if large.cumulative().cost_of_adding(dice) < by_pairs.min(by_packing) => {
            add_die_by_die(&large.stretched(1, b.bounds.low.into())?, dice, budget)
        }
        _ if by_packing < by_pairs
            && packing_bytes(large, small, lattice) < budget.free_memory() =>
        {
            add_by_packing(large, small, lattice, budget)
        }
        _ => pairs::combine_on(lattice, large, BinaryOp::Add, small, budget),
    }
}

fn add_die_by_die(table: &Table, dice: DiceShape, budget: &Budget) -> Result<Table> {
    budget.plan(table.cumulative().cost_of_adding(dice))?;
    (0..dice.dice).try_fold(table.clone(), |table, _| table.with_die(dice.faces, budget))
}

/// Room enough for any count of the sum, so that no slot carries into the next.
fn slot_words(a: &Table, b: &Table) -> usize {
    (a.ways().bit_len() + b.ways().bit_len()).div_ceil(count::Word::BITS as usize)
}

fn packing_cost(a: &Table, b: &Table, step: i64) -> f64 {
    let packed = |table: &Table| {
        Lattice {
            step,
            ..table.lattice()
        }
        .len()
            * slot_words(a, b) as f64
    };
    1_000.0 + words::product_cost(packed(a), packed(b)) + 10.0 * (packed(a) + packed(b))
}

/// The factors, the product, and the scratch space of its transform.
fn packing_bytes(a: &Table, b: &Table, sum: Lattice) -> f64 {
    12.0 * sum.len() * (slot_words(a, b) * size_of::<count::Word>()) as f64
}

/// Kronecker substitution: with the counts as the digits of two huge numbers, their product
/// has the counts of the sum as its digits.
fn add_by_packing(a: &Table, b: &Table, sum: Lattice, budget: &Budget) -> Result<Table> {
    let (slot, cost) = (slot_words(a, b), packing_cost(a, b, sum.step));
    budget.plan(cost)?;
    let mut lease = budget.lease(packing_bytes(a, b, sum))?;
    let pack = |table: &Table| -> Result<Big> {
        let place = |value: i64| ((value - table.value(0)) / sum.step) as usize * slot;
        let mut digits = vec![0; place(table.value(table.len() - 1)) + slot];
        for (value, ways) in table.values().zip(table.cumulative().each(budget)?.iter()) {
            digits[place(value)..][..ways.len()].copy_from_slice(ways);
        }
        Ok(Big::from_words(&digits))
    };
    let product = pack(a)? * pack(b)?;
    lease.shrink_to(size_of_val(product.as_words()));
    budget.spend(cost)?;
    let digits = product.as_words().chunks(slot).zip(0..);
    let entries =
        digits.map(|(ways, place)| (sum.bounds.low + place * sum.step, words::trimmed(ways)));
    Table::from_ascending(entries, sum.len() as usize, slot as f64, budget)
}

/// The sum of so many fresh rolls of one die.
pub(crate) fn repeated(die: &Table, times: u64, budget: &Budget) -> Result<Table> {
    if times == 0 {
        return Table::single(0, &Big::ONE, budget);
    }
    let Some(bounds) = die.bounds().filter(|_| times > 1) else {
        return Ok(die.clone());
    };
    let start = in_range(i128::from(bounds.low) * i128::from(times))?;
    in_range(i128::from(bounds.high) * i128::from(times))?;
    let like_dice = match die.cumulative().shape() {
        Some(shape) => Some((
            DiceShape {
                dice: shape.dice.saturating_mul(times),
                ..shape
            },
            Big::ONE,
        )),
        None => die.uniform_ways().map(|ways| {
            (
                DiceShape {
                    dice: times,
                    faces: die.len() as u64,
                },
                ways,
            )
        }),
    };
    if let Some((shape, ways)) = like_dice {
        let sum = Table::of_dice(shape, 0, budget)?.stretched(die.step(), start.into())?;
        return sum.scaled(&budget.power(&ways, times)?, budget);
    }

    let width = budget.words_for_bits(count::log2(die.ways()) * times as f64)?;
    let places = (die.lattice().len() - 1.0) * times as f64 + 1.0;
    let bytes = |outcomes: f64| outcomes * width * size_of::<count::Word>() as f64;
    // With gaps, how many sums there are shows only as they are made; this is the least.
    drop(budget.lease(bytes((die.len() - 1) as f64 * times as f64))?);
    let term_cost = 100.0 + 2.0 * words::product_cost(width, count::word_count(die.ways()));
    let by_recurrence = places * (die.len() + 2) as f64 * term_cost;
    let by_pairs = multisets(die.len() as u64, times / 2).powi(2)
        * words::product_cost(width / 2.0, width / 2.0);
    let by_packing = 1.6 * words::product_cost(places * width / 2.0, places * width / 2.0);
    let can_pack = 12.0 * bytes(places) <= budget.free_memory();
    let by_doubling = if can_pack {
        by_pairs.min(by_packing)
    } else {
        by_pairs
    };
    if by_recurrence < by_doubling && places <= SPARSEST * die.len() as f64 * times as f64 {
        budget.plan(by_recurrence)?;
        return repeated_by_recurrence(die, times, width, term_cost, budget);
    }
    if !die.has_gaps() {
        budget.plan(by_doubling)?;
    }
    repeated_by_doubling(die, times, budget)
}

/// The ways to pick `size` things of so many kinds, which bounds the number of their sums.
pub(crate) fn multisets(kinds: u64, size: u64) -> f64 {
    let (few, many) = (
        size.min(kinds.saturating_sub(1)),
        size.max(kinds.saturating_sub(1)),
    );
    (1..=few.min(200))
        .map(|index| (many + index) as f64 / index as f64)
        .product()
}

fn repeated_by_doubling(die: &Table, times: u64, budget: &Budget) -> Result<Table> {
    if times == 1 {
        return Ok(die.clone());
    }
    let half = repeated_by_doubling(die, times / 2, budget)?;
    let doubled = add(&half, &half, budget)?;
    if times % 2 == 1 {
        add(&doubled, die, budget)
    } else {
        Ok(doubled)
    }
}

/// J. C. P. Miller's recurrence for the power of a polynomial: k·q₀·cₖ = Σ (i(n+1) − k)·qᵢ·cₖ₋ᵢ.
fn repeated_by_recurrence(
    die: &Table,
    times: u64,
    width: f64,
    term_cost: f64,
    budget: &Budget,
) -> Result<Table> {
    let place = |index: usize| ((die.value(index) - die.value(0)) / die.step()) as usize;
    let faces: Vec<(usize, Signed)> = (1..die.len())
        .map(|index| (place(index), die.ways_at(index).into()))
        .collect();
    let (lowest, last) = (die.ways_at(0), place(die.len() - 1) * times as usize);
    let _lease = budget.lease(last as f64 * (width + 6.0) * size_of::<count::Word>() as f64)?;
    let mut counts = Vec::with_capacity(last + 1);
    counts.push(budget.power(&lowest, times)?);
    for k in 1..=last {
        budget.spend((faces.len() + 3) as f64 * term_cost)?;
        let terms = faces.iter().take_while(|&&(i, _)| i <= k);
        let sum: Signed = terms
            .map(|(i, ways)| ways * (*i as i64 * (times as i64 + 1) - k as i64) * &counts[k - i])
            .sum();
        counts.push(sum.unsigned_abs() / (&lowest * k));
    }
    let start = die.value(0) * times as i64;
    let entries = counts
        .iter()
        .zip(0..)
        .map(|(ways, place)| (start + place * die.step(), ways.as_words()));
    Table::from_ascending(entries, last + 1, width, budget)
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
            let lattice = Lattice { bounds: a.lattice().bounds.apply(BinaryOp::Add, b.lattice().bounds), step: 1 };
            prop_assert_eq!(&entries(&add(&a, &b, &budget)?), &expected);
            prop_assert_eq!(&entries(&add_by_packing(&a, &b, lattice, &budget)?), &expected);
        }

        #[test]
        fn adding_die_by_die_agrees_with_all_pairs(a in any_table(), dice in 0..4u64, faces in 1..7u64) {
            prop_assume!(!a.has_gaps());
            let (budget, shape) = (Budget::default(), DiceShape { dice, faces });
            let b = Table::of_dice(shape, 0, &budget)?.stretched(a.step(), 0)?;
            let expected = slow_combine(&entries(&a), &entries(&b), |x, y| x + y);
            prop_assert_eq!(entries(&add_die_by_die(&a, shape, &budget)?), expected);
        }

        #[test]
        fn every_way_to_repeat_agrees_with_all_pairs(die in any_table(), times in 1..7u64) {
            let budget = Budget::default();
            let expected = (1..times).fold(entries(&die), |sum, _| slow_combine(&sum, &entries(&die), |x, y| x + y));
            prop_assert_eq!(&entries(&repeated(&die, times, &budget)?), &expected);
            prop_assert_eq!(&entries(&repeated_by_doubling(&die, times, &budget)?), &expected);
            prop_assert_eq!(&entries(&repeated_by_recurrence(&die, times, 20.0, 1.0, &budget)?), &expected);
        }
    }
}
