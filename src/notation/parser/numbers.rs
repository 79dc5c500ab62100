//! Numbers written in digits. They are whole: a decimal is refused.

use super::Parser;
use crate::error::{Offer, Result};
use crate::notation::problem::Ambiguity;
use crate::notation::scanner::Scanner;
use crate::notation::tree::{Expr, ExprKind};

/// Longer decimals get no offer.
const MAX_DECIMAL_DIGITS: usize = 12;

impl Parser<'_> {
    /// Parses the digits at the cursor. If there are none, the error names what was `expected`.
    pub(super) fn integer(&mut self, expected: &'static str) -> Result<i64> {
        let start = self.scanner.position;
        let integer = self.scanner.eat_integer()?;
        self.refuse_decimal(start)?;
        integer.ok_or_else(|| self.expected(expected))
    }

    /// As [`Self::integer`], but as a node of the tree.
    pub(super) fn number_literal(&mut self, expected: &'static str) -> Result<Expr> {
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

    /// The cursor is after the whole part of the number.
    fn refuse_decimal(&self, start: usize) -> Result<()> {
        let places = self.scanner.skip(1).count_digits();
        if self.scanner.peek() != '.' || places == 0 {
            return Ok(());
        }
        let after = self.scanner.skip(1 + places);
        let offer = offer_fraction(after.slice(start..after.position), places);
        Err(after.error(Ambiguity::Decimal, start).with_offers(offer))
    }
}

/// Offers `*3/2` for `*1.5`, and `*2/3` for `/1.5`. After other operators there is no offer.
fn offer_fraction(decimal: Scanner<'_>, places: usize) -> Option<Offer> {
    let digits: String = decimal.characters().filter(char::is_ascii_digit).collect();
    if digits.len() > MAX_DECIMAL_DIGITS {
        return None;
    }
    let scaled: u64 = digits.parse().ok()?;
    let scale = 10u64.pow(places as u32);
    let common = num_integer::gcd(scaled, scale);
    let numerator = scaled / common;
    let denominator = scale / common;

    let operator = (0..decimal.position).rfind(|&position| decimal.at(position) != ' ')?;
    let (start, fraction) = match decimal.at(operator) {
        '*' | 'x' => (decimal.position, format!("{numerator}/{denominator}")),
        '/' => (operator, format!("*{denominator}/{numerator}")),
        _ => return None,
    };
    Some(decimal.offer(start..decimal.end, fraction, "as a fraction"))
}
