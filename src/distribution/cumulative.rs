//! Cumulative counts: for each outcome, the ways to get it or less.
//!
//! They make any range one subtraction and a quantile a binary search. Adding and removing a die
//! work on them just as on plain counts. `docs/mathematics.md` derives the formulas used here.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Range;

use crate::budget::Budget;
#[cfg(feature = "screen")]
use crate::count::WideFloat;
use crate::count::{self, Big, Word, words};
use crate::distribution::DiceProblem;
use crate::distribution::packed_counts::PackedCounts;
use crate::error::Result;

/// The cost of any row (one stored count), besides that of its words.
const ROW_COST: f64 = 20.0;
/// The cost of starting a new table, for each die that is added.
const TABLE_COST: f64 = 200.0;

/// The cost of a row of `width` words that is made by additions and subtractions alone.
fn addition_row_cost(width: f64) -> f64 {
    ROW_COST + width * 2.5
}

/// The cost of a row of `width` words that is made by the three-term recurrence.
fn recurrence_row_cost(width: f64) -> f64 {
    ROW_COST + width * 6.0
}

/// A number of dice, each with the same number of equally likely faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DiceShape {
    pub(crate) dice: u64,
    pub(crate) faces: u64,
}

impl DiceShape {
    /// How many different sums the dice can make. It is a float, since it may be far too many.
    pub(super) fn sum_count(self) -> f64 {
        self.dice as f64 * (self.faces - 1) as f64 + 1.0
    }

    /// Machine words needed for the number of all throws.
    pub(super) fn total_width(self) -> f64 {
        (self.total_bits() / f64::from(Word::BITS)).floor() + 1.0
    }

    /// How many rows the symmetric counts of the sums take.
    fn stored_rows(self) -> f64 {
        (self.sum_count() / 2.0).floor()
    }

    #[cfg(feature = "screen")]
    pub(super) fn stored_bytes(self) -> f64 {
        self.stored_rows() * self.total_width() * size_of::<Word>() as f64
    }

    /// The cost of [`CumulativeCounts::of_dice`].
    pub(super) fn recurrence_cost(self) -> f64 {
        self.stored_rows() * recurrence_row_cost(self.total_width())
    }

    fn total_bits(self) -> f64 {
        self.dice as f64 * (self.faces as f64).log2()
    }
}

#[derive(Debug)]
pub(crate) struct CumulativeCounts {
    /// A count for each outcome, or for the lower half alone if the counts are symmetric.
    rows: PackedCounts,
    /// The number of outcomes.
    len: usize,
    /// The ways of all outcomes together.
    ways: Big,
    shape: Option<DiceShape>,
}

impl CumulativeCounts {
    /// Wraps `rows`, which hold the cumulative count of every outcome.
    pub(crate) fn from_rows(rows: PackedCounts) -> Self {
        Self {
            len: rows.len(),
            ways: Big::from_words(rows.nth_last(1)),
            rows: rows.release_unused(),
            shape: None,
        }
    }

    /// The sum of n dice of f faces, in one pass over the lower half of the recurrence
    /// `k·C[k] = (k + n)·C[k − 1] − (nf + f − k)·C[k − f] + (nf − n + f − k)·C[k − f − 1]`.
    pub(crate) fn of_dice(shape: DiceShape, budget: &Budget) -> Result<Self> {
        let len = shape.sum_count();
        let stored = shape.stored_rows();
        let width = shape.total_width();
        let mut rows = PackedCounts::with_capacity(stored, width, budget)?;
        let row_cost = recurrence_row_cost(width);
        budget.plan(shape.recurrence_cost())?;
        let ways = budget.power(&shape.faces.into(), shape.dice)?;
        if stored > 0.0 {
            rows.push(&[1]);
        }
        let n = shape.dice as Word;
        let f = shape.faces as Word;
        for k in 1..stored as Word {
            budget.spend(row_cost)?;
            if n == 1 {
                rows.push(&[k + 1]);
                continue;
            }
            let factors = [k + n, n * f + f - k, n * f - n + f - k];
            rows.push_with(rows.nth_last(1).len() + 1, |written, out| {
                let terms = [
                    written.nth_last(1),
                    written.nth_last(f as usize),
                    written.nth_last(f as usize + 1),
                ];
                words::combine_and_divide(out, terms, factors, k);
            });
        }
        Ok(Self {
            rows: rows.release_unused(),
            len: len as usize,
            ways,
            shape: Some(shape),
        })
    }

    /// The counts with one more die, by convolution: each new count is the one before, plus the old
    /// count that enters a window as wide as the die, less the one that leaves it.
    pub(crate) fn with_die(&self, faces: u64, budget: &Budget) -> Result<Self> {
        let shape = match self.shape {
            Some(shape) if shape.faces == faces => Some(DiceShape {
                dice: shape.dice + 1,
                faces,
            }),
            _ => None,
        };
        let len = self.len as f64 + (faces - 1) as f64;
        self.derive(len, &self.ways * faces, shape, budget, |rows, k| {
            let entering = self.ways_of_first(k + 1);
            let leaving = self.ways_of_first((k + 1).saturating_sub(faces as usize));
            rows.push_cumulative(1, &entering, &leaving);
        })
    }

    /// The counts with one die fewer, by deconvolution: the equation of [`Self::with_die`], solved
    /// for the count that enters the window. It is an error unless these are like dice.
    pub(crate) fn without_die(&self, budget: &Budget) -> Result<Self> {
        let Some(DiceShape {
            dice: dice @ 1..,
            faces,
        }) = self.shape
        else {
            return Err(DiceProblem::NoDice.into());
        };
        let shape = DiceShape {
            dice: dice - 1,
            faces,
        };
        let len = self.len as f64 - (faces - 1) as f64;
        self.derive(len, &self.ways / faces, Some(shape), budget, |rows, k| {
            let current = self.ways_of_first(k + 1);
            let previous = self.ways_of_first(k);
            rows.push_cumulative(faces as usize, &current, &previous);
        })
    }

    /// New counts for `len` outcomes, whose rows `push_row` appends in order. Adding or removing a
    /// die keeps symmetry, so if only half of these counts is stored, so is half of the new ones.
    fn derive(
        &self,
        len: f64,
        ways: Big,
        shape: Option<DiceShape>,
        budget: &Budget,
        mut push_row: impl FnMut(&mut PackedCounts, usize),
    ) -> Result<Self> {
        let stored = if self.is_symmetric() {
            (len / 2.0).floor()
        } else {
            len
        };
        let width = count::word_count(&ways);
        let mut rows = PackedCounts::with_capacity(stored, width, budget)?;
        let row_cost = addition_row_cost(width);
        budget.plan(stored * row_cost)?;
        for k in 0..stored as usize {
            budget.spend(row_cost)?;
            push_row(&mut rows, k);
        }
        Ok(Self {
            rows: rows.release_unused(),
            len: len as usize,
            ways,
            shape,
        })
    }

    /// The cost of adding the dice `added` one at a time, estimated from the table's size half way.
    pub(crate) fn cost_of_adding(&self, added: DiceShape) -> f64 {
        let rows = self.len as f64 + (added.dice * (added.faces - 1)) as f64 / 2.0;
        let width = count::word_count(&self.ways) + added.total_bits() / f64::from(2 * Word::BITS);
        let stored = if self.is_symmetric() {
            rows / 2.0
        } else {
            rows
        };
        added.dice as f64 * (TABLE_COST + stored * addition_row_cost(width))
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn ways(&self) -> &Big {
        &self.ways
    }

    /// The dice, if these are the counts of a sum of like dice.
    pub(crate) fn shape(&self) -> Option<DiceShape> {
        self.shape
    }

    /// Whether the counts are known to be symmetric, so that only their lower half is stored.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.rows.len() < self.len
    }

    /// The ways of the lowest `outcomes` outcomes together.
    #[inline]
    pub(crate) fn ways_of_first(&self, outcomes: usize) -> Cow<'_, [Word]> {
        if outcomes == 0 {
            Cow::Borrowed(&[])
        } else if outcomes <= self.rows.len() {
            Cow::Borrowed(self.rows.get(outcomes - 1))
        } else if outcomes >= self.len {
            Cow::Borrowed(self.ways.as_words())
        } else {
            // By symmetry, the outcomes left out have the ways of as many at the low end.
            let left_out = self.rows.number(self.len - outcomes - 1);
            Cow::Owned((&self.ways - left_out).as_words().to_vec())
        }
    }

    /// The ways of the outcomes whose indices are in `start..end`.
    pub(crate) fn between(&self, start: usize, end: usize) -> Big {
        let range = self.in_stored_half(start..end);
        let to_end = Big::from_words(&self.ways_of_first(range.end));
        let to_start = Big::from_words(&self.ways_of_first(range.start));
        to_end - to_start
    }

    /// [`Self::between`] as a float, without copying the counts.
    #[cfg(feature = "screen")]
    pub(crate) fn estimate_between(&self, start: usize, end: usize) -> WideFloat {
        let range = self.in_stored_half(start..end);
        WideFloat::of_difference(
            &self.ways_of_first(range.end),
            &self.ways_of_first(range.start),
        )
    }

    /// The range or its mirror image, whichever lies more in the stored half. Both have the same
    /// ways.
    fn in_stored_half(&self, range: Range<usize>) -> Range<usize> {
        if self.is_symmetric() && range.start + range.end > self.len {
            self.len - range.end..self.len - range.start
        } else {
            range
        }
    }

    /// The ways of each outcome on its own.
    pub(crate) fn plain_counts(&self, budget: &Budget) -> Result<PackedCounts> {
        let width = count::word_count(&self.ways);
        let mut counts = PackedCounts::with_capacity(self.len as f64, width, budget)?;
        self.for_each_count(budget, |_, ways| {
            counts.push(ways);
            Ok(())
        })?;
        Ok(counts.release_unused())
    }

    /// Visits the index and the ways of each outcome, in ascending order.
    #[inline]
    pub(crate) fn for_each_count(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(usize, &[Word]) -> Result<()>,
    ) -> Result<()> {
        let row_cost = addition_row_cost(count::word_count(&self.ways));
        let mut buffer = vec![0; self.ways.as_words().len()];
        for index in 0..self.len {
            budget.spend(row_cost)?;
            let range = self.in_stored_half(index..index + 1);
            let to_end = self.ways_of_first(range.end);
            let ways = &mut buffer[..to_end.len()];
            words::subtract(ways, &to_end, &self.ways_of_first(range.start));
            visit(index, words::trimmed(ways))?;
        }
        Ok(())
    }

    /// The index of the first outcome whose cumulative count is at least `ways`; `len` if none is.
    pub(crate) fn first_reaching(&self, ways: &Big) -> usize {
        if *ways > self.ways {
            return self.len;
        }
        let stored = self.rows.len();
        let found = partition_point(stored, |row| self.compare_row(row, ways).is_lt());
        if found < stored || !self.is_symmetric() {
            return found;
        }
        // The outcome is in the upper half. Count those above it, as their mirror images.
        let spare_ways = &self.ways - ways;
        let above = partition_point(stored, |row| self.compare_row(row, &spare_ways).is_le());
        self.len - 1 - above
    }

    /// Compares a stored count with `number`. Neither has leading zeros, so the longer is greater.
    fn compare_row(&self, row: usize, number: &Big) -> Ordering {
        let row = self.rows.get(row);
        let number = number.as_words();
        let by_length = row.len().cmp(&number.len());
        by_length.then_with(|| row.iter().rev().cmp(number.iter().rev()))
    }
}

/// The first index in `0..len` for which `is_before` is false, by binary search; `len` if none.
fn partition_point(len: usize, is_before: impl Fn(usize) -> bool) -> usize {
    let mut low = 0;
    let mut high = len;
    while low < high {
        let middle = low.midpoint(high);
        if is_before(middle) {
            low = middle + 1
        } else {
            high = middle
        }
    }
    low
}
