//! The blocks of a sweep.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::{BlockStyle, BlockWriter, MAX_HEADING_WIDTH, TextTable, knob_map, side_by_side_ranges};
use crate::report::numbers;
use crate::report::sweep::{Columns, GridRow, SweepReport};

/// Writes each part of a sweep: its title, its tables, and which roll leads where.
pub(in crate::report) fn write_sweep(
    parts: &[SweepReport],
    out: &mut dyn BlockWriter,
) -> io::Result<()> {
    let style = out.style();
    for sweep in parts {
        if let Some(grid) = sweep.as_knob_maps() {
            knob_map::write_grid(grid, out)?;
            continue;
        }
        let title = match sweep.sole_roll() {
            Some(roll) => format!("{roll}: {}", sweep.heading()),
            None => sweep.heading(),
        };
        out.paragraph(&[(style.strong)(&title)])?;
        for columns in side_by_side_ranges(sweep.names.len()) {
            out.table(table(sweep, columns, style))?;
        }
        if let Some(sentence) = sweep.describe_leaders(style.strong) {
            out.paragraph(&[sentence])?;
        }
    }
    Ok(())
}

/// The table of some `columns` of a sweep, with a row for each setting and the best figures marked.
pub(super) fn table(
    sweep: &SweepReport,
    columns: Range<usize>,
    style: BlockStyle,
) -> TextTable<'_> {
    let has_mean_column = matches!(sweep.columns, Columns::Targets { .. });
    let mut headings = vec![sweep.knob.clone()];
    headings.extend(has_mean_column.then(|| "mean".to_owned()));
    headings.extend(sweep.names.fit(columns.clone(), MAX_HEADING_WIDTH));
    let cells = |row: &Arc<GridRow>| {
        let mut cells = vec![row.setting.to_string()];
        if has_mean_column {
            let mean = row.cells[0].as_ref().and_then(|cell| cell.mean.as_ref());
            cells.push(mean.map_or(String::new(), |mean| mean.text.clone()));
        }
        for column in columns.clone() {
            let mark = if row.is_best(column) {
                style.best
            } else {
                str::to_owned
            };
            cells.push(mark(&row.text(column, numbers::percent)));
        }
        cells
    };
    TextTable::grid(&headings, sweep.rows.iter().map(cells).collect(), style)
}
