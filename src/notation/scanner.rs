//! A cursor over the text, in which letter case and look-alike characters are made plain.
//!
//! Spaces matter inside a dice term, so the parser reads characters and not tokens.

use std::ops::Range;

use super::tree::Span;
use crate::distribution::DiceProblem;
use crate::distribution::operator::{Comparison, LARGEST};
use crate::error::{Error, Offer, Result};

/// Stands for the end, so that looking ahead needs no `Option`. No character becomes it.
pub(super) const END: char = '\n';

pub(super) struct Text<'a> {
    pub(super) original: &'a str,
    /// Each plain character, with the offset of the one that it stands for.
    characters: Vec<(char, usize)>,
}

impl<'a> Text<'a> {
    pub(super) fn new(original: &'a str) -> Self {
        Self {
            original,
            characters: original
                .char_indices()
                .map(|(offset, typed)| (plain(typed), offset))
                .collect(),
        }
    }

    pub(super) fn scanner(&self) -> Scanner<'_> {
        Scanner {
            text: self,
            position: 0,
            end: self.characters.len(),
        }
    }
}

/// Not a Unicode normalisation, which would turn `d6²` into `d62`.
pub(super) fn plain(typed: char) -> char {
    match typed {
        '！'..='～' => char::from((typed as u32 - '！' as u32) as u8 + b'!').to_ascii_lowercase(),
        '−' | '–' | '—' | '‐' | '‑' => '-',
        '×' => '*',
        '÷' => '/',
        '\u{feff}' | '\u{200b}' => ' ',
        _ if typed.is_whitespace() => ' ',
        _ => typed.to_lowercase().next().unwrap_or(typed),
    }
}

pub(super) fn is_word_character(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit() || character == '_'
}

/// Positions count characters; spans count bytes.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a Text<'a>,
    pub(super) position: usize,
    pub(super) end: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn over(self, positions: Range<usize>) -> Self {
        Self {
            position: positions.start,
            end: positions.end,
            ..self
        }
    }

    pub(super) fn skipping(self, characters: usize) -> Self {
        Self {
            position: (self.position + characters).min(self.end),
            ..self
        }
    }

    pub(super) fn at(&self, position: usize) -> char {
        if position < self.end {
            self.text.characters[position].0
        } else {
            END
        }
    }

    pub(super) fn peek(&self) -> char {
        self.at(self.position)
    }

    pub(super) fn ahead(&self, distance: usize) -> char {
        self.at(self.position + distance)
    }

    pub(super) fn previous(&self) -> char {
        self.at(self.position.wrapping_sub(1))
    }

    pub(super) fn is_done(&self) -> bool {
        self.position >= self.end
    }

    pub(super) fn starts_with(&self, prefix: &str) -> bool {
        prefix
            .chars()
            .enumerate()
            .all(|(distance, character)| self.ahead(distance) == character)
    }

    pub(super) fn eat(&mut self, prefix: &str) -> bool {
        let found = self.starts_with(prefix);
        if found {
            self.position += prefix.chars().count();
        }
        found
    }

    pub(super) fn after_spaces(mut self) -> Self {
        while self.eat(" ") {}
        self
    }

    pub(super) fn trimmed(self) -> Self {
        let mut trimmed = self.after_spaces();
        while !trimmed.is_done() && trimmed.at(trimmed.end - 1) == ' ' {
            trimmed.end -= 1;
        }
        trimmed
    }

    /// Eats spaces and then a symbol, or nothing at all.
    pub(super) fn eat_spaced(&mut self, symbol: &str) -> bool {
        self.attempt(|ahead| ahead.eat(symbol).then_some(()))
            .is_some()
    }

    /// Eats spaces and then a whole word, or nothing at all.
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.attempt(|ahead| (ahead.is_at_word(word) && ahead.eat(word)).then_some(()))
            .is_some()
    }

    /// Reads on after any spaces, and moves only if that gives something.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = self.after_spaces();
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    pub(super) fn is_at_word(&self, word: &str) -> bool {
        self.starts_with(word)
            && !is_word_character(self.previous())
            && !is_word_character(self.ahead(word.chars().count()))
    }

    /// The letters and digits from here on.
    pub(super) fn word(&self) -> String {
        (self.position..)
            .map(|position| self.at(position))
            .take_while(|&character| is_word_character(character))
            .collect()
    }

    pub(super) fn digits(&self) -> usize {
        (self.position..)
            .take_while(|&position| self.at(position).is_ascii_digit())
            .count()
    }

    pub(super) fn integer(&mut self) -> Result<Option<i64>> {
        let (start, digits) = (self.position, self.digits());
        self.position += digits;
        let digit = |position| i64::from(self.at(position) as u8 - b'0');
        let value = (start..self.position).try_fold(0, |value, position| {
            Some(value * 10 + digit(position)).filter(|&value| value <= LARGEST)
        });
        match value {
            Some(value) => Ok((digits > 0).then_some(value)),
            None => Err(self.error(DiceProblem::Overflow, start)),
        }
    }

    pub(super) fn comparison(&mut self) -> Option<Comparison> {
        use Comparison::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
        let double = [
            ("==", Equal),
            ("!=", NotEqual),
            ("<=", AtMost),
            (">=", AtLeast),
        ];
        let single = [
            ("=", Equal),
            ("≠", NotEqual),
            ("≤", AtMost),
            ("≥", AtLeast),
            ("<", Less),
            (">", Greater),
        ];
        double
            .into_iter()
            .chain(single)
            .find(|(symbol, _)| self.eat(symbol))
            .map(|(_, comparison)| comparison)
    }

    pub(super) fn span(&self, positions: Range<usize>) -> Span {
        let offset = |position| {
            self.text
                .characters
                .get(position)
                .map_or(self.text.original.len(), |&(_, offset)| offset)
        };
        offset(positions.start)..offset(positions.end)
    }

    pub(super) fn span_from(&self, start: usize) -> Span {
        self.span(start..self.position)
    }

    pub(super) fn typed(&self, positions: Range<usize>) -> &'a str {
        self.source(self.span(positions))
    }

    pub(super) fn source(&self, span: Span) -> &'a str {
        &self.text.original[span]
    }

    /// An error about the text from `start` up to here.
    pub(super) fn error(&self, problem: impl Into<Error>, start: usize) -> Error {
        problem.into().at(self.span_from(start))
    }

    /// The whole input, with some of it replaced.
    pub(super) fn offer(
        &self,
        positions: Range<usize>,
        replacement: impl AsRef<str>,
        meaning: impl Into<String>,
    ) -> Offer {
        let mut text = self.text.original.to_owned();
        text.replace_range(self.span(positions), replacement.as_ref());
        Offer {
            text,
            meaning: meaning.into(),
        }
    }
}
