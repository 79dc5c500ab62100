//! Dispatches keys, the mouse and pastes to the current mode.
//!
//! A mode's state is moved out of the [`App`] and into its handler, which returns the state that
//! follows. So a handler cannot run in the wrong mode, and must say whether its mode stays open.

use crossterm::event::{Event as Input, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{App, ClickTarget, Effect, Overlay, Status};
use crate::notation::input::is_blank_or_comment;
use crate::notation::text::printable;
use crate::tui::keymap::actions::{Direction, GlobalAction, MainAction, SweepAction};
use crate::tui::keymap::{KEYMAP, Mode};

/// Well above the limit for a roll, so that an overlong roll gets the parser's own message.
const MAX_LINE_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) enum MouseAction {
    Click(ClickTarget),
    Scroll(Direction),
}

impl App {
    pub(in crate::tui) fn handle(&mut self, input: &Input) {
        match input {
            Input::Key(key) => self.handle_key(*key),
            Input::Mouse(mouse) => self.handle_mouse(*mouse),
            Input::Paste(text) => self.handle_paste(text),
            Input::Resize(..) | Input::FocusGained | Input::FocusLost => {}
        }
        self.update_throw_list();
    }

    /// Whether this input may act on the scene, and so should wait for one that is almost ready.
    /// Typing and adjusting the roll do not.
    pub(in crate::tui) fn depends_on_result(&self, input: &Input) -> bool {
        let &Input::Key(key) = input else {
            return false;
        };
        if KEYMAP.global_action(key).is_some() {
            return true;
        }
        match self.mode() {
            Mode::Main => KEYMAP.main.action(key).is_some_and(|action| {
                !matches!(action, MainAction::Adjust(_) | MainAction::ChoosePart(_))
            }),
            Mode::Sweep => KEYMAP
                .sweep
                .action(key)
                .is_some_and(|action| !matches!(action, SweepAction::ChoosePart(_))),
            Mode::Help => KEYMAP.help.action(key).is_some(),
            Mode::Editor => KEYMAP.editor.action(key).is_some(),
            Mode::Prompt => KEYMAP.prompt.action(key).is_some(),
            Mode::Overwrite => KEYMAP.overwrite.action(key).is_some(),
        }
    }

    fn handle_key(&mut self, key: KeyEvent) {
        self.status = Status::default();
        if let Some(action) = KEYMAP.global_action(key) {
            match action {
                GlobalAction::Quit => self.quit(),
                GlobalAction::Suspend => self.effects.push(Effect::Suspend),
            }
        } else if let Some(overlay) = self.overlay.take() {
            self.overlay = match overlay {
                Overlay::Help(help) => self.handle_key_in_help(help, key),
                Overlay::Editor(editor) => self.handle_key_in_editor(editor, key),
                Overlay::Prompt(prompt) => self.handle_key_in_prompt(prompt, key),
                Overlay::Overwrite(question) => self.handle_key_in_overwrite(question, key),
            };
        } else if let Some(sweep) = self.sweep.take() {
            self.sweep = self.handle_key_in_sweep(sweep, key);
        } else {
            self.handle_key_in_main(key);
        }
    }

    fn handle_mouse(&mut self, mouse: MouseEvent) {
        let Some(action) = self.mouse_action(mouse) else {
            return;
        };
        if let Some(overlay) = self.overlay.take() {
            self.overlay = match overlay {
                Overlay::Help(help) => self.handle_mouse_in_help(help, action),
                Overlay::Editor(_) | Overlay::Prompt(_) | Overlay::Overwrite(_) => Some(overlay),
            };
        } else if let Some(sweep) = &mut self.sweep {
            sweep.handle_mouse(action, &self.geometry);
        } else {
            self.handle_mouse_in_main(action);
        }
    }

    fn mouse_action(&self, mouse: MouseEvent) -> Option<MouseAction> {
        if mouse.kind == MouseEventKind::ScrollDown {
            return Some(MouseAction::Scroll(Direction::Next));
        }
        if mouse.kind == MouseEventKind::ScrollUp {
            return Some(MouseAction::Scroll(Direction::Previous));
        }
        let position = Position::new(mouse.column, mouse.row);
        self.geometry
            .click_target_at(position)
            .map(MouseAction::Click)
    }

    /// In the main mode, a paste opens the editor.
    fn handle_paste(&mut self, pasted: &str) {
        let text = join_pasted_lines(pasted);
        if self.line_length() + text.len() > MAX_LINE_BYTES {
            return self.show_error("That is too long to paste; --file reads many rolls");
        }
        if let Some(mut overlay) = self.overlay.take() {
            match &mut overlay {
                Overlay::Editor(editor) => {
                    insert_at_cursor(&mut editor.line, &text);
                    self.parse_editor_line(editor);
                }
                Overlay::Prompt(prompt) => insert_at_cursor(&mut prompt.line, &text),
                Overlay::Help(_) | Overlay::Overwrite(_) => {}
            }
            self.overlay = Some(overlay);
        } else if self.sweep.is_none() {
            self.open_editor_with(text);
        }
    }

    /// The length in bytes of the text that the user has typed in the current mode.
    fn line_length(&self) -> usize {
        match &self.overlay {
            Some(Overlay::Editor(editor)) => editor.line.value().len(),
            Some(Overlay::Prompt(prompt)) => prompt.line.value().len(),
            Some(Overlay::Overwrite(question)) => question.file_name.len(),
            Some(Overlay::Help(_)) | None => 0,
        }
    }
}

/// Several lines become rolls to compare.
fn join_pasted_lines(text: &str) -> String {
    let lines: Vec<_> = text
        .split(['\r', '\n'])
        .filter(|line| !is_blank_or_comment(line))
        .map(printable)
        .collect();
    lines.join(" vs ")
}

fn insert_at_cursor(line: &mut tui_input::Input, text: &str) {
    let before: String = line.value().chars().take(line.cursor()).collect();
    let after: String = line.value().chars().skip(line.cursor()).collect();
    let cursor = line.cursor() + text.chars().count();
    *line = tui_input::Input::new(before + text + &after).with_cursor(cursor);
}
