//! The overwrite mode: asking whether to replace a file that exists.

use crossterm::event::KeyEvent;

use super::{App, Overlay, PromptKind};
use crate::tui::jobs::IfExists;
use crate::tui::keymap::KEYMAP;
use crate::tui::keymap::actions::OverwriteAction;

pub(in crate::tui) struct OverwriteQuestion {
    pub(in crate::tui) file_name: String,
}

impl App {
    pub(super) fn handle_key_in_overwrite(
        &mut self,
        question: OverwriteQuestion,
        key: KeyEvent,
    ) -> Option<Overlay> {
        match KEYMAP.overwrite.action(key) {
            Some(OverwriteAction::Confirm) => {
                match self.save(&question.file_name, IfExists::Overwrite) {
                    Ok(()) => return None,
                    Err(reason) => self.show_error(reason),
                }
            }
            Some(OverwriteAction::ChooseAnotherName) => {
                return Some(Overlay::prompt(PromptKind::Save, question.file_name));
            }
            None => {}
        }
        Some(Overlay::Overwrite(question))
    }
}
