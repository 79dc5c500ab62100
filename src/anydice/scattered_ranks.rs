//! The sum of sorted dice at ranks that are apart or repeated, as in `{1,3,5}@10d10`.
//!
//! It goes down through the faces and decides how many dice show each. The dice placed so far hold
//! the first ranks, so their number and their sum are all that need be kept.

use std::ops::Range;

use crate::budget::Budget;
use crate::count::Big;
use crate::distribution::bounds::Bounds;
use crate::distribution::multisets;
use crate::distribution::operator::in_range;
use crate::distribution::table::Table;
use crate::distribution::table_builder::{Lattice, TableBuilder};
use crate::error::Result;

/// The work of placing some dice, besides that of the sums that are moved.
const WORK_PER_STEP: f64 = 100.0;

/// The sum of `size` sorted dice at the ranks in `ranges`, where rank 0 is the highest. A rank
/// counts once for each range that holds it. Neither `die` nor `ranges` may be empty.
pub(super) fn sum_of_ranks(
    die: &Table,
    size: u64,
    ranges: &[Range<u64>],
    budget: &Budget,
) -> Result<Table> {
    let total = budget.power(die.ways(), size)?;
    let reach = ranges.iter().map(|ranks| ranks.end).max().unwrap_or(0);
    budget.plan(WORK_PER_STEP * die.len() as f64 * (reach as f64).powi(2) / 2.0)?;
    let weights = weights_before(ranges, reach, budget)?;
    let reach = reach as usize;

    // One builder for each number of dice placed. In the last, the other dice do not matter.
    let builder = |placed: usize| sums_for(die, placed, weights[placed], &total, budget);
    let mut sums = (0..=reach).map(builder).collect::<Result<Vec<_>>>()?;
    sums[0].add(0, &[1], &[1])?;
    let mut ways_left = die.ways().clone();
    for index in (0..die.len()).rev() {
        let face = die.value(index);
        let face_ways = die.ways_at(index);
        let lower_ways = &ways_left - &face_ways;
        // From the most dice placed down, so that no throw takes this face twice.
        for placed in (0..reach).rev() {
            let (earlier, later) = sums.split_at_mut(placed + 1);
            let mut place = |showing: usize, ways: &Big| {
                let shift = face * (weights[placed + showing] - weights[placed]);
                later[showing - 1].add_shifted(&earlier[placed], shift, ways, budget)
            };
            let free = size - placed as u64;
            let open_ranks = reach - placed;
            // The ways for `showing` of the free dice to show the face.
            let mut ways = Big::ONE;
            // By Horner's rule, the ways of all the throws that leave a rank open.
            let mut open_ways = Big::ONE;
            // No die can be lower than the lowest face, so that leaves no rank open.
            for showing in (1..open_ranks).take_while(|_| index > 0) {
                budget.spend(WORK_PER_STEP)?;
                ways = budget.product(&ways, &face_ways)? * (free + 1 - showing as u64) / showing;
                open_ways = budget.product(&open_ways, &lower_ways)? + &ways;
                place(showing, &ways)?;
            }
            let surely_lower = budget.power(&lower_ways, free + 1 - open_ranks as u64)?;
            let open_ways = budget.product(&open_ways, &surely_lower)?;
            place(open_ranks, &(budget.power(&ways_left, free)? - open_ways))?;
        }
        ways_left = lower_ways;
    }
    sums.swap_remove(reach).into_table(budget)
}

/// For each rank from 0 to `reach`, how often the ranks before it occur in `ranges`, in total.
fn weights_before(ranges: &[Range<u64>], reach: u64, budget: &Budget) -> Result<Vec<i64>> {
    let weight_before = |rank: u64| {
        budget.spend(ranges.len() as f64)?;
        let counted = |ranks: &Range<u64>| ranks.end.min(rank).saturating_sub(ranks.start);
        Ok(ranges.iter().map(counted).sum::<u64>() as i64)
    };
    (0..=reach).map(weight_before).collect()
}

/// A builder for the sums of `placed` dice, which count `weight` times all together.
fn sums_for(
    die: &Table,
    placed: usize,
    weight: i64,
    total: &Big,
    budget: &Budget,
) -> Result<TableBuilder> {
    let sum_of = |index| in_range(i128::from(die.value(index)) * i128::from(weight));
    let bounds = Bounds {
        low: sum_of(0)?,
        high: sum_of(die.len() - 1)?,
    };
    let throws = multisets(die.len() as u64, placed as u64);
    TableBuilder::on_lattice(Lattice { bounds, step: 1 }, throws, total, budget)
}
