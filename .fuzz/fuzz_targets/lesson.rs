//! Every lesson opens with its whole text, and none panics as it is played.

#![no_main]

mod host;

use oddsmith::tui::{Bookmark, InputEvent, KeyCode};

const MAX_PRESSES: usize = 6;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if !text.contains("#>") {
        return;
    }
    let mut app = host::open(Bookmark::of_text(text.to_owned()).as_sheet());
    assert_eq!(app.bookmark().text, text);
    // Enter presses whichever key a step waits for.
    for _ in 0..MAX_PRESSES {
        app.handle(&InputEvent::Key(KeyCode::Enter.into()));
        host::finish_jobs(&mut app);
    }
    app.restart_lesson();
    host::finish_jobs(&mut app);
});
