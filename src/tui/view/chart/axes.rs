//! The two axes, with their ticks and labels.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{AXIS_WIDTH, Canvas, Plot};
use crate::report::chart::round_step;
use crate::report::numbers;

/// With up to this many bars, each is labelled if there is room.
const MAX_BARS_TO_LABEL_ALL: usize = 12;
const LABEL_GAP: f64 = 2.0;

impl Plot {
    /// Also draws the line of the horizontal axis. `chart_area` holds the plot and its axes.
    pub(super) fn draw_vertical_axis(&self, canvas: &mut Canvas<'_>, chart_area: Rect) {
        let label_width = usize::from(self.area.x - chart_area.x - AXIS_WIDTH);
        let mut rows = Vec::new();
        for rows_high in (1..=usize::from(self.area.height)).rev() {
            let tick = self.scale.ticks.iter().find(|(tick, _)| *tick == rows_high);
            rows.push(match tick {
                Some((_, label)) => format!("{label:>label_width$}┤"),
                None => format!("{:label_width$}│", ""),
            });
        }
        let baseline = "─".repeat(self.area.width.into());
        rows.push(format!("{:label_width$}└{baseline}", ""));
        let muted = canvas.theme.muted();
        canvas.draw_lines(
            chart_area,
            rows.into_iter().map(|row| Line::styled(row, muted)),
        );
    }

    /// Draws the ticks and their labels. A tick whose label would touch the last one is left out.
    pub(super) fn draw_horizontal_axis(&self, canvas: &mut Canvas<'_>, chart_area: Rect) {
        let muted = canvas.theme.muted();
        let axis_row = self.area.bottom();
        let mut first_free_column = chart_area.x;
        for sum in self.tick_sums() {
            let column = self.tick_column(sum);
            let label = sum.to_string();
            let label_width = label.len() as u16;
            let centred_start = column.saturating_sub((label_width - 1) / 2);
            let label_start = centred_start.min(chart_area.right().saturating_sub(label_width));
            if label_start >= first_free_column && column < chart_area.right() {
                canvas.buffer.set_string(column, axis_row, "┬", muted);
                canvas
                    .buffer
                    .set_string(label_start, axis_row + 1, &label, muted);
                first_free_column = label_start + label_width + 1;
            }
        }
    }

    /// The sums to label, ascending. There is at least one.
    fn tick_sums(&self) -> Vec<i64> {
        let bins = &self.bins;
        let bars_apart = self.min_bars_between_ticks();
        let mut sums: Vec<_> = if bins.sums_per_bar == 1 && bins.step > 1 {
            // Round numbers could fall between the bars, so every so many bars are labelled.
            let bars = (0..bins.len).step_by(round_step(bars_apart) as usize);
            bars.map(|bar| bins.sums(bar).low).collect()
        } else {
            let min_spacing = bars_apart * bins.sums_per_bar as f64 * bins.step as f64;
            bins.multiples_of(round_step(min_spacing)).collect()
        };
        if sums.is_empty() {
            sums.push(bins.all_sums().low);
        }
        sums
    }

    fn min_bars_between_ticks(&self) -> f64 {
        let bins = &self.bins;
        let label_width = numbers::max_width(bins.all_sums()) as f64;
        let can_label_every_bar = bins.sums_per_bar == 1
            && bins.len <= MAX_BARS_TO_LABEL_ALL
            && self.slot_width() > label_width;
        if can_label_every_bar {
            1.0
        } else {
            (label_width + LABEL_GAP) / self.slot_width()
        }
    }

    fn tick_column(&self, sum: i64) -> u16 {
        if self.bins.sums_per_bar == 1
            && let Some(bar) = self.bins.bar_of(sum)
        {
            self.middle_column(bar)
        } else {
            self.column_at(self.bins.position(sum))
        }
    }
}
