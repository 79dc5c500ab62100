//! Pinning rolls to compare, choosing the live one, and removing it.

use super::App;
use crate::notation::input::MAX_ROLLS;
use crate::tui::keymap::actions::{CompareAction, Direction};

const ONLY_ONE_ROLL: &str = "There is only one roll; p pins a copy to compare with";

impl App {
    pub(in crate::tui) fn has_several_rolls(&self) -> bool {
        self.requested.rolls.len() > 1
    }

    pub(super) fn act_on_comparison(&mut self, action: CompareAction) {
        match action {
            CompareAction::Pin => self.pin_live_roll(),
            CompareAction::NextRoll => self.choose_next_roll(),
            CompareAction::Remove => self.remove_live_roll(),
        }
    }

    fn pin_live_roll(&mut self) {
        if self.requested.rolls.len() >= MAX_ROLLS {
            return self.show_error(format!("The limit is {MAX_ROLLS} rolls at once"));
        }
        let roll = self.requested.live().clone();
        self.show_message(format!(
            "Pinned {roll}. Now change the live roll with the arrows, or with e"
        ));
        self.requested.rolls.push(roll);
        self.request_scene();
    }

    fn choose_next_roll(&mut self) {
        if !self.has_several_rolls() {
            return self.show_error(ONLY_ONE_ROLL);
        }
        let mut roll_set = self.requested.clone();
        roll_set.live_index = Direction::Next.cycle(roll_set.live_index, roll_set.rolls.len());
        self.request_rolls(roll_set);
    }

    fn remove_live_roll(&mut self) {
        if !self.has_several_rolls() {
            return self.show_error(ONLY_ONE_ROLL);
        }
        let mut roll_set = self.requested.clone();
        let removed = roll_set.rolls.remove(roll_set.live_index);
        roll_set.live_index = roll_set.live_index.min(roll_set.rolls.len() - 1);
        self.show_message(format!("Removed {removed}; e and then ↑ recalls it"));
        self.add_to_history(removed.editable_text());
        self.request_rolls(roll_set);
    }
}
