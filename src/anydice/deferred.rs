//! Expressions of the top level whose evaluation is put off until an output needs them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Program;
use super::cuts::Cuts;
use super::interpreter::{Environment, Workspace};
use super::rounding::rounded_if_too_long;
use super::tree::{ExprForm, Formula, ProgramExpr, Variable};
use super::value::Datum;
use crate::budget::{Budget, Forecast, Turns};
use crate::distribution::LikeDice;
use crate::error::Result;

/// Fewer expressions than this are no loop, and say nothing about each other's cost.
const FEWEST_TO_FORECAST: usize = 32;

const WORK_PER_INPUT: f64 = 100.0;

/// What a variable of the top level holds.
#[derive(Clone, Debug)]
pub(super) enum TopLevelValue {
    /// A number or a sequence.
    Known(Datum),
    /// An index into the deferred expressions.
    Deferred(usize),
}

#[derive(Debug)]
pub(super) struct Deferred {
    pub(super) formula: Arc<Formula>,
    /// The variables that the formula can read, as they were then. They refer only to earlier ones.
    pub(super) inputs: Vec<(Variable, TopLevelValue)>,
    pub(super) environment: Arc<Environment>,
    /// A hash of all that the value depends on. It can be compared across programs.
    pub(super) fingerprint: u64,
}

impl Deferred {
    /// The dice, if the formula is a plain sum such as `3d6` or `Nd6`.
    pub(super) fn like_dice(&self) -> Option<LikeDice> {
        let positive = |expr| {
            let number = u64::try_from(self.known_number(expr)?).ok()?;
            (number > 0).then_some(number)
        };
        let (count, faces) = self.formula.expr.as_dice()?;
        Some(LikeDice {
            dice: count.map_or(Some(1), positive)?,
            faces: positive(faces)?,
            lowest: 1,
        })
    }

    /// The value of `expr`, a part of the formula, if it is a number or a variable known to be one.
    pub(super) fn known_number(&self, expr: &ProgramExpr) -> Option<i64> {
        let ExprForm::Variable(variable) = expr.kind else {
            return expr.as_number();
        };
        match self.inputs.iter().find(|(input, _)| *input == variable)? {
            (_, TopLevelValue::Known(Datum::Number(number))) => Some(*number),
            _ => None,
        }
    }

    /// The indices of the deferred expressions that this one reads directly.
    fn dependencies(&self) -> impl Iterator<Item = usize> {
        self.inputs.iter().filter_map(|(_, binding)| match binding {
            TopLevelValue::Known(_) => None,
            TopLevelValue::Deferred(index) => Some(*index),
        })
    }
}

/// `index` and the indices of all the expressions that it depends on, unless those are done.
pub(super) fn with_dependencies(
    index: usize,
    all: &[Deferred],
    is_done: impl Fn(usize) -> bool,
) -> BTreeSet<usize> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![index];
    while let Some(index) = waiting.pop() {
        if !is_done(index) && found.insert(index) {
            waiting.extend(all[index].dependencies());
        }
    }
    found
}

/// The values of the deferred expressions that have been evaluated, and are still needed.
#[derive(Debug)]
pub(super) struct Evaluation {
    pub(super) workspace: Workspace,
    values: BTreeMap<usize, (Datum, Cuts)>,
    /// How many other expressions have yet to read each one. If empty, no value is dropped.
    readers_left: Vec<usize>,
}

impl Evaluation {
    /// An evaluation of `all` the deferred expressions. If that is empty, every value is kept.
    pub(super) fn new(workspace: Workspace, all: &[Deferred]) -> Self {
        let mut readers_left = vec![0; all.len()];
        for index in all.iter().flat_map(Deferred::dependencies) {
            readers_left[index] += 1;
        }
        Self {
            workspace,
            values: BTreeMap::new(),
            readers_left,
        }
    }

    /// Evaluates the expression at `index` and its inputs, and drops values with no reader left.
    pub(super) fn value_of(
        &mut self,
        index: usize,
        all: &[Deferred],
        program: &Program,
        budget: &Budget,
    ) -> Result<(Datum, Cuts)> {
        let missing = with_dependencies(index, all, |index| self.values.contains_key(&index));
        // A value that was dropped can be needed again, so the readers are counted anew.
        let mut readers_now: BTreeMap<usize, usize> = BTreeMap::new();
        for dependency in missing.iter().flat_map(|&index| all[index].dependencies()) {
            *readers_now.entry(dependency).or_default() += 1;
        }
        let mut forecast = Forecast::new(Turns::InOrder, budget.spent());
        for (done, &index) in missing.iter().enumerate() {
            if done >= FEWEST_TO_FORECAST {
                forecast.check(done as f64 / missing.len() as f64, budget)?;
            }
            self.evaluate(index, &all[index], program, budget)?;
            for dependency in all[index].dependencies() {
                let now = readers_now.entry(dependency).or_default();
                *now -= 1;
                if let Some(left) = self.readers_left.get_mut(dependency) {
                    *left = left.saturating_sub(1);
                    if *left == 0 && *now == 0 {
                        self.values.remove(&dependency);
                    }
                }
            }
        }
        let found = self.values[&index].clone();
        if self.readers_left.get(index) == Some(&0) {
            self.values.remove(&index);
        }
        Ok(found)
    }

    /// Evaluates `deferred`, whose inputs must all have values, and stores its value at `index`.
    fn evaluate(
        &mut self,
        index: usize,
        deferred: &Deferred,
        program: &Program,
        budget: &Budget,
    ) -> Result<()> {
        budget.spend(WORK_PER_INPUT * (1 + deferred.inputs.len()) as f64)?;
        let mut cuts = Cuts::default();
        let mut bindings = Vec::new();
        for (variable, binding) in &deferred.inputs {
            let value = match binding {
                TopLevelValue::Known(value) => value,
                TopLevelValue::Deferred(dependency) => {
                    let (value, its_cuts) = &self.values[dependency];
                    cuts.include(*its_cuts);
                    value
                }
            };
            let value =
                rounded_if_too_long(value.clone(), self.workspace.rounding, &mut cuts, budget)?;
            bindings.push((*variable, value));
        }
        let (formula, environment) = (&deferred.formula, &deferred.environment);
        let workspace = &mut self.workspace;
        let (value, own_cuts) =
            workspace.evaluate(formula, &bindings, program, environment, budget)?;
        cuts.include(own_cuts);
        self.values.insert(index, (value, cuts));
        Ok(())
    }
}
