//! The sum of the highest k of n like dice, by Horner's rule.
//!
//! Fix the k-th highest value t, and the number a < k of dice above it. The sum is k·t plus the
//! excess of those a dice over t. Going from a = k − 1 down to 0, each step adds one die.

use crate::budget::Budget;
use crate::count::{self, Big, ways_to_show, words};
use crate::distribution::bounds::Bounds;
use crate::distribution::packed_counts::PackedCounts;
use crate::distribution::table::Table;
use crate::distribution::table_builder::{Lattice, TableBuilder};
use crate::error::Result;

/// Whether [`sum`] can be used. It adds a die by a sliding window, so the faces above any value
/// must be evenly spaced and equally likely. Only the lowest face may have another weight.
pub(super) fn applies_to(die: &Table) -> bool {
    !die.has_gaps() && (2..die.len()).all(|index| die.ways_at(index) == die.ways_at(1))
}

/// The estimated work of the steps of Horner's rule.
#[derive(Clone, Copy)]
struct Costs {
    /// The cost of writing one count of the polynomial.
    per_count: f64,
    /// The cost of the coefficient in one step of Horner's rule.
    coefficient: f64,
}

impl Costs {
    /// The costs if a count takes `width` machine words.
    fn new(width: f64) -> Self {
        Self {
            per_count: 15.0 + 2.0 * width,
            coefficient: 300.0 + words::product_cost(width, width / 2.0),
        }
    }

    /// The cost of one step of Horner's rule that writes this many counts.
    fn step(self, counts: f64) -> f64 {
        self.coefficient + counts * self.per_count
    }

    /// The cost of all steps: `kept` for each face. The largest writes `max_counts` counts, and the
    /// average step about a quarter as many.
    fn total(self, faces: usize, kept: u64, max_counts: f64) -> f64 {
        faces as f64 * kept as f64 * self.step((max_counts + 2.0) / 4.0)
    }
}

/// The sum of the highest `kept` of `dice` dice, where `kept` is from 1 to `dice`. `ways` is the
/// number of all throws.
pub(super) fn sum(die: &Table, dice: u64, kept: u64, ways: &Big, budget: &Budget) -> Result<Table> {
    let faces = die.len();
    let sum_if_all_show = |index: usize| die.value(index) * kept as i64;
    if faces == 1 {
        return Table::single(sum_if_all_show(0), ways, budget);
    }
    let width = count::word_count(ways);
    let costs = Costs::new(width);
    let max_counts = (kept - 1) as f64 * (faces - 1) as f64 + 1.0;
    budget.plan(costs.total(faces, kept, max_counts))?;

    let bounds = Bounds {
        low: sum_if_all_show(0),
        high: sum_if_all_show(faces - 1),
    };
    let lattice = Lattice {
        bounds,
        step: die.step(),
    };
    let mut sums = TableBuilder::on_lattice(lattice, f64::INFINITY, ways, budget)?;
    let mut excess = Excess::with_capacity(max_counts, width, budget)?;
    // For each a < k, the ways to choose the a dice above t, times the weights of their faces.
    let choices_above: Vec<Big> = ways_to_show(Big::ONE, dice, &die.ways_at(1))
        .take(kept as usize)
        .map(|(_, ways)| ways)
        .collect();

    // The index of t, the lowest kept value.
    for threshold in 0..faces {
        let faces_above = faces - 1 - threshold;
        let mut not_above = DiceNotAbove::new(die, threshold, dice - kept, budget)?;
        excess.counts.clear();
        for choices in choices_above.iter().rev() {
            budget.spend(costs.step((excess.counts.len() + faces_above) as f64))?;
            not_above.add_die();
            excess.horner_step(&(&not_above.ways * choices), faces_above);
        }
        budget.spend(excess.counts.len() as f64 * costs.per_count)?;
        for (steps, ways) in (0..).zip(excess.counts.iter()) {
            sums.add(sum_if_all_show(threshold) + steps * die.step(), ways, &[1])?;
        }
    }
    sums.into_table(budget)
}

/// The polynomial that Horner's rule builds: the ways for the dice above t to exceed it by each
/// number of steps in all.
struct Excess {
    counts: PackedCounts,
    /// Where the next counts are written, so that no step allocates.
    spare: PackedCounts,
}

impl Excess {
    fn with_capacity(rows: f64, width: f64, budget: &Budget) -> Result<Self> {
        Ok(Self {
            counts: PackedCounts::with_capacity(rows, width, budget)?,
            spare: PackedCounts::with_capacity(rows, width, budget)?,
        })
    }

    /// Multiplies by `x + x² + … + x^faces`, which adds a die above t, and then adds `constant`.
    fn horner_step(&mut self, constant: &Big, faces: usize) {
        self.spare.clear();
        self.spare.push(constant.as_words());
        if faces > 0 && self.counts.len() > 0 {
            push_with_die(&mut self.spare, &self.counts, faces);
        }
        std::mem::swap(&mut self.counts, &mut self.spare);
    }
}

/// Appends the convolution of `counts` with a die of `faces` faces, by a sliding window.
fn push_with_die(out: &mut PackedCounts, counts: &PackedCounts, faces: usize) {
    let count_or_zero = |index: usize| {
        if index < counts.len() {
            counts.get(index)
        } else {
            &[]
        }
    };
    out.push(count_or_zero(0));
    for index in 1..counts.len() + faces - 1 {
        let entering = count_or_zero(index);
        // An index before the first wraps round to one beyond the last, which is zero as well.
        let leaving = count_or_zero(index.wrapping_sub(faces));
        out.push_cumulative(1, entering, leaving);
    }
}

/// The dice that show t or less. For t to be the lowest kept value, at most `dropped` of them may
/// show less.
struct DiceNotAbove {
    dice: u64,
    dropped: u64,
    /// The ways for one die to show t.
    weight_at: Big,
    /// The ways for one die to show t or less.
    weight_at_or_below: Big,
    /// The ways for these dice to show t or less, with at most `dropped` of them less.
    ways: Big,
    /// The ways that exactly `dropped` of these dice are below t, and so is the next: one too many.
    too_many_below: Big,
}

impl DiceNotAbove {
    /// Starts with `dropped` dice, which may all be below t. `threshold` is the index of t.
    fn new(die: &Table, threshold: usize, dropped: u64, budget: &Budget) -> Result<Self> {
        let weight_below = die.ways_in(0..threshold);
        let weight_at_or_below = die.ways_in(0..threshold + 1);
        let ways = budget.power(&weight_at_or_below, dropped)?;
        let too_many_below = budget.power(&weight_below, dropped + 1)?;
        Ok(Self {
            dice: dropped,
            dropped,
            weight_at: die.ways_at(threshold),
            weight_at_or_below,
            ways,
            too_many_below,
        })
    }

    /// Updates `ways` for one more die that shows t or less, leaving out `too_many_below`.
    fn add_die(&mut self) {
        self.ways = &self.ways * &self.weight_at_or_below - &self.too_many_below;
        self.dice += 1;
        let dice_at_threshold = self.dice - self.dropped;
        self.too_many_below =
            &self.too_many_below * &self.weight_at * self.dice / dice_at_threshold;
    }
}
