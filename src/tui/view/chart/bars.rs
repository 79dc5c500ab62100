//! Draws single bars, to an eighth of a row, and makes them selectable.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{BarSlots, Canvas};
use crate::report::Answer;
use crate::tui::app::ClickTarget;
use crate::tui::jobs::NumberScene;
use crate::tui::view::canvas::with_columns;

impl BarSlots {
    /// Whether each bar holds the selected outcome or a part of the selected range.
    pub(in crate::tui::view) fn selected_bars(
        &self,
        canvas: &Canvas<'_>,
        scene: &NumberScene,
    ) -> Vec<bool> {
        let selection = &canvas.app.main.selection;
        let selected_bar = self.bins.bar_of(selection.outcome(scene));
        let selected_range = selection.range(scene);
        let is_selected = |bar| {
            let sums = self.bins.sums(bar);
            selected_bar == Some(bar)
                || selected_range.is_some_and(|range| range.bounds().overlaps(sums))
        };
        (0..self.bins.len).map(is_selected).collect()
    }

    /// Draws the bar with index `bar`, `rows_high` rows up from the foot of `area`.
    pub(in crate::tui::view) fn draw_bar(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        bar: usize,
        rows_high: f64,
        style: Style,
    ) {
        let columns = self.bar_columns(bar);
        let area = with_columns(area, columns.start, columns.len() as u16);
        canvas.draw_vertical_bar(area, rows_high, style);
    }

    /// Makes each bar's slot clickable in the rows of `area`. A click selects the middle one of
    /// `answer`'s outcomes in that bar, or the bar's first sum if it has none.
    pub(in crate::tui::view) fn add_click_targets(
        &self,
        canvas: &mut Canvas<'_>,
        answer: &Answer,
        area: Rect,
    ) {
        let table = answer.distribution.table();
        for bar in 0..self.bins.len {
            let sums = self.bins.sums(bar);
            let indices = table.indices(sums);
            let outcome = if indices.is_empty() {
                sums.low
            } else {
                table.value(indices.start.midpoint(indices.end - 1))
            };
            let slot = with_columns(area, self.slot_columns(bar).start, self.width);
            canvas
                .geometry
                .add_click_target(slot, ClickTarget::outcome(outcome));
        }
    }
}
