//! Users' text, made safe to show.

/// Whether a character could control a terminal, reorder a line, or make XML invalid.
fn is_unsafe(character: char) -> bool {
    let sets_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_noncharacter = matches!(character, '\u{fffe}' | '\u{ffff}');
    character.is_control() || sets_direction || is_noncharacter
}

/// The text on one line, with U+FFFD in place of each character that is unsafe to show.
pub(crate) fn printable(text: &str) -> String {
    let shown = |character: char| match character {
        _ if character.is_whitespace() => ' ',
        _ if is_unsafe(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}
