//! Makes the body of a recursive function give its next step, in place of its result.
//!
//! `c + f(x)` in tail position then needs no result of `f`, and the calls form a Markov chain with
//! rewards. A reward is the `c` that a step adds to the result: a number, or a record.

use super::graph::Builder;
use super::node::{Node, Op, RecordOp, Var};
use super::traversal::{Rewriter, rewrite_in_place, walk_where};
use crate::distribution::operator::BinaryOp;
use crate::error::Result;

/// The fields of the record that stands for a step. A call is such a record too, with a reward of
/// 0.
pub(crate) mod step_fields {
    /// What is added to the result of the call, or else the result itself.
    pub(crate) const REWARD: usize = 0;
    /// One more than the index of the function that is called, or 0 if none is.
    pub(crate) const FUNCTION: usize = 1;
    /// The first argument. The other arguments follow it.
    pub(crate) const FIRST_ARGUMENT: usize = 2;
}

/// Whether the operation's result can be that of a recursive call, perhaps plus a reward.
pub(super) fn has_tail_call(op: &Op) -> bool {
    match op {
        Op::Recur(_) => true,
        Op::If(_, then, otherwise) => then.has_tail_call || otherwise.has_tail_call,
        Op::Let { body, .. } | Op::Conditioned(body) => body.has_tail_call,
        Op::Call(call) => call.body.has_tail_call,
        _ => tail_and_reward(op).is_some(),
    }
}

/// The two operands, if the operation adds a part with a tail call and a part without recursion.
fn tail_and_reward(op: &Op) -> Option<(&Node, &Node)> {
    match op {
        Op::Binary(BinaryOp::Add | BinaryOp::Subtract, tail, reward)
        | Op::Record(RecordOp::Sum(tail, reward))
            if tail.has_tail_call && !reward.recurses =>
        {
            Some((tail, reward))
        }
        Op::Binary(BinaryOp::Add, reward, tail) | Op::Record(RecordOp::Sum(reward, tail))
            if tail.has_tail_call && !reward.recurses =>
        {
            Some((tail, reward))
        }
        _ => None,
    }
}

/// The body that gives the next step, in place of the result of `body`.
pub(super) fn as_step(mut body: Node, builder: &mut Builder<'_>) -> Result<Node> {
    let is_result = |node: &Node| !matches!(node.op, Op::Rejected);
    rewrite_in_place([&mut body], builder, is_result, step_of)?;
    Ok(body)
}

/// The step that ends the calls with `result`.
fn last_step(result: Node, builder: &mut Builder<'_>) -> Result<Node> {
    let span = result.span.clone();
    let fields = vec![(step_fields::REWARD, result)];
    builder.node(Op::Record(RecordOp::New(fields)), &span)
}

/// The node rewritten to give a step: its tail call with the reward, or else its result.
fn step_of(rewriter: &mut Rewriter<'_, '_>, node: &Node) -> Result<Node> {
    if !node.has_tail_call && !node.rejects {
        return last_step(node.clone(), rewriter.builder);
    }
    let mut op = node.op.clone();
    match &mut op {
        Op::Recur(recur) => return Ok(recur.call.clone()),
        Op::If(_, then, otherwise) => {
            *then = rewriter.rewrite(then)?;
            *otherwise = rewriter.rewrite(otherwise)?;
        }
        Op::Let { body, .. } | Op::Conditioned(body) => *body = rewriter.rewrite(body)?,
        Op::Call(call) => call.body = rewriter.rewrite(&call.body)?,
        sum => {
            let (tail, reward) = tail_and_reward(&node.op).expect("it has a tail call");
            let mut reward = reward.clone();
            if let Op::Binary(BinaryOp::Subtract, ..) = sum {
                reward = rewriter.builder.negated(reward, &node.span)?;
            }
            *sum = Op::Record(RecordOp::Rewarded {
                reward,
                step: rewriter.rewrite(tail)?,
                is_record: matches!(sum, Op::Record(_)),
            });
        }
    }
    rewriter.builder.node(op, &node.span)
}

/// Whether the parameters are only added up and handed on, and decide nothing. The calls are then
/// either very few, or endless.
pub(super) fn only_accumulates(body: &Node, parameters: &[Var]) -> bool {
    let reads_parameter = |node: &Node| parameters.iter().any(|&var| node.reads(var));
    let mut only_accumulates = true;
    walk_where([body], reads_parameter, |node| {
        only_accumulates &= match &node.op {
            Op::Var(_) | Op::Record(_) | Op::Recur(_) | Op::Conditioned(_) => true,
            Op::Binary(op, ..) => {
                matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply)
            }
            Op::If(condition, ..) => !reads_parameter(condition),
            Op::Let { lets, .. } => !lets.iter().any(|binding| reads_parameter(&binding.value)),
            _ => false,
        };
    });
    only_accumulates
}
