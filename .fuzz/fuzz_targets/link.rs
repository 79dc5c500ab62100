//! No link panics, whatever view it asks for, and one that opens makes a link that opens again.

#![no_main]

mod host;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use oddsmith::tui::Bookmark;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A changed link would seldom pass its checksum, so the input is also packed as its contents.
    let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, 1));
    for link in [
        String::from_utf8_lossy(bytes).into_owned(),
        format!("v1.{packed}"),
    ] {
        if let Ok(bookmark) = Bookmark::from_link(&link) {
            let shown = host::open(bookmark).bookmark();
            assert_eq!(Bookmark::from_link(&shown.to_link()), Ok(shown));
        }
    }
});
