//! The bar chart. The live roll is the bars. Pinned rolls, samples and the normal curve are drawn
//! over them.

mod bars;
mod curves;
mod cuts;
mod plot;
mod slots;
mod sum_axis;

pub(super) use curves::SAMPLE_MARK;
pub(super) use cuts::CUT_FADE;
use cuts::CUT_TIP;
use plot::Plot;
pub(super) use plot::min_slot_width;
use ratatui::layout::Rect;
use ratatui::text::Span;
pub(super) use slots::Slots;
use unicode_width::UnicodeWidthStr;

use super::axes::{AXIS_HEIGHT, axis_area};
use super::{Canvas, text};
use crate::report::View;
use crate::report::chart::Bins;
use crate::tui::app::App;
use crate::tui::jobs::NumberScene;

/// The width of the vertical axis's labels, unless they need more.
const MIN_LABEL_WIDTH: u16 = 3;
/// The vertical axis takes a column after its labels.
const AXIS_WIDTH: u16 = 1;
const BORDERS_WIDTH: u16 = 2;
const MIN_PLOT_WIDTH: u16 = 2;

/// The width of the narrowest panel in which each sum of the live roll has its own bar.
pub(super) fn width_without_bins(app: &App, scene: &NumberScene) -> f64 {
    let bar_count = scene.live().distribution.table().lattice().len();
    bar_count * f64::from(min_slot_width(app))
        + f64::from(MIN_LABEL_WIDTH + AXIS_WIDTH + BORDERS_WIDTH)
}

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
    let inner = canvas.draw_border(area, "");
    let Some(plot) = fit_with_axes(canvas.app, scene, inner) else {
        return;
    };
    canvas.draw_vertical_axis(plot.area, &plot.scale.ticks);
    canvas.draw_grid_lines(plot.area, &plot.scale.ticks);
    plot.slots
        .draw_axis(canvas, scene, plot.area, axis_area(plot.area, inner));
    draw_bars(canvas, scene, &plot);
    plot.draw_curves(canvas);
    plot.draw_cuts(canvas, scene);
    draw_title(canvas, scene, area, &plot.slots.bins);
    canvas.draw_footnote(area, &legend(canvas, scene, &plot));
}

fn draw_bars(canvas: &mut Canvas<'_>, scene: &NumberScene, plot: &Plot) {
    let slots = &plot.slots;
    let selected_bars = slots.selected_bars(canvas, scene);
    for (bar, &height) in plot.bar_heights.iter().enumerate() {
        let style = if selected_bars[bar] {
            canvas.selection_style(scene)
        } else {
            canvas.theme.series(scene.peers.live_index)
        };
        if height.is_finite() {
            let rows_high = if plot.is_cut(height) {
                plot.area.height.into()
            } else {
                plot.scale.height_in_rows(height)
            };
            slots.draw_bar(canvas, plot.area_below_figures(), bar, rows_high, style);
        }
    }
    let clickable_area = Rect {
        height: plot.area.height + AXIS_HEIGHT,
        ..plot.area
    };
    slots.add_click_targets(canvas, scene.live(), clickable_area);
}

/// A plot that leaves room in `area` for the axes. `None` if `area` is too small.
///
/// The width of the labels decides the bins, which decide the scale and so the labels. So the
/// labels are given more room until they fit.
fn fit_with_axes(app: &App, scene: &NumberScene, area: Rect) -> Option<Plot> {
    let mut label_width = MIN_LABEL_WIDTH;
    loop {
        let left_margin = label_width + AXIS_WIDTH;
        if area.width < left_margin + MIN_PLOT_WIDTH || area.height <= AXIS_HEIGHT {
            return None;
        }
        let plot_area = Rect {
            x: area.x + left_margin,
            y: area.y,
            width: area.width - left_margin,
            height: area.height - AXIS_HEIGHT,
        };
        let plot = Plot::fit(app, scene, plot_area);
        let needed_width = text::max_width(plot.scale.ticks.iter().map(|(_, label)| label)) as u16;
        if needed_width <= label_width {
            return Some(plot);
        }
        label_width = needed_width;
    }
}

/// Writes the view, and what a bar stands for, on the top border of `panel`.
pub(super) fn draw_title(canvas: &mut Canvas<'_>, scene: &NumberScene, panel: Rect, bins: &Bins) {
    let main = &canvas.app.main;
    let muted = canvas.theme.muted();
    let mut title = text::title(main.view.title_for(scene.live().field.as_deref()));
    if main.is_logarithmic {
        title.push_span(Span::styled(" · log", muted));
    }
    let sums_per_bar = bins.sums_per_bar;
    if sums_per_bar > 1 {
        let mut remark = format!(" · mean of {sums_per_bar} sums a bar");
        let room = usize::from(panel.width.saturating_sub(BORDERS_WIDTH + 1));
        if main.view != View::Exactly || title.width() + remark.width() > room {
            remark = format!(" · {sums_per_bar} sums a bar");
        }
        title.push_span(Span::styled(remark, muted));
    }
    canvas.draw_title(panel, title);
}

fn legend(canvas: &Canvas<'_>, scene: &NumberScene, plot: &Plot) -> String {
    let mut entries = Vec::new();
    if plot.normal.is_some() {
        entries.push("line: normal".to_owned());
    }
    if canvas.app.samples.is_some() {
        entries.push(format!("{SAMPLE_MARK} rolled"));
    }
    let can_zoom = canvas.can_toggle_zoom();
    if can_zoom && !plot.cut_bars().is_empty() {
        entries.push(format!("{CUT_TIP} cut off; z shows all"));
    } else if can_zoom && plot.slots.bins.is_zoomed && scene.live().distribution.table().len() > 1 {
        entries.push("z shows the tails".to_owned());
    }
    entries.join("  ")
}
