//! The outcome, or range of outcomes, that is selected in the chart and the table.

use super::{Geometry, Update};
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::LARGEST;
use crate::report::rows::OutcomeRows;
use crate::report::{SumRange, View};
use crate::tui::Direction;
use crate::tui::input::moved;
use crate::tui::jobs::NumberScene;
use crate::tui::keymap::actions::SelectionAction;

pub(super) const HOW_TO_STRETCH_A_RANGE: &str =
    "Move the selection (j k < > g) to stretch the range; Space clears it";

/// The table scrolls when the selection comes within this many rows of its edge.
const SCROLL_MARGIN: usize = 2;
/// The rows for a selection that is left behind in a tail: its own, and one for the gap.
const ROWS_SET_APART: usize = 2;

#[derive(Default)]
pub(in crate::tui) struct SumSelection {
    /// The outcome that the user chose. It is kept even while the rolls cannot produce it.
    pub(in crate::tui) requested_outcome: Option<i64>,
    /// The outcome that a random sample selected, which lasts only as long as its roll.
    sampled_outcome: Option<i64>,
    /// The fixed end of the range, if one is selected.
    pub(in crate::tui) range_anchor: Option<i64>,
    /// The selection's row among the visible rows of the table. `None` centres it.
    table_row: Option<usize>,
    /// Whether the live roll has changed since the user last moved the selection.
    predates_roll: bool,
}

impl SumSelection {
    /// The selected outcome: the possible one nearest to the request, by default the median or
    /// true. The default also replaces an impossible request that [`Self::is_left_behind`].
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

    /// Whether the user made the selection, and not the default or a throw.
    pub(super) fn is_chosen(&self) -> bool {
        self.range_anchor.is_some() || self.requested_outcome != self.sampled_outcome
    }

    /// Whether the requested outcome is impossible, or left behind.
    pub(in crate::tui) fn is_stranded(&self, scene: &NumberScene) -> bool {
        self.impossible_outcome(scene).is_some() || self.is_left_behind(scene, self.outcome(scene))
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
        let window = |outcome: i64, rows_above: usize| {
            let outcomes = rows.window(outcome, rows_above, height);
            Vec::from_iter(outcomes.into_iter().map(Some))
        };
        let selected = self.outcome(scene);
        if height <= 2 * ROWS_SET_APART || !self.is_left_behind(scene, selected) {
            return window(selected, self.table_row.unwrap_or(height / 2));
        }
        let median = scene.live().median;
        let around_median = window(median, height / 2);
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

    /// Records that the live roll has changed. A selection that a sample made goes back to the
    /// default, unless it is the end of a range.
    pub(super) fn note_change_of_roll(&mut self) {
        self.predates_roll = true;
        if self.sampled_outcome.take() == self.requested_outcome && self.range_anchor.is_none() {
            self.requested_outcome = None;
        }
    }

    /// Moves by one row in a table of `height` rows, at least 1. Returns false at its end.
    fn move_one_row(&mut self, scene: &NumberScene, direction: Direction, height: usize) -> bool {
        let outcome = self.outcome(scene);
        let visible = self.visible_outcomes(scene, height);
        let row = visible.iter().position(|&shown| shown == Some(outcome));
        let margin = SCROLL_MARGIN.min((height - 1) / 2);
        let row = row.unwrap_or(visible.len());
        self.table_row = Some(moved(row, direction.sign(), height - 1 - margin).max(margin));
        self.move_by(scene, direction.sign());
        self.requested_outcome != Some(outcome)
    }

    /// Moves down by `rows`, or up if that is negative, and scrolls the table with the selection.
    pub(super) fn move_by(&mut self, scene: &NumberScene, rows: isize) {
        let outcome =
            OutcomeRows::of(scene.compared_answers()).offset_by(self.outcome(scene), rows);
        self.select_at_row(outcome, self.table_row);
    }

    /// Moves or resets the selection, or starts or clears a range, as a key asks.
    pub(super) fn act(
        &mut self,
        action: SelectionAction,
        scene: &NumberScene,
        geometry: &Geometry,
    ) -> Update {
        let outcome = self.outcome(scene);
        let rows = OutcomeRows::of(scene.compared_answers());
        match action {
            SelectionAction::Row(direction) => {
                if !self.move_one_row(scene, direction, geometry.visible_rows.max(1)) {
                    let end = match direction {
                        Direction::Previous => "first",
                        Direction::Next => "last",
                    };
                    return Update::message(format!("{outcome} is the {end} sum in the table"));
                }
            }
            SelectionAction::Column(_) => {}
            SelectionAction::First => self.select(rows.nearest(i64::MIN)),
            SelectionAction::Last => self.select(rows.nearest(i64::MAX)),
            SelectionAction::ToggleRange if self.range_anchor.is_some() => self.range_anchor = None,
            SelectionAction::ToggleRange => {
                self.range_anchor = Some(outcome);
                self.requested_outcome = Some(outcome);
                return Update::message(HOW_TO_STRETCH_A_RANGE);
            }
            SelectionAction::ResetToDefault => {
                self.requested_outcome = None;
                self.sampled_outcome = None;
                self.table_row = None;
                return Update::message("The selection follows the median");
            }
        }
        Update::default()
    }
}

/// `value`, or the nearest that a roll can have.
pub(super) fn within_limits(value: i64) -> i64 {
    value.clamp(-LARGEST, LARGEST)
}

/// The outcome to select for typed `sums`, and the cumulative view that an open end stands for.
pub(super) fn cumulative_view_of(sums: SumRange) -> (i64, Option<View>) {
    let outcome = sums.to.or(sums.from).expect("a parsed range has an end");
    let mut views = [View::AtLeast, View::AtMost].into_iter();
    (outcome, views.find(|view| view.sums(outcome) == sums))
}
