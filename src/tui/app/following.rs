//! Following the sheet's file when another program saves it.

use std::io;
use std::path::Path;

use super::document::OnDisk;
use super::{App, Effect};
use crate::error::Result;
use crate::sheet::PartialSheet;
use crate::sheet_file::{FileText, ReadError};

impl App {
    pub(super) fn follow_file(&mut self) {
        let path = self.document.path().map(Path::to_owned);
        self.effects.push(Effect::Follow(path));
    }

    /// Takes what the file holds now, unless it is being saved. It is read again after that.
    pub fn receive_file(&mut self, contents: Result<FileText, ReadError>) {
        let (Some(file), None) = (&self.document.file, &self.document.pending_save) else {
            return;
        };
        let must_load = std::mem::take(&mut self.document.must_load);
        self.document.on_disk = match contents {
            Ok(contents) if contents == file.contents && !must_load => OnDisk::Same,
            Ok(contents) if self.has_changes() && contents.text != self.text() && !must_load => {
                OnDisk::Changed
            }
            Ok(contents) => {
                self.load(contents);
                OnDisk::Same
            }
            Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::NotFound => OnDisk::Missing,
            Err(ReadError::NotText { line }) => {
                OnDisk::Unreadable(format!("line {line} is not UTF-8 text"))
            }
            Err(error) => OnDisk::Unreadable(error.to_string()),
        };
    }

    /// Drops the changes, once the file has been read.
    pub(super) fn load_file_over_changes(&mut self) {
        self.document.must_load = true;
        self.follow_file();
    }

    fn load(&mut self, contents: FileText) {
        // So that the pane sees the loading as a change, and can undo it.
        self.updated_pane();
        let Some(file) = &mut self.document.file else {
            return;
        };
        let mut loaded = PartialSheet::read(contents.text.clone(), self.requested.variations());
        file.contents = contents;
        let mut remark = "which has changed";
        if let Some(sheet) = loaded.good_rolls.clone()
            && let Some(saved_before) = file.sheet.replace(sheet.clone())
            && let Some(shown) = &self.requested.sheet
        {
            let changed_in_file = sheet.knobs_turned_since(&saved_before);
            // A knob that was turned here keeps its value, unless the file has just changed it.
            for knob in shown.knobs_turned_since(&saved_before) {
                if changed_in_file.iter().all(|other| other.name != knob.name) {
                    // The knob may be gone, or the new text may not work with this value.
                    let _ = loaded.set_knob(&knob.name, knob.value);
                }
            }
            if self.document.draft.is_none() && !shown.differs_only_in_knobs(&saved_before) {
                remark = "and kept only the knobs turned here";
            }
        }
        let name = self.document.name();
        self.show_message(format!(
            "Loaded {name}, {remark}; e and then Ctrl-U undoes that"
        ));
        self.document.text_before_changes = None;
        self.request_good_rolls(loaded);
        self.update_open_pane();
    }
}
