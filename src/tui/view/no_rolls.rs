//! A sheet of which no roll can be drawn: its error takes the place of the chart.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::canvas::{Canvas, inside_margin};
use super::{knobs, line_editor, status, text};
use crate::report::diagnostic;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect) {
    let status = status::lines(canvas, inside_margin(area).width);
    let layout = Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length(canvas.app.overlay.is_some().into()),
        Constraint::Length(status.len() as u16),
    ]);
    let [body_area, prompt_area, status_area] = layout.areas(area);
    let title = knobs::title(canvas, usize::from(area.width) / 2);
    let inner = inside_margin(canvas.draw_border(body_area, title));
    canvas.draw_lines(inner, error_lines(canvas, inner.width));
    canvas.draw_lines(inside_margin(status_area), status);
    line_editor::draw(canvas, Rect::ZERO, inside_margin(prompt_area));
}

/// The message that printing gives. Only its first line is wrapped, since the others align.
fn error_lines(canvas: &Canvas<'_>, width: u16) -> Vec<Line<'static>> {
    let document = &canvas.app.document;
    let (Some(draft), Some(error)) = (document.draft(), document.draft_error()) else {
        return Vec::new();
    };
    let mut lines = vec![
        Line::default(),
        "No roll can be drawn yet.".into(),
        Line::default(),
    ];
    let sentence = diagnostic::sentence(error, &draft.text);
    lines.extend(text::wrap(&sentence, width, canvas.theme.error()));
    let snippet = diagnostic::snippet_lines(error, &draft.text, width.into());
    lines.extend(snippet.into_iter().map(Line::from));
    lines.push(Line::default());
    lines.extend(status::draft_offers(canvas, width));
    lines
}
