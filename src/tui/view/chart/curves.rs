//! The lines over the bars: pinned rolls and the normal curve.

use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier, Style};

use super::Canvas;
use super::plot::{BarPlot, Curve};
use crate::report::braille::{DOTS_PER_COLUMN, DOTS_PER_ROW, Dots};
use crate::tui::theme::Theme;
use crate::tui::view::canvas::EIGHTHS;
use crate::tui::view::trace::{Trace, dots_in, suits_mark};

/// The normal curve is left out where it is lower than this, since its tails never end.
const MIN_NORMAL_CURVE_ROWS: f64 = 1.0 / 16.0;
const MIN_COLUMNS_BETWEEN_MARKS: u16 = 9;
const EIGHTHS_PER_DOT: usize = 8 / DOTS_PER_ROW;

impl BarPlot {
    /// Draws every curve, and then their marks, so that no line hides a mark.
    pub(super) fn draw_curves(&self, canvas: &mut Canvas<'_>) {
        let mut ends = Vec::new();
        for curve in &self.curves {
            let trace = self.trace(|bars| self.rows_between_bars(curve, bars));
            self.draw_trace(canvas, &trace, canvas.theme.series(curve.roll_index));
            ends.extend(trace.cells().last().map(|(end, _)| (curve, end)));
        }
        if let Some(normal) = &self.normal {
            let view = canvas.app.main.view;
            let trace = self.trace(|bars| {
                let height = normal.bar_height(&self.slots.bins, view, bars);
                Some(self.scale.height_in_rows(height))
                    .filter(|&rows| rows >= MIN_NORMAL_CURVE_ROWS)
            });
            self.draw_trace(canvas, &trace, Style::new());
        }
        for (curve, end) in ends {
            self.draw_marks(canvas, curve, end);
        }
    }

    fn draw_trace(&self, canvas: &mut Canvas<'_>, trace: &Trace, style: Style) {
        for (position, dots) in trace.cells() {
            self.draw_dots(canvas, position, dots, style);
        }
    }

    /// Plots a line in braille dots. `rows_at` maps a distance from the first bar, in bars, to the
    /// line's height in rows, or to `None` where the line has a gap.
    fn trace(&self, rows_at: impl Fn(f64) -> Option<f64>) -> Trace {
        let mut trace = Trace::new(self.area_below_figures());
        let rows_at_edge = |dot_column: usize| {
            let x = f64::from(self.area.x) + dot_column as f64 / DOTS_PER_COLUMN as f64;
            rows_at(self.slots.bars_from_first(x))
        };
        let edges = Vec::from_iter((0..=trace.dot_columns()).map(rows_at_edge));
        for (dot_column, pair) in edges.windows(2).enumerate() {
            if let [Some(left), Some(right)] = *pair {
                trace.add(dot_column, left, right);
            }
        }
        trace
    }

    /// The height in rows of `curve` at a distance of `bars` from the first bar, by interpolation.
    ///
    /// `None` at an impossible sum, where a line would suggest a chance. At its ends the line stays
    /// level to the end of the slot, if it could not be seen otherwise.
    fn rows_between_bars(&self, curve: &Curve, bars: f64) -> Option<f64> {
        let rows_at = |bar: f64| {
            let height = *curve.heights.get(bar as usize).filter(|_| bar >= 0.0)?;
            let is_drawn = height.is_finite() && !self.is_cut(height);
            is_drawn.then(|| self.scale.height_in_rows(height))
        };
        let share = bars - bars.floor();
        let overhang = |neighbour| match rows_at(neighbour) {
            Some(_) if self.slots.is_wide() => 0.5 / f64::from(self.slots.width),
            _ => 0.5,
        };
        match (rows_at(bars.floor()), rows_at(bars.floor() + 1.0)) {
            (Some(left), Some(right)) => Some(left + (right - left) * share),
            (Some(left), None) => (share <= overhang(bars.floor() - 1.0)).then_some(left),
            (None, Some(right)) => (1.0 - share <= overhang(bars.floor() + 2.0)).then_some(right),
            (None, None) => None,
        }
    }

    /// Adds `dots` to a cell. A cell cannot hold both dots and the top of a bar, so the top hides
    /// the line. Where bars have no gaps, that would hide most of the line: there a thin top is
    /// drawn in dots too, and a nearly full one counts as full.
    fn draw_dots(&self, canvas: &mut Canvas<'_>, position: Position, dots: Dots, style: Style) {
        let is_ascii = canvas.app.options.is_ascii;
        let cell = &mut canvas.buffer[position];
        let mut dots = dots.union(dots_in(cell));
        if let Some(eighths) = eighths_of_top(cell) {
            let with_top = dots.union(Dots::BOTTOM_ROW);
            if self.slots.has_gaps() {
                return;
            } else if eighths >= 8 - EIGHTHS_PER_DOT {
                cell.set_symbol(EIGHTHS[8]);
            } else if eighths <= EIGHTHS_PER_DOT && with_top != Dots::BOTTOM_ROW {
                dots = with_top;
            } else {
                return;
            }
        }
        let symbol = dots.to_char().to_string();
        draw_over_bars(cell, &symbol, style, is_ascii);
    }

    /// Draws the symbols that tell `curve` from the others without colour. If no place on the line
    /// suits one, a single mark follows the line's `end`.
    fn draw_marks(&self, canvas: &mut Canvas<'_>, curve: &Curve, end: Position) {
        let mut positions: Vec<Position> = Vec::new();
        for x in self.area.left()..self.area.right() {
            let is_spaced = |last: &Position| x >= last.x + MIN_COLUMNS_BETWEEN_MARKS;
            // A mark between two sums would look like the chance of one.
            let is_mark_due = if self.slots.is_wide() {
                (0..self.slots.bins.len).any(|bar| self.slots.middle_column(bar) == x)
            } else {
                positions.last().is_none_or(is_spaced)
            };
            if is_mark_due {
                positions.extend(self.place_for_mark(canvas, curve, x));
            }
        }
        let after_end = Position::new(end.x + 1, end.y);
        if positions.is_empty()
            && self.area.contains(after_end)
            && eighths_of_top(&canvas.buffer[after_end]).is_none()
        {
            positions.push(after_end);
        }
        for position in positions {
            let style = canvas.theme.series(curve.roll_index);
            let is_ascii = canvas.app.options.is_ascii;
            draw_over_bars(
                &mut canvas.buffer[position],
                Theme::mark(curve.roll_index),
                style,
                is_ascii,
            );
        }
    }

    /// The cell in column `x` where `curve` passes, if a mark can stand there.
    fn place_for_mark(&self, canvas: &Canvas<'_>, curve: &Curve, x: u16) -> Option<Position> {
        let bars = self.slots.bars_from_first(f64::from(x) + 0.5);
        let rows = self.rows_between_bars(curve, bars)?;
        let position = Position::new(x, self.area.bottom().checked_sub(1 + rows as u16)?);
        let suits = (self.slots.is_wide() || suits_mark(rows))
            && self.area.contains(position)
            && !dots_in(&canvas.buffer[position]).is_empty()
            && !self.holds_top_of_bar(bars, rows);
        suits.then_some(position)
    }

    /// Whether the bar at a distance of `bars` from the first ends in the row at height `rows`.
    fn holds_top_of_bar(&self, bars: f64, rows: f64) -> bool {
        let height = self.bar_heights.get(bars.round() as usize);
        let is_in_same_row = |&height: &f64| {
            height.is_finite() && self.scale.height_in_rows(height).floor() == rows.floor()
        };
        height.is_some_and(is_in_same_row)
    }
}

/// How many eighths of `cell` a bar fills, if the cell is partly filled.
fn eighths_of_top(cell: &Cell) -> Option<usize> {
    (1..8).find(|&eighths| EIGHTHS[eighths] == cell.symbol())
}

/// Writes `symbol` in `cell`. Inside a bar it is reversed, so that the cell keeps the bar's colour.
pub(super) fn draw_over_bars(cell: &mut Cell, symbol: &str, style: Style, is_ascii: bool) {
    let is_inside_bar = cell.symbol() == EIGHTHS[8] || cell.modifier.contains(Modifier::REVERSED);
    let style = if is_inside_bar && !is_ascii {
        Style::new().bg(style.fg.unwrap_or(Color::Reset)).reversed()
    } else {
        Style::reset().patch(style)
    };
    cell.set_symbol(symbol).set_style(style);
}
