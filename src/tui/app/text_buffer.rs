//! The text of the pane, with its cursor and its history of changes.

use std::hash::BuildHasher;

use ratatui::layout::{Position, Rect};
use ratatui_textarea::{CursorMove, DataCursor, Input, Key, TextArea, WrapMode};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::text::{first_line_end, line_spans, row_and_column_after};
use crate::tui::theme::Theme;
use crate::tui::{KeyCode, KeyPress};

// The text area counts its rows in 16 bits. Within these limits they fit, however they wrap.
const MAX_BYTES: usize = 128 << 10;
const MAX_LINES: usize = 10_000;
const TAB_WIDTH: u8 = 2;
const MAX_UNDO_STEPS: usize = 10_000;

pub(in crate::tui) struct TextBuffer {
    pub(in crate::tui) area: TextArea<'static>,
    line_end: &'static str,
    /// The hashes of texts at which undoing must not stop. The text area makes two steps of a
    /// replacement, and these texts lie between them.
    halfway_texts: FxHashSet<u64>,
    /// The text before the last [`Self::set_text`] that changed it, with line feeds for line ends.
    pub(super) earlier_text: Option<String>,
}

fn lines_of(text: &str) -> Vec<String> {
    line_spans(text).map(|line| text[line].to_owned()).collect()
}

/// `text` with a line feed for each line end.
pub(super) fn with_line_feeds(text: &str) -> String {
    Vec::from_iter(line_spans(text).map(|line| &text[line])).join("\n")
}

pub(super) fn fits_in_pane(text: &str) -> bool {
    text.len() <= MAX_BYTES && line_spans(text).count() <= MAX_LINES
}

impl TextBuffer {
    pub(super) fn new(text: &str, theme: Theme) -> Self {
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
            halfway_texts: FxHashSet::default(),
            earlier_text: None,
        }
    }

    pub(super) fn text(&self) -> String {
        self.area.lines().join(self.line_end)
    }

    fn text_hash(&self) -> u64 {
        FxBuildHasher.hash_one(self.area.lines())
    }

    /// Replaces only what differs, as a change that can be undone. The cursor ends after it.
    pub(super) fn set_text(&mut self, text: &str) {
        self.line_end = first_line_end(text);
        let old: Vec<_> = self.area.lines().join("\n").chars().collect();
        let new: Vec<_> = with_line_feeds(text).chars().collect();
        if old == new {
            return;
        }
        self.earlier_text = Some(String::from_iter(&old));
        let from_the_start = old.iter().zip(&new);
        let start = from_the_start.take_while(|(old, new)| old == new).count();
        let from_the_end = old[start..].iter().rev().zip(new[start..].iter().rev());
        let unchanged_end = from_the_end.take_while(|(old, new)| old == new).count();
        self.area.cancel_selection();
        self.move_after(&String::from_iter(&old[..start]));
        let has_deleted = self.area.delete_str(old.len() - start - unchanged_end);
        let halfway = self.text_hash();
        let inserted = String::from_iter(&new[start..new.len() - unchanged_end]);
        if self.area.insert_str(inserted) && has_deleted {
            self.halfway_texts.insert(halfway);
        }
    }

    /// Replaces the text, but keeps its kind of line end, and puts the cursor between `before` and
    /// `after`. Returns whether the text has changed.
    pub(super) fn replace(&mut self, before: &str, after: &str) -> bool {
        let (line_end, old_hash) = (self.line_end, self.text_hash());
        self.set_text(&format!("{before}{after}"));
        self.line_end = line_end;
        self.move_after(before);
        self.text_hash() != old_hash
    }

    /// Inserts `text` at the cursor. Returns whether the text has changed.
    pub(super) fn insert(&mut self, text: &str) -> bool {
        self.area.insert_str(with_line_feeds(text))
    }

    /// Edits or moves as `key` asks. Returns whether the text has changed.
    pub(super) fn handle_key(&mut self, key: KeyPress) -> bool {
        let has_changed = self.area.input(text_area_input(key));
        let is_undo_or_redo = key.has_ctrl_alone() && matches!(key.code, KeyCode::Char('u' | 'r'));
        if is_undo_or_redo && self.halfway_texts.contains(&self.text_hash()) {
            self.area.input(text_area_input(key));
        }
        has_changed
    }

    /// Puts the cursor after `start`, which is a prefix of the text.
    pub(super) fn move_after(&mut self, start: &str) {
        let (row, columns) = row_and_column_after(start);
        // A jump takes a column of 16 bits, and a line can be longer.
        let jumped = columns.min(u16::MAX.into());
        self.area
            .move_cursor(CursorMove::Jump(row as u16, jumped as u16));
        for _ in jumped..columns {
            self.area.move_cursor(CursorMove::Forward);
        }
    }

    /// The jump to the character at `position` on the screen, if the text is drawn in `drawn_in`.
    pub(super) fn movement_to(&self, position: Position, drawn_in: Rect) -> CursorMove {
        let (top_row, _) = self.area.scroll_offset();
        let row = usize::from(top_row) + usize::from(position.y - drawn_in.y);
        let column = (position.x - drawn_in.x).saturating_sub(self.area.line_number_width());
        let DataCursor(line, character) = self.area.screen_to_data(row, column.into());
        CursorMove::Jump(line as u16, character.try_into().unwrap_or(u16::MAX))
    }

    /// Where the cursor is in [`Self::text`].
    pub(super) fn cursor_offset(&self) -> usize {
        let DataCursor(row, column) = self.area.cursor();
        let lines = self.area.lines();
        let line_length = |line: &String| line.len() + self.line_end.len();
        let above: usize = lines[..row].iter().map(line_length).sum();
        let before = lines[row].chars().take(column).map(char::len_utf8);
        above + before.sum::<usize>()
    }
}

/// `key` as the text area's own type.
fn text_area_input(key: KeyPress) -> Input {
    // AltGr is reported as Ctrl and Alt, and must not make a command.
    let is_typed = key.typed_character().is_some();
    Input {
        key: match key.code {
            KeyCode::Char(character) => Key::Char(character),
            KeyCode::Enter => Key::Enter,
            KeyCode::Tab | KeyCode::BackTab => Key::Tab,
            KeyCode::Backspace => Key::Backspace,
            KeyCode::Delete => Key::Delete,
            KeyCode::Up => Key::Up,
            KeyCode::Down => Key::Down,
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            KeyCode::Home => Key::Home,
            KeyCode::End => Key::End,
            KeyCode::PageUp => Key::PageUp,
            KeyCode::PageDown => Key::PageDown,
            KeyCode::Esc | KeyCode::F(_) | KeyCode::Other => Key::Null,
        },
        ctrl: key.ctrl && !is_typed,
        alt: key.alt && !is_typed,
        shift: key.shift || key.code == KeyCode::BackTab,
    }
}
