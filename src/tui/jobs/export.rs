//! Saving to a file, whole or not at all, and making the text for the clipboard.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{Context, News};
use crate::report::{Format, Report};

/// Terminals drop or cut longer clipboard messages, and say nothing.
const LONGEST_CLIPBOARD: usize = 74_000;

pub(crate) struct Export {
    pub(crate) request: u64,
    pub(crate) report: Report,
    pub(crate) destination: Destination,
}

pub(crate) enum Destination {
    Clipboard,
    File {
        name: String,
        format: Format,
        may_overwrite: bool,
    },
}

pub(crate) enum Exported {
    Text(String),
    TooLongToCopy,
    Saved(String),
    Exists(String),
    Failed(String, io::Error),
}

impl Export {
    pub(super) fn run(self, context: &impl Context) {
        let exported = match self.destination {
            Destination::Clipboard => {
                let mut text = io::Cursor::new(vec![0; LONGEST_CLIPBOARD].into_boxed_slice());
                match Format::Markdown.write(&self.report, &mut text) {
                    Ok(()) => Exported::Text(
                        String::from_utf8_lossy(&text.get_ref()[..text.position() as usize])
                            .into_owned(),
                    ),
                    Err(_) => Exported::TooLongToCopy,
                }
            }
            Destination::File {
                name,
                format,
                may_overwrite,
            } => {
                match save(&path_of(&name), may_overwrite, |file| {
                    format.write(&self.report, &mut Cancellable { file, context })
                }) {
                    Ok(()) => Exported::Saved(name),
                    Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                        Exported::Exists(name)
                    }
                    Err(error) => Exported::Failed(name, error),
                }
            }
        };
        context.tell(News::Exported(self.request, exported));
    }
}

/// No shell is there to expand `~`.
fn path_of(name: &str) -> PathBuf {
    name.strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or_else(|| name.into(), |(within, home)| home.join(within))
}

/// Writes beside the file and renames at the end. On any failure the temporary file is removed.
fn save(
    path: &Path,
    may_overwrite: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        Some(existing) if !existing.is_file() => {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        Some(_) if !may_overwrite => return Err(io::ErrorKind::AlreadyExists.into()),
        _ => {}
    }
    // Through a link, it is the target that is replaced.
    let path = if existing.is_some() {
        fs::canonicalize(path)?
    } else {
        std::path::absolute(path)?
    };
    let create = |path: &Path| fs::File::create_new(path);
    let mut temporary = tempfile::Builder::new()
        .prefix(".oddsmith-")
        .make_in(path.parent().unwrap_or(&path), create)?;
    let mut buffered = BufWriter::new(temporary.as_file_mut());
    write(&mut buffered)?;
    buffered.into_inner()?.sync_all()?;
    existing
        .into_iter()
        .try_for_each(|existing| temporary.as_file().set_permissions(existing.permissions()))?;
    if may_overwrite {
        temporary.persist(&path)
    } else {
        temporary.persist_noclobber(&path)
    }?;
    Ok(())
}

struct Cancellable<'a, C> {
    file: &'a mut dyn Write,
    context: &'a C,
}

impl<C: Context> Write for Cancellable<'_, C> {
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
            file.write_all(&[b'x'; 100_000])
                .and(Err(io::ErrorKind::StorageFull.into()))
        };
        assert_eq!(
            save(&path, true, fill_the_disk).unwrap_err().kind(),
            io::ErrorKind::StorageFull
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
