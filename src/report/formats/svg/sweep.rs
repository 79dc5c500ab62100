//! A sweep: a line for each roll or target, named at its end.

use super::canvas::{
    AXIS_HEIGHT, FADED, GRID, INK, MARGIN, MUTED, Pixel, SvgCanvas, TO_BASELINE, WIDTH, colour,
};
use super::heading::{Heading, LINE_HEIGHT};
use super::text::PLAIN;
use crate::distribution::bounds::Bounds;
use crate::report::Caption;
use crate::report::chart::{COLOUR_COUNT, FigureAxis, round_numbers_in, spread_labels};
use crate::report::sweep::SweepReport;

/// A plot of many lines is higher than this, so that each line has room for its name.
const MIN_PLOT_HEIGHT: f64 = 340.0;
/// The vertical axis is fitted as if it were this many rows of a terminal.
const ROWS: usize = 24;
const NAME_HEIGHT: f64 = 17.0;
const MAX_NAME_WIDTH: f64 = 210.0;
/// The distance from the end of the plot to the names, for the strokes that join them to their lines.
const NAME_INDENT: f64 = 40.0;
const MAX_MARKERS: usize = 25;
/// The names of more lines would stand far from them. Only the leaders are then named at their
/// ends.
const MAX_LINES_ALL_NAMED: usize = 12;
/// Enough lines to list a thousand rolls.
const MAX_PARAGRAPH_LINES: usize = 500;

pub(super) fn draw(sweep: &SweepReport, caption: &Caption) -> SvgCanvas {
    let subject = sweep.sole_roll().or(sweep.names.shared_stem());
    let leaders = sweep.leaders();
    let heading = Heading::of_measure(caption, &sweep.heading(), subject, Vec::new());
    let plot = SweepPlot::fit(sweep, leaders, heading.bottom());
    let paragraphs = [sweep.describe_leaders(str::to_owned), plot.list_unnamed()];
    let wrapped = |text: String| PLAIN.wrap(&text, WIDTH - 2.0 * MARGIN, MAX_PARAGRAPH_LINES);
    let text_lines = Vec::from_iter(paragraphs.into_iter().flatten().flat_map(wrapped));

    let mut y = plot.bottom + AXIS_HEIGHT;
    let height = y + LINE_HEIGHT * (text_lines.len() as f64 + 0.75);
    let mut canvas = SvgCanvas::new(height, &heading);
    plot.draw_axes(&mut canvas);
    plot.draw_lines(&mut canvas);
    plot.draw_names(&mut canvas);
    for line in &text_lines {
        y += LINE_HEIGHT;
        canvas.text((MARGIN, y), line, INK);
    }
    canvas
}

struct SweepPlot<'a> {
    sweep: &'a SweepReport,
    names: Vec<String>,
    /// The columns that are the highest somewhere, ascending.
    leaders: Vec<usize>,
    /// The columns that are named at the ends of their lines, ascending.
    named: Vec<usize>,
    scale: FigureAxis,
    settings: Bounds,
    /// The x of the first and the last setting.
    ends: [f64; 2],
    height: f64,
    bottom: f64,
}

impl<'a> SweepPlot<'a> {
    /// Chooses the vertical scale, the lines to name and the plot's size, for a plot below `top`.
    fn fit(sweep: &'a SweepReport, leaders: Vec<usize>, top: f64) -> Self {
        let names = PLAIN.fit_names(&sweep.names, MAX_NAME_WIDTH);
        let rows = sweep.rows.iter();
        let figures =
            rows.flat_map(|row| (0..row.cells.len()).filter_map(|column| row.figure(column)));
        let scale = FigureAxis::fit(figures, ROWS, sweep.has_chances);
        let label_width = PLAIN.max_width(scale.ticks.iter().map(|(_, label)| label));
        let named = if names.len() <= MAX_LINES_ALL_NAMED || leaders.is_empty() {
            Vec::from_iter(0..names.len())
        } else {
            leaders.clone()
        };
        let height = MIN_PLOT_HEIGHT.max(NAME_HEIGHT * named.len() as f64);
        let name_width = PLAIN.max_width(named.iter().map(|&column| &names[column]));
        Self {
            sweep,
            leaders,
            named,
            scale,
            settings: Bounds {
                low: sweep.rows[0].setting,
                high: sweep.rows[sweep.rows.len() - 1].setting,
            },
            ends: [
                MARGIN + label_width + 24.0,
                WIDTH - MARGIN - name_width - NAME_INDENT,
            ],
            names,
            height,
            bottom: top + height,
        }
    }

    fn pixels_per_setting(&self) -> f64 {
        (self.ends[1] - self.ends[0]) / (self.settings.high - self.settings.low).max(1) as f64
    }

    /// The x of a setting. The last is at the right end, by the names, even if it is alone.
    fn x(&self, setting: i64) -> f64 {
        self.ends[1] - (self.settings.high - setting) as f64 * self.pixels_per_setting()
    }

    /// The y of a height on the vertical axis, which is measured in [`ROWS`].
    fn y(&self, rows: f64) -> f64 {
        self.bottom - rows * self.height / ROWS as f64
    }

    /// The point of a column in each row, or `None` where the roll is refused.
    fn points(&self, column: usize) -> Vec<Option<Pixel>> {
        let rows = self.sweep.rows.iter();
        let point = |setting, figure| (self.x(setting), self.y(self.scale.height_in_rows(figure)));
        Vec::from_iter(rows.map(|row| Some(point(row.setting, row.figure(column)?))))
    }

    fn draw_axes(&self, canvas: &mut SvgCanvas) {
        for (rows, label) in &self.scale.ticks {
            canvas.grid_line(self.ends, self.y(*rows as f64), label);
        }
        let widest_label =
            PLAIN.max_width([self.settings.low, self.settings.high].map(|end| end.to_string()));
        let settings = round_numbers_in(
            self.settings,
            (widest_label + 16.0) / self.pixels_per_setting(),
        );
        let ticks = settings
            .into_iter()
            .map(|setting| (self.x(setting), setting.to_string()));
        canvas.horizontal_axis(self.ends, self.bottom, ticks, &self.sweep.knob);
        let title = if self.sweep.has_chances {
            "Chance"
        } else {
            "Mean"
        };
        canvas.vertical_title(self.bottom - self.height / 2.0, title);
    }

    /// The index of a column's colour and marker. Of more lines than colours, only the leaders get
    /// one, and the others are grey.
    fn series_of(&self, column: usize) -> Option<usize> {
        if self.names.len() <= COLOUR_COUNT || self.leaders.is_empty() {
            return Some(column);
        }
        self.leaders.binary_search(&column).ok()
    }

    /// Draws every line. The leaders' are heavier, and lie on top.
    fn draw_lines(&self, canvas: &mut SvgCanvas) {
        let is_leader = |column: &usize| self.leaders.binary_search(column).is_ok();
        for column in (0..self.names.len()).filter(|column| !is_leader(column)) {
            self.draw_line(canvas, column, 1.5);
        }
        for &column in &self.leaders {
            self.draw_line(canvas, column, 3.0);
        }
    }

    fn draw_line(&self, canvas: &mut SvgCanvas, column: usize, width: f64) {
        let series = self.series_of(column);
        let stroke = format!(r#"stroke-width="{width}" stroke-linejoin="round""#);
        let settings_per_marker = self.sweep.rows.len().div_ceil(MAX_MARKERS);
        for segment in self.points(column).split(Option::is_none) {
            let points = Vec::from_iter(segment.iter().flatten().copied());
            if points.len() > 1 {
                canvas.line(&points, series.map_or(FADED, colour), &stroke);
            }
            let Some(series) = series else { continue };
            for &point in points.iter().step_by(settings_per_marker) {
                canvas.marker(point, series);
            }
        }
    }

    /// A sentence that lists the lines that have no name at their end, from the highest down.
    fn list_unnamed(&self) -> Option<String> {
        let last_row = self.sweep.rows.last()?;
        let last_figure = |column: usize| last_row.figure(column).unwrap_or(f64::NEG_INFINITY);
        let mut columns = Vec::from_iter(0..self.names.len());
        columns.retain(|column| self.named.binary_search(column).is_err());
        columns.sort_by(|&a, &b| last_figure(b).total_cmp(&last_figure(a)));
        let names = Vec::from_iter(columns.iter().map(|&column| self.names[column].as_str()));
        let list = format!(
            "In grey, from the highest at the right: {}",
            names.join("; ")
        );
        (!names.is_empty()).then_some(list)
    }

    /// Draws the names at the right, spread apart, each with a dashed stroke to its line.
    fn draw_names(&self, canvas: &mut SvgCanvas) {
        let last_point = |column| self.points(column).into_iter().flatten().last();
        let ends = Vec::from_iter(self.named.iter().copied().map(last_point));
        let wanted_place =
            |end: &Option<Pixel>| end.map_or(0.0, |(_, y)| (self.bottom - y) / NAME_HEIGHT);
        let places = spread_labels(
            &Vec::from_iter(ends.iter().map(wanted_place)),
            self.height / NAME_HEIGHT,
        );
        let name_x = self.ends[1] + NAME_INDENT;
        for ((&column, end), place) in self.named.iter().zip(ends).zip(places) {
            let y = self.bottom - place * NAME_HEIGHT;
            let series = self.series_of(column);
            if let Some((end_x, end_y)) = end {
                let stroke = [(end_x + 6.0, end_y), (name_x - 16.0, y)];
                canvas.line(
                    &stroke,
                    series.map_or(GRID, colour),
                    r#"stroke-dasharray="2 2""#,
                );
            }
            if let Some(series) = series {
                canvas.marker((name_x - 10.0, y), series);
            }
            let ink = if series.is_some() { INK } else { MUTED };
            canvas.text((name_x, y + TO_BASELINE), &self.names[column], ink);
        }
    }
}
