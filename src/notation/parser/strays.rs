//! Text that the grammar has no place for: what to call it, and what to offer.

use std::ops::Range;

use super::{Parser, dice, is_advantage, is_keyword};
use crate::error::{Error, Offer, Result};
use crate::notation::problem::Ambiguity;
use crate::notation::problem::SyntaxProblem;
use crate::notation::scanner::{Scanner, is_word_character};
use crate::notation::text::printable;

/// Longer decimals get no offer.
const MOST_DECIMAL_DIGITS: usize = 12;
/// Words that rule books and players use, and the notation for them.
const SAYINGS: [(&str, &str); 12] = [
    ("drop lowest", "dl"),
    ("drop highest", "dh"),
    ("keep highest", "kh"),
    ("keep lowest", "kl"),
    ("keep best", "kh"),
    ("keep", "kh"),
    ("exploding", "!"),
    ("with advantage", " adv"),
    ("with disadvantage", " dis"),
    ("versus", " vs "),
    ("against", " vs "),
    ("v", " vs "),
];

/// The cursor after the word, or the one character, that it stands on.
pub(super) fn after_token(scanner: Scanner<'_>) -> Scanner<'_> {
    scanner.skipping(scanner.word().chars().count().max(1))
}

impl Parser<'_> {
    pub(super) fn expected(&self, expected: &'static str) -> Error {
        let (here, next) = (self.scanner, self.scanner.after_spaces());
        let token = printable(next.typed(next.position..after_token(next).position));
        let splits_dice =
            here.peek() == ' ' && here.previous().is_alphabetic() && next.peek().is_ascii_digit();
        let (found, place) = match (next.is_done(), splits_dice) {
            (true, _) => ("the roll ends here".to_owned(), here),
            (_, true) => ("found a space".to_owned(), here),
            _ => (format!("found `{token}`"), next),
        };
        let joined =
            splits_dice.then(|| here.offer(here.position..next.position, "", "without the space"));
        let turned = (next.previous() == '=' && matches!(next.peek(), '<' | '>')).then(|| {
            next.offer(
                next.position - 1..next.position + 1,
                format!("{}=", next.peek()),
                "the sign first",
            )
        });
        after_token(place)
            .error(SyntaxProblem::Expected { expected, found }, place.position)
            .with_offers(joined.or(turned))
    }

    /// Offers this text in place of a term, in brackets unless it is the whole input.
    pub(super) fn as_term(&self, place: Range<usize>, text: String, meaning: &str) -> Offer {
        let around = [0..place.start, place.end..self.scanner.end];
        let is_whole = around
            .into_iter()
            .all(|side| self.scanner.over(side).trimmed().is_done());
        self.scanner.offer(
            place,
            if is_whole { text } else { format!("({text})") },
            meaning,
        )
    }

    pub(super) fn unknown_name(&self, name: String, start: usize) -> Error {
        let next = self.scanner.after_spaces();
        let joined =
            (name == "d").then(|| next.offer(self.scanner.position..next.position, "", "a die"));
        self.scanner
            .error(SyntaxProblem::UnknownName(name), start)
            .with_offers(joined)
    }

    /// For what follows the complete roll that began at `start`, in place of what was `expected`.
    pub(super) fn stray(&self, start: usize, expected: Option<&'static str>) -> Error {
        let (here, next) = (self.scanner.position, self.scanner.after_spaces());
        let gap = |replacement: &str, meaning: &str| {
            next.offer(here..next.position, replacement, meaning)
        };
        if is_advantage(&next.word()) {
            return self.misplaced_advantage();
        }
        let is_number = self.scanner.over(start..here).digits() == here - start;
        let repeat = |body: usize| {
            let (count, body) = (next.typed(start..here), next.typed(body..next.end).trim());
            is_number.then(|| {
                next.offer(
                    start..next.end,
                    format!("repeat({count}, {body})"),
                    "so many fresh rolls",
                )
            })
        };
        let mut last_word = (start..here)
            .rev()
            .map(|position| next.at(position))
            .take_while(|&character| is_word_character(character));
        let ends_in_number = last_word.all(|character| character.is_ascii_digit());
        let offers = match next.peek() {
            '#' => vec![
                repeat(next.position + 1),
                (!is_number).then(|| gap(" ", "a label")),
            ],
            '(' => vec![
                Some(gap(" * ", "multiplied")),
                repeat(next.position),
                Some(gap(" + ", "added")),
            ],
            _ if dice::starts_dice(next) && ends_in_number => {
                vec![Some(gap("", "so many dice")), Some(gap(" + ", "added"))]
            }
            _ if dice::starts_dice(next) || matches!(next.peek(), '0'..='9' | '{') => {
                let splits_modifier = next.peek() == 'k'
                    || (next.digits() > 0 && self.scanner.previous().is_alphabetic());
                vec![
                    splits_modifier.then(|| gap("", "a modifier")),
                    expected.is_none().then(|| gap(" vs ", "compared")),
                    Some(gap(" + ", "added")),
                    Some(gap(", ", "listed")),
                ]
            }
            _ => {
                return expected
                    .map_or_else(|| self.left_over(), |expected| self.expected(expected));
            }
        };
        after_token(next)
            .error(Ambiguity::NoOperator, next.position)
            .with_offers(offers.into_iter().flatten())
    }

    fn misplaced_advantage(&self) -> Error {
        let next = self.scanner.after_spaces();
        let (word, after) = (next.word(), after_token(next));
        let moved = format!("{} {word}", next.typed(after.position..next.end));
        let offer = next.offer(self.scanner.position..next.end, moved, "at the end");
        after
            .error(SyntaxProblem::MisplacedAdvantage(word), next.position)
            .with_offers([offer])
    }

    fn saying(&self) -> Option<Offer> {
        let next = self.scanner.after_spaces();
        let &(words, notation) = SAYINGS.iter().find(|(words, _)| next.is_at_word(words))?;
        let after = next.skipping(words.len());
        let takes_number = !notation.starts_with(' ') && after.after_spaces().digits() > 0;
        let end = if takes_number || notation.ends_with(' ') {
            after.after_spaces()
        } else {
            after
        }
        .position;
        Some(next.offer(self.scanner.position..end, notation, "in dice notation"))
    }

    fn left_over(&self) -> Error {
        let (here, next) = (self.scanner.position, self.scanner.after_spaces());
        let token = next.position..after_token(next).position;
        let typed = next.typed(token.clone());
        let joined = next.offer(here..next.position, "", "a modifier");
        // A remark is left out of the roll, so it is no offer for a word that means something.
        let could_be_remark = next.word().chars().count() > 2 && !is_keyword(&next.word());
        let offers = match next.peek() {
            ',' | ';' => vec![next.offer(
                here..after_token(next).after_spaces().position,
                " vs ",
                "compared",
            )],
            _ if next.position == here => Vec::new(),
            _ if next.word() == "d" => {
                vec![next.offer(
                    here..after_token(next).after_spaces().position,
                    "d",
                    "without the spaces",
                )]
            }
            letter if letter.is_alphabetic() && could_be_remark => {
                vec![
                    joined,
                    next.offer(token.clone(), format!("[{typed}]"), "a remark"),
                ]
            }
            _ => vec![joined],
        };
        let offers = self.saying().map_or(offers, |saying| vec![saying]);
        after_token(next)
            .error(SyntaxProblem::LeftOver(printable(typed)), next.position)
            .with_offers(offers)
    }

    /// The cursor is after the whole part of a number that began at `start`.
    pub(super) fn refuse_decimal(&self, start: usize) -> Result<()> {
        let decimals = self.scanner.skipping(1).digits();
        if self.scanner.peek() != '.' || decimals == 0 {
            return Ok(());
        }
        let after = self.scanner.skipping(1 + decimals);
        let digits: String = (start..after.position)
            .map(|position| after.at(position))
            .filter(char::is_ascii_digit)
            .collect();
        let numerator = digits
            .parse::<u64>()
            .ok()
            .filter(|_| digits.len() <= MOST_DECIMAL_DIGITS);
        let operator = (0..start).rev().find(|&position| after.at(position) != ' ');
        let offer = numerator.zip(operator).and_then(|(numerator, operator)| {
            let denominator = 10u64.pow(decimals as u32);
            let common = num_integer::gcd(numerator, denominator);
            let (top, bottom) = (numerator / common, denominator / common);
            match after.at(operator) {
                '*' | 'x' => Some(after.offer(
                    start..after.position,
                    format!("{top}/{bottom}"),
                    "as a fraction",
                )),
                '/' => Some(after.offer(
                    operator..after.position,
                    format!("*{bottom}/{top}"),
                    "as a fraction",
                )),
                _ => None,
            }
        });
        Err(after.error(Ambiguity::Decimal, start).with_offers(offer))
    }
}
