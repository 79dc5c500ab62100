//! The document's file: saving to it, and following it when another program changes it.

use std::io;
use std::path::Path;

use super::Document;
use crate::error::Result;
use crate::sheet::{PartialSheet, Sheet};
use crate::sheet_file::{FileText, ReadError};
use crate::tui::app::Update;
use crate::tui::jobs::{IfExists, SaveSheetJob, SaveTarget};
use crate::tui::{FileLocation, OpenedFile};

/// How the file compares with the contents that were last loaded or saved.
#[derive(PartialEq, Eq)]
pub(super) enum OnDisk {
    Same,
    /// The new contents have not been loaded, since that would lose the user's changes.
    Changed,
    Missing,
    /// The file cannot be read, for this reason.
    Unreadable(String),
}

/// A save whose job has not finished.
pub(super) struct PendingSave {
    /// The file's name as the user typed it.
    name: String,
    /// The document's file once the save succeeds.
    file: OpenedFile,
    /// Whether the user has asked for another save since.
    is_repeated: bool,
}

impl Document {
    /// The absolute path of the file, if there is one.
    pub(in crate::tui) fn path(&self) -> Option<&Path> {
        Some(&self.file.as_ref()?.location.path)
    }

    /// A sentence on how the file differs from what was loaded or saved, if it does.
    pub(in crate::tui) fn file_problem(&self) -> Option<String> {
        let name = self.name();
        Some(match &self.on_disk {
            OnDisk::Same => return None,
            OnDisk::Changed => format!("{name} has changed on disk too; Ctrl-S asks which to keep"),
            OnDisk::Missing => format!("{name} is gone from the disk; Ctrl-S writes it again"),
            OnDisk::Unreadable(reason) => format!("{name} can no longer be read: {reason}"),
        })
    }

    /// Records a reading of the file, and returns its contents if they should be loaded. A reading
    /// during a save is ignored, since the file is read again afterwards.
    pub(in crate::tui::app) fn compare_with_file(
        &mut self,
        reading: Result<FileText, ReadError>,
    ) -> Option<FileText> {
        let file = self.file.as_ref().filter(|_| !self.is_saving())?;
        let must_load = std::mem::take(&mut self.must_load);
        self.on_disk = match reading {
            Ok(contents) if contents == file.contents && !must_load => OnDisk::Same,
            Ok(contents) if self.has_changes() && contents.text != self.text() && !must_load => {
                OnDisk::Changed
            }
            Ok(contents) => return Some(contents),
            Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::NotFound => OnDisk::Missing,
            Err(error) => OnDisk::Unreadable(error.in_a_sentence()),
        };
        None
    }

    /// Lets the next reading of the file replace the text, even if that has changes.
    pub(in crate::tui::app) fn prefer_file_to_changes(&mut self) {
        self.must_load = true;
    }

    /// Replaces the text with the file's new `contents`.
    pub(in crate::tui::app) fn load(&mut self, contents: FileText) -> Update {
        let Some(file) = &mut self.file else {
            return Update::default();
        };
        let mut loaded = PartialSheet::read(contents.text.clone(), self.rolls.outside_knobs());
        file.contents = contents;
        let mut remark = "which has changed";
        if let Some(sheet) = loaded.good_rolls.clone()
            && let Some(saved_before) = file.sheet.replace(sheet.clone())
            && let Some(shown) = &self.rolls.sheet
        {
            let changed_in_file = sheet.knobs_turned_since(&saved_before);
            // A knob that was turned here keeps its value, unless the file has just changed it.
            for knob in shown.knobs_turned_since(&saved_before) {
                if changed_in_file.iter().all(|other| other.name != knob.name) {
                    // The knob may be gone, or the new text may not work with this value.
                    let _ = loaded.set_knob(&knob.name, knob.value);
                }
            }
            if self.draft.is_none() && !shown.differs_only_in_knobs(&saved_before) {
                remark = "and kept only the knobs turned here";
            }
        }
        self.on_disk = OnDisk::Same;
        self.text_before_changes = None;
        let name = self.name();
        let message = format!("Loaded {name}, {remark}; e and then Ctrl-U undoes that");
        self.take_good_rolls(loaded).with_message(message)
    }

    pub(in crate::tui::app) fn is_saving(&self) -> bool {
        self.pending_save.is_some()
    }

    /// Asks for another save after the one that is under way.
    pub(in crate::tui::app) fn repeat_pending_save(&mut self) {
        if let Some(pending) = &mut self.pending_save {
            pending.is_repeated = true;
        }
    }

    /// Starts saving to the document's own file. `None` if it has none. Unless `is_forced`, the job
    /// does not overwrite what another program has written.
    pub(in crate::tui::app) fn start_save(&mut self, is_forced: bool) -> Option<SaveSheetJob> {
        let file = self.file.clone()?;
        let name = file.location.name.display().to_string();
        let mut job = self.start_save_as(name, file.location, IfExists::Overwrite);
        if !is_forced {
            job.target.expected_contents = vec![file.contents, job.contents.clone()];
        }
        Some(job)
    }

    /// Starts saving to `location`, in the encoding of the current file. `name` is for messages.
    pub(in crate::tui::app) fn start_save_as(
        &mut self,
        name: String,
        location: FileLocation,
        if_exists: IfExists,
    ) -> SaveSheetJob {
        let contents = match &self.file {
            Some(own) => own.contents.with_text(self.text()),
            None => FileText::new(self.text()),
        };
        let sheet = match &self.draft {
            Some(_) => self.file.as_ref().and_then(|own| own.sheet.clone()),
            None => self.rolls.sheet.clone(),
        };
        let target = SaveTarget::new(location.path.clone(), if_exists);
        let file = OpenedFile {
            location,
            contents: contents.clone(),
            sheet,
        };
        self.pending_save = Some(PendingSave {
            name,
            file,
            is_repeated: false,
        });
        SaveSheetJob { target, contents }
    }

    /// Ends the pending save. Returns the name that it was for, and whether another must follow.
    pub(in crate::tui::app) fn finish_save(&mut self, has_succeeded: bool) -> (String, bool) {
        let pending = self.pending_save.take().expect("a save was under way");
        if has_succeeded {
            // What was typed during the save is still to be saved.
            let saved_text = &pending.file.contents.text;
            self.text_before_changes = (*saved_text != self.text()).then(|| saved_text.clone());
            self.file = Some(pending.file);
            self.on_disk = OnDisk::Same;
        }
        (pending.name, pending.is_repeated)
    }

    /// Turns the rolls into a sheet that opens without `--for`. There must be no draft.
    pub(in crate::tui::app) fn make_self_contained(&mut self) -> Result<Update> {
        let sheet = match &self.rolls.sheet {
            Some(sheet) => sheet.with_outside_knobs_written_in()?,
            None => Sheet::from_text(&self.text(), &[])?,
        };
        Ok(self.set_rolls(self.rolls.with_sheet(sheet)))
    }
}
