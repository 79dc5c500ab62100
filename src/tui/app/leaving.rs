//! Leaving the sheet, by quitting or for another. That waits for a save, and asks before it drops
//! typed changes.

use super::document::OnDisk;
use super::{App, Overlay, Question};
use crate::gallery::GallerySheet;
use crate::text::with_line_added;
use crate::tui::{Ending, Origin, Shown};

/// Where the user is going.
#[derive(Clone, PartialEq, Eq)]
pub(in crate::tui) enum Departure {
    Quit,
    Open(&'static GallerySheet),
    /// From the gallery, to the rolls that were there before.
    Back,
    /// To a text that cannot be added to the one on the screen.
    Paste(String),
}

impl App {
    pub(super) fn quit(&mut self) {
        match self.overlay.take() {
            // A second Ctrl-C quits, but is no answer.
            Some(Overlay::Question(Question::SaveBeforeLeaving(Departure::Quit))) => {
                return self.end_with_file_as_saved();
            }
            Some(Overlay::Editor(editor)) => self.cancel_editor(*editor),
            Some(
                Overlay::Help(_) | Overlay::Fraction(_) | Overlay::Prompt(_) | Overlay::Question(_),
            )
            | None => {}
        }
        if self.after_save == Some(Departure::Quit) && self.is_exporting() {
            self.parting_notice =
                Some("the save was cancelled, and may not have finished".to_owned());
            self.cancel_export();
        }
        self.leave(Departure::Quit);
    }

    pub(super) fn leave(&mut self, departure: Departure) {
        self.after_save = Some(departure);
        self.continue_leaving();
    }

    /// Goes on with a request to leave, if there is one. Call it when a save has succeeded.
    pub(super) fn continue_leaving(&mut self) {
        let Some(departure) = self.after_save.clone() else {
            return;
        };
        if self.is_exporting() || self.document.pending_save.is_some() {
            return self.show_message(match departure {
                Departure::Quit if self.is_exporting() => {
                    "Quitting when the save is done; q cancels the save, and quits now"
                }
                Departure::Quit => "Quitting when the save is done",
                Departure::Open(_) | Departure::Back | Departure::Paste(_) => {
                    "Opening it when the save is done"
                }
            });
        }
        self.after_save = None;
        if self.would_lose_text(&departure) {
            self.overlay = Some(Overlay::Question(Question::SaveBeforeLeaving(departure)));
        } else {
            self.depart(departure);
        }
    }

    fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Quit => self.end_with(self.requested_rolls()),
            Departure::Open(example) => self.open_gallery_sheet(example),
            Departure::Back => self.return_from_gallery(),
            Departure::Paste(text) => self.open_pasted_text(text),
        }
    }

    fn would_lose_text(&self, departure: &Departure) -> bool {
        self.has_unsaved_text() || (self.needs_shell_line() && *departure != Departure::Quit)
    }

    /// Rolls that were typed or pinned without a file stay in the shell's line, but only on
    /// quitting.
    fn needs_shell_line(&self) -> bool {
        let is_typing = matches!(self.overlay, Some(Overlay::Editor(_)));
        !self.document.has_origin()
            && (is_typing || !self.history.is_empty() || self.has_several_rolls())
    }

    pub(super) fn leave_without_saving(&mut self, departure: Departure) {
        if departure == Departure::Quit {
            self.drops_unsaved_text = true;
            self.end_with_file_as_saved();
        } else {
            self.depart(departure);
        }
    }

    /// The text that the closed screen would lose, unless the user has agreed to that.
    pub fn text_to_rescue(&self, has_quit: bool) -> Option<String> {
        let mut text = self.text();
        if let Some(Overlay::Editor(editor)) = &self.overlay
            && editor.error.is_some()
        {
            text = with_line_added(&text, editor.line.value());
        }
        let lacks_shell_line = !has_quit && self.needs_shell_line() && text != self.opening_text;
        if self.drops_unsaved_text || !(self.has_unsaved_text() || lacks_shell_line) {
            return None;
        }
        // It should open without `--for`.
        let sheet = self.requested.sheet.as_ref();
        let whole = sheet.filter(|sheet| sheet.text() == text);
        let standalone = whole.and_then(|sheet| sheet.with_variations_written_in().ok());
        Some(standalone.map_or(text, |sheet| sheet.text().to_owned()))
    }

    fn end_with_file_as_saved(&mut self) {
        let mut shown = self.requested_rolls();
        if let Shown::Sheet(sheet, Origin::File(file)) = &mut shown
            && let Some(saved) = &file.sheet
        {
            *sheet = saved.clone();
        }
        self.end_with(shown);
    }

    fn requested_rolls(&self) -> Shown {
        let Some(mut sheet) = self.requested.sheet.clone() else {
            return Shown::Rolls(self.requested.rolls.to_vec());
        };
        let mut origin = match (&self.document.file, self.document.example) {
            (Some(file), _) if self.document.on_disk != OnDisk::Missing => {
                Origin::File(file.clone())
            }
            (None, Some(example)) => Origin::Gallery(example),
            (Some(_), _) | (None, None) => Origin::Text,
        };
        // The rolls on the screen lack some of the text, so only the file can open it again.
        if let (Some(_), Origin::File(file)) = (&self.document.draft, &mut origin) {
            let mut saved = file.sheet.get_or_insert_with(|| sheet.clone()).clone();
            for knob in sheet.knobs_turned_since(&saved) {
                let _ = saved.set_knob(&knob.name, knob.value);
            }
            sheet = saved;
        }
        Shown::Sheet(sheet, origin)
    }

    fn end_with(&mut self, shown: Shown) {
        self.ending = Some(Ending::Quit(shown));
    }
}
