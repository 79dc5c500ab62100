//! The curves over the bars. A pinned roll is a line with marks, the samples are marks alone, and
//! the normal curve is a line alone.

use std::collections::HashSet;

use ratatui::layout::Position;
use ratatui::style::{Color, Modifier, Style};

use super::Canvas;
use super::bars::EIGHTHS;
use super::plot::{Curve, CurveKind, Plot};
use crate::tui::theme::Theme;

pub(super) const SAMPLE_MARK: &str = "○";
/// Below this many rows the normal curve is left out, since it would hide the bars of the tails.
const MIN_NORMAL_CURVE_ROWS: f64 = 0.3;
/// With narrower slots, a line has a mark only at every [`CROWDED_MARK_INTERVAL`]th bar.
const MIN_SLOT_WIDTH_FOR_ALL_MARKS: f64 = 1.5;
const CROWDED_MARK_INTERVAL: usize = 3;
/// A cell with at least this many eighths counts as being inside a bar.
const MIN_EIGHTHS_INSIDE_BAR: usize = 5;

impl Curve {
    fn mark(&self) -> Option<&'static str> {
        match self.kind {
            CurveKind::PinnedRoll { roll_index } => Some(Theme::mark(roll_index)),
            CurveKind::Samples => Some(SAMPLE_MARK),
            CurveKind::NormalFit => None,
        }
    }

    fn has_line(&self) -> bool {
        self.kind != CurveKind::Samples
    }

    fn style(&self, theme: Theme) -> Style {
        match self.kind {
            CurveKind::PinnedRoll { roll_index } => theme.series(roll_index),
            CurveKind::Samples => Style::new(),
            CurveKind::NormalFit => Style::new().bold(),
        }
    }

    /// False beyond the last bar.
    fn is_possible_at(&self, bar: usize) -> bool {
        self.heights
            .get(bar)
            .is_some_and(|height| height.is_finite())
    }
}

/// The part of a line from one bar to the next: level, then up or down, then level again.
struct Segment {
    start: Position,
    /// The column in which it goes from the row of `start` to the row of `end`.
    turn_column: u16,
    end: Position,
}

impl Segment {
    /// Later cells are drawn over earlier ones.
    fn cells(&self) -> Vec<(Position, &'static str)> {
        let Self {
            start,
            turn_column,
            end,
        } = *self;
        let mut cells = Vec::new();
        for x in start.x..=end.x {
            let y = if x < turn_column { start.y } else { end.y };
            cells.push((Position::new(x, y), "─"));
        }
        if start.y == end.y {
            return cells;
        }
        for y in start.y.min(end.y)..start.y.max(end.y) {
            cells.push((Position::new(turn_column, y), "│"));
        }
        let is_rising = end.y < start.y;
        let [first_corner, second_corner] = if is_rising {
            ["╯", "╭"]
        } else {
            ["╮", "╰"]
        };
        cells.push((Position::new(turn_column, start.y), first_corner));
        cells.push((Position::new(turn_column, end.y), second_corner));
        cells
    }
}

impl Plot {
    /// Draws all the lines first, so that none hides a mark.
    pub(super) fn draw_curves(&self, canvas: &mut Canvas<'_>) {
        for curve in self.curves.iter().filter(|curve| curve.has_line()) {
            self.draw_segments(canvas, curve);
        }
        let mut marked_cells = HashSet::new();
        for curve in &self.curves {
            self.draw_marks(canvas, curve, &mut marked_cells);
        }
    }

    fn draw_segments(&self, canvas: &mut Canvas<'_>, curve: &Curve) {
        let style = curve.style(canvas.theme);
        let segments = (0..curve.heights.len()).filter_map(|bar| self.segment_after(curve, bar));
        for segment in segments {
            for (position, symbol) in segment.cells() {
                if !self.is_low_bar(canvas, position) {
                    // Inside a bar, a thin line is visible only in the background's colour.
                    draw_over_bars(canvas, position, symbol, style, None);
                }
            }
        }
    }

    /// A line breaks at an impossible sum, so that it does not suggest a chance there.
    fn line_passes(&self, curve: &Curve, bar: usize) -> bool {
        let is_too_low = || {
            curve.kind == CurveKind::NormalFit
                && self.scale.height_in_rows(curve.heights[bar]) < MIN_NORMAL_CURVE_ROWS
        };
        curve.is_possible_at(bar) && !is_too_low()
    }

    /// The segment from `bar` to the next. `None` if the line does not pass both.
    fn segment_after(&self, curve: &Curve, bar: usize) -> Option<Segment> {
        let next_bar = bar + 1;
        if !self.line_passes(curve, bar) || !self.line_passes(curve, next_bar) {
            return None;
        }
        // The previous segment, if there is one, has drawn the middle of this bar.
        let continues_line = bar > 0 && self.line_passes(curve, bar - 1);
        let start_column = self.middle_column(bar) + u16::from(continues_line);
        let end_column = if curve.mark().is_some() {
            self.middle_column(next_bar)
        } else {
            // The right one of two middle columns, so that a symmetric curve looks symmetric.
            let columns = self.bar_columns(next_bar);
            columns.start.midpoint(columns.end)
        };
        let start = Position::new(start_column, self.row_of(curve.heights[bar]));
        let end = Position::new(end_column, self.row_of(curve.heights[next_bar]));
        let is_rising = end.y < start.y;
        Some(Segment {
            start,
            turn_column: self.turn_column(bar, is_rising),
            end,
        })
    }

    /// The middle of the gap after `bar`. Without one, it is on the side where the line is lower,
    /// so that a symmetric curve looks symmetric.
    fn turn_column(&self, bar: usize, is_rising: bool) -> u16 {
        let last_of_bar = self.bar_columns(bar).end - 1;
        let first_of_next = self.bar_columns(bar + 1).start;
        if is_rising {
            last_of_bar.midpoint(first_of_next)
        } else {
            last_of_bar.midpoint(first_of_next + 1)
        }
    }

    /// Whether the cell holds a whole bar so low that a line would make its sum look impossible.
    fn is_low_bar(&self, canvas: &Canvas<'_>, position: Position) -> bool {
        let is_bottom_row = position.y + 1 >= self.area.bottom();
        is_bottom_row
            && EIGHTHS[1..MIN_EIGHTHS_INSIDE_BAR].contains(&canvas.buffer[position].symbol())
    }

    /// A mark whose cell is in `marked_cells` moves to a free one in its slot, or is left out.
    fn draw_marks(
        &self,
        canvas: &mut Canvas<'_>,
        curve: &Curve,
        marked_cells: &mut HashSet<Position>,
    ) {
        let Some(mark) = curve.mark() else { return };
        let style = curve.style(canvas.theme);
        for bar in (0..curve.heights.len()).filter(|&bar| self.has_mark_at(curve, bar)) {
            let y = self.row_of(curve.heights[bar]);
            let free_cell = std::iter::once(self.middle_column(bar))
                .chain(self.slot_columns(bar).rev())
                .map(|x| Position::new(x, y))
                .find(|position| !marked_cells.contains(position));
            if let Some(position) = free_cell {
                marked_cells.insert(position);
                draw_over_bars(canvas, position, mark, style, style.fg);
            }
        }
    }

    fn has_mark_at(&self, curve: &Curve, bar: usize) -> bool {
        let is_inside_line = curve.has_line()
            && bar > 0
            && curve.is_possible_at(bar - 1)
            && curve.is_possible_at(bar + 1);
        let is_crowded = is_inside_line && self.slot_width() < MIN_SLOT_WIDTH_FOR_ALL_MARKS;
        curve.is_possible_at(bar) && (!is_crowded || bar.is_multiple_of(CROWDED_MARK_INTERVAL))
    }
}

/// Inside a bar the symbol is drawn reversed, so that the cell keeps the bar's colour. The symbol
/// then has `colour_inside_bar`, or else the background's colour.
fn draw_over_bars(
    canvas: &mut Canvas<'_>,
    position: Position,
    symbol: &str,
    style: Style,
    colour_inside_bar: Option<Color>,
) {
    let cell = &mut canvas.buffer[position];
    let is_inside_bar = EIGHTHS[MIN_EIGHTHS_INSIDE_BAR..].contains(&cell.symbol())
        || cell.modifier.contains(Modifier::REVERSED);
    let style = if is_inside_bar && !canvas.app.options.is_ascii {
        Style::new()
            .bg(colour_inside_bar.unwrap_or(Color::Reset))
            .reversed()
    } else {
        Style::reset().patch(style)
    };
    cell.set_symbol(symbol).set_style(style);
}
