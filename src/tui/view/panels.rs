//! Divides the body of the main mode between the chart and the side panel.

use ratatui::layout::{Constraint, Layout, Rect};

use super::{Canvas, chart, derivation, heat_map, names, strips, table, throw_list, true_or_false};
use crate::report::NO_OUTCOMES;
use crate::tui::app::{App, Panel, Split};
use crate::tui::jobs::{Arrangement, NumberScene, Scene, SceneChart};

/// The height that a panel needs to be useful, with its border.
pub(super) const MIN_HEIGHT: u16 = 7;
const MIN_HEIGHT_TO_STACK: u16 = 2 * MIN_HEIGHT + 2;
const MIN_CHART_WIDTH: u16 = 28;

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &Scene, area: Rect) {
    match &scene.chart {
        SceneChart::Numbers(scene) => draw_numbers(canvas, scene, area),
        SceneChart::Names(scene) => names::draw(canvas, scene, canvas.app.main.split, area),
        SceneChart::HeatMap(scene) => heat_map::draw(canvas, scene, area),
        SceneChart::Empty(_) => draw_empty(canvas, area),
    }
}

pub(super) fn draw_chart_alone(canvas: &mut Canvas<'_>, scene: &Scene, area: Rect) {
    match &scene.chart {
        SceneChart::Numbers(scene) => draw_numbers_alone(canvas, scene, area),
        SceneChart::Names(scene) => names::draw(canvas, scene, Split::ChartAlone, area),
        SceneChart::HeatMap(scene) => heat_map::draw(canvas, scene, area),
        SceneChart::Empty(_) => draw_empty(canvas, area),
    }
}

fn draw_empty(canvas: &mut Canvas<'_>, area: Rect) {
    let inner = canvas.draw_border(area, "");
    canvas.draw_notice(inner, NO_OUTCOMES);
}

fn draw_numbers(canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
    if scene.is_true_or_false() {
        return draw_numbers_alone(canvas, scene, area);
    }
    let panel = &canvas.app.main.panel;
    let [chart_area, side_area] = split(canvas.app, scene, area);
    // The size of a page, unless the strips or the side panel have a list of their own.
    canvas.geometry.visible_rows = usize::from(area.height);
    if !chart_area.is_empty() {
        draw_numbers_alone(canvas, scene, chart_area);
    }
    if !side_area.is_empty() {
        match panel {
            Panel::Table => table::draw(canvas, scene, side_area),
            Panel::ThrowList(list) => throw_list::draw(canvas, scene, list, side_area),
            Panel::Derivation => derivation::draw(canvas, scene, side_area),
        }
    }
}

fn draw_numbers_alone(canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
    if scene.arrangement == Arrangement::Strips {
        strips::draw(canvas, scene, area);
    } else if scene.is_true_or_false() {
        true_or_false::draw(canvas, scene, area);
    } else {
        chart::draw(canvas, scene, area);
    }
}

/// The areas of the chart and the side panel: side by side, stacked, or with one of them empty.
fn split(app: &App, scene: &NumberScene, area: Rect) -> [Rect; 2] {
    let has_table = matches!(app.main.panel, Panel::Table);
    let side_width = match app.main.split {
        Split::ChartAlone => return [area, Rect::ZERO],
        Split::TableAlone => return [Rect::ZERO, area],
        Split::Both if !has_table => table::DEFAULT_WIDTH.max(area.width / 3),
        // The strips have their figures beside them.
        Split::Both if scene.arrangement == Arrangement::Strips => return [area, Rect::ZERO],
        Split::Both => table_width(app, scene, area.width),
    };
    if area.width >= side_width + MIN_CHART_WIDTH {
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(side_width)]).areas(area)
    } else if area.height >= MIN_HEIGHT_TO_STACK {
        Layout::vertical([Constraint::Fill(1); 2]).areas(area)
    } else if has_table {
        [area, Rect::ZERO]
    } else {
        [Rect::ZERO, area]
    }
}

/// The table gives up its padding if that lets the chart have a bar for each sum. For a line along
/// the bars, which needs gaps between them, it gives up the other views too.
fn table_width(app: &App, scene: &NumberScene, total_width: u16) -> u16 {
    let available = total_width
        .saturating_sub(MIN_CHART_WIDTH)
        .min(total_width / 2 + 6);
    let widths = table::widths(scene, app.main.view, available);
    let left_by_chart = f64::from(total_width) - chart::width_without_bins(app, scene);
    if left_by_chart >= f64::from(widths.compact) {
        widths.padded.min(left_by_chart as u16)
    } else if chart::min_slot_width(app) > 1 {
        widths.narrow
    } else {
        widths.padded
    }
}
