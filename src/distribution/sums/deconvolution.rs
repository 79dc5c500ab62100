//! Removes one listed die from a sum, by the long division of polynomials.
//!
//! Let w(j) be the weight of the face that is j above the lowest, c the counts with the die, and b
//! the counts without it. Then b(k) = (c(k) − w(1)·b(k − 1) − w(2)·b(k − 2) − …) / w(0), and the
//! division is exact. The cost of a count grows with the number of ranges of equally weighted
//! faces, and not with the number of faces.

use crate::budget::Budget;
use crate::count::{Big, Word};
use crate::distribution::FaceList;
use crate::distribution::bounds::Bounds;
use crate::distribution::table::Table;
use crate::error::Result;

/// The words that a big integer takes besides its digits.
const OVERHEAD_WORDS: f64 = 6.0;

/// The table that gives `sum` when one die with `faces` is added. No face may have the weight 0.
///
/// Only the lowest face leads to the least sum, so that sum's ways, over the face's weight, are the
/// first count. What this count gives to the higher sums is taken off them, and so on upwards.
pub(crate) fn without_die(sum: &Table, faces: &FaceList, budget: &Budget) -> Result<Table> {
    let lowest = faces.ranges()[0];
    let width = sum.width();
    let term_cost = 100.0 + 6.0 * width;
    let bytes_per_sum = 3.0 * (width + OVERHEAD_WORDS) * size_of::<Word>() as f64;
    let _lease = budget.lease(sum.len() as f64 * bytes_per_sum)?;
    budget.plan(sum.len() as f64 * term_cost)?;

    // A range of faces gives the same ways to a run of sums, so only the run's ends are marked.
    let mut starting = vec![Big::ZERO; sum.len() + 1];
    let mut ending = starting.clone();
    let mut given = Big::ZERO;
    let mut counts = Vec::new();
    for index in 0..sum.len() {
        budget.spend(term_cost)?;
        given += std::mem::take(&mut starting[index]);
        given -= std::mem::take(&mut ending[index]);
        let ways = (sum.ways_at(index) - &given) / lowest.weight;
        if ways.is_zero() {
            continue;
        }
        budget.spend(faces.ranges().len() as f64 * term_cost)?;
        let value = sum.value(index) - lowest.low;
        for range in faces.ranges() {
            let reached = sum.indices(Bounds {
                low: value + range.low,
                high: value + range.high,
            });
            let gift = &ways * range.weight;
            starting[reached.start.max(index + 1)] += &gift;
            ending[reached.end] += gift;
        }
        counts.push((value, ways));
    }
    let entries = counts.iter().map(|(value, ways)| (*value, ways.as_words()));
    Table::from_ascending(entries, counts.len(), width, budget)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::distribution::{ListedDice, die, sums};
    use crate::testing::{any_face_ranges, any_table, entries, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn removing_a_die_undoes_adding_it(table in any_table(), ranges in any_face_ranges()) {
            let budget = Budget::default();
            let sum = sums::add(&table, &die::with_faces(&ranges, &budget)?, &budget)?;
            let faces = ListedDice::new(1, &ranges).unwrap().faces;
            prop_assert_eq!(entries(&without_die(&sum, &faces, &budget)?), entries(&table));
        }
    }
}
