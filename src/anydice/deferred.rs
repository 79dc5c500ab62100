//! Expressions of the top level whose evaluation is put off until an output needs them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Program;
use super::cuts::Cuts;
use super::interpreter::{Environment, Forecast, Workspace};
use super::rounding::shortened;
use super::tree::{Expr, ExprKind, Formula, Variable};
use super::value::Value;
use crate::budget::Budget;
use crate::distribution::LikeDice;
use crate::error::Result;

const WORK_PER_INPUT: f64 = 100.0;

/// What a variable of the top level holds.
#[derive(Clone, Debug)]
pub(super) enum Binding {
    /// A number or a sequence.
    Known(Value),
    /// With an index into the deferred expressions.
    Deferred(usize),
}

#[derive(Debug)]
pub(super) struct Deferred {
    pub(super) formula: Arc<Formula>,
    /// The variables that it can read, as they were. It needs only earlier deferred expressions.
    pub(super) inputs: Vec<(Variable, Binding)>,
    pub(super) environment: Arc<Environment>,
    /// A hash of all that its value depends on. It compares across programs.
    pub(super) fingerprint: u64,
}

impl Deferred {
    /// The dice, if it is a plain sum such as `3d6` or `Nd6`.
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

    /// The value of a part of it that is a number, or a variable that is known to hold one.
    pub(super) fn known_number(&self, expr: &Expr) -> Option<i64> {
        let ExprKind::Variable(variable) = expr.kind else {
            return expr.as_number();
        };
        match self.inputs.iter().find(|(input, _)| *input == variable)? {
            (_, Binding::Known(Value::Number(number))) => Some(*number),
            _ => None,
        }
    }

    fn needed(&self) -> impl Iterator<Item = usize> {
        self.inputs.iter().filter_map(|(_, binding)| match binding {
            Binding::Known(_) => None,
            Binding::Deferred(index) => Some(*index),
        })
    }
}

/// The indices of the expression and of all that it needs, unless they are done.
pub(super) fn with_needed(
    index: usize,
    all: &[Deferred],
    is_done: impl Fn(usize) -> bool,
) -> BTreeSet<usize> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![index];
    while let Some(index) = waiting.pop() {
        if !is_done(index) && found.insert(index) {
            waiting.extend(all[index].needed());
        }
    }
    found
}

/// The values of the deferred expressions that have been evaluated, and are still needed.
#[derive(Debug)]
pub(super) struct Evaluation {
    pub(super) workspace: Workspace,
    values: BTreeMap<usize, (Value, Cuts)>,
    /// For each expression, how many others have yet to read it. Without these, all values stay.
    readers_left: Vec<usize>,
}

impl Evaluation {
    /// `all` must be every deferred expression of the run, or else none.
    pub(super) fn new(workspace: Workspace, all: &[Deferred]) -> Self {
        let mut readers_left = vec![0; all.len()];
        for index in all.iter().flat_map(Deferred::needed) {
            readers_left[index] += 1;
        }
        Self {
            workspace,
            values: BTreeMap::new(),
            readers_left,
        }
    }

    pub(super) fn value_of(
        &mut self,
        index: usize,
        all: &[Deferred],
        program: &Program,
        budget: &Budget,
    ) -> Result<(Value, Cuts)> {
        let missing = with_needed(index, all, |index| self.values.contains_key(&index));
        // A value that was dropped can be needed again, so the readers are counted anew.
        let mut readers_now: BTreeMap<usize, usize> = BTreeMap::new();
        for needed in missing.iter().flat_map(|&index| all[index].needed()) {
            *readers_now.entry(needed).or_default() += 1;
        }
        let mut forecast = Forecast::new(missing.len() as f64);
        for &index in &missing {
            forecast.count_turn(budget)?;
            self.evaluate(index, &all[index], program, budget)?;
            for needed in all[index].needed() {
                let now = readers_now.entry(needed).or_default();
                *now -= 1;
                if let Some(left) = self.readers_left.get_mut(needed) {
                    *left = left.saturating_sub(1);
                    if *left == 0 && *now == 0 {
                        self.values.remove(&needed);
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

    /// All that it needs must have a value.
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
                Binding::Known(value) => value,
                Binding::Deferred(needed) => {
                    let (value, its_cuts) = &self.values[needed];
                    cuts.include(*its_cuts);
                    value
                }
            };
            bindings.push((*variable, shortened(value.clone(), &mut cuts, budget)?));
        }
        let Deferred {
            formula,
            environment,
            ..
        } = deferred;
        let workspace = &mut self.workspace;
        let (value, own_cuts) =
            workspace.evaluate(formula, &bindings, program, environment, budget)?;
        cuts.include(own_cuts);
        self.values.insert(index, (value, cuts));
        Ok(())
    }
}
