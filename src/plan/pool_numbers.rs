//! The numbers that decide a query about pools.
//!
//! `(min(armies, 3))d6` is one of three pools, however many values `armies` has. So its answers are
//! remembered by that number of dice.

use super::node::{Node, Op};
use super::traversal::walk;

impl Node {
    /// The largest parts of a query that read variables and roll no dice. `None` if they do not
    /// decide the answer, or are only the variables themselves.
    pub(crate) fn deciding_numbers(&self) -> Option<Vec<Self>> {
        let mut numbers = Vec::new();
        let mut reads_variables_otherwise = self.recurses;
        walk([self], |node| {
            let is_pool = matches!(node.op, Op::Pool(_));
            if node.free.is_empty() {
                return Vec::new();
            }
            if is_pool || node.id == self.id {
                return node.input_nodes().collect();
            }
            reads_variables_otherwise |= node.rolls_dice;
            numbers.push(node.clone());
            Vec::new()
        });
        let is_any_computed = numbers.iter().any(|node| !matches!(node.op, Op::Var(_)));
        (is_any_computed && !reads_variables_otherwise).then_some(numbers)
    }
}
