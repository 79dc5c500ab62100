//! Splits a round that rolls twice, as a duel's does, into a step for each roll.
//!
//! With m outcomes of the first roll and n of the second, a state then has m or n transitions, and
//! not m·n. The part after the first roll becomes a function of the variables that it reads.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::FunctionPlan;
use super::block::{BlockPlan, BlockStep};
use super::graph::Builder;
use super::node::{Node, NodeId, Op, RecordOp};
use super::traversal::{Rewriter, rewrite_in_place, walk};
use crate::error::Result;
use crate::stack::with_enough_stack;

/// Adds a function for each later phase. Returns the index of each, by the node that is its body.
pub(super) fn split_off(
    functions: &mut Vec<FunctionPlan>,
    builder: &mut Builder<'_>,
) -> Result<FxHashMap<NodeId, usize>> {
    let mut indices = FxHashMap::default();
    for index in 0..functions.len() {
        let function = &mut functions[index];
        if !function.gives_step {
            continue;
        }
        let mut phases = roll_arguments_in_turn(function, builder)?;
        phases.extend(later_blocks(function));
        for body in phases {
            indices.entry(body.id).or_insert_with(|| {
                let whole = &functions[index];
                functions.push(FunctionPlan {
                    name: whole.name.clone(),
                    name_span: whole.name_span.clone(),
                    parameters: body.free.clone(),
                    body,
                    ..*whole
                });
                functions.len() - 1
            });
        }
    }
    Ok(indices)
}

/// Whether `node` may be a phase of a function with `parameter_count` parameters. With more
/// variables than the whole, it would have far more states.
fn suits_phase(node: &Node, parameter_count: usize) -> bool {
    (1..=parameter_count).contains(&node.free.len()) && !node.rejects
}

/// Rewrites each tail call that rolls several arguments, as `duel(a - d6, b - d6)` does, into a block
/// that rolls the first. Returns the calls that are left, which roll the others.
fn roll_arguments_in_turn(
    function: &mut FunctionPlan,
    builder: &mut Builder<'_>,
) -> Result<Vec<Node>> {
    let parameter_count = function.parameters.len();
    let phases = RefCell::new(Vec::new());
    let in_turn = |rewriter: &mut Rewriter<'_, '_>, node: &Node| {
        let mut op = node.op.clone();
        match &mut op {
            Op::If(_, then, otherwise) => {
                *then = rewriter.rewrite(then)?;
                *otherwise = rewriter.rewrite(otherwise)?;
            }
            Op::Block(block) => block.result = rewriter.rewrite(&block.result)?,
            Op::Call(call) => call.body = rewriter.rewrite(&call.body)?,
            Op::Record(RecordOp::Rewarded { step, .. }) => *step = rewriter.rewrite(step)?,
            _ => {
                let phases = &mut phases.borrow_mut();
                return call_in_turn(node, parameter_count, phases, rewriter.builder);
            }
        }
        rewriter.builder.node(op, &node.span)
    };
    rewrite_in_place(
        [&mut function.body],
        builder,
        |node| node.rolls_dice,
        in_turn,
    )?;
    Ok(phases.into_inner())
}

/// `call` as a block that rolls its first rolled argument, if it has several and the rest of the call
/// suits a phase. That rest is split in the same way, and added to `phases`.
fn call_in_turn(
    call: &Node,
    parameter_count: usize,
    phases: &mut Vec<Node>,
    builder: &mut Builder<'_>,
) -> Result<Node> {
    let Op::Record(RecordOp::New(fields)) = &call.op else {
        return Ok(call.clone());
    };
    let mut fields = fields.clone();
    let mut rolled = fields
        .iter_mut()
        .filter(|(_, argument)| argument.rolls_dice);
    let (Some((_, first)), Some(_)) = (rolled.next(), rolled.next()) else {
        return Ok(call.clone());
    };
    let var = builder.new_var(first.estimate);
    let value = std::mem::replace(first, builder.node(Op::Var(var), &call.span)?);
    let later = builder.node(Op::Record(RecordOp::New(fields)), &call.span)?;
    if !suits_phase(&later, parameter_count) {
        return Ok(call.clone());
    }
    let later = with_enough_stack(|| call_in_turn(&later, parameter_count, phases, builder))?;
    phases.push(later.clone());
    let block = BlockPlan::new(vec![BlockStep::Roll { var, value }], later);
    builder.node(Op::Block(Box::new(block)), &call.span)
}

/// The blocks that roll dice after the function's first roll, and are worth a step of their own.
fn later_blocks(function: &FunctionPlan) -> Vec<Node> {
    let mut first_blocks = Vec::new();
    walk([&function.body], |node| {
        if rolls_in_a_block(node) {
            first_blocks.push(node);
            return Vec::new();
        }
        results_of(node)
    });
    let mut phases = Vec::new();
    walk(first_blocks.into_iter().flat_map(results_of), |node| {
        if rolls_in_a_block(node) && suits_phase(node, function.parameters.len()) {
            phases.push(node.clone());
        }
        results_of(node)
    });
    phases
}

fn rolls_in_a_block(node: &Node) -> bool {
    matches!(node.op, Op::Block(_)) && node.rolls_dice
}

/// The parts that can give the node's step, such as its branches or its block's result.
fn results_of(node: &Node) -> Vec<&Node> {
    match &node.op {
        Op::If(_, then, otherwise) => vec![then, otherwise],
        Op::Block(block) => vec![&block.result],
        Op::Call(call) => vec![&call.body],
        Op::Record(RecordOp::Rewarded { step, .. }) => vec![step],
        _ => Vec::new(),
    }
}
