//! A text as the parser sees it: in lower case, with look-alike characters as ASCII and quoted
//! names masked. It keeps the way back to what was typed.
//!
//! Positions count characters; spans and offsets count bytes of the source.

use std::ops::Range;

use super::{Scanner, quotes};
use crate::notation::tree::Span;

pub(in crate::notation) struct NormalisedText<'a> {
    original: &'a str,
    /// The offset of `original` in the source, which is what spans point into.
    start_in_source: usize,
    /// The span of the source that the text stands for, if we generated it.
    replaced: Option<Span>,
    /// Each normalised character, with its byte offset in the original.
    characters: Vec<(char, usize)>,
}

impl<'a> NormalisedText<'a> {
    pub(in crate::notation) fn new(original: &'a str) -> Self {
        Self::part_of_source(original, 0)
    }

    /// The text of `original`, which starts at the offset `start_in_source` of a longer source.
    pub(in crate::notation) fn part_of_source(original: &'a str, start_in_source: usize) -> Self {
        let mut normalised = Vec::new();
        for line in original.split_inclusive(['\r', '\n']) {
            let start = normalised.len();
            normalised.extend(line.chars().map(normalise));
            quotes::mask(&mut normalised[start..]);
        }
        let offsets = original.char_indices().map(|(offset, _)| offset);
        let characters = normalised.into_iter().zip(offsets).collect();
        Self {
            original,
            start_in_source,
            replaced: None,
            characters,
        }
    }

    /// The text of generated `notation` that stands for the span `replaced`. Each of its parts gets
    /// that whole span, so that an error points at what the user typed.
    pub(in crate::notation) fn in_place_of(notation: &'a str, replaced: Span) -> Self {
        Self {
            replaced: Some(replaced),
            ..Self::new(notation)
        }
    }

    pub(in crate::notation) fn scanner(&self) -> Scanner<'_> {
        Scanner {
            text: self,
            position: 0,
            end: self.characters.len(),
        }
    }

    pub(super) fn at(&self, position: usize) -> char {
        self.characters[position].0
    }

    /// The bytes of the source that the characters at `positions` came from.
    pub(super) fn span(&self, positions: Range<usize>) -> Span {
        if let Some(replaced) = &self.replaced {
            return replaced.clone();
        }
        let bytes = self.bytes(positions);
        self.start_in_source + bytes.start..self.start_in_source + bytes.end
    }

    /// The position of the first character at or after `offset` in the source.
    pub(super) fn position_at(&self, offset: usize) -> usize {
        let offset = offset - self.start_in_source;
        self.characters
            .partition_point(|&(_, start)| start < offset)
    }

    /// The characters at `positions`, as the user typed them.
    pub(super) fn typed(&self, positions: Range<usize>) -> &'a str {
        &self.original[self.bytes(positions)]
    }

    /// The whole text as it was typed, with `replacement` in place of the `positions`.
    pub(super) fn with_replaced(&self, positions: Range<usize>, replacement: &str) -> String {
        let mut text = self.original.to_owned();
        text.replace_range(self.bytes(positions), replacement);
        text
    }

    /// The bytes of `original`, and not of the source, that hold the `positions`.
    fn bytes(&self, positions: Range<usize>) -> Range<usize> {
        self.byte_offset(positions.start)..self.byte_offset(positions.end)
    }

    fn byte_offset(&self, position: usize) -> usize {
        match self.characters.get(position) {
            Some(&(_, offset)) => offset,
            None => self.original.len(),
        }
    }
}

/// The characters of `text` that are not spaces, normalised.
pub(in crate::notation) fn symbols(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars().map(normalise).filter(|&symbol| symbol != ' ')
}

/// A character as the parser sees it. Unicode's NFKC would not do: it turns `d6²` into `d62`.
pub(in crate::notation) fn normalise(typed: char) -> char {
    match typed {
        // The full-width forms are in the same order as ASCII.
        '！'..='～' => char::from((typed as u32 - '！' as u32) as u8 + b'!').to_ascii_lowercase(),
        '−' | '–' | '—' | '‐' | '‑' => '-',
        '×' => '*',
        '÷' => '/',
        '\u{feff}' | '\u{200b}' => ' ',
        _ if typed.is_whitespace() => ' ',
        _ => typed.to_lowercase().next().unwrap_or(typed),
    }
}
