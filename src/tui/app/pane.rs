//! The pane mode: editing the whole text of a sheet. The chart follows every text that is valid.

use crossterm::event::{KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use ratatui_textarea::{CursorMove, DataCursor, TextArea, WrapMode};

use super::App;
use crate::notation::text::{first_line_end, line_spans};
use crate::tui::keymap::KEYMAP;
use crate::tui::keymap::actions::PaneAction;
use crate::tui::theme::Theme;

// The text area counts its rows in 16 bits. Within these limits they fit, however they wrap.
const MAX_BYTES: usize = 128 << 10;
const MAX_LINES: usize = 10_000;
const TAB_WIDTH: u8 = 2;
const TOO_LONG: &str =
    "That is too long to edit here; open its file in another editor, and the screen follows";
const MAX_UNDO_STEPS: usize = 10_000;

pub(in crate::tui) struct Pane {
    pub(in crate::tui) area: TextArea<'static>,
    line_end: &'static str,
    is_open: bool,
    /// Whether it holds nothing new but what opened it, such as a paste. Closing it on an error
    /// then takes that back.
    is_on_trial: bool,
}

fn lines_of(text: &str) -> Vec<String> {
    line_spans(text).map(|line| text[line].to_owned()).collect()
}

fn fits(text: &str) -> bool {
    text.len() <= MAX_BYTES && line_spans(text).count() <= MAX_LINES
}

impl Pane {
    fn new(text: &str, theme: Theme) -> Self {
        let mut area = TextArea::new(lines_of(text));
        area.set_wrap_mode(WrapMode::WordOrGlyph);
        area.set_tab_length(TAB_WIDTH);
        area.set_max_histories(MAX_UNDO_STEPS);
        area.set_line_number_style(theme.muted());
        area.set_cursor_line_style(Default::default());
        area.set_selection_style(theme.selected_row());
        Self {
            area,
            line_end: first_line_end(text),
            is_open: false,
            is_on_trial: false,
        }
    }

    fn text(&self) -> String {
        self.area.lines().join(self.line_end)
    }

    /// Replaces only what differs, as a change that can be undone. The cursor ends after it.
    fn set_text(&mut self, text: &str) {
        self.line_end = first_line_end(text);
        let old: Vec<_> = self.area.lines().join("\n").chars().collect();
        let new: Vec<_> = lines_of(text).join("\n").chars().collect();
        if old == new {
            return;
        }
        let start = old
            .iter()
            .zip(&new)
            .take_while(|(old, new)| old == new)
            .count();
        let from_the_end = old[start..].iter().rev().zip(new[start..].iter().rev());
        let unchanged_end = from_the_end.take_while(|(old, new)| old == new).count();
        self.area.cancel_selection();
        self.move_after(&String::from_iter(&old[..start]));
        self.area.delete_str(old.len() - start - unchanged_end);
        self.area
            .insert_str(String::from_iter(&new[start..new.len() - unchanged_end]));
    }

    /// Puts the cursor after this start of the text.
    fn move_after(&mut self, start: &str) {
        let (row, line) = line_spans(start)
            .enumerate()
            .last()
            .expect("a text has a line");
        // A jump takes a column of 16 bits, and a line can be longer.
        let columns = start[line].chars().count();
        let jumped = columns.min(u16::MAX.into());
        self.area
            .move_cursor(CursorMove::Jump(row as u16, jumped as u16));
        for _ in jumped..columns {
            self.area.move_cursor(CursorMove::Forward);
        }
    }

    /// Goes to the character at this position of the screen, where the text is drawn in `drawn_in`.
    fn movement_to(&self, position: Position, drawn_in: Rect) -> CursorMove {
        let (top_row, _) = self.area.scroll_offset();
        let row = usize::from(top_row) + usize::from(position.y - drawn_in.y);
        let column = (position.x - drawn_in.x).saturating_sub(self.area.line_number_width());
        let DataCursor(line, character) = self.area.screen_to_data(row, column.into());
        CursorMove::Jump(line as u16, character.try_into().unwrap_or(u16::MAX))
    }

    /// Where the cursor is in [`Self::text`].
    fn cursor_offset(&self) -> usize {
        let DataCursor(row, column) = self.area.cursor();
        let lines = self.area.lines();
        let above: usize = lines[..row]
            .iter()
            .map(|line| line.len() + self.line_end.len())
            .sum();
        above
            + lines[row]
                .chars()
                .take(column)
                .map(char::len_utf8)
                .sum::<usize>()
    }
}

impl App {
    pub(in crate::tui) fn open_pane(&self) -> Option<&Pane> {
        self.pane.as_deref().filter(|pane| pane.is_open)
    }

    /// Brings the pane, open or not, up to date with the text. `None` if that is too long.
    pub(super) fn updated_pane(&mut self) -> Option<&mut Pane> {
        let text = self.text();
        if !fits(&text) {
            self.pane = None;
            return None;
        }
        let theme = Theme {
            has_colour: self.options.has_colour,
        };
        let pane = self
            .pane
            .get_or_insert_with(|| Box::new(Pane::new(&text, theme)));
        pane.set_text(&text);
        Some(pane)
    }

    pub(super) fn update_open_pane(&mut self) {
        if self.open_pane().is_some() {
            self.updated_pane();
        }
    }

    /// Opens the pane with the cursor on the error, or else on the live roll.
    pub(super) fn show_pane(&mut self) {
        let text = self.text();
        let offset = match &self.document.draft {
            Some(draft) => draft.error.as_ref().and_then(|error| error.offset()),
            None => self
                .requested
                .sheet
                .as_ref()
                .map(|_| self.requested.live().offset()),
        };
        let Some(pane) = self.updated_pane() else {
            return self.show_error(TOO_LONG);
        };
        pane.is_open = true;
        pane.is_on_trial = false;
        pane.move_after(&text[..offset.unwrap_or(0)]);
        if self
            .document
            .draft
            .as_ref()
            .is_some_and(|draft| draft.error.is_none())
        {
            self.type_text(text);
        }
    }

    /// Opens the pane on a new text, which comes from a paste or a first digit.
    pub(super) fn show_pane_with(&mut self, text: String) {
        let had_draft = self.document.draft.is_some();
        let Some(pane) = self.updated_pane().filter(|_| fits(&text)) else {
            return self.show_error(TOO_LONG);
        };
        pane.set_text(&text);
        pane.is_open = true;
        pane.is_on_trial = !had_draft;
        let text = pane.text();
        self.type_text(text);
        self.follow_cursor();
    }

    pub(super) fn handle_key_in_pane(&mut self, key: KeyEvent) {
        match KEYMAP.pane.action(key) {
            Some(PaneAction::Close) => self.close_pane(),
            None => self.edit_in_pane(|area| area.input(without_alt_graph(key))),
        }
    }

    pub(super) fn handle_mouse_in_pane(&mut self, mouse: MouseEvent) {
        let Some(pane) = &self.pane else { return };
        let position = Position::new(mouse.column, mouse.row);
        let text_area = self.geometry.pane_text_area;
        let movement = match mouse.kind {
            MouseEventKind::ScrollDown => CursorMove::Down,
            MouseEventKind::ScrollUp => CursorMove::Up,
            _ if text_area.contains(position) => pane.movement_to(position, text_area),
            _ => return,
        };
        self.edit_in_pane(|area| {
            area.move_cursor(movement);
            false
        });
    }

    pub(super) fn paste_in_pane(&mut self, pasted: &str) {
        if !fits(&(self.text() + pasted)) {
            return self.show_error(TOO_LONG);
        }
        self.edit_in_pane(|area| area.insert_str(lines_of(pasted).join("\n")));
    }

    /// `edit` returns whether it has changed the text.
    fn edit_in_pane(&mut self, edit: impl FnOnce(&mut TextArea<'static>) -> bool) {
        let Some(pane) = &mut self.pane else { return };
        if edit(&mut pane.area) {
            let text = pane.text();
            if !fits(&text) {
                self.updated_pane();
                return self.show_error(TOO_LONG);
            }
            pane.is_on_trial = false;
            self.type_text(text);
        }
        self.follow_cursor();
    }

    /// Makes the roll under the cursor the live one.
    fn follow_cursor(&mut self) {
        let (Some(pane), Some(sheet), None) =
            (&self.pane, &self.requested.sheet, &self.document.draft)
        else {
            return;
        };
        let under_cursor = sheet.rolls_at(pane.cursor_offset());
        if let Some(&first) = under_cursor.first()
            && !under_cursor.contains(&self.requested.live_index)
        {
            self.request_rolls(self.requested.clone().with_live(first));
        }
    }

    fn close_pane(&mut self) {
        let Some(pane) = &mut self.pane else { return };
        pane.is_open = false;
        if pane.is_on_trial && self.document.draft.take().is_some() {
            if !self.has_changes() {
                self.document.text_before_changes = None;
            }
            self.show_message("Left out, since it has an error");
        }
    }
}

/// Ctrl and Alt together are AltGr, which types ordinary characters such as `{`.
fn without_alt_graph(mut key: KeyEvent) -> KeyEvent {
    let alt_graph = KeyModifiers::CONTROL | KeyModifiers::ALT;
    if key.code.as_char().is_some() && key.modifiers.contains(alt_graph) {
        key.modifiers -= alt_graph;
    }
    key
}
