//! Draws rolls that give names: one roll as labelled bars, several as stacked bars above a table.

mod bars;
mod rolls;
mod stack;
mod table;

use std::ops::Range;

use ratatui::layout::{Constraint, Layout, Rect};
pub(super) use stack::StackStyle;

use super::Canvas;
use crate::tui::app::Split;
use crate::tui::jobs::NameScene;
use crate::tui::view::canvas::with_rows;

/// The rows of the table's border and headings.
const TABLE_DECORATION_HEIGHT: usize = 3;
/// The table is left out if fewer rows than this fit, unless it has no more names.
const MIN_TABLE_ROWS: usize = 3;

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &NameScene, split: Split, area: Rect) {
    if !scene.is_stacked {
        return bars::draw(canvas, scene, area);
    }
    let table_height = match split {
        Split::Both => table_height(scene, area.height.into()) as u16,
        Split::ChartAlone => 0,
        Split::TableAlone => area.height,
    };
    let layout = Layout::vertical([Constraint::Fill(1), Constraint::Length(table_height)]);
    let [stacks_area, table_area] = layout.areas(area);
    if !table_area.is_empty() {
        table::draw(canvas, scene, table_area);
    }
    if !stacks_area.is_empty() {
        rolls::draw(canvas, scene, stacks_area);
    }
}

/// The table's part of `height`: the rows that the bars can spare, or 0 if those are too few.
fn table_height(scene: &NameScene, height: usize) -> usize {
    let name_count = scene.list.names().len();
    let spare_rows = height.saturating_sub(rolls::min_height(scene) + TABLE_DECORATION_HEIGHT);
    if spare_rows < MIN_TABLE_ROWS.min(name_count) {
        return 0;
    }
    TABLE_DECORATION_HEIGHT + spare_rows.min(name_count)
}

/// The indices of the names in a list of `height` rows, with the selected one near the middle.
fn visible_names(scene: &NameScene, selected: usize, height: usize) -> Range<usize> {
    let count = scene.list.names().len();
    let first = selected
        .saturating_sub(height / 2)
        .min(count.saturating_sub(height));
    first..count.min(first + height)
}

/// The rows of a list of horizontal bars, which are thicker and further apart where there is room.
pub(super) struct BarRows {
    area: Rect,
    /// The rows from the top of one bar to the top of the next.
    pitch: u16,
}

impl BarRows {
    /// Centres `count` bars in `area`, which must have a row for each.
    pub(super) fn fit(count: usize, area: Rect) -> Self {
        let count = count.max(1) as u16;
        // The last bar needs no gap below it.
        let pitch = ((area.height + 1) / count).clamp(1, 4);
        let used = pitch * count - u16::from(pitch > 1);
        let y = area.y + area.height.saturating_sub(used) / 2;
        let area = with_rows(area, y, used.min(area.height));
        Self { area, pitch }
    }

    /// The rows of the bar at `position` from the top, without the gap below it.
    pub(super) fn bar_area(&self, position: usize) -> Rect {
        let y = self.area.y + position as u16 * self.pitch;
        with_rows(self.area, y, (self.pitch - 1).max(1)).intersection(self.area)
    }
}
