//! Arithmetic, comparisons and logic.

use super::Resolver;
use crate::distribution::operator::{BinaryOp, Comparison, Rounding};
use crate::distribution::pool::{Keep, Reading};
use crate::error::Result;
use crate::notation::tree::{Expr, InfixOp, Span, UnaryOp};
use crate::plan::node::{Node, Op};
use crate::plan::traversal::walk;

impl<'a> Resolver<'a, '_> {
    /// Applies an operator. Two constants give a constant, so that `(n + 1)d6` is a sum of like
    /// dice. An error is left to the evaluator, since it may lie in a branch that is never taken.
    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        left: Node,
        right: Node,
        span: &Span,
    ) -> Result<Node> {
        let is_comparison = matches!(op, BinaryOp::Compare(_));
        if (left.is_record() || right.is_record()) && !is_comparison {
            return self.record_arithmetic(op, left, right, span);
        }
        let numbers = left.as_number().zip(right.as_number());
        match numbers.map(|(left, right)| op.apply(left, right)) {
            Some(Ok(number)) => self.constant(number, span),
            _ => self.builder.node(Op::Binary(op, left, right), span),
        }
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: &'a Expr, span: &Span) -> Result<Node> {
        let operand = self.number(operand)?;
        let zero = self.constant(0, span)?;
        match op {
            UnaryOp::Plus => Ok(operand),
            UnaryOp::Minus => self.binary(BinaryOp::Subtract, zero, operand, span),
            UnaryOp::Not => self.binary(BinaryOp::Compare(Comparison::Equal), operand, zero, span),
            UnaryOp::Abs => self.builder.node(Op::Abs(operand), span),
        }
    }

    /// Applies a chain's operators from the left. Each prefix of the chain is a node, so a change
    /// near its end leaves the earlier nodes as they were.
    pub(super) fn chain(&mut self, first: &'a Expr, rest: &'a [(InfixOp, Expr)]) -> Result<Node> {
        let mut left = self.number(first)?;
        for (infix, operand) in rest {
            let span = first.span.start..operand.span.end;
            let op = match infix {
                InfixOp::Or | InfixOp::And => {
                    left = self.logical(*infix, left, operand, &span)?;
                    continue;
                }
                InfixOp::Compare(comparison) => BinaryOp::Compare(*comparison),
                InfixOp::Plus => BinaryOp::Add,
                InfixOp::Minus => BinaryOp::Subtract,
                InfixOp::Times => BinaryOp::Multiply,
                InfixOp::Over | InfixOp::FloorOver => BinaryOp::Divide(Rounding::Down),
                InfixOp::Modulo => BinaryOp::Modulo,
            };
            let right = self.number(operand)?;
            left = self.binary(op, left, right, &span)?;
        }
        Ok(left)
    }

    /// Applies `and` or `or`, as an `if` that short-circuits. If `right` is
    /// [harmless](is_harmless), it is the min or max of two truth values, which can be reordered.
    fn logical(
        &mut self,
        infix: InfixOp,
        left: Node,
        right: &'a Expr,
        span: &Span,
    ) -> Result<Node> {
        let is_or = infix == InfixOp::Or;
        let right = self.region(right)?;
        let right = self.truth(right)?;
        if is_harmless(&right) {
            let op = if is_or { BinaryOp::Max } else { BinaryOp::Min };
            let left = self.truth(left)?;
            return self.binary(op, left, right, span);
        }
        let decided = self.constant(is_or.into(), span)?;
        let op = if is_or {
            Op::If(left, decided, right)
        } else {
            Op::If(left, right, decided)
        };
        self.builder.node(op, span)
    }

    /// The node's truth value: 1 where it is not 0.
    fn truth(&mut self, node: Node) -> Result<Node> {
        if node.estimate.is_truth_value {
            return Ok(node);
        }
        let span = node.span.clone();
        let zero = self.constant(0, &span)?;
        self.binary(BinaryOp::Compare(Comparison::NotEqual), node, zero, &span)
    }

    /// The operator applied to two operands or more, from the left.
    pub(super) fn operator(
        &mut self,
        op: BinaryOp,
        operands: &'a [Expr],
        span: &Span,
    ) -> Result<Node> {
        let mut result = self.number(&operands[0])?;
        for operand in &operands[1..] {
            let operand = self.number(operand)?;
            result = self.binary(op, result, operand, span)?;
        }
        Ok(result)
    }
}

/// Whether the node rolls no dice and cannot fail, so that evaluating it needlessly changes
/// nothing.
fn is_harmless(node: &Node) -> bool {
    let mut is_harmless = !node.rolls_dice;
    walk([node], |part| {
        is_harmless &= part.estimate.is_safe_to_reorder() && !can_fail_by_itself(&part.op);
        part.input_nodes().collect()
    });
    is_harmless
}

/// Whether the operation can fail, apart from an overflow and from the errors of its inputs.
fn can_fail_by_itself(op: &Op) -> bool {
    match op {
        Op::Binary(BinaryOp::Divide(_) | BinaryOp::Modulo, _, divisor) => {
            divisor.as_number().is_none_or(|divisor| divisor == 0)
        }
        Op::Binary(BinaryOp::Power, _, exponent) => exponent.may_be_negative(),
        Op::Query { query, .. } => match &query.reading {
            _ if !query.is_plain() => true,
            Reading::Sum(Keep::Highest(count) | Keep::Lowest(count), _) => count.may_be_negative(),
            Reading::Fold { numbers, .. } => numbers.iter().any(Node::may_be_negative),
            _ => false,
        },
        Op::Number(_) | Op::Var(_) | Op::Abs(_) | Op::Binary(..) | Op::If(..) => false,
        Op::Let { .. } | Op::Call(_) => false,
        Op::Unmatched(_) | Op::Record(_) | Op::Recur(_) | Op::Rounds { .. } | Op::Best(_) => true,
        Op::Pool(_) | Op::Answers { .. } | Op::Rejected | Op::Conditioned(_) | Op::Block(_) => true,
    }
}
