//! The screen. An event changes the state, which may ask for jobs. The view is a function of the
//! state.

mod app;
mod event;
mod event_loop;
mod jobs;
mod keymap;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod worker;

use std::io;

use app::App;
use event_loop::EventLoop;

use crate::error::Error;
use crate::report::View;
use crate::report::sample::Sampler;
use crate::sheet::Roll;

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) view: View,
    pub(crate) is_ascii: bool,
    pub(crate) has_colour: bool,
    pub(crate) has_mouse: bool,
}

/// Why the screen closed.
pub(crate) enum Ending {
    /// With the rolls that were on the screen.
    Quit(Vec<Roll>),
    /// One of the initial rolls was refused, so there was nothing to show.
    Refused(Roll, Error),
    Signal(u8),
    Panic,
}

/// Shows the rolls, of which there must be at least one, until the screen closes.
pub(crate) fn run(rolls: Vec<Roll>, options: Options) -> io::Result<Ending> {
    let app = App::new(rolls, options, Sampler::unseeded());
    let mut event_loop = EventLoop::new(app)?;
    let ending = event_loop.run();
    event_loop.shut_down();
    ending
}
