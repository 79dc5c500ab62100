//! Pinning rolls to compare, choosing the live one, and removing it.

use super::App;
use crate::error;
use crate::notation::rolls::MAX_ROLLS;
use crate::sheet::Sheet;
use crate::tui::Direction;
use crate::tui::jobs::RollSet;
use crate::tui::keymap::actions::CompareAction;

pub(super) const ONLY_ONE_ROLL: &str = "There is only one roll; p pins a copy to compare with";

impl App {
    pub(in crate::tui) fn has_several_rolls(&self) -> bool {
        self.requested.rolls.len() > 1
    }

    pub(super) fn act_on_comparison(&mut self, action: CompareAction) {
        let done = match action {
            CompareAction::Pin => self.pin_live_roll(),
            CompareAction::ChooseRoll(direction) => self.choose_next_roll(direction),
            CompareAction::Remove => self.remove_live_roll(),
        };
        if let Err(reason) = done {
            self.show_error(reason);
        }
    }

    fn pin_live_roll(&mut self) -> Result<(), String> {
        if self.requested.rolls.len() >= MAX_ROLLS {
            return Err(format!("The limit is {MAX_ROLLS} rolls at once"));
        }
        let roll = self.requested.live().clone();
        if self.has_sheet() {
            self.requested = self.start_sheet_change(Sheet::with_pinned)?;
            self.show_message("Pinned a copy as the last line, with its knobs held where they are");
        } else {
            self.show_message(format!(
                "Pinned {roll}. Now change the live roll with the arrows, or with e"
            ));
            self.requested.rolls_mut().push(roll);
        }
        self.main.is_alone = false;
        self.request_scene();
        Ok(())
    }

    fn choose_next_roll(&mut self, direction: Direction) -> Result<(), String> {
        if !self.has_several_rolls() {
            return Err(ONLY_ONE_ROLL.to_owned());
        }
        self.choose_roll(direction.cycle(self.requested.live_index, self.requested.rolls.len()));
        Ok(())
    }

    /// An index past the end stands for the last roll.
    pub(super) fn choose_roll(&mut self, index: usize) {
        self.request_rolls(self.requested.clone().with_live(index));
    }

    fn remove_live_roll(&mut self) -> Result<(), String> {
        if !self.has_several_rolls() {
            return Err(ONLY_ONE_ROLL.to_owned());
        }
        let removed = self.requested.live().clone();
        if self.has_sheet() {
            // So that the pane sees the removal as a change, and can undo it.
            self.updated_pane();
            let roll_set = self.start_sheet_change(Sheet::without_roll)?;
            self.request_rolls(roll_set);
            self.show_message(format!(
                "Removed {}; e and then Ctrl-U brings it back",
                removed.name()
            ));
        } else {
            let mut roll_set = self.requested.clone();
            let live_index = roll_set.live_index;
            roll_set.rolls_mut().remove(live_index);
            self.show_message(format!("Removed {removed}; e and then ↑ recalls it"));
            self.add_to_history(removed.editable_text());
            self.request_rolls(roll_set.with_live(live_index));
        }
        Ok(())
    }

    /// Returns the rolls to request. `change` gets the index of the live roll.
    fn start_sheet_change(
        &mut self,
        change: fn(&Sheet, usize) -> error::Result<Sheet>,
    ) -> Result<RollSet, String> {
        self.check_no_draft()?;
        let sheet = self
            .requested
            .sheet
            .as_ref()
            .expect("without a draft, the rolls are the sheet's");
        let changed = change(sheet, self.requested.live_index)
            .map_err(|error| format!("Not changed: {error}"))?;
        // Otherwise the line that is left in the shell keeps the change.
        if self.document.has_origin() {
            self.start_change();
        }
        Ok(self.requested.with_sheet(changed))
    }
}
