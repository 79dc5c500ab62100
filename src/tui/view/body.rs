//! The body of the screen: the sweep, or else the chart with a panel or a search beside it.

use ratatui::layout::{Constraint, Layout, Rect};

use super::{Canvas, chart, heat_map, help, names, search, strips, sweep, true_or_false};
use crate::report::NO_OUTCOMES;
use crate::tui::app::{App, Split};
use crate::tui::jobs::{Arrangement, NumberScene, Scene, SceneChart};

/// The height that a panel needs to be useful, with its border.
pub(super) const MIN_PANEL_HEIGHT: u16 = 7;
const MIN_HEIGHT_TO_STACK: u16 = 2 * MIN_PANEL_HEIGHT + 2;
const MIN_CHART_WIDTH: u16 = 28;
/// The width of the side panel on a screen of up to [`USUAL_WIDTH`] columns.
const MIN_SIDE_WIDTH: u16 = 38;
const USUAL_WIDTH: u16 = 80;
/// The side panel gets one in this many of the columns beyond [`USUAL_WIDTH`].
const COLUMNS_PER_SIDE_COLUMN: u16 = 5;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect) {
    let app = canvas.app;
    match (app.sweep(), &app.scene) {
        (Some(sweep), _) => sweep::draw(canvas, sweep, area),
        (None, Some(scene)) if has_first_keys(app) || app.search().is_some() => {
            let [chart_area, side_area] = beside_or_below(area).unwrap_or([Rect::ZERO, area]);
            if !chart_area.is_empty() {
                draw_chart_alone(canvas, scene, chart_area);
            }
            match app.search().filter(|_| !has_first_keys(app)) {
                Some(search) => search::draw(canvas, search, side_area),
                None => help::draw_first_keys(canvas, side_area),
            }
        }
        (None, Some(scene)) => match &scene.chart {
            SceneChart::Numbers(scene) if !scene.is_true_or_false() => {
                draw_numbers(canvas, scene, area)
            }
            SceneChart::Names(scene) => names::draw(canvas, scene, app.main.split, area),
            _ => draw_chart_alone(canvas, scene, area),
        },
        (None, None) => _ = canvas.draw_border(area, ""),
    }
}

/// Whether the help's first page takes the place of the panel, and leaves the chart in sight.
pub(super) fn has_first_keys(app: &App) -> bool {
    app.shows_first_keys() && app.sweep().is_none() && app.scene.is_some() && !app.is_pane_open()
}

pub(super) fn draw_chart_alone(canvas: &mut Canvas<'_>, scene: &Scene, area: Rect) {
    match &scene.chart {
        SceneChart::Numbers(scene) => draw_numbers_alone(canvas, scene, area),
        SceneChart::Names(scene) => names::draw(canvas, scene, Split::ChartAlone, area),
        SceneChart::HeatMap(scene) => heat_map::draw(canvas, scene, area),
        SceneChart::Empty(_) => {
            let inner = canvas.draw_border(area, "");
            canvas.draw_notice(inner, NO_OUTCOMES);
        }
    }
}

/// Draws a chart of numbers, and the panel beside it.
fn draw_numbers(canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
    let [chart_area, side_area] = split(canvas.app, scene, area);
    // The size of a page, unless the strips or the side panel have a list of their own.
    canvas.geometry.visible_rows = usize::from(area.height);
    if !chart_area.is_empty() {
        draw_numbers_alone(canvas, scene, chart_area);
    }
    if !side_area.is_empty() {
        canvas.app.main.panel.state.draw(canvas, scene, side_area);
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
///
/// The divider does not depend on the rolls, so it stays where it is while they change.
fn split(app: &App, scene: &NumberScene, area: Rect) -> [Rect; 2] {
    let has_table = app.main.panel.is_table();
    match app.main.split {
        Split::ChartAlone => return [area, Rect::ZERO],
        Split::TableAlone => return [Rect::ZERO, area],
        Split::Both if app.main.panel.has_whole_width() => return [Rect::ZERO, area],
        // The strips have their figures beside them.
        Split::Both if has_table && scene.arrangement == Arrangement::Strips => {
            return [area, Rect::ZERO];
        }
        Split::Both => {}
    }
    let with_one = if has_table {
        [area, Rect::ZERO]
    } else {
        [Rect::ZERO, area]
    };
    beside_or_below(area).unwrap_or(with_one)
}

/// The areas of a chart, and of a panel beside it or else below it. `None` without room for both.
fn beside_or_below(area: Rect) -> Option<[Rect; 2]> {
    let side_width =
        MIN_SIDE_WIDTH + area.width.saturating_sub(USUAL_WIDTH) / COLUMNS_PER_SIDE_COLUMN;
    if area.width >= side_width + MIN_CHART_WIDTH {
        Some(Layout::horizontal([Constraint::Fill(1), Constraint::Length(side_width)]).areas(area))
    } else {
        let stacked = Layout::vertical([Constraint::Fill(1); 2]);
        (area.height >= MIN_HEIGHT_TO_STACK).then(|| stacked.areas(area))
    }
}
