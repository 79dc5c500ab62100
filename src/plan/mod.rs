//! A syntax tree becomes a graph that is cheap to evaluate.
//!
//! There are three passes. `resolve` turns names into variables. `place` moves each `let` inwards,
//! to the least part that holds all its uses. `schedule` orders the `let`s that still share a part,
//! so that few of their values have to be remembered at once. `docs/mathematics.md` has examples.

mod block;
mod estimate;
mod extract;
mod fold;
mod graph;
mod node;
mod ownership;
mod place;
mod pool;
mod queries;
mod resolve;
mod roll_order;
mod schedule;

pub(crate) use block::{Ask, Block, Step};
pub(crate) use graph::{Graph, RollNumber};
pub(crate) use node::{Call, Node, NodeId, Op, Var, with_enough_stack};
pub(crate) use pool::{ComputedFaces, Die, Faces, Keep, MemberCount, Members, Pool, Query, Test};

use crate::budget::Budget;
use crate::error::Result;
use crate::notation::rules::Context;
use crate::notation::tree::Expr;
use estimate::Estimate;
use graph::Builder;

/// A roll that is ready to evaluate. It holds no [`Op::Let`].
pub(crate) struct Plan {
    pub(crate) root: Node,
    variables: Vec<Estimate>,
}

impl Plan {
    /// Parts that `graph` has seen in earlier rolls get the ids that they had there.
    pub(crate) fn new(
        expr: &Expr,
        context: &Context,
        graph: &mut Graph,
        budget: &Budget,
    ) -> Result<Self> {
        let mut builder = Builder::new(graph, budget)?;
        let resolved = resolve::resolve(expr, context, &mut builder)?;
        let placed = place::place(&resolved, &mut builder)?;
        let root = schedule::schedule(&placed, &mut builder)?;
        Ok(Self {
            root,
            variables: builder.into_variables(),
        })
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.variables.len()
    }

    /// About how many different sets of values the node's free variables can have.
    pub(crate) fn input_combinations(&self, node: &Node) -> f64 {
        node.free
            .iter()
            .map(|var| self.variables[var.index()].outcomes)
            .product()
    }
}
