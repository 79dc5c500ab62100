//! Pinning a copy of the live roll to compare with, and removing the live roll.

use super::Document;
use crate::error;
use crate::notation::rolls::MAX_ROLLS;
use crate::sheet::Sheet;
use crate::tui::Direction;
use crate::tui::app::{SceneChange, Update};
use crate::tui::jobs::RollSet;

pub(in crate::tui::app) const ONLY_ONE_ROLL: &str =
    "There is only one roll; p pins a copy to compare with";

impl Document {
    pub(in crate::tui::app) fn pin_live_roll(&mut self) -> Update {
        if self.rolls.rolls.len() >= MAX_ROLLS {
            return Update::error(format!("The limit is {MAX_ROLLS} rolls at once"));
        }
        let update = Update {
            adds_rolls: true,
            ..Update::scene(SceneChange::Changed)
        };
        if !self.has_sheet() {
            let roll = self.rolls.live().clone();
            let message =
                format!("Pinned {roll}. Now change the live roll with the arrows, or with e");
            self.rolls.rolls_mut().push(roll);
            return update.with_message(message);
        }
        match self.edited_sheet(Sheet::with_pinned) {
            Ok(rolls) => self.rolls = rolls,
            Err(reason) => return Update::error(reason),
        }
        update.with_message("Pinned a copy as the last line, with its knobs held where they are")
    }

    pub(in crate::tui::app) fn choose_next_roll(&mut self, direction: Direction) -> Update {
        if !self.has_several_rolls() {
            return Update::error(ONLY_ONE_ROLL);
        }
        self.choose_roll(direction.cycle(self.rolls.live_index, self.rolls.rolls.len()))
    }

    /// Removes the live roll, which must not be the only one.
    pub(in crate::tui::app) fn remove_live_roll(&mut self, undo_key: &str) -> Update {
        let removed = self.rolls.live().clone();
        if !self.has_sheet() {
            let mut rolls = self.rolls.clone();
            let live_index = rolls.live_index;
            rolls.rolls_mut().remove(live_index);
            let update = self.set_rolls(rolls.with_live(live_index));
            return update.with_message(format!("Removed {removed}; e and then ↑ recalls it"));
        }
        let name = removed.name();
        let message = format!("Removed {name}; e and then {undo_key} brings it back");
        match self.edited_sheet(Sheet::without_roll) {
            Ok(rolls) => self.set_rolls(rolls).with_message(message),
            Err(reason) => Update::error(reason),
        }
    }

    /// Returns the rolls of the sheet after `edit`, which gets the index of the live roll, and
    /// records that the text is about to change.
    fn edited_sheet(
        &mut self,
        edit: fn(&Sheet, usize) -> error::Result<Sheet>,
    ) -> Result<RollSet, String> {
        self.check_no_draft()?;
        let sheet = self.rolls.sheet.as_ref();
        let sheet = sheet.expect("without a draft, the rolls are the sheet's");
        let edited =
            edit(sheet, self.rolls.live_index).map_err(|error| format!("Not changed: {error}"))?;
        // Without an origin, the command that is left in the shell keeps the change.
        if self.has_file_or_example() {
            self.start_change();
        }
        Ok(self.rolls.with_sheet(edited))
    }
}
