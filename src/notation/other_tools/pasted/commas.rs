//! Refuses commas that may belong to a number, and not stand between the items of a list:
//! `d{1,000, 2,000}` and `d{1:0,25, 2:0,75}`.

use crate::error::{Error, Result};
use crate::notation::problem::Ambiguity;
use crate::notation::scanner::{Scanner, is_word_character};

/// Refuses a list if some of its `commas`, given as positions, look like parts of numbers.
///
/// `d{1,500}` has two faces. A comma is in doubt only where the other commas of the list have a
/// space after them, or where the digits after it could not stand alone: `000` or `5%`.
pub(in crate::notation) fn refuse_within_numbers(
    text: Scanner<'_>,
    commas: &[usize],
) -> Result<()> {
    let unspaced = those(commas, |comma| text.at(comma + 1) != ' ');
    let others_are_spaced = |some: &[usize]| {
        !some.is_empty() && some.len() == unspaced.len() && some.len() < commas.len()
    };

    let points = those(&unspaced, |comma| could_be_point(text, comma));
    let has_percent_sign = |&comma: &usize| after_digits(text, comma).eat_spaced("%");
    if others_are_spaced(&points) || points.iter().any(has_percent_sign) {
        return Err(refusal(
            text,
            &points,
            Ambiguity::DecimalComma,
            (".", "decimals"),
        ));
    }

    let separators = those(&unspaced, |comma| could_mark_thousands(text, comma));
    let has_leading_zero = |&comma: &usize| text.at(comma + 1) == '0';
    if others_are_spaced(&separators) || separators.iter().any(has_leading_zero) {
        return Err(refusal(
            text,
            &separators,
            Ambiguity::Thousands,
            ("", "thousands"),
        ));
    }
    Ok(())
}

fn those(commas: &[usize], is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    Vec::from_iter(commas.iter().copied().filter(|&comma| is_wanted(comma)))
}

/// The error for one comma or more. `within_number` is what replaces each in the first offer, and
/// the name of that reading.
fn refusal(
    text: Scanner<'_>,
    commas: &[usize],
    ambiguity: Ambiguity,
    within_number: (&str, &str),
) -> Error {
    let (first, last) = (commas[0], commas[commas.len() - 1]);
    let offer = |(replacement, meaning): (&str, &str)| {
        let between = commas
            .windows(2)
            .map(|pair| text.typed(pair[0] + 1..pair[1]));
        let new = between.fold(replacement.to_owned(), |new, part| new + part + replacement);
        text.offer(first..last + 1, new, meaning)
    };
    let error = text.moved_to(first + 1).error(ambiguity, first);
    error.with_offers([within_number, (", ", "separate numbers")].map(offer))
}

/// The cursor after the digits that follow a comma.
fn after_digits(text: Scanner<'_>, comma: usize) -> Scanner<'_> {
    let after = text.moved_to(comma + 1);
    after.skip(after.count_digits())
}

/// The number of digits before the comma. It is 0 if they are the end of a word, as in `d6`.
fn digits_before(text: Scanner<'_>, comma: usize) -> usize {
    let before = text.slice(0..comma).characters().rev();
    let word = Vec::from_iter(before.take_while(|&character| is_word_character(character)));
    if word.iter().all(char::is_ascii_digit) {
        word.len()
    } else {
        0
    }
}

/// Whether a number of up to three digits is before the comma, and one of three is after it.
fn could_mark_thousands(text: Scanner<'_>, comma: usize) -> bool {
    (1..=3).contains(&digits_before(text, comma))
        && text.moved_to(comma + 1).count_digits() == 3
        && !is_word_character(after_digits(text, comma).peek())
}

/// Whether a weight is before the comma, and digits that make a whole item are after it.
fn could_be_point(text: Scanner<'_>, comma: usize) -> bool {
    let start = comma - digits_before(text, comma);
    let mut before = text.slice(0..start).characters().rev();
    let is_weight = start < comma && before.find(|&character| character != ' ') == Some(':');
    let mut rest = after_digits(text, comma);
    let is_whole_item =
        rest.position > comma + 1 && [",", "}", "%"].iter().any(|end| rest.eat_spaced(end));
    // `1,000` is rather a thousand, but no thousands start with 0.
    is_weight && is_whole_item && (text.at(start) == '0' || !could_mark_thousands(text, comma))
}
