//! Reading a sheet's file, without waiting for ever or reading past the size limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::sheet::MAX_TEXT_BYTES;
use crate::sheet_file::{FileText, ReadError};

impl FileText {
    pub(crate) fn open(path: &Path) -> Result<Self, ReadError> {
        Self::read(File::open(path)?)
    }

    /// Opens `path` unless it is a pipe or a device, which might block for ever.
    pub(crate) fn open_ordinary(path: &Path) -> Result<Self, ReadError> {
        Self::decode(&bytes_of_ordinary_file(path)?)
    }

    pub(crate) fn read(reader: impl Read) -> Result<Self, ReadError> {
        Self::decode(&limited_bytes(reader)?)
    }
}

/// The bytes that [`FileText::open_ordinary`] decodes.
pub(super) fn bytes_of_ordinary_file(path: &Path) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    limited_bytes(File::open(path)?)
}

/// Reads at most one byte past the limit, which is enough to tell that a file is too large.
fn limited_bytes(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader
        .take(MAX_TEXT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
