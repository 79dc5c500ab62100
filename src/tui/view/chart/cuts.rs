//! What is too high for the chart is cut off below its top, and gets its figure there.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Canvas;
use super::plot::{CUT_ROWS, CurveKind, Plot};
use crate::tui::jobs::Scene;
use crate::tui::theme::Theme;

/// The top of a bar that is cut off fades out.
pub(in crate::tui::view) const CUT_FADE: &str = "▒";
pub(super) const CUT_TIP: &str = "▲";

impl Plot {
    pub(super) fn draw_cuts(&self, canvas: &mut Canvas<'_>, scene: &Scene) {
        let cut_bars = self.cut_bars();
        let mut free = Rect {
            height: 1,
            ..self.area
        };
        for (index, &bar) in cut_bars.iter().enumerate() {
            let columns = self.slots.bar_columns(bar);
            let figures = self.figures(canvas, scene, bar);
            let width = figures.width() as u16;
            let next_bar = cut_bars.get(index + 1);
            let limit = next_bar.map_or(free.right(), |&next| self.slots.bar_columns(next).start);
            let start = if columns.end + width <= limit {
                columns.end
            } else {
                columns.start.saturating_sub(width + 1)
            };
            // A figure that is cut short, or written over another, would be a wrong figure.
            let fits = start >= free.x;
            if fits {
                canvas.draw_line(Rect::new(start, free.y, width, 1), figures);
            }
            let end = columns.end.max(if fits { start + width } else { 0 });
            free = Rect::new(end, free.y, free.right() - end, 1);
            self.draw_tip(canvas, scene, bar);
        }
    }

    /// The chance of each roll that is cut off at this bar, after a space.
    fn figures(&self, canvas: &Canvas<'_>, scene: &Scene, bar: usize) -> Line<'static> {
        let figure = |roll_index: usize, mark: &str| {
            let distribution = &scene.answers[roll_index].distribution;
            let text = format!(" {mark}{}", self.slots.bins.figure(distribution, bar));
            Span::styled(text, canvas.theme.series(roll_index))
        };
        let mut line = Line::default();
        if self.is_cut(self.bar_heights[bar]) {
            line.push_span(figure(scene.roll_set.live_index, ""));
        }
        for curve in &self.curves {
            if let CurveKind::PinnedRoll { roll_index } = curve.kind
                && self.is_cut(curve.heights[bar])
            {
                line.push_span(figure(roll_index, &format!("{} ", Theme::mark(roll_index))));
            }
        }
        line
    }

    fn draw_tip(&self, canvas: &mut Canvas<'_>, scene: &Scene, bar: usize) {
        let columns = self.slots.bar_columns(bar);
        let is_live_cut = self.is_cut(self.bar_heights[bar]);
        let style = if is_live_cut {
            let y = self.area.y + CUT_ROWS - 1;
            let style = canvas.buffer[(columns.start, y)].style();
            let line = CUT_FADE.repeat(columns.len());
            canvas.buffer.set_string(columns.start, y, line, style);
            canvas.theme.series(scene.roll_set.live_index)
        } else {
            canvas.theme.muted()
        };
        let tips = CUT_TIP.repeat(columns.len());
        canvas
            .buffer
            .set_string(columns.start, self.area.y, tips, style);
    }
}
