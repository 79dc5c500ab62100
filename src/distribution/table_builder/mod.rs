//! A table under construction: ways are added to outcomes in any order.

mod lattice;
mod slots;

use std::ops::Range;

pub(crate) use lattice::Lattice;
use slots::{DenseSlots, HASHED_BYTES, HashedSlots, Slots};

use super::bounds::Bounds;
use super::table::Table;
use crate::budget::pieces::{SORT_COST_PER_ITEM, sort_in_pieces, zeroed_words};
use crate::budget::{Budget, Lease};
use crate::count::{self, Big, Word, words};
use crate::error::Result;

/// A die whose lattice has more values than this for each face is sparse. Its sums are likely to be
/// sparse as well.
pub(crate) const SPARSE_RATIO: f64 = 30.0;
/// The number of outcomes above which most lookups miss the processor's cache.
const MAX_CACHED_OUTCOMES: f64 = 200_000.0;
/// The number of words above which the counts themselves must be fetched from memory.
const MAX_CACHED_WORDS: f64 = 1e6;

/// The cost of allocating memory and filling it with zeros.
fn allocation_cost(bytes: f64) -> f64 {
    100.0 + bytes / 4.0
}

#[derive(Debug)]
pub(crate) struct TableBuilder {
    /// Every count has this many words.
    width: usize,
    /// The counts, end to end, one for each slot.
    words: Vec<Word>,
    slots: Slots,
    /// The range of slots outside which none has ways.
    used: Range<usize>,
    /// The greatest value of the builder's lattice.
    ceiling: i64,
    lease: Lease,
}

impl TableBuilder {
    /// A builder for outcomes that could lie anywhere, whose ways add up to at most `max_ways`.
    pub(crate) fn scattered(max_ways: &Big, budget: &Budget) -> Result<Self> {
        Ok(Self {
            width: count::word_count(max_ways) as usize,
            words: Vec::new(),
            slots: Slots::Hashed(HashedSlots::default()),
            used: 0..0,
            ceiling: Bounds::ANY.high,
            lease: budget.lease(0.0)?,
        })
    }

    /// A builder for outcomes on `lattice`, whose ways add up to at most `max_ways`. The slots are
    /// dense if the expected `additions` could fill about a quarter of them, and otherwise hashed.
    pub(crate) fn on_lattice(
        lattice: Lattice,
        additions: f64,
        max_ways: &Big,
        budget: &Budget,
    ) -> Result<Self> {
        let ceiling = lattice.bounds.high;
        let is_sparse = lattice.len() > 4.0 * additions + 16.0;
        if is_sparse || lattice.bounds.finite_low().is_none() {
            return Ok(Self {
                ceiling,
                ..Self::scattered(max_ways, budget)?
            });
        }
        let width = count::word_count(max_ways);
        let word_count = lattice.len() * width;
        let bytes = word_count * size_of::<Word>() as f64;
        let lease = budget.lease(bytes)?;
        budget.spend(allocation_cost(bytes))?;
        Ok(Self {
            width: width as usize,
            words: zeroed_words(word_count as usize, budget)?,
            slots: Slots::Dense(DenseSlots {
                start: lattice.bounds.low,
                step: lattice.step.max(1),
            }),
            used: 0..0,
            ceiling,
            lease,
        })
    }

    /// The number of slots in use, some of which may be empty.
    pub(crate) fn len(&self) -> usize {
        self.used.len()
    }

    /// The cost of one [`add`](Self::add) whose factors have these widths in words, if the builder
    /// may grow to hold `outcomes`.
    pub(crate) fn cost(&self, outcomes: f64, a_width: f64, b_width: f64) -> f64 {
        let outcomes = outcomes.max(self.len() as f64);
        let misses_cache = outcomes > MAX_CACHED_OUTCOMES;
        let lookup_cost = match self.slots {
            Slots::Dense(_) if misses_cache => 35.0,
            Slots::Dense(_) => 5.0,
            Slots::Hashed(_) if misses_cache => 200.0,
            Slots::Hashed(_) => 20.0,
        };
        let width = self.width as f64;
        let fetching_cost = if outcomes * width > MAX_CACHED_WORDS {
            1.5 * width
        } else {
            0.0
        };
        lookup_cost + fetching_cost + words::product_cost(a_width, b_width)
    }

    /// The least memory that one more outcome takes, here and in the table that is made of them.
    pub(crate) fn bytes_per_outcome(&self) -> f64 {
        let count_bytes = (self.width * size_of::<Word>()) as f64;
        let bytes_here = match self.slots {
            Slots::Dense(_) => 0.0,
            Slots::Hashed(_) => HASHED_BYTES + count_bytes,
        };
        let bytes_in_table = count_bytes + (size_of::<i64>() + size_of::<u32>()) as f64;
        bytes_here + bytes_in_table
    }

    /// Adds `a·b` ways to an outcome. The caller pays the budget.
    #[inline]
    pub(crate) fn add(&mut self, value: i64, a: &[Word], b: &[Word]) -> Result<()> {
        let slot = match &mut self.slots {
            Slots::Dense(dense) => dense.slot(value),
            Slots::Hashed(hashed) => {
                hashed.find_or_insert(value, &mut self.words, self.width, &mut self.lease)?
            }
        };
        self.mark_used(slot..slot + 1);
        words::add_product(&mut self.words[slot * self.width..][..self.width], a, b);
        Ok(())
    }

    /// Adds the ways of each outcome of a table, times a factor.
    pub(crate) fn add_table(&mut self, table: &Table, factor: &Big, budget: &Budget) -> Result<()> {
        let outcomes = table.len() as f64;
        let cost = self.cost(outcomes, table.width(), count::word_count(factor));
        budget.plan(outcomes * cost)?;
        table.cumulative().for_each_count(budget, |index, ways| {
            budget.spend(cost)?;
            self.add(table.value(index), ways, factor.as_words())
        })
    }

    /// Adds the ways of each outcome of `other`, times a factor, to that outcome plus `shift`.
    /// Outcomes that would lie above this builder's lattice are left out.
    pub(crate) fn add_shifted(
        &mut self,
        other: &Self,
        shift: i64,
        factor: &Big,
        budget: &Budget,
    ) -> Result<()> {
        let cost = self.cost(0.0, other.width as f64, count::word_count(factor));
        budget.spend(other.len() as f64 * cost)?;
        let factor = factor.as_words();
        if let (Slots::Dense(target), Slots::Dense(source)) = (&self.slots, &other.slots)
            && target.step == source.step
            && !other.used.is_empty()
        {
            let slot_shift = (source.start + shift - target.start) / target.step;
            self.add_slot_by_slot(other, slot_shift, factor);
            return Ok(());
        }
        let highest = self.ceiling - shift;
        for (value, ways) in other.entries() {
            if value <= highest {
                self.add(value + shift, ways, factor)?;
            }
        }
        Ok(())
    }

    /// Adds each slot of `other`, times a factor, to the slot `slot_shift` further on, if there is
    /// one. This spares the pool algorithms a lookup in their innermost loop.
    #[inline]
    fn add_slot_by_slot(&mut self, other: &Self, slot_shift: i64, factor: &[Word]) {
        let first = (slot_shift + other.used.start as i64) as usize;
        let slot_count = self.words.len() / self.width;
        let end = (first + other.len()).min(slot_count);
        if first >= end {
            return;
        }
        self.mark_used(first..end);
        let used_words = other.used.start * other.width..other.used.end * other.width;
        let sources = other.words[used_words].chunks_exact(other.width);
        let targets = self.words[first * self.width..].chunks_exact_mut(self.width);
        for (ways, sum) in sources.zip(targets) {
            words::add_product(sum, words::trimmed(ways), factor);
        }
    }

    fn mark_used(&mut self, slots: Range<usize>) {
        self.used = if self.used.is_empty() {
            slots
        } else {
            self.used.start.min(slots.start)..self.used.end.max(slots.end)
        };
    }

    /// The outcomes that have ways: ascending if the slots are dense, and otherwise in any order.
    fn entries(&self) -> impl Iterator<Item = (i64, &[Word])> {
        let slots = self.slots.iter(self.used.clone());
        slots.filter_map(|(value, slot)| {
            let ways = words::trimmed(&self.words[slot * self.width..][..self.width]);
            (!ways.is_empty()).then_some((value, ways))
        })
    }

    pub(crate) fn into_table(self, budget: &Budget) -> Result<Table> {
        let width = self.width as f64;
        let visit = || budget.work_off(SORT_COST_PER_ITEM + width);
        let len = (self.entries()).try_fold(0, |len, _| visit().map(|()| len + 1))?;
        if matches!(self.slots, Slots::Dense(_)) {
            return Table::from_ascending(self.entries(), len, width, budget);
        }
        let _lease = budget.lease(len as f64 * size_of::<(i64, &[Word])>() as f64)?;
        budget.spend(len as f64 * SORT_COST_PER_ITEM)?;
        let mut entries = Vec::with_capacity(len);
        for entry in self.entries() {
            visit()?;
            entries.push(entry);
        }
        sort_in_pieces(&mut entries, &|&(value, _)| value, budget)?;
        Table::from_ascending(entries, len, width, budget)
    }
}
