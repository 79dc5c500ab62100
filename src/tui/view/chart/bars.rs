//! The live roll's bars, and the marks of the selection on the axis below them.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{AXIS_HEIGHT, Canvas, Plot};
use crate::tui::app::ClickTarget;
use crate::tui::jobs::Scene;

/// A cell that is filled from the bottom, by the number of eighths.
pub(super) const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

impl Plot {
    pub(super) fn draw_bars(&self, canvas: &mut Canvas<'_>, scene: &Scene) {
        let selection = &canvas.app.main.selection;
        let selected_bar = self.bins.bar_of(selection.outcome(scene));
        let selected_range = selection.range(scene);
        let axis_row = self.area.bottom();
        let bar_style = canvas.theme.series(scene.roll_set.live_index);
        // Among several rolls, the highlight's colour also stands for one of them.
        let highlight = if scene.has_several_rolls() {
            Style::reset()
        } else {
            canvas.theme.highlight()
        };

        for bar in 0..self.bar_heights.len() {
            let sums = self.bins.sums(bar);
            let is_in_range = selected_range.is_some_and(|range| range.bounds().overlaps(sums));
            let is_highlighted = is_in_range || selected_bar == Some(bar);
            self.draw_bar(
                canvas,
                bar,
                if is_highlighted { highlight } else { bar_style },
            );
            if is_in_range {
                let slot = self.slot_columns(bar);
                canvas
                    .buffer
                    .set_string(slot.start, axis_row, "━".repeat(slot.len()), highlight);
            }
            self.add_click_target(canvas, scene, bar);
        }
        if let Some(bar) = selected_bar {
            canvas
                .buffer
                .set_string(self.middle_column(bar), axis_row, "▲", highlight);
        }
    }

    /// A possible sum gets at least an eighth of a row, however small its chance.
    fn draw_bar(&self, canvas: &mut Canvas<'_>, bar: usize, style: Style) {
        let height = self.bar_heights[bar];
        if !height.is_finite() {
            return;
        }
        let eighths = ((self.scale.height_in_rows(height) * 8.0).round() as usize).max(1);
        let columns = self.bar_columns(bar);
        let rows_upwards = (self.area.top()..self.area.bottom()).rev();
        for (rows_below, y) in rows_upwards.take(eighths.div_ceil(8)).enumerate() {
            let symbol = EIGHTHS[(eighths - rows_below * 8).min(8)];
            for x in columns.clone() {
                canvas.buffer[(x, y)].set_symbol(symbol).set_style(style);
            }
        }
    }

    /// A click selects the live roll's middle outcome in the bar, or else the bar's first sum.
    fn add_click_target(&self, canvas: &mut Canvas<'_>, scene: &Scene, bar: usize) {
        let table = scene.live().distribution.table();
        let sums = self.bins.sums(bar);
        let indices = table.indices(sums);
        let outcome = if indices.is_empty() {
            sums.low
        } else {
            table.value(indices.start.midpoint(indices.end - 1))
        };
        let slot = self.slot_columns(bar);
        let height = self.area.height + AXIS_HEIGHT;
        let area = Rect::new(slot.start, self.area.y, slot.len() as u16, height);
        canvas
            .geometry
            .add_click_target(area, ClickTarget::outcome(outcome));
    }
}
