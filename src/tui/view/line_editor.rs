//! The line being typed: a roll in the header, or the answer to a prompt below the panels.

use std::ops::Range;

use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Canvas, row_at};
use crate::notation::text::printable;
use crate::report::glyphs;
use crate::tui::app::{Overlay, Prompt, Purpose};

pub(super) fn draw(canvas: &mut Canvas<'_>, header: Rect, details: Rect) {
    match &canvas.app.overlay {
        Some(Overlay::Editor(editor)) => {
            let fault = editor
                .problem
                .as_ref()
                .and_then(crate::Error::span)
                .unwrap_or(0..0);
            field(canvas, row_at(header, 0), "Roll: ", &editor.line, fault);
        }
        Some(Overlay::Prompt(Prompt { purpose, line })) => match purpose {
            Purpose::GoTo => field(canvas, details, "Go to: ", line, 0..0),
            Purpose::Save => field(canvas, details, "Save as: ", line, 0..0),
            Purpose::Overwrite => {
                let name = glyphs::cut(line.value().trim(), usize::from(details.width) / 2);
                canvas.lines(
                    details,
                    [format!("{name} exists. Overwrite it?").bold().into()],
                );
            }
        },
        _ => {}
    }
}

/// Scrolled so that the cursor is in view, with the bytes of `fault` underlined.
fn field(
    canvas: &mut Canvas<'_>,
    area: Rect,
    label: &'static str,
    line: &tui_input::Input,
    fault: Range<usize>,
) {
    let room = usize::from(area.width).saturating_sub(label.len() + 1);
    let characters: Vec<_> = line.value().char_indices().collect();
    let (before, mut used) = (&characters[..line.cursor().min(characters.len())], 0);
    let fits = |(_, character): &&(usize, char)| {
        used += character.width().unwrap_or(1);
        used <= room
    };
    let start = before.len() - before.iter().rev().take_while(fits).count();
    let text = |characters: &[(usize, char)]| {
        printable(
            &characters
                .iter()
                .map(|&(_, character)| character)
                .collect::<String>(),
        )
    };
    let shown = &characters[start..characters.len().min(start + 4 * room + 4)];
    let stretches = shown
        .chunk_by(|(a, _), (b, _)| fault.contains(a) == fault.contains(b))
        .map(|stretch| {
            Span::styled(
                text(stretch),
                if fault.contains(&stretch[0].0) {
                    canvas.theme.problem().underlined()
                } else {
                    Style::new()
                }
                .bold(),
            )
        });
    let spans: Line<'_> = [Span::styled(label, canvas.theme.key())]
        .into_iter()
        .chain(stretches)
        .collect();
    canvas.lines(area, [spans]);
    let column = (label.len() + text(&before[start..]).width()) as u16;
    canvas.cursor =
        (!area.is_empty()).then(|| Position::new(area.x + column.min(area.width - 1), area.y));
}
