//! Keeping typed text when the screen ends without an answer, as by a signal or a lost terminal.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes the text to a new file, beside the sheet's own if it has one. Returns what to tell the
/// user.
pub(super) fn write_beside(sheet_path: Option<&Path>, text: &str) -> String {
    let folder = sheet_path.and_then(Path::parent).unwrap_or(Path::new(""));
    match write_in(&Path::new(".").join(folder), text)
        .or_else(|_| write_in(&std::env::temp_dir(), text))
    {
        Ok(path) => format!("the changes that were not saved are in {}", path.display()),
        Err(error) => format!("the changes that were not saved could not be kept: {error}"),
    }
}

fn write_in(folder: &Path, text: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new()
        .prefix("unsaved-")
        .suffix(".odds")
        .tempfile_in(folder)?;
    file.write_all(text.as_bytes())?;
    let (_, path) = file.keep()?;
    Ok(path)
}
