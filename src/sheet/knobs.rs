//! Reads and sets the knobs that a sheet's text declares.

use super::{Sheet, parse_knob_name};
use crate::distribution::operator::in_range;
use crate::error::Result;
use crate::notation::problem::SheetProblem;
use crate::text::printable;

impl Sheet {
    /// The name of each knob, in lower case, with its value, in the order of the text.
    pub fn knobs(&self) -> impl Iterator<Item = (&str, i64)> {
        let knobs = self.0.knobs.iter();
        knobs.map(|(name, (value, _))| (name.as_str(), *value))
    }

    /// Gives a knob another value, for all the rolls. Nothing else in the text changes.
    ///
    /// # Errors
    /// If there is no such knob, or the text is refused with that value. The sheet then stays as it
    /// was.
    pub fn set_knob(&mut self, name: &str, value: i64) -> Result<()> {
        *self = self.with_declared_knob(name, value)?;
        Ok(())
    }

    /// This sheet with `value` written into the declaration of the knob `name`.
    pub(super) fn with_declared_knob(&self, name: &str, value: i64) -> Result<Self> {
        let knob = parse_knob_name(name)
            .ok()
            .and_then(|name| self.0.knobs.get(&name));
        let (old_value, span) = knob.ok_or_else(|| SheetProblem::NoSuchKnob(printable(name)))?;
        if *old_value == value {
            return Ok(self.clone());
        }
        self.with_replaced(span.clone(), &in_range(value.into())?.to_string())
    }
}
