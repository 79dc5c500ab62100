//! The question mode: asking before a file or typed text is lost.

use super::{App, Departure, Overlay, PromptKind, Status};
use crate::tui::KeyPress;
use crate::tui::jobs::IfExists;
use crate::tui::keymap;
use crate::tui::keymap::actions::QuestionAction;

pub(in crate::tui) enum Question {
    /// Whether to overwrite the existing file whose name was typed at this kind of prompt.
    Overwrite(PromptKind, String),
    /// Saving would overwrite what another program has written.
    ChangedOnDisk,
    SaveBeforeLeaving(Departure),
}

impl App {
    /// Opens `question` before a save overwrites a file. If the user has opened another overlay in
    /// the meantime, abandons the save instead.
    pub(super) fn ask(&mut self, question: Question) {
        if self.overlay.is_some() {
            self.leaving.after_save = None;
            return self.show_error("Not saved: that would overwrite a file");
        }
        self.overlay = Some(Overlay::Question(question));
        self.status = Status::default();
    }

    /// Acts on an answer, and returns the overlay that follows.
    pub(super) fn handle_key_in_question(
        &mut self,
        question: Question,
        key: KeyPress,
    ) -> Option<Overlay> {
        use QuestionAction::{Cancel, Load, No, Yes};

        let Some(action) = keymap::QUESTION.action(key) else {
            return Some(Overlay::Question(question));
        };
        match (question, action) {
            (Question::Overwrite(kind, name), Yes) => {
                if let Err(reason) = self.save_as(kind, &name, IfExists::Overwrite) {
                    self.show_error(reason);
                    return Some(Overlay::Question(Question::Overwrite(kind, name)));
                }
            }
            (Question::Overwrite(kind, name), No | Cancel) => {
                return Some(Overlay::prompt(kind, name));
            }
            (Question::ChangedOnDisk, Yes) => self.save_to_own_file(true),
            (Question::ChangedOnDisk, No) => {
                return Some(Overlay::prompt(PromptKind::SaveSheet, String::new()));
            }
            (Question::ChangedOnDisk, Load) => {
                self.leaving.after_save = None;
                self.document.prefer_file_to_changes();
                self.follow_file();
            }
            (Question::SaveBeforeLeaving(departure), Yes) => {
                self.leaving.after_save = Some(departure);
                self.save_sheet();
            }
            (Question::SaveBeforeLeaving(departure), No) => self.leave_without_saving(departure),
            (Question::ChangedOnDisk | Question::SaveBeforeLeaving(_), Cancel) => {
                self.leaving.after_save = None
            }
            (question @ (Question::Overwrite(..) | Question::SaveBeforeLeaving(_)), Load) => {
                return Some(Overlay::Question(question));
            }
        }
        self.overlay.take()
    }
}
