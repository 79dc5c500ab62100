//! The screen, which knows no terminal, thread, clock or file. Input changes its state, the state
//! asks for effects, and the view is a function of the state.
//!
//! A host makes an [`App`], and then repeats:
//!
//! 1. Pass it input with [`App::handle`], and the results of jobs with [`App::receive_result`].
//! 2. Perform the effects of [`App::take_effects`].
//! 3. Call [`App::draw`], and perform the effects again, until [`App::take_ending`] gives one.
//! 4. While [`App::tick_interval`] gives a time, call [`App::tick`] that often.
//!
//! A page also shows [`App::buttons`], [`App::text_box`] and [`App::readout`], and keeps a [`Bookmark`].

mod app;
mod host;
mod input;
mod jobs;
mod keymap;
pub(crate) mod lesson;
mod panels;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod theme;
mod view;

use std::path::PathBuf;

pub use app::{App, Bookmark, Buttons, Effect, LinkError, Readout, TextBox};
pub use host::Host;
pub use input::{Direction, InputEvent, KeyCode, KeyPress};
#[cfg(any(feature = "cli", feature = "page"))]
pub(crate) use jobs::watched_budget;
pub use jobs::{IfExists, Job, JobCache, JobContext, JobKind, JobResult, SaveResult, SaveTarget};

use crate::error::Error;
pub use crate::gallery::GallerySheet;
pub use crate::report::ChartLabels;
use crate::report::View;
use crate::report::records::FieldChoice;
pub use crate::sheet::PartialSheet;
use crate::sheet::{Roll, Sheet};
pub use crate::sheet_file::{FileText, ReadError};

#[derive(Clone)]
pub struct Options {
    pub host: Host,
    pub(crate) view: View,
    pub(crate) fields: FieldChoice,
    /// The title and the axis labels of an exported chart.
    pub chart_labels: ChartLabels,
    pub is_ascii: bool,
    pub has_colour: bool,
    /// A note that is shown with the first scene, in place of the welcome.
    pub opening_note: Option<String>,
    /// The host's rule for turning a typed file name into a path.
    pub locate: fn(&str) -> FileLocation,
}

impl Options {
    /// The default options, for a host that finds files with `locate`.
    pub fn new(locate: fn(&str) -> FileLocation) -> Self {
        Self {
            host: Host::Terminal,
            view: View::Exactly,
            fields: FieldChoice(Vec::new()),
            chart_labels: ChartLabels::default(),
            is_ascii: false,
            has_colour: true,
            opening_note: None,
            locate,
        }
    }
}

/// Where the sheet comes from.
#[derive(Clone)]
pub enum Origin {
    /// Arguments, a pipe or typing. Nothing but the text itself can open the sheet again.
    Text,
    /// An ordinary file, which can be saved, and watched for changes.
    File(OpenedFile),
    Gallery(&'static GallerySheet),
}

#[derive(Clone)]
pub struct FileLocation {
    /// The path as the user gave it.
    pub name: PathBuf,
    /// The absolute path, which still leads to the file if the working folder is replaced.
    pub path: PathBuf,
}

/// The file that the sheet was last loaded from or saved to.
#[derive(Clone)]
pub struct OpenedFile {
    pub location: FileLocation,
    pub contents: FileText,
    /// The file's good rolls, from the last time that it had any.
    pub sheet: Option<Sheet>,
}

/// Why the screen wants to close.
pub enum Ending {
    /// The user quit, with these rolls on the screen.
    Quit(Shown),
    /// A roll that did not come from a file was refused before there was anything to show.
    Refused(Roll, Error),
}

/// The rolls that were on the screen when the user quit.
pub enum Shown {
    /// Separate rolls, without a sheet.
    Rolls(Vec<Roll>),
    /// A sheet and its origin, which is [`Origin::Text`] if its file is gone.
    Sheet(Sheet, Origin),
}
