//! Which recursive functions lead to a choice by the mean.

use super::FunctionPlan;
use super::node::Op;
use super::traversal::walk;

/// Fills in [`FunctionPlan::leads_to_choice`]. The bodies must still hold all their calls.
pub(super) fn fill_in(functions: &mut [FunctionPlan]) {
    let mut callers = vec![Vec::new(); functions.len()];
    let mut to_mark = Vec::new();
    for (index, function) in functions.iter().enumerate() {
        walk([&function.body], |node| {
            match &node.op {
                Op::Best(_) => to_mark.push(index),
                Op::Recur(recur) => callers[recur.function].push(index),
                _ => {}
            }
            node.input_nodes().collect()
        });
    }
    while let Some(index) = to_mark.pop() {
        functions[index].leads_to_choice = true;
        to_mark.append(&mut callers[index]);
    }
}
