//! The labels of rolls: `Axe: d12`, and `d12 # Axe`.

#[cfg(feature = "screen")]
use crate::notation::other_tools::chat::Chat;
#[cfg(feature = "screen")]
use crate::notation::scanner::normalised::NormalisedText;
use crate::notation::scanner::{Scanner, is_word_character};
#[cfg(feature = "screen")]
use crate::notation::statements::declaration_at;
use crate::text::printable;

/// The position of the colon that ends a label at the cursor, if there is a label.
///
/// The colon stands outside brackets. Text with a brace, a `;` or a comparison's `=` is no label,
/// since it is far likelier to be a roll with a typo.
pub(in crate::notation) fn colon_after_label(text: Scanner<'_>) -> Option<usize> {
    let mut positions = text.outermost_positions();
    let end = positions.find(|&position| matches!(text.at(position), ':' | ';'));
    let colon = end.filter(|&position| text.at(position) == ':')?;
    let label = text.slice(text.position..colon);
    let has_line_end = label.typed_rest().contains(['\r', '\n']);
    let is_notation = |position: usize| match text.at(position) {
        '{' | '}' | ';' => true,
        '(' | '[' | '=' if has_line_end => true,
        '=' => !is_in_setting(text.moved_to(position)),
        _ => false,
    };
    let closes_what_it_did_not_open = |position| matches!(label.at(position), ')' | ']');
    let is_label = !label.positions().any(is_notation)
        && !label.outermost_positions().any(closes_what_it_did_not_open);
    is_label.then_some(colon)
}

/// Whether the `=` at the cursor is in a setting such as `ac=15`, which a `for` adds to a label.
fn is_in_setting(equals: Scanner<'_>) -> bool {
    is_word_character(equals.previous()) && matches!(equals.peek_ahead(1), '0'..='9' | '-')
}

/// Makes one label of those before and after a roll: `Axe (cursed)` for `Axe: d12 # cursed`.
pub(in crate::notation) fn join(
    leading: Option<Scanner<'_>>,
    trailing: Option<Scanner<'_>>,
) -> Option<String> {
    leading
        .into_iter()
        .chain(trailing)
        .map(Scanner::trimmed)
        .filter(|label| !label.is_at_end())
        .map(|label| printable(label.typed_rest()))
        .reduce(|leading, trailing| format!("{leading} ({trailing})"))
}

/// Whether `label` can stand before its roll, at the start of a line or after a `vs`. Any label can
/// stand after a ` #`.
#[cfg(feature = "screen")]
pub(crate) fn can_lead(label: &str) -> bool {
    let with_colon = format!("{label}:");
    let text = NormalisedText::new(&with_colon);
    let whole = text.scanner();
    colon_after_label(whole) == Some(whole.end - 1)
        && whole.peek() != '#'
        && whole.split_at_hash().1.is_none()
        && !whole.has_word("vs")
        && Chat::default().strip(whole).position == 0
        && declaration_at(whole, &[]).is_none()
}
