//! The sum of the highest k of n like dice, by Horner's rule.
//!
//! Fix the k-th highest value t, and the number a < k of dice above it. The sum is k·t plus the
//! excess of those a dice over t. Going from a = k − 1 down to 0, each step adds one die.

use super::descent::ways_to_show;
use crate::budget::Budget;
use crate::count::{self, Big, words};
use crate::distribution::bounds::Bounds;
use crate::distribution::packed_counts::PackedCounts;
use crate::distribution::table::Table;
use crate::distribution::table_builder::{Lattice, TableBuilder};
use crate::error::Result;

/// Adding a die is a running sum only if the faces above any value are evenly spaced and equally likely.
pub(super) fn suits(die: &Table) -> bool {
    !die.has_gaps() && (2..die.len()).all(|index| die.ways_at(index) == die.ways_at(1))
}

/// `ways` is the number of all rolls, and `kept` is from 1 to `dice`.
pub(super) fn sum(die: &Table, dice: u64, kept: u64, ways: &Big, budget: &Budget) -> Result<Table> {
    let (faces, width) = (die.len(), count::word_count(ways));
    let lowest = die.value(0) * kept as i64;
    if faces == 1 {
        return Table::single(lowest, ways, budget);
    }
    let longest = (kept - 1) as f64 * (faces - 1) as f64 + 1.0;
    let (row_cost, step_cost) = (
        15.0 + 2.0 * width,
        300.0 + words::product_cost(width, width / 2.0),
    );
    budget.plan(faces as f64 * kept as f64 * (step_cost + (longest + 2.0) / 4.0 * row_cost))?;
    let bounds = Bounds {
        low: lowest,
        high: die.value(faces - 1) * kept as i64,
    };
    let mut sums = TableBuilder::over(
        Lattice {
            bounds,
            step: die.step(),
        },
        f64::INFINITY,
        ways,
        budget,
    )?;
    let (mut excess, mut next) = (
        PackedCounts::with_room(longest, width, budget)?,
        PackedCounts::with_room(longest, width, budget)?,
    );
    let above: Vec<_> = ways_to_show(Big::ONE, dice, &die.ways_at(1))
        .take(kept as usize)
        .collect();

    for index in 0..faces {
        let faces_above = faces - 1 - index;
        let mut others = Others::new(die, index, dice - kept, budget)?;
        excess.clear();
        for (_, ways_above) in above.iter().rev() {
            budget.spend(step_cost + (excess.len() + faces_above) as f64 * row_cost)?;
            next.clear();
            next.push((others.with_one_more() * ways_above).as_words());
            if faces_above > 0 && excess.len() > 0 {
                push_with_die(&mut next, &excess, faces_above);
            }
            std::mem::swap(&mut excess, &mut next);
        }
        budget.spend(excess.len() as f64 * row_cost)?;
        for (steps, ways) in (0..).zip(excess.iter()) {
            sums.add(
                die.value(index) * kept as i64 + steps * die.step(),
                ways,
                &[1],
            )?;
        }
    }
    sums.into_table(budget)
}

/// Appends the counts with a die of so many faces added.
fn push_with_die(out: &mut PackedCounts, counts: &PackedCounts, faces: usize) {
    let count = |index: usize| {
        if index < counts.len() {
            counts.get(index)
        } else {
            &[]
        }
    };
    out.push(count(0));
    for index in 1..counts.len() + faces - 1 {
        out.push_running(1, count(index), count(index.wrapping_sub(faces)));
    }
}

/// The ways for the dice that are not above t to show t or less, with at most `dropped` of them less.
struct Others {
    dice: u64,
    dropped: u64,
    at: Big,
    at_or_below: Big,
    ways: Big,
    /// The ways that have `dropped` dice below t, times those for one more die to be below it.
    one_too_many: Big,
}

impl Others {
    fn new(die: &Table, index: usize, dropped: u64, budget: &Budget) -> Result<Self> {
        let at_or_below = die.ways_in(0..index + 1);
        let (ways, one_too_many) = (
            budget.power(&at_or_below, dropped)?,
            budget.power(&die.ways_in(0..index), dropped + 1)?,
        );
        Ok(Self {
            dice: dropped,
            dropped,
            at: die.ways_at(index),
            at_or_below,
            ways,
            one_too_many,
        })
    }

    fn with_one_more(&mut self) -> &Big {
        self.ways = &self.ways * &self.at_or_below - &self.one_too_many;
        self.dice += 1;
        self.one_too_many = &self.one_too_many * &self.at * self.dice / (self.dice - self.dropped);
        &self.ways
    }
}
