//! A sheet of which no roll can be drawn: its error takes the place of the chart.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::canvas::{Canvas, inside_margin};
use super::{knobs, status, text};
use crate::report::diagnostic;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect) {
    let body_area = status::draw_with_prompt(canvas, area, usize::MAX);
    let title = knobs::title(canvas, usize::from(area.width) / 2);
    let inner = inside_margin(canvas.draw_border(body_area, title));
    canvas.draw_lines(inner, error_lines(canvas, inner.width));
}

/// The error as the command line prints it. Only its first line is wrapped, since the others align.
fn error_lines(canvas: &Canvas<'_>, width: u16) -> Vec<Line<'static>> {
    let document = &canvas.app.document;
    let (Some(draft), Some(error)) = (document.draft(), document.draft_error()) else {
        let notice = "Cancelled. Press e to edit the text, and to compute it again.";
        return text::wrap(notice, width, canvas.theme.muted());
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
