//! The names or the fields of a roll, numbered in the order in which they are first written.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::notation::tree::Caseless;

/// The first spelling of each word, by its lower case.
#[derive(Debug, Default)]
pub(crate) struct Vocabulary(IndexMap<String, Caseless, FxBuildHasher>);

impl Vocabulary {
    pub(super) fn of(mut written: Vec<&Caseless>) -> Self {
        written.sort_by_key(|word| word.span.start);
        let mut words = IndexMap::default();
        for word in written {
            words.entry(word.key.clone()).or_insert(word.clone());
        }
        Self(words)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn index_of(&self, word: &Caseless) -> usize {
        self.0
            .get_index_of(&word.key)
            .expect("the roll has this word")
    }

    pub(crate) fn word(&self, index: usize) -> &Caseless {
        &self.0[index]
    }

    pub(crate) fn spelling(&self, index: usize) -> String {
        self.word(index).spelling.clone()
    }
}
