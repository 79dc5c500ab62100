//! What a job tells its host in order to save a file, and the job that saves a sheet.

use std::io;
use std::path::PathBuf;

use super::{JobContext, JobResult};
use crate::sheet_file::FileText;

/// The file to write, and the conditions for writing it.
pub struct SaveTarget {
    pub path: PathBuf,
    pub if_exists: IfExists,
    /// The open sheet's file, which an export must not replace.
    pub protected_path: Option<PathBuf>,
    /// The contents of which an existing file must have one. An empty list allows any.
    pub expected_contents: Vec<FileText>,
}

impl SaveTarget {
    pub(in crate::tui) fn new(path: PathBuf, if_exists: IfExists) -> Self {
        Self {
            path,
            if_exists,
            protected_path: None,
            expected_contents: Vec::new(),
        }
    }
}

/// What to do if the file to be saved exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfExists {
    Refuse,
    Overwrite,
}

pub enum SaveResult {
    Saved,
    /// The file exists, and the target has [`IfExists::Refuse`].
    FileExists,
    /// The file has none of the expected contents.
    ChangedOnDisk,
    Failed(io::Error),
}

/// Saves the text of a sheet. A sheet is small, so this job cannot be cancelled.
pub struct SaveSheetJob {
    pub(in crate::tui) target: SaveTarget,
    pub(in crate::tui) contents: FileText,
}

impl SaveSheetJob {
    pub(super) fn run(self, context: &impl JobContext) {
        let bytes = self.contents.to_bytes();
        let result = context.save_file(self.target, |file| file.write_all(&bytes));
        context.send_result(JobResult::SheetSaved(result));
    }
}
