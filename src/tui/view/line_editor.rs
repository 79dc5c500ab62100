//! The line that awaits input: a roll in the header, or a prompt or a question below the panels.

use std::ops::Range;

use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::canvas::{Canvas, row_at, with_columns};
use crate::error::Error;
use crate::report::glyphs;
use crate::text::printable;
use crate::tui::app::{Departure, Document, Overlay, PromptKind, Question};

/// Characters can have no width, so more are drawn than there are columns. This bounds the work.
const MAX_CHARACTERS_PER_COLUMN: usize = 4;

/// A character and its byte offset in the line.
type IndexedChar = (usize, char);

pub(super) fn draw(canvas: &mut Canvas<'_>, header_area: Rect, details_area: Rect) {
    match &canvas.app.overlay {
        Some(Overlay::Editor(editor)) => {
            let marked = if editor.is_selected {
                Some((0..editor.line.value().len(), Style::new().reversed()))
            } else {
                let error_span = editor.error.as_ref().and_then(Error::span);
                error_span.map(|span| (span, canvas.theme.error().underlined()))
            };
            let area = row_at(header_area, 0);
            draw_field(canvas, area, "Roll: ", &editor.line, marked);
        }
        Some(Overlay::Prompt(prompt)) => {
            let label = match prompt.kind {
                PromptKind::GoTo => "Go to: ",
                PromptKind::Save => "Save as: ",
                PromptKind::SaveSheet => "Save the sheet as: ",
            };
            draw_field(canvas, details_area, label, &prompt.line, None);
        }
        Some(Overlay::Question(question)) => {
            let name_width = usize::from(details_area.width) / 2;
            let text = question_text(question, &canvas.app.document, name_width);
            canvas.draw_line(details_area, text.bold().into());
        }
        Some(Overlay::Help(_) | Overlay::Fraction(_)) | None => {}
    }
}

fn question_text(question: &Question, document: &Document, name_width: usize) -> String {
    let short = |name: &str| glyphs::truncate(name, name_width);
    let what = match document.path() {
        Some(_) => short(&document.name()),
        None if document.edits_one_line() => "your rolls".to_owned(),
        None => "the sheet".to_owned(),
    };
    match question {
        Question::Overwrite(_, name) => format!("{} exists. Overwrite it?", short(name)),
        Question::ChangedOnDisk => format!("{what} has changed on disk. Overwrite it?"),
        Question::SaveBeforeLeaving(departure) => match departure {
            Departure::Quit => format!("Save {what} before quitting?"),
            Departure::Open(example) => format!("Save {what} before opening {}?", example.name),
            Departure::Back => format!("Save {what} before going back?"),
            Departure::Paste(_) => format!("Save {what} before the paste replaces it?"),
        },
    }
}

/// Draws `input` scrolled so that its cursor is in view, with the `marked` bytes in their style.
fn draw_field(
    canvas: &mut Canvas<'_>,
    area: Rect,
    label: &'static str,
    input: &tui_input::Input,
    marked: Option<(Range<usize>, Style)>,
) {
    let label_width = area.width.min(label.len() as u16);
    let line_area = with_columns(area, area.x + label_width, area.width - label_width);
    canvas.geometry.line_area = row_at(line_area, 0);
    // The cursor needs a column after the text.
    let text_width = usize::from(area.width).saturating_sub(label.len() + 1);
    let characters: Vec<_> = input.value().char_indices().collect();
    let cursor = input.cursor().min(characters.len());
    let start = cursor - count_fitting_at_end(&characters[..cursor], text_width);
    let end = (start + MAX_CHARACTERS_PER_COLUMN * (text_width + 1)).min(characters.len());

    let style_of = |(offset, _): &IndexedChar| match &marked {
        Some((span, style)) if span.contains(offset) => *style,
        Some(_) | None => Style::new(),
    };
    let mut line = Line::from(Span::styled(label, canvas.theme.key()));
    for run in characters[start..end].chunk_by(|a, b| style_of(a) == style_of(b)) {
        line.push_span(Span::styled(printable_text(run), style_of(&run[0]).bold()));
    }
    canvas.draw_line(area, line);

    if !area.is_empty() {
        let column = label.len() + printable_text(&characters[start..cursor]).width();
        let x = area.x + (column as u16).min(area.width - 1);
        canvas.cursor = Some(Position::new(x, area.y));
    }
}

/// How many of the last characters fit in `width` columns.
fn count_fitting_at_end(characters: &[IndexedChar], width: usize) -> usize {
    let mut used_width = 0;
    for (count, (_, character)) in characters.iter().rev().enumerate() {
        // A control character has no width of its own, and is replaced by one that takes a column.
        used_width += character.width().unwrap_or(1);
        if used_width > width {
            return count;
        }
    }
    characters.len()
}

fn printable_text(characters: &[IndexedChar]) -> String {
    let text: String = characters.iter().map(|&(_, character)| character).collect();
    printable(&text)
}
