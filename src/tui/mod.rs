//! The screen. An event changes the state, which may ask for jobs; the view is a function of the state.

mod app;
mod event;
mod jobs;
mod keymap;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod worker;

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use app::{App, Effect};
use event::Event;
use terminal::Terminal;
use worker::Workers;

use crate::error::Error;
use crate::report::View;
use crate::report::sample::Sampler;
use crate::sheet::Roll;

/// How long a frame waits for a result that was just asked for, so that a quick one costs one frame.
const PATIENCE: Duration = Duration::from_millis(20);
/// After this long with a burst of keys, the next of them no longer wait for results.
const PATIENCE_IN_A_BURST: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) view: View,
    pub(crate) is_ascii: bool,
    pub(crate) has_colour: bool,
    pub(crate) has_mouse: bool,
}

pub(crate) enum Ending {
    /// With the rolls that were on the screen.
    Quit(Vec<Roll>),
    /// One of the first rolls was refused, so there was nothing to show.
    Refused(Roll, Error),
    Signal(u8),
    Panic,
}

pub(crate) fn run(rolls: Vec<Roll>, options: Options) -> io::Result<Ending> {
    let (sender, events) = mpsc::channel();
    let (app, workers) = (
        App::new(rolls, options, Sampler::unseeded()),
        Workers::start(&sender)?,
    );
    let mut session = Session {
        app,
        workers,
        events,
        postponed: VecDeque::new(),
        asked_at: Instant::now(),
        terminal: None,
    };
    let ending = session.run(&sender);
    drop(session.terminal);
    session.workers.stop();
    ending
}

struct Session {
    app: App,
    workers: Workers,
    events: Receiver<Event>,
    /// What arrived while a result was awaited.
    postponed: VecDeque<Event>,
    asked_at: Instant,
    terminal: Option<Terminal>,
}

impl Session {
    fn run(&mut self, sender: &Sender<Event>) -> io::Result<Ending> {
        // A roll that is refused at once never opens the screen.
        self.settle()?;
        if self.app.ending.is_none() {
            event::listen_to_signals(sender.clone())?;
            self.terminal = Some(Terminal::take(self.app.options.has_mouse)?);
            event::listen_to_input(sender.clone())?;
        }
        loop {
            if let Some(ending) = self.app.ending.take() {
                return Ok(ending);
            }
            self.draw()?;
            // Drawing tells the state the size of its lists, which may call for more rows.
            self.carry_out_effects()?;
            if self.postponed.is_empty() {
                self.postponed.extend(self.events.recv().ok());
            }
            self.postponed.extend(self.events.try_iter());
            let began = Instant::now();
            for event in std::mem::take(&mut self.postponed) {
                if matches!(&event, Event::Input(input) if self.app.reads_result(input))
                    && began.elapsed() < PATIENCE_IN_A_BURST
                {
                    self.settle()?;
                }
                if self.app.ending.is_none() {
                    self.handle(event)?;
                }
            }
            self.settle()?;
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        let app = &mut self.app;
        self.terminal.iter_mut().try_for_each(|terminal| {
            terminal.draw(|frame| app.set_geometry(view::draw(app, frame)))
        })
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Input(input) => self.app.handle(&input),
            Event::News(news) => self.app.hear(news),
            Event::InputFailed(error) => return Err(error),
            Event::Terminate(signal) => self.app.ending = Some(Ending::Signal(signal)),
            Event::WorkerPanicked => self.app.ending = Some(Ending::Panic),
            Event::Suspend => self.terminal.iter_mut().try_for_each(Terminal::suspend)?,
            Event::Resume => self.terminal.iter_mut().try_for_each(Terminal::retake)?,
        }
        Ok(())
    }

    fn carry_out_effects(&mut self) -> io::Result<()> {
        for effect in self.app.take_effects() {
            match effect {
                Effect::Run(job) => {
                    self.asked_at = Instant::now();
                    self.workers.submit(job);
                }
                Effect::Cancel(lane) => self.workers.cancel(lane),
                Effect::Copy(text) => self
                    .terminal
                    .iter_mut()
                    .try_for_each(|terminal| terminal.copy(&text))?,
                Effect::Suspend => self.handle(Event::Suspend)?,
            }
        }
        Ok(())
    }

    /// Starts what the state asks for, and gives it a moment to finish.
    fn settle(&mut self) -> io::Result<()> {
        self.carry_out_effects()?;
        while self.app.is_waiting() && self.app.ending.is_none() {
            match self
                .events
                .recv_timeout(PATIENCE.saturating_sub(self.asked_at.elapsed()))
            {
                Ok(Event::News(news)) => self.app.hear(news),
                Ok(other) => self.postponed.push_back(other),
                Err(_) => break,
            }
        }
        Ok(())
    }
}
