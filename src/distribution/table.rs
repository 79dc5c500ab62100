//! The possible outcomes in ascending order, each with its exact number of ways.

use std::ops::Range;
use std::sync::Arc;

use super::bounds::Bounds;
use super::cumulative::{CumulativeCounts, DiceShape};
use super::operator::in_range;
use super::table_builder::{Lattice, TableBuilder};
use crate::budget::{Budget, Lease};
use crate::count::{self, Big, Word};
use crate::distribution::packed_counts::PackedCounts;
use crate::error::Result;

/// The cost of making a table, whatever its size.
const TABLE_COST: f64 = 300.0;

/// The cost of storing one outcome whose count has `width` words.
fn entry_cost(width: f64) -> f64 {
    30.0 + 3.0 * width
}

/// The cost of finding the ways of a range of outcomes, in counts of `width` words.
fn subtraction_cost(width: f64) -> f64 {
    20.0 + 3.0 * width
}

/// The cost in [`Table::filter_map`] of a run of `len` outcomes that have the same image.
fn run_cost(len: usize, width: f64) -> f64 {
    80.0 + subtraction_cost(width) + 10.0 * len as f64
}

/// Outcomes with their ways: immutable, and cheap to clone. No outcome has zero ways.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// The least outcome.
    start: i64,
    /// The greatest common divisor of the differences between outcomes; 1 if there are none.
    step: i64,
    /// `None` for a table without gaps, in which an outcome's position is its index.
    positions: Option<Arc<Positions>>,
    cumulative: Arc<CumulativeCounts>,
}

/// Where the outcomes of a table with gaps lie.
#[derive(Debug)]
struct Positions {
    /// Each outcome's number of steps from the start.
    steps: Vec<i64>,
    _lease: Lease,
}

impl Table {
    /// The sum of like dice, starting from `start`.
    pub(crate) fn of_dice(shape: DiceShape, start: i128, budget: &Budget) -> Result<Self> {
        Self::evenly_spaced(start, 1, CumulativeCounts::of_dice(shape, budget)?)
    }

    /// The table of the one outcome `value`. It is empty if `ways` is zero.
    pub(crate) fn single(value: i64, ways: &Big, budget: &Budget) -> Result<Self> {
        let width = count::word_count(ways);
        Self::from_ascending([(value, ways.as_words())], 1, width, budget)
    }

    pub(crate) fn empty(budget: &Budget) -> Result<Self> {
        Self::single(0, &Big::ZERO, budget)
    }

    /// Builds a table from at most `len` pairs of an outcome and its ways, in ascending order. The
    /// sum of the ways has at most `width` words. Outcomes with no ways are left out.
    pub(crate) fn from_ascending(
        entries: impl IntoIterator<Item = (i64, impl AsRef<[Word]>)>,
        len: usize,
        width: f64,
        budget: &Budget,
    ) -> Result<Self> {
        let mut rows = PackedCounts::with_capacity(len as f64, width, budget)?;
        let lease = budget.lease(len as f64 * size_of::<i64>() as f64)?;
        let mut values = Vec::with_capacity(len);
        budget.spend(TABLE_COST)?;
        for (value, ways) in entries {
            let ways = ways.as_ref();
            if ways.is_empty() {
                continue;
            }
            budget.spend(entry_cost(width))?;
            values.push(in_range(value.into())?);
            rows.push_cumulative(1, ways, &[]);
        }
        let start = values.first().copied().unwrap_or(0);
        let step = common_step(&values);
        let position = |value: i64| (value - start) / step;
        let has_gaps = values
            .last()
            .is_some_and(|&last| position(last) >= values.len() as i64);
        let positions = has_gaps.then(|| {
            let steps = values.into_iter().map(position).collect();
            Arc::new(Positions {
                steps,
                _lease: lease,
            })
        });
        Ok(Self {
            start,
            step,
            positions,
            cumulative: Arc::new(CumulativeCounts::from_rows(rows)),
        })
    }

    /// The table of `cumulative` on the outcomes `start`, `start + step`, … Fails if out of range.
    fn evenly_spaced(start: i128, step: i64, cumulative: CumulativeCounts) -> Result<Self> {
        let from_zero = Self {
            start: 0,
            step,
            positions: None,
            cumulative: Arc::new(cumulative),
        };
        from_zero.stretched(1, start)
    }

    pub(crate) fn len(&self) -> usize {
        self.cumulative.len()
    }

    pub(crate) fn step(&self) -> i64 {
        self.step
    }

    /// Whether some step between the least and the greatest outcome is not an outcome.
    pub(crate) fn has_gaps(&self) -> bool {
        self.positions.is_some()
    }

    pub(crate) fn cumulative(&self) -> &CumulativeCounts {
        &self.cumulative
    }

    /// The ways of all outcomes together.
    pub(crate) fn ways(&self) -> &Big {
        self.cumulative.ways()
    }

    /// The most words that any count takes, for estimates of cost.
    pub(crate) fn width(&self) -> f64 {
        count::word_count(self.ways())
    }

    pub(crate) fn ways_at(&self, index: usize) -> Big {
        self.cumulative.between(index, index + 1)
    }

    pub(crate) fn ways_in(&self, indices: Range<usize>) -> Big {
        self.cumulative.between(indices.start, indices.end)
    }

    /// How many steps an outcome lies from the start.
    fn position(&self, index: usize) -> i64 {
        match &self.positions {
            Some(positions) => positions.steps[index],
            None => index as i64,
        }
    }

    pub(crate) fn value(&self, index: usize) -> i64 {
        self.start + self.step * self.position(index)
    }

    pub(crate) fn values(&self) -> impl DoubleEndedIterator<Item = i64> + ExactSizeIterator {
        (0..self.len()).map(|index| self.value(index))
    }

    /// Each outcome with its ways, ascending.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (i64, Big)> {
        (0..self.len()).map(|index| (self.value(index), self.ways_at(index)))
    }

    /// The least and the greatest outcome; `None` if the table is empty.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        let last = self.len().checked_sub(1)?;
        Some(Bounds {
            low: self.start,
            high: self.value(last),
        })
    }

    /// The coarsest lattice that holds every outcome. An empty table's is the point 0.
    pub(crate) fn lattice(&self) -> Lattice {
        let step = if self.len() > 1 { self.step } else { 0 };
        Lattice {
            bounds: self.bounds().unwrap_or(Bounds::point(0)),
            step,
        }
    }

    /// How many outcomes are less than `value`.
    pub(crate) fn count_below(&self, value: i64) -> usize {
        let distance = value.saturating_sub(self.start).max(0);
        let position = num_integer::div_ceil(distance, self.step);
        match &self.positions {
            Some(positions) => positions.steps.partition_point(|&other| other < position),
            None => position.min(self.len() as i64) as usize,
        }
    }

    /// The indices of the outcomes within these bounds.
    pub(crate) fn indices(&self, bounds: Bounds) -> Range<usize> {
        let start = self.count_below(bounds.low);
        let end = self.count_below(bounds.high.saturating_add(1));
        start..end.max(start)
    }

    /// The ways that every outcome has, if they are evenly spaced and all equally likely.
    pub(crate) fn uniform_ways(&self) -> Option<Big> {
        if self.len() == 0 || self.has_gaps() {
            return None;
        }
        let first = self.ways_at(0);
        let is_one_die = self.cumulative.shape().is_some_and(|shape| shape.dice == 1);
        let is_uniform = || {
            &first * self.len() == *self.ways()
                && (1..self.len()).all(|index| self.ways_at(index) == first)
        };
        (is_one_die || is_uniform()).then_some(first)
    }

    /// Each outcome times a positive factor, plus an offset. The counts are shared, not copied.
    pub(crate) fn stretched(&self, factor: i64, offset: i128) -> Result<Self> {
        let Some(last) = self.len().checked_sub(1) else {
            return Ok(self.clone());
        };
        let moved = |index| {
            let value =
                i128::from(self.start) + i128::from(self.step) * i128::from(self.position(index));
            in_range(value * i128::from(factor) + offset)
        };
        let start = moved(0)?;
        // If both ends are in range, so is every outcome between them.
        moved(last)?;
        Ok(Self {
            start,
            step: if last > 0 { self.step * factor } else { 1 },
            ..self.clone()
        })
    }

    /// Each outcome with the opposite sign. Symmetric counts are shared, not copied.
    pub(crate) fn negated(&self, budget: &Budget) -> Result<Self> {
        if let Some(bounds) = self.bounds()
            && self.cumulative.is_symmetric()
        {
            return Ok(Self {
                start: -bounds.high,
                ..self.clone()
            });
        }
        let counts = self.cumulative.plain_counts(budget)?;
        let reversed = (0..self.len())
            .rev()
            .map(|index| (-self.value(index), counts.get(index)));
        Self::from_ascending(reversed, self.len(), self.width(), budget)
    }

    /// Adds one die, whose faces are 0, `step`, `2·step` and so on. The table must have no gaps.
    pub(crate) fn with_die(&self, faces: u64, budget: &Budget) -> Result<Self> {
        let cumulative = self.cumulative.with_die(faces, budget)?;
        Self::evenly_spaced(self.start.into(), self.step, cumulative)
    }

    /// The inverse of [`Self::with_die`], for a sum of like dice.
    pub(crate) fn without_die(&self, budget: &Budget) -> Result<Self> {
        let cumulative = self.cumulative.without_die(budget)?;
        Self::evenly_spaced(self.start.into(), self.step, cumulative)
    }

    /// Moves the counts to consecutive outcomes from `start`. The table must have no gaps.
    pub(crate) fn renumbered(&self, start: i128) -> Result<Self> {
        let from_zero = Self {
            start: 0,
            step: 1,
            ..self.clone()
        };
        from_zero.stretched(1, start)
    }

    /// Every count times a factor.
    pub(crate) fn scaled(&self, factor: &Big, budget: &Budget) -> Result<Self> {
        if factor.is_one() {
            return Ok(self.clone());
        }
        let ways = budget.product(self.ways(), factor)?;
        let mut builder =
            TableBuilder::on_lattice(self.lattice(), self.len() as f64, &ways, budget)?;
        builder.add_table(self, factor, budget)?;
        builder.into_table(budget)
    }

    /// Each outcome replaced by its image under `map`, or left out if that is `None`.
    pub(crate) fn filter_map(
        &self,
        map: impl Fn(i64) -> Option<i64>,
        budget: &Budget,
    ) -> Result<Self> {
        let width = self.width();
        budget.plan(self.len() as f64 * subtraction_cost(width))?;
        let mut builder = TableBuilder::scattered(self.ways(), budget)?;
        let mut start = 0;
        while start < self.len() {
            // A run of outcomes with the same image takes only one subtraction.
            let image = map(self.value(start));
            let mut end = start + 1;
            while end < self.len() && map(self.value(end)) == image {
                end += 1;
            }
            budget.spend(run_cost(end - start, width))?;
            if let Some(value) = image {
                builder.add(value, self.ways_in(start..end).as_words(), &[1])?;
            }
            start = end;
        }
        builder.into_table(budget)
    }
}

/// The greatest common divisor of the differences between ascending values; 1 if there are none.
fn common_step(values: &[i64]) -> i64 {
    let mut step = 0;
    for pair in values.windows(2) {
        step = num_integer::gcd(step, pair[1] - pair[0]);
        if step == 1 {
            break;
        }
    }
    step.max(1)
}
