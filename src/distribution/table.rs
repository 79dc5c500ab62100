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

/// Immutable, and cheap to clone. No outcome has zero ways; there may be no outcome at all.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    start: i64,
    /// The greatest common divisor of the gaps between outcomes; 1 if there are none.
    step: i64,
    /// How many steps each outcome lies from the start, unless they follow one another.
    places: Option<Arc<(Vec<i64>, Lease)>>,
    cumulative: Arc<CumulativeCounts>,
}

impl Table {
    /// The sum of like dice, starting from `start`.
    pub(crate) fn of_dice(shape: DiceShape, start: i128, budget: &Budget) -> Result<Self> {
        Self::evenly_spaced(start, 1, CumulativeCounts::of_dice(shape, budget)?)
    }

    pub(crate) fn single(value: i64, ways: &Big, budget: &Budget) -> Result<Self> {
        Self::from_ascending(
            [(value, ways.as_words())],
            1,
            count::word_count(ways),
            budget,
        )
    }

    pub(crate) fn empty(budget: &Budget) -> Result<Self> {
        Self::single(0, &Big::ZERO, budget)
    }

    /// From at most `len` entries, whose sum has at most `width` words. Those of no ways are left out.
    pub(crate) fn from_ascending<'a>(
        entries: impl IntoIterator<Item = (i64, &'a [Word])>,
        len: usize,
        width: f64,
        budget: &Budget,
    ) -> Result<Self> {
        let mut rows = PackedCounts::with_room(len as f64, width, budget)?;
        let lease = budget.lease(len as f64 * size_of::<i64>() as f64)?;
        let mut places = Vec::with_capacity(len);
        budget.spend(300.0)?;
        for (value, ways) in entries.into_iter().filter(|(_, ways)| !ways.is_empty()) {
            budget.spend(30.0 + 3.0 * width)?;
            places.push(in_range(value.into())?);
            rows.push_running(1, ways, &[]);
        }
        let start = places.first().copied().unwrap_or(0);
        let gaps = places.windows(2).map(|pair| pair[1] - pair[0]);
        let step = gaps
            .fold(0, |step, gap| {
                if step == 1 {
                    1
                } else {
                    num_integer::gcd(step, gap)
                }
            })
            .max(1);
        let has_gaps = places
            .last()
            .is_some_and(|last| (last - start) / step >= places.len() as i64);
        let places = has_gaps.then(|| {
            Arc::new((
                places
                    .into_iter()
                    .map(|value| (value - start) / step)
                    .collect(),
                lease,
            ))
        });
        Ok(Self {
            start,
            step,
            places,
            cumulative: Arc::new(CumulativeCounts::from_rows(rows)),
        })
    }

    fn evenly_spaced(start: i128, step: i64, cumulative: CumulativeCounts) -> Result<Self> {
        Self {
            start: 0,
            step,
            places: None,
            cumulative: Arc::new(cumulative),
        }
        .stretched(1, start)
    }

    pub(crate) fn len(&self) -> usize {
        self.cumulative.len()
    }

    pub(crate) fn step(&self) -> i64 {
        self.step
    }

    pub(crate) fn has_gaps(&self) -> bool {
        self.places.is_some()
    }

    pub(crate) fn cumulative(&self) -> &CumulativeCounts {
        &self.cumulative
    }

    /// The ways of all outcomes together.
    pub(crate) fn ways(&self) -> &Big {
        self.cumulative.ways()
    }

    pub(crate) fn ways_at(&self, index: usize) -> Big {
        self.cumulative.between(index, index + 1)
    }

    pub(crate) fn ways_in(&self, indices: Range<usize>) -> Big {
        self.cumulative.between(indices.start, indices.end)
    }

    fn place(&self, index: usize) -> i64 {
        self.places
            .as_ref()
            .map_or(index as i64, |places| places.0[index])
    }

    pub(crate) fn value(&self, index: usize) -> i64 {
        self.start + self.step * self.place(index)
    }

    pub(crate) fn values(&self) -> impl DoubleEndedIterator<Item = i64> + ExactSizeIterator {
        (0..self.len()).map(|index| self.value(index))
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.len().checked_sub(1).map(|last| Bounds {
            low: self.start,
            high: self.value(last),
        })
    }

    pub(crate) fn lattice(&self) -> Lattice {
        let step = if self.len() > 1 { self.step } else { 0 };
        Lattice {
            bounds: self.bounds().unwrap_or(Bounds::point(0)),
            step,
        }
    }

    /// How many outcomes are less than `value`.
    pub(crate) fn count_below(&self, value: i64) -> usize {
        let place = num_integer::div_ceil(value.saturating_sub(self.start).max(0), self.step);
        match &self.places {
            Some(places) => places.0.partition_point(|&other| other < place),
            None => place.min(self.len() as i64) as usize,
        }
    }

    /// The indices of the outcomes within these bounds.
    pub(crate) fn indices(&self, bounds: Bounds) -> Range<usize> {
        let start = self.count_below(bounds.low);
        start..self.count_below(bounds.high.saturating_add(1)).max(start)
    }

    /// The ways that every outcome has, if they are evenly spaced and all equally likely.
    pub(crate) fn uniform_ways(&self) -> Option<Big> {
        let first = (self.len() > 0 && !self.has_gaps()).then(|| self.ways_at(0))?;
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
                i128::from(self.start) + i128::from(self.step) * i128::from(self.place(index));
            in_range(value * i128::from(factor) + offset)
        };
        let (start, _) = (moved(0)?, moved(last)?);
        Ok(Self {
            start,
            step: if last > 0 { self.step * factor } else { 1 },
            ..self.clone()
        })
    }

    pub(crate) fn negated(&self, budget: &Budget) -> Result<Self> {
        match self.bounds() {
            Some(Bounds { high, .. }) if self.cumulative.is_symmetric() => Ok(Self {
                start: -high,
                ..self.clone()
            }),
            _ => {
                let each = self.cumulative.each(budget)?;
                let reversed = (0..self.len())
                    .rev()
                    .map(|index| (-self.value(index), each.get(index)));
                Self::from_ascending(reversed, self.len(), count::word_count(self.ways()), budget)
            }
        }
    }

    /// With a die more, whose faces are 0 and the next multiples of the step. There must be no gaps.
    pub(crate) fn with_die(&self, faces: u64, budget: &Budget) -> Result<Self> {
        Self::evenly_spaced(
            self.start.into(),
            self.step,
            self.cumulative.with_die(faces, budget)?,
        )
    }

    pub(crate) fn without_die(&self, budget: &Budget) -> Result<Self> {
        Self::evenly_spaced(
            self.start.into(),
            self.step,
            self.cumulative.without_die(budget)?,
        )
    }

    /// The same counts on consecutive outcomes from `start`. There must be no gaps.
    pub(crate) fn renumbered(&self, start: i128) -> Result<Self> {
        Self {
            start: 0,
            step: 1,
            ..self.clone()
        }
        .stretched(1, start)
    }

    /// Every count times a factor.
    pub(crate) fn scaled(&self, factor: &Big, budget: &Budget) -> Result<Self> {
        if factor.is_one() {
            return Ok(self.clone());
        }
        let mut tally = TableBuilder::over(
            self.lattice(),
            self.len() as f64,
            &budget.product(self.ways(), factor)?,
            budget,
        )?;
        tally.add_table(self, factor, budget)?;
        tally.into_table(budget)
    }

    /// Each outcome changed into another, or left out where `change` gives none.
    pub(crate) fn filter_map(
        &self,
        change: impl Fn(i64) -> Option<i64>,
        budget: &Budget,
    ) -> Result<Self> {
        let row_cost = 20.0 + 3.0 * count::word_count(self.ways());
        budget.plan(self.len() as f64 * row_cost)?;
        let mut tally = TableBuilder::scattered(self.ways(), budget)?;
        let mut start = 0;
        while start < self.len() {
            // A stretch of outcomes that meet the same fate is one subtraction.
            let changed = change(self.value(start));
            let end = (start + 1..self.len())
                .find(|&index| change(self.value(index)) != changed)
                .unwrap_or(self.len());
            budget.spend(80.0 + row_cost + 10.0 * (end - start) as f64)?;
            if let Some(value) = changed {
                tally.add(value, self.ways_in(start..end).as_words(), &[1])?;
            }
            start = end;
        }
        tally.into_table(budget)
    }
}
