//! Results that are remembered by a node and the values of its inputs.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::binding::Binding;
use super::cache::Accuracy;
use super::expressions::Evaluator;
use super::throws::WeightedRows;
use super::value::Value;
use crate::distribution::sums::huge;
use crate::error::Result;
use crate::plan::{Node, NodeId, Op, Var};

/// A memo that holds more than this, or more than the memory that is still free, is emptied.
const MAX_BYTES: f64 = (64 << 20) as f64;
/// The limit for the bodies of calls. Forgetting those can double the work at each level of calls.
const MAX_CALL_BYTES: f64 = (256 << 20) as f64;
const ENTRY_BYTES: f64 = 150.0;
const LOOKUP_WORK: f64 = 60.0;

type MemoKey = (NodeId, Vec<Binding>);

/// Which of the evaluator's memos a result goes to.
#[derive(Clone, Copy)]
pub(super) enum MemoKind {
    Nodes,
    Calls,
    Queries,
}

/// The results of nodes with free variables, for one evaluation. The cache has the other nodes.
pub(super) struct Memo {
    values: FxHashMap<MemoKey, Value>,
    rows: FxHashMap<MemoKey, Rc<WeightedRows>>,
    bytes: f64,
    max_bytes: f64,
}

/// The memos that a search keeps from one setting to the next. They hold for one precision.
pub(super) struct LastingMemos {
    /// The results that hold for other settings too, since they miss some open knob.
    across_settings: Memo,
    queries: Memo,
    /// The [`Node::deciding_numbers`] of each query that has been met.
    deciding_numbers: FxHashMap<NodeId, Option<Rc<[Node]>>>,
}

impl Default for LastingMemos {
    fn default() -> Self {
        Self {
            across_settings: Memo::for_nodes(),
            queries: Memo::for_nodes(),
            deciding_numbers: FxHashMap::default(),
        }
    }
}

impl Memo {
    pub(super) fn for_nodes() -> Self {
        Self::with_limit(MAX_BYTES)
    }

    pub(super) fn for_calls() -> Self {
        Self::with_limit(MAX_CALL_BYTES)
    }

    fn with_limit(max_bytes: f64) -> Self {
        Self {
            values: FxHashMap::default(),
            rows: FxHashMap::default(),
            bytes: 0.0,
            max_bytes,
        }
    }

    /// Counts a new entry of `bytes`, after emptying the memo if it is over its limit.
    fn make_room(&mut self, bytes: f64, free_memory: f64) {
        if self.bytes > self.max_bytes.min(free_memory) {
            *self = Self::with_limit(self.max_bytes);
        }
        self.bytes += ENTRY_BYTES + bytes;
    }
}

impl Evaluator<'_> {
    /// The value of a node that rolls dice, through the cache or a memo if it may be asked again.
    pub(super) fn remembered_value(&mut self, node: &Node) -> Result<Value> {
        if is_cached(node) {
            return self.cached_value(node);
        }
        let compute = |evaluator: &mut Self| evaluator.compute(node);
        if let Some(key) = self.key_by_deciding_numbers(node)? {
            return self.value_by_key(MemoKind::Queries, node, key, compute);
        }
        let is_asked_once = !node.free.is_empty() && node.free.len() >= self.caller_inputs;
        if is_asked_once && !may_share_nodes_between_branches(node) {
            return self.compute(node);
        }
        self.value_by_inputs(MemoKind::Nodes, node, compute)
    }

    /// The value of the body of a call, which is remembered even if it rolls no dice.
    pub(super) fn body_value(&mut self, body: &Node) -> Result<Value> {
        if is_cached(body) {
            return self.cached_value(body);
        }
        self.value_by_inputs(MemoKind::Calls, body, |evaluator| evaluator.compute(body))
    }

    /// The value of a node without free variables, from the cache if it is there.
    fn cached_value(&mut self, node: &Node) -> Result<Value> {
        let budget = self.budget;
        let is_in_loop = self.caller_inputs > 0;
        let is_rounded_sum = |dice| huge::is_to_be_rounded(dice, || budget.ask_to_round());
        if let Some(dice) = node.like_dice().filter(|dice| !is_rounded_sum(dice.dice)) {
            let sum = budget
                .repeated_at_most(0.0, || self.cache.sum_of(dice, node, is_in_loop, budget))?;
            return Ok(sum.into());
        }
        let accuracy = Accuracy::of(node, self.precision, budget);
        if let Some(value) = self.cache.get(node, accuracy) {
            return Ok(value);
        }
        let listed_dice = node
            .listed_dice()
            .filter(|dice| !is_rounded_sum(dice.count));
        let from_neighbour = |dice| self.cache.sum_of_listed(dice, node, is_in_loop, budget);
        let sum = budget.repeated_at_most(0.0, || listed_dice.map_or(Ok(None), from_neighbour));
        let value = match sum.map_err(|error| error.at(node.span.clone()))? {
            Some(sum) => sum.into(),
            None => self.for_new_inputs(node, |evaluator| evaluator.compute(node))?,
        };
        let value = self.shortened_if_allowed(value, node)?;
        self.cache.insert(node, accuracy, &value, is_in_loop);
        Ok(value)
    }

    /// The result of `compute`, remembered by the node and the values of its free variables.
    pub(super) fn value_by_inputs(
        &mut self,
        kind: MemoKind,
        node: &Node,
        compute: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        self.value_by_key(kind, node, self.key(node)?, compute)
    }

    /// The value that the memo holds for `key`, or else the result of `compute`, which it stores.
    fn value_by_key(
        &mut self,
        kind: MemoKind,
        node: &Node,
        key: MemoKey,
        compute: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        if let Some(value) = self.memo(kind, node).values.get(&key) {
            return Ok(value.clone());
        }
        let value = self.for_new_inputs(node, compute)?;
        let value = self.shortened_if_allowed(value, node)?;
        let free_memory = self.budget.free_memory();
        let memo = self.memo(kind, node);
        memo.make_room(value.bytes(), free_memory);
        memo.values.insert(key, value.clone());
        Ok(value)
    }

    /// The rows from `compute`, remembered by the node and the values of its free variables.
    pub(super) fn rows_by_inputs(
        &mut self,
        node: &Node,
        compute: impl FnOnce(&mut Self) -> Result<WeightedRows>,
    ) -> Result<Rc<WeightedRows>> {
        let key = self.key(node)?;
        if let Some(rows) = self.memo(MemoKind::Nodes, node).rows.get(&key) {
            return Ok(rows.clone());
        }
        let rows = Rc::new(self.for_new_inputs(node, compute)?);
        let free_memory = self.budget.free_memory();
        let memo = self.memo(MemoKind::Nodes, node);
        memo.make_room(rows.bytes(), free_memory);
        memo.rows.insert(key, rows.clone());
        Ok(rows)
    }

    /// The memo of this kind, or the short-lived one if the node may rest on an unfinished call, or
    /// the long-lived one if its result holds for other settings of a search.
    fn memo(&mut self, kind: MemoKind, node: &Node) -> &mut Memo {
        let is_open_knob = |var: &&Var| var.index() < self.open_knob_count;
        let knobs_read = node.free.iter().take_while(is_open_knob).count();
        match kind {
            _ if self.is_tentative(node) => &mut self.recursion.memo,
            MemoKind::Nodes | MemoKind::Calls if knobs_read < self.open_knob_count => {
                &mut self.lasting.across_settings
            }
            MemoKind::Nodes => &mut self.node_memo,
            MemoKind::Calls => &mut self.call_memo,
            MemoKind::Queries => &mut self.lasting.queries,
        }
    }

    fn key(&self, node: &Node) -> Result<MemoKey> {
        self.budget
            .spend(LOOKUP_WORK + 10.0 * node.free.len() as f64)?;
        Ok((node.id, self.bindings_of(&node.free).collect()))
    }

    /// The key of a query, from its deciding numbers. `None` for any other node, or if those
    /// numbers are not known.
    fn key_by_deciding_numbers(&mut self, node: &Node) -> Result<Option<MemoKey>> {
        if !matches!(node.op, Op::Query { .. }) {
            return Ok(None);
        }
        let find = || node.deciding_numbers().map(Rc::from);
        let known = self.lasting.deciding_numbers.entry(node.id);
        let Some(numbers) = known.or_insert_with(find).clone() else {
            return Ok(None);
        };
        self.budget.spend(LOOKUP_WORK)?;
        let mut bindings = Vec::with_capacity(numbers.len());
        for number in numbers.iter() {
            if let Op::Var(var) = number.op {
                bindings.push(self.binding(var).clone());
                continue;
            }
            match self.value(number) {
                Ok(Value::Sure(value)) => bindings.push(Binding::Number(value)),
                Err(error) if error.is_limit() => return Err(error),
                // The query may never need this number.
                _ => return Ok(None),
            }
        }
        Ok(Some((node.id, bindings)))
    }

    /// Runs `compute` for a node's present inputs. The budget's forecast is told that this work
    /// recurs only once for each other set of inputs, and not in every turn of the loops under way.
    fn for_new_inputs<T>(
        &mut self,
        node: &Node,
        compute: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let budget = self.budget;
        let other_inputs = self.plan.input_combinations(node) - 1.0;
        let caller_inputs = std::mem::replace(&mut self.caller_inputs, node.free.len());
        let result = budget.repeated_at_most(other_inputs, || compute(self));
        self.caller_inputs = caller_inputs;
        result
    }
}

/// Whether the node's value holds for later rolls too.
fn is_cached(node: &Node) -> bool {
    node.free.is_empty() && !node.makes_indices
}

/// Whether both branches of an `if` roll dice. A `let` that both read is one node in both, and in a
/// chain of such `if`s, not remembering them would double the work at each link.
fn may_share_nodes_between_branches(node: &Node) -> bool {
    matches!(&node.op, Op::If(_, then, otherwise) if then.rolls_dice && otherwise.rolls_dice)
}
