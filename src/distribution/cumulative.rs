//! Running counts: for each outcome, the ways to get it or less.
//!
//! They make any range one subtraction and a quantile a binary search. Adding and removing a die
//! work on them just as on plain counts. `docs/mathematics.md` derives the formulas used here.

use std::borrow::Cow;
use std::cmp::Ordering;

use crate::budget::Budget;
use crate::count::{self, Big, Word, words};
use crate::distribution::DiceProblem;
use crate::distribution::packed_counts::PackedCounts;
use crate::error::Result;

/// The cost of a row, besides that of its words.
const ROW_COST: f64 = 20.0;
const STEP_COST_PER_WORD: f64 = 2.5;
const JUMP_COST_PER_WORD: f64 = 6.0;

/// So many dice, each with so many equally likely faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DiceShape {
    pub(crate) dice: u64,
    pub(crate) faces: u64,
}

#[derive(Debug)]
pub(crate) struct CumulativeCounts {
    /// One for each outcome, or for the lower half alone if the counts are symmetric.
    rows: PackedCounts,
    len: usize,
    ways: Big,
    shape: Option<DiceShape>,
}

impl CumulativeCounts {
    pub(crate) fn from_rows(rows: PackedCounts) -> Self {
        Self {
            len: rows.len(),
            ways: Big::from_words(rows.back(1)),
            rows: rows.finished(),
            shape: None,
        }
    }

    /// The sum of like dice, straight from the recurrence.
    pub(crate) fn of_dice(shape: DiceShape, budget: &Budget) -> Result<Self> {
        let DiceShape { dice, faces } = shape;
        let len = dice as f64 * (faces - 1) as f64 + 1.0;
        let half = (len / 2.0).floor();
        let width = (dice as f64 * (faces as f64).log2() / f64::from(Word::BITS)).floor() + 1.0;
        let mut rows = PackedCounts::with_room(half, width, budget)?;
        let row_cost = ROW_COST + width * JUMP_COST_PER_WORD;
        budget.plan(half * row_cost)?;
        let ways = budget.power(&faces.into(), dice)?;
        if half > 0.0 {
            rows.push(&[1]);
        }
        let (n, f) = (dice as Word, faces as Word);
        for k in 1..half as Word {
            budget.spend(row_cost)?;
            let factors = [k + n, n * f + f - k, n * f - n + f - k];
            rows.push_with(rows.back(1).len() + 1, |written, out| {
                let terms = [
                    written.back(1),
                    written.back(f as usize),
                    written.back(f as usize + 1),
                ];
                words::combine_and_divide(out, terms, factors, k);
            });
        }
        Ok(Self {
            rows: rows.finished(),
            len: len as usize,
            ways,
            shape: Some(shape),
        })
    }

    /// Convolution: each new count is the one before, plus the old count that enters a window as
    /// wide as the die, less the one that leaves it.
    pub(crate) fn with_die(&self, faces: u64, budget: &Budget) -> Result<Self> {
        let shape = self
            .shape
            .filter(|shape| shape.faces == faces)
            .map(|shape| DiceShape {
                dice: shape.dice + 1,
                faces,
            });
        let len = self.len as f64 + (faces - 1) as f64;
        self.stepped(len, &self.ways * faces, shape, budget, |rows, k| {
            rows.push_running(
                1,
                &self.first(k + 1),
                &self.first((k + 1).saturating_sub(faces as usize)),
            );
        })
    }

    /// Deconvolution: the same equation, solved for the old count that enters the window.
    pub(crate) fn without_die(&self, budget: &Budget) -> Result<Self> {
        let DiceShape { dice, faces } = self
            .shape
            .filter(|shape| shape.dice > 0)
            .ok_or(DiceProblem::NoDice)?;
        let len = self.len as f64 - (faces - 1) as f64;
        self.stepped(
            len,
            &self.ways / faces,
            Some(DiceShape {
                dice: dice - 1,
                faces,
            }),
            budget,
            |rows, k| {
                rows.push_running(faces as usize, &self.first(k + 1), &self.first(k));
            },
        )
    }

    fn stepped(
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
        let mut rows = PackedCounts::with_room(stored, count::word_count(&ways), budget)?;
        let row_cost = ROW_COST + count::word_count(&ways) * STEP_COST_PER_WORD;
        budget.plan(stored * row_cost)?;
        for k in 0..stored as usize {
            budget.spend(row_cost)?;
            push_row(&mut rows, k);
        }
        Ok(Self {
            rows: rows.finished(),
            len: len as usize,
            ways,
            shape,
        })
    }

    /// The cost of adding these dice one at a time.
    pub(crate) fn cost_of_adding(&self, DiceShape { dice, faces }: DiceShape) -> f64 {
        let rows = self.len as f64 + (dice * (faces - 1)) as f64 / 2.0;
        let width = count::word_count(&self.ways)
            + dice as f64 * (faces as f64).log2() / f64::from(2 * Word::BITS);
        let stored = if self.is_symmetric() {
            rows / 2.0
        } else {
            rows
        };
        dice as f64 * (200.0 + stored * (ROW_COST + width * STEP_COST_PER_WORD))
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

    pub(crate) fn is_symmetric(&self) -> bool {
        self.rows.len() < self.len
    }

    /// The ways of the first so many outcomes.
    #[inline]
    pub(crate) fn first(&self, outcomes: usize) -> Cow<'_, [Word]> {
        match outcomes {
            0 => Cow::Borrowed(&[]),
            _ if outcomes <= self.rows.len() => Cow::Borrowed(self.rows.get(outcomes - 1)),
            _ if outcomes >= self.len => Cow::Borrowed(self.ways.as_words()),
            _ => Cow::Owned(
                (&self.ways - self.rows.number(self.len - outcomes - 1))
                    .as_words()
                    .to_vec(),
            ),
        }
    }

    /// The ways of the outcomes from index `start` up to, but without, `end`.
    pub(crate) fn between(&self, start: usize, end: usize) -> Big {
        let (start, end) = self.in_stored_half(start, end);
        Big::from_words(&self.first(end)) - Big::from_words(&self.first(start))
    }

    fn in_stored_half(&self, start: usize, end: usize) -> (usize, usize) {
        if self.is_symmetric() && start + end > self.len {
            (self.len - end, self.len - start)
        } else {
            (start, end)
        }
    }

    /// The ways of each outcome on its own.
    pub(crate) fn each(&self, budget: &Budget) -> Result<PackedCounts> {
        let width = count::word_count(&self.ways);
        let mut each = PackedCounts::with_room(self.len as f64, width, budget)?;
        for index in 0..self.len {
            budget.spend(ROW_COST + width * STEP_COST_PER_WORD)?;
            let (start, end) = self.in_stored_half(index, index + 1);
            let through = self.first(end);
            each.push_with(through.len(), |_, out| {
                words::add_subtract(out, [&through, &[], &self.first(start)])
            });
        }
        Ok(each.finished())
    }

    /// The index of the first outcome whose running count is at least `ways`; `len` if none is.
    pub(crate) fn first_reaching(&self, ways: &Big) -> usize {
        let stored = self.rows.len();
        let compare = |row: usize, number: &Big| {
            let (row, number) = (self.rows.get(row), number.as_words());
            row.len()
                .cmp(&number.len())
                .then_with(|| row.iter().rev().cmp(number.iter().rev()))
        };
        if *ways > self.ways {
            return self.len;
        }
        let found = partition_point(stored, |row| compare(row, ways) == Ordering::Less);
        if found < stored || !self.is_symmetric() {
            return found;
        }
        let above = &self.ways - ways;
        self.len - 1 - partition_point(stored, |row| compare(row, &above) != Ordering::Greater)
    }
}

/// How many of `0..len` come before the first for which `is_before` is false.
fn partition_point(len: usize, is_before: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, len);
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
