//! The total of a rolled number of like dice, by Horner's rule.
//!
//! Write D for the die as a polynomial, T for its total, wₙ for the ways to throw n dice, and N for
//! the most dice. The counts are the coefficients of Σ wₙ·Tᴺ⁻ⁿ·Dⁿ. Going from n = N down to 0, each
//! step adds one die to all that went before, and then one term at the sum 0. So no two long counts
//! are ever multiplied.

mod products;
mod running_sums;
mod thinning;

use super::operator::in_range;
use super::table::Table;
use crate::budget::Budget;
use crate::count::{self, Big, Word, words};
use crate::error::Result;

/// The work of adding one die, besides that for each row.
const PASS_WORK: f64 = 500.0;

/// The sum of a rolled number of dice. A row is the count of one sum; the rows' sums are `step`
/// apart, and include 0.
pub(super) struct RolledSum<'a> {
    counts: &'a Table,
    die: &'a Table,
    most_dice: u64,
    step: i64,
    /// How far one die can go below 0 and above it, in steps.
    reach_down: i64,
    reach_up: i64,
    /// Whether the faces are consecutive rows of one way each, so that a running sum adds a die.
    is_plain_die: bool,
}

impl<'a> RolledSum<'a> {
    /// The sum of `counts` rolls of `die`. Neither may be empty, and `counts` is never negative.
    pub(super) fn new(counts: &'a Table, die: &'a Table) -> Self {
        let faces = die.lattice();
        let step = num_integer::gcd(faces.step, faces.bounds.low).max(1);
        Self {
            counts,
            die,
            most_dice: counts.value(counts.len() - 1).unsigned_abs(),
            step,
            reach_down: -faces.bounds.low.min(0) / step,
            reach_up: faces.bounds.high.max(0) / step,
            is_plain_die: die.step() == step
                && die.uniform_ways().is_some_and(|ways| ways.is_one()),
        }
    }

    /// How many rows it takes to hold every sum of up to `dice` dice.
    fn rows_for(&self, dice: f64) -> f64 {
        dice * (self.reach_down + self.reach_up) as f64 + 1.0
    }

    /// The size of the result's total, in bits.
    fn bits(&self) -> f64 {
        count::log2(self.counts.ways()) + self.most_dice as f64 * count::log2(self.die.ways())
    }

    fn words(&self) -> f64 {
        self.bits() / f64::from(Word::BITS) + 1.0
    }

    /// The work of adding one die to one row whose count has `words` machine words.
    fn row_work(&self, words: f64) -> f64 {
        if self.is_plain_die {
            return 20.0 + 2.5 * words;
        }
        let product = words::product_cost(words, count::word_count(self.die.ways()));
        20.0 + self.die.len() as f64 * product
    }

    /// The work of [`Self::table`].
    pub(super) fn work(&self) -> f64 {
        self.work_die_by_die().min(self.work_of_thinning())
    }

    /// The work of adding the dice one at a time. The rows grow in number and in length together,
    /// so the average count has two thirds of the final words.
    fn work_die_by_die(&self) -> f64 {
        let passes = self.most_dice as f64;
        passes * (PASS_WORK + self.rows_for(passes / 2.0) * self.row_work(self.words() * 2.0 / 3.0))
    }

    /// The work without Horner's rule: a table for each number of dice, scaled and added up.
    pub(super) fn work_of_separate_sums(&self) -> f64 {
        let words = self.words();
        let is_plain_sum = self.is_plain_die || self.die.cumulative().shape().is_some();
        let terms = if is_plain_sum {
            1.0
        } else {
            self.die.len().min(20) as f64
        };
        let row_work =
            terms * (100.0 + 6.0 * words) + words::product_cost(words / 2.0, words / 2.0);
        let rows = |dice: i64| {
            let on_lattice = dice as f64 * (self.die.lattice().len() - 1.0) + 1.0;
            on_lattice.min(super::multisets(self.die.len() as u64, dice.unsigned_abs()))
        };
        self.counts
            .values()
            .map(|dice| 5_000.0 + rows(dice) * row_work)
            .sum()
    }

    /// The table of the sum, by the cheapest method. Its total is that of `counts` times Tᴺ.
    pub(super) fn table(&self, budget: &Budget) -> Result<Table> {
        let farthest =
            |steps: i64| in_range(i128::from(steps * self.step) * i128::from(self.most_dice));
        let lowest_sum = farthest(-self.reach_down)?;
        farthest(self.reach_up)?;
        let words = budget.words_for_bits(self.bits())?;
        budget.plan(self.work())?;
        let value_of = |row: usize| lowest_sum + row as i64 * self.step;
        if self.work_of_thinning() < self.work_die_by_die() {
            self.by_thinning(budget)
        } else if self.is_plain_die {
            self.by_running_sums(value_of, words, budget)
        } else {
            self.by_products(value_of, words, budget)
        }
    }

    /// The ways that the number of dice is `dice`: wₙ in the formula above.
    fn ways_to_throw(&self, dice: u64) -> Big {
        let index = self.counts.count_below(dice as i64);
        if self.counts.value(index) == dice as i64 {
            self.counts.ways_at(index)
        } else {
            Big::ZERO
        }
    }

    /// Each face as the rows by which it moves a sum, with its ways.
    fn faces(&self) -> Vec<(usize, Big)> {
        let shift = |face: i64| (face / self.step + self.reach_down) as usize;
        let faces = self.die.entries();
        faces.map(|(face, ways)| (shift(face), ways)).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::distribution::cumulative::DiceShape;
    use crate::testing::{Entries, any_table, entries, seeded, slow_combine};

    fn any_die() -> impl Strategy<Value = Table> {
        let plain = (1..6u64, -6..4i128).prop_map(|(faces, lowest)| {
            Table::of_dice(DiceShape { dice: 1, faces }, lowest, &Budget::default()).unwrap()
        });
        prop_oneof![plain, any_table()]
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn horners_rule_agrees_with_a_sum_for_each_count(counts in any_table(), die in any_die()) {
            let fewest = counts.value(0);
            let counts = counts.stretched(1, (fewest.rem_euclid(3) - fewest).into())?;
            let most_dice = counts.value(counts.len() - 1);
            let mut expected = Entries::new();
            let mut sums = Entries::from([(0, Big::ONE)]);
            for dice in 0..=most_dice {
                if let Some(ways) = entries(&counts).get(&dice) {
                    let factor = ways * die.ways().pow((most_dice - dice) as usize);
                    for (&sum, ways) in &sums {
                        *expected.entry(sum).or_default() += ways * &factor;
                    }
                }
                sums = slow_combine(&sums, &entries(&die), |sum, face| sum + face);
            }
            let table = RolledSum::new(&counts, &die).table(&Budget::default())?;
            prop_assert_eq!(entries(&table), expected);
        }

        #[test]
        fn thinning_agrees_with_adding_die_by_die(
            counts in any_table(),
            faces in [-9..0i64, 1..30i64],
            ways in [1..5 as Word, 1..5, 1..5],
        ) {
            let budget = Budget::default();
            let counts = counts.stretched(1, (-counts.value(0)).into())?;
            let sides = [(faces[0], &ways[..1]), (0, &ways[1..2]), (faces[1], &ways[2..])];
            let die = Table::from_ascending(sides, 3, 1.0, &budget)?;
            let sum = RolledSum::new(&counts, &die);
            let lowest = faces[0] * counts.value(counts.len() - 1);
            let value_of = |row| lowest + row as i64 * sum.step;
            let expected = sum.by_products(value_of, sum.words().floor(), &budget)?;
            prop_assert_eq!(entries(&sum.by_thinning(&budget)?), entries(&expected));
        }
    }
}
