//! What can be told of a call of a built-in from its entry in `builtins`.

use super::ends_of;
use crate::builtins::{ArgumentKind, Operation};
use crate::distribution::pool::Keep;
use crate::notation::tree::{BuiltinCall, Expr, MemberTest};

impl BuiltinCall {
    /// Each argument but the test, with its kind.
    pub(crate) fn arguments_with_kinds(&self) -> impl Iterator<Item = (&Expr, ArgumentKind)> {
        let kinds = (0..).map(|index| self.builtin.argument_kind(index));
        self.arguments.iter().zip(kinds)
    }

    /// The arguments whose members are read. They come first.
    pub(crate) fn pools(&self) -> &[Expr] {
        let is_pool = |(_, kind): &(&Expr, ArgumentKind)| {
            matches!(kind, ArgumentKind::Pool | ArgumentKind::PoolOfNumbers)
        };
        &self.arguments[..self.arguments_with_kinds().take_while(is_pool).count()]
    }

    /// The arguments after the pools, without the test.
    pub(crate) fn numbers(&self) -> &[Expr] {
        &self.arguments[self.pools().len()..]
    }

    /// Whether one of the arguments becomes the call's result, with its members.
    pub(crate) fn chooses(&self) -> bool {
        self.builtin.argument_kind(0) == ArgumentKind::Alternative
    }

    /// `true` for a call of `highest`, `false` for one of `lowest`, and `None` for any other.
    pub(in crate::notation) fn keeps_highest(&self) -> Option<bool> {
        match self.builtin.operation {
            Operation::TotalOf(Keep::Highest(())) => Some(true),
            Operation::TotalOf(Keep::Lowest(())) => Some(false),
            _ => None,
        }
    }

    /// The arguments, and then the numbers in the test.
    pub(super) fn children(&self) -> Vec<&Expr> {
        let mut children = Vec::from_iter(&self.arguments);
        match &self.test {
            Some(MemberTest::Compared(test)) => children.push(&test.target),
            Some(MemberTest::Among(values)) => children.extend(ends_of(values)),
            None => {}
        }
        children
    }
}
