//! The bar chart. The live roll, which the arrows change, is the bars. Pinned rolls and the normal
//! curve are drawn over them as lines, and throws and wanted odds as marks.

mod bars;
mod curves;
mod cuts;
mod marks;
mod plot;
mod slots;
mod spread;
mod sum_axis;
mod tally;
mod vertical_scale;
mod want;
mod window;

pub(super) use cuts::CUT_FADE;
use cuts::CUT_TIP;
use plot::BarPlot;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
pub(super) use slots::BarSlots;
pub(super) use tally::TALLY_MARK;
use unicode_width::UnicodeWidthStr;

use super::axes::{AXIS_HEIGHT, axis_area};
use super::body::has_first_keys;
use super::canvas::with_rows;
use super::{Canvas, text};
use crate::report::chart::{Bins, Extent};
use crate::report::numbers;
use crate::report::study::Convolution;
use crate::tui::app::App;
use crate::tui::jobs::NumberScene;
use crate::tui::panels::DERIVATION;

/// The width of the vertical axis's labels, unless they need more. With room for `6.25%` and
/// `0.74%` alike, the plot stays where it is.
const MIN_LABEL_WIDTH: u16 = 5;
/// The vertical axis takes a column after its labels.
const AXIS_WIDTH: u16 = 1;
/// A corner and a space on either side of a title.
const TITLE_MARGINS_WIDTH: u16 = 4;
const MIN_PLOT_WIDTH: u16 = 2;
/// A zoom by this factor or more, in or out, is announced.
const MIN_STRIKING_ZOOM: f64 = 1.25;
/// The share of the live roll's chance that held axes must show, or else a note says how much.
const NEARLY_ALL: f64 = 0.99;

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
    let inner = canvas.draw_border(area, "");
    // The rows of one die fewer are kept free while that is computed, so that the bars stay put.
    let has_window = canvas.app.shows_panel(&DERIVATION) && !has_first_keys(canvas.app);
    let window_height = if has_window {
        window::height_within(inner.height)
    } else {
        0
    };
    let window_area = with_rows(inner, inner.y, window_height);
    let inner = with_rows(inner, window_area.bottom(), inner.height - window_height);
    let convolution = scene
        .panel_analysis::<Convolution>()
        .filter(|_| window_height > 0);
    let extent_above = convolution.as_ref().map(|it| it.extent);
    let Some(plot) = fit_with_axes(canvas.app, scene, extent_above, inner) else {
        return;
    };
    canvas.geometry.plot_columns = Some(plot.area.width.into());
    canvas.draw_vertical_axis(plot.area, &plot.scale.ticks);
    canvas.draw_grid_lines(plot.area, &plot.scale.ticks);
    plot.slots
        .draw_axis(canvas, scene, plot.area, axis_area(plot.area, inner));
    draw_bars(canvas, scene, &plot);
    plot.draw_curves(canvas);
    plot.draw_want(canvas, scene);
    plot.draw_tally(canvas);
    if let Some(convolution) = &convolution {
        plot.draw_window(canvas, scene, convolution, window_area);
    }
    draw_change_of_scale(canvas, plot.area);
    plot.draw_cuts(canvas, scene);
    draw_title(canvas, scene, area, &plot.slots.bins);
    let note = footnote(canvas, scene, &plot);
    canvas.draw_footnote(area, &note);
    plot.draw_spread(canvas, scene, area, note.width());
}

fn draw_bars(canvas: &mut Canvas<'_>, scene: &NumberScene, plot: &BarPlot) {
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

/// Says in the plot's top right corner that the axes are held, or that an arrow has just zoomed the
/// chart so far that a wider roll may look narrower, or the reverse.
fn draw_change_of_scale(canvas: &mut Canvas<'_>, plot_area: Rect) {
    let app = canvas.app;
    let words = match app.status.zoom_factor {
        _ if app.main.zoom.held_rolls().is_some() => "axes held",
        Some(MIN_STRIKING_ZOOM..) => "zoomed out",
        Some(factor) if factor <= 1.0 / MIN_STRIKING_ZOOM => "zoomed in",
        Some(_) | None => return,
    };
    let line = Line::styled(words, canvas.theme.highlight().bold());
    if let Some(indent) = plot_area.width.checked_sub(line.width() as u16) {
        let corner = Rect::new(plot_area.x + indent, plot_area.y, line.width() as u16, 1);
        canvas.draw_line(corner, line);
    }
}

/// A plot that leaves room in `area` for the axes, and for any `other` extent. `None` if `area` is too small.
///
/// The width of the labels decides the bins, which decide the scale and so the labels. So the
/// labels are given more room until they fit.
fn fit_with_axes(
    app: &App,
    scene: &NumberScene,
    other: Option<Extent>,
    area: Rect,
) -> Option<BarPlot> {
    let mut label_width = MIN_LABEL_WIDTH;
    loop {
        let left_margin = label_width + AXIS_WIDTH;
        if area.width < left_margin + MIN_PLOT_WIDTH || area.height <= AXIS_HEIGHT {
            return None;
        }
        let (width, height) = (area.width - left_margin, area.height - AXIS_HEIGHT);
        let plot_area = Rect::new(area.x + left_margin, area.y, width, height);
        let plot = BarPlot::fit(app, scene, other, plot_area);
        let needed_width = text::max_width(plot.scale.ticks.iter().map(|(_, label)| label)) as u16;
        if needed_width <= label_width {
            return Some(plot);
        }
        label_width = needed_width;
    }
}

/// Writes the chart's title on the top border of `panel`: the view, and how many sums a bar holds.
pub(super) fn draw_title(canvas: &mut Canvas<'_>, scene: &NumberScene, panel: Rect, bins: &Bins) {
    let main = &canvas.app.main;
    let muted = canvas.theme.muted();
    let mut title = text::title(main.view.title_for(scene.live().field.as_deref()));
    if main.is_logarithmic {
        title.push_span(Span::styled(" · log", muted));
    }
    if !bins.has_single_sums() {
        let sums = bins.sums_per_bar_text();
        let mut remark = format!(" · bars are {sums} sums wide");
        let room = usize::from(panel.width.saturating_sub(TITLE_MARGINS_WIDTH));
        if title.width() + remark.width() > room {
            remark = format!(" · {sums} sums per bar");
        }
        title.push_span(Span::styled(remark, muted));
    }
    canvas.draw_title(panel, title);
}

/// The footnote on what the chart leaves out: cut bars, or sums beyond held axes. May be empty.
fn footnote(canvas: &Canvas<'_>, scene: &NumberScene, plot: &BarPlot) -> String {
    let is_held = canvas.app.main.zoom.held_rolls().is_some();
    let distribution = &scene.live().distribution;
    let in_view = is_held.then(|| distribution.chance_within(plot.slots.bins.all_sums()));
    if let Some(chance) = in_view.filter(|chance| chance.to_f64() < NEARLY_ALL) {
        format!("{} in view", numbers::short_percent(&chance))
    } else if plot.cut_bars().is_empty() {
        String::new()
    } else if canvas.can_toggle_zoom() && !is_held {
        format!("{CUT_TIP} cut off; z shows all")
    } else {
        format!("{CUT_TIP} cut off")
    }
}
