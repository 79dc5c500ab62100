//! The names or the fields of a roll, numbered in the order in which they are first written.

use rustc_hash::FxHashMap;

use crate::notation::tree::Caseless;

#[derive(Debug, Default)]
pub(crate) struct Vocabulary {
    /// The first spelling of each word.
    words: Vec<Caseless>,
    indices: FxHashMap<String, usize>,
}

impl Vocabulary {
    pub(super) fn of(mut written: Vec<&Caseless>) -> Self {
        written.sort_by_key(|word| word.span.start);
        let mut vocabulary = Self::default();
        for word in written {
            if !vocabulary.indices.contains_key(&word.key) {
                vocabulary
                    .indices
                    .insert(word.key.clone(), vocabulary.len());
                vocabulary.words.push(word.clone());
            }
        }
        vocabulary
    }

    pub(crate) fn len(&self) -> usize {
        self.words.len()
    }

    /// The word must be one of the roll's.
    pub(crate) fn index_of(&self, word: &Caseless) -> usize {
        self.indices[&word.key]
    }

    pub(crate) fn word(&self, index: usize) -> &Caseless {
        &self.words[index]
    }
}
