//! Pasted text, which is read as a file is.

use super::text_buffer::fits_in_pane;
use super::{App, Departure, Overlay, Status};
use crate::sheet::{Sheet, as_statement_of_program, is_program_text};
use crate::text::{line_spans, printable, with_line_added};

/// A limit well above that for a roll, so that an overlong roll gets the parser's own message.
pub(super) const MAX_LINE_BYTES: usize = 1 << 16;

impl App {
    /// Sends pasted text to the editor, the prompt or the pane, or opens it as a new document.
    pub(super) fn handle_paste(&mut self, pasted: &str) {
        self.status = Status::default();
        let pasted = without_nul(pasted);
        let is_one_line =
            line_spans(pasted.trim()).count() == 1 && !pasted.trim_start().starts_with('#');
        match self.overlay.take() {
            Some(Overlay::Editor(mut editor)) if !is_one_line => {
                editor.deselect_for(&pasted);
                let text = with_inserted(&editor.line, &pasted);
                self.cancel_editor(*editor);
                self.open_sheet_with(&text);
            }
            Some(Overlay::Editor(mut editor)) => {
                editor.deselect_for(&pasted);
                self.paste_in_line(&mut editor.line, &pasted);
                self.parse_editor_line(&mut editor);
                self.overlay = Some(Overlay::Editor(editor));
            }
            Some(Overlay::Prompt(mut prompt)) => {
                self.paste_in_line(&mut prompt.line, &pasted);
                self.overlay = Some(Overlay::Prompt(prompt));
            }
            overlay @ Some(_) => self.overlay = overlay,
            None if self.is_pane_open() => self.paste_in_pane(&pasted),
            None if self.sweep().is_some() || self.search().is_some() => {}
            None if self.is_replaced_by(&pasted) => self.leave(Departure::Paste(pasted)),
            None if is_one_line && pasted.len() <= MAX_LINE_BYTES => {
                self.start_typing(as_line(&pasted));
                // A paste is whole, so its error is not that of a half-typed roll.
                if let Some(Overlay::Editor(editor)) = &mut self.overlay {
                    editor.was_submitted = true;
                }
            }
            None => self.open_sheet_with(&pasted),
        }
    }

    /// Starts a new roll with this text: in place of the live one, or as a sheet's last line.
    pub(super) fn start_typing(&mut self, text: String) {
        if self.document.edits_one_line() {
            self.overlay = Some(Overlay::Editor(self.new_editor_with(text)));
        } else {
            self.open_sheet_with(&text);
        }
    }

    /// Opens the pane with `added` in place of the live roll, or at the end of a sheet.
    pub(super) fn open_sheet_with(&mut self, added: &str) {
        let document = &self.document;
        self.open_pane_with(if document.edits_one_line() {
            document.rolls().text_with_live_replaced(added)
        } else if document.is_program() {
            with_line_added(&document.text(), &as_statement_of_program(added))
        } else {
            with_line_added(&document.text(), added)
        });
    }

    /// Whether `pasted` replaces the document. The two languages do not mix, and one program's
    /// settings and functions would change the odds of the next. One line is added to a program.
    fn is_replaced_by(&self, pasted: &str) -> bool {
        if self.document.edits_one_line() || !fits_in_pane(pasted) {
            false
        } else if self.document.is_program() {
            line_spans(pasted.trim()).count() > 1 && Sheet::parse(pasted).is_ok()
        } else {
            is_program_text(pasted)
        }
    }

    fn paste_in_line(&mut self, line: &mut tui_input::Input, pasted: &str) {
        let text = as_line(pasted);
        if line.value().len() + text.len() > MAX_LINE_BYTES {
            return self.show_error(self.host_words().too_long_to_paste);
        }
        let cursor = line.cursor() + text.chars().count();
        *line = tui_input::Input::new(with_inserted(line, &text)).with_cursor(cursor);
    }
}

/// `text` with a replacement for each NUL, since a file with one would not open again.
pub(super) fn without_nul(text: &str) -> String {
    text.replace('\0', "\u{fffd}")
}

/// `pasted` as printable text, without the line breaks at its ends.
fn as_line(pasted: &str) -> String {
    printable(pasted.trim_matches(['\r', '\n']))
}

/// The line with the text at its cursor.
fn with_inserted(line: &tui_input::Input, text: &str) -> String {
    let before: String = line.value().chars().take(line.cursor()).collect();
    let after: String = line.value().chars().skip(line.cursor()).collect();
    before + text + &after
}
