//! The table of outcomes. Only the visible rows are formatted.

mod columns;

use std::sync::Arc;

use columns::{Column, Content, HEADING_DECORATION_WIDTH, THROWN_HEADING};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, row_at, with_columns};
use super::text;
use crate::report::numbers::UNRESOLVED;
use crate::report::rows::OutcomeRows;
use crate::report::{Answer, PercentColumn, SumRange};
use crate::tui::app::ClickTarget;
use crate::tui::jobs::NumberScene;

/// The table laid out for one frame.
struct OutcomeTable<'a> {
    scene: &'a NumberScene,
    sum_width: usize,
    columns: Vec<Column<'a>>,
    selected_outcome: i64,
    selected_range: Option<SumRange>,
}

pub(crate) fn draw(canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
    let selection = &canvas.app.main.selection;
    let table = OutcomeTable {
        scene,
        sum_width: columns::sum_width(scene),
        columns: columns::fit(scene, canvas.app.main.view, canvas.app.tally(), area.width),
        selected_outcome: selection.outcome(scene),
        selected_range: selection.range(scene),
    };
    let inner = canvas.draw_border(area, table.title(canvas));
    canvas.draw_line(inner, table.headings(canvas));
    table.add_heading_targets(canvas, row_at(inner, 0));
    table.draw_rows(canvas, inner);
}

impl OutcomeTable<'_> {
    /// The title. One roll has none, since its headings name the views.
    fn title(&self, canvas: &Canvas<'_>) -> Line<'static> {
        if !self.scene.compares_rolls() {
            return Line::default();
        }
        let mut title = text::title(canvas.app.main.view.title());
        let is_of_roll = |it: &&Column<'_>| matches!(it.content, Content::ChanceOfRoll(..));
        let shown_count = self.columns.iter().filter(is_of_roll).count();
        let roll_count = self.scene.answers.len();
        if shown_count < roll_count {
            let remark = format!(" · {shown_count} of {roll_count} rolls");
            title.push_span(Span::styled(remark, canvas.theme.muted()));
        }
        title
    }

    fn headings(&self, canvas: &Canvas<'_>) -> Line<'static> {
        let muted = canvas.theme.muted();
        let heading =
            |text: &str, width: usize, style| Span::styled(format!("{text:>width$}"), style);
        let mut line = Line::from(heading("Sum", 1 + self.sum_width, muted));
        let names = self.roll_names();
        for &Column { content, width } in &self.columns {
            match content {
                Content::Ways(_) => line.push_span(heading("Ways", width, muted)),
                Content::Thrown(..) => line.push_span(heading(THROWN_HEADING, width, Style::new())),
                Content::ChanceInView(PercentColumn { view, .. }) => {
                    let style = if view == canvas.app.main.view {
                        Style::new().bold()
                    } else {
                        muted
                    };
                    line.push_span(heading(view.title(), width, style));
                }
                Content::ChanceOfRoll(roll_index, _) => {
                    let label = &names[roll_index];
                    line.push_span(" ".repeat(width.saturating_sub(2 + label.width())));
                    line.push_span(canvas.legend_mark(self.scene, roll_index));
                    line.push_span(format!(" {label}"));
                }
            }
        }
        line
    }

    /// Lets a click on the heading of a view's column choose that view.
    fn add_heading_targets(&self, canvas: &mut Canvas<'_>, row: Rect) {
        let mut offset = 1 + self.sum_width;
        for &Column { content, width } in &self.columns {
            if let Content::ChanceInView(PercentColumn { view, .. }) = content {
                let area = with_columns(row, row.x.saturating_add(offset as u16), width as u16);
                canvas
                    .geometry
                    .add_click_target(area.intersection(row), ClickTarget::View(view));
            }
            offset += width;
        }
    }

    /// The names of all the rolls, shortened to fit the columns that are shown.
    fn roll_names(&self) -> Arc<[String]> {
        let names = self.scene.names();
        // A column that is too narrow for its name is as wide as any, but for a spare space.
        let room_if_tight = |column: &Column<'_>| {
            let Content::ChanceOfRoll(roll_index, _) = column.content else {
                return None;
            };
            let room = column.width - HEADING_DECORATION_WIDTH;
            (names.short(roll_index).width() > room).then_some(room)
        };
        let width = self.columns.iter().filter_map(room_if_tight).min();
        names.fitted(width.unwrap_or(usize::MAX))
    }

    /// Fills `area` below its row of headings.
    fn draw_rows(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let height = usize::from(area.height).saturating_sub(1);
        canvas.geometry.visible_rows = height;
        let mut outcomes = canvas
            .app
            .main
            .selection
            .visible_outcomes(self.scene, height);
        let shows_rest = height > 1 && self.is_followed_by_rest(&outcomes);
        if shows_rest && outcomes.len() == height && outcomes[0] != Some(self.selected_outcome) {
            outcomes.remove(0);
        }
        let sum_width = self.sum_width;
        for (row, &outcome) in outcomes.iter().enumerate() {
            let row_area = row_at(area, row + 1);
            let Some(outcome) = outcome else {
                let gap = format!(" {:>sum_width$}", "…");
                canvas.draw_line(row_area, Line::styled(gap, canvas.theme.muted()));
                continue;
            };
            canvas.draw_line(row_area, self.row(canvas, outcome));
            let target = ClickTarget::Outcome {
                outcome,
                table_row: Some(row),
            };
            canvas.geometry.add_click_target(row_area, target);
        }
        if shows_rest {
            let rest = format!(" {:>sum_width$}  {UNRESOLVED}, unresolved", "rest");
            let row_area = row_at(area, outcomes.len() + 1);
            canvas.draw_line(row_area, Line::styled(rest, canvas.theme.muted()));
        }
    }

    /// Whether `outcomes` reach the end of a table that has an unresolved rest.
    fn is_followed_by_rest(&self, outcomes: &[Option<i64>]) -> bool {
        let answers = self.scene.compared_answers();
        let is_last_of_table =
            |&outcome: &i64| OutcomeRows::of(answers).after(outcome).next().is_none();
        let last = outcomes.last().and_then(Option::as_ref);
        Answer::any_has_rest(answers) && last.is_some_and(is_last_of_table)
    }

    /// The row for `outcome`, marked if it is selected or in the selected range.
    fn row(&self, canvas: &Canvas<'_>, outcome: i64) -> Line<'static> {
        let sum_width = self.sum_width;
        let mut cells = format!("{outcome:>sum_width$}");
        for column in &self.columns {
            let cell = column.content.cell(outcome);
            cells += &format!("{cell:>width$}", width = column.width);
        }
        let line = |pointer: &str, style: Style| Line::styled(format!("{pointer}{cells} "), style);
        let is_selected = outcome == self.selected_outcome;
        let contains_outcome = |range: SumRange| range.contains(outcome);
        if is_selected && self.scene.has_several_rolls() {
            // The highlight's colour also stands for one of the rolls.
            line("▶", Style::new().bold().reversed())
        } else if is_selected {
            line("▶", canvas.theme.selected_row())
        } else if self.selected_range.is_some_and(contains_outcome) {
            line("┃", canvas.theme.highlight())
        } else {
            line(" ", Style::new())
        }
    }
}
