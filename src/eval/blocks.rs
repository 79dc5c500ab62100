//! Blocks: a distribution over the values of the variables that are still needed.

use std::rc::Rc;

use super::binding::Binding;
use super::expressions::Evaluator;
use super::memo::MemoKind;
use super::thresholds::for_each_between_thresholds;
use super::throws::WeightedRows;
use super::value::{Value, for_each_outcome};
use crate::count::Big;
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::mixture::{Mixture, StateMixture, Weight, WeightedStates};
use crate::distribution::states::StateMap;
use crate::error::Result;
use crate::plan::{Ask, BlockPlan, BlockStep, Node, Op, Var};
use crate::stack::with_enough_stack;

/// A callback for each way through some steps, with their variables bound.
type AtEnd<'a, 'e> = &'a mut dyn FnMut(&mut Evaluator<'e>, Weight<'_>) -> Result<()>;

/// What a step can give.
enum StepOutcomes {
    /// The only result of a step with one variable.
    Sure(Binding),
    Random(Rc<Distribution>),
    Rows(Rc<WeightedRows>),
}

impl From<Value> for StepOutcomes {
    fn from(value: Value) -> Self {
        match value {
            Value::Sure(number) => Self::Sure(Binding::Number(number)),
            Value::Random(distribution) => Self::Random(distribution),
        }
    }
}

impl<'e> Evaluator<'e> {
    /// The value of a block that has `outer_inputs` free variables.
    pub(super) fn block(&mut self, block: &BlockPlan, outer_inputs: usize) -> Result<Value> {
        let caller_inputs = std::mem::replace(&mut self.caller_inputs, outer_inputs);
        let value = if let ([], [BlockStep::Roll { var, value }]) =
            (&block.stages[..], &block.last_steps[..])
            && !matches!(value.op, Op::Pool(_))
            && let Some(thresholds) = self.thresholds(&block.result, *var)
        {
            self.run_by_stretches(*var, value, &thresholds, &block.result)
        } else {
            self.run_stages(block)
        };
        self.caller_inputs = caller_inputs;
        value
    }

    /// The value of `let var = roll; result`, where `result` changes only at the `thresholds`.
    fn run_by_stretches(
        &mut self,
        var: Var,
        roll: &Node,
        thresholds: &[i64],
        result: &Node,
    ) -> Result<Value> {
        let budget = self.budget;
        let roll = self.value_or_unknown(roll)?;
        let mut results = Mixture::new(budget)?;
        let mut add_result = |outcome: Bounds, weight: Weight<'_>| {
            self.with_bound(&[var], &[Binding::within(outcome)], |evaluator| {
                evaluator
                    .value_or_unknown(result)?
                    .add_to(&mut results, weight, budget)
            })
        };
        match roll {
            Value::Sure(number) => {
                add_result(Bounds::point(number), Weight::new(&Big::ONE, &Big::ONE))
            }
            Value::Random(roll) => {
                for_each_between_thresholds(&roll, thresholds, budget, |outcome, ways| {
                    add_result(outcome, Weight::new(ways, roll.total_ways()))
                })
            }
        }?;
        Ok(results.finish(budget)?.into())
    }

    /// Takes the states through each stage, and mixes the values of the result in the last ones.
    fn run_stages(&mut self, block: &BlockPlan) -> Result<Value> {
        let budget = self.budget;
        let mut states = WeightedStates {
            states: StateMap::starting_at(&[], budget)?,
            total: Big::ONE,
        };
        let mut vars: &[Var] = &[];
        for stage in &block.stages {
            let mut next = StateMixture::new(budget)?;
            let mut state = Vec::new();
            self.run_from(states, vars, &stage.steps, &mut |evaluator, weight| {
                state.clear();
                state.extend(evaluator.bindings_of(&stage.kept));
                next.add(weight, &state, budget)
            })?;
            states = next.finish();
            vars = &stage.kept;
        }
        let mut results = Mixture::new(budget)?;
        self.run_from(states, vars, &block.last_steps, &mut |evaluator, weight| {
            let result = evaluator.value_or_unknown(&block.result)?;
            result.add_to(&mut results, weight, budget)
        })?;
        Ok(results.finish(budget)?.into())
    }

    /// Runs the steps from each state, which holds the values of `vars`.
    fn run_from(
        &mut self,
        WeightedStates { states, total }: WeightedStates<Binding>,
        vars: &[Var],
        steps: &[BlockStep],
        at_end: AtEnd<'_, 'e>,
    ) -> Result<()> {
        states.for_each(self.budget, |state, ways| {
            self.with_bound(vars, state, |evaluator| {
                evaluator.run_steps(steps, Weight::new(&ways, &total), at_end)
            })
        })
    }

    /// Binds `vars` to `bindings`, and runs `go_on` with them counted in `caller_inputs`.
    fn with_bound(
        &mut self,
        vars: &[Var],
        bindings: &[Binding],
        go_on: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        for (&var, binding) in vars.iter().zip(bindings) {
            self.bind(var, binding.clone());
        }
        self.caller_inputs += vars.len();
        let result = go_on(self);
        self.caller_inputs -= vars.len();
        result
    }

    /// Goes depth first through every outcome of every step.
    fn run_steps(
        &mut self,
        steps: &[BlockStep],
        weight: Weight<'_>,
        at_end: AtEnd<'_, 'e>,
    ) -> Result<()> {
        let Some((step, later)) = steps.split_first() else {
            return at_end(self, weight);
        };
        let budget = self.budget;
        let outcomes = self.outcomes(step)?;
        let mut go_on = |evaluator: &mut Self, bindings: &[Binding], weight: Weight<'_>| {
            evaluator.with_bound(step.new_vars(), bindings, |evaluator| {
                with_enough_stack(|| evaluator.run_steps(later, weight, at_end))
            })
        };
        match outcomes {
            StepOutcomes::Sure(binding) => go_on(self, &[binding], weight),
            StepOutcomes::Random(distribution) => {
                let total = budget.product(weight.total, distribution.total_ways())?;
                for_each_outcome(&distribution, budget, |outcome, ways| {
                    let ways = budget.product(weight.ways, ways)?;
                    let binding = Binding::within(outcome);
                    go_on(self, &[binding], Weight::new(&ways, &total))
                })
            }
            StepOutcomes::Rows(rows) => {
                let total = budget.product(weight.total, &rows.total)?;
                let agreeing = self.rows_that_agree(&rows, step.guessed_vars())?;
                budget.forecast_loop(agreeing.len(), |index| {
                    let (bindings, ways) = agreeing[index];
                    if matches!(step, BlockStep::Guess(_)) {
                        return go_on(self, bindings, weight);
                    }
                    let ways = budget.product(weight.ways, ways)?;
                    go_on(self, bindings, Weight::new(&ways, &total))
                })
            }
        }
    }

    /// The rows that start with the values of the guessed variables, without that start.
    fn rows_that_agree<'r>(
        &self,
        rows: &'r WeightedRows,
        guessed: &[Var],
    ) -> Result<Vec<(&'r [Binding], &'r Big)>> {
        self.budget.spend(10.0 * rows.rows.len() as f64)?;
        let guesses = Vec::from_iter(self.bindings_of(guessed));
        let agreeing = |(row, ways): &'r (Box<[_]>, _)| Some((row.strip_prefix(&*guesses)?, ways));
        Ok(rows.rows.iter().filter_map(agreeing).collect())
    }

    /// What the step can give for its variables, given the present bindings.
    fn outcomes(&mut self, step: &BlockStep) -> Result<StepOutcomes> {
        let outcomes = match step {
            BlockStep::Roll { value, .. } if matches!(value.op, Op::Pool(_)) => self
                .rows_by_inputs(value, |evaluator| evaluator.member_rows(value))
                .map(StepOutcomes::Rows),
            BlockStep::Roll { value, .. } => self.value_or_unknown(value).map(StepOutcomes::from),
            BlockStep::Precompute { value, .. } => self.precomputed(value),
            BlockStep::Ask(ask) => self.asked(ask),
            BlockStep::Guess(ask) => self.joint_answers(&ask.answers),
        };
        outcomes.map_err(|error| error.at(step.node().span.clone()))
    }

    /// The outcomes of a part computed early. Any error but a limit waits until it is read.
    fn precomputed(&mut self, value: &Node) -> Result<StepOutcomes> {
        match self.value_or_unknown(value) {
            Err(error) if !error.is_limit() => Ok(StepOutcomes::Sure(Binding::failed(error))),
            value => value.map(StepOutcomes::from),
        }
    }

    /// The answers for a step that asks a pool. A query on its own has faster methods than the
    /// joint walk.
    fn asked(&mut self, ask: &Ask) -> Result<StepOutcomes> {
        if let Op::Answers { pool, queries } = &ask.answers.op
            && let [only] = &queries[..]
            && let Ok(query) = self.query(only)
        {
            let read = |evaluator: &mut Self| evaluator.read_pool(pool, &query);
            return match self.value_by_inputs(MemoKind::Nodes, &ask.answers, read) {
                Err(error) if self.fails_in_the_rest(pool, &error) => {
                    Ok(StepOutcomes::Sure(Binding::UNKNOWN))
                }
                answer => answer.map(StepOutcomes::from),
            };
        }
        self.joint_answers(&ask.answers)
    }

    /// A row for each set of answers that an [`Op::Answers`] can give, with its ways.
    fn joint_answers(&mut self, answers: &Node) -> Result<StepOutcomes> {
        let Op::Answers { pool, queries } = &answers.op else {
            unreachable!("a step asks for answers")
        };
        self.rows_by_inputs(answers, |evaluator| evaluator.answer_rows(pool, queries))
            .map(StepOutcomes::Rows)
    }
}
