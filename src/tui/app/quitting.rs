//! Closing the screen, which waits for a save, and asks before it drops typed changes.

use super::document::OnDisk;
use super::{App, Overlay, Question};
use crate::tui::{Ending, Shown};

impl App {
    pub(super) fn quit(&mut self) {
        match self.overlay.take() {
            // A second Ctrl-C quits, but is no answer.
            Some(Overlay::Question(Question::SaveBeforeQuitting)) => {
                return self.end_with_file_as_saved();
            }
            Some(Overlay::Editor(editor)) => self.cancel_editor(*editor),
            Some(Overlay::Help(_) | Overlay::Prompt(_) | Overlay::Question(_)) | None => {}
        }
        if self.quits_after_save && self.is_exporting() {
            self.parting_notice =
                Some("the save was cancelled, and may not have finished".to_owned());
            self.cancel_export();
        }
        self.quits_after_save = true;
        self.continue_quitting();
    }

    /// Goes on with a request to quit, if there is one. Call it when a save has succeeded.
    pub(super) fn continue_quitting(&mut self) {
        if !self.quits_after_save {
            return;
        }
        if self.is_exporting() {
            self.show_message("Quitting when the save is done; q cancels the save, and quits now");
        } else if self.document.pending_save.is_some() {
            self.show_message("Quitting when the save is done");
        } else if self.has_unsaved_text() {
            self.quits_after_save = false;
            self.overlay = Some(Overlay::Question(Question::SaveBeforeQuitting));
        } else {
            self.end_with(self.requested_rolls());
        }
    }

    pub(super) fn quit_without_saving(&mut self) {
        self.drops_unsaved_text = true;
        self.end_with_file_as_saved();
    }

    /// The text that the closed screen would lose, unless the user has agreed to that.
    pub(in crate::tui) fn text_to_rescue(&self) -> Option<String> {
        (self.has_unsaved_text() && !self.drops_unsaved_text).then(|| self.text())
    }

    fn end_with_file_as_saved(&mut self) {
        let mut shown = self.requested_rolls();
        if let Shown::Sheet(sheet, Some(file)) = &mut shown
            && let Some(saved) = &file.sheet
        {
            *sheet = saved.clone();
        }
        self.end_with(shown);
    }

    fn requested_rolls(&self) -> Shown {
        let Some(sheet) = self.requested.sheet.clone() else {
            return Shown::Rolls(self.requested.rolls.to_vec());
        };
        let file = self.document.file.clone();
        Shown::Sheet(
            sheet,
            file.filter(|_| self.document.on_disk != OnDisk::Missing),
        )
    }

    fn end_with(&mut self, shown: Shown) {
        self.ending = Some(Ending::Quit(shown));
    }
}
