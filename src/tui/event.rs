//! Input, signals and results all arrive as events on one channel.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::{self, Event as Input, KeyEventKind, MouseButton, MouseEventKind};

use super::jobs::News;

pub(super) enum Event {
    Input(Input),
    News(News),
    InputFailed(io::Error),
    /// A signal that ends the program, by its number.
    Terminate(u8),
    Suspend,
    Resume,
    WorkerPanicked,
}

/// The threads are never joined: each blocks for as long as there is nothing to report.
pub(super) fn listen_to_input(events: Sender<Event>) -> io::Result<()> {
    thread::Builder::new()
        .name("input".to_owned())
        .spawn(move || {
            loop {
                match event::read() {
                    Ok(input) if matters(&input) => drop(events.send(Event::Input(input))),
                    Ok(_) => {}
                    Err(error) => return drop(events.send(Event::InputFailed(error))),
                }
            }
        })?;
    Ok(())
}

/// Releases of keys and mere movements of the pointer must not cause a frame.
fn matters(input: &Input) -> bool {
    use MouseEventKind::{Down, Drag, ScrollDown, ScrollUp};
    match input {
        Input::Key(key) => key.kind != KeyEventKind::Release,
        Input::Mouse(mouse) => {
            matches!(
                mouse.kind,
                Down(MouseButton::Left) | Drag(MouseButton::Left) | ScrollDown | ScrollUp
            )
        }
        Input::Paste(_) | Input::Resize(..) => true,
        Input::FocusGained | Input::FocusLost => false,
    }
}

#[cfg(unix)]
pub(super) fn listen_to_signals(events: Sender<Event>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT])?;
    let hang_ups = events.clone();
    thread::Builder::new()
        .name("signals".to_owned())
        .spawn(move || {
            signals.forever().try_for_each(|signal| {
                events.send(match signal {
                    SIGTSTP => Event::Suspend,
                    SIGCONT => Event::Resume,
                    _ => Event::Terminate(signal as u8),
                })
            })
        })?;
    // A terminal can go away without a SIGHUP reaching us, and crossterm would then spin for ever.
    thread::Builder::new()
        .name("hang-up".to_owned())
        .spawn(move || {
            let terminal = io::stdout();
            let mut watched = [PollFd::new(&terminal, PollFlags::empty())];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            if watched[0].revents().contains(PollFlags::HUP) {
                let _ = hang_ups.send(Event::Terminate(SIGHUP as u8));
            }
        })?;
    Ok(())
}

#[cfg(not(unix))]
pub(super) fn listen_to_signals(_: Sender<Event>) -> io::Result<()> {
    Ok(())
}
