//! The text behind the rolls: what has been typed, and what its file holds.
//!
//! The text is that of the requested rolls, unless there is a [`Draft`].

use std::path::Path;

use super::adjust::default_part_index;
use super::saving::PendingSave;
use super::{App, MainState};
use crate::error::{Error, Result};
use crate::gallery::GallerySheet;
use crate::report::diagnostic;
use crate::sheet::{PartialSheet, Sheet};
use crate::text::printable;
use crate::tui::jobs::RollSet;
use crate::tui::{OpenedFile, Origin};

pub(in crate::tui) struct Document {
    /// With the contents that were last loaded or saved.
    pub(super) file: Option<OpenedFile>,
    /// The sheet of the gallery that was opened. A file that it is saved to takes its place.
    pub(super) example: Option<&'static GallerySheet>,
    /// The plain rolls that a sheet of the gallery has replaced.
    rolls_before: Option<RollSet>,
    pub(super) on_disk: OnDisk,
    pub(in crate::tui) draft: Option<Draft>,
    /// The text before the first change that must not be lost. Turning a number is no such change.
    pub(super) text_before_changes: Option<String>,
    pub(super) pending_save: Option<PendingSave>,
    /// Whether the next contents of the file replace the text, even if that has changes.
    pub(super) must_load: bool,
    /// Whether a refused roll is left out, and the others are drawn. That holds from the loading of
    /// a text until all its rolls have been drawn. Otherwise a refusal leaves the chart as it was.
    pub(super) skips_refused_rolls: bool,
    newest_edition: u64,
}

/// How the file compares with the contents that were last loaded or saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum OnDisk {
    Same,
    /// It has not been loaded, since that would lose changes.
    Changed,
    Missing,
    /// With the reason.
    Unreadable(String),
}

/// A text whose rolls are not on the screen, or not all of them.
pub(in crate::tui) struct Draft {
    pub(in crate::tui) text: String,
    /// Why they are not. `None` if the user cancelled their computation.
    pub(in crate::tui) error: Option<Error>,
    /// What the chart lacks of it. Empty if the chart is that of an earlier text.
    pub(in crate::tui) left_out: Vec<String>,
}

impl Draft {
    fn new(text: String, error: Option<Error>) -> Self {
        Self {
            text,
            error,
            left_out: Vec::new(),
        }
    }
}

impl Document {
    pub(super) fn new(origin: Origin) -> Self {
        let (file, example) = match origin {
            Origin::Text => (None, None),
            Origin::File(file) => (Some(file), None),
            Origin::Gallery(example) => (None, Some(example)),
        };
        Self {
            skips_refused_rolls: file.is_some(),
            file,
            example,
            rolls_before: None,
            on_disk: OnDisk::Same,
            draft: None,
            text_before_changes: None,
            pending_save: None,
            must_load: false,
            newest_edition: 0,
        }
    }

    /// Whether the text was opened from a file or from the gallery, or has been saved.
    pub(super) fn has_origin(&self) -> bool {
        self.file.is_some() || self.example.is_some()
    }

    pub(in crate::tui) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.location.path.as_path())
    }

    /// The name of the file without its folder, or else a word for a sheet that has none.
    pub(in crate::tui) fn name(&self) -> String {
        match self.path().and_then(Path::file_name) {
            Some(name) => printable(&name.to_string_lossy()),
            None => self
                .example
                .map_or("Sheet", |example| example.name)
                .to_owned(),
        }
    }

    pub(in crate::tui) fn draft_error(&self) -> Option<&Error> {
        self.draft.as_ref()?.error.as_ref()
    }

    /// Whether the requested rolls are those of an earlier text.
    pub(in crate::tui) fn is_ahead_of_rolls(&self) -> bool {
        (self.draft.as_ref()).is_some_and(|draft| draft.left_out.is_empty())
    }

    /// What is wrong with the text, for as long as it is.
    pub(in crate::tui) fn draft_problem(&self) -> Option<String> {
        let draft = self.draft.as_ref()?;
        Some(match &draft.error {
            Some(error) => diagnostic::sentence(error, &draft.text),
            None => "The chart is that of an earlier text, since this one was cancelled".to_owned(),
        })
    }

    /// The text with the offer of its error taken, if that has one which can be.
    pub(in crate::tui) fn mended_text(&self) -> Option<&str> {
        self.draft_error()?.mended_text()
    }

    /// What is wrong with the file, for as long as it is.
    pub(in crate::tui) fn file_problem(&self) -> Option<String> {
        let name = self.name();
        match &self.on_disk {
            OnDisk::Same => None,
            OnDisk::Changed => Some(format!(
                "{name} has changed on disk too; Ctrl-S asks which to keep"
            )),
            OnDisk::Missing => Some(format!(
                "{name} is gone from the disk; Ctrl-S writes it again"
            )),
            OnDisk::Unreadable(reason) => Some(format!("{name} can no longer be read: {reason}")),
        }
    }
}

impl App {
    pub(in crate::tui) fn text(&self) -> String {
        match &self.document.draft {
            Some(draft) => draft.text.clone(),
            None => self.requested.text(),
        }
    }

    /// The name of the document, or a description of a program that has no name.
    pub(in crate::tui) fn title(&self) -> String {
        if self.requested.is_program() && !self.document.has_origin() {
            return "AnyDice program".to_owned();
        }
        self.document.name()
    }

    /// Whether the screen shows a sheet, and not rolls that stand on their own.
    pub(in crate::tui) fn has_sheet(&self) -> bool {
        self.requested.sheet.is_some() || self.document.draft.is_some()
    }

    /// Whether `e` opens the editor of one line, and not the pane.
    pub(in crate::tui) fn edits_one_line(&self) -> bool {
        let document = &self.document;
        let is_one_line = |sheet: &Sheet| !sheet.text().contains(['\r', '\n']);
        !document.has_origin()
            && document.draft.is_none()
            && document.text_before_changes.is_none()
            && self.requested.sheet.as_ref().is_none_or(is_one_line)
    }

    pub(in crate::tui) fn has_changes(&self) -> bool {
        let Some(before) = &self.document.text_before_changes else {
            return false;
        };
        let text = self.text();
        let is_as_saved = self
            .document
            .file
            .as_ref()
            .is_some_and(|file| file.contents.text == text);
        text != *before && !is_as_saved
    }

    /// Whether closing the screen would lose text.
    pub(in crate::tui) fn has_unsaved_text(&self) -> bool {
        self.has_changes() || self.document.on_disk == OnDisk::Missing
    }

    /// Call it before a change to the text that must not be lost without a question.
    pub(super) fn start_change(&mut self) {
        if self.document.text_before_changes.is_none() {
            self.document.text_before_changes = Some(self.text());
        }
    }

    /// The arrows and the keys that pin and remove edit the text, which must then be that of the
    /// rolls.
    pub(super) fn check_no_draft(&self) -> Result<(), String> {
        match self.document.draft_problem() {
            Some(problem) => Err(format!(
                "Not changed; press e to mend the text first. {problem}"
            )),
            None => Ok(()),
        }
    }

    /// Takes a text that the user has typed or pasted.
    pub(super) fn type_text(&mut self, text: String) {
        self.start_change();
        let variations = self.requested.variations();
        if self.document.skips_refused_rolls {
            self.request_good_rolls(PartialSheet::read(text, variations));
        } else {
            let parsed = Sheet::from_text(&text, variations);
            self.replace_text(text, parsed);
        }
    }

    /// Replaces the whole document, whatever changes it has.
    pub(super) fn open_gallery_sheet(&mut self, example: &'static GallerySheet) {
        let rolls_before = match self.requested.sheet {
            None => Some(self.requested.clone()),
            Some(_) => self.document.rolls_before.take(),
        };
        self.start_document(Origin::Gallery(example));
        self.document.rolls_before = rolls_before;
        self.replace_text(example.text.to_owned(), Sheet::parse(example.text));
        self.choose_first_roll();
        self.show_message(describe_example(example));
    }

    /// Once the sheet has been saved, it is the user's own, and stays.
    pub(in crate::tui) fn can_leave_gallery(&self) -> bool {
        self.document.rolls_before.is_some() && self.document.file.is_none()
    }

    pub(super) fn return_from_gallery(&mut self) {
        let Some(mut rolls) = self.document.rolls_before.take() else {
            return;
        };
        self.start_document(Origin::Text);
        self.document.newest_edition += 1;
        rolls.edition = self.document.newest_edition;
        self.request_rolls(rolls);
    }

    /// As [`Self::open_gallery_sheet`]. The new document has no file.
    pub(super) fn open_pasted_text(&mut self, text: String) {
        self.start_document(Origin::Text);
        self.document.text_before_changes = Some(String::new());
        let parsed = Sheet::parse(&text);
        self.replace_text(text, parsed);
        self.choose_first_roll();
        self.open_pane();
    }

    fn start_document(&mut self, origin: Origin) {
        self.close_sweep();
        self.pane = None;
        self.overlay = None;
        self.main = MainState::new(&self.options);
        self.document = Document {
            newest_edition: self.document.newest_edition,
            // There is no earlier chart that a refusal could leave.
            skips_refused_rolls: self.scene.is_none(),
            ..Document::new(origin)
        };
        self.follow_file();
    }

    fn choose_first_roll(&mut self) {
        if self.has_no_rolls() {
            return;
        }
        self.choose_roll(0);
        self.part_index = default_part_index(&self.requested);
    }

    /// Requests the rolls of the text, or keeps it as a draft.
    fn replace_text(&mut self, text: String, parsed: Result<Sheet>) {
        match parsed {
            Ok(sheet) => {
                self.document.draft = None;
                self.request_new_edition(sheet);
            }
            Err(error) => self.document.draft = Some(Draft::new(text, Some(error))),
        }
    }

    pub(super) fn request_new_edition(&mut self, sheet: Sheet) {
        self.document.newest_edition += 1;
        let live_index = index_of_live_roll(&sheet, &self.requested);
        let mut roll_set = RollSet::new(sheet).with_live(live_index);
        roll_set.edition = self.document.newest_edition;
        self.request_rolls(roll_set);
    }

    /// The requested rolls are about to give way to those of this edition. If their text is a later
    /// one, it stays as a draft, and this returns true.
    pub(super) fn keep_text_later_than(&mut self, edition: u64, error: Option<Error>) -> bool {
        let is_later = self.requested.edition != edition;
        if is_later {
            let new = || Draft::new(self.requested.text(), error);
            self.document.draft.get_or_insert_with(new).left_out.clear();
        }
        is_later
    }
}

/// For the status line, when it opens.
pub(super) fn describe_example(example: &GallerySheet) -> String {
    format!("{}. e shows how", example.description())
}

/// Where the live roll is in a changed sheet. If it has moved, its label or its text finds it.
fn index_of_live_roll(sheet: &Sheet, earlier: &RollSet) -> usize {
    let name = earlier.live().name();
    let is_live = |&index: &usize| {
        sheet
            .rolls()
            .get(index)
            .is_some_and(|roll| roll.name() == name)
    };
    let mut indices = [earlier.live_index]
        .into_iter()
        .chain(0..sheet.rolls().len());
    indices.find(is_live).unwrap_or(earlier.live_index)
}
