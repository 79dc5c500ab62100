//! The heat map of two fields of a roll's records: a cell for each pair of values, with the fields'
//! marginal distributions above it and beside it.

mod cells;
mod layout;
mod margins;

use layout::HeatMapLayout;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{Canvas, text};
use crate::report::numbers;
use crate::report::records::{ACROSS, UP};
use crate::tui::jobs::HeatMapScene;

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &HeatMapScene, panel_area: Rect) {
    let main = &canvas.app.main;
    let joint = &scene.map.joint;
    let inner = canvas.draw_border(panel_area, "");
    let Some(layout) = HeatMapLayout::fit(&scene.map, inner, main.zoom.leaves_out_tails()) else {
        return canvas.draw_notice(inner, "Too small for a map; t shows one field");
    };
    let grid = &layout.grid;
    canvas.geometry.cell_steps = grid.axes.map(|bins| bins.width() as i64);
    canvas.geometry.visible_rows = grid.axes[UP].len;

    let selected = grid.cell_of(main.cell_selection.values(scene));
    cells::draw(canvas, scene, &layout, selected);
    margins::draw(canvas, &scene.map, &layout, selected);

    let [across, up] = [ACROSS, UP].map(|axis| joint.field_name(axis));
    let mut title = text::title(format!("{across} across, {up} up"));
    let mut remarks = Vec::new();
    remarks.extend(
        layout
            .has_figures()
            .then(|| format!("in {}", scene.map.unit())),
    );
    remarks.extend(main.is_logarithmic.then(|| "log".to_owned()));
    remarks.extend(grid.describe_bins());
    let field_count = scene.answer.margins.len();
    remarks.extend((field_count > 2).then(|| format!("2 of {field_count} fields")));
    for remark in remarks {
        title.push_span(Span::styled(format!(" · {remark}"), canvas.theme.muted()));
    }
    canvas.draw_title(panel_area, title);

    let mut notes = Vec::new();
    if !layout.has_figures() {
        let percent = numbers::approximate_percent(grid.peak().log10());
        notes.push(format!("likeliest cell {percent}"));
    }
    if let Some(cell) = selected.filter(|_| grid.describe_bins().is_some()) {
        let percent = numbers::percent(&joint.chance(grid.region(cell)));
        notes.push(format!("selected cell {percent}"));
    }
    if scene.map.has_tails_outside(grid) && canvas.can_toggle_zoom() {
        notes.push("z shows the tails".to_owned());
    }
    canvas.draw_footnote(panel_area, &notes.join(" · "));
}
