//! Reading and turning the numbers that all the rolls of a sheet share.

use super::Sheet;
use crate::distribution::operator::in_range;
use crate::error::Result;
use crate::notation::outline::parse_name;
use crate::notation::problem::SheetProblem;
use crate::notation::text::printable;

/// A knob of the text or a variation from outside it, as one roll sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KnobValue {
    pub(crate) name: String,
    pub(crate) value: i64,
}

impl Sheet {
    /// The name of each knob, in lower case, with its value, in the order of the text.
    pub fn knobs(&self) -> impl Iterator<Item = (&str, i64)> {
        let knobs = self.0.outline.rules.knobs.iter();
        knobs.map(|knob| (knob.name.as_str(), knob.value))
    }

    /// Gives a knob another value, for all the rolls. Nothing else in the text changes.
    ///
    /// # Errors
    /// If there is no such knob, or the text is refused with that value. The sheet then stays as it
    /// was.
    pub fn set_knob(&mut self, name: &str, value: i64) -> Result<()> {
        let rules = &self.0.outline.rules;
        let index = parse_name(name)
            .ok()
            .and_then(|name| rules.knob_index(&name));
        let knob = &rules.knobs[index.ok_or_else(|| SheetProblem::NoSuchKnob(printable(name)))?];
        if knob.value != value {
            *self = self.with_replaced(
                knob.value_span.clone(),
                &in_range(value.into())?.to_string(),
            )?;
        }
        Ok(())
    }

    /// All that can be turned: first the variations, with the values that this roll has, and then
    /// the knobs that they do not override.
    pub(crate) fn turnable_knobs(&self, roll_index: usize) -> Vec<KnobValue> {
        let value_indices = &self.0.expansion.value_indices[roll_index];
        let variations = self.variations().iter().zip(value_indices);
        let from_outside = variations
            .map(|(variation, &index)| (variation.name.as_str(), variation.values[index]));
        let declared = self
            .knobs()
            .filter(|(name, _)| self.variation_index(name).is_none());
        let knob_value = |(name, value): (&str, i64)| KnobValue {
            name: name.to_owned(),
            value,
        };
        from_outside.chain(declared).map(knob_value).collect()
    }

    /// This sheet with one of the [`Self::turnable_knobs`] at another value. Of a variation, only
    /// the value that this roll has is replaced.
    pub(crate) fn with_knob(&self, name: &str, roll_index: usize, value: i64) -> Result<Self> {
        let Some(index) = self.variation_index(name) else {
            let mut turned = self.clone();
            turned.set_knob(name, value)?;
            return Ok(turned);
        };
        let mut variations = self.variations().to_vec();
        let value_index = self.0.expansion.value_indices[roll_index][index];
        variations[index].values[value_index] = in_range(value.into())?;
        Self::read(self.text(), self.0.line_ends, &variations)
    }

    /// The values after the knob's `in`, in their order. They may be very many, or none.
    pub(crate) fn values_to_sweep(&self, name: &str) -> impl Iterator<Item = i64> {
        let index = self.0.outline.rules.knob_index(name);
        let ranges = index.map_or(&[][..], |index| &self.0.expansion.knob_ranges[index]);
        ranges.iter().cloned().flatten()
    }

    fn variation_index(&self, name: &str) -> Option<usize> {
        self.variations()
            .iter()
            .position(|variation| variation.name == name)
    }

    /// The knobs that both sheets have, and that have another value here.
    pub(crate) fn knobs_turned_since(&self, earlier: &Self) -> Vec<KnobValue> {
        let rules = &earlier.0.outline.rules;
        let is_turned = |&(name, value): &(&str, i64)| {
            rules
                .knob_index(name)
                .is_some_and(|index| rules.knobs[index].value != value)
        };
        let turned = self.knobs().filter(is_turned);
        turned
            .map(|(name, value)| KnobValue {
                name: name.to_owned(),
                value,
            })
            .collect()
    }
}
