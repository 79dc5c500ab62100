//! A few whole distributions: one as bars, several as lines on shared axes.

use super::NumberChart;
use super::canvas::{
    AXIS_HEIGHT, DOT_RADIUS, FADED, INK, MARGIN, MUTED, Pixel, SvgCanvas, TO_BASELINE, WIDTH,
    colour,
};
use super::heading::{Heading, LINE_HEIGHT};
use super::legend::RollLegend;
use super::sum_axis::SumAxis;
use super::text::PLAIN;
use crate::report::chart::{ChanceAxis, Extent, highest_at_each_bar, highest_whole_bar};
use crate::report::normal::NormalCurve;
use crate::report::{Caption, SumRange, View, numbers};

pub(super) const LEFT: f64 = 104.0;
pub(super) const RIGHT: f64 = WIDTH - MARGIN;
const PLOT_HEIGHT: f64 = 300.0;
/// The vertical axis is fitted as if it were this many rows of a terminal.
const ROWS: usize = 20;
/// The distance from the top of the scale up to the top of a bar that is cut off.
const CUT_HEIGHT: f64 = 24.0;
const MAX_BARS: usize = 130;
const CUT_OFF: &str = "cut off:";
const MAX_MARKERS: usize = 30;
const NORMAL_POINTS: u32 = 300;

/// Draws the chart, with its heading and legend. An outlier (a far higher bar) is cut off.
pub(super) fn draw(chart: &NumberChart<'_>, caption: &Caption) -> SvgCanvas {
    let heading = Heading::of_rolls(caption, chart.names, remarks(chart));
    let plot = ChancePlot::fit(chart, heading.bottom());
    let legend = RollLegend::new(chart);
    let legend_top = plot.bottom + AXIS_HEIGHT;

    let mut canvas = SvgCanvas::new(legend_top + legend.height() + LINE_HEIGHT, &heading);
    plot.draw_axes(&mut canvas, chart.view);
    if chart.answers.len() == 1 {
        plot.draw_bars(&mut canvas, chart.sums);
    } else {
        for series in 0..chart.answers.len() {
            plot.draw_curve(&mut canvas, series);
        }
    }
    plot.draw_normal_and_tally(&mut canvas);
    plot.draw_cut_figures(&mut canvas, chart);
    legend.draw(&mut canvas, legend_top);
    canvas
}

/// The phrases of the subtitle: what is drawn, and the first roll's chance of any chosen sums.
fn remarks(chart: &NumberChart<'_>) -> Vec<String> {
    let mut remarks = vec![match chart.answers {
        // A label stands for its formula, and so for the reading of that.
        [only] if only.roll.label().is_none() && only.field.is_none() => only.roll.reading(),
        _ => chart.describe_view(),
    }];
    if let Some(sums) = chart.sums {
        let percent = numbers::percent(&sums.chance(&chart.answers[0].distribution));
        remarks.push(format!("the chance of {sums} is {percent}"));
    }
    remarks.extend(normal_curve(chart).map(|_| "the line is the normal curve".to_owned()));
    remarks.extend(
        chart
            .study
            .and_then(|study| Some(study.tally.as_ref()?.describe_dots())),
    );
    remarks
}

fn normal_curve(chart: &NumberChart<'_>) -> Option<NormalCurve> {
    chart.study.filter(|study| study.shows_normal)?;
    NormalCurve::fitted_to(&chart.answers[0])
}

struct ChancePlot {
    axis: SumAxis,
    scale: ChanceAxis,
    /// The base-10 logarithm of the chance of each bar of each roll.
    heights: Vec<Vec<f64>>,
    /// The points of any normal curve, as a distance in bars from the first, and a height.
    normal: Vec<(f64, f64)>,
    /// The height of the share of any throws at each bar.
    tally: Vec<f64>,
    /// The bars at which some roll is an outlier.
    cut_bars: Vec<usize>,
    bottom: f64,
}

/// The middle of the top of a bar.
struct BarTop {
    bar: usize,
    point: Pixel,
    is_cut: bool,
}

impl ChancePlot {
    /// Chooses the bars, the outliers to cut off and the vertical scale, for a plot below `top`.
    fn fit(chart: &NumberChart<'_>, top: f64) -> Self {
        let bins = chart.zoom.picture_bins(Extent::of(chart.answers), MAX_BARS);
        let heights = bins.heights_of(chart.answers, chart.view);
        let highest = highest_at_each_bar(heights.iter().map(Vec::as_slice));
        // The scale has room for any held rolls too, so that it stays while dice are added.
        let held = chart.zoom.held_rolls().unwrap_or_default();
        let held_heights = bins.heights_of(held, chart.view);
        let highest_whole =
            highest_whole_bar(chart.answers, &heights).max(highest_whole_bar(held, &held_heights));
        let may_cut =
            chart.view == View::Exactly && !chart.is_logarithmic && chart.zoom.leaves_out_tails();
        let is_cut = |height: f64| may_cut && height > highest_whole;
        let cut_bars = Vec::from_iter((0..bins.len).filter(|&bar| is_cut(highest[bar])));
        // Each cut bar has a line of figures.
        let room_for_cuts = match cut_bars.len() {
            0 => 0.0,
            count => CUT_HEIGHT + LINE_HEIGHT * (count as f64 - 0.5),
        };
        let all_heights = heights.iter().chain(&held_heights).flatten().copied();
        let normal = normal_curve(chart).map_or(Vec::new(), |curve| {
            let place = |index| f64::from(index) / f64::from(NORMAL_POINTS) * bins.len as f64 - 0.5;
            let point = |bars| (bars, curve.bar_height(&bins, chart.view, bars));
            (0..=NORMAL_POINTS).map(place).map(point).collect()
        });
        let tally =
            chart
                .study
                .and_then(|study| study.tally.as_ref())
                .map_or(Vec::new(), |tally| {
                    bins.log10_shares(
                        &tally.frequencies,
                        &chart.answers[0].distribution,
                        chart.view,
                    )
                });
        let uncut_tally = (0..tally.len())
            .filter(|bar| !cut_bars.contains(bar))
            .map(|bar| tally[bar]);
        let normal_peak = normal.iter().map(|&(_, height)| height).reduce(f64::max);
        let whole = all_heights
            .filter(|&height| !is_cut(height))
            .chain(uncut_tally)
            .chain(normal_peak);
        let scale = ChanceAxis::fit(whole, ROWS, chart.is_logarithmic);
        Self {
            axis: SumAxis {
                bins,
                ends: [LEFT, RIGHT],
            },
            scale,
            heights,
            normal,
            tally,
            cut_bars,
            bottom: top + room_for_cuts + PLOT_HEIGHT,
        }
    }

    /// The y of a height on the vertical axis, which is measured in [`ROWS`].
    fn y(&self, rows: f64) -> f64 {
        self.bottom - rows * PLOT_HEIGHT / ROWS as f64
    }

    fn top_of_cuts(&self) -> f64 {
        self.bottom - PLOT_HEIGHT - CUT_HEIGHT
    }

    fn is_cut(&self, series: usize, bar: usize) -> bool {
        let rows = self.scale.height_in_rows(self.heights[series][bar]);
        self.cut_bars.contains(&bar) && rows > ROWS as f64
    }

    /// The tops of the bars that are possible. Each is at least one pixel high.
    fn bar_tops(&self, series: usize) -> Vec<BarTop> {
        let mut tops = Vec::new();
        for (bar, &height) in self.heights[series].iter().enumerate() {
            let is_cut = self.is_cut(series, bar);
            let y = if is_cut {
                self.top_of_cuts()
            } else {
                self.y(self.scale.height_in_rows(height))
                    .min(self.bottom - 1.0)
            };
            if height.is_finite() {
                let point = (self.axis.middle_of(bar), y);
                tops.push(BarTop { bar, point, is_cut });
            }
        }
        tops
    }

    fn draw_axes(&self, canvas: &mut SvgCanvas, view: View) {
        for (rows, label) in &self.scale.ticks {
            canvas.grid_line(self.axis.ends, self.y(*rows as f64), label);
        }
        self.axis.draw(canvas, self.bottom, view);
        let title = match view {
            View::Exactly => "Chance",
            View::AtLeast => "Chance of this or more",
            View::AtMost => "Chance of this or less",
        };
        canvas.vertical_title(self.bottom - PLOT_HEIGHT / 2.0, title);
    }

    /// Draws the bars. If some sums are `highlighted`, the bars that hold none of them are faded.
    fn draw_bars(&self, canvas: &mut SvgCanvas, highlighted: Option<SumRange>) {
        let width = self.axis.bar_width();
        for BarTop { bar, point, is_cut } in self.bar_tops(0) {
            let (_, y) = point;
            let sums_of_bar = self.axis.bins.sums(bar);
            let is_faded = highlighted.is_some_and(|sums| !sums.bounds().overlaps(sums_of_bar));
            let colour = if is_faded { FADED } else { colour(0) };
            let left = self.axis.left_of(bar);
            canvas.rectangle((left, y), width, self.bottom - y, colour);
            if is_cut {
                canvas.break_in_bar((left, y + CUT_HEIGHT / 2.0), width);
            }
        }
    }

    fn draw_curve(&self, canvas: &mut SvgCanvas, series: usize) {
        let stroke = r#"stroke-width="2" stroke-linejoin="round""#;
        let bars_per_marker = self.axis.bins.len.div_ceil(MAX_MARKERS);
        let mut tops = self.bar_tops(series);
        tops.retain(|top| !top.is_cut);
        // The line breaks at an impossible sum, or it would seem to give that sum a chance.
        for segment in tops.chunk_by(|left, right| left.bar + 1 == right.bar) {
            let points: Vec<_> = segment.iter().map(|top| top.point).collect();
            canvas.line(&points, colour(series), stroke);
            for &point in points.iter().step_by(bars_per_marker) {
                canvas.marker(point, series);
            }
        }
    }

    /// Draws the normal curve and a dot for each share of the throws, as far as they lie in the plot.
    fn draw_normal_and_tally(&self, canvas: &mut SvgCanvas) {
        let point = |(bars, height): (f64, f64)| {
            let rows = self.scale.height_in_rows(height);
            let x = self.axis.middle_of(0) + bars * self.axis.column_width();
            (height.is_finite() && (0.0..ROWS as f64 + 0.01).contains(&rows))
                .then(|| (x, self.y(rows)))
        };
        if !self.normal.is_empty() {
            let points = Vec::from_iter(self.normal.iter().copied().filter_map(point));
            canvas.line(&points, colour(5), r#"stroke-width="2""#);
        }
        let shares = self
            .tally
            .iter()
            .enumerate()
            .map(|(bar, &height)| (bar as f64, height));
        for point in shares.filter_map(point) {
            canvas.dot(point, DOT_RADIUS.min(self.axis.column_width() / 2.0));
        }
    }

    /// Draws the chances of the rolls that are cut off, above their bars. Among lines, a dashed
    /// arrow stands for the bar.
    fn draw_cut_figures(&self, canvas: &mut SvgCanvas, chart: &NumberChart<'_>) {
        let has_lines = chart.answers.len() > 1;
        for (line, &bar) in self.cut_bars.iter().enumerate() {
            let middle = self.axis.middle_of(bar);
            let top = self.top_of_cuts();
            if has_lines {
                let shaft = [(middle, self.bottom), (middle, top)];
                canvas.line(&shaft, MUTED, r#"stroke-dasharray="3 4""#);
                let head = [
                    (middle - 4.0, top + 7.0),
                    (middle, top),
                    (middle + 4.0, top + 7.0),
                ];
                canvas.line(&head, MUTED, "");
            }
            let figure = |series: usize| {
                let distribution = &chart.answers[series].distribution;
                (series, self.axis.bins.figure(distribution, bar))
            };
            let cut_series = (0..self.heights.len()).filter(|&series| self.is_cut(series, bar));
            let figures = Vec::from_iter(cut_series.map(figure));
            let marker_width = if has_lines { 16.0 } else { 0.0 };
            let width_of = |text: &str| marker_width + PLAIN.width(text) + 6.0;
            let width =
                PLAIN.width(CUT_OFF) + figures.iter().map(|(_, text)| width_of(text)).sum::<f64>();
            let mut x = (middle - width / 2.0).min(WIDTH - width).max(MARGIN);
            let y = top - LINE_HEIGHT * (line as f64 + 0.5);
            canvas.text((x, y + TO_BASELINE), CUT_OFF, MUTED);
            x += PLAIN.width(CUT_OFF);
            for (series, text) in &figures {
                if has_lines {
                    canvas.marker((x + 8.0, y), *series);
                }
                canvas.text((x + marker_width, y + TO_BASELINE), text, INK);
                x += width_of(text);
            }
        }
    }
}
