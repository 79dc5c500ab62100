//! Where the cells of a heat map, its labels and its margins go. All cells are equally large. The
//! margins, above and on the right, hold bars for each field's marginal distribution.

use ratatui::layout::Rect;

use crate::report::records::{ACROSS, HeatGrid, HeatMap, UP};
use crate::tui::view::canvas::{with_columns, with_rows};
use crate::tui::view::text;

const MAX_CELL_WIDTH: u16 = 12;
const MAX_CELL_HEIGHT: u16 = 3;
/// A cell's figure takes four columns, and one on their left for a gap.
const MIN_WIDTH_FOR_FIGURES: u16 = 5;
/// The upper margin gets at least one row, and up to this many if the cells leave room.
const MAX_MARGIN_HEIGHT: u16 = 4;
/// The right margin: a gap, a percentage, a gap, and its bars.
const MIN_MARGIN_WIDTH: u16 = 13;
const MAX_MARGIN_WIDTH: u16 = 24;
const MIN_WIDTH_FOR_MARGIN: u16 = 40;
/// The pointer at the selected row, and a space after the label.
const LABEL_DECORATION_WIDTH: u16 = 2;

pub(super) struct HeatMapLayout {
    pub(super) grid: HeatGrid,
    /// The indices of the grid's rows, in screen order from the top.
    pub(super) rows: Vec<usize>,
    /// The area that the cells fill exactly.
    pub(super) cells_area: Rect,
    pub(super) row_labels_area: Rect,
    pub(super) column_labels_area: Rect,
    pub(super) upper_margin_area: Rect,
    pub(super) right_margin_area: Rect,
}

impl HeatMapLayout {
    /// Lays `map` out in the centre of `area`, or returns `None` if that is too small. With
    /// `may_zoom`, unlikely tails may be left out.
    pub(super) fn fit(map: &HeatMap, area: Rect, may_zoom: bool) -> Option<Self> {
        let min_margin_width = if area.width >= MIN_WIDTH_FOR_MARGIN {
            MIN_MARGIN_WIDTH
        } else {
            0
        };
        // The labels of the columns and the upper margin each need a row.
        let height = area.height.saturating_sub(2);
        // The labels' room decides the grid, which decides the labels. So it grows until they fit.
        let mut label_width = LABEL_DECORATION_WIDTH;
        let (grid, width) = loop {
            let width = area
                .width
                .saturating_sub(label_width + min_margin_width + 1);
            if width == 0 || height == 0 {
                return None;
            }
            let grid = map.fit([width.into(), height.into()], may_zoom);
            let widest = widest_row_label(map, &grid).min(usize::from(area.width) / 4);
            let needed = widest as u16 + LABEL_DECORATION_WIDTH;
            if needed <= label_width {
                break (grid, width);
            }
            label_width = needed;
        };

        let [columns, rows] = [ACROSS, UP].map(|axis| grid.axes[axis].len as u16);
        let cell_height = (height.saturating_sub(1) / rows).clamp(1, MAX_CELL_HEIGHT);
        let cells_width = columns * (width / columns).min(MAX_CELL_WIDTH);
        let cells_height = rows * cell_height;
        let margin_height = (1 + height - cells_height).min(MAX_MARGIN_HEIGHT);
        let margin_width = match min_margin_width {
            0 => 0,
            least => (least + width - cells_width).min(MAX_MARGIN_WIDTH),
        };

        let x = area.x + (area.width - label_width - cells_width - margin_width) / 2;
        let y = area.y + (area.height - margin_height - cells_height - 1) / 2;
        let (left, top) = (x + label_width, y + margin_height);
        let cells_area = Rect::new(left, top, cells_width, cells_height);
        Some(Self {
            rows: map.rows_from_top(&grid),
            grid,
            cells_area,
            row_labels_area: with_columns(cells_area, x, label_width),
            column_labels_area: with_rows(area, cells_area.bottom(), 1),
            upper_margin_area: with_rows(cells_area, y, margin_height),
            right_margin_area: with_columns(cells_area, cells_area.right(), margin_width),
        })
    }

    pub(super) fn cell_width(&self) -> u16 {
        self.cells_area.width / self.grid.axes[ACROSS].len as u16
    }

    /// Whether cells are wide enough to show their chances.
    pub(super) fn has_figures(&self) -> bool {
        self.cell_width() >= MIN_WIDTH_FOR_FIGURES
    }

    /// The part of `area` that is above or below a column of cells.
    pub(super) fn in_column(&self, column: usize, area: Rect) -> Rect {
        let width = self.cell_width();
        with_columns(area, self.cells_area.x + column as u16 * width, width)
    }

    /// The part of `area` that is beside the row of cells at `position`, counted from the top.
    pub(super) fn in_row(&self, position: usize, area: Rect) -> Rect {
        let height = self.cells_area.height / self.rows.len() as u16;
        with_rows(area, self.cells_area.y + position as u16 * height, height)
    }
}

fn widest_row_label(map: &HeatMap, grid: &HeatGrid) -> usize {
    text::max_width((0..grid.axes[UP].len).map(|row| map.label(grid, UP, row)))
}
