//! The editor mode: typing a roll. The chart follows every text that is valid.

use std::sync::Arc;

use tui_input::InputRequest;

use super::document::Checkpoint;
use super::{App, Overlay, SceneChange, line, notes};
use crate::error::{Error, Offer, Result};
use crate::notation::problem::SyntaxProblem;
use crate::notation::rolls::MAX_ROLLS;
use crate::notation::statements::LineEnds;
use crate::sheet::{Sheet, mentions};
use crate::tui::jobs::{RollSet, Scene};
use crate::tui::keymap;
use crate::tui::keymap::actions::EditorAction;
use crate::tui::{Direction, KeyCode, KeyPress};

/// Text that starts with one of these goes on from the selected roll, and does not replace it.
const CONTINUATIONS: &str = " +-*/^<>=!;";

pub(in crate::tui) struct Editor {
    pub(in crate::tui) line: tui_input::Input,
    /// Whether the whole line is selected, as it is when the editor opens on the live roll.
    pub(in crate::tui) is_selected: bool,
    /// Why the line does not parse, or why its roll was refused.
    pub(in crate::tui) error: Option<Error>,
    /// Whether the line was pasted or Enter was pressed, and it has been wrong ever since. Any other
    /// error is muted, since the line may be half typed.
    pub(in crate::tui) was_submitted: bool,
    /// The corrections that an error suggests. They stay while Tab cycles through them.
    pub(in crate::tui) offers: Vec<Offer>,
    /// The index of the offer that is on the line.
    pub(in crate::tui) taken_offer: Option<usize>,
    /// The document when the editor opened, which cancelling restores.
    original: Checkpoint,
    /// The scene of `original`. `None` if that was still being computed.
    original_scene: Option<Scene>,
    /// The entry of the history that was recalled last, if the user has gone back in it.
    history_index: Option<usize>,
    /// The line that was being typed before that. It comes after the newest entry.
    typed_line: String,
}

impl Editor {
    /// Ends the selection before `inserted` is typed or pasted, and removes what that replaces.
    pub(super) fn deselect_for(&mut self, inserted: &str) {
        let goes_on = inserted.starts_with(|first| CONTINUATIONS.contains(first));
        if std::mem::take(&mut self.is_selected) && !goes_on {
            self.line.reset();
        }
    }

    /// Whether the line is known to be wrong, and not just half typed.
    pub(in crate::tui) fn is_refused(&self) -> bool {
        let error = self.error.as_ref();
        error.is_some_and(|error| self.was_submitted || error.is_over_limit())
    }

    /// Takes `line` from a page's text box. Returns whether the text has changed.
    pub(super) fn replace_line(&mut self, mut line: tui_input::Input) -> bool {
        let has_changed = line.value() != self.line.value();
        if has_changed && self.is_selected {
            // The box has replaced the selected roll, even with a text that goes on from it.
            self.deselect_for(line.value());
            let cursor = self.line.value().chars().count() + line.cursor();
            line = tui_input::Input::new(format!("{}{line}", self.line)).with_cursor(cursor);
        }
        self.is_selected = false;
        self.line = line;
        has_changed
    }

    /// Types, deletes or moves the cursor. Returns whether the text has changed.
    fn edit(&mut self, request: InputRequest) -> bool {
        use InputRequest::*;

        let was_selected = self.is_selected;
        match request {
            InsertChar(character) => self.deselect_for(&character.to_string()),
            DeletePrevChar | DeleteNextChar => self.deselect_for(""),
            _ => self.is_selected = false,
        }
        let change = self.line.handle(request);
        change.is_some_and(|change| change.value) || (was_selected && self.line.value().is_empty())
    }

    /// Parses the line, and returns the original rolls with the typed ones in place of the live
    /// roll. If the original is a sheet of one line, the typed rolls replace all of it.
    fn parse(&self) -> Result<RollSet> {
        let line = self.line.value();
        let original = &self.original.rolls;
        let mut outside_knobs = original.outside_knobs().to_vec();
        outside_knobs
            .retain(|outside_knob| mentions(line, LineEnds::AreSpaces, &outside_knob.name));
        let typed = Sheet::from_argument(line, &outside_knobs)?;
        if original.sheet.is_some() || (original.rolls.len() == 1 && !typed.is_plain_line()) {
            return Ok(original.with_sheet(typed));
        }
        if !typed.is_plain_line() {
            let with_pinned = Sheet::from_text(&original.text_with_live_replaced(line), &[])?;
            return Ok(original.with_sheet(with_pinned).with_live(0));
        }
        let mut roll_set = original.clone();
        let live_index = roll_set.live_index;
        let rolls = roll_set.rolls_mut();
        rolls.splice(live_index..=live_index, typed.rolls().to_vec());
        if roll_set.rolls.len() > MAX_ROLLS {
            return Err(SyntaxProblem::TooManyRolls(MAX_ROLLS).into());
        }
        Ok(roll_set)
    }

    /// Takes the offers from the current error, unless one of the earlier offers is on the line.
    fn update_offers(&mut self) {
        if let Some(index) = self.taken_offer
            && self.offers[index].text == self.line.value()
        {
            return;
        }
        self.taken_offer = None;
        self.offers = self.error.as_ref().map_or(&[][..], Error::offers).to_vec();
    }

    /// Moves to the neighbouring offer and returns its text. `None` if there are no offers.
    fn take_offer(&mut self, direction: Direction) -> Option<String> {
        if self.offers.is_empty() {
            return None;
        }
        let index = self
            .taken_offer
            .map_or(0, |index| direction.cycle(index, self.offers.len()));
        self.taken_offer = Some(index);
        Some(self.offers[index].text.clone())
    }

    /// Moves to the nearest entry of the history that differs from the line, and returns its text.
    /// `None` if there is no such entry in that direction.
    fn recall(&mut self, history: &[String], direction: Direction) -> Option<String> {
        let mut index = self.history_index.unwrap_or(history.len());
        if self.history_index.is_none() {
            self.typed_line = self.line.value().to_owned();
        }
        loop {
            index = index.checked_add_signed(direction.sign())?;
            if index == history.len() {
                self.history_index = None;
                return Some(self.typed_line.clone());
            }
            let entry = history.get(index)?;
            if entry != self.line.value() {
                self.history_index = Some(index);
                return Some(entry.clone());
            }
        }
    }
}

impl App {
    /// Opens the editor with the live roll selected.
    pub(super) fn open_editor(&mut self) {
        let mut editor = self.new_editor(self.document.rolls().line());
        editor.is_selected = true;
        self.overlay = Some(Overlay::Editor(editor));
    }

    /// An editor in which `text` has just been typed in place of the live roll.
    pub(super) fn new_editor_with(&mut self, text: String) -> Box<Editor> {
        let mut editor = self.new_editor(text);
        self.parse_editor_line(&mut editor);
        editor
    }

    fn new_editor(&self, text: String) -> Box<Editor> {
        Box::new(Editor {
            line: text.into(),
            is_selected: false,
            error: None,
            was_submitted: false,
            offers: Vec::new(),
            taken_offer: None,
            original: self.document.checkpoint(),
            original_scene: self.scene.clone().filter(|_| !self.is_waiting()),
            history_index: None,
            typed_line: String::new(),
        })
    }

    pub(super) fn handle_key_in_editor(
        &mut self,
        mut editor: Box<Editor>,
        key: KeyPress,
    ) -> Option<Overlay> {
        // Few terminals can tell Shift-Enter from Enter.
        if key.code == KeyCode::Enter && key.shift && self.is_page() {
            self.go_on_in_pane(*editor);
            return None;
        }
        if let Some(action) = keymap::EDITOR.action(key) {
            return self.act_in_editor(editor, action);
        }
        if line::edit_for(key).is_some_and(|request| editor.edit(request)) {
            self.parse_editor_line(&mut editor);
        }
        Some(Overlay::Editor(editor))
    }

    fn act_in_editor(&mut self, mut editor: Box<Editor>, action: EditorAction) -> Option<Overlay> {
        editor.is_selected = false;
        let new_text = match action {
            EditorAction::Submit => return self.submit_editor(editor),
            EditorAction::Cancel => {
                self.cancel_editor(*editor);
                return None;
            }
            EditorAction::TakeOffer(direction) => editor.take_offer(direction),
            EditorAction::Recall(direction) => editor.recall(&self.history, direction),
        };
        if let Some(text) = new_text {
            editor.line = text.into();
            self.parse_editor_line(&mut editor);
        }
        Some(Overlay::Editor(editor))
    }

    /// Makes the line the first of a sheet, and opens the pane with the cursor below it.
    fn go_on_in_pane(&mut self, editor: Editor) {
        let first_line = format!("{}\n", editor.line);
        self.cancel_editor(editor);
        self.open_sheet_with(&first_line);
        if let Some(pane) = &mut self.pane {
            pane.buffer.move_after(&first_line);
        }
    }

    /// Puts the offer that was clicked on the line. The click may be on an earlier frame.
    pub(super) fn take_offer_at(&mut self, mut editor: Box<Editor>, index: usize) -> Overlay {
        if let Some(offer) = editor.offers.get(index) {
            editor.line = offer.text.clone().into();
            editor.taken_offer = Some(index);
            self.parse_editor_line(&mut editor);
        }
        Overlay::Editor(editor)
    }

    /// Requests the rolls on the line, or records its error. Call it whenever the text changes.
    pub(super) fn parse_editor_line(&mut self, editor: &mut Editor) {
        match editor.parse() {
            Ok(roll_set) => {
                editor.error = None;
                self.edit(|document| document.set_rolls(roll_set));
            }
            Err(error) => editor.error = Some(error),
        }
        editor.was_submitted &= editor.error.is_some() && !editor.line.value().is_empty();
        editor.update_offers();
    }

    /// Accepts the line. Returns the editor if it must stay open, because it has an error.
    pub(super) fn submit_editor(&mut self, mut editor: Box<Editor>) -> Option<Overlay> {
        editor.was_submitted = true;
        if editor.error.is_some() {
            return Some(Overlay::Editor(editor));
        }
        self.add_to_history(editor.original.rolls.line());
        self.add_to_history(editor.line.value().to_owned());

        let original_count = editor.original.rolls.rolls.len();
        let had_pinned = original_count > 1 && editor.original.rolls.sheet.is_none();
        let has_added_to_pinned = had_pinned && self.document.rolls().rolls.len() > original_count;
        let is_only_number = self.document.rolls().live().text().parse::<i64>().is_ok();
        if is_only_number {
            self.show_message(
                "That is a number, not dice: e and ↑ bring a roll back, and g goes to a sum",
            );
        } else if has_added_to_pinned {
            self.show_message("The pinned rolls stay; c chooses one, and x removes it");
        } else if self.document.has_several_parts() {
            self.show_message(self.host_words().several_parts);
        }
        if let Some(notes) = notes::after_typing(&editor.original.rolls, self.document.rolls()) {
            self.status = notes;
        }
        self.scene_requests.submitted_editor = self.is_waiting().then_some(editor);
        None
    }

    /// Restores the original rolls. The abandoned text can still be recalled.
    pub(super) fn cancel_editor(&mut self, editor: Editor) {
        let original = editor.original;
        let text = editor.line.value();
        if !text.is_empty() && text != original.rolls.line() {
            self.add_to_history(text.to_owned());
        }
        self.scene = editor.original_scene.or(self.scene.take());
        self.revert_to_scene(None);
        // With no scene to revert to, the newest request is still that of the typed rolls.
        if self.scene.is_none() && !Arc::ptr_eq(&self.document.rolls().rolls, &original.rolls.rolls)
        {
            self.request_scene(SceneChange::Changed);
        }
        self.document.restore(original);
    }

    /// Appends `text` to the history, and removes any earlier copy of it.
    pub(super) fn add_to_history(&mut self, text: String) {
        self.history.retain(|entry| *entry != text);
        self.history.push(text);
    }
}
