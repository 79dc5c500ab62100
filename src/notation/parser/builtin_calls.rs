//! Calls of the functions in `builtins`, each of which has a [`Builtin`] that lists its arguments.

use super::Parser;
use super::calls::refuse_dice;
use crate::builtins::{ArgumentKind, Builtin};
use crate::distribution::operator::Comparison;
use crate::error::Result;
use crate::notation::scanner::Scanner;
use crate::notation::tree::{BuiltinCall, Expr, ExprKind, MemberTest, PoolSource, TestExpr};

impl Parser<'_> {
    /// Parses a call's arguments, and any modifiers if it gives a pool. The cursor is at the `(`,
    /// and the name began at `start`. `None` if the number of arguments is wrong.
    pub(super) fn builtin_call(
        &mut self,
        builtin: &'static Builtin,
        start: usize,
    ) -> Result<Option<Expr>> {
        let (arguments, test) = self.bracketed(|parser| parser.builtin_arguments(builtin))?;
        let count = arguments.len() + usize::from(test.is_some());
        if !builtin.arity.contains(&count) {
            return Ok(None);
        }
        let checked = |(index, argument)| match builtin.argument_kind(index) {
            ArgumentKind::FixedNumber => refuse_dice(argument),
            _ => Ok(argument),
        };
        let arguments = arguments.into_iter().enumerate().map(checked);
        let call = Box::new(BuiltinCall {
            builtin,
            arguments: arguments.collect::<Result<_>>()?,
            test,
        });
        Ok(Some(if builtin.gives_pool() {
            self.pool_with_modifiers(PoolSource::Builtin(call), start)?
        } else {
            self.node(ExprKind::Builtin(call), start)
        }))
    }

    /// Parses what is in the brackets, however many arguments there are.
    fn builtin_arguments(&mut self, builtin: &Builtin) -> Result<(Vec<Expr>, Option<MemberTest>)> {
        let mut arguments = Vec::new();
        let mut test = None;
        if builtin.argument_kinds.contains(&ArgumentKind::Test) {
            arguments.push(self.block()?);
            if self.scanner.eat_spaced(",") {
                test = Some(self.member_test()?);
            }
            if !self.scanner.eat_spaced(",") {
                return Ok((arguments, test));
            }
        }
        arguments.extend(self.comma_separated(Self::block)?);
        Ok((arguments, test))
    }

    /// Parses the test of a call such as `count`: `6`, `>=5`, `5..6` or `{1, 2}`.
    fn member_test(&mut self) -> Result<MemberTest> {
        let comparison = self.scanner.attempt(Scanner::eat_comparison);
        let comparison = comparison.unwrap_or(Comparison::Equal);
        let start = self.skip_spaces();
        let takes_values = comparison == Comparison::Equal;
        if takes_values && (self.scanner.starts_with("..") || self.is_at_value_set()) {
            return Ok(MemberTest::Among(self.values()?));
        }
        let target = self.expr()?;
        if takes_values && self.scanner.after_spaces().starts_with("..") {
            let range = self.rest_of_range(Some(target), start)?;
            return Ok(MemberTest::Among(vec![range]));
        }
        Ok(MemberTest::Compared(TestExpr {
            comparison,
            target: refuse_dice(target)?,
        }))
    }

    /// Whether braces at the cursor end the call, and so are a set of values. With anything after
    /// them, as in `{1, 2}kh1`, they are a group, and give a number.
    fn is_at_value_set(&self) -> bool {
        let mut outside = self
            .scanner
            .outermost_positions()
            .map(|position| self.scanner.at(position));
        self.scanner.peek() == '{'
            && outside
                .find(|&character| character != ' ')
                .is_none_or(|next| next == ')')
    }
}
