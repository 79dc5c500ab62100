//! Horner's rule for a die whose faces are consecutive, and have one way each.

use super::{PASS_WORK, RolledSum};
use crate::budget::Budget;
use crate::count::{self, Big, Word};
use crate::distribution::packed_counts::PackedCounts;
use crate::distribution::table::Table;
use crate::error::Result;

impl RolledSum<'_> {
    /// The table of the sum. `value_of` maps a row to its sum. No count has over `words` words.
    pub(super) fn by_running_sums(
        &self,
        value_of: impl Fn(usize) -> i64,
        words: f64,
        budget: &Budget,
    ) -> Result<Table> {
        let rows = self.rows_for(self.most_dice as f64);
        let mut sums = PackedCounts::with_capacity(rows, words + 1.0, budget)?;
        let mut next = PackedCounts::with_capacity(rows, words + 1.0, budget)?;
        let faces = self.faces();

        sums.push(&[]);
        let mut power_of_total = Big::ONE;
        let mut current;
        let mut dice_added = 0;
        loop {
            let ways_of_count = self.ways_to_throw(self.most_dice - dice_added);
            let zero_row = (self.reach_down * dice_added as i64) as usize;
            let at_zero =
                sums.number(zero_row) + budget.product(&ways_of_count, &power_of_total)?;
            current = PartialCounts {
                counts: &sums,
                zero_row,
                at_zero,
            };
            if dice_added == self.most_dice {
                break;
            }
            power_of_total *= self.die.ways();
            let words = count::word_count(&power_of_total) + count::word_count(self.counts.ways());
            self.add_die(&current, &faces, words, &mut next, budget)?;
            std::mem::swap(&mut sums, &mut next);
            dice_added += 1;
        }
        drop(next);
        let entries = (0..sums.len()).map(|row| (value_of(row), current.get(row)));
        Table::from_ascending(entries, sums.len(), words, budget)
    }

    /// Writes `rows` with one more die into `out`. No count has more than `words` machine words.
    fn add_die(
        &self,
        rows: &PartialCounts<'_>,
        faces: &[(usize, Big)],
        words: f64,
        out: &mut PackedCounts,
        budget: &Budget,
    ) -> Result<()> {
        let least_shift = faces[0].0;
        let row_work = self.row_work(words);
        budget.spend(PASS_WORK)?;
        out.clear();
        for row in 0..rows.counts.len() + (self.reach_down + self.reach_up) as usize {
            budget.spend(row_work)?;
            let entering = rows.before(row, least_shift);
            let leaving = rows.before(row, least_shift + faces.len());
            out.push_cumulative(1, entering, leaving);
        }
        Ok(())
    }
}

/// The counts so far, with the newest term added at the sum 0.
struct PartialCounts<'a> {
    counts: &'a PackedCounts,
    zero_row: usize,
    at_zero: Big,
}

impl PartialCounts<'_> {
    fn get(&self, row: usize) -> &[Word] {
        if row == self.zero_row {
            self.at_zero.as_words()
        } else {
            self.counts.get(row)
        }
    }

    /// The count `distance` rows before `row`, or zero if there is no such row.
    fn before(&self, row: usize, distance: usize) -> &[Word] {
        match row.checked_sub(distance) {
            Some(row) if row < self.counts.len() => self.get(row),
            _ => &[],
        }
    }
}
