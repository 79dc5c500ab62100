//! Reads and sets the knobs that a sheet's text declares.

use std::cmp::Reverse;

use super::language::Language;
use super::{Sheet, parse_knob_name};
use crate::distribution::operator::in_range;
use crate::error::Result;
use crate::notation::problem::SheetProblem;
use crate::notation::rules::Setting;
use crate::text::printable;

impl Sheet {
    /// The name of each knob, in lower case, with its value, in the order of the text.
    pub fn knobs(&self) -> impl Iterator<Item = (&str, i64)> {
        let knobs = self.0.knobs.iter();
        knobs.map(|(name, (value, _))| (name.as_str(), *value))
    }

    /// Gives a knob another value, for all the rolls. Nothing else in the text changes. A knob that
    /// is `true` or `false` takes 1 or 0.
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
        let name = parse_knob_name(name).map_err(|_| SheetProblem::NoSuchKnob(printable(name)))?;
        let text = self.text_with_knobs(&[Setting::new(&name, value)])?;
        if text == self.text() {
            return Ok(self.clone());
        }
        self.with_text(&text)
    }

    /// The text with the values of `settings` written into the declarations of their knobs.
    pub(super) fn text_with_knobs(&self, settings: &[Setting]) -> Result<String> {
        let mut changes = Vec::new();
        for &Setting {
            ref name, value, ..
        } in settings
        {
            let knob = self.0.knobs.get(name);
            let (old_value, span) =
                knob.ok_or_else(|| SheetProblem::NoSuchKnob(printable(name)))?;
            if self.is_switch(name) && !matches!(value, 0 | 1) {
                return Err(SheetProblem::SwitchOutOfRange(name.clone()).into());
            }
            if value != *old_value {
                changes.push((span, self.setting(name, in_range(value.into())?)));
            }
        }
        // From the end, so that the other spans hold.
        changes.sort_by_key(|(span, _)| Reverse(span.start));
        let mut text = self.text().to_owned();
        for (span, setting) in changes {
            text.replace_range(span.clone(), &setting.value_text());
        }
        Ok(text)
    }

    /// The knob `name` at `value`, which is written as the sheet writes that knob.
    pub(crate) fn setting(&self, name: &str, value: i64) -> Setting {
        Setting::of_knob(name, value, self.is_switch(name))
    }

    /// Whether the sheet declares the knob `name` as `true` or `false`.
    pub(super) fn is_switch(&self, name: &str) -> bool {
        matches!(&self.0.language, Language::Notation(outline) if outline.rules.is_switch(name))
    }
}
