//! Splits a round that rolls twice, as a duel's does, into a step for each roll.
//!
//! With m outcomes of the first roll and n of the second, a state then has m or n transitions, and
//! not m·n. The part after the first roll becomes a function of the variables that it reads.

use rustc_hash::FxHashMap;

use super::FunctionPlan;
use super::node::{Node, NodeId, Op, RecordOp};
use super::traversal::walk;

/// Adds a function for each later phase. Returns the index of each, by the node that is its body.
pub(super) fn split_off(functions: &mut Vec<FunctionPlan>) -> FxHashMap<NodeId, usize> {
    let mut indices = FxHashMap::default();
    for index in 0..functions.len() {
        for body in later_phases(&functions[index]) {
            indices.entry(body.id).or_insert_with(|| {
                let whole = &functions[index];
                functions.push(FunctionPlan {
                    name: whole.name.clone(),
                    name_span: whole.name_span.clone(),
                    parameters: body.free.clone(),
                    body,
                    gives_step: true,
                    ..*whole
                });
                functions.len() - 1
            });
        }
    }
    indices
}

/// The blocks that roll dice after the function's first roll, and are worth a step of their own.
fn later_phases(function: &FunctionPlan) -> Vec<Node> {
    // A cycle with a reward is followed round by round, and would only take more of those.
    if !function.gives_step || has_reward(&function.body) {
        return Vec::new();
    }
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
        // With more variables than the whole, it would have far more states.
        let has_few_variables = (1..=function.parameters.len()).contains(&node.free.len());
        if rolls_in_a_block(node) && has_few_variables && !node.rejects {
            phases.push(node.clone());
        }
        results_of(node)
    });
    phases
}

/// Whether any step of the body adds something to the result of its tail call.
fn has_reward(body: &Node) -> bool {
    let mut is_found = false;
    walk([body], |node| {
        is_found |= matches!(node.op, Op::Record(RecordOp::Sum(..)));
        results_of(node)
    });
    is_found
}

fn rolls_in_a_block(node: &Node) -> bool {
    matches!(node.op, Op::Block(_)) && node.rolls_dice
}

/// The parts that can give the node's result: its branches, its block's result or its call's body.
fn results_of(node: &Node) -> Vec<&Node> {
    match &node.op {
        Op::If(_, then, otherwise) => vec![then, otherwise],
        Op::Block(block) => vec![&block.result],
        Op::Call(call) => vec![&call.body],
        _ => Vec::new(),
    }
}
