//! The tally of throws over the bars: one mark for each bar.

use ratatui::style::Style;

use super::Canvas;
use super::curves::draw_over_bars;
use super::plot::BarPlot;
use crate::report::study::Tally;

pub(in crate::tui::view) const TALLY_MARK: &str = "●";
/// The mark of a share that lies above the plot.
const ABOVE_MARK: &str = "↑";
/// A share that is this near to its bar's top is drawn there. The highest bars end on the edge of a
/// row, across which their marks would otherwise jump for ever.
const ROWS_OF_SETTLED_MARK: f64 = 0.25;
/// A sum that has not come up gets its mark at 0 once more than this many throws of it are expected.
/// Marks on every bar would bury those of the first throws.
const DUE_THROWS: f64 = 0.75;

impl BarPlot {
    pub(super) fn draw_tally(&self, canvas: &mut Canvas<'_>) {
        let area = self.area_below_figures();
        let throws = canvas.app.tally().map_or(0, Tally::count) as f64;
        for (bar, &height) in self.tally_heights.iter().enumerate() {
            let in_rows = |it: f64| {
                if it.is_finite() {
                    self.scale.height_in_rows(it)
                } else {
                    0.0
                }
            };
            let [share, top] = [height, self.bar_heights[bar]].map(in_rows);
            // On a bar of one row, a mark for no throws would look like a match.
            let is_overdue = top > 1.0 && throws * 10f64.powf(self.bar_heights[bar]) > DUE_THROWS;
            if area.is_empty() || !(height.is_finite() || is_overdue) {
                continue;
            }
            let has_settled = (share - top).abs() < ROWS_OF_SETTLED_MARK;
            // A height on the edge between two rows belongs to the lower, as a bar's top does.
            let rows = if has_settled { top } else { share }.ceil().max(1.0);
            let (mark, y) = if rows > f64::from(area.height) {
                (ABOVE_MARK, area.top())
            } else {
                (TALLY_MARK, area.bottom() - rows as u16)
            };
            let is_ascii = canvas.app.options.is_ascii;
            let cell = &mut canvas.buffer[(self.slots.middle_column(bar), y)];
            draw_over_bars(cell, mark, Style::new(), is_ascii);
        }
    }
}
