//! The sum of many dice with few faces that lie far apart, from how many dice show each face.
//!
//! Such sums seldom coincide, so there is nothing for a convolution to merge.

use super::multisets;
use crate::budget::Budget;
use crate::count::{self, Big, ways_to_show};
use crate::distribution::table::Table;
use crate::distribution::table_builder::TableBuilder;
use crate::error::Result;

/// The most faces for this method, since each face is a level of recursion.
const MAX_FACES: usize = 16;

/// The cost of one choice of how many dice show each face, with counts of `width` words.
fn multiset_cost(width: f64) -> f64 {
    600.0 + 20.0 * width
}

/// The cost of [`repeated`], for counts of `width` words. `None` if it might not fit in memory.
pub(super) fn cost(die: &Table, times: u64, width: f64, budget: &Budget) -> Option<f64> {
    let multisets = multisets(die.len() as u64, times);
    // Each count is held twice, beside its place in a hash table.
    let bytes = multisets * (130.0 + 18.0 * width);
    (die.len() <= MAX_FACES && bytes < budget.free_memory())
        .then(|| multisets * multiset_cost(width))
}

/// The sum of `times` rolls of a die. Every sum must be in range.
pub(super) fn repeated(die: &Table, times: u64, budget: &Budget) -> Result<Table> {
    let all_ways = budget.power(die.ways(), times)?;
    let mut sums = MultisetWalk {
        die,
        builder: TableBuilder::scattered(&all_ways, budget)?,
        cost_each: multiset_cost(count::word_count(&all_ways)),
        budget,
    };
    sums.add(die.len() - 1, times, 0, Big::ONE)?;
    sums.builder.into_table(budget)
}

struct MultisetWalk<'a> {
    die: &'a Table,
    builder: TableBuilder,
    cost_each: f64,
    budget: &'a Budget,
}

impl MultisetWalk<'_> {
    /// Adds every way for the `remaining` dice to show the face at `index` or lower ones, given
    /// that the other dice make `sum` in `ways` ways.
    fn add(&mut self, index: usize, remaining: u64, sum: i64, ways: Big) -> Result<()> {
        let face = self.die.value(index);
        let face_ways = self.die.ways_at(index);
        if index == 0 || remaining == 0 {
            self.budget.spend(self.cost_each)?;
            let last_ways = self.budget.power(&face_ways, remaining)?;
            let sum = sum + face * remaining as i64;
            return self.builder.add(sum, ways.as_words(), last_ways.as_words());
        }
        for (showing, ways) in ways_to_show(ways, remaining, &face_ways) {
            self.add(
                index - 1,
                remaining - showing,
                sum + face * showing as i64,
                ways,
            )?;
        }
        Ok(())
    }
}
