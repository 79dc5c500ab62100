//! Choosing how the rolls are drawn, and how the panels share the screen.

use super::compare::ONLY_ONE_ROLL;
use super::{App, Panel, Split};
use crate::report::chart::MAX_ROLLS_ON_ONE_CHART;
use crate::tui::jobs::Arrangement;
use crate::tui::keymap::actions::ArrangeAction;

impl App {
    /// That of the requested rolls. The scene follows it.
    pub(in crate::tui) fn arrangement(&self) -> Arrangement {
        if !self.has_several_rolls() {
            Arrangement::Shared
        } else if self.main.is_alone {
            Arrangement::Alone
        } else if self.wants_strips() {
            Arrangement::Strips
        } else {
            Arrangement::Shared
        }
    }

    fn wants_strips(&self) -> bool {
        let are_many = self.requested.rolls.len() > MAX_ROLLS_ON_ONE_CHART;
        self.main.chose_strips.unwrap_or(are_many)
    }

    pub(super) fn arrange(&mut self, action: ArrangeAction) {
        match action {
            ArrangeAction::NextSplit => self.next_split(),
            ArrangeAction::ToggleStrips | ArrangeAction::ToggleAlone
                if !self.has_several_rolls() =>
            {
                self.show_error(ONLY_ONE_ROLL);
            }
            ArrangeAction::ToggleStrips => {
                self.main.chose_strips = Some(self.arrangement() != Arrangement::Strips);
                self.set_alone(false);
            }
            ArrangeAction::ToggleAlone => self.set_alone(!self.main.is_alone),
        }
    }

    fn set_alone(&mut self, is_alone: bool) {
        self.main.is_alone = is_alone;
        self.main.split = Split::Both;
        self.request_scene();
    }

    /// For a line over the live roll's bars, which a strip has no room for.
    pub(super) fn leave_strips(&mut self) {
        if self.arrangement() == Arrangement::Strips {
            self.set_alone(true);
        }
    }

    fn next_split(&mut self) {
        let mut split = self.main.split.next();
        // Strips have the whole width already, unless another panel is open.
        if split == Split::ChartAlone
            && self.arrangement() == Arrangement::Strips
            && matches!(self.main.panel, Panel::Table)
        {
            split = split.next();
        }
        self.main.split = split;
    }
}
