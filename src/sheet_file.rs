//! A sheet as a file: decoding its bytes, and encoding a new text in the same way.

use std::io;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::sheet::MAX_TEXT_BYTES;
use crate::text::line_index;

/// The contents of a file. The text has its line ends as they were found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileText {
    pub(crate) text: String,
    /// The encoding that the byte-order mark names. A file without a mark is UTF-8.
    marked_encoding: Option<&'static Encoding>,
}

/// Why a file could not be read as a sheet.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The host could not read the bytes.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is over the size limit for a sheet.
    #[error("too large: the limit for a file is 1 MiB")]
    TooLarge,
    /// The file has a NUL or malformed bytes.
    #[error("this line is not UTF-8 text; save the file as UTF-8")]
    NotText {
        /// The first line that has them, counted from 1.
        line: usize,
    },
}

impl ReadError {
    /// The cause with its line, for a place that cannot show that line.
    pub(crate) fn in_a_sentence(&self) -> String {
        match self {
            Self::NotText { line } => format!("line {line} is not UTF-8 text"),
            Self::Io(_) | Self::TooLarge => self.to_string(),
        }
    }
}

impl FileText {
    /// The contents for a new file, in UTF-8.
    pub(crate) fn new(text: String) -> Self {
        Self {
            text,
            marked_encoding: None,
        }
    }

    /// Decodes UTF-8, or UTF-16 that starts with a byte-order mark.
    pub fn decode(bytes: &[u8]) -> Result<Self, ReadError> {
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(ReadError::TooLarge);
        }
        let (text, _, is_malformed) = UTF_8.decode(bytes);
        let is_fault = |character| {
            character == '\0' || (is_malformed && character == char::REPLACEMENT_CHARACTER)
        };
        if let Some(offset) = text.find(is_fault) {
            let line = line_index(&text, offset) + 1;
            return Err(ReadError::NotText { line });
        }
        Ok(Self {
            text: text.into_owned(),
            marked_encoding: Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
        })
    }

    /// The contents with another text, in the same encoding.
    pub(crate) fn with_text(&self, text: String) -> Self {
        Self { text, ..*self }
    }

    /// Encodes the text as the file was encoded, with its byte-order mark if it had one.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let Some(encoding) = self.marked_encoding else {
            return self.text.clone().into_bytes();
        };
        let marked = format!("\u{feff}{}", self.text);
        // `encoding_rs` does not write UTF-16.
        if encoding == UTF_16LE {
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            marked.into_bytes()
        }
    }
}
