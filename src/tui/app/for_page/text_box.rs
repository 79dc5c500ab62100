//! The editor, the prompt or the pane as a text box that the browser edits.

use std::ops::Range;

use ratatui::layout::Rect;
use serde::Serialize;

use crate::error::Error;
use crate::tui::app::paste::{MAX_LINE_BYTES, without_nul};
use crate::tui::app::text_buffer::with_line_feeds;
use crate::tui::app::{App, Overlay, PromptKind, Status};

/// The text has line feeds for its line ends, and offsets count units of UTF-16, as in a browser.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TextBox {
    kind: TextBoxKind,
    #[serde(with = "super::Area")]
    area: Rect,
    text: String,
    selection: [usize; 2],
    fault: Option<[usize; 2]>,
    /// The sheet before a key or a paste changed it, which undoing goes back to.
    earlier_text: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum TextBoxKind {
    Roll,
    GoTo,
    FileName,
    Sheet,
}

impl TextBox {
    /// `selection` and `fault` are spans of bytes in `text`.
    fn new(
        kind: TextBoxKind,
        area: Rect,
        text: &str,
        selection: Range<usize>,
        fault: Option<Range<usize>>,
    ) -> Self {
        let offset = |end| {
            with_line_feeds(text.get(..end).unwrap_or(text))
                .encode_utf16()
                .count()
        };
        let offsets = |span: Range<usize>| [span.start, span.end].map(offset);
        Self {
            kind,
            area,
            text: with_line_feeds(text),
            selection: offsets(selection),
            fault: fault.map(offsets),
            earlier_text: None,
        }
    }
}

impl App {
    /// The text that is being edited, and where the last frame has it.
    pub fn text_box(&self) -> Option<TextBox> {
        let of_line = |kind, line: &tui_input::Input, is_selected, fault| {
            let before = line.value().chars().take(line.cursor());
            let cursor = before.map(char::len_utf8).sum();
            let selection = if is_selected { 0 } else { cursor }..cursor;
            TextBox::new(
                kind,
                self.geometry.line_area,
                line.value(),
                selection,
                fault,
            )
        };
        match &self.overlay {
            Some(Overlay::Editor(editor)) => {
                let fault = editor.error.as_ref().and_then(Error::span);
                Some(of_line(
                    TextBoxKind::Roll,
                    &editor.line,
                    editor.is_selected,
                    fault,
                ))
            }
            Some(Overlay::Prompt(prompt)) => {
                let kind = match prompt.kind {
                    PromptKind::GoTo => TextBoxKind::GoTo,
                    PromptKind::Save | PromptKind::SaveSheet => TextBoxKind::FileName,
                };
                Some(of_line(kind, &prompt.line, false, None))
            }
            Some(_) => None,
            None => {
                let buffer = &self.pane_if_open()?.buffer;
                let (area, cursor) = (self.geometry.pane_text_area, buffer.cursor_offset());
                let (text, fault) = match self.document.draft() {
                    Some(draft) => (&draft.text, draft.fault_span()),
                    None => (&buffer.text(), None),
                };
                Some(TextBox {
                    earlier_text: buffer.earlier_text.clone(),
                    ..TextBox::new(TextBoxKind::Sheet, area, text, cursor..cursor, fault)
                })
            }
        }
    }

    /// Takes the text of the open text box, which has its cursor between `before` and `after`.
    pub(in crate::tui::app) fn handle_edit(&mut self, before: &str, after: &str) {
        let [before, after] = [before, after].map(without_nul);
        let line = tui_input::Input::new(format!("{before}{after}"));
        let line = line.with_cursor(before.chars().count());
        self.status = Status::default();
        if self.overlay.is_some() && line.value().len() > MAX_LINE_BYTES {
            return self.show_error(self.host_words().too_long_to_paste);
        }
        match self.overlay.take() {
            Some(Overlay::Editor(mut editor)) => {
                if editor.replace_line(line) {
                    self.parse_editor_line(&mut editor);
                }
                self.overlay = Some(Overlay::Editor(editor));
            }
            Some(Overlay::Prompt(mut prompt)) => {
                prompt.line = line;
                self.overlay = Some(Overlay::Prompt(prompt));
            }
            None if self.is_pane_open() => self.replace_in_pane(&before, &after),
            overlay => self.overlay = overlay,
        }
    }
}
