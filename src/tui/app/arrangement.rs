//! Choosing how several rolls are drawn, and how the chart and the panel share the screen.

use super::document::ONLY_ONE_ROLL;
use super::{Document, MainState, SceneChange, Split, Update};
use crate::report::NO_OUTCOMES;
use crate::tui::jobs::{Arrangement, Scene, SceneChart};
use crate::tui::keymap::actions::ArrangeAction;

impl MainState {
    /// How the rolls of `scene` are drawn. Stacked bars count as strips, and a heat map as one
    /// chart.
    pub(super) fn arrangement(&self, document: &Document, scene: Option<&Scene>) -> Arrangement {
        let requested = self.requested_arrangement(document);
        match scene.map(|scene| &scene.chart) {
            Some(SceneChart::Names(scene)) if scene.peers.len() > 1 => match requested {
                Arrangement::Alone => Arrangement::Alone,
                Arrangement::Shared | Arrangement::Strips => Arrangement::Strips,
            },
            Some(SceneChart::Names(_) | SceneChart::HeatMap(_) | SceneChart::Empty(_)) => {
                Arrangement::Shared
            }
            Some(SceneChart::Numbers(_)) | None => requested,
        }
    }

    /// The arrangement to ask of the next scene, should its rolls be numbers.
    pub(super) fn requested_arrangement(&self, document: &Document) -> Arrangement {
        let peer_count = document.peer_count();
        if peer_count == 1 {
            Arrangement::Shared
        } else if self.is_alone {
            Arrangement::Alone
        } else if (self.chose_strips).unwrap_or(peer_count > self.view.max_rolls_on_one_chart()) {
            Arrangement::Strips
        } else {
            Arrangement::Shared
        }
    }

    /// Changes the arrangement or the split as `action` asks, or says why that does not apply.
    pub(super) fn arrange(
        &mut self,
        action: ArrangeAction,
        document: &Document,
        scene: Option<&Scene>,
    ) -> Update {
        let chart = scene.map(|scene| &scene.chart);
        if let Some(reason) = reason_to_refuse(action, document, chart) {
            return Update::error(reason);
        }
        let shows_strips = self.arrangement(document, scene) == Arrangement::Strips;
        match action {
            ArrangeAction::NextSplit => {
                self.split = self.split.next();
                // Strips have the whole width already, unless a panel is open.
                if self.split == Split::ChartAlone
                    && shows_strips
                    && !matches!(chart, Some(SceneChart::Names(_)))
                    && self.panel.is_table()
                {
                    self.split = self.split.next();
                }
                Update::default()
            }
            ArrangeAction::ToggleStrips => {
                self.chose_strips = Some(!shows_strips);
                self.set_alone(false)
            }
            ArrangeAction::ToggleAlone => self.set_alone(!self.is_alone),
        }
    }

    fn set_alone(&mut self, is_alone: bool) -> Update {
        self.is_alone = is_alone;
        self.split = Split::Both;
        Update::scene(SceneChange::Changed)
    }

    /// Shows the live roll alone in place of strips, which have no room for a curve or a tally.
    pub(super) fn leave_strips(&mut self, document: &Document, scene: Option<&Scene>) -> Update {
        self.close_whole_panel();
        match self.arrangement(document, scene) {
            Arrangement::Strips => self.set_alone(true),
            Arrangement::Shared | Arrangement::Alone => Update::default(),
        }
    }
}

/// The reason why `action` does not apply to `chart`. `None` if it applies.
fn reason_to_refuse(
    action: ArrangeAction,
    document: &Document,
    chart: Option<&SceneChart>,
) -> Option<&'static str> {
    use ArrangeAction::{NextSplit, ToggleAlone, ToggleStrips};

    Some(match (action, chart) {
        (_, Some(SceneChart::Empty(_))) => NO_OUTCOMES,
        (NextSplit, Some(SceneChart::HeatMap(_))) => "The map has the whole width already",
        (NextSplit, Some(SceneChart::Names(scene))) if !scene.is_stacked => {
            "The bars have the whole width already"
        }
        (NextSplit, _) => return None,
        _ if !document.has_several_rolls() => ONLY_ONE_ROLL,
        _ if document.peer_count() == 1 => {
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
