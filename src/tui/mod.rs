//! The screen. An event changes the state, which may ask for jobs. The view is a function of the
//! state.

mod app;
mod event;
mod event_loop;
mod follower;
mod jobs;
mod key_bursts;
mod keymap;
mod rescue;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod worker;

use std::io;
use std::path::PathBuf;

use app::App;
use event_loop::EventLoop;

use crate::error::Error;
use crate::gallery::GallerySheet;
use crate::report::View;
use crate::report::records::FieldChoice;
use crate::sheet::{PartialSheet, Roll, Sheet};
use crate::sheet_file::FileText;
use crate::text::printable;

#[derive(Clone)]
pub(crate) struct Options {
    pub(crate) view: View,
    pub(crate) fields: FieldChoice,
    /// For a chart that is saved.
    pub(crate) title: Option<String>,
    pub(crate) is_ascii: bool,
    pub(crate) has_colour: bool,
    pub(crate) has_mouse: bool,
}

/// Where the sheet comes from.
#[derive(Clone)]
pub(crate) enum Origin {
    /// From arguments, a pipe or typing. Nothing but the text itself can open it again.
    Text,
    /// An ordinary file, which can be saved and followed.
    File(OpenedFile),
    Gallery(&'static GallerySheet),
}

/// The file that the sheet was read from.
#[derive(Clone)]
pub(crate) struct OpenedFile {
    /// As the user wrote it.
    pub(crate) name: PathBuf,
    /// Absolute, so that it still leads to the file if the working folder is replaced.
    pub(crate) path: PathBuf,
    pub(crate) contents: FileText,
    /// The good rolls of the file when it last had some.
    pub(crate) sheet: Option<Sheet>,
}

impl OpenedFile {
    pub(crate) fn new(name: PathBuf, contents: FileText, sheet: Option<Sheet>) -> Self {
        Self {
            path: std::path::absolute(&name).unwrap_or_else(|_| name.clone()),
            name,
            contents,
            sheet,
        }
    }
}

/// Why the screen closed.
pub(crate) enum Ending {
    /// With what was on the screen.
    Quit(Shown),
    /// A roll that no file holds was refused before there was anything to show.
    Refused(Roll, Error),
    Signal(u8),
    Panic,
}

pub(crate) enum Shown {
    /// Each stands on its own.
    Rolls(Vec<Roll>),
    /// A file that is gone is no longer its origin.
    Sheet(Sheet, Origin),
}

/// Shows the sheet until the screen closes. Also returns what the user must be told afterwards.
/// If its file has an error, `partial` is shown, and the sheet only stands in for that.
pub(crate) fn run(
    sheet: Sheet,
    partial: Option<PartialSheet>,
    origin: Origin,
    options: Options,
) -> (io::Result<Ending>, Vec<String>) {
    let mut app = App::new(sheet, origin, options, rand::make_rng());
    if let Some(partial) = partial {
        app.request_good_rolls(partial);
    }
    let mut rescued = rescue::take_unmentioned();
    rescued.retain(|path| Some(path.as_path()) != app.document.path());
    app.opening_note = rescue::mention(&rescued).map(|text| printable(&text));
    // The shell gets the paths too, since that is where they can be copied and opened.
    let describe = |path: &PathBuf| format!("earlier unsaved rolls are in {}", path.display());
    let mut notices = Vec::from_iter(rescued.iter().map(describe));
    let mut event_loop = match EventLoop::new(app) {
        Ok(event_loop) => event_loop,
        Err(error) => return (Err(error), notices),
    };
    let ending = event_loop.run();
    let app = event_loop.shut_down();
    notices.extend(app.parting_notice.clone());
    let has_quit = matches!(ending, Ok(Ending::Quit(_)));
    if let Some(text) = app.text_to_rescue(has_quit) {
        notices.push(rescue::write(app.document.path(), &text));
    }
    (ending, notices)
}
