//! Saving the text of a sheet.

use std::io;
use std::path::PathBuf;

use super::files::{IfExists, save};
use super::{JobContext, JobResult};
use crate::sheet_file::{FileText, ReadError};

/// It cannot be cancelled: a sheet is small.
pub(in crate::tui) struct SaveSheetJob {
    pub(in crate::tui) path: PathBuf,
    pub(in crate::tui) contents: FileText,
    pub(in crate::tui) if_exists: IfExists,
    /// If the file exists, it must still have these contents.
    pub(in crate::tui) expected: Option<FileText>,
}

pub(in crate::tui) enum SaveSheetOutcome {
    Saved,
    FileExists,
    ChangedOnDisk,
    Failed(io::Error),
}

impl SaveSheetJob {
    pub(super) fn run(self, context: &impl JobContext) {
        context.send_result(JobResult::SheetSaved(self.save()));
    }

    fn save(&self) -> SaveSheetOutcome {
        if self.has_changed_on_disk() {
            return SaveSheetOutcome::ChangedOnDisk;
        }
        match save(&self.path, self.if_exists, |file| {
            file.write_all(&self.contents.to_bytes())
        }) {
            Ok(()) => SaveSheetOutcome::Saved,
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                SaveSheetOutcome::FileExists
            }
            Err(error) => SaveSheetOutcome::Failed(error),
        }
    }

    fn has_changed_on_disk(&self) -> bool {
        let Some(expected) = &self.expected else {
            return false;
        };
        match FileText::open_ordinary(&self.path) {
            Ok(found) => found != *expected && found != self.contents,
            Err(ReadError::Io(error)) => error.kind() != io::ErrorKind::NotFound,
            Err(ReadError::TooLarge | ReadError::NotText { .. }) => true,
        }
    }
}
