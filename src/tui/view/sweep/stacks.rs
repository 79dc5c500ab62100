//! A sweep of rolls that give names: a stacked bar for each setting, in a column for each roll.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::report::sweep::describe_stacks;
use crate::report::{AnyAnswer, glyphs};
use crate::tui::app::{ClickTarget, RollComparison, Sweep};
use crate::tui::jobs::page_within;
use crate::tui::view::canvas::{Canvas, inside_margin, middle_row, with_columns};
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
    let title = text::title(format!("{measure}, by {}", sweep.adjustable_name()));
    let inner = canvas.draw_border(panel_area, title);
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
    let legend = style.legend_lines(inside_margin(inner).width);
    canvas.draw_lines(inside_margin(legend_area), legend);

    let values = sweep.visible_values(rows_area.height.into());
    let value_width = text::max_width(values.iter().map(i64::to_string));
    // The pointer, and a space on each side of the setting.
    let indent = (value_width as u16 + 3).min(inner.width);
    let room = inner.width - indent + COLUMN_GAP - 1;
    let (count, selected) = (comparison.column_count(), comparison.selected_column);
    let page = page_within(0..count, selected, (room / MIN_COLUMN_WIDTH).into());
    let column_width = room / page.len() as u16;
    let in_column = |column: usize, area: Rect| {
        let x = inner.x + indent + (column - page.start) as u16 * column_width;
        with_columns(area, x, column_width.saturating_sub(COLUMN_GAP))
    };

    let names = comparison
        .names
        .fitted(column_width.saturating_sub(COLUMN_GAP).into());
    for column in page.clone() {
        let style = canvas
            .theme
            .muted_unless(column == selected, Style::new().bold().underlined());
        let heading = Span::styled(&names[column], style);
        canvas.draw_line(in_column(column, headings_area), heading.into());
    }

    let rows = BarRows::fit(values.len(), rows_area);
    for (position, &value) in values.iter().enumerate() {
        let row_area = rows.bar_area(position);
        let label = glyphs::right_aligned(&value.to_string(), value_width);
        let label = if value == sweep.selected.value {
            Line::styled(format!("▶ {label}"), Style::new().bold())
        } else {
            Line::from(format!("  {label}"))
        };
        canvas.draw_line(middle_row(row_area), label);
        for column in page.clone() {
            let area = in_column(column, row_area);
            match sweep.row_at(value).map(|row| &row[column]) {
                Some(Ok(AnyAnswer::Names(answer))) => style.draw_bar(canvas, answer, area),
                Some(_) => canvas.draw_text(middle_row(area), "refused", canvas.theme.muted()),
                None => canvas.draw_text(middle_row(area), "…", canvas.theme.muted()),
            }
            canvas
                .geometry
                .add_click_target(area, ClickTarget::RollInSweep { value, column });
        }
    }
    let note = text::describe_page(&page, count).map(|page| format!("rolls {page}"));
    canvas.draw_footnote(panel_area, &note.unwrap_or_default());
}
