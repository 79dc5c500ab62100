//! Finding the queries about a named pool, and putting variables in their place.
//!
//! The pool is replaced by the answers to its queries, and is thrown after the names that the
//! queries read. So `let p = 20d20; let t = d20; count(p, >=t)` is one binomial distribution for
//! each t. If a query reads another answer, as `count(p, highest(p))` does, each value of that
//! answer is tried, and only the throws that agree with it are kept.

use super::graph::Builder;
use super::node::{Node, Op, Var};
use super::query::QueryPlan;
use super::traversal::{rewrite_in_place, walk_where};
use crate::error::Result;

/// The node's query, if the node asks one of the variable `pool_var`.
fn query_about(pool_var: Var, node: &Node) -> Option<&QueryPlan> {
    match &node.op {
        Op::Query { pool, query } if pool.op == Op::Var(pool_var) => Some(query),
        _ => None,
    }
}

/// The different queries about the variable `pool`, in written order.
pub(super) fn queries_about<'a>(
    pool: Var,
    roots: impl IntoIterator<Item = &'a Node>,
) -> Vec<QueryPlan> {
    let mut queries = Vec::new();
    walk_readers(pool, roots, |node| {
        queries.extend(query_about(pool, node).cloned())
    });
    queries
}

/// Whether a named pool is among several that a query asks together.
pub(super) fn is_one_of_several<'a>(pool: Var, roots: impl IntoIterator<Item = &'a Node>) -> bool {
    let mut is_found = false;
    walk_readers(pool, roots, |node| {
        let mut pools = node.several_pools().iter();
        is_found |= pools.any(|other| other.op == Op::Var(pool));
    });
    is_found
}

/// Visits each node that reads the variable once, in written order.
pub(super) fn walk_readers<'a>(
    var: Var,
    roots: impl IntoIterator<Item = &'a Node>,
    visit: impl FnMut(&'a Node),
) {
    walk_where(roots, |node| node.reads(var), visit);
}

/// Replaces, below the `roots`, each answered query about `pool` by the variable of its answer.
pub(super) fn substitute_answers<'n>(
    roots: impl IntoIterator<Item = &'n mut Node>,
    pool: Var,
    answers: &[(Var, QueryPlan)],
    builder: &mut Builder<'_>,
) -> Result<()> {
    let reads_pool = |node: &Node| node.reads(pool);
    rewrite_in_place(roots, builder, reads_pool, |rewriter, node| {
        let asked = query_about(pool, node);
        match answers.iter().find(|(_, query)| Some(query) == asked) {
            Some(&(var, _)) => rewriter.builder.node(Op::Var(var), &node.span),
            None => rewriter.rewrite_inputs(node),
        }
    })
}
