//! Making nodes. Equal nodes get one id, within a roll and from one roll to the next.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::estimate::Estimate;
use super::node::{LetPlan, Node, NodeData, NodeId, Op, Role, Var};
use super::pool::{MembersPlan, PoolPlan};
use super::tail_calls;
use crate::budget::{Budget, Lease};
use crate::distribution::operator::BinaryOp;
use crate::distribution::pool::Keep;
use crate::error::Result;
use crate::notation::tree::Span;

const NODE_WORK: f64 = 300.0;
const NODE_BYTES: usize = 2 * size_of::<NodeData>() + size_of::<PoolPlan>();

/// A roll's place in the order in which rolls are planned.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RollNumber(u64);

/// The ids that have been given out.
#[derive(Default)]
pub(crate) struct Graph {
    /// Each operation's id, with the last roll that had it.
    ids: FxHashMap<Op, (NodeId, RollNumber)>,
    last_roll: RollNumber,
    next_id: u64,
}

impl Graph {
    pub(crate) fn len(&self) -> usize {
        self.ids.len()
    }

    pub(crate) fn last_roll(&self) -> RollNumber {
        self.last_roll
    }

    pub(crate) fn next_roll(&self) -> RollNumber {
        RollNumber(self.last_roll.0 + 1)
    }

    /// Forgets the nodes that no roll has had from `roll` on, and returns the ids of the others. An
    /// id that is forgotten is never given out again.
    pub(crate) fn forget_before(&mut self, roll: RollNumber) -> FxHashSet<NodeId> {
        self.ids.retain(|_, (_, last_use)| *last_use >= roll);
        self.ids.values().map(|&(id, _)| id).collect()
    }

    /// The operation's id, which is new unless an equal one has it. Marks it as used by this roll.
    fn id_of(&mut self, op: &Op) -> NodeId {
        if let Some((id, last_use)) = self.ids.get_mut(op) {
            *last_use = self.last_roll;
            return *id;
        }
        self.next_id += 1;
        self.ids
            .insert(op.clone(), (NodeId(self.next_id), self.last_roll));
        NodeId(self.next_id)
    }
}

/// Makes the nodes and variables of one roll, and pays for them.
pub(super) struct Builder<'a> {
    graph: &'a mut Graph,
    /// The estimate of each variable, by its index.
    pub(super) variables: Vec<Estimate>,
    pub(super) budget: &'a Budget,
    lease: Lease,
}

impl<'a> Builder<'a> {
    pub(super) fn new(graph: &'a mut Graph, budget: &'a Budget) -> Result<Self> {
        graph.last_roll = graph.next_roll();
        Ok(Self {
            graph,
            variables: Vec::new(),
            budget,
            lease: budget.lease(0.0)?,
        })
    }

    pub(super) fn new_var(&mut self, estimate: Estimate) -> Var {
        self.variables.push(estimate);
        Var(self.variables.len() as u32 - 1)
    }

    /// Makes the node for `op`, with all that follows from its inputs, such as its free variables.
    pub(super) fn node(&mut self, mut op: Op, span: &Span) -> Result<Node> {
        let inputs = op.inputs_mut().into_iter();
        let inputs = Vec::from_iter(inputs.map(|(role, input)| (role, input.clone())));
        let free = free_vars(&op, &inputs);
        let list_bytes = size_of_val(&free[..]) + 3 * size_of_val(&inputs[..]);
        self.budget.spend(NODE_WORK + list_bytes as f64)?;
        self.lease.grow((NODE_BYTES + list_bytes) as f64)?;

        let any_input = |test: fn(&Node) -> bool| inputs.iter().any(|(_, input)| test(input));
        let die = match &op {
            Op::Pool(pool) => pool.die(),
            _ => None,
        };
        let rolls_dice = die.is_some() || matches!(&op, Op::Recur(recur) if recur.rolls_dice);
        let makes_indices = match &op {
            Op::Query { query, .. } => query.numbers_throw(),
            op => matches!(op, Op::Record(_)),
        };
        let rejects = match op {
            Op::Rejected => true,
            Op::Conditioned(_) => false,
            _ => any_input(|input| input.rejects),
        };
        Ok(Node(Rc::new(NodeData {
            id: self.graph.id_of(&op),
            span: span.clone(),
            free,
            rolls_dice: rolls_dice || any_input(|input| input.rolls_dice),
            explodes: die.is_some_and(|die| die.explosion.is_some())
                || any_input(|input| input.explodes),
            rejects,
            makes_indices: makes_indices || any_input(|input| input.makes_indices),
            recurses: matches!(op, Op::Recur(_)) || any_input(|input| input.recurses),
            has_tail_call: tail_calls::has_tail_call(&op),
            has_lets: matches!(op, Op::Let { .. }) || any_input(|input| input.has_lets),
            estimate: Estimate::of(&op, &self.variables),
            inputs,
            op,
        })))
    }

    pub(super) fn pool(
        &mut self,
        members: MembersPlan,
        keep: Keep<Node>,
        span: &Span,
    ) -> Result<Node> {
        self.node(Op::Pool(Box::new(PoolPlan { members, keep })), span)
    }

    /// The node for `0 - node`.
    pub(super) fn negated(&mut self, node: Node, span: &Span) -> Result<Node> {
        let zero = self.node(Op::Number(0), span)?;
        self.node(Op::Binary(BinaryOp::Subtract, zero, node), span)
    }

    /// The body with these `let`s round it, if there are any.
    pub(super) fn with_lets(
        &mut self,
        mut lets: Vec<LetPlan>,
        body: Node,
        span: &Span,
    ) -> Result<Node> {
        if lets.is_empty() {
            return Ok(body);
        }
        lets.sort_by_key(|binding| binding.var);
        self.node(Op::Let { lets, body }, span)
    }

    /// The node with its inputs replaced, in order, by `inputs`.
    pub(super) fn with_inputs(&mut self, node: &Node, inputs: Vec<Node>) -> Result<Node> {
        let mut pairs = node.inputs.iter().zip(&inputs);
        if pairs.all(|((_, old), new)| old.address() == new.address()) {
            return Ok(node.clone());
        }
        let mut op = node.op.clone();
        for ((_, slot), input) in op.inputs_mut().into_iter().zip(inputs) {
            *slot = input;
        }
        self.node(op, &node.span)
    }
}

/// The variables that the operation or its inputs read, less those that it binds, ascending.
fn free_vars(op: &Op, inputs: &[(Role, Node)]) -> Vec<Var> {
    if let Op::Var(var) = op {
        return vec![*var];
    }
    let mut free = Vec::from_iter(inputs.iter().flat_map(|(_, input)| &input.free).copied());
    free.sort();
    free.dedup();
    let bound: FxHashSet<_> = op.bound_vars().into_iter().collect();
    free.retain(|var| !bound.contains(var));
    free
}
