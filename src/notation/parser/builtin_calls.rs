//! Calls of the functions in `builtins`, each of which has a [`Builtin`] that lists its arguments.

use super::Parser;
use super::calls::refuse_dice;
use crate::builtins::{ArgumentKind, Builtin};
use crate::distribution::operator::Comparison;
use crate::error::Result;
use crate::notation::scanner::Scanner;
use crate::notation::statements::is_at_for_clause;
use crate::notation::tree::{
    Block, BuiltinCall, Expr, ExprKind, Let, MemberTest, PoolSource, TestExpr,
};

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
        let has_for = arguments.iter().any(|it| it.as_roll_for_each().is_some());
        if !builtin.arity.contains(&count) && !has_for {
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
        let argument = match builtin.argument_kind(0) {
            ArgumentKind::Alternative => Self::alternatives,
            _ => Self::block,
        };
        arguments.extend(self.comma_separated(argument)?);
        Ok((arguments, test))
    }

    /// Parses an option of a choice by the mean, or one for each value, as in `play(k) for k in 0..5`.
    /// The `for` is parsed first, since the roll before it uses its name.
    fn alternatives(&mut self) -> Result<Expr> {
        let start = self.skip_spaces();
        let text = self.scanner;
        let cursors = text.outermost_positions().map(|at| text.moved_to(at));
        let mut in_argument = cursors.take_while(|here| !matches!(here.peek(), ',' | ')'));
        let clause = in_argument.find(|&here| is_at_for_clause(here));
        let Some(clause) = clause.filter(|_| self.look_up("for").is_none()) else {
            return self.block();
        };
        self.scanner = clause.after_token();
        let name = self.new_name()?;
        self.scanner.eat_word("in");
        let values_start = self.skip_spaces();
        let values = ExprKind::EachOf(self.closed_values()?);
        let value = self.node(values, values_start);
        let after_clause = self.scanner;

        self.scanner = text.slice(start..clause.position);
        self.scope.push(name.clone());
        let body = self.block()?;
        self.scope.pop();
        self.expect_end(start)?;
        self.scanner = after_clause;
        let block = Block {
            lets: vec![Let { name, value }],
            body,
            given: None,
        };
        Ok(self.node(ExprKind::Block(Box::new(block)), start))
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
