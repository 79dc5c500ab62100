//! An `output` in a text that is read as the notation. If AnyDice reads that output too, it keeps
//! AnyDice's odds, so that no other line can change how it divides.

use std::sync::Arc;

use super::literals::OutputText;
use super::plain::PlainOutputs;
use super::{OutputRoll, listing_budget};
use crate::anydice::{Output, Program, list_outputs};
use crate::budget::Budget;
use crate::sheet::Roll;

/// Makes each roll after `output` an AnyDice output, unless the odds are known to be the same.
pub(in crate::sheet) fn keep_odds_of_outputs(rolls: &mut [Roll]) {
    let plain_outputs = PlainOutputs::new();
    let budget = listing_budget();
    for roll in rolls {
        if let Some(output) = as_output(roll, &budget)
            && !plain_outputs.agree(&output, roll)
        {
            let text = Arc::new(OutputText::of(&output));
            let mut in_anydice =
                Roll::of_output(OutputRoll::new(output, text, roll.settings().to_vec()));
            if roll.parsed().is_some_and(|parsed| parsed.label.is_some()) {
                in_anydice = in_anydice.labelled(roll.label().map(str::to_owned));
            }
            *roll = in_anydice;
        }
    }
}

/// The roll as an AnyDice output. `None` unless it follows the word `output`, and AnyDice reads it.
fn as_output(roll: &Roll, budget: &Budget) -> Option<Output> {
    let parsed = roll.parsed()?;
    let statement_start = parsed.statement_span.start;
    let before = &parsed.source[statement_start..parsed.body_span.start];
    let start = statement_start + before.trim_end().strip_suffix("output")?.len();
    let program = Program::parse_part(&parsed.source, start..parsed.body_span.end).ok()?;
    let outputs = list_outputs(&Arc::new(program), roll.settings(), 1, budget);
    outputs.ok()?.pop()
}
