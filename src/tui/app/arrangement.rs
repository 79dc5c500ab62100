//! Choosing how the rolls are drawn, and how the panels share the screen.

use super::compare::ONLY_ONE_ROLL;
use super::{App, Panel, Split};
use crate::report::NO_OUTCOMES;
use crate::report::chart::MAX_ROLLS_ON_ONE_CHART;
use crate::sheet::{Kind, Roll};
use crate::tui::jobs::{Arrangement, SceneChart};
use crate::tui::keymap::actions::ArrangeAction;

impl App {
    /// Stacked bars count as strips, and a heat map as one chart.
    pub(in crate::tui) fn arrangement(&self) -> Arrangement {
        let requested = self.requested_arrangement();
        match self.chart() {
            Some(SceneChart::Names(scene))
                if scene.peers.len() > 1 && requested != Arrangement::Alone =>
            {
                Arrangement::Strips
            }
            Some(SceneChart::Names(scene)) if scene.peers.len() > 1 => Arrangement::Alone,
            Some(SceneChart::Names(_) | SceneChart::HeatMap(_) | SceneChart::Empty(_)) => {
                Arrangement::Shared
            }
            Some(SceneChart::Numbers(_)) | None => requested,
        }
    }

    /// The arrangement to ask of the next scene, should its rolls be numbers.
    pub(super) fn requested_arrangement(&self) -> Arrangement {
        let peer_count = self.peer_count();
        if peer_count == 1 {
            Arrangement::Shared
        } else if self.main.is_alone {
            Arrangement::Alone
        } else if self
            .main
            .chose_strips
            .unwrap_or(peer_count > MAX_ROLLS_ON_ONE_CHART)
        {
            Arrangement::Strips
        } else {
            Arrangement::Shared
        }
    }

    /// How many of the requested rolls are of the live roll's kind, counting that one.
    pub(in crate::tui) fn peer_count(&self) -> usize {
        let kind_of = |roll: &Roll| match roll.kind() {
            Kind::TrueOrFalse => Kind::Number,
            kind => kind,
        };
        let live_kind = kind_of(self.requested.live());
        self.requested
            .rolls
            .iter()
            .filter(|roll| kind_of(roll) == live_kind)
            .count()
    }

    /// Why the action does not apply to the rolls on the screen. `None` if it does.
    fn obstacle_to(&self, action: ArrangeAction) -> Option<&'static str> {
        use ArrangeAction::{NextSplit, ToggleAlone, ToggleStrips};

        Some(match (action, self.chart()) {
            (_, Some(SceneChart::Empty(_))) => NO_OUTCOMES,
            (NextSplit, Some(SceneChart::HeatMap(_))) => "The map has the whole width already",
            (NextSplit, Some(SceneChart::Names(scene))) if !scene.is_stacked => {
                "The bars have the whole width already"
            }
            (NextSplit, _) => return None,
            _ if !self.has_several_rolls() => ONLY_ONE_ROLL,
            _ if self.peer_count() == 1 => {
                "No other roll has outcomes of this kind; c goes to the others"
            }
            (_, Some(SceneChart::HeatMap(_))) => {
                "A map shows one roll; t compares the rolls by a field"
            }
            (ToggleStrips, Some(SceneChart::Names(_))) => {
                "Rolls of names are always stacked; a shows the live roll alone"
            }
            (ToggleStrips | ToggleAlone, _) => return None,
        })
    }

    pub(super) fn arrange(&mut self, action: ArrangeAction) {
        if let Some(obstacle) = self.obstacle_to(action) {
            return self.show_error(obstacle);
        }
        match action {
            ArrangeAction::NextSplit => self.next_split(),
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
            && !matches!(self.chart(), Some(SceneChart::Names(_)))
            && matches!(self.main.panel, Panel::Table)
        {
            split = split.next();
        }
        self.main.split = split;
    }
}
