//! Parses numbers written in digits. They are whole: in our notation a decimal is refused.

use super::{Parser, starts_dice};
use crate::error::{Error, Result};
use crate::notation::other_tools::fractions::{self, ToWhole};
use crate::notation::problem::Ambiguity;
use crate::notation::scanner::Scanner;
#[cfg(feature = "screen")]
use crate::notation::scanner::normalised::NormalisedText;
use crate::notation::tree::{Expr, ExprKind, InfixOp};

/// The most characters of a decimal that is read as a division. A longer one is refused.
const MAX_DECIMAL_LENGTH: usize = 13;

impl Parser<'_> {
    /// Parses the digits at the cursor. If there are none, the error names what was `expected`.
    pub(in crate::notation) fn integer(&mut self, expected: &'static str) -> Result<i64> {
        let start = self.scanner.position;
        let integer = self.scanner.eat_integer()?;
        self.refuse_decimal(start)?;
        integer.ok_or_else(|| self.expected(expected))
    }

    /// Parses an [`integer`](Self::integer) into a node of the tree.
    pub(in crate::notation) fn number_literal(&mut self, expected: &'static str) -> Result<Expr> {
        let start = self.scanner.position;
        let number = self.integer(expected)?;
        Ok(self.node(ExprKind::Number(number), start))
    }

    /// Eats a `+` or a `-` and the spaces after it, if one is there. Returns 1 or -1.
    pub(super) fn eat_sign(&mut self) -> i64 {
        let is_negative = self.scanner.eat("-");
        if is_negative || self.scanner.eat("+") {
            self.skip_spaces();
        }
        if is_negative { -1 } else { 1 }
    }

    /// Eats `true` or `false`, unless the sheet has given that word a meaning of its own.
    pub(super) fn eat_truth(&mut self) -> Option<bool> {
        let truth = [true, false].into_iter().find(|&truth| {
            let word = if truth { "true" } else { "false" };
            self.scanner.is_at_word(word) && self.look_up(word).is_none()
        })?;
        self.scanner = self.scanner.after_token();
        Some(truth)
    }

    /// Parses a number that is a term of its own. If decimals are being read, `1.5` is `15 / 10`.
    pub(in crate::notation) fn number_as_term(&mut self, expected: &'static str) -> Result<Expr> {
        let start = self.scanner.position;
        let point = self.scanner.skip(self.scanner.count_digits());
        let places = decimal_places(point);
        let after = point.skip(1 + places);
        let is_read = self.reads_decimals && places > 0 && !starts_dice(after);
        if !is_read || after.position - start > MAX_DECIMAL_LENGTH {
            return self.number_literal(expected);
        }
        self.scanner = after;
        let characters = after.slice(start..after.position).characters();
        let digits = characters.filter_map(|character| character.to_digit(10));
        let scaled = digits.fold(0, |value, digit| value * 10 + i64::from(digit));
        let scaled = self.node(ExprKind::Number(scaled), start);
        let scale = self.node(ExprKind::Number(10_i64.pow(places as u32)), start);
        let quotient = ExprKind::Chain(Box::new(scaled), vec![(InfixOp::Over, scale)]);
        Ok(self.node(quotient, start))
    }

    /// Refuses a point with digits at the cursor. The number's whole part began at `start`.
    fn refuse_decimal(&self, start: usize) -> Result<()> {
        let places = decimal_places(self.scanner);
        let after = self.scanner.skip(1 + places);
        match places {
            0 => Ok(()),
            _ => Err(after.error(Ambiguity::Decimal, start)),
        }
    }

    /// If `error` is about a decimal, adds an offer such as `3 * 2d6 / 2` for `1.5 * 2d6`. The
    /// cursor is at the start of the block that has the error.
    pub(super) fn with_offer_for_decimal(mut self, error: Error) -> Error {
        let (Some(Ambiguity::Decimal), Some(decimal)) = (error.cause(), error.span()) else {
            return error;
        };
        self.reads_decimals = true;
        let offer = self.block().ok().and_then(|block| {
            let arithmetic = fractions::arithmetic_around(&block, &decimal)?;
            let needed = arithmetic.precedence();
            let text = fractions::rounded_once(arithmetic, self.scanner, ToWhole::Down, needed)?;
            let replaced = self.scanner.within(&arithmetic.span).positions();
            Some(self.scanner.offer(replaced, text, "as a fraction"))
        });
        error.with_offers(offer)
    }
}

/// How many digits follow the point at the cursor. There are none without a point.
pub(super) fn decimal_places(point: Scanner<'_>) -> usize {
    match point.peek() {
        '.' => point.skip(1).count_digits(),
        _ => 0,
    }
}

/// Parses a text that is one whole number, with any minus sign and any digits that a roll may have.
/// `true` is 1, and `false` is 0.
#[cfg(feature = "screen")]
pub(crate) fn parse_signed_integer(typed: &str) -> Result<i64> {
    let text = NormalisedText::new(typed);
    let mut parser = Parser::without_names(text.scanner().trimmed());
    let number = match parser.eat_truth() {
        Some(truth) => truth.into(),
        None => parser.eat_sign() * parser.integer("a whole number")?,
    };
    parser.expect_end(0)?;
    Ok(number)
}
