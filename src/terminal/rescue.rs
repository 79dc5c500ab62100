//! Keeping typed text when the screen closes without asking to save it, as after a signal.
//!
//! Each text is a private sheet in the user's state folder. An empty marker file lies beside it
//! until a later run of the program has told the user about it.

use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

const MARKER_EXTENSION: &str = "new";
const SHEET_EXTENSION: &str = "odds";
/// The sheet's name is cut to this length, to leave room for the random part of the file name.
const MAX_STEM_CHARACTERS: usize = 40;

fn state_folder() -> io::Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    // Windows has no state folder. This is its `%LOCALAPPDATA%`.
    let base = folders.state_dir().unwrap_or_else(|| folders.cache_dir());
    Ok(base.join("oddsmith"))
}

/// Writes `text` to a new file, named after `sheet_path`. Returns what to tell the user.
pub(super) fn write(sheet_path: Option<&Path>, text: &str) -> String {
    let stem = sheet_path.and_then(Path::file_stem);
    let stem = stem.map_or("rolls".into(), |stem| stem.to_string_lossy());
    let stem = String::from_iter(stem.chars().take(MAX_STEM_CHARACTERS));
    let in_state_folder = state_folder().and_then(|folder| {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder)?;
        let path = write_in(&folder, &stem, text)?;
        // The text is safe even without its marker.
        let _ = fs::write(path.with_extension(MARKER_EXTENSION), "");
        Ok(path)
    });
    match in_state_folder.or_else(|_| write_in(&std::env::temp_dir(), &stem, text)) {
        Ok(path) => format!("the changes that were not saved are in {}", path.display()),
        Err(error) => format!("the changes that were not saved could not be kept: {error}"),
    }
}

/// Writes `text` to a file with a unique name in `folder`. Only its owner can read it.
fn write_in(folder: &Path, stem: &str, text: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new()
        .prefix(&format!("{stem}-"))
        .suffix(&format!(".{SHEET_EXTENSION}"))
        .tempfile_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    let (_, path) = file.keep()?;
    Ok(path)
}

/// The rescued sheets that no run has mentioned, oldest first. No later call returns them.
pub(super) fn take_unmentioned() -> Vec<PathBuf> {
    let entries = state_folder().and_then(fs::read_dir).into_iter().flatten();
    let mut sheets: Vec<_> = entries
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| path.extension() == Some(MARKER_EXTENSION.as_ref()))
        // Of two programs that start at once, only one can remove a marker.
        .filter(|marker| fs::remove_file(marker).is_ok())
        .map(|marker| marker.with_extension(SHEET_EXTENSION))
        .filter(|sheet| sheet.is_file())
        .collect();
    sheets.sort_by_cached_key(|sheet| sheet.metadata().and_then(|it| it.modified()).ok());
    sheets
}

/// A note for the status line that names the newest of `sheets`. `None` if there are none.
pub(super) fn mention(sheets: &[PathBuf]) -> Option<String> {
    let (newest, older) = sheets.split_last()?;
    let from_home = std::env::home_dir()
        .and_then(|home| Some(Path::new("~").join(newest.strip_prefix(home).ok()?)));
    let path = from_home.as_ref().unwrap_or(newest).display();
    Some(match older.len() {
        0 => format!("Your unsaved rolls were kept in {path}"),
        count => format!("Your unsaved rolls were kept in {path}, and {count} more beside it"),
    })
}
