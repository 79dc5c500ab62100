//! Horner's rule for any die.

use super::{PASS_WORK, RolledSum};
use crate::budget::Budget;
use crate::count::{self, Big, Word, words};
use crate::distribution::table::Table;
use crate::error::Result;

impl RolledSum<'_> {
    /// The table of the sum. `value_of` maps a row to its sum, and a count has at most `words`
    /// words. Each die moves the rows up within one array, skipping the many that have no ways.
    pub(super) fn by_products(
        &self,
        value_of: impl Fn(usize) -> i64,
        words: f64,
        budget: &Budget,
    ) -> Result<Table> {
        let rows = self.rows_for(self.most_dice as f64);
        let _lease = budget.lease(rows * (words * size_of::<Word>() as f64 + 1.0))?;
        let width = words as usize;
        let mut counts = vec![0; rows as usize * width];
        let mut has_ways = vec![false; rows as usize];
        let faces = self.faces();
        let mut power_of_total = Big::ONE;
        let mut moving = Vec::new();
        for dice_added in 0..=self.most_dice {
            let zero_row = (self.reach_down * dice_added as i64) as usize;
            let ways_of_count = self.ways_to_throw(self.most_dice - dice_added);
            let term = budget.product(&ways_of_count, &power_of_total)?;
            words::add_product(
                &mut counts[zero_row * width..][..width],
                term.as_words(),
                &[1],
            );
            has_ways[zero_row] = true;
            if dice_added == self.most_dice {
                break;
            }
            power_of_total *= self.die.ways();
            let words = count::word_count(&power_of_total) + count::word_count(self.counts.ways());
            let used_words = width.min(words as usize);
            let row_work = self.row_work(words);
            budget.spend(PASS_WORK)?;
            for row in (0..self.rows_for(dice_added as f64) as usize).rev() {
                if !std::mem::take(&mut has_ways[row]) {
                    continue;
                }
                budget.spend(row_work)?;
                let source = &mut counts[row * width..][..used_words];
                moving.clear();
                moving.extend(source.iter_mut().map(std::mem::take));
                let moving = words::trimmed(&moving);
                for (shift, ways) in &faces {
                    let target = &mut counts[(row + shift) * width..][..width];
                    words::add_product(target, moving, ways.as_words());
                    has_ways[row + shift] = true;
                }
            }
        }
        let entries = counts.chunks_exact(width).map(words::trimmed).enumerate();
        let entries = entries.map(|(row, ways)| (value_of(row), ways));
        Table::from_ascending(entries, has_ways.len(), words, budget)
    }
}
