//! Leaving the document, by quitting or by opening another. Leaving waits for a save that is under
//! way, and asks before it drops typed changes.

use super::{App, Effect, MainState, Overlay, Question};
use crate::gallery::GallerySheet;
use crate::text::with_line_added;
use crate::tui::Ending;

/// Where the user is going.
#[derive(Clone, PartialEq, Eq)]
pub(in crate::tui) enum Departure {
    Quit,
    Open(&'static GallerySheet),
    /// Returns from the gallery to the rolls that were there before.
    Back,
    /// Opens a pasted text that cannot be added to the document.
    Paste(String),
}

#[derive(Default)]
pub(super) struct Leaving {
    /// The departure that follows when the save that is under way has succeeded.
    pub(super) after_save: Option<Departure>,
    pub(super) ending: Option<Ending>,
    /// The text that the screen opened with. The shell's history has it, so it needs no rescue.
    pub(super) opening_text: String,
    has_cancelled_save: bool,
    /// Whether the user has chosen to quit without saving.
    drops_unsaved_text: bool,
}

impl App {
    /// Starts quitting, which may first wait for a save or ask about unsaved text.
    pub(super) fn quit(&mut self) {
        if self.is_page() {
            return;
        }
        match self.overlay.take() {
            // A second Ctrl-C quits, but does not agree to lose the text, which is then rescued.
            Some(Overlay::Question(Question::SaveBeforeLeaving(Departure::Quit))) => {
                return self.end(true);
            }
            Some(Overlay::Editor(editor)) => self.cancel_editor(*editor),
            _ => {}
        }
        if self.leaving.after_save == Some(Departure::Quit) && self.is_exporting() {
            self.leaving.has_cancelled_save = true;
            self.cancel_export();
        }
        self.leave(Departure::Quit);
    }

    /// Quits, and returns the question that must be answered first, if there is one.
    pub(super) fn quit_from_overlay(&mut self) -> Option<Overlay> {
        self.quit();
        self.overlay.take()
    }

    /// Carries out `departure`, once any save is done and the user has decided on unsaved text.
    pub(super) fn leave(&mut self, departure: Departure) {
        self.leaving.after_save = Some(departure);
        self.continue_leaving();
    }

    /// Goes on with a request to leave, if there is one. Call this when a save has succeeded.
    pub(super) fn continue_leaving(&mut self) {
        let Some(departure) = self.leaving.after_save.clone() else {
            return;
        };
        if self.is_exporting() || self.document.is_saving() {
            return self.show_message(match departure {
                Departure::Quit if self.is_exporting() => {
                    "Quitting when the save is done; q cancels the save, and quits now"
                }
                Departure::Quit => "Quitting when the save is done",
                _ => "Opening it when the save is done",
            });
        }
        self.leaving.after_save = None;
        let loses_rolls = self.has_rolls_without_file() && departure != Departure::Quit;
        if self.is_page() {
            // A page keeps what is left, so there is nothing to ask.
            self.effects.push(Effect::Keep(Box::new(self.bookmark())));
            self.depart(departure);
        } else if self.document.has_unsaved_text() || loses_rolls {
            self.overlay = Some(Overlay::Question(Question::SaveBeforeLeaving(departure)));
        } else {
            self.depart(departure);
        }
    }

    pub(super) fn leave_without_saving(&mut self, departure: Departure) {
        if departure == Departure::Quit {
            self.leaving.drops_unsaved_text = true;
            self.end(true);
        } else {
            self.depart(departure);
        }
    }

    /// Quits, or replaces the document and closes everything that belonged to the old one.
    fn depart(&mut self, departure: Departure) {
        let has_scene = self.scene.is_some();
        let update = match &departure {
            Departure::Quit => {
                // The command that is left in the shell opens a lesson at its first step.
                self.restart_lesson();
                return self.end(false);
            }
            Departure::Open(example) => self.document.open_example(example, has_scene),
            Departure::Back => self.document.leave_gallery(has_scene),
            Departure::Paste(text) => self.document.open_text(text.clone(), has_scene),
        };
        self.close_sweep_and_search();
        self.throwing.stop();
        self.throwing.clear();
        self.pane = None;
        self.overlay = None;
        self.main = MainState::new(&self.options);
        self.follow_file();
        self.apply(update);
        if departure != Departure::Back && !self.has_no_rolls() {
            self.edit(|document| document.choose_first_roll());
        }
        if let Departure::Paste(_) = departure {
            self.open_pane();
        }
    }

    /// Tells the host to close the screen. With `drops_changes`, it gets the sheet as last saved.
    fn end(&mut self, drops_changes: bool) {
        self.leaving.ending = Some(Ending::Quit(self.document.rolls_to_reopen(drops_changes)));
    }

    /// Whether rolls were typed or pinned without a file. Only the command that quitting leaves in
    /// the shell keeps those.
    fn has_rolls_without_file(&self) -> bool {
        let is_typing = matches!(self.overlay, Some(Overlay::Editor(_)));
        !self.document.has_file_or_example()
            && (is_typing || !self.history.is_empty() || self.document.has_several_rolls())
    }

    /// Whether the screen wants to close.
    pub fn has_ended(&self) -> bool {
        self.leaving.ending.is_some()
    }

    pub fn take_ending(&mut self) -> Option<Ending> {
        self.leaving.ending.take()
    }

    /// What the host should tell the user once the screen has closed.
    pub fn parting_notice(&self) -> Option<&'static str> {
        let notice = "the save was cancelled, and may not have finished";
        self.leaving.has_cancelled_save.then_some(notice)
    }

    /// The text that closing the screen would lose, unless the user has agreed to lose it.
    /// `has_quit` is false if the host closes the screen, as after a signal.
    pub fn text_to_rescue(&self, has_quit: bool) -> Option<String> {
        let mut text = self.document.text();
        if let Some(Overlay::Editor(editor)) = &self.overlay
            && editor.error.is_some()
        {
            text = with_line_added(&text, editor.line.value());
        }
        let loses_rolls =
            !has_quit && self.has_rolls_without_file() && text != self.leaving.opening_text;
        let is_unsaved = self.document.has_unsaved_text() || loses_rolls;
        if self.leaving.drops_unsaved_text || !is_unsaved {
            return None;
        }
        // The rescued sheet should open without `--for`.
        let sheet = self.document.rolls().sheet.as_ref();
        let whole = sheet.filter(|sheet| sheet.text() == text);
        let standalone = whole.and_then(|sheet| sheet.with_outside_knobs_written_in().ok());
        Some(standalone.map_or(text, |sheet| sheet.text().to_owned()))
    }
}
