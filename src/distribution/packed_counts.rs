//! Many big numbers, packed end to end in one allocation.

use crate::budget::{Budget, Lease};
use crate::count::{Big, Word, WordBuffer, words};
use crate::error::Result;

/// An append-only list of big numbers, called rows. Each takes only the words that it needs, and
/// has no allocation of its own.
#[derive(Debug)]
pub(crate) struct PackedCounts {
    words: WordBuffer,
    /// Row `i` lies between `offsets[i]` and `offsets[i + 1]`.
    offsets: Vec<u32>,
    lease: Lease,
}

/// The rows written so far, lent to the code that writes the next.
#[derive(Clone, Copy)]
pub(crate) struct WrittenRows<'a> {
    words: &'a [Word],
    offsets: &'a [u32],
}

impl<'a> WrittenRows<'a> {
    /// The row `distance` from the end, where 1 is the last; zero if there is no such row.
    #[inline]
    pub(crate) fn nth_last(self, distance: usize) -> &'a [Word] {
        match (self.offsets.len() - 1).checked_sub(distance) {
            Some(row) => &self.words[self.offsets[row] as usize..self.offsets[row + 1] as usize],
            None => &[],
        }
    }
}

impl PackedCounts {
    /// Leases and reserves memory for `rows` numbers of at most `width` words. Pages that are never
    /// written cost nothing.
    pub(crate) fn with_capacity(rows: f64, width: f64, budget: &Budget) -> Result<Self> {
        let capacity = rows * width + 2.0;
        let bytes = capacity * size_of::<Word>() as f64 + rows * size_of::<u32>() as f64;
        let lease = budget.lease(bytes)?;
        let mut offsets = Vec::with_capacity(rows as usize + 1);
        offsets.push(0);
        Ok(Self {
            words: WordBuffer::with_capacity(capacity as usize),
            offsets,
            lease,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> &[Word] {
        &self.words[self.offsets[row] as usize..self.offsets[row + 1] as usize]
    }

    pub(crate) fn number(&self, row: usize) -> Big {
        Big::from_words(self.get(row))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[Word]> {
        (0..self.len()).map(|row| self.get(row))
    }

    /// The row `distance` from the end, where 1 is the last; zero if there is no such row.
    #[inline]
    pub(crate) fn nth_last(&self, distance: usize) -> &[Word] {
        let written = WrittenRows {
            words: &self.words,
            offsets: &self.offsets,
        };
        written.nth_last(distance)
    }

    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.offsets.truncate(1);
    }

    pub(crate) fn push(&mut self, number: &[Word]) {
        let start = self.words.len();
        self.words.resize(start + number.len());
        self.words[start..].copy_from_slice(number);
        self.offsets.push(self.words.len() as u32);
    }

    /// Appends the number that `write` leaves in a zeroed buffer of `width` words.
    #[inline]
    pub(crate) fn push_with(
        &mut self,
        width: usize,
        write: impl FnOnce(WrittenRows<'_>, &mut [Word]),
    ) {
        let start = self.words.len();
        self.words.resize(start + width);
        let (words, out) = self.words.split_at_mut(start);
        let written = WrittenRows {
            words,
            offsets: &self.offsets,
        };
        write(written, out);
        let end = start + words::trimmed(out).len();
        self.words.resize(end);
        self.offsets.push(end as u32);
    }

    /// Appends `nth_last(distance) + plus − minus`, which must not be negative.
    #[inline]
    pub(crate) fn push_cumulative(&mut self, distance: usize, plus: &[Word], minus: &[Word]) {
        let width = self.nth_last(distance).len().max(plus.len()) + 1;
        self.push_with(width, |written, out| {
            words::add_subtract(out, [written.nth_last(distance), plus, minus])
        });
    }

    /// Shrinks the lease to the memory in use. No row may be pushed afterwards.
    pub(crate) fn release_unused(mut self) -> Self {
        let bytes = size_of_val(&self.words[..]) + size_of_val(self.offsets.as_slice());
        self.lease.shrink_to(bytes);
        self
    }
}
