//! The chart of one die fewer, above the live roll's: the window of bars that add up to the selected
//! bar is lit, and a bracket leads down from it.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Canvas;
use super::plot::BarPlot;
use crate::report::numbers;
use crate::report::study::{Convolution, dice_text};
use crate::tui::jobs::NumberScene;
use crate::tui::view::axes::GRID_LINE;
use crate::tui::view::canvas::{row_at, with_rows};

/// A chart with fewer rows inside its border has no room for a second one.
const MIN_HEIGHT: u16 = 9;
const MAX_LABEL_DIGITS: usize = 9;

/// How many of the chart's `rows` the upper chart takes, with its bracket.
pub(super) fn height_within(rows: u16) -> u16 {
    if rows < MIN_HEIGHT { 0 } else { (rows - 1) / 2 }
}

impl BarPlot {
    /// Draws the upper chart in `area`, in the columns of this plot's bars.
    pub(super) fn draw_window(
        &self,
        canvas: &mut Canvas<'_>,
        scene: &NumberScene,
        convolution: &Convolution,
        area: Rect,
    ) {
        let (bins, theme) = (&self.slots.bins, canvas.theme);
        let sum = canvas.app.main.selection.outcome(scene);
        let count = convolution.dice.count;
        let bracket_row = row_at(area, usize::from(area.height) - 1);
        // The top row is for the figures above the highest bars.
        let bars_area = with_rows(area, area.y + 1, area.height - 2);
        canvas.draw_text(area, dice_text(count - 1), Style::new().bold());
        canvas.draw_text(bracket_row, dice_text(count), Style::new().bold());

        let fewer = &convolution.one_die_fewer;
        let mut lit_bars = Vec::new();
        for (bar, share) in bins.relative_heights(fewer) {
            let is_lit = convolution.has_source_within(bins.sums(bar), sum);
            let rows_high = f64::from(bars_area.height) * share;
            let style = theme.muted_unless(is_lit, theme.highlight());
            self.slots
                .draw_bar(canvas, bars_area, bar, rows_high, style);
            if is_lit {
                lit_bars.push((bar, rows_high));
            }
        }
        let figure = |bar| fewer.chance_within(bins.sums(bar)).ways;
        let room = usize::from(self.slots.width) - 1;
        let figures = lit_bars
            .iter()
            .map(|&(bar, _)| numbers::in_full(&figure(bar), room));
        let figures: Option<Vec<_>> = figures.collect();
        for (figure, &(bar, rows_high)) in figures.iter().flatten().zip(&lit_bars) {
            let x = self.slots.middle_column(bar) - (figure.len() as u16 - 1) / 2;
            let y = bars_area.bottom() - 1 - (rows_high.ceil() as u16).min(bars_area.height);
            (canvas.buffer).set_string(x, y, figure, Style::reset().patch(theme.highlight()));
        }
        if let (Some(first), Some(last), Some(selected)) =
            (lit_bars.first(), lit_bars.last(), bins.bar_of(sum))
        {
            let ends = [first.0, last.0].map(|bar| self.slots.middle_column(bar));
            let ways = scene.live().distribution.chance(sum..=sum).ways;
            let unit = numbers::ways_noun(&ways);
            let label = numbers::in_full(&ways, MAX_LABEL_DIGITS).map(|it| format!(" {it} {unit}"));
            let tip = self.slots.middle_column(selected);
            self.draw_bracket(canvas, ends, tip, bracket_row, &label.unwrap_or_default());
        }
    }

    /// Draws a bracket below the columns `ends`, a line from it down to the bar in the column `tip`,
    /// and the `label` after it if that fits.
    fn draw_bracket(
        &self,
        canvas: &mut Canvas<'_>,
        ends: [u16; 2],
        tip: u16,
        row: Rect,
        label: &str,
    ) {
        let style = Style::reset().patch(canvas.theme.highlight());
        let (left, right) = (ends[0].min(tip), ends[1].max(tip));
        for x in left..=right {
            let [is_left, is_right] = [x == left, x == right];
            let symbol = match (ends.contains(&x), x == tip) {
                _ if is_left && is_right => "│",
                (true, true) if is_left => "├",
                (true, true) if is_right => "┤",
                (true, true) => "┼",
                (true, false) if is_left => "╰",
                (true, false) if is_right => "╯",
                (true, false) => "┴",
                (false, true) if is_left => "╭",
                (false, true) if is_right => "╮",
                (false, true) => "┬",
                (false, false) => "─",
            };
            canvas.buffer.set_string(x, row.y, symbol, style);
        }
        if usize::from(row.right() - right) > label.len() {
            canvas
                .buffer
                .set_string(right + 1, row.y, label, style.bold());
        }
        for y in row.bottom()..self.area.bottom() {
            let cell = &mut canvas.buffer[(tip, y)];
            if ![" ", GRID_LINE].contains(&cell.symbol()) {
                break;
            }
            cell.set_symbol("│").set_style(style);
        }
    }
}
