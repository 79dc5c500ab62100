//! A list of words that only grows. On Linux a large one lies in huge pages, because getting fresh
//! small pages from the system takes as long as computing the counts in them.

use std::ops::{Deref, DerefMut};

use super::Word;

/// The allocator reuses smaller blocks once they are freed, which beats any fresh pages while an
/// arrow is held.
#[cfg(target_os = "linux")]
const FEWEST_MAPPED_BYTES: usize = 32 << 20;

#[derive(Debug)]
pub(crate) enum WordBuffer {
    Heap(Vec<Word>),
    /// The first `len` words are in use, and all later ones are zero.
    #[cfg(target_os = "linux")]
    Mapped {
        pages: memmap2::MmapMut,
        len: usize,
    },
}

impl WordBuffer {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        #[cfg(target_os = "linux")]
        if capacity * size_of::<Word>() >= FEWEST_MAPPED_BYTES
            && let Ok(pages) = memmap2::MmapMut::map_anon(capacity * size_of::<Word>())
        {
            // A system without huge pages refuses the advice, and uses small ones.
            let _ = pages.advise(memmap2::Advice::HugePage);
            return Self::Mapped { pages, len: 0 };
        }
        Self::Heap(Vec::with_capacity(capacity))
    }

    /// Appends zeros, or removes words from the end, which must be zero, until there are `new_len`.
    #[inline]
    pub(crate) fn resize(&mut self, new_len: usize) {
        match self {
            Self::Heap(words) => words.resize(new_len, 0),
            #[cfg(target_os = "linux")]
            Self::Mapped { pages, len } if new_len * size_of::<Word>() <= pages.len() => {
                *len = new_len
            }
            #[cfg(target_os = "linux")]
            Self::Mapped { .. } => {
                let mut words = self.to_vec();
                words.resize(new_len, 0);
                *self = Self::Heap(words);
            }
        }
    }

    pub(crate) fn clear(&mut self) {
        self.fill(0);
        self.resize(0);
    }
}

impl Deref for WordBuffer {
    type Target = [Word];

    #[inline]
    fn deref(&self) -> &[Word] {
        match self {
            Self::Heap(words) => words,
            #[cfg(target_os = "linux")]
            Self::Mapped { pages, len } => &bytemuck::cast_slice(pages)[..*len],
        }
    }
}

impl DerefMut for WordBuffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Word] {
        match self {
            Self::Heap(words) => words,
            #[cfg(target_os = "linux")]
            Self::Mapped { pages, len } => &mut bytemuck::cast_slice_mut(pages)[..*len],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_buffer_keeps_its_words_when_it_outgrows_its_capacity() {
        let capacity = 1 << 22;
        let mut buffer = WordBuffer::with_capacity(capacity);
        buffer.resize(2);
        buffer[1] = 7;
        buffer.clear();
        buffer.resize(capacity);
        buffer[capacity - 1] = 5;
        buffer.resize(capacity + 1);
        assert_eq!(buffer[..2], [0, 0]);
        assert_eq!(buffer[capacity - 1..], [5, 0]);
    }
}
