//! Reports, sweeps and searches as paragraphs and tables, for the formats that people read.
//!
//! This module decides what is said. A [`BlockWriter`] only lays it out.

mod excerpt;
mod knob_map;
mod outcomes;
mod rolls;
mod summary;
mod sweep;
mod want;

use std::io;
use std::ops::Range;

pub(crate) use excerpt::Excerpt;
pub(super) use rolls::write_report;
pub(super) use sweep::write_sweep;
use unicode_width::UnicodeWidthStr;
pub(super) use want::write_search;

/// A longer name is shortened in the heading of a column.
const MAX_HEADING_WIDTH: usize = 20;
/// More rolls than this are split over several tables.
const MAX_ROLLS_SIDE_BY_SIDE: usize = 8;

/// A format that lays out blocks. Every text that it receives is already marked up in its style.
pub(super) trait BlockWriter {
    fn style(&self) -> BlockStyle;
    fn paragraph(&mut self, lines: &[String]) -> io::Result<()>;
    fn table(&mut self, table: TextTable<'_>) -> io::Result<()>;
}

/// Turns the user's text into a format's markup.
pub(super) type Markup = fn(&str) -> String;

/// How the contents of the blocks differ between formats.
#[derive(Clone, Copy)]
pub(super) struct BlockStyle {
    /// A terminal gets each roll in turn, with bars, and a line for each summary. A document gets
    /// the rolls side by side, and headings over every table.
    pub(super) is_for_terminal: bool,
    /// A longer total is written in scientific notation, and longer ways have no column.
    pub(super) max_count_width: usize,
    /// Escapes ordinary text.
    pub(super) plain: Markup,
    /// Marks titles and the names of rolls.
    pub(super) strong: Markup,
    /// Marks the best figure in a row of a sweep.
    pub(super) best: Markup,
}

pub(super) struct TextTable<'a> {
    pub(super) caption: Option<String>,
    pub(super) columns: Vec<TableColumn>,
    /// The rows are made as they are written, so a huge table needs no second copy.
    pub(super) rows: Box<dyn Iterator<Item = Vec<String>> + 'a>,
    pub(super) footnote: Option<String>,
    /// The spaces before the first column, in a format that pads its cells.
    pub(super) indent: usize,
    /// The spaces between columns, in a format that pads its cells.
    pub(super) gap: usize,
}

pub(super) struct TableColumn {
    pub(super) heading: String,
    pub(super) is_left_aligned: bool,
    /// The width to pad cells to. A wider cell is not cut, but pushes its row to the right.
    pub(super) width: usize,
}

impl<'a> TextTable<'a> {
    fn new(columns: Vec<TableColumn>, rows: impl Iterator<Item = Vec<String>> + 'a) -> Self {
        Self {
            caption: None,
            columns,
            rows: Box::new(rows),
            footnote: None,
            indent: 0,
            gap: 2,
        }
    }

    /// A table whose columns are as wide as their widest cells.
    fn measured(mut columns: Vec<TableColumn>, rows: Vec<Vec<String>>) -> Self {
        for row in &rows {
            for (cell, column) in row.iter().zip(&mut columns) {
                column.width = column.width.max(cell.width());
            }
        }
        Self::new(columns, rows.into_iter())
    }

    /// A table of figures, with labels along the top and in the first column.
    fn grid(headings: &[String], rows: Vec<Vec<String>>, style: BlockStyle) -> Self {
        let column = |heading: &String| TableColumn::right((style.plain)(heading));
        Self {
            indent: 1,
            ..Self::measured(headings.iter().map(column).collect(), rows)
        }
    }

    /// Lines whose phrases are aligned, without headings. The rows may differ in length.
    fn of_phrases(rows: Vec<Vec<String>>) -> Self {
        let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
        let columns = (0..column_count).map(|_| TableColumn::left(""));
        Self {
            gap: 3,
            ..Self::measured(columns.collect(), rows)
        }
    }
}

impl TableColumn {
    fn right(heading: impl Into<String>) -> Self {
        let heading: String = heading.into();
        Self {
            width: heading.width(),
            heading,
            is_left_aligned: false,
        }
    }

    fn left(heading: impl Into<String>) -> Self {
        Self {
            is_left_aligned: true,
            ..Self::right(heading)
        }
    }

    fn with_width(self, width: usize) -> Self {
        Self { width, ..self }
    }
}

/// Splits `roll_count` rolls into the ranges that share a table.
fn side_by_side_ranges(roll_count: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = (0..roll_count).step_by(MAX_ROLLS_SIDE_BY_SIDE);
    starts.map(move |start| start..roll_count.min(start + MAX_ROLLS_SIDE_BY_SIDE))
}
