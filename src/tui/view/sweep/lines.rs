//! The chart of a sweep of all rolls: a line for each, named at its end.

use std::collections::HashSet;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Shown;
use crate::distribution::bounds::Bounds;
use crate::report::braille::DOTS_PER_COLUMN;
use crate::report::chart::{
    COLOUR_COUNT, FigureAxis, MAX_ROLLS_ON_ONE_CHART, round_numbers_in, spread_labels,
};
use crate::report::numbers;
use crate::tui::theme::Theme;
use crate::tui::view::axes::{AXIS_HEIGHT, axis_area};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::text;
use crate::tui::view::trace::{Trace, dots_in, suits_mark};

const MIN_PLOT_WIDTH: u16 = 6;
const MIN_PLOT_HEIGHT: u16 = 3;
const MIN_NAME_WIDTH: usize = 6;
/// Each line needs about this many rows to stay apart from the others.
const ROWS_PER_LINE: f64 = 1.5;
const MIN_COLUMNS_BETWEEN_MARKS: u16 = 4;
const LABEL_GAP: usize = 2;

struct Plot {
    area: Rect,
    scale: FigureAxis,
    settings: Bounds,
}

pub(super) fn draw(canvas: &mut Canvas<'_>, shown: &Shown<'_>, panel_area: Rect) {
    let title = format!("{}, by {}", shown.measure, shown.sweep.control_name());
    let inner = canvas.draw_border(panel_area, text::title(title));
    let height = inner.height.saturating_sub(AXIS_HEIGHT);
    let line_count = ((f64::from(height) / ROWS_PER_LINE) as usize).min(COLOUR_COUNT);
    let columns = shown.chosen_columns(line_count);
    let name_width = (usize::from(inner.width) / 3).max(MIN_NAME_WIDTH);
    let mut names = shown
        .comparison
        .names
        .fit(columns.iter().copied(), name_width);
    if !canvas.theme.has_colour {
        for (position, name) in names.iter_mut().enumerate() {
            *name = format!("{} {name}", mark(shown, &columns, position).unwrap_or(" "));
        }
    }
    let Some(plot) = Plot::fit(shown, &columns, inner, text::max_width(&names) as u16) else {
        return;
    };
    canvas.draw_footnote(
        panel_area,
        &shown.describe_share(columns.len()).unwrap_or_default(),
    );
    plot.draw_axes(canvas, shown, inner);

    // A cell has one colour, which is that of the line drawn last.
    let mut in_drawing_order = columns.clone();
    in_drawing_order.sort_by_key(|&column| Role::of(shown, column));
    let mut front_cells = HashSet::new();
    for column in in_drawing_order {
        let is_in_front = Role::of(shown, column) != Role::Background;
        let style = Style::reset().patch(line_style(canvas, shown, column));
        for (position, dots) in plot.trace(shown, column).cells() {
            let cell = &mut canvas.buffer[position];
            let hides_background = is_in_front && front_cells.insert(position);
            let dots = if hides_background {
                dots
            } else {
                dots.union(dots_in(cell))
            };
            cell.set_char(dots.to_char()).set_style(style);
        }
    }
    if !canvas.theme.has_colour {
        plot.draw_marks(canvas, shown, &columns);
    }
    plot.draw_names(canvas, shown, &columns, &names);
}

/// Without colour, it ties a line in front to its name.
fn mark(shown: &Shown<'_>, columns: &[usize], position: usize) -> Option<&'static str> {
    (Role::of(shown, columns[position]) != Role::Background).then(|| Theme::mark(position))
}

/// From the back to the front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// One of many, which is grey so that the others can be followed.
    Background,
    Ordinary,
    /// It is the highest at some setting.
    Leader,
}

impl Role {
    fn of(shown: &Shown<'_>, column: usize) -> Self {
        let comparison = shown.comparison;
        if shown.rows().any(|row| row.is_best(column)) {
            Self::Leader
        } else if column == comparison.selected_column
            || comparison.column_count() <= MAX_ROLLS_ON_ONE_CHART
        {
            Self::Ordinary
        } else {
            Self::Background
        }
    }
}

impl Plot {
    /// `None` if `area` is too small.
    fn fit(shown: &Shown<'_>, columns: &[usize], area: Rect, name_width: u16) -> Option<Self> {
        let height = area
            .height
            .checked_sub(AXIS_HEIGHT)
            .filter(|&height| height >= MIN_PLOT_HEIGHT)?;
        let figures = shown
            .rows()
            .flat_map(|row| columns.iter().filter_map(|&column| row.figure(column)));
        // The top row is for the top label.
        let scale = FigureAxis::fit(
            figures,
            usize::from(height - 1),
            shown.sweep.sums().is_some(),
        );
        let left_margin = text::max_width(scale.ticks.iter().map(|(_, label)| label)) as u16 + 1;
        let width = area.width.checked_sub(left_margin + 1 + name_width)?;
        (width >= MIN_PLOT_WIDTH).then(|| Self {
            area: Rect::new(area.x + left_margin, area.y, width, height),
            scale,
            settings: Bounds {
                low: shown.settings[0],
                high: shown.settings[shown.settings.len() - 1],
            },
        })
    }

    fn columns_per_setting(&self) -> f64 {
        f64::from(self.area.width - 1) / (self.settings.high - self.settings.low).max(1) as f64
    }

    /// From the left of the plot. The last setting is at the right end, even if it is the only one.
    fn offset_of(&self, setting: i64) -> u16 {
        let from_right = (self.settings.high - setting) as f64 * self.columns_per_setting();
        (self.area.width - 1).saturating_sub(from_right.round() as u16)
    }

    fn draw_axes(&self, canvas: &mut Canvas<'_>, shown: &Shown<'_>, panel_area: Rect) {
        canvas.draw_vertical_axis(self.area, &self.scale.ticks);
        let label_width = numbers::max_width(self.settings) + LABEL_GAP;
        let settings = round_numbers_in(
            self.settings,
            label_width as f64 / self.columns_per_setting(),
        );
        let tick = |setting: i64| (self.area.x + self.offset_of(setting), setting.to_string());
        canvas.draw_horizontal_axis(
            self.area,
            axis_area(self.area, panel_area),
            settings.into_iter().map(tick),
        );

        let x = self.area.x + self.offset_of(shown.sweep.selected.value);
        for y in self.area.top()..self.area.bottom() {
            canvas.buffer.set_string(x, y, "│", canvas.theme.grid());
        }
        canvas
            .buffer
            .set_string(x, self.area.bottom(), "▲", Style::reset());
    }

    /// A line breaks where a row is refused, or has not arrived.
    fn trace(&self, shown: &Shown<'_>, column: usize) -> Trace {
        let point = |setting: &i64| {
            let figure = shown.row(*setting)?.figure(column)?;
            // The edge between the two columns of dots, which is the middle of the cell.
            let edge = usize::from(self.offset_of(*setting)) * DOTS_PER_COLUMN + 1;
            Some((edge, self.scale.height_in_rows(figure)))
        };
        let points = Vec::from_iter(shown.settings.iter().map(point));
        let mut trace = Trace::new(self.area);
        for run in points.split(Option::is_none) {
            trace.add_polyline(&Vec::from_iter(run.iter().flatten().copied()));
        }
        trace
    }

    /// They stand at settings, where the line passes near the middle of a cell that has no other.
    fn draw_marks(&self, canvas: &mut Canvas<'_>, shown: &Shown<'_>, columns: &[usize]) {
        let mut marked_cells = HashSet::new();
        for (position, &column) in columns.iter().enumerate() {
            let Some(mark) = mark(shown, columns, position) else {
                continue;
            };
            let mut first_free_x = 0;
            for row in shown.rows() {
                let rows_high = row
                    .figure(column)
                    .map(|figure| self.scale.height_in_rows(figure));
                let Some(rows_high) = rows_high.filter(|&rows_high| suits_mark(rows_high)) else {
                    continue;
                };
                let x = self.area.x + self.offset_of(row.setting);
                let y = self.area.bottom() - 1 - rows_high as u16;
                if x >= first_free_x && marked_cells.insert((x, y)) {
                    canvas.buffer.set_string(x, y, mark, Style::reset());
                    first_free_x = x + MIN_COLUMNS_BETWEEN_MARKS;
                }
            }
        }
    }

    fn draw_names(
        &self,
        canvas: &mut Canvas<'_>,
        shown: &Shown<'_>,
        columns: &[usize],
        names: &[String],
    ) {
        let wanted_row = |&column: &usize| {
            let last_figure = shown.rows().filter_map(|row| row.figure(column)).last();
            // A name stands in the middle of its row.
            last_figure.map_or(0.0, |figure| self.scale.height_in_rows(figure) - 0.5)
        };
        let wanted = Vec::from_iter(columns.iter().map(wanted_row));
        let rows = spread_labels(&wanted, f64::from(self.area.height - 1));
        for ((&column, name), row) in columns.iter().zip(names).zip(rows) {
            let y = self.area.bottom() - 1 - row.round() as u16;
            let style = line_style(canvas, shown, column);
            canvas
                .buffer
                .set_string(self.area.right() + 1, y, name, style);
        }
    }
}

fn line_style(canvas: &Canvas<'_>, shown: &Shown<'_>, column: usize) -> Style {
    let style = shown.style_of(column, canvas.theme);
    if column == shown.comparison.selected_column {
        style.bold()
    } else if Role::of(shown, column) == Role::Background {
        canvas.theme.grid()
    } else {
        style
    }
}
