//! The tally of throws over the bars: one mark for each bar.

use super::Canvas;
use super::plot::BarPlot;
use crate::report::study::Tally;

pub(in crate::tui::view) const TALLY_MARK: &str = "●";
/// A sum that has not come up gets its mark at 0 once more than this many throws of it are expected.
/// Marks on every bar would bury those of the first throws.
const DUE_THROWS: f64 = 0.75;

impl BarPlot {
    pub(super) fn draw_tally(&self, canvas: &mut Canvas<'_>) {
        let throws = canvas.app.tally().map_or(0, Tally::count) as f64;
        for (bar, &height) in self.tally_heights.iter().enumerate() {
            let top = self.bar_heights[bar];
            // On a bar of one row, a mark for no throws would look like a match.
            let is_overdue = self.rows_up_to(top) > 1.0 && throws * 10f64.powf(top) > DUE_THROWS;
            if height.is_finite() || is_overdue {
                self.draw_mark(canvas, bar, height, TALLY_MARK);
            }
        }
    }
}
