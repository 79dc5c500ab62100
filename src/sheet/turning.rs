//! Turns and sweeps a sheet's knobs for the program, whether a roll has its value from a
//! declaration, a `for` or an outside knob.

use super::expansion::ValueSource;
use super::language::Language;
use super::{RollName, Sheet};
use crate::distribution::operator::in_range;
use crate::error::Result;
use crate::notation::problem::SheetProblem;
use crate::notation::rules::Setting;

impl Sheet {
    /// Each knob with its value in the roll at `roll_index`: outside knobs, then declared ones.
    pub(crate) fn turnable_knobs(&self, roll_index: usize) -> Vec<Setting> {
        let settings = self.rolls()[roll_index].settings();
        let from_outside = self
            .outside_knobs()
            .iter()
            .map(|outside_knob| outside_knob.name.as_str());
        let declared = self.knobs().map(|(name, _)| name);
        let not_overridden =
            declared.filter(|name| from_outside.clone().all(|other| other != *name));
        let setting = |name: &str| {
            let own = settings
                .iter()
                .find(|setting| setting.name == name)
                .cloned();
            own.unwrap_or_else(|| self.setting(name, self.0.knobs[name].0))
        };
        from_outside
            .clone()
            .chain(not_overridden)
            .map(setting)
            .collect()
    }

    /// This sheet with one of the [`Self::turnable_knobs`] at `value`. It changes the place that
    /// the roll at `roll_index` gets the value from, and so all the rolls that get it there.
    pub(crate) fn with_knob(&self, name: &str, roll_index: usize, value: i64) -> Result<Self> {
        let value = in_range(value.into())?;
        match self.0.expansion.source_of(name, roll_index) {
            None => self.with_declared_knob(name, value),
            Some(&ValueSource::OutsideKnob(index, value_index)) => {
                let mut outside_knobs = self.outside_knobs().to_vec();
                outside_knobs[index].values[value_index] = value;
                Self::read(self.text(), self.0.line_ends, &outside_knobs)
            }
            Some(ValueSource::Written(span)) => {
                self.with_replaced(span.clone(), &self.setting(name, value).value_text())
            }
            Some(ValueSource::Computed) => Err(SheetProblem::SetByFor(name.to_owned()).into()),
        }
    }

    /// This sheet with each knob of `settings` at that value alone, in all rolls without a `for` of
    /// its name.
    pub(crate) fn with_shared_values(&self, settings: &[Setting]) -> Result<Self> {
        let mut outside_knobs = self.outside_knobs().to_vec();
        let mut declared = Vec::new();
        for setting in settings {
            match outside_knobs.iter_mut().find(|it| it.name == setting.name) {
                Some(outside_knob) => outside_knob.values = vec![in_range(setting.value.into())?],
                None => declared.push(setting.clone()),
            }
        }
        Self::read(
            &self.text_with_knobs(&declared)?,
            self.0.line_ends,
            &outside_knobs,
        )
    }

    /// One step of a sweep: [`Self::with_shared_values`], unless the rolls no longer match `names`.
    pub(crate) fn swept_to(&self, settings: &[Setting], names: &[RollName]) -> Result<Self> {
        let turned = self.with_shared_values(settings)?;
        let knobs = Vec::from_iter(settings.iter().map(|setting| setting.name.as_str()));
        // The name of an output may say anything, such as what an `if` has made of the knob.
        let has_same_rolls = if turned.is_program() {
            turned.rolls().len() == names.len()
        } else {
            turned.names_in_sweep(&knobs) == names
        };
        if !has_same_rolls {
            return Err(SheetProblem::SweepChangesRolls(knobs.join("` or `")).into());
        }
        Ok(turned)
    }

    /// Whether a `for` or an outside knob gives `name` its value, in all the rolls.
    pub(crate) fn is_set_in_every_roll(&self, name: &str) -> bool {
        (0..self.rolls().len()).all(|index| self.0.expansion.source_of(name, index).is_some())
    }

    /// The values of the outside knob `name`, if it has several.
    pub(crate) fn varied_values(&self, name: &str) -> Option<&[i64]> {
        let outside_knob = self
            .outside_knobs()
            .iter()
            .find(|other| other.name == name)?;
        (outside_knob.values.len() > 1).then_some(&outside_knob.values)
    }

    /// Which of the outside knob `name`'s values a roll has, unless it gets `name` elsewhere.
    pub(crate) fn varied_value_index(&self, name: &str, roll_index: usize) -> Option<usize> {
        match self.0.expansion.source_of(name, roll_index)? {
            ValueSource::OutsideKnob(_, value_index) => Some(*value_index),
            ValueSource::Written(_) | ValueSource::Computed => None,
        }
    }

    /// The indices of the rolls that remain if the outside knob `name` keeps only `value`, or its
    /// first value if it has no such one.
    pub(crate) fn rolls_with_value(&self, name: &str, value: i64) -> Vec<usize> {
        let values = self.varied_values(name).unwrap_or_default();
        let kept = values.iter().position(|&other| other == value).unwrap_or(0);
        let remains = |&index: &usize| {
            let value_index = self.varied_value_index(name, index);
            value_index.is_none_or(|value_index| value_index == kept)
        };
        (0..self.rolls().len()).filter(remains).collect()
    }

    /// The index of the same roll as at `roll_index`, but with the outside knob `name` at `value`.
    pub(crate) fn twin_at_value(&self, roll_index: usize, name: &str, value: i64) -> Option<usize> {
        let values = self
            .varied_values(name)
            .filter(|values| values.contains(&value))?;
        let own_value = values[self.varied_value_index(name, roll_index)?];
        let mut with_own_value = self.rolls_with_value(name, own_value).into_iter();
        let position = with_own_value.position(|index| index == roll_index)?;
        self.rolls_with_value(name, value).get(position).copied()
    }

    /// The values of an outside knob that has several, or else those after the knob's `in`, or
    /// else false and true for a switch. They may be very many, or none.
    pub(crate) fn values_to_sweep(&self, name: &str) -> impl Iterator<Item = i64> {
        let varied = self.varied_values(name);
        let index = match &self.0.language {
            Language::Notation(outline) => outline.rules.knob_index(name),
            Language::AnyDice { .. } => None,
        };
        let ranges = match index {
            Some(index) if varied.is_none() => &self.0.expansion.knob_ranges[index][..],
            _ => &[],
        };
        let declared = ranges.iter().cloned().flatten();
        varied.into_iter().flatten().copied().chain(declared)
    }

    /// Whether this sheet's text is `earlier`'s with nothing but knobs turned.
    pub(crate) fn differs_only_in_knobs(&self, earlier: &Self) -> bool {
        let mut turned = earlier.clone();
        let knobs = self.knobs_turned_since(earlier);
        let all_turn = knobs
            .iter()
            .all(|knob| turned.set_knob(&knob.name, knob.value).is_ok());
        all_turn && turned.text() == self.text()
    }

    /// The knobs that both sheets have, and that have another value here.
    pub(crate) fn knobs_turned_since(&self, earlier: &Self) -> Vec<Setting> {
        let is_turned = |&(name, value): &(&str, i64)| {
            let knob = earlier.0.knobs.get(name);
            knob.is_some_and(|(earlier_value, _)| *earlier_value != value)
        };
        let turned = self.knobs().filter(is_turned);
        turned
            .map(|(name, value)| self.setting(name, value))
            .collect()
    }
}
