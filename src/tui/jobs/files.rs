//! Writing a file whole, or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::text::printable;

/// What to do if the file to be saved exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum IfExists {
    Refuse,
    Overwrite,
}

/// Expands a leading `~/`, since the name does not pass through a shell.
pub(in crate::tui) fn expand_home(name: &str) -> PathBuf {
    if let Some(relative) = name.strip_prefix("~/")
        && let Some(home) = std::env::home_dir()
    {
        return home.join(relative);
    }
    name.into()
}

/// Writes a temporary file beside `path` and renames it. On any failure it is removed.
pub(super) fn save(
    path: &Path,
    if_exists: IfExists,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    let path = match &existing {
        Some(metadata) if !metadata.is_file() => {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        // A rename would replace the file whatever its permissions.
        Some(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::other("the file is read-only"));
        }
        Some(_) if if_exists == IfExists::Refuse => return Err(io::ErrorKind::AlreadyExists.into()),
        Some(_) => {
            fs::File::options().append(true).open(path)?;
            // If the path is a link, its target is replaced.
            fs::canonicalize(path)?
        }
        // A rename would replace the link itself.
        None if path.is_symlink() => {
            let target = fs::read_link(path)?;
            let problem = format!("it is a link to {}, which is missing", target.display());
            return Err(io::Error::other(printable(&problem)));
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_read_only_file_and_a_dangling_link_stay_and_are_named_before_any_question() {
        let folder = tempfile::tempdir().unwrap();
        let read_only = folder.path().join("kept.csv");
        fs::write(&read_only, "old").unwrap();
        let mut permissions = fs::metadata(&read_only).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&read_only, permissions).unwrap();
        let link = folder.path().join("link.csv");
        std::os::unix::fs::symlink("gone.csv", &link).unwrap();

        for if_exists in [IfExists::Refuse, IfExists::Overwrite] {
            let refusal = |path| save(path, if_exists, |_| Ok(())).unwrap_err().to_string();
            assert_eq!(refusal(&read_only), "the file is read-only");
            assert_eq!(refusal(&link), "it is a link to gone.csv, which is missing");
        }
        assert_eq!(fs::read_to_string(&read_only).unwrap(), "old");
        assert!(link.is_symlink());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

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
