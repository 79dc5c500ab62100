//! The evaluator, and the nodes that are arithmetic or conditions.

use super::binding::Binding;
use super::cache::Cache;
use super::memo::{LastingMemos, Memo};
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
use crate::plan::{Node, Op, Plan, Var};
use crate::stack::with_enough_stack;

const NODE_WORK: f64 = 20.0;
/// Rounded counts have this many more bits than the precision, so that rounding takes off little.
pub(super) const GUARD_BITS: usize = 64;

pub(super) struct Evaluator<'a> {
    pub(super) plan: &'a Plan,
    pub(super) budget: &'a Budget,
    /// Explosions are followed until the chance that is left is below `2^−precision`.
    pub(super) precision: usize,
    pub(super) cache: &'a mut Cache,
    pub(super) node_memo: Memo,
    pub(super) call_memo: Memo,
    pub(super) lasting: &'a mut LastingMemos,
    pub(super) open_knob_count: usize,
    /// The throws that have numbers. `None` until there is one.
    pub(super) numbered_throws: Option<NumberedThrows>,
    pub(super) records: Records,
    pub(super) recursion: Recursion,
    /// How many variables the caller of the current node depends on. A node with fewer will be
    /// asked for again with the same values.
    pub(super) caller_inputs: usize,
    pub(super) bindings: Vec<Option<Binding>>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator with the plan's open knobs bound to `knob_values`.
    pub(super) fn new(
        plan: &'a Plan,
        knob_values: &[i64],
        precision: usize,
        cache: &'a mut Cache,
        lasting: &'a mut LastingMemos,
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut bindings = vec![None; plan.variable_count()];
        for (index, &value) in knob_values.iter().enumerate() {
            bindings[Var::of_open_knob(index).index()] = Some(Binding::Number(value));
        }
        Ok(Self {
            plan,
            budget,
            precision,
            cache,
            node_memo: Memo::for_nodes(),
            call_memo: Memo::for_calls(),
            lasting,
            open_knob_count: knob_values.len(),
            numbered_throws: None,
            caller_inputs: knob_values.len(),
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

    pub(super) fn bindings_of(&self, vars: &[Var]) -> impl Iterator<Item = Binding> {
        vars.iter().map(|&var| self.binding(var).clone())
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
            Op::Block(_) | Op::Record(_) if self.is_later_phase(node) => self.call_of_phase(node),
            _ if node.rolls_dice && !matches!(node.op, Op::Call(_)) => {
                with_enough_stack(|| self.remembered_value(node))
            }
            _ => with_enough_stack(|| self.compute(node)),
        };
        let value = value.and_then(|value| self.shortened_if_allowed(value, node));
        value.map_err(|error| error.at(node.span.clone()))
    }

    /// The value with its counts rounded down, if they are long and the budget allows that.
    #[inline]
    pub(super) fn shortened_if_allowed(&self, value: Value, node: &Node) -> Result<Value> {
        let bits = self.precision + GUARD_BITS;
        // Rejected throws are missing from the counts, and would be taken for the rounding's loss.
        if value.total_bits() <= 2 * bits || node.rejects || !self.budget.ask_to_round() {
            return Ok(value);
        }
        let distribution = value.into_distribution(self.budget)?;
        Ok(distribution.with_short_counts(bits, self.budget)?.into())
    }

    /// Computes a node's value, without a look at the cache or the memos for the node itself.
    pub(super) fn compute(&mut self, node: &Node) -> Result<Value> {
        let budget = self.budget;
        let in_call = |error: Error| error.in_call(node.span.clone());
        match &node.op {
            Op::Number(_) | Op::Var(_) => self.value(node),
            Op::Abs(operand) => self.value(operand)?.abs(budget),
            Op::Binary(op, left, right) => {
                self.value(left)?.combine(*op, self.value(right)?, budget)
            }
            Op::If(condition, then, otherwise) => self.branch(condition, then, otherwise),
            Op::Query { pool, query } if query.numbers_throw() => {
                self.throw_number(pool, &query.selection)
            }
            Op::Query { pool, query } => self.answer(pool, query),
            Op::Record(op) => self.record(op),
            Op::Recur(recur) => self.recur(recur).map_err(in_call),
            Op::Rounds { roll, target } => {
                let roll = self.distribution(roll)?;
                let target = self.distribution(target)?;
                Ok(chain::rounds(&roll, &target, self.precision, budget)?.into())
            }
            Op::Best(best) => self.best(best),
            Op::Call(call) => self.call(call).map_err(in_call),
            Op::Unmatched(subject) => {
                Err(EvalProblem::Unmatched(self.describe(subject, node)?).into())
            }
            Op::Rejected => Ok(Distribution::rejected(budget)?.into()),
            Op::Conditioned(body) => Ok(self.distribution(body)?.without_rejected(budget)?.into()),
            Op::Block(block) => self.block(block, node.free.len()),
            Op::Pool(_) | Op::Answers { .. } => unreachable!("a pool is only read through queries"),
            Op::Let { .. } => unreachable!("a plan holds no `let`"),
        }
    }

    /// The value of an `if`. Only the branches that the condition can lead to are evaluated.
    fn branch(&mut self, condition: &Node, then: &Node, otherwise: &Node) -> Result<Value> {
        let budget = self.budget;
        let is_not = BinaryOp::Compare(Comparison::NotEqual);
        let condition = self.value(condition)?;
        let truth = condition.combine(is_not, Value::Sure(0), budget)?;
        truth.and_then(budget, |truth| match truth.as_point() {
            Some(0) => self.value(otherwise),
            Some(_) => self.value(then),
            None => self.either_branch(then, otherwise),
        })
    }

    /// Bounds on both branches, for a condition that the unresolved rest leaves open.
    fn either_branch(&mut self, then: &Node, otherwise: &Node) -> Result<Value> {
        let bounds = self.bounds_in_the_rest(then)?;
        if otherwise.rejects {
            return Ok(Distribution::perhaps_rejected(bounds, self.budget)?.into());
        }
        let other_bounds = self.bounds_in_the_rest(otherwise)?;
        Value::within(bounds.hull(other_bounds), self.budget)
    }

    /// Bounds on a node that only the unresolved rest leads to. The rest raises no errors: what
    /// fails there is simply not known.
    fn bounds_in_the_rest(&mut self, node: &Node) -> Result<Bounds> {
        match self.in_the_rest(|evaluator| evaluator.value(node)) {
            Ok(value) => Ok(value.bounds()),
            Err(error) if error.is_limit() => Err(error),
            Err(_) => Ok(Bounds::ANY),
        }
    }

    /// Whether the node's error may be due to a variable from the unresolved rest.
    pub(super) fn fails_in_the_rest(&self, node: &Node, error: &Error) -> bool {
        let is_unresolved = |&var| self.binding(var).is_unresolved();
        !error.is_limit() && node.free.iter().any(is_unresolved)
    }

    /// The node's value, or an unknown number if it [fails in the rest](Self::fails_in_the_rest).
    pub(super) fn value_or_unknown(&mut self, node: &Node) -> Result<Value> {
        match self.value(node) {
            Err(error) if self.fails_in_the_rest(node, &error) => {
                Value::within(Bounds::ANY, self.budget)
            }
            result => result,
        }
    }

    pub(super) fn distribution(&mut self, node: &Node) -> Result<Distribution> {
        self.value(node)?.into_distribution(self.budget)
    }

    /// The value of a node that rolls no dice.
    pub(super) fn number(&mut self, node: &Node) -> Result<i64> {
        let number = self.value(node)?.bounds().as_point();
        Ok(number.ok_or(EvalProblem::Unresolved)?)
    }

    /// The value of a node that rolls no dice and must not be negative. `of_what` is for the error.
    pub(super) fn quantity(&mut self, node: &Node, of_what: &'static str) -> Result<u64> {
        let negative = |_| Error::from(EvalProblem::Negative(of_what)).at(node.span.clone());
        self.number(node)?.try_into().map_err(negative)
    }
}
