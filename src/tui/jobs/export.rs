//! Saving a report to a file atomically, and making its text for the clipboard.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{JobContext, JobResult};
use crate::report::{Format, Report};

/// Terminals silently drop or truncate longer clipboard messages.
const MAX_CLIPBOARD_BYTES: usize = 74_000;

pub(in crate::tui) struct ExportJob {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) report: Report,
    pub(in crate::tui) destination: Destination,
}

pub(in crate::tui) enum Destination {
    Clipboard,
    File {
        name: String,
        format: Format,
        if_exists: IfExists,
    },
}

/// What to do if the file to be saved exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum IfExists {
    Refuse,
    Overwrite,
}

pub(in crate::tui) enum ExportOutcome {
    ClipboardText(String),
    TooLongToCopy,
    Saved { name: String },
    FileExists { name: String },
    Failed { name: String, error: io::Error },
}

impl ExportJob {
    pub(super) fn run(self, context: &impl JobContext) {
        let outcome = match self.destination {
            Destination::Clipboard => clipboard_text(&self.report),
            Destination::File {
                name,
                format,
                if_exists,
            } => {
                let write = |file: &mut dyn Write| {
                    format.write(&self.report, &mut CancellableWriter { file, context })
                };
                match save(&expand_home(&name), if_exists, write) {
                    Ok(()) => ExportOutcome::Saved { name },
                    Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                        ExportOutcome::FileExists { name }
                    }
                    Err(error) => ExportOutcome::Failed { name, error },
                }
            }
        };
        context.send_result(JobResult::Export {
            request: self.request,
            outcome,
        });
    }
}

fn clipboard_text(report: &Report) -> ExportOutcome {
    // The buffer cannot grow, so a long table fails without being written in full.
    let mut buffer = io::Cursor::new(vec![0; MAX_CLIPBOARD_BYTES].into_boxed_slice());
    if Format::Markdown.write(report, &mut buffer).is_err() {
        return ExportOutcome::TooLongToCopy;
    }
    let written = &buffer.get_ref()[..buffer.position() as usize];
    ExportOutcome::ClipboardText(String::from_utf8_lossy(written).into_owned())
}

/// Expands a leading `~/`, since the name does not pass through a shell.
fn expand_home(name: &str) -> PathBuf {
    if let Some(relative) = name.strip_prefix("~/")
        && let Some(home) = std::env::home_dir()
    {
        return home.join(relative);
    }
    name.into()
}

/// Writes a temporary file beside `path` and renames it. On any failure it is removed.
fn save(
    path: &Path,
    if_exists: IfExists,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    let path = match &existing {
        Some(metadata) if !metadata.is_file() => {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        Some(_) if if_exists == IfExists::Refuse => return Err(io::ErrorKind::AlreadyExists.into()),
        // If the path is a link, its target is replaced.
        Some(_) => fs::canonicalize(path)?,
        None => std::path::absolute(path)?,
    };
    let folder = path.parent().unwrap_or(&path);
    let mut temporary = tempfile::Builder::new()
        .prefix(".oddsmith-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    let mut buffered = BufWriter::new(temporary.as_file_mut());
    write(&mut buffered)?;
    buffered.into_inner()?.sync_all()?;
    if let Some(metadata) = existing {
        temporary
            .as_file()
            .set_permissions(metadata.permissions())?;
    }
    match if_exists {
        IfExists::Overwrite => temporary.persist(&path)?,
        IfExists::Refuse => temporary.persist_noclobber(&path)?,
    };
    Ok(())
}

/// Fails once its job is stale.
struct CancellableWriter<'a, C> {
    file: &'a mut dyn Write,
    context: &'a C,
}

impl<C: JobContext> Write for CancellableWriter<'_, C> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.context.is_stale() {
            Err(io::Error::other("cancelled"))
        } else {
            self.file.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_half_way_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("odds.csv");
        fs::write(&path, "old").unwrap();
        let fill_the_disk = |file: &mut dyn Write| {
            file.write_all(&[b'x'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        };
        let error = save(&path, IfExists::Overwrite, fill_the_disk).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
