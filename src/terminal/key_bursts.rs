//! On Windows a paste arrives as keys, each of which would be a command. Keys that come faster than
//! anyone types are therefore taken for a paste.

use std::time::Duration;

use crate::tui::{InputEvent, KeyCode};

/// The longest wait between two keys of a paste.
pub(super) const LONGEST_GAP: Duration = Duration::from_millis(2);
/// The shortest burst that is a paste. A typist can hit two keys together.
const FEWEST_KEYS: usize = 3;

/// Joins `burst` into one paste, if it is all text and not one key held down.
pub(super) fn as_paste(burst: &[InputEvent]) -> Option<InputEvent> {
    if burst.len() < FEWEST_KEYS || burst.iter().all(|input| *input == burst[0]) {
        return None;
    }
    let text: Option<String> = burst.iter().map(typed_character).collect();
    text.map(InputEvent::Paste)
}

fn typed_character(input: &InputEvent) -> Option<char> {
    let InputEvent::Key(key) = input else {
        return None;
    };
    match key.code {
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => key.typed_character(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(codes: impl IntoIterator<Item = KeyCode>) -> Vec<InputEvent> {
        Vec::from_iter(codes.into_iter().map(|code| InputEvent::Key(code.into())))
    }

    #[test]
    fn only_a_burst_of_differing_text_keys_is_a_paste() {
        let text = |text: &str| keys(text.chars().map(KeyCode::Char));
        let two_lines = [text("quirk: d6"), keys([KeyCode::Enter]), text("d8")].concat();
        assert_eq!(
            as_paste(&two_lines),
            Some(InputEvent::Paste("quirk: d6\nd8".to_owned()))
        );
        assert_eq!(as_paste(&text("jk")), None);
        assert_eq!(as_paste(&text("jjjj")), None);
        assert_eq!(as_paste(&[text("d20"), keys([KeyCode::Up])].concat()), None);
    }
}
