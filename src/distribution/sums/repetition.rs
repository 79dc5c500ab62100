//! The sum of several independent rolls of one die.

use super::{add, kronecker, multinomial};
use crate::budget::Budget;
use crate::count::{self, Big, Signed, UnsignedAbs, Word, words};
use crate::distribution::cumulative::DiceShape;
use crate::distribution::operator::in_range;
use crate::distribution::table::Table;
use crate::distribution::table_builder::SPARSE_RATIO;
use crate::error::Result;

/// The sum of `times` independent rolls of a die.
pub(crate) fn repeated(die: &Table, times: u64, budget: &Budget) -> Result<Table> {
    if times == 0 {
        return Table::single(0, &Big::ONE, budget);
    }
    let bounds = match die.bounds() {
        Some(bounds) if times > 1 => bounds,
        _ => return Ok(die.clone()),
    };
    let least_sum = in_range(i128::from(bounds.low) * i128::from(times))?;
    in_range(i128::from(bounds.high) * i128::from(times))?;

    // A uniform die is a sum of like dice, with every count multiplied by a weight.
    let (mut shape, weight) = if let Some(shape) = die.cumulative().shape() {
        (shape, Big::ONE)
    } else if let Some(weight) = die.uniform_ways() {
        let faces = die.len() as u64;
        (DiceShape { dice: 1, faces }, weight)
    } else {
        return by_cheapest_method(die, times, budget);
    };
    shape.dice = shape.dice.saturating_mul(times);
    let sum = Table::of_dice(shape, 0, budget)?.stretched(die.step(), least_sum.into())?;
    sum.scaled(&budget.power(&weight, times)?, budget)
}

/// Computes the sum of `times` rolls of an uneven die, by whichever seems cheapest: Miller's
/// recurrence, repeated doubling or the multinomial theorem.
fn by_cheapest_method(die: &Table, times: u64, budget: &Budget) -> Result<Table> {
    let width = budget.words_for_bits(count::log2(die.ways()) * times as f64)?;
    // Refuse at once if even the fewest sums that the die can make would not fit in memory.
    let fewest_sums = (die.len() - 1) as f64 * times as f64;
    budget.check_room(bytes(fewest_sums, width))?;

    // The evenly spaced values from the least sum to the greatest, whether or not they can come up.
    let positions = (die.lattice().len() - 1.0) * times as f64 + 1.0;
    let is_dense = positions <= SPARSE_RATIO * die.len() as f64 * times as f64;
    let recurrence_cost = positions * (die.len() + 2) as f64 * term_cost(die, width);
    let sums_of_half = multisets(die.len() as u64, times / 2);
    let cost_with = |sums_of_half| doubling_cost(sums_of_half, positions, width, budget);
    let doubling_cost = cost_with(sums_of_half);
    if is_dense && recurrence_cost < doubling_cost {
        budget.plan(recurrence_cost)?;
        return by_recurrence(die, times, width, budget);
    }
    if !die.has_gaps() {
        budget.plan(doubling_cost)?;
    }
    // With gaps in the die, the cost of doubling depends on how many sums coincide. So start
    // doubling, and change to the multinomial theorem as soon as that looks cheaper.
    let multinomial_cost = multinomial::cost(die, times, width, budget);
    let mut sum = die.clone();
    for later_doublings in (0..times.ilog2()).rev() {
        // Doubling a table of n sums gives at least 2n − 1, so n − 1 at least doubles each time.
        let fewest_sums_of_half = (sum.len() - 1) as f64 * 2_f64.powi(later_doublings as i32);
        let least_cost = cost_with(fewest_sums_of_half) / 2.0;
        if let Some(cost) = multinomial_cost.filter(|&cost| cost < least_cost) {
            budget.plan(cost)?;
            return multinomial::repeated(die, times, budget);
        }
        budget.plan(least_cost)?;
        sum = doubled(&sum, die, times >> later_doublings, budget)?;
    }
    Ok(sum)
}

/// The memory of `outcomes` counts of `width` words.
fn bytes(outcomes: f64, width: f64) -> f64 {
    outcomes * width * size_of::<Word>() as f64
}

/// The cost of one term of Miller's recurrence, for counts of `width` words.
fn term_cost(die: &Table, width: f64) -> f64 {
    100.0 + 2.0 * words::product_cost(width, die.width())
}

/// The cost of repeated doubling, for a sum on a lattice of `positions` values with counts of
/// `width` words. Most of it is the last addition, of two tables with `sums_of_half` outcomes each.
fn doubling_cost(sums_of_half: f64, positions: f64, width: f64, budget: &Budget) -> f64 {
    let pairs_cost = sums_of_half.powi(2) * words::product_cost(width / 2.0, width / 2.0);
    if kronecker::MEMORY_FACTOR * bytes(positions, width) > budget.free_memory() {
        return pairs_cost;
    }
    let packed_width = positions * width / 2.0;
    let kronecker_cost = 1.6 * words::product_cost(packed_width, packed_width);
    pairs_cost.min(kronecker_cost)
}

/// The number of multisets of `size` things of `kinds` kinds, which bounds the number of their
/// sums. It is an estimate for costs: a number far beyond any budget is understated.
pub(crate) fn multisets(kinds: u64, size: u64) -> f64 {
    const MAX_FACTORS: u64 = 200;
    let dividers = kinds.saturating_sub(1);
    let smaller = size.min(dividers);
    let larger = size.max(dividers);
    (1..=smaller.min(MAX_FACTORS))
        .map(|index| (larger + index) as f64 / index as f64)
        .product()
}

/// The sum of `times` rolls from `half`, the sum of `times / 2`, as in exponentiation by squaring.
fn doubled(half: &Table, die: &Table, times: u64, budget: &Budget) -> Result<Table> {
    let doubled = add(half, half, budget)?;
    if times % 2 == 1 {
        add(&doubled, die, budget)
    } else {
        Ok(doubled)
    }
}

/// J. C. P. Miller's recurrence for the nth power c of a polynomial q, whose coefficients here are
/// the die's counts: k·q₀·cₖ = Σ (i(n+1) − k)·qᵢ·cₖ₋ᵢ. No count of the sum has over `width` words.
fn by_recurrence(die: &Table, times: u64, width: f64, budget: &Budget) -> Result<Table> {
    /// The words that a big integer takes besides its digits.
    const OVERHEAD_WORDS: f64 = 6.0;

    let position = |index: usize| ((die.value(index) - die.value(0)) / die.step()) as usize;
    let lowest_ways = die.ways_at(0);
    let higher_faces: Vec<(usize, Signed)> = (1..die.len())
        .map(|index| (position(index), die.ways_at(index).into()))
        .collect();
    let last = position(die.len() - 1) * times as usize;
    let row_cost = (higher_faces.len() + 3) as f64 * term_cost(die, width);

    let _lease = budget.lease(bytes(last as f64, width + OVERHEAD_WORDS))?;
    let mut counts = Vec::with_capacity(last + 1);
    counts.push(budget.power(&lowest_ways, times)?);
    for k in 1..=last {
        budget.spend(row_cost)?;
        let mut sum = Signed::ZERO;
        for &(i, ref ways) in &higher_faces {
            if i > k {
                break;
            }
            let factor = i as i64 * (times as i64 + 1) - k as i64;
            sum += ways * factor * &counts[k - i];
        }
        counts.push(sum.unsigned_abs() / (&lowest_ways * k));
    }

    let least_sum = die.value(0) * times as i64;
    let entries = counts
        .iter()
        .zip(0..)
        .map(|(ways, position)| (least_sum + position * die.step(), ways.as_words()));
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
        fn every_way_to_repeat_agrees_with_all_pairs(die in any_table(), times in 1..7u64) {
            let budget = Budget::default();
            let mut expected = entries(&die);
            for _ in 1..times {
                expected = slow_combine(&expected, &entries(&die), |x, y| x + y);
            }
            prop_assert_eq!(&entries(&repeated(&die, times, &budget)?), &expected);
            if times > 1 {
                let half = repeated(&die, times / 2, &budget)?;
                prop_assert_eq!(&entries(&doubled(&half, &die, times, &budget)?), &expected);
            }
            prop_assert_eq!(&entries(&multinomial::repeated(&die, times, &budget)?), &expected);
            prop_assert_eq!(&entries(&by_recurrence(&die, times, 20.0, &budget)?), &expected);
        }
    }
}
