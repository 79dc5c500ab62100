//! An output of a program, with what a roll needs of it.

use std::sync::{Arc, OnceLock};

use super::literals::OutputText;
use crate::anydice::{self, Output};
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::Result;
use crate::notation::rules::Setting;

#[derive(Debug)]
#[cfg_attr(not(feature = "screen"), expect(dead_code))]
pub(in crate::sheet) struct OutputRoll {
    pub(in crate::sheet) output: Output,
    pub(in crate::sheet) text: Arc<OutputText>,
    /// The values of the output's loops, unless it has a name, and then those of the outside knobs.
    pub(in crate::sheet) settings: Vec<Setting>,
    /// The text for `Roll::identity`. It starts with a backslash, as no roll in the notation does.
    pub(in crate::sheet) identity: String,
    outside_settings: Vec<Setting>,
    notes: OnceLock<Vec<String>>,
}

impl OutputRoll {
    pub(super) fn new(
        output: Output,
        text: Arc<OutputText>,
        outside_settings: Vec<Setting>,
    ) -> Self {
        let settings = all_settings(&output, &outside_settings, &[]);
        // The label is included, so that an equal roll can stand for this one, notes and all.
        let identity = format!(
            "\\{:x} {:?} {settings:?}",
            output.fingerprint(),
            output.name(&[])
        );
        Self {
            output,
            text,
            settings,
            identity,
            outside_settings,
            notes: OnceLock::new(),
        }
    }

    /// The output's settings, without those of the loops that depend on the `knobs`.
    #[cfg(feature = "screen")]
    pub(in crate::sheet) fn settings_in_sweep(&self, knobs: &[&str]) -> Vec<Setting> {
        all_settings(&self.output, &self.outside_settings, knobs)
    }

    /// The notes on cuts and rounding. There are none until the output has been computed.
    pub(in crate::sheet) fn notes(&self) -> &[String] {
        self.notes.get().map_or(&[], Vec::as_slice)
    }

    /// Computes the distribution, and keeps its notes. An error gets its offers.
    pub(in crate::sheet) fn compute(&self, budget: &Budget) -> Result<Distribution> {
        let computed = self.output.compute(budget);
        let (distribution, notes) =
            computed.map_err(|error| anydice::with_offers(error, self.output.source()))?;
        self.notes.get_or_init(|| notes);
        Ok(distribution)
    }
}

/// An unnamed output's loop values, less those made from the `swept` knobs, and then `from_outside`.
fn all_settings(output: &Output, from_outside: &[Setting], swept: &[&str]) -> Vec<Setting> {
    let mut settings = match output.name(&[]) {
        Some(_) => Vec::new(),
        None => output.loop_values(swept),
    };
    settings.extend_from_slice(from_outside);
    settings
}
