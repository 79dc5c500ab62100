//! Draws the strips, each a low bar chart of one roll, and the axis that they share.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::RollList;
use crate::report::chart::{CutBar, Extent, Strip, StripScale, Strips};
use crate::tui::jobs::NumberScene;
use crate::tui::view::axes::axis_area;
use crate::tui::view::canvas::with_columns;
use crate::tui::view::chart::{BarSlots, CUT_FADE};
use crate::tui::view::{Canvas, text};

/// The part of a row that keeps a strip's highest bar from touching the strip above.
const HEADROOM: f64 = 1.0 / 8.0;
/// Low bars that are no wider than their gaps would not make a shape.
const MIN_WIDTH_FOR_GAPS: u16 = 3;
/// The columns between a bar that is cut off and the label with its chance.
const FIGURE_GAP: u16 = 1;
/// The axis spans all the rolls, and so stays still while they scroll, unless that makes it this
/// many times as long as the visible ones need.
const MAX_AXIS_STRETCH: i64 = 2;

/// Draws the strips of the rolls in `list` in `area`, and their axis below it, within `panel_area`.
/// Returns what was drawn, or `None` if there is no room.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    scene: &NumberScene,
    list: &RollList,
    area: Rect,
    panel_area: Rect,
) -> Option<Strips> {
    let (strips, slots, plot_area) = fit(canvas, scene, list, area)?;
    let axis_area = axis_area(plot_area, panel_area);
    slots.draw_axis(canvas, scene, plot_area, axis_area);
    slots.add_click_targets(canvas, scene.live(), axis_area);
    let selected_bars = slots.selected_bars(canvas, scene);
    for (position, (roll_index, strip)) in list.rolls.clone().zip(&strips.strips).enumerate() {
        let area = list.strip_area(position, area);
        let roll_style = canvas.theme.series(roll_index);
        let styles = [roll_style, canvas.selection_style(scene)];
        for (bar, share) in strip.shares.iter().enumerate() {
            if let Some(share) = share {
                let rows_high = share * (f64::from(area.height) - HEADROOM);
                let style = styles[usize::from(selected_bars[bar])];
                slots.draw_bar(canvas, area, bar, rows_high, style);
            }
        }
        draw_cuts(canvas, &slots, strip, area, roll_style);
    }
    Some(strips)
}

/// Lays the strips out. Also returns their slots and the area of their bars, which leaves room at
/// both ends for the labels of cut bars.
///
/// The room decides the bins, which decide the labels. So the room grows until they fit.
fn fit(
    canvas: &Canvas<'_>,
    scene: &NumberScene,
    list: &RollList,
    area: Rect,
) -> Option<(Strips, BarSlots, Rect)> {
    let main = &canvas.app.main;
    let answers = &scene.answers[list.rolls.clone()];
    let mut extent = Extent::of(answers);
    if scene.extent.sums_in_bulk() <= MAX_AXIS_STRETCH * extent.sums_in_bulk() {
        extent = scene.extent;
    }
    let zoom = main.zoom.without_hold();
    let mut scale = zoom.strip_scale(main.is_logarithmic);
    let mut margins = [0, 0];
    loop {
        let [left, right] = margins;
        let plot_area = with_columns(area, area.x + left, area.width - left - right);
        if plot_area.is_empty() {
            return None;
        }
        let sum_scale = zoom.sum_scale(extent, plot_area.width.into());
        let strips = Strips::fit(answers, sum_scale.bins, main.view, scale);
        let [low, high] = strips.cut_figures().map(|figures| room_for(&figures));
        let needed = [left.max(low), right.max(high)];
        if needed == margins {
            let slots = BarSlots::new(sum_scale, plot_area, MIN_WIDTH_FOR_GAPS);
            return Some((strips, slots, plot_area));
        }
        margins = needed;
        if margins[0] + margins[1] > area.width / 2 {
            scale = StripScale::Linear;
            margins = [0, 0];
        }
    }
}

/// The width that the widest of `figures` needs, with its gap. 0 if there are none.
fn room_for(figures: &[&str]) -> u16 {
    match text::max_width(figures) as u16 {
        0 => 0,
        width => width + FIGURE_GAP,
    }
}

/// Fades the top of each cut bar of `strip`, and writes its chance on the outer side.
fn draw_cuts(canvas: &mut Canvas<'_>, slots: &BarSlots, strip: &Strip, area: Rect, style: Style) {
    let buffer = &mut *canvas.buffer;
    for (cut, is_low) in strip.cuts.iter().zip([true, false]) {
        let Some(CutBar { bar, figure }) = cut else {
            continue;
        };
        let columns = slots.bar_columns(*bar);
        let fade = CUT_FADE.repeat(columns.len());
        buffer.set_string(columns.start, area.y, fade, Style::new());
        let x = if is_low {
            columns.start - FIGURE_GAP - figure.width() as u16
        } else {
            columns.end + FIGURE_GAP
        };
        buffer.set_string(x, area.bottom() - 1, figure, style);
    }
}
