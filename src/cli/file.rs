//! Reading the lines of `--file`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Failure;
use crate::notation::input;
use crate::report::diagnostic::FileLine;

/// In bytes.
const LARGEST_FILE: u64 = 1 << 20;

/// One roll, or several joined by `vs`.
pub(super) struct Line {
    pub(super) text: String,
    /// `None` if the text is from the arguments.
    pub(super) origin: Option<FileLine>,
}

/// The lines that are neither blank nor comments. There is at least one.
pub(super) fn read_lines(path: &Path) -> Result<Vec<Line>, Failure> {
    let (name, bytes) = if path.as_os_str() == "-" {
        ("standard input".to_owned(), read_limited(io::stdin()))
    } else {
        (
            path.display().to_string(),
            File::open(path).and_then(read_limited),
        )
    };
    let bytes = bytes.map_err(|error| Failure::Io(format!("read {name}"), error))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(Failure::refused(format!(
            "{name} is too large: the limit for a file is 1 MiB"
        )));
    }
    let lines = split_lines(&bytes, &name)?;
    if lines.is_empty() {
        return Err(Failure::refused(format!("{name} has no rolls in it")));
    }
    Ok(lines)
}

/// Stops one byte past the limit, which is enough to tell that a file is too large.
fn read_limited(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn split_lines(bytes: &[u8], file_name: &str) -> Result<Vec<Line>, Failure> {
    // This also decodes UTF-16 that starts with a byte order mark.
    let (contents, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let mut lines = Vec::new();
    for (text, number) in contents.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        if text.contains('\0') || (is_malformed && text.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(Failure::refused(format!(
                "{file_name}:{number}: this line is not UTF-8 text; save the file as UTF-8"
            )));
        }
        if input::is_blank_or_comment(text) {
            continue;
        }
        let origin = FileLine {
            file: file_name.to_owned(),
            line: number,
        };
        lines.push(Line {
            text: text.to_owned(),
            origin: Some(origin),
        });
    }
    Ok(lines)
}
