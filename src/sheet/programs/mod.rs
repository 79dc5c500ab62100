//! An AnyDice program as a sheet. Its outputs are the rolls.

#[cfg(feature = "screen")]
mod additions;
mod among_notation;
#[cfg(feature = "cli")]
mod interruption;
mod literals;
mod output_roll;
mod plain;
#[cfg(feature = "screen")]
mod rewriting;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Roll;
use super::expansion::{Expansion, OutsideKnob, TextMeter, ValueSource};
use super::language::Language;
use crate::anydice::{Output, Program, list_outputs};
use crate::budget::Budget;
use crate::error::Result;
use crate::notation::problem::SyntaxProblem;
use crate::notation::rolls::MAX_ROLLS;
use crate::notation::rules::{Setting, settings_text};
#[cfg(feature = "screen")]
pub(crate) use additions::as_statement_of_program;
pub(super) use among_notation::keep_odds_of_outputs;
#[cfg(feature = "cli")]
pub(crate) use interruption::interrupt_top_levels_when;
use literals::OutputText;
pub(super) use output_roll::OutputRoll;
use plain::PlainOutputs;

/// The work limit for finding the outputs, which holds up the screen: about a second.
const MAX_LISTING_WORK: u64 = 1_000_000_000;
const MAX_LISTING_BYTES: usize = 256 << 20;

/// One output, for one combination of the values of the outside knobs.
struct Variant {
    /// The output's place among those of its run.
    position: usize,
    output: Output,
    /// For each outside knob, the index of its value.
    value_indices: Vec<usize>,
}

/// Makes a roll of each output, for each combination of values. One output's rolls are adjacent.
pub(super) fn expand(
    program: Arc<Program>,
    outside_knobs: &[OutsideKnob],
) -> Result<(Language, Expansion)> {
    let mut variants = list_variants(&program, outside_knobs)?;
    variants.sort_by_key(|variant| variant.position);

    let mut expansion = Expansion::default();
    let plain_outputs = PlainOutputs::new();
    let mut texts: FxHashMap<usize, Arc<OutputText>> = FxHashMap::default();
    let mut text_meter = TextMeter::default();
    for (index, variant) in variants.iter().enumerate() {
        let output = &variant.output;
        let settings = settings_at(&variant.value_indices, outside_knobs);
        let roll = plain_outputs
            .as_notation(output, &settings)
            .unwrap_or_else(|| {
                let text = texts.entry(output.expr().span.start);
                let text = text.or_insert_with(|| Arc::new(OutputText::of(output)));
                Roll::of_output(OutputRoll::new(output.clone(), Arc::clone(text), settings))
            });
        text_meter.add(roll.text().len())?;
        let source = |(index, &value_index): (usize, &usize)| {
            (
                outside_knobs[index].name.clone(),
                ValueSource::OutsideKnob(index, value_index),
            )
        };
        expansion.sources.push(
            variant
                .value_indices
                .iter()
                .enumerate()
                .map(source)
                .collect(),
        );
        expansion.rivals.push(index..index + 1);
        expansion.rolls.push(roll);
    }
    let outputs = variants.into_iter().map(|variant| variant.output).collect();
    Ok((Language::AnyDice { program, outputs }, expansion))
}

/// Runs the top level for each combination of values. The last outside knob changes fastest.
fn list_variants(program: &Arc<Program>, outside_knobs: &[OutsideKnob]) -> Result<Vec<Variant>> {
    let budget = listing_budget();
    #[cfg(feature = "cli")]
    let budget = interruption::interruptible(budget);
    let mut variants = Vec::new();
    let mut value_indices = vec![0; outside_knobs.len()];
    loop {
        let settings = settings_at(&value_indices, outside_knobs);
        let outputs = list_outputs(program, &settings, MAX_ROLLS, &budget);
        let outputs = outputs.map_err(|error| error.with_settings(settings_text(&settings)))?;
        variants.extend(
            outputs
                .into_iter()
                .enumerate()
                .map(|(position, output)| Variant {
                    position,
                    output,
                    value_indices: value_indices.clone(),
                }),
        );
        if variants.len() > MAX_ROLLS {
            return Err(SyntaxProblem::TooManyRolls(MAX_ROLLS).into());
        }
        let can_advance =
            |&index: &usize| value_indices[index] + 1 < outside_knobs[index].values.len();
        let Some(index) = (0..outside_knobs.len()).rfind(can_advance) else {
            return Ok(variants);
        };
        value_indices[index] += 1;
        value_indices[index + 1..].fill(0);
    }
}

fn listing_budget() -> Budget {
    Budget::default()
        .with_work_limit(MAX_LISTING_WORK)
        .with_memory_limit(MAX_LISTING_BYTES)
}

/// The setting of each outside knob, at the value that `value_indices` gives for it.
fn settings_at(value_indices: &[usize], outside_knobs: &[OutsideKnob]) -> Vec<Setting> {
    let setting = |(outside_knob, &index): (&OutsideKnob, &usize)| {
        Setting::new(&outside_knob.name, outside_knob.values[index])
    };
    outside_knobs
        .iter()
        .zip(value_indices)
        .map(setting)
        .collect()
}
