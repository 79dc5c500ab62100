//! The loop that feeds events to the screen, performs its effects, and draws it.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::Exit;
use super::event::{self, Event};
use super::follower::Follower;
use super::tty::Terminal;
use super::worker::Workers;
use crate::sheet::interrupt_top_levels_when;
use crate::tui::{App, Effect};

/// How long after a job starts a frame waits for its result, so that a quick job costs one frame.
const RESULT_TIMEOUT: Duration = Duration::from_millis(20);
/// Once a burst of events has taken this long, its remaining keys do not wait for results.
const BURST_TIMEOUT: Duration = Duration::from_millis(100);

pub(super) struct EventLoop {
    app: App,
    /// Set when a signal or a panic closes the screen.
    interruption: Option<Exit>,
    workers: Workers,
    sender: Sender<Event>,
    receiver: Receiver<Event>,
    /// Events that have been received but not yet handled.
    pending: VecDeque<Event>,
    last_job_started: Instant,
    last_tick: Instant,
    /// `None` until the screen opens.
    terminal: Option<Terminal>,
    /// `None` without a file, so that an idle program never wakes.
    follower: Option<Follower>,
}

impl EventLoop {
    pub(super) fn new(app: App) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        Ok(Self {
            app,
            interruption: None,
            workers: Workers::start(&sender)?,
            sender,
            receiver,
            pending: VecDeque::new(),
            last_job_started: Instant::now(),
            last_tick: Instant::now(),
            terminal: None,
            follower: None,
        })
    }

    /// Opens the terminal, and handles events and draws frames until the screen closes.
    pub(super) fn run(&mut self, has_mouse: bool) -> io::Result<Exit> {
        // A roll that is refused at once never opens the screen.
        self.wait_for_result()?;
        if self.is_running() {
            event::listen_to_signals(self.sender.clone())?;
            self.terminal = Some(Terminal::open(has_mouse)?);
            event::listen_to_input(self.sender.clone())?;
            interrupt_top_levels_when(event::is_escape_waiting);
        }
        loop {
            let ending = self.app.take_ending().map(Box::new);
            if let Some(exit) = ending.map(Exit::Ended).or(self.interruption.take()) {
                return Ok(exit);
            }
            self.draw()?;
            // Drawing tells the state the size of its lists, which may call for more rows.
            self.perform_effects()?;
            let burst = self.next_burst();
            self.handle_burst(burst)?;
            if self.time_to_next_tick() == Some(Duration::ZERO) {
                self.last_tick = Instant::now();
                self.app.tick();
            }
            self.wait_for_result()?;
        }
    }

    /// Restores the terminal, and then stops the workers, which can take a moment.
    pub(super) fn shut_down(self) -> App {
        drop(self.terminal);
        self.workers.stop();
        self.app
    }

    fn is_running(&self) -> bool {
        self.interruption.is_none() && !self.app.has_ended()
    }

    fn draw(&mut self) -> io::Result<()> {
        if let Some(terminal) = &mut self.terminal {
            terminal.draw(|frame| self.app.draw(frame))?;
        }
        Ok(())
    }

    /// `None` while nothing on the screen moves.
    fn time_to_next_tick(&self) -> Option<Duration> {
        Some(
            self.app
                .tick_interval()?
                .saturating_sub(self.last_tick.elapsed()),
        )
    }

    /// Blocks until there is an event or a tick is due, and returns the events that have arrived.
    fn next_burst(&mut self) -> VecDeque<Event> {
        if self.pending.is_empty() {
            self.pending.extend(match self.time_to_next_tick() {
                Some(timeout) => self.receiver.recv_timeout(timeout).ok(),
                None => self.receiver.recv().ok(),
            });
        }
        self.pending.extend(self.receiver.try_iter());
        std::mem::take(&mut self.pending)
    }

    /// Handles the events in order. A key that acts on the scene first waits briefly for it.
    fn handle_burst(&mut self, burst: VecDeque<Event>) -> io::Result<()> {
        let started = Instant::now();
        for event in burst {
            if let Event::Input(input) = &event
                && self.app.depends_on_result(input)
                && started.elapsed() < BURST_TIMEOUT
            {
                self.wait_for_result()?;
            }
            if self.is_running() {
                self.handle(event)?;
            }
        }
        Ok(())
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Input(input) => {
                event::note_handled(&input);
                self.app.handle(&input);
            }
            Event::JobResult(result) => self.app.receive_result(result),
            Event::FileRead => {
                // A save that has just ended starts a new follower, and so drops older readings.
                self.perform_effects()?;
                if let Some(reading) = self.follower.as_ref().and_then(Follower::newest_reading) {
                    self.app.receive_file(reading);
                }
            }
            Event::InputFailed(error) => return Err(error),
            Event::Terminate(signal) => self.interruption = Some(Exit::Signal(signal)),
            Event::WorkerPanicked => self.interruption = Some(Exit::Panic),
            Event::Suspend => self.suspend()?,
            Event::Resume => self.with_terminal(Terminal::set_up)?,
        }
        Ok(())
    }

    fn perform_effects(&mut self) -> io::Result<()> {
        for effect in self.app.take_effects() {
            match effect {
                Effect::Run(job) => {
                    self.last_job_started = Instant::now();
                    self.workers.submit(job);
                }
                Effect::Cancel(kind) => self.workers.cancel(kind),
                Effect::Copy(text) => self.with_terminal(|terminal| terminal.copy(&text))?,
                Effect::Keep(_) => {}
                Effect::Suspend => self.suspend()?,
                Effect::Follow(path) => {
                    let start = |path| Follower::start(path, self.sender.clone());
                    self.follower = path.map(start).transpose()?;
                }
            }
        }
        Ok(())
    }

    fn suspend(&mut self) -> io::Result<()> {
        if let Some(terminal) = &mut self.terminal
            && !terminal.suspend()?
        {
            self.app.report_not_suspended();
        }
        Ok(())
    }

    /// Runs `operation` on the terminal, unless the screen has not opened yet.
    fn with_terminal(
        &mut self,
        operation: impl FnOnce(&mut Terminal) -> io::Result<()>,
    ) -> io::Result<()> {
        self.terminal.as_mut().map_or(Ok(()), operation)
    }

    /// Starts the jobs that the state asks for, and waits briefly for the rolls to be computed.
    fn wait_for_result(&mut self) -> io::Result<()> {
        self.perform_effects()?;
        while self.app.is_waiting() && self.is_running() {
            let timeout = RESULT_TIMEOUT.saturating_sub(self.last_job_started.elapsed());
            match self.receiver.recv_timeout(timeout) {
                Ok(Event::JobResult(result)) => self.app.receive_result(result),
                Ok(other) => self.pending.push_back(other),
                Err(_) => break,
            }
        }
        Ok(())
    }
}
