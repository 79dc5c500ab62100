//! The nodes of the graph.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use super::block::{BlockPlan, BlockStep};
use super::estimate::Estimate;
use super::pool::{MembersPlan, PoolPlan};
use super::query::QueryPlan;
use super::step_fields;
use crate::builtins::Preference;
use crate::distribution::operator::BinaryOp;
use crate::distribution::{LikeDice, ListedDice};
use crate::notation::tree::Span;
use crate::stack::with_enough_stack;

/// A result that is rolled once and may be read often: a `let`, or a partial result.
///
/// Variables are numbered as they are defined, so a `let` only reads variables less than its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var(pub(super) u32);

impl Var {
    /// The variable of the [`OpenKnob`](super::OpenKnob) at `index`. Those come before all others.
    pub(crate) fn of_open_knob(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Nodes with equal ids have equal distributions, given equal values of their free variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(pub(super) u64);

/// A recipe for a roll. Two uses of one node are independent, apart from the variables they read.
///
/// A node is cheap to clone, and compares by its id.
#[derive(Clone)]
pub(crate) struct Node(pub(super) Rc<NodeData>);

pub(crate) struct NodeData {
    pub(crate) id: NodeId,
    pub(crate) op: Op,
    /// Where the node's errors are shown.
    pub(crate) span: Span,
    /// The variables that the node reads and does not bind itself, ascending.
    pub(crate) free: Vec<Var>,
    pub(crate) rolls_dice: bool,
    /// Whether the distribution depends on how far explosions are followed.
    pub(crate) explodes: bool,
    /// Whether the node can end in [`Op::Rejected`].
    pub(crate) rejects: bool,
    /// Whether the node makes records, calls or throw numbers. Those stand in its table as indices
    /// into lists that last only for one evaluation.
    pub(crate) makes_indices: bool,
    /// Whether the node holds an [`Op::Recur`].
    pub(crate) recurses: bool,
    /// Whether the result can be that of an [`Op::Recur`], perhaps plus a reward.
    pub(super) has_tail_call: bool,
    pub(super) inputs: Vec<(Role, Node)>,
    pub(super) has_lets: bool,
    pub(super) estimate: Estimate,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Number(i64),
    Var(Var),
    Abs(Node),
    Binary(BinaryOp, Node, Node),
    /// A condition, its branch for true and its branch for false. A branch is evaluated only if the
    /// condition can lead to it.
    If(Node, Node, Node),
    /// A pool's members, as the subject of a query or the value of a variable.
    Pool(Box<PoolPlan>),
    /// The answer to a query. A subject that is no pool counts as a pool of one member.
    Query {
        pool: Node,
        query: QueryPlan,
    },
    /// The answers to several queries about one throw. Only a [`BlockPlan`] can take them apart.
    Answers {
        pool: Node,
        queries: Vec<QueryPlan>,
    },
    Record(RecordOp),
    Call(Box<CallPlan>),
    Recur(Recur),
    /// How many fresh rolls it takes to total the target.
    Rounds {
        roll: Node,
        target: Node,
    },
    Best(Box<Best>),
    /// The error for this result of a `match`, which no arm takes.
    Unmatched(Node),
    /// A roll that fails a `given`.
    Rejected,
    /// The roll without what it rejects.
    Conditioned(Node),
    /// A body with its `let`s, which ascend by variable. Scheduling turns this into a
    /// [`BlockPlan`].
    Let {
        lets: Vec<LetPlan>,
        body: Node,
    },
    Block(Box<BlockPlan>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct LetPlan {
    pub(super) var: Var,
    pub(super) value: Node,
    /// Whether a pool's variable holds every member, and not just the answers to its queries.
    pub(super) keeps_members: bool,
}

impl LetPlan {
    pub(super) fn new(var: Var, value: Node) -> Self {
        Self {
            var,
            value,
            keeps_members: false,
        }
    }
}

/// A call of a body that many calls may share. The body is computed once for each set of values
/// that it reads.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct CallPlan {
    /// Each parameter with its argument, which rolls no dice.
    pub(crate) arguments: Vec<(Var, Node)>,
    pub(crate) body: Node,
}

/// An operation that gives a record. A plain 0 is the blank record.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum RecordOp {
    /// Each field's number with its value.
    New(Vec<(usize, Node)>),
    Sum(Node, Node),
    /// A record, and the factor for all its fields.
    Scaled(Node, Node),
    /// A [step](step_fields) with `reward` added to its own. Rewards are numbers, or else records.
    Rewarded {
        reward: Node,
        step: Node,
        is_record: bool,
    },
}

/// The result of a recursive [`FunctionPlan`](super::FunctionPlan).
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Recur {
    /// The index among the functions of the plan.
    pub(crate) function: usize,
    /// A record, whose fields [`step_fields`] describes.
    pub(crate) call: Node,
    pub(super) rolls_dice: bool,
    pub(super) is_record: bool,
    pub(super) is_truth_value: bool,
}

impl Recur {
    /// The fields of the call. The node must be as `resolve` made it.
    pub(super) fn fields(&self) -> &[(usize, Node)] {
        let Op::Record(RecordOp::New(fields)) = &self.call.op else {
            unreachable!("a call is resolved as a new record")
        };
        fields
    }

    /// The argument for each parameter of the function, among the [fields](Self::fields).
    pub(super) fn arguments(&self) -> impl Iterator<Item = &Node> {
        let arguments = self
            .fields()
            .iter()
            .filter(|(field, _)| *field >= step_fields::FIRST_ARGUMENT);
        arguments.map(|(_, argument)| argument)
    }
}

/// The option with the best mean, given the values of the variables that it reads.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Best {
    pub(crate) preference: Preference,
    pub(crate) options: Vec<Node>,
    /// What is asked of each option, unless that is its total.
    pub(crate) answers: Option<Vec<Node>>,
}

impl Best {
    /// For each option, what the node gives if that option is chosen.
    pub(super) fn results(&self) -> &[Node] {
        self.answers.as_ref().unwrap_or(&self.options)
    }
}

/// How a node uses an input. That decides what the planner may move into it or out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Rolled once, always.
    Operand,
    /// One of the two branches of an `if`.
    Branch,
    /// A number that must be known before the dice are thrown.
    Parameter,
    /// Rolled many times, shared, or conditioned on its own: no dice may cross its edge.
    Enclosed,
}

impl Op {
    pub(super) fn inputs_mut(&mut self) -> Vec<(Role, &mut Node)> {
        let operand = |node| (Role::Operand, node);
        match self {
            Self::Number(_) | Self::Var(_) | Self::Rejected => Vec::new(),
            Self::Abs(node) | Self::Unmatched(node) => vec![operand(node)],
            Self::Binary(_, left, right)
            | Self::Record(RecordOp::Sum(left, right) | RecordOp::Scaled(left, right))
            | Self::Record(RecordOp::Rewarded {
                reward: left,
                step: right,
                ..
            }) => {
                vec![operand(left), operand(right)]
            }
            Self::If(condition, then, otherwise) => vec![
                operand(condition),
                (Role::Branch, then),
                (Role::Branch, otherwise),
            ],
            Self::Pool(pool) => pool.inputs_mut(),
            Self::Record(RecordOp::New(fields)) => {
                fields.iter_mut().map(|(_, value)| operand(value)).collect()
            }
            Self::Recur(recur) => vec![operand(&mut recur.call)],
            Self::Rounds { roll, target } => vec![(Role::Enclosed, roll), operand(target)],
            Self::Best(best) => {
                let answers = best.answers.iter_mut().flatten();
                let nodes = best.options.iter_mut().chain(answers);
                nodes.map(|node| (Role::Enclosed, node)).collect()
            }
            Self::Query { pool, query } => query_inputs(pool, std::slice::from_mut(query)),
            Self::Answers { pool, queries } => query_inputs(pool, queries),
            Self::Conditioned(node) => vec![(Role::Enclosed, node)],
            Self::Call(call) => {
                let arguments = call.arguments.iter_mut();
                let arguments = arguments.map(|(_, argument)| (Role::Parameter, argument));
                Vec::from_iter(arguments.chain([(Role::Enclosed, &mut call.body)]))
            }
            Self::Let { lets, body } => {
                let values = lets.iter_mut().map(|binding| &mut binding.value);
                values.chain([body]).map(operand).collect()
            }
            Self::Block(block) => block.nodes_mut().map(operand).collect(),
        }
    }

    /// The variables that the operation binds for its inputs.
    pub(super) fn bound_vars(&self) -> Vec<Var> {
        match self {
            Self::Let { lets, .. } => lets.iter().map(|binding| binding.var).collect(),
            Self::Block(block) => block
                .steps()
                .flat_map(BlockStep::new_vars)
                .copied()
                .collect(),
            Self::Call(call) => call.arguments.iter().map(|&(var, _)| var).collect(),
            _ => Vec::new(),
        }
    }
}

/// The inputs of a node that asks `queries`: the pool, and then their arguments.
fn query_inputs<'a>(pool: &'a mut Node, queries: &'a mut [QueryPlan]) -> Vec<(Role, &'a mut Node)> {
    let arguments = queries.iter_mut().flat_map(QueryPlan::arguments_mut);
    let mut inputs = vec![(Role::Operand, pool)];
    inputs.extend(arguments.map(|argument| (Role::Parameter, argument)));
    inputs
}

impl Node {
    pub(super) fn input_nodes(&self) -> impl Iterator<Item = &Self> {
        self.inputs.iter().map(|(_, input)| input)
    }

    pub(crate) fn reads(&self, var: Var) -> bool {
        self.free.binary_search(&var).is_ok()
    }

    pub(super) fn is_pool(&self) -> bool {
        self.estimate.pool_size.is_some()
    }

    /// Whether the node gives records, or is a pool or a numbered throw of them. A node that can
    /// only give the blank record may say no.
    pub(crate) fn is_record(&self) -> bool {
        self.estimate.records.has(0)
    }

    /// The pools of a [`MembersPlan::Several`]. Any other node has none.
    pub(crate) fn several_pools(&self) -> &[Self] {
        match &self.op {
            Op::Pool(pool) => match &pool.members {
                MembersPlan::Several(pools) => pools,
                _ => &[],
            },
            _ => &[],
        }
    }

    pub(super) fn as_number(&self) -> Option<i64> {
        match self.op {
            Op::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Whether the node is anything but a constant of 0 or more.
    pub(super) fn may_be_negative(&self) -> bool {
        self.as_number().is_none_or(i64::is_negative)
    }

    /// The dice, if the node is the total of a fixed number of dice without modifiers.
    pub(crate) fn like_dice(&self) -> Option<LikeDice> {
        self.totalled_pool()?.like_dice()
    }

    /// Like [`Self::like_dice`], for dice with any faces and weights.
    pub(crate) fn listed_dice(&self) -> Option<ListedDice> {
        self.totalled_pool()?.listed_dice()
    }

    /// The pool, if the node is the total of one that it throws itself.
    pub(super) fn totalled_pool(&self) -> Option<&PoolPlan> {
        let Op::Query { pool, query } = &self.op else {
            return None;
        };
        match &pool.op {
            Op::Pool(pool) if *query == QueryPlan::TOTAL => Some(pool),
            _ => None,
        }
    }

    /// An identity that tells apart nodes with equal ids. It is unique only while the node is
    /// alive.
    pub(super) fn address(&self) -> *const NodeData {
        Rc::as_ptr(&self.0)
    }
}

impl Deref for Node {
    type Target = NodeData;

    fn deref(&self) -> &NodeData {
        &self.0
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl Drop for NodeData {
    /// Drops the inputs with enough stack, since that recurses as deep as the graph is.
    fn drop(&mut self) {
        let op = std::mem::replace(&mut self.op, Op::Rejected);
        let inputs = std::mem::take(&mut self.inputs);
        with_enough_stack(|| drop((op, inputs)));
    }
}
