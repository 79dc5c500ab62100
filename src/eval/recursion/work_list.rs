//! One pass over the calls that a call needs, the deepest first.

use super::CallKey;
use super::deepening::CallPass;
use crate::budget::Limit;
use crate::distribution::bounds::Bounds;
use crate::distribution::chain::{
    Chain, ChainSetup, ChainStep, MAX_STATES, MAX_UNLIKELY_WORK, SearchEffort,
};
use crate::distribution::{DiceProblem, Distribution};
use crate::error::{Error, Result};
use crate::eval::binding::Binding;
use crate::eval::expressions::{Evaluator, GUARD_BITS};
use crate::eval::memo::Memo;
use crate::eval::problem::EvalProblem;
use crate::eval::value::Value;
use crate::plan::step_fields;

/// The memory for a call's place among the results, and for a table without its counts.
const BYTES_PER_CALL: f64 = 400.0;
const WORK_PER_RUN: f64 = 300.0;
/// Calls that are no deeper than this are never taken for endless, however long they take.
const SHALLOW: usize = 1_000;
/// A round is taken to have at most this many phases.
const MAX_STEPS_PER_ROUND: usize = 4;
/// Counts with an unresolved rest are rounded once they are longer than this.
const MAX_INEXACT_BITS: usize = 4_096;
/// Exact counts are rounded if they are longer than this, and still grow by half in one call.
const MAX_EXPLODING_BITS: usize = 32_768;
/// Finding a common divisor of longer counts would cost more than the call itself.
const MAX_REDUCED_BITS: usize = 4_096;

/// A call that is being computed.
#[derive(Default)]
struct Task {
    /// The call. `None` for the first task, if the dice decide which call that is.
    call: Option<CallKey>,
    /// The tail calls, once the call's own step is known.
    chain: Option<Box<Chain>>,
    /// The calls whose results the task needs before it can go on.
    waits_for: Vec<CallKey>,
    is_estimate: bool,
    /// The length in bits of the longest total that the task has waited for.
    longest_input: usize,
}

impl Evaluator<'_> {
    /// Runs one pass, and returns the result of the calls. `None` if they seem endless, by going
    /// deeper than `depth_to_give_up`, or by going deep for very long without any result.
    pub(super) fn work_through(
        &mut self,
        calls: &Value,
        depth_to_give_up: Option<usize>,
    ) -> Result<Option<Value>> {
        let mut tasks = Vec::new();
        let mut task = match calls {
            Value::Sure(call) => match self.recursion.results.get(call) {
                Some(result) => return Ok(Some(result.clone())),
                None => self.open(*call)?,
            },
            Value::Random(calls) => Task {
                chain: Some(self.chain_from(calls, calls.table().value(0))?),
                ..Task::default()
            },
        };
        let mut spent_at_last_result = self.budget.spent();
        loop {
            if let Some(call) = task.waits_for.pop() {
                if !self.recursion.results.contains_key(&call)
                    && !self.pass().estimates.contains_key(&call)
                {
                    tasks.push(std::mem::replace(&mut task, self.open(call)?));
                }
                let has_sunk_long = tasks.len() > SHALLOW
                    && self.budget.spent() > spent_at_last_result + MAX_UNLIKELY_WORK;
                if depth_to_give_up.is_some_and(|depth| tasks.len() > depth || has_sunk_long) {
                    return Ok(None);
                }
                continue;
            }
            let Some(result) = self.advance(&mut task)? else {
                continue;
            };
            let result = self.close(&task, result)?;
            spent_at_last_result = self.budget.spent();
            let Some(waiting) = tasks.pop() else {
                return Ok(Some(result));
            };
            task = waiting;
            task.longest_input = task.longest_input.max(result.total_bits());
        }
    }

    pub(in crate::eval) fn pass(&mut self) -> &mut CallPass {
        self.recursion.pass.as_mut().expect("a pass is under way")
    }

    /// Marks the call as under way, and returns its task. Fails if there are too many calls.
    fn open(&mut self, call: CallKey) -> Result<Task> {
        let pass = self.pass();
        pass.open.insert(call);
        if pass.open.len() + pass.estimates.len() + self.recursion.results.len() > MAX_STATES {
            return Err(Limit::TooManyStates(MAX_STATES).into());
        }
        Ok(Task {
            call: Some(call),
            ..Task::default()
        })
    }

    /// Runs one body for the task. Returns its result, once there is nothing more to run.
    fn advance(&mut self, task: &mut Task) -> Result<Option<Value>> {
        let budget = self.budget;
        let Some(mut chain) = task.chain.take() else {
            let call = task.call.expect("a task has a call or a chain");
            return match self.run_body(call, task)? {
                Some(step) if self.function_of(call).gives_step => {
                    task.chain = Some(self.chain_from(&step.into_distribution(budget)?, call)?);
                    Ok(None)
                }
                result => Ok(result),
            };
        };
        let Some(call) = chain.next_key(budget)? else {
            return self.result_of_chain(*chain, task.call).map(Some);
        };
        match self.add_row_of(call, &mut chain, task) {
            // Endless calls may well have endless numbers, far beyond where they matter.
            Err(error)
                if matches!(error.cause(), Some(DiceProblem::Overflow)) && chain.stop_search() => {}
            added => added?,
        }
        task.chain = Some(chain);
        Ok(None)
    }

    /// The value of the body for a call. `None` if the task has to wait for other calls first.
    fn run_body(&mut self, call: CallKey, task: &mut Task) -> Result<Option<Value>> {
        self.budget.spend(WORK_PER_RUN)?;
        let function = self.function_of(call);
        for (field, &parameter) in (step_fields::FIRST_ARGUMENT..).zip(&function.parameters) {
            self.bind(parameter, Binding::Number(self.records.value(call, field)));
        }
        self.recursion.memo = Memo::for_calls();
        // Every part of the body may be asked for again, but the body as a whole is not.
        self.caller_inputs = function.parameters.len().max(1);
        let body = &function.body;
        let value = if self.plan.phases.contains_key(&body.id) {
            self.compute(body)
                .map_err(|error| error.at(body.span.clone()))
        } else {
            self.value(body)
        };
        let has_read_estimate = std::mem::take(&mut self.pass().has_read_estimate);
        task.waits_for = std::mem::take(&mut self.pass().missing);
        match value {
            Err(error) if error.is_limit() => Err(error),
            _ if !task.waits_for.is_empty() => Ok(None),
            value => {
                task.is_estimate |= has_read_estimate;
                value.map(Some)
            }
        }
    }

    /// A chain that starts with these steps, and gives the kind of result that `call` does.
    fn chain_from(&self, steps: &Distribution, call: CallKey) -> Result<Box<Chain>> {
        let setup = ChainSetup {
            search: self.recursion.search,
            precision: self.precision,
            rewards: self.rewards(self.function_of(call).gives_records),
            steps_per_round: (1 + self.plan.phases.len()).min(MAX_STEPS_PER_ROUND),
        };
        let mut chain = Chain::new(setup, self.budget)?;
        self.add_steps(steps, &mut chain)?;
        Ok(Box::new(chain))
    }

    /// Adds a call's transitions to the chain, unless the task has to wait for other calls first.
    fn add_row_of(&mut self, call: CallKey, chain: &mut Chain, task: &mut Task) -> Result<()> {
        let budget = self.budget;
        let result = match self.recursion.results.get(&call).cloned() {
            Some(result) => result,
            None => match self.run_body(call, task)? {
                None => return Ok(()),
                Some(step) if self.function_of(call).gives_step => {
                    return self.add_steps(&step.into_distribution(budget)?, chain);
                }
                Some(result) => result,
            },
        };
        let result = result.into_distribution(budget)?;
        let rest = result.rest().map_or(Bounds::ANY, |rest| rest.bounds);
        let last_step = |reward| Ok(ChainStep { reward, next: None });
        chain.add_row(&result, last_step, rest, budget)
    }

    /// Adds a row to the chain, with a transition for each step record in `steps`.
    fn add_steps(&self, steps: &Distribution, chain: &mut Chain) -> Result<()> {
        let (records, budget) = (&self.records, self.budget);
        let step_of = |step: i64| {
            let reward = records.value(step, step_fields::REWARD);
            let next = match (records.value(step, step_fields::FUNCTION), reward) {
                (0, _) => None,
                (_, 0) => Some(step),
                _ => Some(records.with_field(step, step_fields::REWARD, 0, budget)?),
            };
            Ok(ChainStep { reward, next })
        };
        chain.add_row(steps, step_of, Bounds::ANY, budget)
    }

    /// Solves the chain of tail calls that starts at `call`.
    fn result_of_chain(&mut self, chain: Chain, call: Option<CallKey>) -> Result<Value> {
        if !chain.is_complete() {
            // The roll can no longer be exact, so other chains need not be.
            self.recursion.search = SearchEffort::Brief;
        }
        let is_true_or_false = call.is_some_and(|call| self.function_of(call).is_true_or_false);
        let future = if is_true_or_false {
            Bounds::new(0, 1)
        } else {
            Bounds::ANY
        };
        let result = chain.solve(future, |call| self.never_ends(call), self.budget)?;
        Ok(result.into())
    }

    pub(super) fn never_ends(&self, call: CallKey) -> Error {
        let function = self.function_of(call);
        Error::from(EvalProblem::NeverEnds(function.name.clone())).at(function.name_span.clone())
    }

    /// Ends a task: shortens its result's counts, and stores it as final or as an estimate.
    fn close(&mut self, task: &Task, result: Value) -> Result<Value> {
        let result = self.shortened(task, result)?;
        let Some(call) = task.call else {
            return Ok(result);
        };
        self.pass().open.remove(&call);
        if task.is_estimate {
            self.pass().estimates.insert(call, result.clone());
        } else {
            self.recursion.lease.grow(BYTES_PER_CALL)?;
            self.recursion.results.insert(call, result.clone());
        }
        Ok(result)
    }

    /// The result with its counts rounded down or reduced, where that pays.
    fn shortened(&self, task: &Task, result: Value) -> Result<Value> {
        let bits = result.total_bits();
        let result = match result {
            Value::Sure(_) => return Ok(result),
            Value::Random(_) => result.into_distribution(self.budget)?,
        };
        // As in `f + f`, where the total is squared at each level.
        let is_exploding =
            task.longest_input > MAX_EXPLODING_BITS && bits > task.longest_input * 3 / 2;
        let is_long_and_inexact = result.rest().is_some() && bits > MAX_INEXACT_BITS;
        let shortened = if task.is_estimate || is_exploding || is_long_and_inexact {
            result.rounded_down(self.precision + GUARD_BITS, self.budget)?
        } else if bits <= MAX_REDUCED_BITS {
            result.reduced(self.budget)?
        } else {
            result
        };
        Ok(shortened.into())
    }
}
