//! Makes the body of a recursive function give its next step, in place of its result.
//!
//! `c + f(x)` in tail position then needs no result of `f`, and the calls form a Markov chain with
//! rewards.

use super::graph::Builder;
use super::node::{Node, Op, RecordOp, Var};
use super::traversal::{Rewrite, Rewritten, walk_where};
use crate::distribution::operator::BinaryOp;
use crate::error::Result;

/// A step is a record with these fields. So is a call, whose reward is 0.
pub(crate) mod step_fields {
    /// What is added to the result of the call, or else the result itself.
    pub(crate) const REWARD: usize = 0;
    /// One more than the index of the function that is called, or 0 if none is.
    pub(crate) const FUNCTION: usize = 1;
    /// The others follow it.
    pub(crate) const FIRST_ARGUMENT: usize = 2;
}

pub(super) fn has_tail_call(op: &Op) -> bool {
    match op {
        Op::Recur(_) => true,
        Op::If {
            then, otherwise, ..
        } => then.has_tail_call || otherwise.has_tail_call,
        Op::Let { body, .. } | Op::Conditioned(body) => body.has_tail_call,
        Op::Call(call) => call.body.has_tail_call,
        _ => tail_and_reward(op).is_some(),
    }
}

/// For a sum of a part with a tail call, and a part without recursion.
fn tail_and_reward(op: &Op) -> Option<(&Node, &Node)> {
    match op {
        Op::Binary(BinaryOp::Add | BinaryOp::Subtract, tail, reward)
            if tail.has_tail_call && !reward.recurses =>
        {
            Some((tail, reward))
        }
        Op::Binary(BinaryOp::Add, reward, tail) if tail.has_tail_call && !reward.recurses => {
            Some((tail, reward))
        }
        _ => None,
    }
}

pub(super) fn as_step(body: &Node, builder: &mut Builder<'_>) -> Result<Node> {
    Steps {
        builder,
        rewritten: Rewritten::default(),
    }
    .rewrite(body)
}

struct Steps<'a, 'b> {
    builder: &'a mut Builder<'b>,
    rewritten: Rewritten,
}

impl Steps<'_, '_> {
    fn last_step(&mut self, result: Node) -> Result<Node> {
        let span = result.span.clone();
        self.builder.node(
            Op::Record(RecordOp::New(vec![(step_fields::REWARD, result)])),
            &span,
        )
    }
}

impl<'b> Rewrite<'b> for Steps<'_, 'b> {
    fn builder(&mut self) -> &mut Builder<'b> {
        self.builder
    }

    fn rewritten(&mut self) -> &mut Rewritten {
        &mut self.rewritten
    }

    fn affects(&self, node: &Node) -> bool {
        !matches!(node.op, Op::Rejected)
    }

    fn replacement(&mut self, node: &Node) -> Result<Node> {
        if !node.has_tail_call && !node.rejects {
            return self.last_step(node.clone());
        }
        let mut op = node.op.clone();
        match &mut op {
            Op::Recur(recur) => return Ok(recur.call.clone()),
            Op::If {
                then, otherwise, ..
            } => {
                *then = self.rewrite(then)?;
                *otherwise = self.rewrite(otherwise)?;
            }
            Op::Let { body, .. } | Op::Conditioned(body) => *body = self.rewrite(body)?,
            Op::Call(call) => call.body = self.rewrite(&call.body)?,
            sum => {
                let (tail, reward) = tail_and_reward(&node.op).expect("it has a tail call");
                let mut reward = reward.clone();
                if let Op::Binary(BinaryOp::Subtract, ..) = sum {
                    reward = self.builder.negated(reward, &node.span)?;
                }
                *sum = Op::Record(RecordOp::Sum(self.last_step(reward)?, self.rewrite(tail)?));
            }
        }
        self.builder.node(op, &node.span)
    }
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
            Op::If { condition, .. } => !reads_parameter(condition),
            Op::Let { lets, .. } => !lets.iter().any(|binding| reads_parameter(&binding.value)),
            _ => false,
        };
    });
    only_accumulates
}
