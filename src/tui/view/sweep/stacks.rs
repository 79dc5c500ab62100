//! A sweep of rolls that give names: a stacked bar for each knob value, in a column for each roll.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::report::sweep::describe_stacks;
use crate::report::{AnyAnswer, glyphs};
use crate::tui::app::{ClickTarget, RollComparison, Sweep};
use crate::tui::jobs::page_within;
use crate::tui::view::canvas::{Canvas, inside_margin, middle_row};
use crate::tui::view::names::{BarRows, StackStyle};
use crate::tui::view::text;

/// The least width of a column, with the gap after it.
const MIN_COLUMN_WIDTH: u16 = 20;
const COLUMN_GAP: u16 = 2;
/// A fixed height, since the rows that fit below the legend decide which names it has.
const LEGEND_ROWS: u16 = 2;

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    sweep: &Sweep,
    comparison: &RollComparison,
    panel_area: Rect,
) {
    let measure = describe_stacks(sweep.field());
    let inner = canvas.draw_border(
        panel_area,
        text::title(format!("{measure}, by {}", sweep.control_name())),
    );
    let has_headings = comparison.column_count() > 1;
    let layout = Layout::vertical([
        Constraint::Length(LEGEND_ROWS.min(inner.height / 3)),
        Constraint::Length(has_headings.into()),
        Constraint::Fill(1),
    ]);
    let [legend_area, headings_area, rows_area] = layout.areas(inner);
    canvas.geometry.visible_rows = rows_area.height.into();
    if rows_area.is_empty() {
        return;
    }
    let style = StackStyle::new(canvas, &comparison.name_list, None);
    canvas.draw_lines(
        inside_margin(legend_area),
        style.legend_lines(inside_margin(inner).width),
    );

    let settings = sweep.visible_values(rows_area.height.into());
    let setting_width = text::max_width(settings.iter().map(i64::to_string));
    // The pointer, and a space on each side of the knob value.
    let indent = (setting_width as u16 + 3).min(inner.width);
    let room = inner.width - indent + COLUMN_GAP - 1;
    let page = page_within(
        0..comparison.column_count(),
        comparison.selected_column,
        (room / MIN_COLUMN_WIDTH).into(),
    );
    let column_width = room / page.len() as u16;
    let in_column = |column: usize, area: Rect| {
        let x = inner.x + indent + (column - page.start) as u16 * column_width;
        Rect {
            x,
            width: column_width.saturating_sub(COLUMN_GAP),
            ..area
        }
    };

    let names = comparison
        .names
        .fitted(column_width.saturating_sub(COLUMN_GAP).into());
    for column in page.clone() {
        let style = if column == comparison.selected_column {
            Style::new().bold().underlined()
        } else {
            canvas.theme.muted()
        };
        canvas.draw_line(
            in_column(column, headings_area),
            Line::from(Span::styled(&names[column], style)),
        );
    }

    let rows = BarRows::fit(settings.len(), rows_area);
    for (position, &value) in settings.iter().enumerate() {
        let row_area = rows.bar_area(position);
        let setting = glyphs::right_aligned(&value.to_string(), setting_width);
        let label = if value == sweep.selected.value {
            Line::styled(format!("▶ {setting}"), Style::new().bold())
        } else {
            Line::from(format!("  {setting}"))
        };
        canvas.draw_line(middle_row(row_area), label);
        for column in page.clone() {
            let area = in_column(column, row_area);
            match sweep.row_at(value).map(|row| &row[column]) {
                Some(Ok(AnyAnswer::Names(answer))) => style.draw_bar(canvas, answer, area),
                Some(_) => canvas.draw_line(
                    middle_row(area),
                    Line::styled("refused", canvas.theme.muted()),
                ),
                None => canvas.draw_line(middle_row(area), Line::styled("…", canvas.theme.muted())),
            }
            canvas
                .geometry
                .add_click_target(area, ClickTarget::RollInSweep { value, column });
        }
    }
    let note =
        text::describe_page(&page, comparison.column_count()).map(|page| format!("rolls {page}"));
    canvas.draw_footnote(panel_area, &note.unwrap_or_default());
}
