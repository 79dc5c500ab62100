//! A table under construction: ways are added to outcomes in any order.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use super::table::Table;
use crate::budget::{Budget, Lease};
use crate::count::{self, Big, Word, words};
use crate::error::Result;

/// A die with more places than this for each face is sparse, and so are its sums likely to be.
pub(crate) const SPARSEST: f64 = 30.0;
/// What a hashed outcome takes besides its count, with the slack of a table that doubles.
const HASHED_BYTES: f64 = 56.0;

/// The values `low`, `low + step`, … up to `high`. A single value has step 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    pub(crate) bounds: Bounds,
    pub(crate) step: i64,
}

impl Lattice {
    pub(crate) fn len(self) -> f64 {
        ((i128::from(self.bounds.high) - i128::from(self.bounds.low))
            / i128::from(self.step.max(1))) as f64
            + 1.0
    }

    /// The coarsest lattice that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let step = num_integer::gcd(
            num_integer::gcd(self.step, other.step),
            self.bounds.low - other.bounds.low,
        );
        Self {
            bounds: self.bounds.hull(other.bounds),
            step,
        }
    }
}

#[derive(Debug)]
pub(crate) struct TableBuilder {
    /// Every count has this many words.
    width: usize,
    words: Vec<Word>,
    slots: Slots,
    /// No slot outside these has ways.
    used: Range<usize>,
    /// The top of the lattice that it was made for.
    ceiling: i64,
    lease: Lease,
}

#[derive(Debug)]
enum Slots {
    Even {
        start: i64,
        step: i64,
    },
    Hashed {
        slot_of: FxHashMap<i64, usize>,
        room: usize,
    },
}

impl TableBuilder {
    /// For outcomes that could lie anywhere, whose ways add up to at most `most`.
    pub(crate) fn scattered(most: &Big, budget: &Budget) -> Result<Self> {
        let slots = Slots::Hashed {
            slot_of: FxHashMap::default(),
            room: 0,
        };
        let (width, lease) = (count::word_count(most) as usize, budget.lease(0.0)?);
        Ok(Self {
            width,
            words: Vec::new(),
            slots,
            used: 0..0,
            ceiling: Bounds::ANY.high,
            lease,
        })
    }

    /// For outcomes on a lattice. It gets a slot for each only if `additions` could fill a fair share.
    pub(crate) fn over(
        lattice: Lattice,
        additions: f64,
        most: &Big,
        budget: &Budget,
    ) -> Result<Self> {
        let width = count::word_count(most);
        let bytes = lattice.len() * width * size_of::<Word>() as f64;
        if lattice.len() > 4.0 * additions + 16.0 || lattice.bounds.known_low().is_none() {
            return Ok(Self {
                ceiling: lattice.bounds.high,
                ..Self::scattered(most, budget)?
            });
        }
        let lease = budget.lease(bytes)?;
        budget.spend(100.0 + bytes / 4.0)?;
        let slots = Slots::Even {
            start: lattice.bounds.low,
            step: lattice.step.max(1),
        };
        let words = vec![0; (lattice.len() * width) as usize];
        Ok(Self {
            width: width as usize,
            words,
            slots,
            used: 0..0,
            ceiling: lattice.bounds.high,
            lease,
        })
    }

    /// The number of slots in use, some of which may be empty.
    pub(crate) fn len(&self) -> usize {
        self.used.len()
    }

    /// The cost of one addition of factors with so many words, if up to `outcomes` are to come.
    pub(crate) fn cost(&self, outcomes: f64, a: f64, b: f64) -> f64 {
        let misses_cache = outcomes.max(self.len() as f64) > 200_000.0;
        let lookup = match (&self.slots, misses_cache) {
            (Slots::Even { .. }, false) => 5.0,
            (Slots::Even { .. }, true) | (Slots::Hashed { .. }, false) => 20.0,
            (Slots::Hashed { .. }, true) => 200.0,
        };
        lookup + words::product_cost(a, b)
    }

    /// Adds `a·b` ways to an outcome. The caller pays the budget.
    #[inline]
    pub(crate) fn add(&mut self, value: i64, a: &[Word], b: &[Word]) -> Result<()> {
        let slot = match self.slots {
            Slots::Even { start, step: 1 } => (value - start) as usize,
            Slots::Even { start, step } => ((value - start) / step) as usize,
            Slots::Hashed { .. } => self.hashed_slot(value)?,
        };
        self.note_used(slot..slot + 1);
        words::add_product(&mut self.words[slot * self.width..][..self.width], a, b);
        Ok(())
    }

    fn hashed_slot(&mut self, value: i64) -> Result<usize> {
        let Slots::Hashed { slot_of, room } = &mut self.slots else {
            return Ok(0);
        };
        let next = slot_of.len();
        if next == *room {
            let more = *room / 4 + 4;
            self.lease
                .grow(more as f64 * (HASHED_BYTES + (self.width * size_of::<Word>()) as f64))?;
            self.words.reserve_exact(more * self.width);
            *room += more;
        }
        let slot = *slot_of.entry(value).or_insert(next);
        self.words.resize(slot_of.len() * self.width, 0);
        Ok(slot)
    }

    pub(crate) fn add_table(&mut self, table: &Table, factor: &Big, budget: &Budget) -> Result<()> {
        let cost = self.cost(
            table.len() as f64,
            count::word_count(table.ways()),
            count::word_count(factor),
        );
        budget.plan(table.len() as f64 * cost)?;
        for (value, ways) in table.values().zip(table.cumulative().each(budget)?.iter()) {
            budget.spend(cost)?;
            self.add(value, ways, factor.as_words())?;
        }
        Ok(())
    }

    /// Adds another tally's ways times a factor, each to its outcome plus `shift`, up to the ceiling.
    pub(crate) fn add_tally(
        &mut self,
        other: &Self,
        shift: i64,
        factor: &Big,
        budget: &Budget,
    ) -> Result<()> {
        let entries = other.used.len() as f64;
        budget.spend(entries * self.cost(0.0, other.width as f64, count::word_count(factor)))?;
        let factor = factor.as_words();
        match (&self.slots, &other.slots) {
            // Slot for slot, which spares the pool algorithms a lookup in their innermost loop.
            (
                Slots::Even { start, step },
                Slots::Even {
                    start: other_start,
                    step: other_step,
                },
            ) if step == other_step && entries > 0.0 => {
                let first =
                    ((other_start + shift - start) / step + other.used.start as i64) as usize;
                let end = (first + other.used.len()).min(self.words.len() / self.width);
                if first >= end {
                    return Ok(());
                }
                self.note_used(first..end);
                let sources = other.words
                    [other.used.start * other.width..other.used.end * other.width]
                    .chunks_exact(other.width);
                let targets = self.words[first * self.width..].chunks_exact_mut(self.width);
                sources
                    .zip(targets)
                    .for_each(|(ways, sum)| words::add_product(sum, words::trimmed(ways), factor));
                Ok(())
            }
            _ => {
                let highest = self.ceiling - shift;
                let mut entries = other.entries().filter(|&(value, _)| value <= highest);
                entries.try_for_each(|(value, ways)| self.add(value + shift, ways, factor))
            }
        }
    }

    fn note_used(&mut self, slots: Range<usize>) {
        self.used = if self.used.is_empty() {
            slots
        } else {
            self.used.start.min(slots.start)..self.used.end.max(slots.end)
        };
    }

    /// The outcomes that have ways: ascending if the slots are even, else in any order.
    fn entries(&self) -> impl Iterator<Item = (i64, &[Word])> {
        let (even, hashed) = match &self.slots {
            Slots::Even { start, step } => (
                Some(
                    self.used
                        .clone()
                        .map(move |slot| (start + step * slot as i64, slot)),
                ),
                None,
            ),
            Slots::Hashed { slot_of, .. } => (
                None,
                Some(slot_of.iter().map(|(&value, &slot)| (value, slot))),
            ),
        };
        let slots = even
            .into_iter()
            .flatten()
            .chain(hashed.into_iter().flatten());
        let entries = slots.map(|(value, slot)| {
            (
                value,
                words::trimmed(&self.words[slot * self.width..][..self.width]),
            )
        });
        entries.filter(|(_, ways)| !ways.is_empty())
    }

    pub(crate) fn into_table(self, budget: &Budget) -> Result<Table> {
        let (len, width) = (self.entries().count(), self.width as f64);
        if matches!(self.slots, Slots::Even { .. }) {
            return Table::from_ascending(self.entries(), len, width, budget);
        }
        let _sorting = budget.lease(len as f64 * size_of::<(i64, &[Word])>() as f64)?;
        budget.spend(len as f64 * 100.0)?;
        let mut entries = Vec::with_capacity(len);
        entries.extend(self.entries());
        entries.sort_unstable_by_key(|&(value, _)| value);
        Table::from_ascending(entries, len, width, budget)
    }
}
