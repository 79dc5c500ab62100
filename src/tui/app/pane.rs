//! The pane mode: editing the whole text of a sheet. The chart follows every text that is valid.

use ratatui::layout::Position;
use ratatui_textarea::CursorMove;

use super::App;
use super::text_buffer::{TextBuffer, fits_in_pane};
use crate::tui::keymap;
use crate::tui::keymap::actions::PaneAction;
use crate::tui::{Direction, KeyPress};

pub(in crate::tui) struct Pane {
    pub(in crate::tui) buffer: TextBuffer,
    is_open: bool,
    /// Whether the only change is the one that opened the pane, such as a paste. Closing the pane
    /// on an error then undoes that change.
    undoes_on_error: bool,
}

impl App {
    pub(in crate::tui) fn pane_if_open(&self) -> Option<&Pane> {
        self.pane.as_deref().filter(|pane| pane.is_open)
    }

    pub(in crate::tui) fn is_pane_open(&self) -> bool {
        self.pane_if_open().is_some()
    }

    /// Brings the pane, open or not, up to date with the text. `None` if that is too long.
    pub(super) fn sync_pane(&mut self) -> Option<&mut Pane> {
        let text = self.document.text();
        if !fits_in_pane(&text) {
            // The pane keeps its history, for when the text is short again.
            self.pane.as_mut()?.is_open = false;
            return None;
        }
        let theme = self.theme();
        let pane = self.pane.get_or_insert_with(|| {
            Box::new(Pane {
                buffer: TextBuffer::new(&text, theme),
                is_open: false,
                undoes_on_error: false,
            })
        });
        pane.buffer.set_text(&text);
        Some(pane)
    }

    pub(super) fn sync_open_pane(&mut self) {
        if self.is_pane_open() {
            self.sync_pane();
        }
    }

    /// Opens the pane with the cursor on the error, or else on the live roll.
    pub(super) fn open_pane(&mut self) {
        let text = self.document.text();
        let rolls = self.document.rolls();
        let offset = match self.document.draft() {
            Some(draft) => draft.error.as_ref().and_then(|error| error.offset()),
            None => rolls.sheet.is_some().then(|| rolls.live().offset()),
        };
        let Some(pane) = self.sync_pane() else {
            return self.show_error(self.host_words().too_long_to_edit);
        };
        pane.is_open = true;
        pane.undoes_on_error = false;
        pane.buffer.move_after(&text[..offset.unwrap_or(0)]);
        // A text whose computation was cancelled is tried again.
        if self.document.draft().is_some() && self.document.draft_error().is_none() {
            self.edit(|document| document.type_text(text));
        }
    }

    /// Opens the pane on a new text, which comes from a paste or a first digit.
    pub(super) fn open_pane_with(&mut self, text: String) {
        let can_take_back = self.document.can_drop_next_draft();
        let Some(pane) = self.sync_pane().filter(|_| fits_in_pane(&text)) else {
            return self.show_error(self.host_words().too_long_to_edit);
        };
        pane.buffer.set_text(&text);
        pane.is_open = true;
        pane.undoes_on_error = can_take_back;
        let text = pane.buffer.text();
        self.edit(|document| document.type_text(text));
        self.follow_cursor();
    }

    pub(super) fn handle_key_in_pane(&mut self, key: KeyPress) {
        let offer = self
            .document
            .mended_text()
            .filter(|text| fits_in_pane(text));
        match (keymap::PANE.action(key), offer.map(str::to_owned)) {
            (Some(PaneAction::Close), _) => self.close_pane(),
            (Some(PaneAction::TakeOffer), Some(text)) => self.edit_in_pane(|buffer| {
                buffer.set_text(&text);
                true
            }),
            _ => self.edit_in_pane(|buffer| buffer.handle_key(key)),
        }
    }

    pub(super) fn click_in_pane(&mut self, position: Position) {
        let text_area = self.geometry.pane_text_area;
        if let Some(pane) = &self.pane
            && text_area.contains(position)
        {
            self.move_cursor_in_pane(pane.buffer.movement_to(position, text_area));
        }
    }

    pub(super) fn scroll_in_pane(&mut self, direction: Direction) {
        self.move_cursor_in_pane(match direction {
            Direction::Next => CursorMove::Down,
            Direction::Previous => CursorMove::Up,
        });
    }

    fn move_cursor_in_pane(&mut self, movement: CursorMove) {
        self.edit_in_pane(|buffer| {
            buffer.area.move_cursor(movement);
            false
        });
    }

    pub(super) fn paste_in_pane(&mut self, pasted: &str) {
        if !fits_in_pane(&(self.document.text() + pasted)) {
            return self.show_error(self.host_words().too_long_to_edit);
        }
        self.edit_in_pane(|buffer| buffer.insert(pasted));
    }

    /// Takes the text of a page's text box, which has its cursor between `before` and `after`.
    pub(super) fn replace_in_pane(&mut self, before: &str, after: &str) {
        if !fits_in_pane(&format!("{before}{after}")) {
            return self.show_error(self.host_words().too_long_to_edit);
        }
        self.edit_in_pane(|buffer| buffer.replace(before, after));
    }

    /// Applies `edit`, which returns whether it has changed the text, and updates the document.
    fn edit_in_pane(&mut self, edit: impl FnOnce(&mut TextBuffer) -> bool) {
        let Some(pane) = &mut self.pane else { return };
        if edit(&mut pane.buffer) {
            let text = pane.buffer.text();
            if !fits_in_pane(&text) {
                self.sync_pane();
                return self.show_error(self.host_words().too_long_to_edit);
            }
            pane.undoes_on_error = false;
            self.edit(|document| document.type_text(text));
        }
        self.follow_cursor();
    }

    /// Makes the roll under the cursor the live one.
    fn follow_cursor(&mut self) {
        let (Some(pane), Some(sheet)) = (&self.pane, &self.document.rolls().sheet) else {
            return;
        };
        if self.document.is_ahead_of_rolls() {
            return;
        }
        let under_cursor = sheet.rolls_at(pane.buffer.cursor_offset());
        if let Some(&first) = under_cursor.first()
            && !under_cursor.contains(&self.document.rolls().live_index)
        {
            self.edit(|document| document.choose_roll(first));
        }
    }

    fn close_pane(&mut self) {
        let Some(pane) = &mut self.pane else { return };
        pane.is_open = false;
        if pane.undoes_on_error && self.document.drop_draft() {
            self.show_message("The new text was dropped, since it has an error");
        }
    }
}
