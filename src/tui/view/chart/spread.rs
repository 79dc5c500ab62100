//! The ruler below the horizontal axis, which marks the live roll's mean ± one standard deviation.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::Canvas;
use super::plot::Plot;
use crate::tui::jobs::NumberScene;

impl Plot {
    /// Draws on the bottom border of `panel`, unless the note of `note_width` columns at its left
    /// is in the way.
    pub(super) fn draw_spread(
        &self,
        canvas: &mut Canvas<'_>,
        scene: &NumberScene,
        panel: Rect,
        note_width: usize,
    ) {
        let live = scene.live();
        let mean_above_median = live.mean_above_median();
        let deviation = live.std_dev();
        let [low, mean, high] = [-deviation, 0.0, deviation].map(|distance| {
            let x = self.slots.x_of(live.median, mean_above_median + distance);
            x.floor().clamp(-1.0, f64::from(panel.right())) as i32
        });
        let first = low.max(self.area.left().into());
        let last = high.min(i32::from(self.area.right()) - 1);
        let note_end = i32::from(panel.x)
            + 1
            + if note_width > 0 {
                note_width as i32 + 2
            } else {
                0
            };
        if first >= last || first < note_end {
            return;
        }

        let y = panel.bottom() - 1;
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
        let label = " mean ± sd ";
        let width = label.width() as i32;
        let starts = [first - width, last + 1];
        let fits = |&start: &i32| start >= note_end && start + width < panel.right().into();
        if let Some(start) = starts.into_iter().find(fits) {
            let muted = canvas.theme.muted();
            canvas.buffer.set_string(start as u16, y, label, muted);
        }
    }
}
