//! Horner's rule for a die that scores nothing, or one of two amounts, such as a hit or a critical.
//!
//! The rule only finds how many dice score. The binomial theorem then splits those between the two
//! amounts, so the work does not depend on how far apart these are.

use super::RolledSum;
use crate::budget::Budget;
use crate::count::{self, Big, Word, ways_to_show, words};
use crate::distribution::bounds::Bounds;
use crate::distribution::table::Table;
use crate::distribution::table_builder::TableBuilder;
use crate::error::Result;

impl RolledSum<'_> {
    /// The work of [`Self::by_thinning`]. Infinite unless the die has a face 0 and two others.
    pub(super) fn work_of_thinning(&self) -> f64 {
        if self.die.len() != 3 || self.die.indices(Bounds::point(0)).is_empty() {
            return f64::INFINITY;
        }
        (self.most_dice as f64 + 2.0).powi(2) / 2.0 * self.work_of_a_split()
    }

    /// The work for one way to split the scoring dice between the two amounts.
    fn work_of_a_split(&self) -> f64 {
        let words = self.words();
        600.0 + 20.0 * words + words::product_cost(words, words / 3.0)
    }

    /// The table of the sum, for a die with a face 0 and two others.
    pub(super) fn by_thinning(&self, budget: &Budget) -> Result<Table> {
        let row_bytes = self.words() * size_of::<Word>() as f64;
        let _lease = budget.lease(3.0 * self.most_dice as f64 * row_bytes)?;
        let faces = self.die.entries();
        let (blank, scoring): (Vec<_>, Vec<_>) = faces.partition(|&(face, _)| face == 0);
        let ([(_, blank_ways)], [(low, low_ways), (high, high_ways)]) = (&blank[..], &scoring[..])
        else {
            unreachable!("the work for any other die is infinite")
        };

        let throws = budget.power(self.die.ways(), self.most_dice)?;
        let mut sums =
            TableBuilder::scattered(&budget.product(self.counts.ways(), &throws)?, budget)?;
        let mut powers_of_low = vec![Big::ONE];
        for (scoring_dice, ways) in (0..).zip(self.ways_to_score(blank_ways, budget)?) {
            for (highs, ways) in ways_to_show(ways, scoring_dice, high_ways) {
                budget.spend(self.work_of_a_split())?;
                let lows = scoring_dice - highs;
                let sum = high * highs as i64 + low * lows as i64;
                sums.add(
                    sum,
                    ways.as_words(),
                    powers_of_low[lows as usize].as_words(),
                )?;
            }
            powers_of_low.push(&powers_of_low[scoring_dice as usize] * low_ways);
        }
        sums.into_table(budget)
    }

    /// At index m, the ways for exactly m dice to score, counting each scoring die as one way.
    fn ways_to_score(&self, blank_ways: &Big, budget: &Budget) -> Result<Vec<Big>> {
        let mut ways: Vec<Big> = Vec::new();
        let mut power_of_total = Big::ONE;
        for dice in (0..=self.most_dice).rev() {
            budget.spend(ways.len() as f64 * (40.0 + 3.0 * count::word_count(&power_of_total)))?;
            let mut with_one_fewer = budget.product(&self.ways_to_throw(dice), &power_of_total)?;
            for ways in &mut ways {
                let with_blank = &*ways * blank_ways + with_one_fewer;
                with_one_fewer = std::mem::replace(ways, with_blank);
            }
            ways.push(with_one_fewer);
            power_of_total *= self.die.ways();
        }
        Ok(ways)
    }
}
