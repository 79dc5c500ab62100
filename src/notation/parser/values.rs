//! Parses sets of values, as `in`, `count` and `for` take them, and the `match` that chooses by
//! them.

use super::Parser;
use super::calls::refuse_dice;
use crate::error::Result;
use crate::notation::other_tools::pasted::printed_ranges::refuse_printed_range;
use crate::notation::problem::{SheetProblem, SyntaxProblem};
use crate::notation::scanner::quotes::OPENING_QUOTE;
use crate::notation::tree::{Arm, Expr, ExprKind, Match, Precedence, ValueRange};

impl Parser<'_> {
    /// Parses `3`, `3..5`, `10..`, or a list of those in braces.
    pub(super) fn values(&mut self) -> Result<Vec<ValueRange>> {
        self.skip_spaces();
        if self.scanner.peek() == '{' {
            self.bracketed_list(Self::value_range)
        } else {
            Ok(vec![self.value_range()?])
        }
    }

    /// Parses `3`, `3..5`, `10..` or `..6`.
    fn value_range(&mut self) -> Result<ValueRange> {
        let start = self.skip_spaces();
        refuse_printed_range(self.scanner)?;
        let mut low = None;
        if !self.scanner.starts_with("..") {
            low = Some(self.expr_at(Precedence::Sum)?);
        }
        self.rest_of_range(low, start)
    }

    /// Parses any `..` and upper end after `low`, which has been parsed. Without a `low`, the
    /// cursor is on the `..`.
    pub(super) fn rest_of_range(&mut self, low: Option<Expr>, start: usize) -> Result<ValueRange> {
        let low = low.map(refuse_dice).transpose()?;
        if !self.eat_range_dots()? {
            return Ok(ValueRange::Single(
                low.expect("a range starts with a value or `..`"),
            ));
        }
        let mut high = None;
        if low.is_none() || self.is_before_operand() {
            high = Some(refuse_dice(self.expr_at(Precedence::Sum)?)?);
        }
        if let (Some(low), Some(high)) = (&low, &high)
            && runs_backwards(low, high)
        {
            return Err(self.error(SyntaxProblem::BackwardRange, start));
        }
        Ok(ValueRange::Between(low, high))
    }

    /// Eats any spaces and then the `..` of a range, if it is there.
    pub(super) fn eat_range_dots(&mut self) -> Result<bool> {
        let dots = self.scanner.after_spaces();
        if !dots.starts_with("...") && dots.peek() != '…' {
            return Ok(self.scanner.eat_spaced(".."));
        }
        let after = dots.skip_while(|character| matches!(character, '.' | '…'));
        let offer = dots.offer(dots.position..after.position, "..", "with two dots");
        Err(after.refusal(SyntaxProblem::RangeDots, dots.position, [offer]))
    }

    /// Whether an operand follows, so that a range has an upper end.
    fn is_before_operand(&self) -> bool {
        let next = self.scanner.after_spaces();
        match next.peek() {
            '0'..='9' | '(' | '-' | '+' | '.' | '@' | OPENING_QUOTE => true,
            first => first.is_alphabetic() && !self.acts_as_keyword(&next.word()),
        }
    }

    /// Parses the subject and the arms, after the word `match`.
    pub(super) fn match_expr(&mut self, start: usize) -> Result<Expr> {
        let subject = self.nested(start, Self::expr)?;
        if self.scanner.after_spaces().peek() != '{' {
            return Err(self.expected("the arms of the `match`, as in `{ ..6: 0, else: d8 }`"));
        }
        self.skip_spaces();
        let mut matched = Match {
            subject,
            arms: Vec::new(),
            otherwise: None,
        };
        self.bracketed(|parser| parser.arms(&mut matched))?;
        Ok(self.node(ExprKind::Match(Box::new(matched)), start))
    }

    /// Parses the inside of the braces into `matched`.
    fn arms(&mut self, matched: &mut Match) -> Result<()> {
        loop {
            if self.scanner.eat_word("else") {
                matched.otherwise = Some(self.arm_result()?);
            } else {
                let values = self.values()?;
                let result = self.arm_result()?;
                matched.arms.push(Arm { values, result });
            }
            if !self.scanner.eat_spaced(",") || self.scanner.after_spaces().peek() == '}' {
                return Ok(());
            }
            if matched.otherwise.is_some() {
                let next = self.scanner.after_spaces();
                return Err(next.error_at_token(SheetProblem::ArmAfterElse));
            }
        }
    }

    /// Parses the colon of an arm, and the result after it.
    fn arm_result(&mut self) -> Result<Expr> {
        if self.scanner.eat_spaced(":") {
            return self.block();
        }
        Err(match self.scanner.after_spaces().peek() {
            ',' => self.expected("`:` (several values need braces, as in `{7, 11}: 1`)"),
            _ => self.expected("`:`"),
        })
    }
}

/// Whether the ends of a range are literals in the wrong order.
pub(super) fn runs_backwards(low: &Expr, high: &Expr) -> bool {
    high.number().is_some() && high.number() < low.number()
}
