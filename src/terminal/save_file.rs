//! Finding a file by its name, and writing it whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use crate::sheet_file::{FileText, ReadError};
use crate::text::printable;
use crate::tui::{FileLocation, IfExists, SaveResult, SaveTarget};

const TEMPORARY_PREFIX: &str = ".oddsmith-";

/// Finds the file that `name` stands for in the working folder.
pub(crate) fn locate(name: PathBuf) -> FileLocation {
    FileLocation {
        path: std::path::absolute(&name).unwrap_or_else(|_| name.clone()),
        name,
    }
}

/// Locates a name that was typed on the screen. No shell has seen it, so this expands `~/`.
pub(crate) fn locate_typed_name(name: &str) -> FileLocation {
    let in_home = |relative| Some(std::env::home_dir()?.join(relative));
    locate(
        name.strip_prefix("~/")
            .and_then(in_home)
            .unwrap_or(name.into()),
    )
}

/// Saves what `write` writes, if the conditions of `target` hold.
pub(crate) fn save_file(
    target: &SaveTarget,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> SaveResult {
    let path = &target.path;
    if (target.protected_path.as_ref()).is_some_and(|other| is_same_file(path, other)) {
        let problem = "that is the open sheet's file; choose another name";
        return SaveResult::Failed(io::Error::other(problem));
    }
    if !target.expected_contents.is_empty() && differs_from_all(path, &target.expected_contents) {
        return SaveResult::ChangedOnDisk;
    }
    match save(path, target.if_exists, write) {
        Ok(()) => SaveResult::Saved,
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => SaveResult::FileExists,
        Err(error) => SaveResult::Failed(error),
    }
}

/// Whether the file exists, and has none of the `expected` contents.
fn differs_from_all(path: &Path, expected: &[FileText]) -> bool {
    match FileText::open_ordinary(path) {
        Ok(found) => !expected.contains(&found),
        Err(ReadError::Io(error)) => error.kind() != io::ErrorKind::NotFound,
        Err(ReadError::TooLarge | ReadError::NotText { .. }) => true,
    }
}

/// Whether writing to `path` would write `other`, which may be missing at the moment.
fn is_same_file(path: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize();
        Some(folder.ok()?.join(path.file_name()?))
    };
    // Comparing opens both, and opening a pipe can wait for ever.
    if path.is_file() && other.is_file() {
        same_file::is_same_file(path, other).unwrap_or(false)
    } else {
        place(path).is_some_and(|own| Some(own) == place(other))
    }
}

/// Writes to a temporary file first, so that `path` is touched only if `write` succeeds.
fn save(
    path: &Path,
    if_exists: IfExists,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let path = &std::path::absolute(path)?;
    let fill = |file: &mut File| {
        let mut buffered = BufWriter::new(file);
        write(&mut buffered)?;
        buffered.flush()
    };
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not an ordinary file")),
        // The superuser could write it all the same.
        Ok(metadata) if metadata.permissions().readonly() => {
            Err(io::Error::other("the file is read-only"))
        }
        Ok(_) if if_exists == IfExists::Refuse => Err(io::ErrorKind::AlreadyExists.into()),
        Ok(_) => {
            let path = path.canonicalize()?;
            let mut target = File::options().read(true).write(true).open(&path)?;
            let mut contents = tempfile::tempfile_in(folder_of(&path))?;
            fill(&mut contents)?;
            overwrite(&mut target, folder_of(&path), |target| {
                copy_over(&mut contents, target)
            })
        }
        // A rename would replace the link itself.
        Err(_) if path.is_symlink() => {
            let target = fs::read_link(path)?;
            let problem = format!("it is a link to {}, which is missing", target.display());
            Err(io::Error::other(printable(&problem)))
        }
        Err(_) => {
            // `create_new` gives the permissions of any new file.
            let mut new = tempfile::Builder::new()
                .prefix(TEMPORARY_PREFIX)
                .make_in(folder_of(path), |path| File::create_new(path))?;
            fill(new.as_file_mut())?;
            new.as_file().sync_all()?;
            new.persist_noclobber(path)?;
            Ok(())
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Changes the file in place, which keeps its hard links, owner, permissions and attributes. A
/// private backup in `folder` undoes a failure, and is what a crash leaves behind.
fn overwrite(
    target: &mut File,
    folder: &Path,
    change: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let mut backup = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .tempfile_in(folder)?;
    copy_over(target, backup.as_file_mut())?;
    let Err(error) = change(target) else {
        return Ok(());
    };
    if copy_over(backup.as_file_mut(), target).is_ok() {
        return Err(error);
    }
    let (_, kept) = backup.keep()?;
    let problem = format!("{error}; the old contents are in {}", kept.display());
    Err(io::Error::other(printable(&problem)))
}

/// Replaces the contents of `target`. It is shortened last, so that it keeps its disk space.
fn copy_over(source: &mut File, target: &mut File) -> io::Result<()> {
    source.rewind()?;
    target.rewind()?;
    let length = io::copy(source, target)?;
    target.set_len(length)?;
    target.sync_all()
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

    #[cfg(unix)]
    #[test]
    fn a_save_keeps_the_file_itself_and_no_copy_is_open_to_others() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt};

        let folder = tempfile::tempdir().unwrap();
        let [path, link] = ["game.odds", "link.odds"].map(|name| folder.path().join(name));
        fs::write(&path, "the old text").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        fs::hard_link(&path, &link).unwrap();
        let modes = || {
            let entries = fs::read_dir(&folder).unwrap();
            Vec::from_iter(entries.map(|entry| entry.unwrap().metadata().unwrap().mode() & 0o777))
        };
        // The owner, the group and the extended attributes belong to the inode.
        let inode = fs::metadata(&path).unwrap().ino();

        let write = |file: &mut dyn Write| {
            assert_eq!(modes(), [0o600; 2]);
            file.write_all(b"new")
        };
        save(&path, IfExists::Overwrite, write).unwrap();
        assert_eq!(fs::read_to_string(&link).unwrap(), "new");
        assert_eq!(fs::metadata(&path).unwrap().ino(), inode);

        let check_backup = |_: &mut File| {
            assert_eq!(modes(), [0o600; 3]);
            Ok(())
        };
        overwrite(&mut File::open(&path).unwrap(), folder.path(), check_backup).unwrap();
        assert_eq!(modes(), [0o600; 2]);
    }

    #[test]
    fn a_failure_within_the_file_is_undone_or_else_the_backup_stays() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.odds");
        fs::write(&path, "old").unwrap();
        let fill_the_disk = |file: &mut File| {
            file.rewind()?;
            file.write_all(b"half of the new")?;
            Err(io::ErrorKind::StorageFull.into())
        };
        let mut file = File::options().read(true).write(true).open(&path).unwrap();
        let error = overwrite(&mut file, folder.path(), fill_the_disk).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

        let mut unwritable = File::open(&path).unwrap();
        let error = overwrite(&mut unwritable, folder.path(), fill_the_disk).unwrap_err();
        let message = error.to_string();
        let (_, backup) = message.split_once("the old contents are in ").unwrap();
        assert_eq!(fs::read_to_string(backup).unwrap(), "old");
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
