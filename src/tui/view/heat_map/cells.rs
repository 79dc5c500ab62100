//! Draws a heat map's cells: brighter where likelier, and labelled with the chance if that fits.

use ratatui::style::Style;

use super::HeatMapLayout;
use crate::report::records::{ACROSS, heat_of};
use crate::tui::app::ClickTarget;
use crate::tui::jobs::HeatMapScene;
use crate::tui::view::Canvas;
use crate::tui::view::canvas::middle_row;

/// Draws every cell and makes it clickable. Cells outside the selected region are muted.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    scene: &HeatMapScene,
    layout: &HeatMapLayout,
    selected: Option<[usize; 2]>,
) {
    let main = &canvas.app.main;
    let grid = &layout.grid;
    let peak = grid.peak();
    let (_, region) = main.cell_selection.target_and_region(scene, main.view);
    let is_region = region.iter().any(|bounds| bounds.as_point().is_none());
    // The mark of a possible cell that would otherwise be blank.
    let faintest_shade = if layout.has_figures() { " " } else { "·" };

    for (position, &row) in layout.rows.iter().enumerate() {
        let row_area = layout.in_row(position, layout.cells_area);
        for column in 0..grid.axes[ACROSS].len {
            let cell = [column, row];
            let area = layout.in_column(column, row_area);
            let values = grid.region(cell).map(|bounds| bounds.low);
            canvas
                .geometry
                .add_click_target(area, ClickTarget::Cell(values));

            let share = grid.share(cell) / peak;
            let is_selected = selected == Some(cell);
            if share == 0.0 && !is_selected {
                continue;
            }
            let heat = canvas.theme.heat(heat_of(share, main.is_logarithmic));
            let (style, shade) = if is_selected {
                (Style::new().bold().reversed(), " ")
            } else if is_region && !grid.overlaps(cell, region) {
                (canvas.theme.muted(), faintest_shade)
            } else if !canvas.theme.has_colour && heat.shade == " " {
                (heat.style, faintest_shade)
            } else {
                (heat.style, heat.shade)
            };

            let width = usize::from(area.width);
            let background = shade.repeat(width);
            for y in area.top()..area.bottom() {
                canvas.buffer.set_string(area.x, y, &background, style);
            }
            let text = match (layout.has_figures(), is_selected) {
                (true, true) if width >= 6 => format!("[{}]", scene.map.figure(grid, cell)),
                (true, _) => scene.map.figure(grid, cell),
                (false, true) => "✚".to_owned(),
                (false, false) => continue,
            };
            canvas.draw_centred(middle_row(area), &text, style);
        }
    }
}
