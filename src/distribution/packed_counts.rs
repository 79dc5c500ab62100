//! Many big numbers, packed end to end in one allocation.

use crate::budget::{Budget, Lease};
use crate::count::{Big, Word, words};
use crate::error::Result;

/// A list of numbers that only grows. Each takes the words it needs, and no allocation of its own.
#[derive(Debug)]
pub(crate) struct PackedCounts {
    words: Vec<Word>,
    /// Row `i` lies between `edges[i]` and `edges[i + 1]`.
    edges: Vec<u32>,
    lease: Lease,
}

/// The rows written so far, lent to the code that writes the next.
#[derive(Clone, Copy)]
pub(crate) struct Written<'a> {
    words: &'a [Word],
    edges: &'a [u32],
}

impl<'a> Written<'a> {
    /// The row `distance` places before the new one; zero if that is before the first.
    #[inline]
    pub(crate) fn back(self, distance: usize) -> &'a [Word] {
        match (self.edges.len() - 1).checked_sub(distance) {
            Some(row) => &self.words[self.edges[row] as usize..self.edges[row + 1] as usize],
            None => &[],
        }
    }
}

impl PackedCounts {
    /// Room for `rows` numbers of at most `width` words. Pages that stay unwritten cost nothing.
    pub(crate) fn with_room(rows: f64, width: f64, budget: &Budget) -> Result<Self> {
        let room = rows * width + 2.0;
        let lease =
            budget.lease(room * size_of::<Word>() as f64 + rows * size_of::<u32>() as f64)?;
        let mut edges = Vec::with_capacity(rows as usize + 1);
        edges.push(0);
        Ok(Self {
            words: Vec::with_capacity(room as usize),
            edges,
            lease,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.edges.len() - 1
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> &[Word] {
        &self.words[self.edges[row] as usize..self.edges[row + 1] as usize]
    }

    pub(crate) fn number(&self, row: usize) -> Big {
        Big::from_words(self.get(row))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[Word]> {
        (0..self.len()).map(|row| self.get(row))
    }

    /// The row `distance` places before the end; zero if there is none.
    #[inline]
    pub(crate) fn back(&self, distance: usize) -> &[Word] {
        Written {
            words: &self.words,
            edges: &self.edges,
        }
        .back(distance)
    }

    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.edges.truncate(1);
    }

    pub(crate) fn push(&mut self, number: &[Word]) {
        self.words.extend_from_slice(number);
        self.edges.push(self.words.len() as u32);
    }

    /// Appends the number that `write` leaves in `width` words.
    #[inline]
    pub(crate) fn push_with(&mut self, width: usize, write: impl FnOnce(Written<'_>, &mut [Word])) {
        let start = self.words.len();
        self.words.resize(start + width, 0);
        let (words, out) = self.words.split_at_mut(start);
        write(
            Written {
                words,
                edges: &self.edges,
            },
            out,
        );
        let end = start + words::trimmed(out).len();
        self.words.truncate(end);
        self.edges.push(end as u32);
    }

    /// Appends the row `distance` places back, plus one number, less another.
    #[inline]
    pub(crate) fn push_running(&mut self, distance: usize, plus: &[Word], minus: &[Word]) {
        let width = self.back(distance).len().max(plus.len()) + 1;
        self.push_with(width, |written, out| {
            words::add_subtract(out, [written.back(distance), plus, minus])
        });
    }

    /// Gives the room that was not needed back to the budget.
    pub(crate) fn finished(mut self) -> Self {
        self.lease
            .shrink_to(size_of_val(self.words.as_slice()) + size_of_val(self.edges.as_slice()));
        self
    }
}
