//! Input, signals and results all arrive as events on one channel.
//!
//! The listening threads are never joined: each blocks for as long as there is nothing to report.
//! A send fails only when the program is ending, so failures are ignored.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::thread;

use super::input::translate;
use super::key_bursts;
use crate::tui::{InputEvent, JobResult, KeyCode};

/// How many presses of Esc have been read, and not yet handled.
static WAITING_ESCAPES: AtomicUsize = AtomicUsize::new(0);

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals"))]
pub(super) enum Event {
    Input(InputEvent),
    JobResult(JobResult),
    /// The follower has a new reading of the sheet's file.
    FileRead,
    InputFailed(io::Error),
    /// A signal that ends the program, by its number.
    Terminate(u8),
    Suspend,
    Resume,
    WorkerPanicked,
}

pub(super) fn spawn(name: &str, body: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(name.to_owned()).spawn(body)?;
    Ok(())
}

/// Starts a thread that sends the terminal's input to `events`, until reading fails.
pub(super) fn listen_to_input(events: Sender<Event>) -> io::Result<()> {
    spawn("input", move || {
        let error = loop {
            match read_inputs() {
                Ok(inputs) => {
                    for input in inputs {
                        WAITING_ESCAPES.fetch_add(is_escape(&input).into(), Relaxed);
                        let _ = events.send(Event::Input(input));
                    }
                }
                Err(error) => break error,
            }
        };
        let _ = events.send(Event::InputFailed(error));
    })
}

fn is_escape(input: &InputEvent) -> bool {
    matches!(input, InputEvent::Key(key) if key.code == KeyCode::Esc)
}

/// Whether Esc has been pressed since the input that is being handled.
pub(super) fn is_escape_waiting() -> bool {
    WAITING_ESCAPES.load(Relaxed) > 0
}

/// Notes that `input` is being handled, and so waits no longer.
pub(super) fn note_handled(input: &InputEvent) {
    WAITING_ESCAPES.fetch_sub(is_escape(input).into(), Relaxed);
}

/// Waits for input. On Windows it also takes all that follows at once, which may be a paste.
fn read_inputs() -> io::Result<Vec<InputEvent>> {
    let mut inputs = Vec::from_iter(translate(crossterm::event::read()?));
    while cfg!(windows) && crossterm::event::poll(key_bursts::LONGEST_GAP)? {
        inputs.extend(translate(crossterm::event::read()?));
    }
    Ok(key_bursts::as_paste(&inputs).map_or(inputs, |paste| vec![paste]))
}

#[cfg(unix)]
pub(super) fn listen_to_signals(events: Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    use signal_hook::iterator::Signals;

    let mut signals = Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH])?;
    let signal_events = events.clone();
    spawn("signals", move || {
        for signal in signals.forever() {
            let event = match signal {
                SIGTSTP => Event::Suspend,
                SIGCONT => Event::Resume,
                // After an unknown key sequence, crossterm misses a resize until the next key.
                SIGWINCH => Event::Input(InputEvent::Resize),
                fatal => Event::Terminate(fatal as u8),
            };
            if signal_events.send(event).is_err() {
                break;
            }
        }
    })?;
    listen_for_hang_up(events)
}

/// Sends [`Event::Terminate`] when the terminal closes. That can happen without a SIGHUP, and
/// crossterm would then spin for ever.
#[cfg(unix)]
fn listen_for_hang_up(events: Sender<Event>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::SIGHUP;

    spawn("hang-up", move || {
        let terminal = io::stdout();
        let mut watched = [PollFd::new(&terminal, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().contains(PollFlags::HUP) {
            let _ = events.send(Event::Terminate(SIGHUP as u8));
        }
    })
}

#[cfg(not(unix))]
pub(super) fn listen_to_signals(_: Sender<Event>) -> io::Result<()> {
    Ok(())
}
