//! Refuses commas that may separate thousands, and not the items of a list: `d{1,000, 2,000}`.

use crate::error::Result;
use crate::notation::problem::Ambiguity;
use crate::notation::scanner::{Scanner, is_word_character};

/// Refuses a list if some of its `commas`, given as positions, look like separators of thousands.
///
/// `d{1,500}` has two faces. A comma is in doubt only before a leading zero, or where the other
/// commas of the list have a space after them.
pub(in crate::notation) fn refuse_separators(text: Scanner<'_>, commas: &[usize]) -> Result<()> {
    let mut separators = commas.to_vec();
    separators.retain(|&comma| text.at(comma + 1) != ' ');
    let unspaced = separators.len();
    separators.retain(|&comma| is_within_number(text, comma));
    let (Some(&first), Some(&last)) = (separators.first(), separators.last()) else {
        return Ok(());
    };
    let has_leading_zero = separators.iter().any(|&comma| text.at(comma + 1) == '0');
    let others_are_spaced = separators.len() == unspaced && unspaced < commas.len();
    if !has_leading_zero && !others_are_spaced {
        return Ok(());
    }
    let offer = |replacement: &str, meaning: &str| {
        let between = separators
            .windows(2)
            .map(|pair| text.typed(pair[0] + 1..pair[1]));
        let new = between.fold(replacement.to_owned(), |new, part| new + part + replacement);
        text.offer(first..last + 1, new, meaning)
    };
    let offers = [offer("", "thousands"), offer(", ", "separate numbers")];
    let error = text.moved_to(first + 1).error(Ambiguity::Thousands, first);
    Err(error.with_offers(offers))
}

/// Whether a number of up to three digits is before the comma, and one of three is after it.
fn is_within_number(text: Scanner<'_>, comma: usize) -> bool {
    let before = text.slice(0..comma).characters().rev();
    let word_before = Vec::from_iter(before.take_while(|&character| is_word_character(character)));
    let after = text.moved_to(comma + 1);
    (1..=3).contains(&word_before.len())
        && word_before.iter().all(char::is_ascii_digit)
        && after.count_digits() == 3
        && !is_word_character(after.peek_ahead(3))
}
