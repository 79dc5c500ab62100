//! Marks the bars that are too high for the chart: each is cut off, and labelled with its chance.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Canvas;
use super::plot::{BarPlot, Curve};
use super::vertical_scale::CUT_ROWS;
use crate::tui::jobs::NumberScene;
use crate::tui::theme::Theme;

/// The top of a bar that is cut off fades out.
pub(in crate::tui::view) const CUT_FADE: &str = "▒";
pub(super) const CUT_TIP: &str = "▲";

impl BarPlot {
    /// Draws each cut bar's tip, and its chances on the right if they fit, or else on the left.
    pub(super) fn draw_cuts(&self, canvas: &mut Canvas<'_>, scene: &NumberScene) {
        let cut_bars = self.cut_bars();
        let mut first_free_column = self.area.x;
        for (index, &bar) in cut_bars.iter().enumerate() {
            let columns = self.slots.bar_columns(bar);
            let start_of = |&next: &usize| self.slots.bar_columns(next).start;
            let limit = cut_bars.get(index + 1).map_or(self.area.right(), start_of);
            let room_after = limit - columns.end;
            let room_before = columns.start.saturating_sub(first_free_column + 1);
            let figures = self.figures(canvas, scene, bar);
            let figures = truncate_figures(figures, room_after.max(room_before));
            let width = figures.width() as u16;
            let start = if width <= room_after {
                columns.end
            } else {
                columns.start - 1 - width
            };
            canvas.draw_line(Rect::new(start, self.area.y, width, 1), figures);
            first_free_column = columns.end.max(start + width);
            self.draw_tip(canvas, scene, bar);
        }
    }

    /// The label of `bar`: the chance of each roll that is cut off there, each after a space.
    fn figures(&self, canvas: &Canvas<'_>, scene: &NumberScene, bar: usize) -> Line<'static> {
        let figure = |roll_index: usize, mark: &str| {
            let distribution = &scene.answers[roll_index].distribution;
            let text = format!(" {mark}{}", self.slots.bins.figure(distribution, bar));
            Span::styled(text, canvas.theme.series(roll_index))
        };
        let mut line = Line::default();
        if self.is_cut(self.bar_heights[bar]) {
            line.push_span(figure(scene.peers.live_index, ""));
        }
        for &Curve {
            roll_index,
            ref heights,
        } in &self.curves
        {
            if self.is_cut(heights[bar]) {
                line.push_span(figure(roll_index, &format!("{} ", Theme::mark(roll_index))));
            }
        }
        line
    }

    /// Draws arrowheads above `bar`, and fades its top if the live roll is cut off there.
    fn draw_tip(&self, canvas: &mut Canvas<'_>, scene: &NumberScene, bar: usize) {
        let columns = self.slots.bar_columns(bar);
        let is_live_cut = self.is_cut(self.bar_heights[bar]);
        let style = if is_live_cut {
            let y = self.area.y + CUT_ROWS - 1;
            let style = canvas.buffer[(columns.start, y)].style();
            let line = CUT_FADE.repeat(columns.len());
            canvas.buffer.set_string(columns.start, y, line, style);
            canvas.theme.series(scene.peers.live_index)
        } else {
            canvas.theme.muted()
        };
        let tips = CUT_TIP.repeat(columns.len());
        canvas
            .buffer
            .set_string(columns.start, self.area.y, tips, style);
    }
}

/// Drops whole figures from the end until the line fits `width`, and adds an ellipsis if that fits.
fn truncate_figures(mut figures: Line<'static>, width: u16) -> Line<'static> {
    let width = usize::from(width);
    if figures.width() <= width {
        return figures;
    }
    while figures.width() > width {
        figures.spans.pop();
    }
    if !figures.spans.is_empty() && figures.width() + 2 <= width {
        figures.push_span(" …");
    }
    figures
}
