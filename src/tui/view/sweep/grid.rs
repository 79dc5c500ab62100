//! The table of a sweep of all rolls: a row for each setting and a column for each roll. The
//! best figure of each row is starred.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::ShownComparison;
use crate::report::{glyphs, numbers};
use crate::tui::app::ClickTarget;
use crate::tui::theme::Theme;
use crate::tui::view::canvas::{Canvas, row_at, with_columns};
use crate::tui::view::text;

/// The border, the pointer's column, and a space at the right.
const DECORATION_WIDTH: usize = 4;
/// The columns before a figure: a space, and room for the star.
const CELL_DECORATION_WIDTH: usize = 2;
const MAX_KNOB_WIDTH: usize = 10;
/// A column is dropped before the names get shorter than this.
const MIN_NAME_WIDTH: usize = 7;
const MAX_NAME_WIDTH: usize = 25;
const NAME_WIDTH_STEP: usize = 3;
/// The width of a usual figure, so that the columns stay still while the rows arrive.
const MIN_FIGURE_WIDTH: usize = 5;

pub(super) struct ComparisonTable<'a> {
    shown: &'a ShownComparison<'a>,
    /// The settings of the visible rows.
    values: Vec<i64>,
    value_width: usize,
    columns: Vec<RollColumn>,
}

struct RollColumn {
    /// The index among all the sweep's columns, visible or not.
    index: usize,
    name: String,
    /// The width, with the gap before the column.
    width: usize,
}

fn total_width(columns: &[RollColumn]) -> usize {
    columns.iter().map(|column| column.width).sum()
}

impl<'a> ComparisonTable<'a> {
    /// Lays out `height` rows, and as many columns as fit in `max_width`, but at least one.
    pub(super) fn fit(shown: &'a ShownComparison<'a>, height: usize, max_width: u16) -> Self {
        let values = shown.sweep.visible_values(height);
        let knob_width = shown.sweep.adjustable_name().width().min(MAX_KNOB_WIDTH);
        let value_width = text::max_width(values.iter().map(i64::to_string)).max(knob_width);
        let room = usize::from(max_width).saturating_sub(DECORATION_WIDTH + value_width);
        let mut grid = Self {
            shown,
            values,
            value_width,
            columns: Vec::new(),
        };
        let most_columns = room / (CELL_DECORATION_WIDTH + MIN_FIGURE_WIDTH);
        let mut counts = (2..=most_columns.min(shown.comparison.column_count())).rev();
        let fitting = counts.find_map(|count| grid.columns_within(count, room));
        let name_room = room.saturating_sub(CELL_DECORATION_WIDTH);
        let name_width = name_room.clamp(MIN_NAME_WIDTH, MAX_NAME_WIDTH);
        let one_column = || grid.columns_with_names(&shown.chosen_columns(1), name_width);
        grid.columns = fitting.unwrap_or_else(one_column);
        grid
    }

    /// `count` columns, with the longest names that fit in `room`. `None` if no names fit.
    fn columns_within(&self, count: usize, room: usize) -> Option<Vec<RollColumn>> {
        let indices = self.shown.chosen_columns(count);
        let with_names = |name_width| self.columns_with_names(&indices, name_width);
        let fits = |columns: &Vec<RollColumn>| total_width(columns) <= room;
        let name_widths = (MIN_NAME_WIDTH..=MAX_NAME_WIDTH).step_by(NAME_WIDTH_STEP);
        name_widths.map(with_names).take_while(fits).last()
    }

    /// The columns at `indices`, with their names shortened to `name_width`.
    fn columns_with_names(&self, indices: &[usize], name_width: usize) -> Vec<RollColumn> {
        let names = self
            .shown
            .comparison
            .names
            .fit(indices.iter().copied(), name_width);
        let column = |(&index, name): (&usize, String)| RollColumn {
            index,
            width: CELL_DECORATION_WIDTH + name.width().max(self.figure_width(index)),
            name,
        };
        indices.iter().zip(names).map(column).collect()
    }

    /// A cell's figure, or an ellipsis while its row is being computed.
    fn cell_text(&self, value: i64, column: usize) -> String {
        match self.shown.row(value) {
            Some(row) => row.text(column, numbers::short_percent),
            None => "…".to_owned(),
        }
    }

    fn figure_width(&self, column: usize) -> usize {
        let texts = self
            .values
            .iter()
            .map(|&value| self.cell_text(value, column));
        text::max_width(texts).max(MIN_FIGURE_WIDTH)
    }

    /// The table's width, with its border.
    pub(super) fn width(&self) -> u16 {
        (DECORATION_WIDTH + self.value_width + total_width(&self.columns)) as u16
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let inner = canvas.draw_border(area, text::title(&self.shown.measure));
        let preference = self
            .shown
            .comparison
            .leading_figure()
            .filter(|_| self.has_star());
        let mut notes = Vec::from_iter(preference.map(|it| format!("* {}", it.superlative())));
        notes.extend(self.shown.describe_subset(self.columns.len()));
        canvas.draw_footnote(area, &notes.join(" · "));
        canvas.draw_line(inner, self.headings(canvas.theme));
        for (row, &value) in self.values.iter().enumerate() {
            let row_area = row_at(inner, row + 1);
            canvas.draw_line(row_area, self.row(value, canvas.theme));
            let mut x = row_area.x;
            let mut width = 1 + self.value_width as u16;
            for column in &self.columns {
                width += column.width as u16;
                let area = with_columns(row_area, x, width);
                let column = column.index;
                (canvas.geometry)
                    .add_click_target(area, ClickTarget::RollInSweep { value, column });
                x += std::mem::take(&mut width);
            }
        }
    }

    /// Whether a cell in view is starred as the best of its row.
    fn has_star(&self) -> bool {
        let mut rows = self
            .values
            .iter()
            .filter_map(|&value| self.shown.row(value));
        rows.any(|row| self.columns.iter().any(|column| row.is_best(column.index)))
    }

    fn headings(&self, theme: Theme) -> Line<'static> {
        let knob = glyphs::truncate(self.shown.sweep.adjustable_name(), MAX_KNOB_WIDTH);
        let knob = glyphs::right_aligned(&knob, 1 + self.value_width);
        let mut line = Line::from(Span::styled(knob, theme.muted()));
        for column in &self.columns {
            let mut style = self.shown.style_of(column.index, theme);
            if column.index == self.shown.comparison.selected_column {
                style = style.bold().underlined();
            }
            line.push_span(" ".repeat(column.width.saturating_sub(column.name.width())));
            line.push_span(Span::styled(column.name.clone(), style));
        }
        line
    }

    /// The table's row for `value`: the setting and each roll's figure, with the best starred.
    fn row(&self, value: i64, theme: Theme) -> Line<'static> {
        let comparison = self.shown.comparison;
        let is_selected_row = value == self.shown.sweep.selected.value;
        let width = self.value_width;
        let pointer = if is_selected_row { "▶" } else { " " };
        let style = text::style_if(is_selected_row, Style::new().bold());
        let mut line = Line::from(Span::styled(format!("{pointer}{value:>width$}"), style));
        let row = self.shown.row(value);
        for column in &self.columns {
            let mut text = self.cell_text(value, column.index);
            let mut style = Style::new();
            if row.is_some_and(|row| row.is_best(column.index)) {
                text.insert(0, '*');
                style = self.shown.style_of(column.index, theme).bold();
            } else if row.is_none_or(|row| row.cells[column.index].is_none()) {
                style = theme.muted();
            }
            if is_selected_row && column.index == comparison.selected_column {
                style = style.reversed();
            }
            line.push_span(" ".repeat(column.width - text.width()));
            line.push_span(Span::styled(text, style));
        }
        line
    }
}
