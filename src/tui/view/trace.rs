//! A line of braille dots, which has four times the vertical resolution of the rows.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ratatui::buffer::Cell;
use ratatui::layout::{Position, Rect};

use crate::report::braille::{DOTS_PER_COLUMN, DOTS_PER_ROW, Dots};

/// The dots of one line within an area.
pub(super) struct Trace {
    area: Rect,
    /// The dots of each cell, with the line's height at the cell's right edge.
    cells: BTreeMap<Position, (Dots, f64)>,
}

impl Trace {
    pub(super) fn new(area: Rect) -> Self {
        Self {
            area,
            cells: BTreeMap::new(),
        }
    }

    /// The number of dots across the area.
    pub(super) fn dot_columns(&self) -> usize {
        usize::from(self.area.width) * DOTS_PER_COLUMN
    }

    /// Adds the line within one column of dots, from its height at the left edge of that column to
    /// its height at the right edge. Heights are in rows. What lies outside the area is left out.
    pub(super) fn add(&mut self, dot_column: usize, left: f64, right: f64) {
        if dot_column >= self.dot_columns() {
            return;
        }
        let top_dot = usize::from(self.area.height) * DOTS_PER_ROW;
        let x = self.area.x + (dot_column / DOTS_PER_COLUMN) as u16;
        for dot in dots_between(left, right).take_while(|&dot| dot < top_dot) {
            let y = self.area.bottom() - 1 - (dot / DOTS_PER_ROW) as u16;
            let (dots, height) = self.cells.entry(Position::new(x, y)).or_default();
            *height = right;
            dots.insert(dot_column % DOTS_PER_COLUMN, dot % DOTS_PER_ROW);
        }
    }

    /// Adds straight lines through points from left to right. Each is the left edge of a column of
    /// dots, which must not be the first, and a height. A lone point becomes a dash.
    pub(super) fn add_polyline(&mut self, points: &[(usize, f64)]) {
        if let [(edge, height)] = *points {
            self.add(edge - 1, height, height);
            self.add(edge, height, height);
        }
        for pair in points.windows(2) {
            let (start, start_height) = pair[0];
            let (end, end_height) = pair[1];
            if start == end {
                self.add(start, start_height, end_height);
            }
            let rise_per_column = (end_height - start_height) / (end - start) as f64;
            let height_at = |edge: usize| start_height + rise_per_column * (edge - start) as f64;
            for edge in start..end {
                self.add(edge, height_at(edge), height_at(edge + 1));
            }
        }
    }

    /// The cells that have dots, from left to right.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Position, Dots)> {
        self.cells
            .iter()
            .map(|(&position, &(dots, _))| (position, dots))
    }

    /// The line's height in the cell at `position`, through which it must pass.
    pub(super) fn height_in(&self, position: Position) -> f64 {
        self.cells[&position].1
    }
}

/// The dots whose middles lie between two heights, or else the nearest one.
fn dots_between(a: f64, b: f64) -> RangeInclusive<usize> {
    let low = a.min(b).max(0.0) * DOTS_PER_ROW as f64;
    let high = a.max(b).max(0.0) * DOTS_PER_ROW as f64;
    let first = (low - 0.5).ceil();
    let last = (high - 0.5).floor();
    if first <= last {
        first as usize..=last as usize
    } else {
        let nearest = low.midpoint(high) as usize;
        nearest..=nearest
    }
}

/// The dots that an earlier line has left in a cell.
pub(super) fn dots_in(cell: &Cell) -> Dots {
    let first = cell.symbol().chars().next();
    first.and_then(Dots::of).unwrap_or_default()
}

/// Whether a mark, which sits in the middle of its cell, can stand for a height of `rows_high`.
pub(super) fn suits_mark(rows_high: f64) -> bool {
    (rows_high.fract() - 0.5).abs() <= 1.0 / DOTS_PER_ROW as f64
}
