//! The ruler below the horizontal axis, which marks the live roll's mean ± one standard deviation.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::Canvas;
use super::plot::BarPlot;
use crate::tui::jobs::NumberScene;

/// A column far beyond any screen, and small enough to add without overflow.
const MAX_COLUMN: f64 = 1e9;

impl BarPlot {
    /// Draws the ruler on the bottom border of `panel`, unless the footnote there, which is
    /// `note_width` columns wide, is in the way.
    pub(super) fn draw_spread(
        &self,
        canvas: &mut Canvas<'_>,
        scene: &NumberScene,
        panel: Rect,
        note_width: usize,
    ) {
        let live = scene.live();
        let Some(deviation) = live.settled_std_dev() else {
            return;
        };
        let to_column = |x: f64| x.clamp(-MAX_COLUMN, MAX_COLUMN) as i32;
        let mean_x = self.slots.x_of(live.median, live.mean_above_median());
        let mean = to_column(mean_x.floor());
        // Rounded once, so that both arms are equally long.
        let arm = to_column(self.slots.columns_in(deviation).round());
        let (low, high) = (mean - arm, mean + arm);
        let first = low.max(self.area.left().into());
        let last = high.min(i32::from(self.area.right()) - 1);
        let note_margins = if note_width > 0 { 2 } else { 0 };
        let note_end = i32::from(panel.x) + 1 + note_width as i32 + note_margins;
        if first >= last || first < note_end {
            return;
        }

        let y = panel.bottom() - 1;
        let muted = canvas.theme.muted();
        let style = canvas.theme.series(scene.peers.live_index);
        for x in first..=last {
            let symbol = match x {
                _ if x == mean => "╋",
                _ if x == low => "┣",
                _ if x == high => "┫",
                _ => "━",
            };
            canvas.buffer.set_string(x as u16, y, symbol, style);
        }
        let mut write_if_free = |start: i32, label: &str, style: Style| {
            let fits = start >= note_end && start + (label.width() as i32) < panel.right().into();
            if fits {
                canvas.buffer.set_string(start as u16, y, label, style);
            }
            fits
        };
        // The chart zooms to keep a bell's width, and so the ruler's. The figure shows the change.
        let figure = format!(" sd {} ", live.deviation);
        let name = " mean ± sd ";
        let before = |label: &str| first - label.width() as i32;
        if write_if_free(last + 1, &figure, Style::reset()) {
            write_if_free(before(name), name, muted);
        } else {
            write_if_free(before(&figure), &figure, Style::reset());
        }
    }
}
