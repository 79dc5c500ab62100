//! The host that runs the screen in a terminal. Input, drawing, threads, signals, the clock, files
//! and the clipboard are all here, and no other module names crossterm.

mod event;
mod event_loop;
mod follower;
mod input;
mod key_bursts;
mod read_file;
mod rescue;
mod save_file;
mod tty;
mod worker;

use std::io;
use std::path::PathBuf;

use event_loop::EventLoop;
use rand::Rng;
use rand::rngs::ChaCha20Rng;
#[cfg(test)]
pub(crate) use save_file::save_file;
pub(crate) use save_file::{locate, locate_typed_name};

use crate::sheet::{PartialSheet, Sheet};
use crate::text::printable;
use crate::tui::{App, Ending, Options, Origin};

/// Why the screen closed.
pub(crate) enum Exit {
    /// The screen ended itself.
    Ended(Box<Ending>),
    /// A fatal signal arrived, with this number.
    Signal(u8),
    /// A worker panicked.
    Panic,
}

/// Shows `sheet` until the screen closes. Also returns the notices to print in the shell.
///
/// `partial` is given for a file with errors. Its good rolls are then shown in place of `sheet`.
pub(crate) fn run(
    sheet: Sheet,
    partial: Option<PartialSheet>,
    origin: Origin,
    mut options: Options,
    has_mouse: bool,
) -> (io::Result<Exit>, Vec<String>) {
    let mut rescued = rescue::take_unmentioned();
    if let Origin::File(file) = &origin {
        rescued.retain(|path| *path != file.location.path);
    }
    options.opening_note = rescue::mention(&rescued).map(|note| printable(&note));
    let seed = rand::make_rng::<ChaCha20Rng>().next_u64();
    let mut app = App::new(sheet, origin, options, seed);
    if let Some(partial) = partial {
        app.open_with_errors(partial);
    }
    // The shell gets the paths too, since that is where they can be copied and opened.
    let describe = |path: &PathBuf| format!("earlier unsaved rolls are in {}", path.display());
    let mut notices = Vec::from_iter(rescued.iter().map(describe));
    let mut event_loop = match EventLoop::new(app) {
        Ok(event_loop) => event_loop,
        Err(error) => return (Err(error), notices),
    };
    let exit = event_loop.run(has_mouse);
    let app = event_loop.shut_down();
    notices.extend(app.parting_notice().map(str::to_owned));
    let has_quit = matches!(&exit, Ok(Exit::Ended(ending)) if matches!(**ending, Ending::Quit(_)));
    if let Some(text) = app.text_to_rescue(has_quit) {
        notices.push(rescue::write(app.file_path(), &text));
    }
    (exit, notices)
}
