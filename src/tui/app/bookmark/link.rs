//! A bookmark as the fragment of an address.
//!
//! Version 1 is `v1.`, and then, packed with zlib and written in base64url without padding: the
//! view as one line of JSON, a line feed, and the text. Every later release must read it.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::Bookmark;
use crate::sheet::MAX_TEXT_BYTES;

const VERSION: u32 = 1;
const COMPRESSION_LEVEL: u8 = 6;
/// The view can hold a line that is being typed. No more than this and the text is ever unpacked.
const MAX_VIEW_BYTES: usize = 1 << 19;
/// A mail program may break a long link, and a browser writes what it has put in as these.
const ESCAPED_SPACES: [&str; 5] = ["%20", "%0A", "%0D", "%0a", "%0d"];

/// Why a link does not open.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("This link is cut off or damaged. Ask for it again, or copy the whole of it.")]
    Damaged,
    #[error("This link is too large: the limit for a sheet is 1 MiB.")]
    TooLarge,
    #[error("This link is of version {0}, and needs a newer oddsmith.")]
    Newer(u32),
}

impl Bookmark {
    /// The fragment, without its `#`.
    pub fn to_link(&self) -> String {
        let view = serde_json::to_string(&self.view).expect("a view has only strings for keys");
        let contents = format!("{view}\n{}", self.text);
        let packed = compress_to_vec_zlib(contents.as_bytes(), COMPRESSION_LEVEL);
        format!("v{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed))
    }

    /// Reads a fragment. It may have spaces in it, and the punctuation of a sentence after it.
    pub fn from_link(link: &str) -> Result<Self, LinkError> {
        let mut link: String = link.split_whitespace().collect();
        for space in ESCAPED_SPACES {
            link = link.replace(space, "");
        }
        let link = link.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '\'']);
        let (version, encoded) = link.split_once('.').ok_or(LinkError::Damaged)?;
        match version.strip_prefix('v').and_then(|it| it.parse().ok()) {
            Some(VERSION) => {}
            Some(newer) if newer > VERSION => return Err(LinkError::Newer(newer)),
            _ => return Err(LinkError::Damaged),
        }

        let packed = URL_SAFE_NO_PAD.decode(encoded);
        let packed = packed.map_err(|_| LinkError::Damaged)?;
        // zlib ends in a checksum, so a changed letter cannot give another roll.
        let contents = decompress_to_vec_zlib_with_limit(&packed, MAX_VIEW_BYTES + MAX_TEXT_BYTES)
            .map_err(|error| match error.status {
                TINFLStatus::HasMoreOutput => LinkError::TooLarge,
                _ => LinkError::Damaged,
            })?;
        let contents = String::from_utf8(contents).map_err(|_| LinkError::Damaged)?;
        let (view, text) = contents.split_once('\n').ok_or(LinkError::Damaged)?;
        if text.len() > MAX_TEXT_BYTES {
            return Err(LinkError::TooLarge);
        }
        Ok(Self {
            view: serde_json::from_str(view).map_err(|_| LinkError::Damaged)?,
            text: text.to_owned(),
        })
    }
}
