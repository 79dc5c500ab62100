//! The horizontal axis: its ticks and labels, and the marks of the selection.

use ratatui::layout::Rect;

use super::{BarSlots, Canvas};
use crate::report::numbers;
use crate::tui::jobs::NumberScene;
use crate::tui::view::axes::AXIS_HEIGHT;

/// The most bars that each get a label, if there is room.
const MAX_BARS_TO_LABEL_ALL: usize = 12;
const LABEL_GAP: f64 = 2.0;

impl BarSlots {
    /// Draws the axis and marks the selection on it. An `axis_area` of one row gets only labels.
    pub(in crate::tui::view) fn draw_axis(
        &self,
        canvas: &mut Canvas<'_>,
        scene: &NumberScene,
        plot_area: Rect,
        axis_area: Rect,
    ) {
        let sums = self.bins.tick_sums(self.min_bars_between_ticks());
        let tick = |sum| (self.column_of(sum), sum.to_string());
        canvas.draw_horizontal_axis(plot_area, axis_area, sums.into_iter().map(tick));

        if axis_area.height < AXIS_HEIGHT {
            return;
        }
        let axis_row = axis_area.y;
        let style = canvas.selection_style(scene);
        let selection = &canvas.app.main.selection;
        if let Some(range) = selection.range(scene) {
            let is_in_range = |&bar: &usize| range.bounds().overlaps(self.bins.sums(bar));
            for bar in (0..self.bins.len).filter(is_in_range) {
                let slot = self.slot_columns(bar);
                let line = "━".repeat(slot.len());
                canvas.buffer.set_string(slot.start, axis_row, line, style);
            }
        }
        let selected = selection.outcome(scene);
        let (column, pointer) = match self.bins.bar_of(selected) {
            Some(bar) => (self.middle_column(bar), "▲"),
            None if self.bins.position(selected) < 0.0 => (plot_area.left(), "◀"),
            None => (plot_area.right() - 1, "▶"),
        };
        canvas.buffer.set_string(column, axis_row, pointer, style);
    }

    /// The least distance between ticks, in bars, at which their labels do not touch.
    fn min_bars_between_ticks(&self) -> f64 {
        let bins = &self.bins;
        let label_width = numbers::max_width(bins.all_sums()) as f64;
        let slot_width = f64::from(self.width);
        let can_label_every_bar =
            bins.has_single_sums() && bins.len <= MAX_BARS_TO_LABEL_ALL && slot_width > label_width;
        if can_label_every_bar {
            1.0
        } else {
            (label_width + LABEL_GAP) / slot_width
        }
    }
}
