//! The text of a sheet while it is edited, with the means and the chart beside it.

use std::ops::Range;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::widgets::Widget;
use ratatui_textarea::DataCursor;

use super::canvas::{Canvas, inside_margin};
use super::{body, knobs, status, summary};
use crate::text::{printable, row_and_column_after};
use crate::tui::app::Pane;
use crate::tui::jobs::Arrangement;

/// A width with room for lines of 80 columns, with the border and the line numbers.
const TEXT_WIDTH: u16 = 88;
const MIN_WIDTH_BESIDE_TEXT: u16 = 30;
const MIN_HEIGHT_BELOW_TEXT: u16 = 9;
const MIN_HEIGHT_TO_STACK: u16 = 17;
const MIN_WIDTH_FOR_FIGURES: u16 = 56;
const MIN_TEXT_HEIGHT: u16 = 4;

/// A line, and a character within it.
type TextPosition = (usize, usize);

pub(super) fn draw(canvas: &mut Canvas<'_>, pane: &Pane, area: Rect) {
    let prompt_rows = u16::from(canvas.app.overlay.is_some());
    let max_status_rows = area.height.saturating_sub(MIN_TEXT_HEIGHT + prompt_rows);
    let body_area = status::draw_with_prompt(canvas, area, max_status_rows.into());
    let [text_area, figures_area, chart_area] = split(canvas, body_area);
    draw_text(canvas, pane, text_area);
    draw_results(canvas, figures_area, chart_area);
}

/// The areas of the text, the figures and the chart. The last two stand beside the text if that
/// leaves it its width, or else below it, as far as there is room.
fn split(canvas: &Canvas<'_>, area: Rect) -> [Rect; 3] {
    use Constraint::{Fill, Length};

    if canvas.app.has_no_rolls() {
        [area, Rect::ZERO, Rect::ZERO]
    } else if area.width >= TEXT_WIDTH + MIN_WIDTH_BESIDE_TEXT {
        let [text, beside] = Layout::horizontal([Length(TEXT_WIDTH), Fill(1)]).areas(area);
        let rolls = &canvas.app.document.rolls().rolls;
        let roll_count = rolls
            .len()
            .min(canvas.app.main.view.max_rolls_on_one_chart()) as u16;
        let height = (roll_count + 1).min(area.height.saturating_sub(body::MIN_PANEL_HEIGHT));
        let [figures, chart] = Layout::vertical([Length(height), Fill(1)]).areas(beside);
        [text, figures, chart]
    } else if area.height >= MIN_HEIGHT_TO_STACK {
        let height = MIN_HEIGHT_BELOW_TEXT.max(area.height / 3);
        let [text, below] = Layout::vertical([Fill(1), Length(height)]).areas(area);
        let width = if area.width >= MIN_WIDTH_FOR_FIGURES {
            area.width * 9 / 20
        } else {
            0
        };
        let [figures, chart] = Layout::horizontal([Length(width), Fill(1)]).areas(below);
        [text, figures, chart]
    } else {
        [area, Rect::ZERO, Rect::ZERO]
    }
}

/// Draws the rolls' statistics and their chart, dimmed if they are those of an earlier text.
fn draw_results(canvas: &mut Canvas<'_>, figures_area: Rect, chart_area: Rect) {
    let app = canvas.app;
    let Some(scene) = app.scene.as_ref().filter(|_| !chart_area.is_empty()) else {
        return;
    };
    let whole_area = figures_area.union(chart_area);
    if let Some(numbers) = scene.numbers()
        && numbers.arrangement != Arrangement::Strips
    {
        let area = inside_margin(figures_area);
        canvas.draw_lines(area, summary::lines(canvas, numbers, area.width));
        body::draw_chart_alone(canvas, scene, chart_area);
    } else {
        body::draw_chart_alone(canvas, scene, whole_area);
    }
    if app.progress().is_some() || app.document.is_ahead_of_rolls() {
        canvas.buffer.set_style(whole_area, canvas.theme.outdated());
    }
}

fn draw_text(canvas: &mut Canvas<'_>, pane: &Pane, area: Rect) {
    let title = knobs::title(canvas, usize::from(area.width) / 2);
    let inner = canvas.draw_border(area, title);
    canvas.geometry.pane_text_area = inner;
    pane.buffer.area.render(inner, canvas.buffer);
    for position in inner.positions() {
        let cell = &mut canvas.buffer[position];
        if !cell.symbol().is_ascii() {
            cell.set_symbol(&printable(cell.symbol()));
        }
    }
    if let Some(fault) = error_range(canvas) {
        mark_error(canvas, pane, inner, &fault);
    }
}

/// The lines and characters that the draft's error is about.
fn error_range(canvas: &Canvas<'_>) -> Option<Range<TextPosition>> {
    let draft = canvas.app.document.draft()?;
    let fault = draft.fault_span()?;
    let place = |offset: usize| draft.text.get(..offset).map(row_and_column_after);
    Some(place(fault.start)?..place(fault.end)?)
}

/// Underlines the characters of the fault, and colours the numbers of its lines.
fn mark_error(canvas: &mut Canvas<'_>, pane: &Pane, area: Rect, fault: &Range<TextPosition>) {
    let style = canvas.theme.error().bold();
    let gutter = pane.buffer.area.line_number_width().min(area.width);
    let (top_row, _) = pane.buffer.area.scroll_offset();
    for (row_area, row) in area.rows().zip(usize::from(top_row)..) {
        let DataCursor(line, _) = pane.buffer.area.screen_to_data(row, 0);
        let numbers_area = Rect {
            width: gutter,
            ..row_area
        };
        if !(fault.start.0..=fault.end.0).contains(&line) {
            continue;
        }
        canvas.buffer.set_style(numbers_area, style);
        for (column, x) in (numbers_area.right()..row_area.right()).enumerate() {
            let DataCursor(line, character) = pane.buffer.area.screen_to_data(row, column);
            let cell = &mut canvas.buffer[(x, row_area.y)];
            if fault.contains(&(line, character)) && cell.symbol() != " " {
                cell.set_style(style.underlined());
            }
        }
    }
}
