//! Tests for a name, and reads of a field, that the operand can never have.
//!
//! A definition is written for all its callers, so one roll need not give a parameter every name
//! that the body tests for. There, only what looks like a typo is refused.

use std::collections::{BTreeMap, BTreeSet};

use super::vocabulary::Vocabulary;
use crate::notation::tree::Caseless;
use crate::slips;

/// The most words that a message lists. More would only bury it.
const MAX_WORDS_LISTED: usize = 8;

/// The places that ask for a name, or those that ask for a field, by their offsets.
#[derive(Default)]
pub(super) struct WordUses<'a>(BTreeMap<usize, WordUse<'a>>);

/// One place that asks for a word.
struct WordUse<'a> {
    word: &'a Caseless,
    /// The words that the operand can have, in any call.
    possible: BTreeSet<usize>,
    is_of_parameter: bool,
}

impl<'a> WordUses<'a> {
    /// Records that `word` is asked of an operand that can have the `possible` words.
    pub(super) fn add(
        &mut self,
        word: &'a Caseless,
        possible: impl IntoIterator<Item = usize>,
        is_of_parameter: bool,
    ) {
        let place = self.0.entry(word.span.start).or_insert(WordUse {
            word,
            possible: BTreeSet::new(),
            is_of_parameter,
        });
        place.possible.extend(possible);
        place.is_of_parameter |= is_of_parameter;
    }

    /// The first word that looks like a typo, and a list of the possible ones, each in `quote`s.
    pub(super) fn first_typo(
        &self,
        words: &Vocabulary,
        quote: char,
    ) -> Option<(&'a Caseless, String)> {
        let places = || self.0.values();
        let asked = places().map(|place| words.index_of(place.word)).collect();
        let typo = places().find(|place| place.is_typo(&asked, words))?;
        let quoted = |&index: &usize| format!("{quote}{}{quote}", words.spelling(index));
        let mut listed = Vec::from_iter(typo.possible.iter().take(MAX_WORDS_LISTED).map(quoted));
        if typo.possible.len() > MAX_WORDS_LISTED {
            listed.push("and more".to_owned());
        } else if listed.is_empty() {
            listed.push("none".to_owned());
        }
        Some((typo.word, listed.join(", ")))
    }
}

impl WordUse<'_> {
    /// Whether the word is impossible here, and looks like a typo. `asked` has the words that any
    /// place asks for.
    fn is_typo(&self, asked: &BTreeSet<usize>, words: &Vocabulary) -> bool {
        if self.possible.contains(&words.index_of(self.word)) {
            return false;
        }
        let never_asked = self.possible.difference(asked);
        let never_asked = never_asked.map(|&index| words.word(index).key.as_str());
        let is_near_miss = slips::nearest(&self.word.key, never_asked).is_some();
        let all_are_ignored = self.possible.len() > 1 && self.possible.is_disjoint(asked);
        !self.is_of_parameter || is_near_miss || all_are_ignored
    }
}
