//! The cursor with which the parser reads a [`NormalisedText`].
//!
//! Spaces matter inside a dice term, so the parser reads characters and not tokens. A remark is
//! text in square brackets, such as `[fire]`, and an inline roll is a roll in `[[ ]]`.

pub(super) mod normalised;
pub(super) mod quotes;

use std::ops::Range;

use super::parser::starts_dice;
use super::tree::Span;
use crate::distribution::DiceProblem;
use crate::distribution::operator::{Comparison, LARGEST};
use crate::error::{Error, Offer, Result};
use normalised::NormalisedText;
use quotes::{OPENING_QUOTE, QUOTED};

/// The character that a scanner reads at its end, so that looking ahead needs no `Option`. No text
/// has it, because a line break is normalised to a space.
pub(super) const END: char = '\n';

/// The deepest nesting of `[[` that parses. The limit keeps the search for a `]]` from taking
/// quadratic time.
const MAX_INLINE_DEPTH: usize = 64;

/// A symbol comes before any shorter one that it starts with.
const COMPARISONS: [(&str, Comparison); 10] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("=", Comparison::Equal),
    ("≠", Comparison::NotEqual),
    ("≤", Comparison::AtMost),
    ("≥", Comparison::AtLeast),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
];

pub(super) fn is_word_character(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit() || character == '_'
}

/// A range of the text, with the cursor at its start. To look ahead, move a copy.
///
/// Positions count characters; spans count bytes.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a NormalisedText<'a>,
    pub(super) position: usize,
    pub(super) end: usize,
}

/// Other ranges of the same text.
impl Scanner<'_> {
    pub(super) fn slice(self, positions: Range<usize>) -> Self {
        Self {
            position: positions.start,
            end: positions.end,
            ..self
        }
    }

    pub(super) fn moved_to(self, position: usize) -> Self {
        Self { position, ..self }
    }

    pub(super) fn skip(self, characters: usize) -> Self {
        self.moved_to((self.position + characters).min(self.end))
    }

    pub(super) fn skip_while(mut self, test: impl Fn(char) -> bool) -> Self {
        while !self.is_at_end() && test(self.peek()) {
            self.position += 1;
        }
        self
    }

    pub(super) fn after_spaces(self) -> Self {
        self.skip_while(|character| character == ' ')
    }

    /// A scanner after the word or the quoted name at the cursor, or else after one character.
    pub(super) fn after_token(self) -> Self {
        if self.peek() == OPENING_QUOTE {
            return self.skip(1).skip_while(|character| character == QUOTED);
        }
        self.skip(self.word().chars().count().max(1))
    }

    /// A scanner after the user's name at the cursor, such as `ac` or `@scale.rogue.sneak-attack`.
    /// A hyphen belongs to the name only after a dot, and before a word.
    pub(super) fn after_name(mut self) -> Self {
        self.eat("@");
        self = self.after_token();
        let mut has_dot = false;
        loop {
            let next = self.skip(1);
            match self.peek() {
                '.' if is_word_character(next.peek()) => has_dot = true,
                '-' if has_dot && next.peek().is_alphabetic() && !starts_dice(next) => {}
                _ => return self,
            }
            self = next.after_token();
        }
    }

    /// A scanner after the remark or the `[[ ]]` at the cursor, or at the end if it is never
    /// closed.
    pub(super) fn after_square_brackets(self) -> Self {
        self.after_inline_roll()
            .unwrap_or_else(|| self.after_remark())
    }

    fn after_remark(self) -> Self {
        self.skip_while(|character| character != ']').skip(1)
    }

    /// A scanner after the `]]` that closes the `[[` at the cursor. `None` if there is no such
    /// pair.
    pub(super) fn after_inline_roll(mut self) -> Option<Self> {
        let mut depth = usize::from(self.eat("[["));
        while (1..=MAX_INLINE_DEPTH).contains(&depth) && !self.is_at_end() {
            if self.eat("[[") {
                depth += 1;
            } else if self.eat("]]") {
                depth -= 1;
                if depth == 0 {
                    return Some(self);
                }
            } else if self.peek() == '[' {
                self = self.after_remark();
            } else {
                self = self.skip(1);
            }
        }
        None
    }

    /// Splits at the first ` #` that is in no `[[ ]]`: the text before the `#`, and the text after
    /// it.
    pub(super) fn split_at_hash(self) -> (Self, Option<Self>) {
        let mut here = self;
        while !here.is_at_end() {
            if here.starts_with(" #") {
                let before = self.slice(self.position..here.position + 1);
                return (before, Some(here.skip(2)));
            }
            here = here.after_inline_roll().unwrap_or(here.skip(1));
        }
        (self, None)
    }

    /// The range without the spaces at both ends.
    pub(super) fn trimmed(self) -> Self {
        let mut trimmed = self.after_spaces();
        while !trimmed.is_at_end() && trimmed.at(trimmed.end - 1) == ' ' {
            trimmed.end -= 1;
        }
        trimmed
    }
}

/// Looking at the text.
impl Scanner<'_> {
    /// The normalised character at `position`, or [`END`] past the end.
    pub(super) fn at(&self, position: usize) -> char {
        if position < self.end {
            self.text.at(position)
        } else {
            END
        }
    }

    pub(super) fn peek(&self) -> char {
        self.at(self.position)
    }

    pub(super) fn peek_ahead(&self, distance: usize) -> char {
        self.at(self.position + distance)
    }

    /// The character before the cursor, or [`END`] at the start of the whole text.
    pub(super) fn previous(&self) -> char {
        self.at(self.position.wrapping_sub(1))
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.position >= self.end
    }

    // Inlined, as are its callers here, so that a literal is decoded when it is compiled.
    #[inline(always)]
    pub(super) fn starts_with(&self, prefix: &str) -> bool {
        prefix
            .chars()
            .enumerate()
            .all(|(distance, character)| self.peek_ahead(distance) == character)
    }

    /// Whether `word` is at the cursor, and is not part of a longer word.
    #[inline(always)]
    pub(super) fn is_at_word(&self, word: &str) -> bool {
        self.starts_with(word)
            && !is_word_character(self.previous())
            && !is_word_character(self.peek_ahead(word.chars().count()))
    }

    /// Whether `word` is anywhere from the cursor on, as a whole word.
    pub(super) fn has_word(&self, word: &str) -> bool {
        self.cursors().any(|here| here.is_at_word(word))
    }

    /// The positions from the cursor on that are in no pair of brackets and no remark. The pairs
    /// themselves are left out too.
    pub(super) fn outermost_positions(mut self) -> impl Iterator<Item = usize> {
        let mut depth = 0_usize;
        std::iter::from_fn(move || {
            while !self.is_at_end() {
                let here = self;
                self = self.skip(1);
                match here.peek() {
                    '[' => self = here.after_square_brackets(),
                    '(' | '{' => depth += 1,
                    ')' | '}' if depth > 0 => depth -= 1,
                    _ if depth == 0 => return Some(here.position),
                    _ => {}
                }
            }
            None
        })
    }

    /// The positions from the cursor to the end.
    pub(super) fn positions(&self) -> Range<usize> {
        self.position..self.end
    }

    /// A scanner at each position from the cursor on.
    pub(super) fn cursors(self) -> impl DoubleEndedIterator<Item = Self> {
        self.positions()
            .map(move |position| self.moved_to(position))
    }

    /// The characters from the cursor to the end.
    pub(super) fn characters(self) -> impl DoubleEndedIterator<Item = char> {
        self.positions().map(move |position| self.at(position))
    }

    /// The position of the first character from the cursor on that passes `test`.
    pub(super) fn find(&self, test: impl Fn(char) -> bool) -> Option<usize> {
        self.positions().find(|&position| test(self.at(position)))
    }

    /// The letters and digits at the cursor.
    pub(super) fn word(&self) -> String {
        self.characters()
            .take_while(|&character| is_word_character(character))
            .collect()
    }

    /// Whether a letter is at the cursor, perhaps after an `@`.
    pub(super) fn is_at_name(mut self) -> bool {
        self.eat("@");
        self.peek().is_alphabetic()
    }

    /// The user's name at the cursor, with its dots and without its `@`.
    pub(super) fn name(mut self) -> String {
        self.end = self.after_name().position;
        self.eat("@");
        self.characters().collect()
    }

    /// How many digits are at the cursor.
    pub(super) fn count_digits(&self) -> usize {
        self.characters().take_while(char::is_ascii_digit).count()
    }
}

/// Consuming the text. The cursor moves only if what is asked for is there.
impl Scanner<'_> {
    #[inline(always)]
    pub(super) fn eat(&mut self, prefix: &str) -> bool {
        let found = self.starts_with(prefix);
        if found {
            self.position += prefix.chars().count();
        }
        found
    }

    /// Eats any spaces and then a symbol.
    pub(super) fn eat_spaced(&mut self, symbol: &str) -> bool {
        self.attempt(|ahead| ahead.eat(symbol).then_some(()))
            .is_some()
    }

    /// Eats any spaces and then a whole word.
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.after_spaces().is_at_word(word) && self.eat_spaced(word)
    }

    /// Eats any spaces and then runs `eat`. If that returns `None`, the cursor stays where it was.
    pub(super) fn attempt<T>(&mut self, eat: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.try_eat(|ahead| {
            *ahead = ahead.after_spaces();
            eat(ahead)
        })
    }

    /// Runs `eat`. If that returns `None`, the cursor stays where it was.
    pub(super) fn try_eat<T>(&mut self, eat: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = eat(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// Eats a run of digits. It is an error if the number is too large.
    pub(super) fn eat_integer(&mut self) -> Result<Option<i64>> {
        let start = self.position;
        self.position += self.count_digits();
        if self.position == start {
            return Ok(None);
        }
        let mut value = 0;
        for digit in self.slice(start..self.position).characters() {
            value = value * 10 + i64::from(digit as u8 - b'0');
            if value > LARGEST {
                return Err(self.error(DiceProblem::Overflow, start));
            }
        }
        Ok(Some(value))
    }

    pub(super) fn eat_comparison(&mut self) -> Option<Comparison> {
        self.eat_one_of(&COMPARISONS)
    }

    /// Eats the first of the `symbols` that is at the cursor, and returns its value.
    pub(super) fn eat_one_of<T: Copy>(&mut self, symbols: &[(&str, T)]) -> Option<T> {
        let &(_, value) = symbols.iter().find(|(symbol, _)| self.eat(symbol))?;
        Some(value)
    }
}

/// Referring to the original text.
impl<'a> Scanner<'a> {
    /// The bytes of the source that the characters at `positions` came from.
    pub(super) fn span(&self, positions: Range<usize>) -> Span {
        self.text.span(positions)
    }

    /// A scanner over `span`, which is in bytes of the source.
    pub(super) fn within(self, span: &Span) -> Self {
        self.slice(self.text.position_at(span.start)..self.text.position_at(span.end))
    }

    /// A scanner with its cursor at `offset`, which is in bytes of the source.
    pub(super) fn moved_to_offset(self, offset: usize) -> Self {
        self.moved_to(self.text.position_at(offset))
    }

    /// The span from the position `start` to the cursor.
    pub(super) fn span_from(&self, start: usize) -> Span {
        self.span(start..self.position)
    }

    /// The span from the cursor to the end.
    pub(super) fn span_of_rest(&self) -> Span {
        self.span(self.positions())
    }

    /// The characters at `positions`, as the user typed them.
    pub(super) fn typed(&self, positions: Range<usize>) -> &'a str {
        self.text.typed(positions)
    }

    /// The characters from the cursor to the end, as the user typed them.
    pub(super) fn typed_rest(&self) -> &'a str {
        self.typed(self.positions())
    }

    /// The word or the one character at the cursor, as the user typed it.
    pub(super) fn typed_token(&self) -> &'a str {
        self.typed(self.position..self.after_token().position)
    }

    /// An error about the word or the one character at the cursor.
    pub(super) fn error_at_token(&self, problem: impl Into<Error>) -> Error {
        self.after_token().error(problem, self.position)
    }

    /// An error about the text from `start` to the cursor.
    pub(super) fn error(&self, problem: impl Into<Error>, start: usize) -> Error {
        problem.into().at(self.span_from(start))
    }

    /// An error about the text from `start` to the cursor, with `offers`.
    pub(super) fn refusal(
        &self,
        problem: impl Into<Error>,
        start: usize,
        offers: impl IntoIterator<Item = Offer>,
    ) -> Error {
        self.error(problem, start).with_offers(offers)
    }

    /// An offer of the whole statement, with `replacement` in place of the `positions`.
    pub(super) fn offer(
        &self,
        positions: Range<usize>,
        replacement: impl AsRef<str>,
        meaning: impl Into<String>,
    ) -> Offer {
        Offer {
            text: self.text.with_replaced(positions, replacement.as_ref()),
            meaning: meaning.into(),
        }
    }
}
