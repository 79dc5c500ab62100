//! A mark above or within a bar, at a height that the bar is compared with.

use ratatui::style::Style;

use super::Canvas;
use super::curves::draw_over_bars;
use super::plot::BarPlot;

/// The mark of a height that lies above the plot.
const ABOVE_MARK: &str = "↑";
/// A mark that is this near to its bar's top is drawn there. The highest bars end on the edge of a
/// row, across which their marks would otherwise jump for ever.
const ROWS_OF_SETTLED_MARK: f64 = 0.25;

impl BarPlot {
    pub(super) fn draw_mark(&self, canvas: &mut Canvas<'_>, bar: usize, height: f64, mark: &str) {
        let area = self.area_below_figures();
        if area.is_empty() {
            return;
        }
        let [rows, top] = [height, self.bar_heights[bar]].map(|it| self.rows_up_to(it));
        let has_settled = (rows - top).abs() < ROWS_OF_SETTLED_MARK;
        // A height on the edge between two rows belongs to the lower, as a bar's top does.
        let rows = if has_settled { top } else { rows }.ceil().max(1.0);
        let (mark, y) = if rows > f64::from(area.height) {
            (ABOVE_MARK, area.top())
        } else {
            (mark, area.bottom() - rows as u16)
        };
        let is_ascii = canvas.app.options.is_ascii;
        let cell = &mut canvas.buffer[(self.slots.middle_column(bar), y)];
        draw_over_bars(cell, mark, Style::new(), is_ascii);
    }

    /// A `height` in rows, which is 0 for a chance of 0.
    pub(super) fn rows_up_to(&self, height: f64) -> f64 {
        if height.is_finite() {
            self.scale.height_in_rows(height)
        } else {
            0.0
        }
    }
}
