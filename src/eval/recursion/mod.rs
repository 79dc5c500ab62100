//! Calls of recursive functions. Each is computed once, from a work list and not on the stack.
//!
//! The tail calls that follow from a call form a [`Chain`](crate::distribution::chain::Chain). For
//! any other call, a body needs the result. If that is missing, the body goes on with an unknown,
//! and is run again once it is there.

mod deepening;
mod work_list;

use std::mem::{replace, take};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use deepening::CallPass;

use super::binding::Binding;
use super::expressions::Evaluator;
use super::memo::Memo;
use super::value::Value;
use crate::budget::{Budget, Lease};
use crate::distribution::bounds::Bounds;
use crate::distribution::chain::SearchEffort;
use crate::error::{Error, Result};
use crate::plan::{FunctionPlan, Node, Plan, Recur, step_fields};

/// The index of the record that holds a function's number and its arguments.
type CallKey = i64;

pub(super) struct Recursion {
    /// The final results, which may have a small rest.
    results: FxHashMap<CallKey, Value>,
    /// The pass under way, while calls are being computed.
    pass: Option<CallPass>,
    /// The memo for the nodes that recurse, whose values hold only for one run of one body.
    pub(super) memo: Memo,
    /// Whether the present node is reached only in the unresolved rest, and so perhaps never.
    is_in_the_rest: bool,
    /// Whether the function whose passes are under way leads to a choice by the mean.
    leads_to_choice: bool,
    search: SearchEffort,
    lease: Lease,
}

impl Recursion {
    pub(super) fn new(plan: &Plan, budget: &Budget) -> Result<Self> {
        Ok(Self {
            results: FxHashMap::default(),
            pass: None,
            memo: Memo::for_calls(),
            is_in_the_rest: false,
            leads_to_choice: false,
            search: if plan.only_accumulates {
                SearchEffort::Brief
            } else {
                SearchEffort::Thorough
            },
            lease: budget.lease(0.0)?,
        })
    }
}

impl<'e> Evaluator<'e> {
    /// The result of a recursive call: final, or within a pass the best that is known so far.
    pub(super) fn recur(&mut self, recur: &Recur) -> Result<Value> {
        let budget = self.budget;
        let calls = self.value(&recur.call)?;
        let function = &self.plan.functions[recur.function];
        if self.recursion.pass.is_none() {
            return self.final_result(&calls, function);
        }
        // A choice needs final results. A function that leads to no choice cannot call back into
        // one that does, so it can be finished first.
        let is_finished_first = self.recursion.leads_to_choice
            && !function.leads_to_choice
            && !self.recursion.is_in_the_rest;
        calls.and_then(budget, |call| match call.as_point() {
            Some(call) if is_finished_first && !self.recursion.results.contains_key(&call) => {
                self.final_result(&Value::Sure(call), function)
            }
            call => match call.and_then(|call| self.result_so_far(call)) {
                Some(result) => Ok(result),
                None => Value::within(Bounds::ANY, budget),
            },
        })
    }

    /// Computes calls of `function` in passes of their own, and then goes back to what was under
    /// way.
    fn final_result(&mut self, calls: &Value, function: &FunctionPlan) -> Result<Value> {
        let budget = self.budget;
        let first_call = match calls {
            Value::Sure(call) => Some(*call),
            Value::Random(calls) => calls.table().values().next(),
        };
        let Some(first_call) = first_call else {
            return Value::within(Bounds::ANY, budget);
        };
        // The bodies may share nodes with the one that is under way, and so bind its variables.
        let bindings = self.bindings.clone();
        let caller_inputs = self.caller_inputs;
        let recursion = &mut self.recursion;
        let pass = recursion.pass.take();
        let memo = replace(&mut recursion.memo, Memo::for_calls());
        let is_in_the_rest = take(&mut recursion.is_in_the_rest);
        let leads_to_choice = replace(&mut recursion.leads_to_choice, function.leads_to_choice);
        budget.spend(bindings.len() as f64)?;
        let result = budget.repeated_at_most(0.0, || self.solve(calls, first_call));
        self.recursion.pass = pass;
        self.recursion.memo = memo;
        self.recursion.is_in_the_rest = is_in_the_rest;
        self.recursion.leads_to_choice = leads_to_choice;
        self.caller_inputs = caller_inputs;
        self.bindings = bindings;
        match result.map_err(|error| self.with_name(error, first_call))? {
            Value::Random(result) if result.rest().is_some() => {
                let result = Rc::unwrap_or_clone(result);
                let bounded = result.with_rest_within(function.result_bounds, budget)?;
                Ok(bounded.into())
            }
            result => Ok(result),
        }
    }

    /// Runs `evaluate`, and also says whether it has used a result that a later pass will improve.
    pub(super) fn noting_estimates<T>(
        &mut self,
        evaluate: impl FnOnce(&mut Self) -> T,
    ) -> (T, bool) {
        let Some(pass) = &mut self.recursion.pass else {
            return (evaluate(self), false);
        };
        let had_read_estimate = take(&mut pass.has_read_estimate);
        let result = evaluate(self);
        let pass = self.pass();
        let has_read_estimate = pass.has_read_estimate;
        pass.has_read_estimate |= had_read_estimate;
        (result, has_read_estimate)
    }

    /// Whether the node is a step of its own in the chain under way. That needs a plain number in
    /// each of its variables, since a call can hold nothing else.
    pub(super) fn is_later_phase(&self, node: &Node) -> bool {
        let is_number = |&var| matches!(self.binding(var), Binding::Number(_));
        node.rolls_dice
            && self.recursion.pass.is_some()
            && self.plan.phases.contains_key(&node.id)
            && node.free.iter().all(is_number)
    }

    /// The call that goes on with a [later phase](Self::is_later_phase).
    pub(super) fn call_of_phase(&self, phase: &Node) -> Result<Value> {
        let mut fields = vec![0; step_fields::FIRST_ARGUMENT];
        fields[step_fields::FUNCTION] = self.plan.phases[&phase.id] as i64 + 1;
        for &var in &phase.free {
            fields.push(self.binding(var).value(self.budget)?.bounds().low);
        }
        self.records.index_of(&fields, self.budget).map(Value::Sure)
    }

    /// The best that is known of a call's result. One that is missing is noted for the work list.
    fn result_so_far(&mut self, call: CallKey) -> Option<Value> {
        match self.recursion.results.get(&call) {
            Some(result) => Some(result.clone()),
            None if self.recursion.is_in_the_rest => None,
            None => self.recursion.pass.as_mut()?.estimate_of(call),
        }
    }

    /// Whether the node's value may rest on a call that is not computed yet.
    pub(super) fn is_tentative(&self, node: &Node) -> bool {
        node.recurses && self.recursion.pass.is_some()
    }

    /// Runs `evaluate` for what only the unresolved rest leads to. Within a pass it starts no new
    /// call, since that might never end.
    pub(super) fn in_the_rest<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let was_in_the_rest = replace(&mut self.recursion.is_in_the_rest, true);
        let memo = (!was_in_the_rest).then(|| replace(&mut self.recursion.memo, Memo::for_calls()));
        let result = evaluate(self);
        self.recursion.is_in_the_rest = was_in_the_rest;
        if let Some(memo) = memo {
            self.recursion.memo = memo;
        }
        result
    }

    fn function_of(&self, call: CallKey) -> &'e FunctionPlan {
        let number = self.records.value(call, step_fields::FUNCTION);
        &self.plan.functions[number as usize - 1]
    }

    /// Makes the message of a limit name the function.
    fn with_name(&self, error: Error, call: CallKey) -> Error {
        if !error.is_over_limit() {
            return error;
        }
        let function = self.function_of(call);
        let name = &function.name;
        let advice =
            format!("`{name}` calls itself too often, so try smaller numbers or a shorter game");
        error.with_advice(advice).at(function.name_span.clone())
    }
}
