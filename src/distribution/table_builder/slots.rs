//! Which slot of a [`TableBuilder`](super::TableBuilder) holds the count of which outcome.

use std::collections::hash_map;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::budget::Lease;
use crate::count::Word;
use crate::error::Result;

/// The bytes that a hashed outcome takes besides its count, allowing for a map that doubles.
pub(super) const HASHED_BYTES: f64 = 56.0;

#[derive(Debug)]
pub(super) enum Slots {
    Dense(DenseSlots),
    Hashed(HashedSlots),
}

/// A slot for every value of a lattice: slot `i` is for `start + i·step`.
#[derive(Clone, Copy, Debug)]
pub(super) struct DenseSlots {
    pub(super) start: i64,
    pub(super) step: i64,
}

impl DenseSlots {
    #[inline]
    pub(super) fn slot(self, value: i64) -> usize {
        let distance = value - self.start;
        // The usual step spares a division in the innermost loops.
        if self.step == 1 {
            distance as usize
        } else {
            (distance / self.step) as usize
        }
    }
}

/// A slot for each outcome that has been seen, in order of arrival.
#[derive(Debug, Default)]
pub(super) struct HashedSlots {
    slot_of: FxHashMap<i64, usize>,
    /// How many slots the lease covers.
    capacity: usize,
}

impl HashedSlots {
    /// The slot of a value. For a new value, a count of `width` zeros is appended to `words`.
    pub(super) fn find_or_insert(
        &mut self,
        value: i64,
        words: &mut Vec<Word>,
        width: usize,
        lease: &mut Lease,
    ) -> Result<usize> {
        let next_slot = self.slot_of.len();
        if next_slot == self.capacity {
            let growth = self.capacity / 4 + 4;
            let slot_bytes = HASHED_BYTES + (width * size_of::<Word>()) as f64;
            lease.grow(growth as f64 * slot_bytes)?;
            words.reserve_exact(growth * width);
            self.capacity += growth;
        }
        let slot = *self.slot_of.entry(value).or_insert(next_slot);
        words.resize(self.slot_of.len() * width, 0);
        Ok(slot)
    }
}

impl Slots {
    /// Each outcome with its slot: ascending if they are dense, and otherwise in any order. `used`
    /// is the range of slots in use.
    pub(super) fn iter(&self, used: Range<usize>) -> Iter<'_> {
        match self {
            Self::Dense(dense) => Iter::Dense(*dense, used),
            Self::Hashed(hashed) => Iter::Hashed(hashed.slot_of.iter()),
        }
    }
}

pub(super) enum Iter<'a> {
    Dense(DenseSlots, Range<usize>),
    Hashed(hash_map::Iter<'a, i64, usize>),
}

impl Iterator for Iter<'_> {
    type Item = (i64, usize);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Dense(dense, slots) => {
                let slot = slots.next()?;
                Some((dense.start + dense.step * slot as i64, slot))
            }
            Self::Hashed(entries) => entries.next().map(|(&value, &slot)| (value, slot)),
        }
    }
}
