//! Finding the queries about a named pool, and putting variables in their place.

use super::graph::Builder;
use super::node::{Node, Op, Var};
use super::query::Query;
use super::traversal::{Rewrite, Rewritten, walk_where};
use crate::error::Result;

fn query_about(pool_var: Var, node: &Node) -> Option<&Query> {
    match &node.op {
        Op::Query { pool, query } if pool.op == Op::Var(pool_var) => Some(query),
        _ => None,
    }
}

/// Each different query once, in written order.
pub(super) fn queries_about<'a>(
    pool: Var,
    roots: impl IntoIterator<Item = &'a Node>,
) -> Vec<Query> {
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
        is_found |= node
            .several_pools()
            .iter()
            .any(|other| other.op == Op::Var(pool));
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

/// Replaces each of some queries about a pool by the variable that holds its answer.
pub(super) struct Answered<'a, 'b> {
    builder: &'a mut Builder<'b>,
    pool: Var,
    answers: &'a [(Var, Query)],
    rewritten: Rewritten,
}

impl<'a, 'b> Answered<'a, 'b> {
    pub(super) fn new(
        pool: Var,
        answers: &'a [(Var, Query)],
        builder: &'a mut Builder<'b>,
    ) -> Self {
        Self {
            builder,
            pool,
            answers,
            rewritten: Rewritten::default(),
        }
    }
}

impl<'b> Rewrite<'b> for Answered<'_, 'b> {
    fn builder(&mut self) -> &mut Builder<'b> {
        self.builder
    }

    fn rewritten(&mut self) -> &mut Rewritten {
        &mut self.rewritten
    }

    fn affects(&self, node: &Node) -> bool {
        node.reads(self.pool)
    }

    fn replacement(&mut self, node: &Node) -> Result<Node> {
        let asked = query_about(self.pool, node);
        match self.answers.iter().find(|(_, query)| Some(query) == asked) {
            Some(&(var, _)) => self.builder.node(Op::Var(var), &node.span),
            None => self.rewrite_inputs(node),
        }
    }
}
