//! Parses the test in a modifier, such as the `>=5` of `d6!>=5`: a sign and a number (`target`).

use super::Parser;
use super::operators::unary_kind;
use crate::distribution::operator::{Comparison, in_range};
use crate::error::{Error, Result};
use crate::notation::other_tools::refusals::ambiguities;
use crate::notation::other_tools::written_test::WrittenTest;
use crate::notation::problem::Ambiguity;
use crate::notation::tree::{Expr, ExprKind, Faces, InfixOp, TestExpr, UnaryOp};

/// Whether a test may have a strict sign, `<` or `>`, before digits: some tools read those as `<=`
/// and `>=`. Before brackets, as in `ro<(2)`, a strict sign is always accepted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::notation) enum StrictSign {
    Accepted,
    Refused,
}

impl Parser<'_> {
    /// Parses a modifier's test, such as `1` or `>=5`. `None` if there is none at the cursor. A
    /// strict sign is made inclusive: `>7` becomes `>=8`, and `<7` becomes `<=6`.
    pub(in crate::notation) fn test(
        &mut self,
        strict_sign: StrictSign,
    ) -> Result<Option<TestExpr>> {
        let start = self.scanner.position;
        let Some(comparison) = self.scanner.eat_comparison() else {
            // A number on its own tests for equality.
            let comparison = Comparison::Equal;
            let target = self.modifier_number()?;
            return Ok(target.map(|target| TestExpr { comparison, target }));
        };
        let after_sign = self.scanner;
        let target_start = after_sign.position;
        let is_negative = self.scanner.eat("-");
        let is_in_brackets = self.scanner.peek() == '(';
        let Some(mut target) = self.modifier_number()? else {
            let loose = || ambiguities::loose_comparison(after_sign, comparison, start);
            return Err(self
                .name_without_brackets(self.scanner.position)
                .unwrap_or_else(loose));
        };
        if is_negative {
            target = self.node(unary_kind(UnaryOp::Minus, target), target_start);
        }
        let (inclusive, step) = match comparison {
            Comparison::Less => (Comparison::AtMost, -1),
            Comparison::Greater => (Comparison::AtLeast, 1),
            _ => return Ok(Some(TestExpr { comparison, target })),
        };
        if let Some(number) = target.number()
            && !is_in_brackets
            && strict_sign == StrictSign::Refused
        {
            return Err(self.strict_sign_error(WrittenTest { comparison, number }, start));
        }
        Ok(Some(TestExpr {
            comparison: inclusive,
            target: self.add_step(target, step, target_start)?,
        }))
    }

    /// Parses the [`test`](Self::test) of an explosion. Refuses one that, for these `faces`, may be
    /// meant for the total, as in `d6!>=7` and `dF!-1`.
    pub(super) fn explosion_test(&mut self, faces: &Faces) -> Result<Option<TestExpr>> {
        match self.scanner.peek() {
            // `d6!≠3` compares the total.
            '≠' => return Ok(None),
            '-' => ambiguities::refuse_loose_minus(self.scanner, faces)?,
            _ => ambiguities::refuse_impossible_explosion(self.scanner, faces)?,
        }
        self.test(StrictSign::Refused)
    }

    /// Adds `step`, which is 1 or -1, to the test's number, which runs from `start` to the cursor.
    fn add_step(&self, target: Expr, step: i64, start: usize) -> Result<Expr> {
        let kind = match target.number() {
            Some(number) => {
                let sum = in_range((number + step).into());
                ExprKind::Number(sum.map_err(|overflow| overflow.at(target.span))?)
            }
            None => {
                let operator = if step < 0 {
                    InfixOp::Minus
                } else {
                    InfixOp::Plus
                };
                let one = self.node(ExprKind::Number(1), start);
                ExprKind::Chain(Box::new(target), vec![(operator, one)])
            }
        };
        Ok(self.node(kind, start))
    }

    /// The error for a strict sign, as in `d6ro<2`, with offers that include and exclude the
    /// number. The test runs from `start` to the cursor.
    fn strict_sign_error(&self, test: WrittenTest, start: usize) -> Error {
        let offer = |test: WrittenTest, meaning| {
            self.scanner
                .offer(start..self.scanner.position, test.to_string(), meaning)
        };
        let offers = [
            offer(test.including_number(), ambiguities::INCLUDING),
            offer(test.excluding_number(), ambiguities::EXCLUDING),
        ];
        self.scanner.refusal(Ambiguity::StrictSign, start, offers)
    }
}
