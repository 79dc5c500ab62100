//! A `let` whose result is only compared with numbers, as in a `match`. All its outcomes between two
//! thresholds lead to the same result, so the rest of the block runs once for them all.

use super::expressions::Evaluator;
use super::value::{Value, for_each_stretch};
use crate::budget::Budget;
use crate::count::Big;
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::{BinaryOp, Comparison};
use crate::error::Result;
use crate::plan::{Node, Op, Var};

/// A graph shares its nodes, so a walk over it could take very long. It gives up after this many.
const MAX_NODES_VISITED: usize = 400;

impl Evaluator<'_> {
    /// The values of `var` at which `result` may differ from that of the value below, in any order.
    /// `None` if it reads `var` in another way, or a threshold is an error or not known.
    pub(super) fn thresholds(&mut self, result: &Node, var: Var) -> Option<Vec<i64>> {
        let is_var = |node: &Node| matches!(node.op, Op::Var(it) if it == var);
        let mut thresholds = Vec::new();
        let mut pending = vec![result];
        for _ in 0..MAX_NODES_VISITED {
            let Some(node) = pending.pop() else {
                return Some(thresholds);
            };
            match &node.op {
                _ if !node.reads(var) => {}
                Op::Binary(BinaryOp::Compare(comparison), left, right)
                    if is_var(left) || is_var(right) =>
                {
                    let other = if is_var(left) { right } else { left };
                    if other.rolls_dice || other.recurses || other.reads(var) {
                        return None;
                    }
                    let Ok(Value::Sure(number)) = self.value(other) else {
                        return None;
                    };
                    match (comparison, is_var(left)) {
                        (Comparison::Equal | Comparison::NotEqual, _) => {
                            thresholds.extend([number, number + 1])
                        }
                        (Comparison::Less | Comparison::AtLeast, true)
                        | (Comparison::Greater | Comparison::AtMost, false) => {
                            thresholds.push(number)
                        }
                        _ => thresholds.push(number + 1),
                    }
                }
                Op::Binary(_, left, right) => pending.extend([left, right]),
                Op::If(condition, then, otherwise) => pending.extend([condition, then, otherwise]),
                // It is an error for every value that reaches it.
                Op::Unmatched(_) => {}
                _ => return None,
            }
        }
        None
    }
}

/// Visits the least outcome of each stretch between `thresholds` with the ways of the whole stretch,
/// and then the unresolved rest.
pub(super) fn for_each_between_thresholds(
    distribution: &Distribution,
    thresholds: &[i64],
    budget: &Budget,
    visit: impl FnMut(Bounds, &Big) -> Result<()>,
) -> Result<()> {
    let table = distribution.table();
    let inner_edges = thresholds.iter().map(|&it| table.count_below(it));
    let mut edges = Vec::from_iter(inner_edges.chain([0, table.len()]));
    edges.sort_unstable();
    edges.dedup();
    for_each_stretch(distribution, edges.len() - 1, |it| edges[it], budget, visit)
}
