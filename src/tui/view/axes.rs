//! The lines and labels of axes, for any chart.

use ratatui::layout::Rect;

use super::Canvas;
use super::canvas::with_rows;

/// The rows of the horizontal axis: its line, and its labels.
pub(crate) const AXIS_HEIGHT: u16 = 2;
/// An underscore lies on the lower edge of its row, which is where a bar of whole rows ends.
pub(super) const GRID_LINE: &str = "_";

impl Canvas<'_> {
    /// Draws the ticks to the left of `plot_area`. Each is a height in rows and a label.
    pub(super) fn draw_vertical_axis(&mut self, plot_area: Rect, ticks: &[(usize, String)]) {
        let (x, muted) = (plot_area.x - 1, self.theme.muted());
        for (y, label) in rows_of_ticks(plot_area, ticks) {
            let label_start = x - label.len() as u16;
            self.buffer.set_string(label_start, y, label, muted);
            self.buffer.set_string(x, y, GRID_LINE, self.theme.grid());
        }
    }

    /// Draws a line across the plot at each tick, but not at the foot, where it looks like bars.
    pub(super) fn draw_grid_lines(&mut self, plot_area: Rect, ticks: &[(usize, String)]) {
        let line = GRID_LINE.repeat(plot_area.width.into());
        for (y, _) in rows_of_ticks(plot_area, ticks) {
            if y + 1 < plot_area.bottom() {
                self.buffer
                    .set_string(plot_area.x, y, &line, self.theme.grid());
            }
        }
    }

    /// Draws a line along the columns of `plot_area`, and labels below it, in `axis_area`. If that
    /// has only one row, there is no line.
    ///
    /// Each tick is a column and a label, from left to right. A tick whose label would touch the
    /// one before is left out.
    pub(crate) fn draw_horizontal_axis(
        &mut self,
        plot_area: Rect,
        axis_area: Rect,
        ticks: impl Iterator<Item = (u16, String)>,
    ) {
        let muted = self.theme.muted();
        if axis_area.is_empty() {
            return;
        }
        let has_line = axis_area.height > 1;
        if has_line {
            let line = "─".repeat(plot_area.width.into());
            self.buffer
                .set_string(plot_area.x, axis_area.y, line, muted);
        }
        let mut first_free_column = axis_area.x;
        for (column, label) in ticks {
            let label_width = label.len() as u16;
            let centred_start = column.saturating_sub((label_width - 1) / 2);
            let label_start = centred_start.min(axis_area.right().saturating_sub(label_width));
            if label_start >= first_free_column && column < plot_area.right() {
                if has_line {
                    self.buffer.set_string(column, axis_area.y, "┬", muted);
                }
                self.buffer
                    .set_string(label_start, axis_area.bottom() - 1, &label, muted);
                first_free_column = label_start + label_width + 1;
            }
        }
    }
}

/// The rows of `panel_area` below the plot, up to the height of an axis.
pub(crate) fn axis_area(plot_area: Rect, panel_area: Rect) -> Rect {
    let height = AXIS_HEIGHT.min(panel_area.bottom() - plot_area.bottom());
    with_rows(panel_area, plot_area.bottom(), height)
}

/// The row of the screen and the label of each tick that lies within the plot.
fn rows_of_ticks(
    plot_area: Rect,
    ticks: &[(usize, String)],
) -> impl Iterator<Item = (u16, &String)> {
    let ticks = ticks
        .iter()
        .filter(move |(rows_high, _)| *rows_high < plot_area.height.into());
    ticks.map(move |(rows_high, label)| (plot_area.bottom() - 1 - *rows_high as u16, label))
}
