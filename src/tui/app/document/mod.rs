//! The document: the rolls that the user has asked for, the text behind them, and its file.
//!
//! The document's text is that of its rolls, unless there is a [`Draft`].

mod adjusting;
mod draft;
mod file;
mod origin;
mod pinning;
mod shaping;

use draft::Draft;
use file::{OnDisk, PendingSave};
pub(super) use pinning::ONLY_ONE_ROLL;
pub(in crate::tui) use shaping::ChosenFace;

use super::{SceneChange, Update};
use crate::error::Result;
use crate::gallery::GallerySheet;
use crate::sheet::{Kind, PartialSheet, Roll, Sheet, is_program_text};
use crate::tui::jobs::RollSet;
use crate::tui::{OpenedFile, Origin};

pub(in crate::tui) struct Document {
    /// The requested rolls. The scene catches up with them when its job is done.
    rolls: RollSet,
    /// What the arrows change: an index into the knobs, followed by the parts of the live roll.
    chosen_index: usize,
    draft: Option<Draft>,
    /// Whether a refused roll is left out, and the others are drawn. This holds from the loading of
    /// a text until all its rolls have been drawn. Otherwise a refusal leaves the chart as it was.
    skips_refused_rolls: bool,
    /// The text before the first change that must not be lost. Turning a number is no such change.
    text_before_changes: Option<String>,
    /// The highest [`RollSet::edition`] so far.
    newest_edition: u64,
    /// The sheet of the gallery that was opened. A file that it is saved to takes its place.
    example: Option<&'static GallerySheet>,
    /// The separate rolls that a sheet of the gallery has replaced.
    rolls_before_gallery: Option<RollSet>,
    file: Option<OpenedFile>,
    on_disk: OnDisk,
    pending_save: Option<PendingSave>,
    /// Whether the next reading of the file replaces the text, even if that has changes.
    must_load: bool,
}

/// The rolls and the chosen part at one moment, which [`Document::restore`] goes back to.
#[derive(Clone)]
pub(super) struct Checkpoint {
    pub(super) rolls: RollSet,
    chosen_index: usize,
}

impl Document {
    pub(super) fn new(rolls: RollSet, origin: Origin) -> Self {
        let (file, example) = match origin {
            Origin::Text => (None, None),
            Origin::File(file) => (Some(file), None),
            Origin::Gallery(example) => (None, Some(example)),
        };
        Self {
            chosen_index: adjusting::default_index(&rolls),
            rolls,
            draft: None,
            skips_refused_rolls: file.is_some(),
            text_before_changes: None,
            newest_edition: 0,
            example,
            rolls_before_gallery: None,
            file,
            on_disk: OnDisk::Same,
            pending_save: None,
            must_load: false,
        }
    }

    pub(in crate::tui) fn rolls(&self) -> &RollSet {
        &self.rolls
    }

    pub(in crate::tui) fn has_several_rolls(&self) -> bool {
        self.rolls.rolls.len() > 1
    }

    /// The number of rolls whose outcomes are of the live roll's kind, including the live roll.
    pub(in crate::tui) fn peer_count(&self) -> usize {
        let kind_of = |roll: &Roll| match roll.kind() {
            Kind::TrueOrFalse => Kind::Number,
            kind => kind,
        };
        let live_kind = kind_of(self.rolls.live());
        let rolls = self.rolls.rolls.iter();
        rolls.filter(|roll| kind_of(roll) == live_kind).count()
    }

    pub(in crate::tui) fn text(&self) -> String {
        match &self.draft {
            Some(draft) => draft.text.clone(),
            None => self.rolls.text(),
        }
    }

    /// Whether the text is an AnyDice program.
    pub(super) fn is_program(&self) -> bool {
        match &self.draft {
            Some(draft) => is_program_text(&draft.text),
            None => self.rolls.is_program(),
        }
    }

    /// Whether the document is a sheet, and not separate rolls.
    pub(in crate::tui) fn has_sheet(&self) -> bool {
        self.rolls.sheet.is_some() || self.draft.is_some()
    }

    /// Whether `e` opens the editor of one line, and not the pane.
    pub(in crate::tui) fn edits_one_line(&self) -> bool {
        let is_one_line = |sheet: &Sheet| !sheet.text().contains(['\r', '\n']);
        !self.has_file_or_example()
            && self.draft.is_none()
            && self.text_before_changes.is_none()
            && self.rolls.sheet.as_ref().is_none_or(is_one_line)
    }

    /// Whether the user has changed the text, and the file does not hold the result.
    fn has_changes(&self) -> bool {
        let Some(before) = &self.text_before_changes else {
            return false;
        };
        let text = self.text();
        let is_saved = (self.file.as_ref()).is_some_and(|file| file.contents.text == text);
        text != *before && !is_saved
    }

    /// Whether closing the screen would lose text.
    pub(in crate::tui) fn has_unsaved_text(&self) -> bool {
        self.has_changes() || self.on_disk == OnDisk::Missing
    }

    /// Remembers the text before its first edit, so that [`Self::has_changes`] can compare with it.
    fn start_change(&mut self) {
        if self.text_before_changes.is_none() {
            self.text_before_changes = Some(self.text());
        }
    }

    /// Replaces the text with one that the user has typed or pasted.
    pub(super) fn type_text(&mut self, text: String) -> Update {
        self.start_change();
        let outside_knobs = self.rolls.outside_knobs();
        if self.skips_refused_rolls {
            self.take_good_rolls(PartialSheet::read(text, outside_knobs))
        } else {
            let parsed = Sheet::from_text(&text, outside_knobs);
            self.replace_text(text, parsed)
        }
    }

    /// Takes the rolls of `parsed`, or keeps `text` as a draft if it has an error.
    fn replace_text(&mut self, text: String, parsed: Result<Sheet>) -> Update {
        match parsed {
            Ok(sheet) => {
                self.draft = None;
                self.start_edition(sheet)
            }
            Err(error) => {
                self.draft = Some(Draft::new(text, Some(error)));
                Update::default()
            }
        }
    }

    /// Replaces the rolls with those of a new text.
    fn start_edition(&mut self, sheet: Sheet) -> Update {
        self.newest_edition += 1;
        let live_index = index_of_live_roll(&sheet, &self.rolls);
        let mut rolls = RollSet::new(sheet).with_live(live_index);
        rolls.edition = self.newest_edition;
        self.set_rolls(rolls)
    }

    /// Replaces all the rolls. A chosen knob stays chosen, and a chosen part is reset.
    pub(super) fn set_rolls(&mut self, rolls: RollSet) -> Update {
        let chosen_name = self.chosen_knob().map(|knob| &knob.name);
        let same_knob = (rolls.knobs.iter()).position(|knob| Some(&knob.name) == chosen_name);
        let adds_rolls = rolls.rolls.len() > self.rolls.rolls.len();
        self.chosen_index = same_knob.unwrap_or_else(|| adjusting::default_index(&rolls));
        self.rolls = rolls;
        Update {
            adds_rolls,
            ..Update::scene(SceneChange::Changed)
        }
    }

    /// Makes the roll at `index` the live one. An index past the end stands for the last roll.
    pub(super) fn choose_roll(&mut self, index: usize) -> Update {
        self.set_rolls(self.rolls.clone().with_live(index))
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            rolls: self.rolls.clone(),
            chosen_index: self.chosen_index,
        }
    }

    pub(super) fn restore(&mut self, checkpoint: Checkpoint) {
        self.rolls = checkpoint.rolls;
        self.chosen_index = checkpoint.chosen_index;
    }
}

/// The index in `sheet` of the live roll of `earlier`. A roll that has moved is found by its name.
fn index_of_live_roll(sheet: &Sheet, earlier: &RollSet) -> usize {
    let name = earlier.live().name();
    let rolls = sheet.rolls();
    let is_live = |&index: &usize| rolls.get(index).is_some_and(|roll| roll.name() == name);
    let mut indices = [earlier.live_index].into_iter().chain(0..rolls.len());
    indices.find(is_live).unwrap_or(earlier.live_index)
}
