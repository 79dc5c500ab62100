//! The view of many rolls: for each its name, a strip of bars on a shared axis, and its statistics.

mod bars;
mod figures;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::axes::AXIS_HEIGHT;
use super::roll_list::RollList;
use super::{Canvas, chart, true_or_false};
use crate::tui::jobs::NumberScene;
use crate::tui::theme::Theme;

const MAX_STRIP_HEIGHT: usize = 8;

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &NumberScene, panel_area: Rect) {
    let inner = canvas.draw_border(panel_area, "");
    let has_gauges = scene.is_true_or_false();
    let mut list_area = Rect {
        width: inner.width.saturating_sub(1),
        ..inner
    };
    if !has_gauges {
        list_area.height = height_above_axis(inner.height, scene.answers.len());
    }
    if list_area.is_empty() {
        return;
    }
    let max_strip_height = if has_gauges { 1 } else { MAX_STRIP_HEIGHT };
    let list = RollList::fit(canvas, &scene.peers, list_area, max_strip_height);

    let rest_area = list.draw_names(canvas, &scene.peers, Theme::series);

    let mut notes = Vec::from_iter(list.describe(&scene.peers));
    if has_gauges {
        canvas.draw_title(panel_area, true_or_false::title());
        draw_gauges(canvas, scene, &list, rest_area);
    } else {
        let figures_width = figures::draw(canvas, scene, &list, rest_area, panel_area.y);
        let without_figures = |area: Rect| Rect {
            width: area.width - figures_width,
            ..area
        };
        if let Some(strips) = bars::draw(canvas, scene, &list, without_figures(rest_area), inner) {
            chart::draw_title(canvas, scene, without_figures(panel_area), &strips.bins);
            notes.push(strips.describe_scale());
            let has_cuts = strips
                .cut_figures()
                .iter()
                .any(|figures| !figures.is_empty());
            notes.extend(has_cuts.then(|| format!("{} cut off, with its chance", chart::CUT_FADE)));
            let shown_sums = strips.bins.all_sums();
            let has_tails_outside = scene.answers[list.rolls.clone()]
                .iter()
                .any(|answer| !shown_sums.contains(answer.distribution.table().lattice().bounds));
            if (has_cuts || has_tails_outside) && canvas.can_toggle_zoom() {
                notes.push("z shows all".to_owned());
            }
        }
    }
    canvas.draw_footnote(panel_area, &notes.join(" · "));
}

/// The rows of `height` that the strips get. The axis gives up its line if that makes room for
/// every roll, or for a second row of each. On the lowest screens it gives way to one strip.
fn height_above_axis(height: u16, roll_count: usize) -> u16 {
    let with_line = height.saturating_sub(AXIS_HEIGHT);
    let without_line = height.saturating_sub(1);
    if [roll_count, 2 * roll_count].contains(&without_line.into()) {
        without_line
    } else {
        with_line.max(height.min(1))
    }
}

/// Draws one horizontal gauge for each roll, where the rolls are all true or false.
fn draw_gauges(canvas: &mut Canvas<'_>, scene: &NumberScene, list: &RollList, area: Rect) {
    for (position, roll_index) in list.rolls.clone().enumerate() {
        let gauge = true_or_false::gauge_of_peer(canvas, scene, roll_index, area.width.into());
        canvas.draw_line(list.text_area(position, area), Line::from_iter(gauge));
    }
}
