//! Drawing the good rolls of a stored sheet that also has refused ones.
//!
//! Its whole text is then a [`Draft`], and nothing may edit the text of the requested rolls.

use super::App;
use super::document::Draft;
use crate::error::Error;
use crate::sheet::{KnobValue, PartialSheet};
use crate::tui::keymap::actions::{CompareAction, MainAction};

impl App {
    /// Takes a text that was loaded, or that is being mended since. If none of its rolls is good,
    /// the scene stays as it is.
    pub(crate) fn request_good_rolls(&mut self, partial: PartialSheet) {
        let mut left_out = partial.left_out;
        if let Some(sheet) = partial.good_rolls {
            self.pause_sweep();
            self.request_new_edition(sheet);
        } else {
            left_out.clear();
            self.drop_scene_requests();
        }
        self.document.skips_refused_rolls = true;
        self.document.draft = partial.error.map(|error| Draft {
            text: partial.text,
            error: Some(error),
            left_out,
        });
    }

    /// Goes on without a roll that was refused when it was computed.
    pub(super) fn skip_refused_roll(&mut self, index: usize, error: Error) {
        let mut partial = self.partial_sheet();
        partial.leave_out_roll(index, error);
        self.request_good_rolls(partial);
    }

    fn partial_sheet(&self) -> PartialSheet {
        let draft = self.document.draft.as_ref();
        PartialSheet {
            text: self.text(),
            good_rolls: self.requested.sheet.clone(),
            error: self.document.draft_error().cloned(),
            left_out: draft.map_or_else(Vec::new, |draft| draft.left_out.clone()),
        }
    }

    /// The chosen knob, if some rolls are left out and the live one takes it from its declaration.
    pub(super) fn knob_of_partial_sheet(&self) -> Option<&KnobValue> {
        let is_partial = self.document.draft.is_some() && !self.document.is_ahead_of_rolls();
        let knob = self.chosen_knob().filter(|_| is_partial)?;
        let settings = self.requested.live().name_in_parts().settings;
        let is_overridden = settings.iter().any(|(name, _)| *name == knob.name);
        (!is_overridden).then_some(knob)
    }

    /// The rolls that were left out are tried again, since they may work with this value.
    pub(super) fn turn_knob_of_partial_sheet(&mut self, name: &str, value: i64) {
        let mut partial = self.partial_sheet();
        match partial.set_knob(name, value) {
            Ok(()) => self.request_good_rolls(partial),
            Err(error) => self.show_error(format!("Not changed: {error}")),
        }
    }

    /// Whether nothing is drawn, and nothing is being computed. The requested rolls then mean
    /// nothing.
    pub(in crate::tui) fn has_no_rolls(&self) -> bool {
        self.scene.is_none() && !self.is_waiting()
    }

    /// A sweep parses the text of the requested rolls again, so that must be the whole text.
    pub(super) fn check_can_sweep(&self) -> Result<(), String> {
        if self.document.skips_refused_rolls && self.document.draft.is_some() {
            return Err("A sweep needs all the rolls; press e to mend the text first".to_owned());
        }
        Ok(())
    }

    /// False for a key that must wait until the text is mended.
    pub(in crate::tui) fn is_usable(&self, action: MainAction) -> bool {
        match action {
            MainAction::OpenEditor | MainAction::OpenHelp | MainAction::Quit => true,
            _ if self.has_no_rolls() => false,
            MainAction::Adjust(_) if self.knob_of_partial_sheet().is_some() => true,
            MainAction::Adjust(_)
            | MainAction::Compare(CompareAction::Pin | CompareAction::Remove) => {
                self.document.draft.is_none()
            }
            MainAction::OpenSweep => self.check_can_sweep().is_ok(),
            _ => true,
        }
    }
}
