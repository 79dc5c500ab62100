//! The prompt mode: asking for an outcome to go to, or for the name of a file to save.

use super::{App, Overlay, line};
use crate::tui::KeyPress;
use crate::tui::jobs::IfExists;
use crate::tui::keymap;
use crate::tui::keymap::actions::PromptAction;

#[derive(Clone, Copy)]
pub(in crate::tui) enum PromptKind {
    GoTo,
    /// Saves a table, a chart or the sheet, depending on the extension of the name.
    Save,
    SaveSheet,
}

pub(in crate::tui) struct Prompt {
    pub(in crate::tui) kind: PromptKind,
    pub(in crate::tui) line: tui_input::Input,
}

impl Overlay {
    pub(super) fn prompt(kind: PromptKind, text: String) -> Self {
        Self::Prompt(Prompt {
            kind,
            line: text.into(),
        })
    }
}

impl App {
    pub(super) fn open_save_prompt(&mut self) {
        match self.check_not_saving() {
            Ok(()) => self.overlay = Some(Overlay::prompt(PromptKind::Save, String::new())),
            Err(reason) => self.show_error(reason),
        }
    }

    pub(super) fn handle_key_in_prompt(
        &mut self,
        mut prompt: Prompt,
        key: KeyPress,
    ) -> Option<Overlay> {
        match keymap::PROMPT.action(key) {
            Some(PromptAction::Submit) => match self.submit_prompt(&prompt) {
                Ok(()) => return None,
                Err(reason) => self.show_error(reason),
            },
            Some(PromptAction::Cancel) => {
                self.leaving.after_save = None;
                return None;
            }
            None => {
                line::edit_for(key).and_then(|edit| prompt.line.handle(edit));
            }
        }
        Some(Overlay::Prompt(prompt))
    }

    /// Goes to the typed outcome, or starts saving under the typed name.
    fn submit_prompt(&mut self, prompt: &Prompt) -> Result<(), String> {
        let text = prompt.line.value().trim();
        match prompt.kind {
            PromptKind::GoTo if text.is_empty() => {}
            PromptKind::GoTo => match &mut self.sweep_mode.open {
                Some(sweep) => sweep.go_to(text)?,
                None => {
                    let chart = self.scene.as_ref().map(|scene| &scene.chart);
                    let update = self.main.go_to(text, chart)?;
                    self.apply(update);
                }
            },
            PromptKind::Save | PromptKind::SaveSheet => {
                self.save_as(prompt.kind, text, IfExists::Refuse)?
            }
        }
        Ok(())
    }
}
