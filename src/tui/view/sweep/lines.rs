//! The line chart of a sweep of all rolls: a line for each roll across the settings, named at
//! its end. Lines in front have a colour, and those in the background are grey.

use std::collections::{HashMap, HashSet};

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::ShownComparison;
use crate::distribution::bounds::Bounds;
use crate::report::braille::DOTS_PER_COLUMN;
use crate::report::chart::{COLOUR_COUNT, FigureAxis, round_numbers_in, spread_labels};
use crate::report::numbers;
use crate::tui::theme::Theme;
use crate::tui::view::axes::{AXIS_HEIGHT, axis_area};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::text;
use crate::tui::view::trace::{Trace, dots_in, suits_mark};

const MIN_PLOT_WIDTH: u16 = 6;
const MIN_PLOT_HEIGHT: u16 = 3;
const MIN_NAME_WIDTH: usize = 6;
/// Background lines lose their names if some name would stand more rows than this from its line.
const MAX_NAME_ERROR_ROWS: f64 = 1.5;
const MIN_COLUMNS_BETWEEN_MARKS: u16 = 4;
/// Steps are rounded down to whole columns if the lines still take this share of the width.
const MIN_USED_SHARE: f64 = 0.8;
const LABEL_GAP: usize = 2;

struct RollLine {
    column: usize,
    /// The index of the line's colour and mark. `None` for a line in the background.
    series: Option<usize>,
    name: String,
}

struct LinePlot {
    area: Rect,
    scale: FigureAxis,
    values: Bounds,
}

pub(super) fn draw(canvas: &mut Canvas<'_>, shown: &ShownComparison<'_>, panel_area: Rect) {
    let title = format!("{}, by {}", shown.measure, shown.sweep.adjustable_name());
    let inner = canvas.draw_border(panel_area, text::title(title));
    // Without colour, or without fine dots, only marks can tell the lines apart.
    let has_marks = !canvas.theme.has_colour || canvas.app.options.is_ascii;
    let lines = choose_lines(shown, inner, has_marks);
    let Some(plot) = LinePlot::fit(shown, &lines, inner) else {
        return;
    };
    plot.draw_axes(canvas, shown, inner);
    let traces = Vec::from_iter(lines.iter().map(|line| plot.trace(shown, line.column)));
    draw_traces(canvas, shown, &lines, &traces);
    if has_marks {
        plot.draw_marks(canvas, &lines, &traces);
    }
    let unnamed_count = plot.draw_names(canvas, shown, &lines);
    let mut notes = Vec::from_iter(shown.describe_subset(lines.len()));
    if unnamed_count > 0 {
        notes.push(format!("{unnamed_count} in grey, which ←→ name"));
    }
    canvas.draw_footnote(panel_area, &notes.join(" · "));
}

/// The lines to draw: no more than there are colours, or rows for their names.
fn choose_lines(shown: &ShownComparison<'_>, area: Rect, has_marks: bool) -> Vec<RollLine> {
    let height = usize::from(area.height.saturating_sub(AXIS_HEIGHT));
    let mut columns = shown.chosen_columns(height.min(COLOUR_COUNT));
    if has_marks {
        columns.retain(|&column| shown.series_of(column).is_some());
    }
    let name_width = (usize::from(area.width) / 3).max(MIN_NAME_WIDTH);
    let names = shown
        .comparison
        .names
        .fit(columns.iter().copied(), name_width);
    let line = |(column, name): (usize, String)| {
        let series = shown.series_of(column);
        let name = match series.filter(|_| has_marks) {
            Some(series) => format!("{name} {}", Theme::mark(series)),
            None => name,
        };
        RollLine {
            column,
            series,
            name,
        }
    };
    columns.into_iter().zip(names).map(line).collect()
}

impl LinePlot {
    /// Lays the plot out in `area`, between its labels and the lines' names. `None` if too small.
    fn fit(shown: &ShownComparison<'_>, lines: &[RollLine], area: Rect) -> Option<Self> {
        let height = area.height.saturating_sub(AXIS_HEIGHT);
        let figures = shown
            .rows()
            .flat_map(|row| lines.iter().filter_map(|line| row.figure(line.column)));
        // The top row is for the top label.
        let scale_rows = usize::from(height.saturating_sub(1));
        let scale = FigureAxis::fit(figures, scale_rows, shown.sweep.target().is_some());
        let left_margin = text::max_width(scale.ticks.iter().map(|(_, label)| label)) as u16 + 1;
        let right_margin = text::max_width(lines.iter().map(|line| &line.name)) as u16 + 2;
        let width = area.width.saturating_sub(left_margin + right_margin);
        (width >= MIN_PLOT_WIDTH && height >= MIN_PLOT_HEIGHT).then(|| Self {
            area: Rect::new(area.x + left_margin, area.y, width, height),
            scale,
            values: Bounds {
                low: shown.values[0],
                high: shown.values[shown.values.len() - 1],
            },
        })
    }

    /// The columns from one setting to the next: a whole number, if that wastes little width.
    fn columns_per_value(&self) -> f64 {
        let span = (self.values.high - self.values.low).max(1);
        let exact = f64::from(self.area.width - 1) / span as f64;
        if exact.floor() >= MIN_USED_SHARE * exact {
            exact.floor()
        } else {
            exact
        }
    }

    /// The columns from the plot's left to `value`. The last setting is at the right end.
    fn offset_of(&self, value: i64) -> u16 {
        let from_right = (self.values.high - value) as f64 * self.columns_per_value();
        (self.area.width - 1).saturating_sub(from_right.round() as u16)
    }

    /// Draws both axes, and a vertical line at the selected setting.
    fn draw_axes(&self, canvas: &mut Canvas<'_>, shown: &ShownComparison<'_>, panel_area: Rect) {
        canvas.draw_vertical_axis(self.area, &self.scale.ticks);
        let label_width = numbers::max_width(self.values) + LABEL_GAP;
        let min_step = label_width as f64 / self.columns_per_value();
        let values = round_numbers_in(self.values, min_step);
        let tick = |value: i64| (self.area.x + self.offset_of(value), value.to_string());
        let axis_area = axis_area(self.area, panel_area);
        canvas.draw_horizontal_axis(self.area, axis_area, values.into_iter().map(tick));

        let x = self.area.x + self.offset_of(shown.sweep.selected.value);
        for y in self.area.top()..self.area.bottom() {
            canvas.buffer.set_string(x, y, "│", canvas.theme.grid());
        }
        canvas
            .buffer
            .set_string(x, axis_area.y, "▲", Style::reset());
    }

    /// The dots of the line of the roll in `column`. It breaks at a refused or pending row.
    fn trace(&self, shown: &ShownComparison<'_>, column: usize) -> Trace {
        let point = |value: &i64| {
            let figure = shown.row(*value)?.figure(column)?;
            // The edge between the two columns of dots, which is the middle of the cell.
            let edge = usize::from(self.offset_of(*value)) * DOTS_PER_COLUMN + 1;
            Some((edge, self.scale.height_in_rows(figure)))
        };
        let points = Vec::from_iter(shown.values.iter().map(point));
        let mut trace = Trace::new(self.area);
        for run in points.split(Option::is_none) {
            trace.add_polyline(&Vec::from_iter(run.iter().flatten().copied()));
        }
        trace
    }

    /// Draws each line's mark where it passes near the middle of a cell that no other line is in.
    fn draw_marks(&self, canvas: &mut Canvas<'_>, lines: &[RollLine], traces: &[Trace]) {
        let mut seen_cells = HashSet::new();
        let cells = traces.iter().flat_map(Trace::cells).map(|(cell, _)| cell);
        let shared_cells: HashSet<_> = cells.filter(|&cell| !seen_cells.insert(cell)).collect();
        for (line, trace) in lines.iter().zip(traces) {
            let Some(series) = line.series else { continue };
            let mut first_free_x = 0;
            for (position, _) in trace.cells() {
                let height = trace.height_in(position);
                let is_in_cell = height as u16 == self.area.bottom() - 1 - position.y;
                // At the end of its line, a mark would seem to belong to the name beside it.
                if (first_free_x..self.area.right() - 2).contains(&position.x)
                    && is_in_cell
                    && suits_mark(height)
                    && !shared_cells.contains(&position)
                {
                    canvas.buffer[position].set_symbol(Theme::mark(series));
                    first_free_x = position.x + MIN_COLUMNS_BETWEEN_MARKS;
                }
            }
        }
    }

    /// Writes each line's name at its right end. Returns how many lines are left without a name.
    fn draw_names(
        &self,
        canvas: &mut Canvas<'_>,
        shown: &ShownComparison<'_>,
        lines: &[RollLine],
    ) -> usize {
        let last_figure = |line: &RollLine| {
            let figures = shown.rows().filter_map(|row| row.figure(line.column));
            figures.last()
        };
        // A name stands in the middle of its row.
        let wanted_row = |line: &&RollLine| {
            last_figure(line).map_or(0.0, |figure| self.scale.height_in_rows(figure) - 0.5)
        };
        let rows_for = |named: &[&RollLine]| {
            let wanted = Vec::from_iter(named.iter().map(wanted_row));
            spread_labels(&wanted, f64::from(self.area.height - 1))
        };
        // A name without a line would read as the lowest figure.
        let mut named = Vec::from_iter(lines.iter().filter(|line| last_figure(line).is_some()));
        let drawn_count = named.len();
        let is_astray =
            |(line, row): (&&RollLine, f64)| (wanted_row(line) - row).abs() > MAX_NAME_ERROR_ROWS;
        if named.iter().zip(rows_for(&named)).any(is_astray) {
            named.retain(|line| line.series.is_some());
        }
        for (line, row) in named.iter().zip(rows_for(&named)) {
            let y = self.area.bottom() - 1 - row.round() as u16;
            let style = line_style(canvas, shown, line);
            canvas
                .buffer
                .set_string(self.area.right() + 1, y, &line.name, style);
        }
        drawn_count - named.len()
    }
}

/// Draws the lines. A cell has one colour, so of the lines in front it shows only the highest.
fn draw_traces(
    canvas: &mut Canvas<'_>,
    shown: &ShownComparison<'_>,
    lines: &[RollLine],
    traces: &[Trace],
) {
    let traced_lines = lines.iter().zip(traces);
    for (_, trace) in traced_lines
        .clone()
        .filter(|(line, _)| line.series.is_none())
    {
        for (position, dots) in trace.cells() {
            let cell = &mut canvas.buffer[position];
            let symbol = dots.union(dots_in(cell)).to_char();
            cell.set_char(symbol).set_style(canvas.theme.grid());
        }
    }
    let mut highest_in_cell: HashMap<Position, f64> = HashMap::new();
    for (line, trace) in traced_lines {
        let Some(series) = line.series else { continue };
        let style = Style::reset().patch(line_style(canvas, shown, line));
        for (position, dots) in trace.cells() {
            let highest = highest_in_cell.entry(position).or_insert(f64::NEG_INFINITY);
            if trace.height_in(position) > *highest {
                *highest = trace.height_in(position);
                let cell = canvas.buffer[position].set_style(style);
                if canvas.app.options.is_ascii {
                    cell.set_symbol(Theme::mark(series));
                } else {
                    cell.set_char(dots.to_char());
                }
            }
        }
    }
}

fn line_style(canvas: &Canvas<'_>, shown: &ShownComparison<'_>, line: &RollLine) -> Style {
    let style = shown.style_of(line.column, canvas.theme);
    let is_selected = line.column == shown.comparison.selected_column;
    if is_selected { style.bold() } else { style }
}
