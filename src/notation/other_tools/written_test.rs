//! A test with a literal, as other tools write one after dice: `>7`, `=1` or `1`.
//!
//! Errors and rules read such a test ahead of the parser, and write it back in our notation.

use std::fmt;

use crate::distribution::operator::Comparison;
use crate::notation::canonical::comparison_symbol;
use crate::notation::parser::starts_dice;
use crate::notation::scanner::Scanner;

#[derive(Clone, Copy)]
pub(in crate::notation) struct WrittenTest {
    pub(in crate::notation) comparison: Comparison,
    pub(in crate::notation) number: i64,
}

impl WrittenTest {
    /// Eats a test, in which a number on its own tests for equality.
    pub(in crate::notation) fn eat(text: &mut Scanner<'_>) -> Option<Self> {
        text.try_eat(|after| {
            let comparison = match after.eat_comparison() {
                None if after.peek() == '-' => return None,
                sign => sign.unwrap_or(Comparison::Equal),
            };
            let number = eat_plain_number(after)?;
            Some(Self { comparison, number })
        })
    }

    /// Eats a test that starts with its sign. Spaces may follow the sign.
    pub(in crate::notation) fn eat_with_sign(text: &mut Scanner<'_>) -> Option<Self> {
        let mut after = *text;
        // No tool counts with `≠`.
        let comparison = after.eat_comparison();
        let comparison = comparison.filter(|&sign| sign != Comparison::NotEqual)?;
        let number = after.attempt(eat_plain_number)?;
        *text = after;
        Some(Self { comparison, number })
    }

    /// Eats the `f1` that may follow a count of successes.
    pub(in crate::notation) fn eat_failure(text: &mut Scanner<'_>) -> Option<Self> {
        text.try_eat(|after| after.eat("f").then(|| Self::eat(after))?)
    }

    /// Whether the sign is `<` or `>`.
    pub(in crate::notation) fn is_strict(self) -> bool {
        matches!(self.comparison, Comparison::Less | Comparison::Greater)
    }

    /// Whether Roll20 has the test's sign. It has no `<=` and no `>=`.
    pub(in crate::notation) fn is_in_roll20(self) -> bool {
        self.is_strict() || self.comparison == Comparison::Equal
    }

    /// The test as Roll20 means it: `>7` is `>=7`.
    pub(in crate::notation) fn including_number(self) -> Self {
        let comparison = inclusive(self.comparison);
        Self { comparison, ..self }
    }

    /// The test as Foundry means it, with a sign that no tool misreads: `>7` is `>=8`.
    pub(in crate::notation) fn excluding_number(self) -> Self {
        let number = match self.comparison {
            Comparison::Less => self.number - 1,
            Comparison::Greater => self.number + 1,
            _ => self.number,
        };
        Self { number, ..self }.including_number()
    }

    /// The text of a comparison of `subject`, such as `d20 >= 7`.
    pub(in crate::notation) fn applied_to(self, subject: &str) -> String {
        let sign = comparison_symbol(self.comparison);
        format!("{subject} {sign} {}", self.number)
    }

    /// The text of the test after a modifier, without an `=` that can be left out: the `1` of
    /// `ro1`.
    pub(in crate::notation) fn in_modifier(self) -> String {
        match self.comparison {
            Comparison::Equal if self.number >= 0 => self.number.to_string(),
            _ => self.to_string(),
        }
    }

    /// The text of a modifier that counts these successes, less any `failure`: `cs>=7f1`.
    pub(in crate::notation) fn as_count(self, failure: Option<Self>) -> String {
        match failure {
            Some(failure) => format!("cs{self}f{}", failure.in_modifier()),
            None => format!("cs{self}"),
        }
    }
}

impl fmt::Display for WrittenTest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = comparison_symbol(self.comparison);
        write!(formatter, "{sign}{}", self.number)
    }
}

/// `<=` for `<`, and `>=` for `>`. Any other sign stays as it is.
pub(in crate::notation) fn inclusive(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::AtMost,
        Comparison::Greater => Comparison::AtLeast,
        other => other,
    }
}

/// Eats digits with any minus sign. `None` also for a number that is too large, which the parser
/// reports when it gets there. The cursor may have moved even then.
pub(in crate::notation) fn eat_signed_integer(text: &mut Scanner<'_>) -> Option<i64> {
    let sign = if text.eat("-") { -1 } else { 1 };
    let magnitude = text.eat_integer().ok().flatten()?;
    Some(sign * magnitude)
}

/// Eats a signed number. `None` if it is the count of some dice, as in `2d6`.
pub(in crate::notation) fn eat_plain_number(text: &mut Scanner<'_>) -> Option<i64> {
    eat_signed_integer(text).filter(|_| !starts_dice(*text))
}
