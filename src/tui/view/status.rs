//! The status lines: an error, advice on what is being typed, progress, or a message.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Canvas, text};
use crate::report::glyphs;
use crate::tui::app::{Editor, Overlay, PromptKind};
use crate::tui::theme::Theme;

const PROGRESS_BAR_WIDTH: usize = 20;
const MAX_ERROR_LINES: usize = 2;

pub(super) fn lines(canvas: &Canvas<'_>, width: u16) -> Vec<Line<'static>> {
    let app = canvas.app;
    let theme = canvas.theme;
    if app.status.is_error {
        text::wrap_and_cut(&app.status.text, width, MAX_ERROR_LINES, theme.error())
    } else if let Some(Overlay::Editor(editor)) = &app.overlay
        && (editor.error.is_some() || !editor.offers.is_empty())
    {
        let mut lines = editor_error(editor, width, theme);
        lines.extend(editor_offers(editor, width, theme));
        lines
    } else if let Some(Overlay::Prompt(prompt)) = &app.overlay {
        vec![Line::styled(prompt_advice(prompt.kind), theme.muted())]
    } else if let Some(fraction_done) = app.progress {
        vec![progress(canvas, fraction_done)]
    } else {
        text::wrap_and_cut(&app.status.text, width, 1, theme.muted())
    }
}

fn prompt_advice(kind: PromptKind) -> &'static str {
    match kind {
        PromptKind::GoTo => "A sum such as 10, or a range: 10..15, 15.. or ..8",
        PromptKind::Save => {
            "End the name in .svg for a chart, or in .csv, .json, .md or .txt for the table"
        }
    }
}

fn progress(canvas: &Canvas<'_>, fraction_done: f64) -> Line<'static> {
    let bar = glyphs::bar(fraction_done * PROGRESS_BAR_WIDTH as f64);
    let bar = glyphs::padded(&bar, PROGRESS_BAR_WIDTH);
    let percent = (fraction_done * 100.0).min(99.0);
    // Cancelling goes back to the previous scene, so the first roll cannot be cancelled.
    let cancel_hint = if canvas.app.scene.is_some() {
        "   Esc cancels"
    } else {
        ""
    };
    Line::from(vec![
        "Computing ".into(),
        Span::styled(bar, canvas.theme.series(0)),
        format!(" {percent:.0}%{cancel_hint}").into(),
    ])
}

fn editor_error(editor: &Editor, width: u16, theme: Theme) -> Vec<Line<'static>> {
    let Some(error) = &editor.error else {
        return Vec::new();
    };
    let style = if editor.was_submitted {
        theme.error()
    } else {
        theme.muted()
    };
    text::wrap_and_cut(&error.to_string(), width, MAX_ERROR_LINES, style)
}

fn editor_offers(editor: &Editor, width: u16, theme: Theme) -> Vec<Line<'static>> {
    let widest_text = text::max_width(editor.offers.iter().map(|offer| &offer.text));
    let text_width = widest_text.min(usize::from(width) * 2 / 3);
    let mut lines = Vec::new();
    for (index, offer) in editor.offers.iter().enumerate() {
        let is_taken = editor.taken_offer == Some(index);
        let pointer = if is_taken { "▶ " } else { "  " };
        let style = if is_taken {
            theme.chosen()
        } else {
            Style::new()
        };
        lines.push(Line::from(vec![
            pointer.into(),
            Span::styled(glyphs::padded(&offer.text, text_width), style),
            Span::styled(format!("   {}", offer.meaning), theme.muted()),
        ]));
    }
    lines
}
