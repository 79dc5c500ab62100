//! The variables of the top level: which are computed at once, and which are deferred.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::Lister;
use crate::anydice::deferred::{Deferred, TopLevelValue};
use crate::anydice::interpreter::Callee;
use crate::anydice::knob_set::KnobSet;
use crate::anydice::name::{MAX_MEMBERS_SHOWN, OTHER_DICE, plain_dice_text, value_text};
use crate::anydice::reach::WORK_PER_NAME;
use crate::anydice::tree::{ExprForm, Formula, ParameterType, Signature, Variable};
use crate::anydice::uses::UsedNames;
use crate::anydice::value::Datum;
use crate::error::Result;

const BYTES_PER_DEFERRED: f64 = 300.0;
/// The memory of an input includes a short sequence, which has no lease of its own.
const BYTES_PER_INPUT: f64 = 400.0;

#[derive(Clone)]
pub(super) struct VariableSlot {
    pub(super) binding: TopLevelValue,
    /// The knobs that the value was made from.
    pub(super) knobs: KnobSet,
    /// How an output's name shows the value, if it is sure to be dice. A name need not compute it.
    pub(super) dice_text: Option<String>,
}

impl VariableSlot {
    pub(super) fn of_number(number: i64, knobs: KnobSet) -> Self {
        Self {
            binding: TopLevelValue::Known(Datum::Number(number)),
            knobs,
            dice_text: None,
        }
    }
}

impl Lister<'_> {
    /// Evaluates `formula` at once if that is quick, and otherwise defers it.
    pub(super) fn slot_for(&mut self, formula: &Arc<Formula>) -> Result<VariableSlot> {
        self.check_names(formula)?;
        if let Some((bindings, knobs)) = self.bindings_if_quick(&formula.uses) {
            let workspace = &mut self.evaluation.workspace;
            let (value, _) = workspace.evaluate(
                formula,
                &bindings,
                self.program,
                &self.environment,
                self.budget,
            )?;
            return Ok(VariableSlot {
                binding: TopLevelValue::Known(value),
                knobs,
                dice_text: None,
            });
        }
        let (index, knobs) = self.defer(formula)?;
        Ok(VariableSlot {
            binding: TopLevelValue::Deferred(index),
            knobs,
            dice_text: self.dice_text(&self.deferred[index]),
        })
    }

    /// The slot's value, which is evaluated now if it was deferred.
    pub(super) fn value_in(&mut self, slot: &VariableSlot) -> Result<Datum> {
        match slot.binding {
            TopLevelValue::Known(ref value) => Ok(value.clone()),
            TopLevelValue::Deferred(index) => {
                let evaluation = &mut self.evaluation;
                let (value, _) =
                    evaluation.value_of(index, &self.deferred, self.program, self.budget)?;
                Ok(value)
            }
        }
    }

    /// The slot's value as an output's name shows it.
    pub(super) fn text_of(&mut self, slot: &VariableSlot) -> Result<String> {
        match &slot.dice_text {
            Some(text) => Ok(text.clone()),
            None => Ok(value_text(&self.value_in(slot)?, MAX_MEMBERS_SHOWN)),
        }
    }

    /// Fails if `formula` names an unset variable or undefined function, since all of it will run.
    pub(super) fn check_names(&self, formula: &Formula) -> Result<()> {
        let is_set = |variable: &Variable| self.slots[variable.0].is_some();
        let is_defined = |signature: &Signature| self.environment.callees[signature.0].is_some();
        let uses = &formula.uses;
        if uses.variables.iter().all(is_set) && uses.signatures.iter().all(is_defined) {
            return Ok(());
        }
        for node in formula.expr.nodes() {
            let span = node.span.clone();
            match node.kind {
                ExprForm::Variable(variable) if !is_set(&variable) => {
                    return Err(self.program.unset_variable(variable, span));
                }
                ExprForm::Call(signature, _) if !is_defined(&signature) => {
                    return Err(self.program.unknown_function(signature, span));
                }
                _ => {}
            }
        }
        unreachable!("the uses are those of the nodes")
    }

    /// The values of the variables in `uses`, and their knobs. `None` if the expression may involve
    /// dice, a deferred value or a function of the program.
    fn bindings_if_quick(&self, uses: &UsedNames) -> Option<(Vec<(Variable, Datum)>, KnobSet)> {
        let is_quick = |signature: &Signature| match self.environment.callees[signature.0] {
            Some(Callee::Builtin(builtin)) => !builtin.parameters().contains(&ParameterType::Dice),
            _ => false,
        };
        let can_call = self.environment.settings.max_call_depth > 0;
        let are_calls_quick =
            uses.signatures.is_empty() || (can_call && uses.signatures.iter().all(is_quick));
        if uses.has_dice || !are_calls_quick {
            return None;
        }
        let mut bindings = Vec::new();
        let mut knobs = KnobSet::default();
        for &variable in &uses.variables {
            let slot = self.slots[variable.0].as_ref()?;
            let TopLevelValue::Known(value) = &slot.binding else {
                return None;
            };
            bindings.push((variable, value.clone()));
            knobs = knobs.union(slot.knobs);
        }
        Some((bindings, knobs))
    }

    /// Defers `formula`. Returns its index among the deferred ones, and the knobs it depends on.
    pub(super) fn defer(&mut self, formula: &Arc<Formula>) -> Result<(usize, KnobSet)> {
        let reach = self.reach_of(&formula.uses)?;
        let mut inputs = Vec::new();
        let mut knobs = KnobSet::default();
        for &variable in &reach.variables {
            if let Some(slot) = &self.slots[variable.0] {
                inputs.push((variable, slot.binding.clone()));
                knobs = knobs.union(slot.knobs);
            }
        }
        let bytes = BYTES_PER_DEFERRED + BYTES_PER_INPUT * inputs.len() as f64;
        self.budget.spend(bytes)?;
        self.lease.grow(bytes)?;
        self.deferred.push(Deferred {
            fingerprint: self.fingerprint(formula, &reach.signatures, &inputs)?,
            formula: Arc::clone(formula),
            inputs,
            environment: Arc::clone(&self.environment),
        });
        Ok((self.deferred.len() - 1, knobs))
    }

    /// The variables in `own`, with the variables and functions that its calls can reach.
    fn reach_of(&mut self, own: &UsedNames) -> Result<UsedNames> {
        let mut all = UsedNames::default();
        all.variables.extend(&own.variables);
        for &signature in &own.signatures {
            let reaches = &mut self.evaluation.workspace.reaches;
            let reach = reaches.of(signature, self.program, self.budget)?;
            let names = reach.variables.len() + reach.signatures.len();
            self.budget.spend(WORK_PER_NAME * names as f64)?;
            all.variables.extend(&reach.variables);
            all.signatures.extend(&reach.signatures);
        }
        Ok(all.without_repeats())
    }

    /// A hash of the formula's text, the functions that it can reach, the settings and its inputs.
    fn fingerprint(
        &self,
        formula: &Formula,
        signatures: &[Signature],
        inputs: &[(Variable, TopLevelValue)],
    ) -> Result<u64> {
        let mut hasher = DefaultHasher::new();
        self.environment.settings.hash(&mut hasher);
        let definition = |signature: &Signature| match self.environment.callees[signature.0]? {
            Callee::Function(index) => Some(&self.program.functions[index].span),
            Callee::Builtin(_) => None,
        };
        for span in signatures
            .iter()
            .filter_map(definition)
            .chain([&formula.expr.span])
        {
            // Other passes over the expression are paid for here too.
            self.budget.spend(4.0 * span.len() as f64)?;
            self.program.source[span.clone()].hash(&mut hasher);
        }
        for (variable, binding) in inputs {
            self.program.name_of(*variable).hash(&mut hasher);
            match binding {
                TopLevelValue::Known(value) => {
                    self.budget.spend(value.bytes())?;
                    value.hash(&mut hasher);
                }
                TopLevelValue::Deferred(index) => {
                    self.deferred[*index].fingerprint.hash(&mut hasher)
                }
            }
        }
        Ok(hasher.finish())
    }

    /// How a name shows a deferred value, if that is sure to be dice: as `3d6`, or else as `d{?}`.
    fn dice_text(&self, deferred: &Deferred) -> Option<String> {
        let text_of = |variable: Variable| self.slots[variable.0].as_ref()?.dice_text.as_ref();
        let expr = &deferred.formula.expr;
        if let ExprForm::Variable(variable) = expr.kind {
            return text_of(variable).cloned();
        }
        if let Some(dice) = deferred.like_dice() {
            return Some(plain_dice_text(dice.dice, dice.faces));
        }
        let is_dice = expr.is_surely_dice(&|variable| text_of(variable).is_some());
        is_dice.then(|| OTHER_DICE.to_owned())
    }
}
