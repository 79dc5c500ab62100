//! A call: its depth, its scope, its arguments, and whether its result is already known.

use super::memo::CallMemoKey;
use super::{CallTrace, Callee, Interpreter};
use crate::anydice::ProgramProblem;
use crate::anydice::dice::Dice;
use crate::anydice::rounding::rounded_if_too_long;
use crate::anydice::sequence::{MAX_UNLEASED_LENGTH, Sequence};
use crate::anydice::tree::{ParameterType, ProgramExpr, Signature, Variable};
use crate::anydice::value::Datum;
use crate::budget::{Forecast, Turns};
use crate::error::Result;
use crate::text::Span;

const MAX_CALL_DEPTH: usize = 100_000;
/// The limit for one function, within one outermost call of it. Cached calls do not count.
const MAX_RECURSIVE_CALLS: u32 = 1 << 21;
const WORK_PER_CALL: f64 = 60.0;
const WORK_PER_VARIABLE: f64 = 10.0;
/// A call that costs less than this is quicker to run again than to look up.
const MIN_WORK_TO_REMEMBER: f64 = 2_000.0;
const MIN_HEIGHT_TO_FORECAST: usize = 200;
/// The number of hidden values above which each call takes a lease for those that it hides.
const MAX_UNLEASED_VALUES: usize = 1_000;

impl Interpreter<'_> {
    /// Evaluates the arguments and makes the call. Past the maximum depth it gives an empty die.
    pub(super) fn call(
        &mut self,
        signature: Signature,
        arguments: &[ProgramExpr],
        span: &Span,
    ) -> Result<Datum> {
        let callee = self.environment.callees[signature.0]
            .ok_or_else(|| self.program.unknown_function(signature, span.clone()))?;
        let mut values = Vec::with_capacity(arguments.len());
        for (index, argument) in arguments.iter().enumerate() {
            let value = rounded_if_too_long(
                self.evaluate(argument)?,
                self.space.rounding,
                &mut self.trace.cuts,
                self.budget,
            )?;
            values.push(self.converted(value, self.parameter_type(callee, index))?);
        }
        self.budget.spend(WORK_PER_CALL)?;
        let max_depth = self.environment.settings.max_call_depth;
        if self.depth >= max_depth {
            self.trace.cuts.call_depth = Some(max_depth);
            return Dice::empty(self.budget);
        }
        if matches!(callee, Callee::Builtin(_)) && !values.iter().any(Datum::is_dice) {
            self.trace.height = self.trace.height.max(1);
            let value = self.run_once(callee, &values)?;
            return Ok(value.expect("a built-in has a result"));
        }
        let found = self.look_up_or_run(signature, callee, &values, max_depth - self.depth);
        let (value, trace) = found.map_err(|error| error.at(span.clone()).in_call(span.clone()))?;
        self.trace.height = self.trace.height.max(trace.height + 1);
        self.trace.cuts.include(trace.cuts);
        Ok(value)
    }

    pub(super) fn parameter_type(&self, callee: Callee, index: usize) -> ParameterType {
        match callee {
            Callee::Builtin(builtin) => builtin.parameters()[index],
            Callee::Function(function) => {
                self.program.functions[function].parameters[index].parameter_type
            }
        }
    }

    /// Converts an argument to its parameter's type. Dice stay dice: [`Self::expand`] rolls them.
    fn converted(&self, value: Datum, parameter_type: ParameterType) -> Result<Datum> {
        match (parameter_type, &value) {
            (ParameterType::Number, Datum::Sequence(sequence)) => {
                sequence.sum(self.budget).map(Datum::Number)
            }
            (ParameterType::Sequence, &Datum::Number(number)) => {
                Sequence::of([number].into_iter(), self.budget)
            }
            (ParameterType::Dice, _) => value.to_dice(self.budget).map(Datum::Dice),
            _ => Ok(value),
        }
    }

    /// Looks the call up in the memo, or else runs it, and remembers it if it was costly.
    fn look_up_or_run(
        &mut self,
        signature: Signature,
        callee: Callee,
        arguments: &[Datum],
        depth_left: usize,
    ) -> Result<(Datum, CallTrace)> {
        let may_remember = self.space.takes_shortcuts;
        if may_remember && self.space.memo.has_calls_of(signature) {
            let key = self.key(signature, arguments)?;
            if let Some(found) = self.space.memo.find_call(key, depth_left, self.budget)? {
                return Ok(found);
            }
        }
        let spent_before = self.budget.spent();
        let outer_trace = std::mem::take(&mut self.trace);
        self.depth += 1;
        let value = match callee {
            Callee::Builtin(_) => self.expand(callee, arguments),
            Callee::Function(index) => self.call_function(index, arguments),
        };
        self.depth -= 1;
        let trace = std::mem::replace(&mut self.trace, outer_trace);
        let made = (value?, trace);
        if trace.height >= MIN_HEIGHT_TO_FORECAST {
            // The calls that wait for this one will cost about as much each as those within it.
            let share_done = trace.height as f64 / (trace.height + self.depth) as f64;
            Forecast::new(Turns::Scattered, spent_before).check(share_done, self.budget)?;
        }
        if may_remember && self.budget.spent() - spent_before > MIN_WORK_TO_REMEMBER {
            let key = self.key(signature, arguments)?;
            let memo = &mut self.space.memo;
            memo.add_call(key, depth_left, made.clone(), self.budget)?;
        }
        Ok(made)
    }

    /// The memo key of a call: its arguments, and the caller's variables that it can read.
    fn key(&mut self, signature: Signature, arguments: &[Datum]) -> Result<CallMemoKey> {
        let reach = self
            .space
            .reaches
            .of(signature, self.program, self.budget)?;
        let value_of = |variable: &Variable| self.space.variables[variable.0].clone();
        let arguments = arguments.iter().cloned().map(Some);
        Ok(CallMemoKey {
            environment_version: self.environment.version,
            signature,
            inputs: Vec::from_iter(arguments.chain(reach.variables.iter().map(value_of))),
            depth_left: None,
        })
    }

    /// Calls the program's function at `index`, and then restores the variables that it sets.
    fn call_function(&mut self, index: usize, arguments: &[Datum]) -> Result<Datum> {
        let function = &self.program.functions[index];
        let parameters = function.parameters.iter();
        let own_variables = parameters
            .map(|parameter| parameter.variable)
            .chain(function.locals.iter().copied());
        let own_count = (function.parameters.len() + function.locals.len()) as f64;
        self.budget.spend(WORK_PER_VARIABLE * own_count)?;
        let bytes_each = (size_of::<Sequence>() + MAX_UNLEASED_LENGTH * size_of::<i64>()) as f64;
        let _lease = (self.space.hidden.len() > MAX_UNLEASED_VALUES)
            .then(|| self.budget.lease(own_count * bytes_each))
            .transpose()?;
        self.count_call(index)?;

        // The function sees the caller's value until it sets its own.
        for variable in own_variables.clone() {
            let value = self.space.variables[variable.0].clone();
            self.space.hidden.push(value);
        }
        let value = self.expand(Callee::Function(index), arguments);
        for variable in own_variables.rev() {
            self.space.variables[variable.0] = self.space.hidden.pop().flatten();
        }
        self.space.call_counts[index].under_way -= 1;
        value
    }

    /// Counts a call of `function`, and fails if its recursion is too deep or too large.
    fn count_call(&mut self, function: usize) -> Result<()> {
        let counts = &mut self.space.call_counts[function];
        if counts.under_way == 0 {
            counts.calls = 0;
        }
        if self.depth > MAX_CALL_DEPTH {
            return Err(ProgramProblem::CallsTooDeep(MAX_CALL_DEPTH).into());
        }
        if counts.calls == MAX_RECURSIVE_CALLS {
            return Err(ProgramProblem::TooManyCalls(MAX_RECURSIVE_CALLS).into());
        }
        counts.calls += 1;
        counts.under_way += 1;
        Ok(())
    }

    /// Runs `callee` once, on arguments of its parameters' types. `None` if it reaches no `result`.
    pub(super) fn run_once(
        &mut self,
        callee: Callee,
        arguments: &[Datum],
    ) -> Result<Option<Datum>> {
        match callee {
            Callee::Builtin(builtin) => {
                let settings = self.environment.settings;
                let value = builtin.run(arguments, settings, &mut self.trace.cuts, self.budget);
                value.map(Some)
            }
            Callee::Function(index) => {
                let function = &self.program.functions[index];
                // Of two parameters with one name, the first counts.
                for (parameter, argument) in function.parameters.iter().zip(arguments).rev() {
                    self.space.variables[parameter.variable.0] = Some(argument.clone());
                }
                self.run_block(&function.body)
            }
        }
    }
}
