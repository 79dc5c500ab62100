//! The blocks of a sweep of two knobs.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::{BlockStyle, BlockWriter, TextTable};
use crate::report::numbers;
use crate::report::sweep::{GridRow, KnobMaps, MapContent};

/// A grid with more columns is split over several tables, so that it fits in 100 columns of text.
const MAX_COLUMNS: usize = 12;
/// A longer name of the leading roll is shortened.
const MAX_LEADER_WIDTH: usize = 8;

/// Writes a table for each roll or name, and one of the roll that leads.
pub(super) fn write_grid(grid: KnobMaps<'_>, out: &mut dyn BlockWriter) -> io::Result<()> {
    let style = out.style();
    let column_count = grid.second.values.len();
    let per_table = column_count.div_ceil(column_count.div_ceil(MAX_COLUMNS));
    for map in grid.maps() {
        out.paragraph(&[(style.strong)(&grid.title(map))])?;
        for start in (0..column_count).step_by(per_table) {
            out.table(table(
                grid,
                map,
                start..column_count.min(start + per_table),
                style,
            ))?;
        }
    }
    Ok(())
}

/// Some `columns` of one map, with a row for each value of the first knob.
pub(super) fn table(
    grid: KnobMaps<'_>,
    map: MapContent,
    columns: Range<usize>,
    style: BlockStyle,
) -> TextTable<'_> {
    let names = grid.sweep.names.fitted(MAX_LEADER_WIDTH);
    let mut headings = vec![format!("{} \\ {}", grid.sweep.knob, grid.second.name)];
    headings.extend(
        grid.second.values[columns.clone()]
            .iter()
            .map(i64::to_string),
    );
    let text = |cell: &Arc<GridRow>| match map {
        MapContent::Leaders => (style.plain)(cell.leader_text(&names)),
        MapContent::Figures(column) if cell.is_best(column) => {
            (style.best)(&cell.text(column, numbers::short_percent))
        }
        MapContent::Figures(column) => cell.text(column, numbers::short_percent),
    };
    let row = |cells: &[Arc<GridRow>]| {
        let texts = cells[columns.clone()].iter().map(text);
        Vec::from_iter([cells[0].setting.to_string()].into_iter().chain(texts))
    };
    TextTable::grid(&headings, grid.rows().map(row).collect(), style)
}
