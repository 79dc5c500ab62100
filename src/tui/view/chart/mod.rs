//! The bar chart. The live roll is the bars. Pinned rolls, samples and the normal curve are drawn
//! over them.

mod axes;
mod bars;
mod curves;
mod plot;

use plot::Plot;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Canvas, text};
use crate::tui::app::App;
use crate::tui::jobs::Scene;

/// The width of the vertical axis's labels, unless they need more.
const MIN_LABEL_WIDTH: u16 = 3;
/// The vertical axis takes a column after its labels.
const AXIS_WIDTH: u16 = 1;
/// The horizontal axis and its labels.
const AXIS_HEIGHT: u16 = 2;
const BORDERS_WIDTH: u16 = 2;
const MIN_PLOT_WIDTH: u16 = 2;

/// The width of the narrowest panel in which each sum of the live roll has its own bar.
pub(super) fn width_without_bins(scene: &Scene) -> f64 {
    let bar_count = scene.live().distribution.table().lattice().len();
    bar_count + f64::from(MIN_LABEL_WIDTH + AXIS_WIDTH + BORDERS_WIDTH)
}

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &Scene, area: Rect) {
    let inner = canvas.draw_border(area, "");
    let Some(plot) = fit_with_axes(canvas.app, scene, inner) else {
        return;
    };
    plot.draw_vertical_axis(canvas, inner);
    plot.draw_horizontal_axis(canvas, inner);
    plot.draw_bars(canvas, scene);
    plot.draw_curves(canvas);
    canvas.draw_title(area, title(canvas, &plot));
    canvas.draw_footnote(area, &legend(canvas.app, scene, &plot));
}

/// A plot that leaves room in `area` for the axes. `None` if `area` is too small.
///
/// The width of the labels decides the bins, which decide the scale and so the labels. So the
/// labels are given more room until they fit.
fn fit_with_axes(app: &App, scene: &Scene, area: Rect) -> Option<Plot> {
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

fn title(canvas: &Canvas<'_>, plot: &Plot) -> Line<'static> {
    let main = &canvas.app.main;
    let muted = canvas.theme.muted();
    let mut title = text::title(main.view.title());
    if main.is_logarithmic {
        title.push_span(Span::styled(" · log", muted));
    }
    let sums_per_bar = plot.bins.sums_per_bar;
    if sums_per_bar > 1 {
        title.push_span(Span::styled(format!(" · {sums_per_bar} sums a bar"), muted));
    }
    title
}

fn legend(app: &App, scene: &Scene, plot: &Plot) -> String {
    let mut entries = Vec::new();
    if plot.has_normal_curve() {
        entries.push("line: normal".to_owned());
    }
    if app.samples.is_some() {
        entries.push(format!("{} rolled", curves::SAMPLE_MARK));
    }
    // In the pane, `z` is a letter.
    let can_zoom = app.open_pane().is_none();
    if can_zoom && plot.bins.is_zoomed && scene.live().distribution.table().len() > 1 {
        entries.push("z shows the tails".to_owned());
    }
    entries.join("  ")
}
