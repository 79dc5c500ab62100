//! Text that is no roll but has rolls in it: a whole line of a stat block, or a macro.

use std::ops::Range;

use super::problem::{SyntaxProblem, UnknownWord};
use super::scanner::Scanner;
use crate::error::Error;

/// In a stat block, a roll follows each of these.
const HEADINGS: [&str; 4] = ["hit:", "damage", "hit points", "hp"];

/// If the fault lies outside the rolls that the text holds, the error offers those.
pub(super) fn blame(error: Error, text: Scanner<'_>) -> Error {
    let mut rolls = inline_rolls(text);
    if rolls.is_empty() {
        rolls.extend(roll_after_heading(text));
    }
    let Some(fault) = error.span() else {
        return error;
    };
    let lies_outside = |roll: &Range<usize>| {
        let roll = text.span(roll.clone());
        // What follows a roll may have a better offer already, as a label has.
        fault.end <= roll.start || (roll.end <= fault.start && error.offers().is_empty())
    };
    let is_stray_word = matches!(error.cause(), Some(SyntaxProblem::LeftOver(_)))
        || (error.cause::<UnknownWord>().is_some()
            && error.offset() == Some(text.span_of_rest().start));
    let is_template = text.starts_with("&{");
    if !rolls.first().is_some_and(lies_outside) || !(is_stray_word || is_template) {
        return error;
    }
    let offer = |roll| text.offer(text.positions(), text.typed(roll), "the roll in it");
    Error::from(SyntaxProblem::MoreThanARoll)
        .at(fault)
        .with_offers(rolls.into_iter().map(offer))
}

fn inline_rolls(mut text: Scanner<'_>) -> Vec<Range<usize>> {
    let mut rolls = Vec::new();
    while !text.is_at_end() {
        let after = text.after_inline_roll();
        rolls.extend(after.map(|after| text.position..after.position));
        text = after.unwrap_or(text.skip(1));
    }
    rolls
}

/// It runs to the end of its sentence or clause, or to a `plus` without dice, as in `plus Grab`.
fn roll_after_heading(text: Scanner<'_>) -> Option<Range<usize>> {
    let after_heading = |here: Scanner<'_>| {
        let heading = HEADINGS.iter().find(|heading| here.is_at_word(heading))?;
        let roll = here.skip(heading.len()).after_spaces();
        roll.peek().is_ascii_digit().then_some(roll.position)
    };
    let start = text
        .positions()
        .find_map(|position| after_heading(text.moved_to(position)))?;
    let ends_roll = |here: Scanner<'_>| {
        let is_before_word = here.skip(" plus ".len()).peek().is_alphabetic();
        matches!(here.peek(), '.' | ',' | ';') || (here.starts_with(" plus ") && is_before_word)
    };
    let end = (start..text.end).find(|&position| ends_roll(text.moved_to(position)));
    Some(start..end.unwrap_or(text.end))
}
