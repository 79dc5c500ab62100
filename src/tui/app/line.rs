//! Editing one line of text, for the editor and the prompt.

use tui_input::InputRequest;

use crate::tui::{KeyCode, KeyPress};

/// The edit that `key` asks for. This copies `tui_input`'s key bindings, whose own mapping needs a
/// terminal library's events.
pub(super) fn edit_for(key: KeyPress) -> Option<InputRequest> {
    use InputRequest::*;
    use KeyCode::*;

    if let Some(character) = key.typed_character() {
        return Some(InsertChar(character));
    }
    if key.shift {
        return None;
    }
    Some(match (key.code, key.ctrl, key.alt) {
        (Backspace, false, false) | (Char('h'), true, false) => DeletePrevChar,
        (Delete, false, false) => DeleteNextChar,
        (Left, false, false) | (Char('b'), true, false) => GoToPrevChar,
        (Right, false, false) | (Char('f'), true, false) => GoToNextChar,
        (Home, false, false) | (Char('a'), true, false) => GoToStart,
        (End, false, false) | (Char('e'), true, false) => GoToEnd,
        (Backspace, false, true) | (Char('w'), true, false) => DeletePrevWord,
        (Left, true, false) => GoToPrevWord,
        (Right, true, false) => GoToNextWord,
        (Delete, true, false) => DeleteNextWord,
        (Char('u'), true, false) => DeleteLine,
        (Char('k'), true, false) => DeleteTillEnd,
        (Char('y'), true, false) => Yank,
        _ => return None,
    })
}
