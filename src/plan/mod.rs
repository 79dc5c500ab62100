//! A syntax tree becomes a graph that is cheap to evaluate.
//!
//! There are three passes. `resolve` turns names into variables. `place` moves each `let` inwards,
//! to the least part that holds all its uses. `schedule` orders the `let`s that still share a part,
//! so that few of their values have to be remembered at once. `docs/mathematics.md` has examples.

mod block;
mod choosers;
mod counters;
mod estimate;
mod extract;
mod graph;
mod merge;
mod node;
mod ownership;
mod phases;
mod place;
mod pool;
mod pool_numbers;
mod problem;
mod queries;
mod query;
mod record_pools;
mod resolve;
mod result_bounds;
mod roll_order;
mod schedule;
mod tail_calls;
mod term_list;
mod traversal;

pub(crate) use block::{Ask, BlockPlan, BlockStep};
pub(crate) use graph::{Graph, RollNumber};
pub(crate) use node::{Best, CallPlan, Node, NodeId, Op, RecordOp, Recur, Var};
pub(crate) use pool::{ComputedFaces, DiePlan, FacesPlan, MemberCount, MembersPlan, PoolPlan};
pub(crate) use query::{Filter, QueryPlan, SelectionPlan};
pub(crate) use tail_calls::step_fields;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::error::Result;
use crate::notation::kinds::Kinds;
use crate::notation::rules::Context;
use crate::notation::tree::{Expr, Span};
use estimate::Estimate;
use graph::Builder;

/// A roll that is ready to evaluate. Its graph holds no [`Op::Let`].
pub(crate) struct Plan {
    pub(crate) root: Node,
    /// The names and fields that the plan's indices stand for.
    pub(crate) kinds: Arc<Kinds>,
    pub(crate) functions: Vec<FunctionPlan>,
    /// The index of each function that is a later phase of another, by its body.
    pub(crate) phases: FxHashMap<NodeId, usize>,
    /// Whether the arguments of the functions decide nothing, so that their calls are either very
    /// few or endless.
    pub(crate) only_accumulates: bool,
    variables: Vec<Estimate>,
}

/// A recursive definition, for one form of its arguments. It reads only its parameters.
pub(crate) struct FunctionPlan {
    pub(crate) name: String,
    pub(crate) name_span: Span,
    pub(crate) parameters: Vec<Var>,
    pub(crate) body: Node,
    /// Whether the body gives a step of a chain, and not the result. See [`step_fields`].
    pub(crate) gives_step: bool,
    pub(crate) is_true_or_false: bool,
    pub(crate) gives_records: bool,
    /// Bounds on every result, also on those in the unresolved rest.
    pub(crate) result_bounds: Bounds,
    /// Whether the body, or that of a function that it reaches, chooses by the mean.
    pub(crate) leads_to_choice: bool,
}

/// A knob that a plan reads as a variable, so that one plan serves all its values.
#[derive(Clone)]
pub(crate) struct OpenKnob {
    pub(crate) name: String,
    /// About where its values lie.
    pub(crate) range: Bounds,
}

impl Plan {
    /// Plans a roll. Parts that `graph` has seen in earlier rolls get the ids that they had there.
    pub(crate) fn new(
        expr: &Expr,
        context: &Context,
        graph: &mut Graph,
        budget: &Budget,
    ) -> Result<Self> {
        Self::with_open_knobs(expr, context, &[], graph, budget)
    }

    /// [`Self::new`], with variables for the `open_knobs`. The roll must then reach no recursion,
    /// since a recursive function reads only its parameters.
    pub(crate) fn with_open_knobs(
        expr: &Expr,
        context: &Context,
        open_knobs: &[OpenKnob],
        graph: &mut Graph,
        budget: &Budget,
    ) -> Result<Self> {
        let mut builder = Builder::new(graph, budget)?;
        for knob in open_knobs {
            builder.new_var(Estimate::of_open_knob(knob.range));
        }
        let (resolved, mut functions) = resolve::resolve(expr, context, open_knobs, &mut builder)?;
        result_bounds::fill_in(&resolved, &mut functions, budget)?;
        choosers::fill_in(&mut functions);
        let placed = place::place(&resolved, &mut builder)?;
        let root = schedule::schedule(placed, &mut builder)?;
        let mut only_accumulates = true;
        for (index, function) in functions.iter_mut().enumerate() {
            counters::make_rewards(function, index, &mut builder)?;
            let mut body = place::place(&function.body, &mut builder)?;
            only_accumulates &= tail_calls::only_accumulates(&body, &function.parameters);
            function.gives_step = body.has_tail_call;
            if function.gives_step {
                body = tail_calls::as_step(body, &mut builder)?;
            }
            function.body = schedule::schedule(body, &mut builder)?;
        }
        Ok(Self {
            root,
            kinds: Arc::clone(&context.kinds),
            phases: phases::split_off(&mut functions, &mut builder)?,
            functions,
            only_accumulates,
            variables: builder.variables,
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
