//! Finds the rolls in text that is more than a roll, such as a whole line of a stat block or a
//! macro, so that the error can offer them.

use std::ops::Range;

use super::stat_blocks::damage_word_at;
use crate::error::Error;
use crate::notation::parser::{is_keyword, starts_dice, starts_with_operator};
use crate::notation::problem::{Ambiguity, SyntaxProblem, UnknownWord};
use crate::notation::scanner::{END, Scanner};

/// The words that a roll follows in a stat block.
const HEADINGS: [&str; 7] = [
    "hit:",
    "damage",
    "hit points",
    "hp",
    "take",
    "takes",
    "taking",
];
/// What starts the next clause of a sentence, if a word follows.
const CLAUSE_OPENERS: [&str; 8] = [
    " plus ", " and ", " or ", " if ", " in ", " on ", " at ", " (",
];

/// If `error` is about prose around the rolls in `text`, replaces it with an error that offers
/// those rolls. Otherwise returns `error`.
pub(in crate::notation) fn as_error_about_prose(error: Error, text: Scanner<'_>) -> Error {
    let mut rolls = inline_rolls(text);
    if rolls.is_empty() {
        rolls.extend(roll_in_sentence(text));
    }
    let Some(fault) = error.span() else {
        return error;
    };
    let is_in_sentence = is_at_two_words(text.moved_to_offset(fault.start));
    let Some(first) = rolls.first().map(|roll| text.span(roll.clone())) else {
        let is_hit = text.has_word("hit:") && has_full_stop(text);
        return if is_hit && is_in_sentence {
            Error::from(SyntaxProblem::NoRollInText).at(text.span_of_rest())
        } else {
            error
        };
    };
    let is_left_over = matches!(error.cause(), Some(SyntaxProblem::LeftOver(_)));
    let is_prose = if fault.end <= first.start {
        let is_first_word =
            error.cause::<UnknownWord>().is_some() && fault.start == text.span_of_rest().start;
        is_left_over || is_first_word || is_in_sentence || text.starts_with("&{")
    } else {
        // What follows a roll may have a better offer already, as a label has.
        let has_better_offer = !error.offers().is_empty() && !has_full_stop(text);
        let is_choice = matches!(error.cause(), Some(Ambiguity::ChoiceOfDamage));
        first.end <= fault.start
            && !is_choice
            && !has_better_offer
            && (is_left_over || is_in_sentence)
    };
    if !is_prose {
        return error;
    }
    let offer = |roll| text.offer(text.positions(), text.typed(roll), "the roll in it");
    Error::from(SyntaxProblem::MoreThanARoll)
        .at(fault)
        .with_offers(rolls.into_iter().map(offer))
}

/// Whether a sentence ends in the text.
fn has_full_stop(text: Scanner<'_>) -> bool {
    text.cursors().any(|dot| {
        dot.peek() == '.' && dot.previous() != '.' && matches!(dot.peek_ahead(1), ' ' | END)
    })
}

/// Whether two words of English are at the cursor, perhaps after a bracket.
fn is_at_two_words(mut text: Scanner<'_>) -> bool {
    text.eat("(");
    let gap = text.skip_while(|letter| letter.is_alphabetic() || matches!(letter, '\'' | '’'));
    let second = gap.after_spaces();
    let is_notation = starts_with_operator(second) || is_keyword(&second.word());
    let is_word = second.peek().is_alphabetic()
        && !starts_dice(second)
        && (!is_notation || has_full_stop(text));
    gap.position > text.position && gap.peek() == ' ' && is_word
}

/// The positions of each `[[ ]]` in `text`.
fn inline_rolls(mut text: Scanner<'_>) -> Vec<Range<usize>> {
    let mut rolls = Vec::new();
    while !text.is_at_end() {
        let after = text.after_inline_roll();
        rolls.extend(after.map(|after| text.position..after.position));
        text = after.unwrap_or(text.skip(1));
    }
    rolls
}

/// The positions of the roll after a heading, or of the damage that starts `text`. The roll runs to
/// the end of its clause, or to a `plus` without dice, as in `plus Grab`.
fn roll_in_sentence(text: Scanner<'_>) -> Option<Range<usize>> {
    let after_heading = |here: Scanner<'_>| {
        let roll_after = |heading: &&str| {
            let roll = here.skip(heading.len()).after_spaces();
            (here.is_at_word(heading) && roll.peek().is_ascii_digit()).then_some(roll.position)
        };
        HEADINGS.iter().find_map(roll_after)
    };
    let starts_with_damage = text.peek().is_ascii_digit() && text.has_word("damage");
    let start = if starts_with_damage {
        text.position
    } else {
        text.cursors().find_map(after_heading)?
    };
    let ends_roll = |here: Scanner<'_>| {
        let opens_clause = |opener: &&str| {
            let word = here.skip(opener.len());
            here.starts_with(opener)
                && word.peek().is_alphabetic()
                && !starts_dice(word)
                && damage_word_at(word).is_none()
        };
        let adds_damage =
            here.starts_with(", plus ") && here.skip(", plus ".len()).peek().is_ascii_digit();
        (matches!(here.peek(), '.' | ',' | ';') && !adds_damage)
            || CLAUSE_OPENERS.iter().any(opens_clause)
    };
    let end = (start..text.end).find(|&position| ends_roll(text.moved_to(position)));
    Some(start..end.unwrap_or(text.end))
}
