//! Finds the names in quotes, before anything else looks at a text.
//!
//! Their characters are masked, so that no colon, `#`, bracket or keyword in them is taken for
//! notation.

use super::is_word_character;

/// In masked text, the opening quote of a name. No text has this character or [`QUOTED`], because
/// all white space is normalised to spaces.
pub(in crate::notation) const OPENING_QUOTE: char = '\t';
/// In masked text, each later character of a quoted name, with its closing quote.
pub(super) const QUOTED: char = '\r';

const SYMBOLS_BEFORE_OPERANDS: &str = "([{,:;=<>≠≤≥+-*/^";
const WORDS_BEFORE_OPERANDS: [&str; 11] = [
    "if", "then", "else", "given", "or", "and", "not", "mod", "vs", "in", "match",
];

pub(in crate::notation) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„')
}

/// Masks the quoted names of a normalised `line`. A quote opens a name only where an operand can
/// start, so the inch mark of `6" move` stays as it is. So do quotes in a remark or after a ` #`.
pub(super) fn mask(line: &mut [char]) {
    let mut position = 0;
    while position < line.len() {
        position += match &line[position..] {
            [' ', '#', ..] => return,
            ['[', '[', ..] => 2,
            remark @ ['[', ..] => remark.iter().take_while(|&&next| next != ']').count(),
            _ => match length_of_name(line, position) {
                Some(length) => {
                    line[position..][..length].fill(QUOTED);
                    line[position] = OPENING_QUOTE;
                    length
                }
                None => 1,
            },
        };
    }
}

/// The length, with both quotes, of the quoted name at the position `start`, if one is there.
fn length_of_name(line: &[char], start: usize) -> Option<usize> {
    if !is_quote(line[start]) || opens_formula(&line[..start]) {
        return None;
    }
    let token = last_token(&line[..start]);
    let starts_roll = token.is_empty() || token == "vs";
    let starts_operand = starts_roll
        || (token == "." && ends_in_dots_of_names(&line[..start]))
        || SYMBOLS_BEFORE_OPERANDS.contains(&token)
        || WORDS_BEFORE_OPERANDS.contains(&token.as_str());
    if !starts_operand {
        return None;
    }
    let after_opening = &line[start + 1..];
    let inside = &after_opening[..after_opening.iter().position(|&next| is_quote(next))?];
    let is_label = starts_roll && runs_into_another_label(&String::from_iter(inside));
    (!is_label).then_some(inside.len() + 2)
}

/// Whether `text` ends in the dots of `"miss".."hit"` or `.."hit"`, and not in those of a sentence.
fn ends_in_dots_of_names(text: &[char]) -> bool {
    let mut backwards = text.iter().rev().filter(|&&last| last != ' ');
    let last_three = [backwards.next(), backwards.next(), backwards.next()];
    matches!(
        last_three,
        [Some('.'), Some('.'), None | Some(&(QUOTED | '{' | ','))]
    )
}

/// Whether a quote after `before` holds a roll, as in Foundry's `[[/damage formula="d6 + 2"]]`.
fn opens_formula(before: &[char]) -> bool {
    before.ends_with(&['f', 'o', 'r', 'm', 'u', 'l', 'a', '='])
        && before
            .windows(3)
            .rev()
            .any(|three| three == ['[', '[', '/'])
}

/// The last word or symbol of `text`. Empty if there are only spaces.
fn last_token(text: &[char]) -> String {
    let spaces = text.iter().rev().take_while(|&&last| last == ' ').count();
    let text = &text[..text.len() - spaces];
    let letters = text
        .iter()
        .rev()
        .take_while(|&&last| is_word_character(last));
    let length = letters.count().max(1).min(text.len());
    String::from_iter(&text[text.len() - length..])
}

/// Whether the quotes round `inside` are parts of two labels, as in `"Axe: d12 # cursed"`.
fn runs_into_another_label(inside: &str) -> bool {
    inside
        .split_once(':')
        .is_some_and(|(_, roll)| roll.contains(" #") || roll.contains(" vs "))
}
