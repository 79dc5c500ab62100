//! Following the sheet's file when another program saves it.

use std::fmt::Display;
use std::io;
use std::path::Path;

use super::document::OnDisk;
use super::{App, Effect};
use crate::error::Result;
use crate::sheet::Sheet;
use crate::sheet_file::{FileText, ReadError};

impl App {
    /// `None` while the sheet is being saved. The file is read when that is over.
    pub(in crate::tui) fn file_to_read(&self) -> Option<&Path> {
        self.document
            .path()
            .filter(|_| self.document.pending_save.is_none())
    }

    pub(super) fn follow_file(&mut self) {
        let path = self.document.path().map(Path::to_owned);
        self.effects.extend(path.map(Effect::Follow));
    }

    /// An error that is on the screen, such as that of a save, matters more.
    pub(in crate::tui) fn report_unwatched(&mut self, error: &impl Display) {
        if !self.status.is_error {
            let name = self.document.name();
            self.show_error(format!("Changes to {name} will not be followed: {error}"));
        }
    }

    /// Takes what the file holds now.
    pub(in crate::tui) fn receive_file(&mut self, contents: Result<FileText, ReadError>) {
        let Some(file) = &self.document.file else {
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
        let Some(file) = &mut self.document.file else {
            return;
        };
        let text = contents.text.clone();
        let mut parsed = Sheet::from_file(&text, self.requested.variations());
        file.contents = contents;
        if let Ok(loaded) = &mut parsed {
            let mut remark = "which has changed";
            if let Some(saved_before) = file.sheet.replace(loaded.clone())
                && let Some(shown) = &self.requested.sheet
            {
                keep_turned_knobs(loaded, &saved_before, shown);
                if !shown.differs_only_in_knobs(&saved_before) {
                    remark = "and kept only the knobs of what was changed here";
                }
            }
            self.show_message(format!("Loaded {}, {remark}", self.document.name()));
        }
        self.document.text_before_changes = None;
        if parsed.is_ok() {
            self.pause_sweep();
        }
        self.replace_text(text, parsed);
        self.update_open_pane();
    }
}

/// A knob that was turned on the screen keeps its value, unless the file has just changed that one.
fn keep_turned_knobs(loaded: &mut Sheet, saved_before: &Sheet, shown: &Sheet) {
    let changed_in_file = loaded.knobs_turned_since(saved_before);
    for knob in shown.knobs_turned_since(saved_before) {
        if changed_in_file
            .iter()
            .all(|changed| changed.name != knob.name)
        {
            // The knob may be gone, or the new text may not work with this value.
            let _ = loaded.set_knob(&knob.name, knob.value);
        }
    }
}
