//! The sweep of one roll: a row for each value, with its shaded chance of each target, or with a
//! gauge if the roll is true or false.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::count;
use crate::report::{Answer, AnyAnswer, View, glyphs, numbers};
use crate::tui::app::{ClickTarget, Geometry, Sweep, SweepCell};
use crate::tui::jobs::Adjustable;
use crate::tui::theme::Theme;
use crate::tui::view::canvas::{Canvas, row_at, with_columns};
use crate::tui::view::{text, true_or_false};

/// The widest roll that names a row. The rows of a wider one are named by their value alone.
const MAX_ROLL_WIDTH: usize = 18;
const MIN_MEAN_WIDTH: usize = 8;
const MIN_CELL_WIDTH: usize = 8;

/// A sweep laid out for one frame. A row has a pointer, a name, a mean, and then its cells.
struct TargetTable<'a> {
    sweep: &'a Sweep,
    theme: Theme,
    name_width: usize,
    /// The width of the means. It is 0 for a roll that is true or false.
    mean_width: usize,
    cells_offset: usize,
    /// The width that is available to all the cells of a row.
    cells_width: usize,
    cell_width: usize,
    targets: Vec<i64>,
}

pub(super) fn draw(canvas: &mut Canvas<'_>, sweep: &Sweep, area: Rect) {
    let inner = canvas.draw_border(area, text::title(sweep.describe_targets()));
    let height = usize::from(inner.height).saturating_sub(1);
    let values = sweep.visible_values(height);
    let names: Vec<_> = values.iter().map(|&value| row_name(sweep, value)).collect();
    let name_width = text::max_width(&names);
    let grid = TargetTable::fit(sweep, name_width, inner.width.into(), canvas.theme);
    canvas.geometry.visible_rows = height;
    canvas.geometry.visible_columns = grid.cells_width / grid.cell_width;

    if !sweep.is_true_or_false() {
        canvas.draw_line(inner, grid.headings());
    }
    for (row, (value, name)) in values.into_iter().zip(&names).enumerate().take(height) {
        let row_area = row_at(inner, row + 1);
        canvas.draw_line(row_area, grid.row(value, name));
        grid.add_click_targets(&mut canvas.geometry, value, row_area);
    }
}

/// The label of the row for `value`: the roll's text with that value in it, or `knob=value`.
fn row_name(sweep: &Sweep, value: i64) -> String {
    let roll = sweep.roll_set.live();
    match &sweep.adjustable {
        Adjustable::Literal(literal) if roll.text().width() <= MAX_ROLL_WIDTH => {
            roll.text_with(literal, value)
        }
        Adjustable::Knob(knob) if knob.name.width() <= MAX_ROLL_WIDTH => {
            format!("{}={value}", knob.name)
        }
        Adjustable::Literal(_) | Adjustable::Knob(_) => value.to_string(),
    }
}

impl<'a> TargetTable<'a> {
    fn fit(sweep: &'a Sweep, name_width: usize, total_width: usize, theme: Theme) -> Self {
        let mean_width = if sweep.is_true_or_false() {
            0
        } else {
            let widest_mean = text::max_width(sweep.answers().map(|answer| &answer.mean));
            MIN_MEAN_WIDTH.max(widest_mean + 2)
        };
        let cells_offset = 1 + name_width + mean_width + 1;
        let cells_width = total_width.saturating_sub(cells_offset + 1);
        let cell_width = MIN_CELL_WIDTH.max(sweep.selected.target.to_string().len() + 3);
        let targets = sweep.visible_targets(cells_width / cell_width);
        Self {
            sweep,
            theme,
            name_width,
            mean_width,
            cells_offset,
            cells_width,
            cell_width,
            targets,
        }
    }

    fn headings(&self) -> Line<'static> {
        let heading = |text: &str, width: usize, style: Style| {
            Span::styled(format!("{:>width$}", format!("{text} ")), style)
        };
        let mut line = Line::from(heading("mean", self.cells_offset, self.theme.muted()));
        for &target in &self.targets {
            let is_selected = target == self.sweep.selected.target;
            let style = if is_selected {
                self.theme.chosen()
            } else {
                Style::new().bold()
            };
            line.push_span(heading(&target.to_string(), self.cell_width, style));
        }
        line
    }

    /// The row for `value`: its `name`, and then its mean and cells, a gauge, or why it has none.
    fn row(&self, value: i64, name: &str) -> Line<'static> {
        let theme = self.theme;
        let is_selected = value == self.sweep.selected.value;
        let pointer = if is_selected { "▶" } else { " " };
        let name_style = text::style_if(is_selected, theme.highlight().bold());
        let padding = " ".repeat(self.name_width - name.width());
        let label = format!("{pointer}{padding}{name}");
        let mut line = Line::from(Span::styled(label, name_style));
        match self.sweep.answer_at(value) {
            None => line.push_span(Span::styled("  …", theme.muted())),
            Some(Ok(AnyAnswer::Names(_) | AnyAnswer::Records(_))) => {
                line.push_span(Span::styled("  no such numbers", theme.muted()))
            }
            Some(Ok(AnyAnswer::Empty(_))) => line.push_span(Span::styled("  empty", theme.muted())),
            Some(Err(error)) => {
                let message =
                    glyphs::truncate(&error.to_string(), self.mean_width + self.cells_width);
                line.push_span(Span::styled(format!("  {message}"), theme.muted()));
            }
            Some(Ok(AnyAnswer::Numbers(answer))) if self.sweep.is_true_or_false() => {
                let style = theme.bar(is_selected);
                line.push_span(" ");
                line.extend(true_or_false::gauge(
                    answer,
                    None,
                    self.cells_width,
                    style,
                    theme,
                ));
            }
            Some(Ok(AnyAnswer::Numbers(answer))) => {
                line.push_span(format!("{:>width$} ", answer.mean, width = self.mean_width));
                for &target in &self.targets {
                    line.push_span(self.cell(answer, SweepCell { value, target }));
                }
            }
        }
        line
    }

    /// The chance that `answer` meets the cell's target, shaded by its size.
    fn cell(&self, answer: &Answer, cell: SweepCell) -> Span<'static> {
        let view = self.sweep.view;
        let chance = view.chance(&answer.distribution, cell.target);
        let percent_width = self.cell_width - 2;
        let percent = format!("{:>percent_width$}", numbers::short_percent(&chance));
        if cell == self.sweep.selected {
            return Span::styled(format!("[{percent}]"), Style::new().bold().reversed());
        }
        if chance.ways.is_zero() {
            return Span::styled(format!(" {percent} "), self.theme.muted());
        }
        // The chance of one exact sum is small, so it is shaded relative to the median's.
        let brightest_ways = match view {
            View::Exactly => view.chance(&answer.distribution, answer.median).ways,
            View::AtLeast | View::AtMost => chance.total,
        };
        let heat = self
            .theme
            .heat(count::ratio_to_f64(&chance.ways, &brightest_ways));
        Span::styled(format!(" {percent}{}", heat.shade), heat.style)
    }

    /// Makes a row clickable. A click beside its cells keeps the selected column.
    fn add_click_targets(&self, geometry: &mut Geometry, value: i64, row_area: Rect) {
        let click_target = |target| ClickTarget::SweepCell(SweepCell { value, target });
        for (column, &target) in self.targets.iter().enumerate() {
            let x = row_area.x + (self.cells_offset + column * self.cell_width) as u16;
            let cell_area = with_columns(row_area, x, self.cell_width as u16);
            geometry.add_click_target(cell_area, click_target(target));
        }
        geometry.add_click_target(row_area, click_target(self.sweep.selected.target));
    }
}
