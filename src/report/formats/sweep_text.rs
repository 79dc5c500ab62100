//! The texts of a sweep's grid, for the formats that people read.

use std::ops::Range;

use super::{MAX_HEADING_WIDTH, MAX_NAME_WIDTH, column_groups};
use crate::report::numbers;
use crate::report::sweep::{Columns, SweepReport};

pub(super) struct TextTable {
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Vec<TextCell>>,
}

pub(super) struct TextCell {
    pub(super) text: String,
    pub(super) is_best: bool,
}

impl TextCell {
    fn plain(text: String) -> Self {
        Self {
            text,
            is_best: false,
        }
    }
}

pub(super) fn title(sweep: &SweepReport) -> String {
    match sweep.sole_roll() {
        Some(roll) => format!("{roll}: {}", sweep.heading()),
        None => sweep.heading(),
    }
}

/// Which roll is highest where, with each name passed through `format_name`.
pub(super) fn sentence(sweep: &SweepReport, format_name: fn(&str) -> String) -> Option<String> {
    let names = sweep.names.fitted(MAX_NAME_WIDTH);
    sweep.sentence(|column| format_name(&names[column]))
}

/// One for each group of columns.
pub(super) fn tables(sweep: &SweepReport) -> impl Iterator<Item = TextTable> {
    let names = sweep.names.fitted(MAX_HEADING_WIDTH);
    column_groups(names.len()).map(move |columns| table(sweep, &names, columns))
}

fn table(sweep: &SweepReport, names: &[String], columns: Range<usize>) -> TextTable {
    let has_mean_column = matches!(sweep.columns, Columns::Targets { .. });
    let mut headings = vec![sweep.knob.clone()];
    headings.extend(has_mean_column.then(|| "mean".to_owned()));
    headings.extend_from_slice(&names[columns.clone()]);
    let mut rows = Vec::new();
    for row in &sweep.rows {
        let mut cells = vec![TextCell::plain(row.setting.to_string())];
        if has_mean_column {
            let mean = row.cells[0]
                .as_ref()
                .and_then(|cell| Some(cell.mean.as_ref()?.text.clone()));
            cells.push(TextCell::plain(mean.unwrap_or_default()));
        }
        cells.extend(columns.clone().map(|column| TextCell {
            text: row.text(column, numbers::percent),
            is_best: row.is_best(column),
        }));
        rows.push(cells);
    }
    TextTable { headings, rows }
}
