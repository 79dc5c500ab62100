//! Draws what surrounds a heat map: each field's values, and its marginal distribution as bars.

use unicode_width::UnicodeWidthStr;

use super::HeatMapLayout;
use crate::report::records::{ACROSS, HeatMap, UP, shares_of_highest};
use crate::report::{glyphs, numbers};
use crate::tui::view::canvas::{middle_row, with_columns, with_rows};
use crate::tui::view::{Canvas, text};

const PERCENT_WIDTH: usize = 6;
/// Names may be shortened to this width, so that more columns have one.
const MIN_NAME_WIDTH: usize = 8;
const MIN_WIDTH_FOR_GAPS: u16 = 3;

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    map: &HeatMap,
    layout: &HeatMapLayout,
    selected: Option<[usize; 2]>,
) {
    draw_rows(canvas, map, layout, selected.map(|cell| cell[UP]));
    draw_upper_bars(canvas, map, layout, selected.map(|cell| cell[ACROSS]));
    draw_column_labels(canvas, map, layout, selected.map(|cell| cell[ACROSS]));
}

/// Draws each row's label on the left of the map, and its chance and bar on the right.
fn draw_rows(
    canvas: &mut Canvas<'_>,
    map: &HeatMap,
    layout: &HeatMapLayout,
    selected: Option<usize>,
) {
    let chances = map.margin_chances(&layout.grid, UP);
    let shares = shares_of_highest(&chances);
    let label_width = usize::from(layout.row_labels_area.width) - 2;
    let bar_width = usize::from(layout.right_margin_area.width).saturating_sub(PERCENT_WIDTH + 2);
    for (position, &row) in layout.rows.iter().enumerate() {
        let is_selected = selected == Some(row);
        let (pointer, style) = if is_selected {
            ("▶", canvas.theme.highlight().bold())
        } else {
            (" ", canvas.theme.muted())
        };
        let label = glyphs::truncate(&map.label(&layout.grid, UP, row), label_width);
        let label = pointer.to_owned() + &glyphs::right_aligned(&label, label_width);
        let label_area = layout.in_row(position, layout.row_labels_area);
        canvas.draw_text(middle_row(label_area), label, style);

        let area = layout.in_row(position, layout.right_margin_area);
        let Some(share) = shares[row].filter(|_| bar_width > 0) else {
            continue;
        };
        let percent =
            glyphs::right_aligned(&numbers::short_percent(&chances[row]), PERCENT_WIDTH + 1);
        canvas.draw_text(middle_row(area), percent, style);
        let bar_area = with_columns(area, area.right() - bar_width as u16, bar_width as u16);
        let bar = glyphs::bar(share * bar_width as f64);
        canvas.draw_in_each_row(bar_area, &bar, canvas.theme.bar(is_selected));
    }
}

/// Draws each column's chance as a bar above the map, on a row of percentages if those fit.
fn draw_upper_bars(
    canvas: &mut Canvas<'_>,
    map: &HeatMap,
    layout: &HeatMapLayout,
    selected: Option<usize>,
) {
    let chances = map.margin_chances(&layout.grid, ACROSS);
    let has_percents = layout.has_figures() && layout.upper_margin_area.height > 1;
    for (column, share) in shares_of_highest(&chances).into_iter().enumerate() {
        let Some(share) = share else { continue };
        let is_selected = selected == Some(column);
        let mut area = layout.in_column(column, layout.upper_margin_area);
        if has_percents {
            area.height -= 1;
            let style = canvas
                .theme
                .muted_unless(is_selected, canvas.theme.highlight().bold());
            let percent = numbers::short_percent(&chances[column]);
            let figure = if percent.width() < area.width.into() {
                &percent
            } else {
                percent.trim_matches(['≈', '%'])
            };
            canvas.draw_centred(with_rows(area, area.bottom(), 1), figure, style);
        }
        let gap = u16::from(area.width >= MIN_WIDTH_FOR_GAPS);
        let rows_high = share * f64::from(area.height);
        let bar_area = with_columns(area, area.x + gap, area.width - gap);
        canvas.draw_vertical_bar(bar_area, rows_high, canvas.theme.bar(is_selected));
    }
}

/// Labels as many columns as fit at even distances, always including the selected one.
fn draw_column_labels(
    canvas: &mut Canvas<'_>,
    map: &HeatMap,
    layout: &HeatMapLayout,
    selected: Option<usize>,
) {
    let cell_width = usize::from(layout.cell_width());
    let has_names = map.joint.margins[ACROSS].as_names().is_some();
    let max_width = if has_names {
        MIN_NAME_WIDTH.max(cell_width - 1)
    } else {
        usize::MAX
    };
    let columns = 0..layout.grid.axes[ACROSS].len;
    let label = |column| glyphs::truncate(&map.label(&layout.grid, ACROSS, column), max_width);
    let labels = Vec::from_iter(columns.clone().map(label));
    let stride = (text::max_width(&labels) + 1).div_ceil(cell_width);

    // Counted from the selected column, so that its label touches no other.
    let first = selected.unwrap_or(0) % stride;
    for column in columns.skip(first).step_by(stride) {
        let style = canvas
            .theme
            .muted_unless(selected == Some(column), canvas.theme.chosen());
        let below = layout.in_column(column, layout.column_labels_area);
        let overhang = (labels[column].width().saturating_sub(cell_width)) as u16;
        let x = below.x.saturating_sub(overhang / 2);
        let area = with_columns(below, x, below.width + overhang);
        if layout.column_labels_area.intersection(area) == area {
            canvas.draw_centred(area, &labels[column], style);
        }
    }
}
