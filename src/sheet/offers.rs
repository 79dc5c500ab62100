//! Drops the offers of an error that fail when tried. The parser only checked that they parse.

use super::expansion::OutsideKnob;
use super::language::read_notation;
use crate::budget::{Budget, Limit};
use crate::error::{Error, Offer};
use crate::eval::Cache;
use crate::notation::statements::LineEnds;
use crate::notation::tree::Span;
use crate::text::with_span_replaced;

/// The work for each offer: a few milliseconds. A slower offer is kept, unless it is hopeless.
const MAX_WORK: u64 = 3_000_000;

/// `error`, which is in `text`, without the offers that would be refused in their turn.
pub(super) fn without_failing_offers(
    error: Error,
    text: &str,
    line_ends: LineEnds,
    outside_knobs: &[OutsideKnob],
) -> Error {
    let Some(lines) = error.offered_lines() else {
        return error;
    };
    let works = |offer: &&Offer| {
        let mended = with_span_replaced(text, lines.clone(), &offer.text);
        let new_lines = lines.start..lines.start + offer.text.len();
        !fails_within(&new_lines, &mended, line_ends, outside_knobs)
    };
    let offers = Vec::from_iter(error.offers().iter().filter(works).cloned());
    error.with_offers(offers)
}

/// Whether `text` is refused, on reading or computing, for a fault within `lines`.
fn fails_within(
    lines: &Span,
    text: &str,
    line_ends: LineEnds,
    outside_knobs: &[OutsideKnob],
) -> bool {
    let is_within = |offset: usize| (lines.start..=lines.end).contains(&offset);
    let is_own_fault = |error: &Error| error.offset().is_none_or(is_within);
    let rolls = match read_notation(text, line_ends, outside_knobs) {
        Ok((_, expansion)) => expansion.rolls,
        Err(error) => return is_own_fault(&error),
    };
    // Lines without a roll hold a definition, which any roll may call.
    let has_own_rolls = rolls.iter().any(|roll| is_within(roll.offset()));
    let budget = Budget::default().with_work_limit(MAX_WORK);
    let mut cache = Cache::for_batch();
    let mut errors = rolls
        .iter()
        .filter(|roll| !has_own_rolls || is_within(roll.offset()))
        .filter_map(|roll| roll.outcomes_with(&mut cache, &budget).err());
    errors.next().is_some_and(|error| {
        let only_lacks_time = error.cause().is_some_and(Limit::may_pass_with_default_work);
        is_own_fault(&error) && !only_lacks_time
    })
}
