//! The outcome, or range of outcomes, that is selected in the chart and the table.

use super::{App, Panel, Split};
use crate::distribution::bounds::Bounds;
use crate::report::rows::OutcomeRows;
use crate::report::{SumRange, View};
use crate::tui::Direction;
use crate::tui::jobs::{Arrangement, NumberScene, Scene, SceneChart};
use crate::tui::keymap::actions::SelectionAction;

/// The table scrolls when the selection comes within this many rows of its edge.
const SCROLL_MARGIN: usize = 2;
/// The rows that a selection takes which is left behind: its own, and one for the gap.
const ROWS_SET_APART: usize = 2;

#[derive(Default)]
pub(in crate::tui) struct Selection {
    /// The outcome that the user chose. It is kept even while the rolls cannot produce it.
    pub(in crate::tui) requested_outcome: Option<i64>,
    /// The outcome that was selected by a random sample, which lasts only as long as its roll.
    sampled_outcome: Option<i64>,
    /// The fixed end of the range, if one is selected.
    pub(in crate::tui) range_anchor: Option<i64>,
    /// The selection's row among the visible rows of the table. `None` centres it.
    table_row: Option<usize>,
    /// Whether the live roll has changed since the user last moved the selection.
    predates_roll: bool,
}

impl Selection {
    /// The possible outcome nearest to the requested one. By default the median, or true. That also
    /// stands in for an impossible outcome which the bulk has left behind.
    pub(in crate::tui) fn outcome(&self, scene: &NumberScene) -> i64 {
        let live = scene.live();
        let default = if live.is_true_or_false() {
            SumRange::TRUE.bounds().low
        } else {
            live.median
        };
        let rows = OutcomeRows::of(scene.compared_answers());
        let requested = self.requested_outcome.unwrap_or(default);
        let nearest = rows.nearest(requested);
        if nearest != requested && self.is_left_behind(scene, nearest) {
            rows.nearest(default)
        } else {
            nearest
        }
    }

    /// Whether the rolls have moved away from the selected `outcome`, so that it lies in a far tail
    /// where the user did not put it.
    fn is_left_behind(&self, scene: &NumberScene, outcome: i64) -> bool {
        let mut answers = scene.compared_answers().iter();
        self.predates_roll
            && !answers.any(|answer| answer.bulk.sums.contains(Bounds::point(outcome)))
    }

    /// Whether the requested outcome is impossible, or left behind.
    pub(in crate::tui) fn is_stranded(&self, scene: &NumberScene) -> bool {
        self.impossible_outcome(scene).is_some() || self.is_left_behind(scene, self.outcome(scene))
    }

    pub(super) fn note_change_of_roll(&mut self) {
        self.predates_roll = true;
    }

    /// The requested outcome, if the rolls cannot produce it.
    pub(in crate::tui) fn impossible_outcome(&self, scene: &NumberScene) -> Option<i64> {
        self.requested_outcome
            .filter(|&requested| requested != self.outcome(scene))
    }

    pub(super) fn requested_or_default(&self, scene: &NumberScene) -> i64 {
        self.requested_outcome
            .unwrap_or_else(|| self.outcome(scene))
    }

    pub(in crate::tui) fn range(&self, scene: &NumberScene) -> Option<SumRange> {
        let anchor = self.range_anchor?;
        Some(SumRange::between(anchor, self.requested_or_default(scene)))
    }

    /// The sums whose chance is asked for: the range, or the outcome in this view.
    pub(in crate::tui) fn sums(&self, scene: &NumberScene, view: View) -> SumRange {
        self.range(scene)
            .unwrap_or_else(|| view.sums(self.outcome(scene)))
    }

    /// The outcomes that a table of `height` rows shows. If the selection is left behind, they are
    /// those around the median, with the selection set apart by a gap, which is `None`.
    pub(in crate::tui) fn visible_outcomes(
        &self,
        scene: &NumberScene,
        height: usize,
    ) -> Vec<Option<i64>> {
        let rows = OutcomeRows::of(scene.compared_answers());
        let window = |outcome: i64, rows_above: usize, height: usize| {
            Vec::from_iter(
                rows.window(outcome, rows_above, height)
                    .into_iter()
                    .map(Some),
            )
        };
        let selected = self.outcome(scene);
        if height <= 2 * ROWS_SET_APART || !self.is_left_behind(scene, selected) {
            return window(selected, self.table_row.unwrap_or(height / 2), height);
        }
        let median = scene.live().median;
        let around_median = window(median, height / 2, height);
        if around_median.contains(&Some(selected)) {
            around_median
        } else if selected < median {
            [&[Some(selected), None], &around_median[ROWS_SET_APART..]].concat()
        } else {
            let kept = around_median.len() - ROWS_SET_APART;
            [&around_median[..kept], &[None, Some(selected)]].concat()
        }
    }

    /// Selects `outcome`, and centres it in the table.
    pub(super) fn select(&mut self, outcome: i64) {
        self.select_at_row(outcome, None);
    }

    pub(super) fn select_at_row(&mut self, outcome: i64, table_row: Option<usize>) {
        self.requested_outcome = Some(outcome);
        self.table_row = table_row;
        self.sampled_outcome = None;
        self.predates_roll = false;
    }

    pub(super) fn select_sampled(&mut self, outcome: i64) {
        self.select(outcome);
        self.sampled_outcome = Some(outcome);
    }

    /// Goes back to the default, if a sample is still selected and is not the end of a range.
    pub(super) fn forget_sampled_outcome(&mut self) {
        if let Some(sampled) = self.sampled_outcome.take()
            && self.requested_outcome == Some(sampled)
            && self.range_anchor.is_none()
        {
            self.requested_outcome = None;
        }
    }

    /// Moves by one row in a table of `height` rows, at least 1. Returns the new outcome.
    fn move_one_row(&mut self, scene: &NumberScene, direction: Direction, height: usize) -> i64 {
        let outcome = self.outcome(scene);
        let visible = self.visible_outcomes(scene, height);
        let row = visible
            .iter()
            .take_while(|&&shown| shown != Some(outcome))
            .count();
        let margin = SCROLL_MARGIN.min((height - 1) / 2);
        let new_row = row
            .saturating_add_signed(direction.sign())
            .clamp(margin, height - 1 - margin);
        let new_outcome =
            OutcomeRows::of(scene.compared_answers()).offset_by(outcome, direction.sign());
        self.select_at_row(new_outcome, Some(new_row));
        new_outcome
    }
}

impl App {
    pub(super) fn act_on_selection(&mut self, action: SelectionAction) {
        match self.chart().cloned() {
            Some(SceneChart::Numbers(scene)) => self.act_on_sums(&scene, action),
            Some(SceneChart::Names(scene)) => self.act_on_names(&scene, action),
            Some(SceneChart::HeatMap(scene)) => self.act_on_cells(&scene, action),
            Some(SceneChart::Empty(_)) | None => {}
        }
    }

    fn act_on_sums(&mut self, scene: &NumberScene, action: SelectionAction) {
        let selection = &mut self.main.selection;
        let outcome = selection.outcome(scene);
        let rows = OutcomeRows::of(scene.compared_answers());
        let height = self.geometry.visible_rows.max(1);
        match action {
            SelectionAction::Row(direction) => {
                let new_outcome = selection.move_one_row(scene, direction, height);
                if new_outcome == outcome {
                    let end = match direction {
                        Direction::Previous => "first",
                        Direction::Next => "last",
                    };
                    self.show_message(format!("{outcome} is the {end} sum in the table"));
                }
            }
            SelectionAction::Page(direction) => {
                self.scroll_panel(self.geometry.rows_in_page(direction))
            }
            SelectionAction::Column(_) => {}
            SelectionAction::First => selection.select(rows.nearest(i64::MIN)),
            SelectionAction::Last => selection.select(rows.nearest(i64::MAX)),
            SelectionAction::ToggleRange if selection.range_anchor.is_some() => {
                selection.range_anchor = None;
            }
            SelectionAction::ToggleRange => {
                selection.range_anchor = Some(outcome);
                selection.requested_outcome = Some(outcome);
                self.show_message(
                    "Move the selection (j k < > g) to stretch the range; Space clears it",
                );
            }
            SelectionAction::FollowMedian => {
                selection.requested_outcome = None;
                selection.table_row = None;
                self.show_message("The selection follows the median");
            }
        }
    }

    /// Scrolls the list of throws if it is open, or else the strips, or else the table.
    pub(super) fn scroll_panel(&mut self, rows: isize) {
        let Some(chart) = self.chart().cloned() else {
            return;
        };
        let shows_strips =
            self.arrangement() == Arrangement::Strips && self.main.split != Split::TableAlone;
        match (chart, &mut self.main.panel) {
            (SceneChart::Numbers(_), Panel::ThrowList(list)) => {
                list.scroll(rows, self.geometry.visible_rows)
            }
            _ if shows_strips => {
                self.choose_roll(self.requested.live_index.saturating_add_signed(rows))
            }
            (SceneChart::Numbers(scene), _) => {
                let outcome = self.main.selection.outcome(&scene);
                let new_outcome =
                    OutcomeRows::of(scene.compared_answers()).offset_by(outcome, rows);
                let table_row = self.main.selection.table_row;
                self.main.selection.select_at_row(new_outcome, table_row);
            }
            (SceneChart::Names(scene), _) => self.main.name_selection.move_by(&scene, rows),
            (SceneChart::HeatMap(scene), _) => self.move_down_in_map(&scene, rows),
            (SceneChart::Empty(_), _) => {}
        }
    }

    /// Keeps the list of throws in step with the live roll and the selection.
    pub(super) fn update_throw_list(&mut self) {
        if let Panel::ThrowList(list) = &mut self.main.panel
            && let Some(scene) = self.scene.as_ref().and_then(Scene::numbers)
        {
            list.update(scene.like_dice(), self.main.selection.outcome(scene));
        }
    }
}
