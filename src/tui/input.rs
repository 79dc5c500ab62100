//! The input that a host passes to the screen.

use ratatui::layout::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputEvent {
    Key(KeyPress),
    Paste(String),
    /// The whole text of a page's text box, on both sides of its cursor.
    Edit {
        before: String,
        after: String,
    },
    /// The left button was pressed or dragged at this cell.
    Click(Position),
    /// One step of the wheel. `Next` is downwards.
    Scroll(Direction),
    Resize,
}

/// A key with its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress {
    pub code: KeyCode,
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyCode {
    Char(char),
    F(u8),
    Enter,
    Esc,
    Tab,
    /// Shift-Tab.
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    /// A key that the screen has no use for.
    Other,
}

/// Which way to move through a list or along a scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Previous,
    Next,
}

impl From<KeyCode> for KeyPress {
    fn from(code: KeyCode) -> Self {
        Self {
            code,
            ctrl: false,
            alt: false,
            shift: false,
        }
    }
}

impl KeyPress {
    /// The character that this key types. `None` with Ctrl or Alt, which make it a command. Both
    /// together are AltGr, which types ordinary characters such as `{`.
    pub fn typed_character(self) -> Option<char> {
        match self.code {
            KeyCode::Char(character) if self.ctrl == self.alt => Some(character),
            _ => None,
        }
    }

    /// Whether Ctrl is the only modifier.
    pub(super) fn has_ctrl_alone(self) -> bool {
        self.ctrl && !self.alt && !self.shift
    }
}

impl Direction {
    pub(super) fn sign(self) -> isize {
        match self {
            Self::Previous => -1,
            Self::Next => 1,
        }
    }

    /// The neighbour of `index` in a list of `len` items that wraps around.
    pub(super) fn cycle(self, index: usize, len: usize) -> usize {
        match self {
            Self::Previous => (index + len - 1) % len,
            Self::Next => (index + 1) % len,
        }
    }
}

/// `index` moved by `distance`, but no further than to 0 or to `last`.
pub(super) fn moved(index: usize, distance: isize, last: usize) -> usize {
    index.saturating_add_signed(distance).min(last)
}
