//! Translates crossterm's events into the screen's.

use crossterm::event::{self, Event, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use crate::tui::{Direction, InputEvent, KeyCode, KeyPress};

/// The screen's event. `None` for one that should cause no frame, such as a key release.
pub(super) fn translate(event: Event) -> Option<InputEvent> {
    Some(match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => InputEvent::Key(KeyPress {
            code: translate_key_code(key.code),
            ctrl: key.modifiers.contains(KeyModifiers::CONTROL),
            alt: key.modifiers.contains(KeyModifiers::ALT),
            shift: key.modifiers.contains(KeyModifiers::SHIFT),
        }),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left) => {
                InputEvent::Click(Position::new(mouse.column, mouse.row))
            }
            MouseEventKind::ScrollDown => InputEvent::Scroll(Direction::Next),
            MouseEventKind::ScrollUp => InputEvent::Scroll(Direction::Previous),
            _ => return None,
        },
        Event::Paste(text) => InputEvent::Paste(text),
        Event::Resize(..) => InputEvent::Resize,
        Event::Key(_) | Event::FocusGained | Event::FocusLost => return None,
    })
}

fn translate_key_code(code: event::KeyCode) -> KeyCode {
    use event::KeyCode::*;

    match code {
        Char(character) => KeyCode::Char(character),
        F(number) => KeyCode::F(number),
        Enter => KeyCode::Enter,
        Esc => KeyCode::Esc,
        Tab => KeyCode::Tab,
        BackTab => KeyCode::BackTab,
        Backspace => KeyCode::Backspace,
        Delete => KeyCode::Delete,
        Up => KeyCode::Up,
        Down => KeyCode::Down,
        Left => KeyCode::Left,
        Right => KeyCode::Right,
        Home => KeyCode::Home,
        End => KeyCode::End,
        PageUp => KeyCode::PageUp,
        PageDown => KeyCode::PageDown,
        _ => KeyCode::Other,
    }
}
