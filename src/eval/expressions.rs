//! The evaluator, and the nodes that are arithmetic or conditions.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::binding::Binding;
use super::cache::Cache;
use super::memo::Memo;
use super::numbered_throws::NumberedThrows;
use super::problem::EvalProblem;
use super::recursion::Recursion;
use super::value::Value;
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::{BinaryOp, Comparison};
use crate::distribution::records::Records;
use crate::distribution::{Distribution, chain};
use crate::error::{Error, Result};
use crate::plan::{Node, NodeId, Op, Plan, Var};
use crate::stack::with_enough_stack;

const NODE_WORK: f64 = 20.0;

pub(super) struct Evaluator<'a> {
    pub(super) plan: &'a Plan,
    pub(super) budget: &'a Budget,
    /// Explosions are followed until less than two to the minus this is left.
    pub(super) precision: usize,
    pub(super) cache: &'a mut Cache,
    pub(super) memo: Memo,
    pub(super) call_memo: Memo,
    pub(super) question_memo: Memo,
    /// See [`Node::deciding_numbers`].
    pub(super) deciding_numbers: FxHashMap<NodeId, Option<Rc<[Node]>>>,
    /// `None` until a throw is numbered.
    pub(super) numbered_throws: Option<NumberedThrows>,
    pub(super) records: Records,
    pub(super) recursion: Recursion,
    /// How many variables the caller of the current node depends on. A node with fewer will be
    /// asked for again with the same values.
    pub(super) caller_inputs: usize,
    pub(super) bindings: Vec<Option<Binding>>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        precision: usize,
        cache: &'a mut Cache,
        budget: &'a Budget,
    ) -> Result<Self> {
        let bindings = vec![None; plan.variable_count()];
        Ok(Self {
            plan,
            budget,
            precision,
            cache,
            memo: Memo::for_nodes(),
            call_memo: Memo::for_calls(),
            question_memo: Memo::for_nodes(),
            deciding_numbers: FxHashMap::default(),
            numbered_throws: None,
            caller_inputs: 0,
            bindings,
            records: Records::new(budget)?,
            recursion: Recursion::new(plan, budget)?,
        })
    }

    pub(super) fn binding(&self, var: Var) -> &Binding {
        self.bindings[var.index()]
            .as_ref()
            .expect("a variable is bound before it is read")
    }

    pub(super) fn bind(&mut self, var: Var, binding: Binding) {
        self.bindings[var.index()] = Some(binding);
    }

    /// The distribution of a node, given the present values of its free variables.
    pub(super) fn value(&mut self, node: &Node) -> Result<Value> {
        self.budget.spend(NODE_WORK)?;
        let value = match &node.op {
            Op::Number(number) => Ok(Value::Sure(*number)),
            Op::Var(var) => self.binding(*var).value(self.budget),
            Op::Block(_) if self.is_later_phase(node) => self.call_of_phase(node),
            _ if node.rolls_dice && !matches!(node.op, Op::Call(_)) => {
                with_enough_stack(|| self.remembered_value(node))
            }
            _ => with_enough_stack(|| self.compute(node)),
        };
        value.map_err(|error| error.at(node.span.clone()))
    }

    pub(super) fn compute(&mut self, node: &Node) -> Result<Value> {
        let budget = self.budget;
        match &node.op {
            Op::Number(_) | Op::Var(_) => self.value(node),
            Op::Abs(operand) => self.value(operand)?.abs(budget),
            Op::Binary(op, left, right) => {
                self.value(left)?.combine(*op, self.value(right)?, budget)
            }
            Op::If {
                condition,
                then,
                otherwise,
            } => self.branch(condition, then, otherwise),
            Op::Query { pool, query } if query.numbers_throw() => {
                self.throw_number(pool, &query.selection)
            }
            Op::Query { pool, query } => self.answer(pool, query),
            Op::Record(op) => self.record(op),
            Op::Recur(recur) => self
                .recur(recur)
                .map_err(|error| error.in_call(node.span.clone())),
            Op::Rounds { roll, target } => {
                let roll = self.value(roll)?.into_distribution(budget)?;
                let target = self.value(target)?.into_distribution(budget)?;
                Ok(chain::rounds(&roll, &target, self.precision, budget)?.into())
            }
            Op::Best(best) => self.best(best),
            Op::Call(call) => self
                .call(call)
                .map_err(|error| error.in_call(node.span.clone())),
            Op::Unmatched(subject) => {
                Err(EvalProblem::Unmatched(self.describe(subject, node)?).into())
            }
            Op::Rejected => Ok(Distribution::rejected(budget)?.into()),
            Op::Conditioned(body) => Ok(self
                .value(body)?
                .into_distribution(budget)?
                .without_rejected(budget)?
                .into()),
            Op::Block(block) => self.block(block, node.free.len()),
            Op::Pool(_) | Op::Answers { .. } => unreachable!("a pool is only read through queries"),
            Op::Let { .. } => unreachable!("a plan holds no `let`"),
        }
    }

    /// Evaluates only the branches that the condition can lead to.
    fn branch(&mut self, condition: &Node, then: &Node, otherwise: &Node) -> Result<Value> {
        let budget = self.budget;
        let is_not = BinaryOp::Compare(Comparison::NotEqual);
        let truth = self
            .value(condition)?
            .combine(is_not, Value::Sure(0), budget)?;
        truth.and_then(budget, |truth| match truth.as_point() {
            Some(0) => self.value(otherwise),
            Some(_) => self.value(then),
            None => self.either_branch(then, otherwise),
        })
    }

    /// For a condition that the unresolved rest leaves open.
    fn either_branch(&mut self, then: &Node, otherwise: &Node) -> Result<Value> {
        let bounds = self.bounds_in_the_rest(then)?;
        if otherwise.rejects {
            return Ok(Distribution::perhaps_rejected(bounds, self.budget)?.into());
        }
        Value::within(
            bounds.hull(self.bounds_in_the_rest(otherwise)?),
            self.budget,
        )
    }

    /// The unresolved rest raises no errors: what fails there is simply not known.
    fn bounds_in_the_rest(&mut self, node: &Node) -> Result<Bounds> {
        match self.in_the_rest(|evaluator| evaluator.value(node)) {
            Ok(value) => Ok(value.bounds()),
            Err(error) if error.is_limit() => Err(error),
            Err(_) => Ok(Bounds::ANY),
        }
    }

    /// Whether the node's error may be due to a variable from the unresolved rest.
    pub(super) fn fails_in_the_rest(&self, node: &Node, error: &Error) -> bool {
        !error.is_limit()
            && node
                .free
                .iter()
                .any(|&var| self.binding(var).is_unresolved())
    }

    /// As [`Self::value`], but unknown where it [fails in the rest](Self::fails_in_the_rest).
    pub(super) fn value_or_unknown(&mut self, node: &Node) -> Result<Value> {
        match self.value(node) {
            Err(error) if self.fails_in_the_rest(node, &error) => {
                Value::within(Bounds::ANY, self.budget)
            }
            result => result,
        }
    }

    /// The value of a node that rolls no dice.
    pub(super) fn number(&mut self, node: &Node) -> Result<i64> {
        Ok(self
            .value(node)?
            .bounds()
            .as_point()
            .ok_or(EvalProblem::Unresolved)?)
    }

    /// A number that must not be negative.
    pub(super) fn quantity(&mut self, node: &Node, of_what: &'static str) -> Result<u64> {
        let negative = |_| Error::from(EvalProblem::Negative(of_what)).at(node.span.clone());
        self.number(node)?.try_into().map_err(negative)
    }
}
