//! Where the document comes from: its name, opening another in its place, and how to open it again.

use std::path::Path;

use super::{Document, OnDisk};
use crate::gallery::GallerySheet;
use crate::sheet::Sheet;
use crate::text::printable;
use crate::tui::app::Update;
use crate::tui::{Origin, Shown};

impl Document {
    /// Whether the text was opened from a file or from the gallery, or has been saved.
    pub(in crate::tui::app) fn has_file_or_example(&self) -> bool {
        self.file.is_some() || self.example.is_some()
    }

    /// The sheet of the gallery that the text began as.
    pub(in crate::tui::app) fn example(&self) -> Option<&'static GallerySheet> {
        self.example
    }

    /// The name of the file without its folder, or of the gallery's sheet, or else `Sheet`.
    pub(in crate::tui) fn name(&self) -> String {
        match (self.path().and_then(Path::file_name), self.example) {
            (Some(name), _) => printable(&name.to_string_lossy()),
            (None, Some(example)) => example.name.to_owned(),
            (None, None) => "Sheet".to_owned(),
        }
    }

    /// The document's name, or a description of a program that has no name.
    pub(in crate::tui) fn title(&self) -> String {
        if self.rolls.is_program() && !self.has_file_or_example() {
            return "AnyDice program".to_owned();
        }
        self.name()
    }

    /// The status line's introduction to the document.
    pub(in crate::tui::app) fn welcome(&self) -> String {
        match self.example {
            Some(example) if self.rolls.lesson.is_some() => example.description().to_owned(),
            Some(example) => format!("{}. e shows how", example.description()),
            None if self.has_sheet() => {
                "The arrows change what is underlined. Press e to edit the text".to_owned()
            }
            None => "The arrow keys change the dice. Press e to type any roll, such as 4d6kh3"
                .to_owned(),
        }
    }

    /// Replaces the document with a sheet of the gallery, and drops any changes.
    pub(in crate::tui::app) fn open_example(
        &mut self,
        example: &'static GallerySheet,
        has_scene: bool,
    ) -> Update {
        let rolls_before = match self.rolls.sheet {
            None => Some(self.rolls.clone()),
            Some(_) => self.rolls_before_gallery.take(),
        };
        self.reset(Origin::Gallery(example), has_scene);
        self.rolls_before_gallery = rolls_before;
        let update = self.replace_text(example.text.to_owned(), Sheet::parse(example.text));
        update.with_message(self.welcome())
    }

    /// Replaces the document with an unsaved `text` that has no file, and drops any changes.
    pub(in crate::tui::app) fn open_text(&mut self, text: String, has_scene: bool) -> Update {
        self.reset(Origin::Text, has_scene);
        self.text_before_changes = Some(String::new());
        let parsed = Sheet::parse(&text);
        self.replace_text(text, parsed)
    }

    /// Whether there are rolls to go back to. A sheet that has been saved is the user's, and stays.
    pub(in crate::tui) fn can_leave_gallery(&self) -> bool {
        self.rolls_before_gallery.is_some() && self.file.is_none()
    }

    /// Goes back to the rolls that a sheet of the gallery has replaced.
    pub(in crate::tui::app) fn leave_gallery(&mut self, has_scene: bool) -> Update {
        let Some(mut rolls) = self.rolls_before_gallery.take() else {
            return Update::default();
        };
        self.reset(Origin::Text, has_scene);
        self.newest_edition += 1;
        rolls.edition = self.newest_edition;
        self.set_rolls(rolls)
    }

    /// Starts a document from `origin`. The old rolls stay until the new text gives others.
    fn reset(&mut self, origin: Origin, has_scene: bool) {
        *self = Self {
            chosen_index: self.chosen_index,
            newest_edition: self.newest_edition,
            // A refused roll leaves the earlier chart on the screen. If there is none yet, the roll
            // is skipped, and the others are shown.
            skips_refused_rolls: !has_scene,
            ..Self::new(self.rolls.clone(), origin)
        };
    }

    /// Chooses the first roll and its default part, as in a document that has just been opened.
    pub(in crate::tui::app) fn choose_first_roll(&mut self) -> Update {
        let update = self.choose_roll(0);
        self.choose_part_at(None);
        update
    }

    /// The rolls and their origin, from which the host can make a command that opens them again.
    /// With `drops_changes`, a sheet is given as its file has it.
    pub(in crate::tui::app) fn rolls_to_reopen(&self, drops_changes: bool) -> Shown {
        let Some(sheet) = self.rolls.sheet.clone() else {
            return Shown::Rolls(self.rolls.rolls.to_vec());
        };
        let mut file = match (&self.file, self.example) {
            (Some(file), _) if self.on_disk != OnDisk::Missing => file.clone(),
            (None, Some(example)) => return Shown::Sheet(sheet, Origin::Gallery(example)),
            (Some(_), _) | (None, None) => return Shown::Sheet(sheet, Origin::Text),
        };
        let sheet = if drops_changes && let Some(saved) = &file.sheet {
            saved.clone()
        } else if self.draft.is_some() {
            // The text has an error, so use the file's sheet, with the knobs as they are now.
            let mut saved = file.sheet.get_or_insert_with(|| sheet.clone()).clone();
            for knob in sheet.knobs_turned_since(&saved) {
                let _ = saved.set_knob(&knob.name, knob.value);
            }
            saved
        } else {
            sheet
        };
        Shown::Sheet(sheet, Origin::File(file))
    }
}
