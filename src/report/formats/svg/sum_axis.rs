//! The horizontal axis of distributions, which turns bars and sums into pixels.

use super::canvas::SvgCanvas;
use super::text::PLAIN;
use crate::report::View;
use crate::report::chart::Bins;

/// The share of its column that a bar fills.
const BAR_FILL: f64 = 0.82;
const MAX_BAR_WIDTH: f64 = 120.0;
const LABEL_GAP: f64 = 16.0;

pub(super) struct SumAxis {
    pub(super) bins: Bins,
    /// The x of its left and its right end.
    pub(super) ends: [f64; 2],
}

impl SumAxis {
    /// The distance between the middles of neighbouring bars.
    pub(super) fn column_width(&self) -> f64 {
        (self.ends[1] - self.ends[0]) / self.bins.len as f64
    }

    pub(super) fn bar_width(&self) -> f64 {
        (self.column_width() * BAR_FILL).min(MAX_BAR_WIDTH)
    }

    /// The x of the middle of a bar.
    pub(super) fn middle_of(&self, bar: usize) -> f64 {
        self.ends[0] + (bar as f64 + 0.5) * self.column_width()
    }

    pub(super) fn left_of(&self, bar: usize) -> f64 {
        self.middle_of(bar) - self.bar_width() / 2.0
    }

    /// The x and label of each tick, at round numbers far enough apart that no labels touch.
    pub(super) fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let sums = self.bins.all_sums();
        let label_width = PLAIN.max_width([sums.low, sums.high].map(|sum| sum.to_string()));
        let bars_apart = (label_width + LABEL_GAP) / self.column_width();
        let x_of = |sum: i64| self.ends[0] + self.bins.position(sum) * self.column_width();
        let sums = self.bins.tick_sums(bars_apart).into_iter();
        sums.map(move |sum| (x_of(sum), sum.to_string()))
    }

    /// Draws the axis at height `y`. Its title says how many sums a bar covers, if more than one.
    pub(super) fn draw(&self, canvas: &mut SvgCanvas, y: f64, view: View) {
        canvas.horizontal_axis(self.ends, y, self.ticks(), "Sum");
        if !self.bins.has_single_sums() {
            let sums = self.bins.sums_per_bar_text();
            canvas.remark_on_axis(&match view {
                View::Exactly => format!("each chance is the average of {sums} sums"),
                View::AtLeast | View::AtMost => format!("in steps of {sums} sums"),
            });
        }
    }
}
