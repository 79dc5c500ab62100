//! Sums, products, minima and maxima, whose terms may be combined in any order.

use super::graph::Builder;
use super::node::{Node, Op};
use crate::distribution::operator::BinaryOp;
use crate::error::Result;
use crate::notation::tree::Span;

/// A sum, a product, a minimum or a maximum, taken apart into its terms.
pub(super) struct TermList<'a> {
    /// The operator. It is never `Subtract`: a difference is a sum with a negated term.
    op: BinaryOp,
    span: &'a Span,
    pub(super) terms: Vec<Term<&'a Node>>,
}

#[derive(Clone, Copy)]
pub(super) struct Term<N = Node> {
    pub(super) node: N,
    pub(super) is_negated: bool,
}

impl<N> Term<N> {
    pub(super) fn positive(node: N) -> Self {
        Self {
            node,
            is_negated: false,
        }
    }

    /// The term that has `node` and this term's sign.
    pub(super) fn with(&self, node: Node) -> Term {
        Term {
            node,
            is_negated: self.is_negated,
        }
    }
}

impl Term<&Node> {
    pub(super) fn owned(&self) -> Term {
        self.with(self.node.clone())
    }
}

impl<'a> TermList<'a> {
    /// The node's terms in written order, if they may be reordered. A nested list with the same
    /// operator is taken apart only if `should_open` says so. A sum's zeros are left out.
    pub(super) fn of(node: &'a Node, should_open: impl Fn(&Node) -> bool) -> Option<Self> {
        let op = reorderable_op(node)?;
        let mut terms = Vec::new();
        let mut to_open = vec![Term::positive(node)];
        while let Some(term) = to_open.pop() {
            let is_root = term.node.address() == node.address();
            let opens =
                is_root || (reorderable_op(term.node) == Some(op) && should_open(term.node));
            match &term.node.op {
                Op::Binary(written_op, left, right) if opens => {
                    let is_negated = term.is_negated != (*written_op == BinaryOp::Subtract);
                    to_open.push(Term {
                        node: right,
                        is_negated,
                    });
                    to_open.push(Term { node: left, ..term });
                }
                // `combine` writes this before a negated term. As a term, it would never run out.
                Op::Number(0) if op == BinaryOp::Add => {}
                _ => terms.push(term),
            }
        }
        Some(Self {
            op,
            span: &node.span,
            terms,
        })
    }

    /// Joins other `terms`, of which there must be at least one, by this list's operator.
    pub(super) fn combine(&self, terms: Vec<Term>, builder: &mut Builder<'_>) -> Result<Node> {
        let mut result = None;
        for Term { node, is_negated } in terms {
            let op = if is_negated {
                BinaryOp::Subtract
            } else {
                self.op
            };
            result = Some(match result {
                Some(left) => builder.node(Op::Binary(op, left, node), self.span)?,
                None if is_negated => builder.negated(node, self.span)?,
                None => node,
            });
        }
        Ok(result.expect("a list has a term"))
    }
}

/// The node's operator, if its terms may be reordered. Where an overflow is near, the written order
/// decides whether it happens, so that order is kept.
fn reorderable_op(node: &Node) -> Option<BinaryOp> {
    let Op::Binary(op, ..) = node.op else {
        return None;
    };
    match op {
        BinaryOp::Min | BinaryOp::Max => Some(op),
        BinaryOp::Add | BinaryOp::Subtract if node.estimate.is_safe_to_reorder() => {
            Some(BinaryOp::Add)
        }
        BinaryOp::Multiply if node.estimate.is_safe_to_reorder() => Some(op),
        _ => None,
    }
}
