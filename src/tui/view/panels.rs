//! Divides the body of the main mode between the chart and the side panel.

use ratatui::layout::{Constraint, Layout, Rect};

use super::{Canvas, chart, derivation, table, throw_list, true_or_false};
use crate::tui::app::Panel;
use crate::tui::jobs::Scene;

/// The height that a panel needs to be useful, with its border.
pub(super) const MIN_HEIGHT: u16 = 7;
const MIN_HEIGHT_TO_STACK: u16 = 2 * MIN_HEIGHT + 2;
const MIN_CHART_WIDTH: u16 = 28;

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &Scene, area: Rect) {
    if has_no_chart(scene) {
        return true_or_false::draw(canvas, scene, area);
    }
    let panel = &canvas.app.main.panel;
    let [chart_area, side_area] = split(scene, panel, area);
    // The size of a page, unless the side panel has a list of its own.
    canvas.geometry.visible_rows = usize::from(area.height);
    if !chart_area.is_empty() {
        chart::draw(canvas, scene, chart_area);
    }
    if !side_area.is_empty() {
        match panel {
            Panel::Table => table::draw(canvas, scene, side_area),
            Panel::ThrowList(list) => throw_list::draw(canvas, scene, list, side_area),
            Panel::Derivation => derivation::draw(canvas, scene, side_area),
        }
    }
}

pub(super) fn draw_chart_alone(canvas: &mut Canvas<'_>, scene: &Scene, area: Rect) {
    if has_no_chart(scene) {
        true_or_false::draw(canvas, scene, area);
    } else {
        chart::draw(canvas, scene, area);
    }
}

fn has_no_chart(scene: &Scene) -> bool {
    scene.answers.iter().all(|answer| answer.is_true_or_false())
}

/// The areas of the chart and the side panel: side by side, stacked, or with one of them empty.
fn split(scene: &Scene, panel: &Panel, area: Rect) -> [Rect; 2] {
    let side_width = match panel {
        Panel::Table => table_width(scene, area.width),
        Panel::ThrowList(_) | Panel::Derivation => table::DEFAULT_WIDTH.max(area.width / 3),
    };
    if area.width >= side_width + MIN_CHART_WIDTH {
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(side_width)]).areas(area)
    } else if area.height >= MIN_HEIGHT_TO_STACK {
        Layout::vertical([Constraint::Fill(1); 2]).areas(area)
    } else if matches!(panel, Panel::Table) {
        [area, Rect::ZERO]
    } else {
        [Rect::ZERO, area]
    }
}

/// The table gives up its padding if that lets the chart have a bar for each sum.
fn table_width(scene: &Scene, total_width: u16) -> u16 {
    let available = total_width
        .saturating_sub(MIN_CHART_WIDTH)
        .min(total_width / 2 + 6);
    let widths = table::widths(scene, available);
    let left_by_chart = f64::from(total_width) - chart::width_without_bins(scene);
    if (f64::from(widths.compact)..f64::from(widths.padded)).contains(&left_by_chart) {
        left_by_chart as u16
    } else {
        widths.padded
    }
}
