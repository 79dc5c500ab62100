//! Runs jobs on the page's one thread. A new job supersedes the earlier ones of its kind.
//!
//! After each pause, a job runs the waiting jobs of other kinds before it goes on. So a slow roll
//! holds up no download, and a long sweep no chart.

use std::cell::{Cell, RefCell};
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use super::messages::Message;
use super::{boundary, session};
use crate::budget::{Budget, Memory};
use crate::tui::{
    Job, JobCache, JobContext, JobKind, JobResult, SaveResult, SaveTarget, watched_budget,
};

/// How long jobs run before the browser gets a turn. It leaves time for a frame every 16 ms.
const TURN_MILLISECONDS: f64 = 8.0;
const DOWNLOAD_PIECE_BYTES: usize = 1 << 20;

thread_local! {
    /// One queue for each of [`JobKind::ALL`], in that order.
    static QUEUES: [RefCell<Queue>; JobKind::ALL.len()] = Default::default();
    static TURN_END: Cell<f64> = const { Cell::new(0.0) };
}

#[derive(Default)]
struct Queue {
    /// The newest job, if it has not started.
    waiting: Option<(Job, PageContext)>,
    /// The number of submissions and cancellations. A job of an earlier generation is stale.
    newest_generation: u64,
    is_running: bool,
    cache: JobCache,
}

#[derive(Clone)]
struct PageContext {
    kind: JobKind,
    generation: u64,
    /// The screen that asked for the job. One that is opened later must not get its results.
    screen_number: u64,
    memory: Memory,
    started: f64,
}

fn with_queue<T>(kind: JobKind, change: impl FnOnce(&mut Queue) -> T) -> T {
    QUEUES.with(|queues| change(&mut queues[kind as usize].borrow_mut()))
}

pub(super) fn submit(job: Job, screen_number: u64, memory: Memory) {
    let kind = job.kind();
    cancel(kind);
    with_queue(kind, |queue| {
        let context = PageContext {
            kind,
            generation: queue.newest_generation,
            screen_number,
            memory,
            started: 0.0,
        };
        queue.waiting = Some((job, context));
    });
}

pub(super) fn cancel(kind: JobKind) {
    with_queue(kind, |queue| queue.newest_generation += 1);
}

/// Makes the running job pause at the next call of its watcher.
pub(super) fn end_turn() {
    TURN_END.set(0.0);
}

/// Runs jobs until none is left but those whose kind is already running.
pub(super) fn run_waiting_jobs() {
    TURN_END.set(boundary::now() + TURN_MILLISECONDS);
    while let Some((job, mut context, mut cache)) = JobKind::ALL.into_iter().find_map(start_next) {
        context.started = boundary::now();
        job.run(&mut cache, &context);
        with_queue(context.kind, |queue| {
            queue.is_running = false;
            queue.cache = cache;
        });
    }
}

fn start_next(kind: JobKind) -> Option<(Job, PageContext, JobCache)> {
    with_queue(kind, |queue| {
        let (job, context) = queue.waiting.take_if(|_| !queue.is_running)?;
        queue.is_running = true;
        Some((job, context, std::mem::take(&mut queue.cache)))
    })
}

impl JobContext for PageContext {
    fn budget(&self) -> Budget {
        watched_budget(self.clone(), self.kind, self.memory.clone(), |context| {
            Duration::from_secs_f64((boundary::now() - context.started) / 1000.0)
        })
    }

    /// Every job asks this often, so this is where it pauses.
    fn is_stale(&self) -> bool {
        if boundary::now() >= TURN_END.get() {
            boundary::pause();
            run_waiting_jobs();
        }
        with_queue(self.kind, |queue| queue.newest_generation) != self.generation
    }

    /// Downloads the file. The browser sees to it that no other file is overwritten.
    fn save_file(
        &self,
        target: SaveTarget,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> SaveResult {
        let mut out = BufWriter::with_capacity(DOWNLOAD_PIECE_BYTES, Download);
        let written = write(&mut out).and_then(|()| out.flush());
        drop(out);
        boundary::send(&Message::DownloadEnded {
            name: target.path.display().to_string(),
            is_whole: written.is_ok(),
        });
        written.map_or_else(SaveResult::Failed, |()| SaveResult::Saved)
    }

    fn send_result(&self, result: JobResult) {
        session::receive_result(self.screen_number, result);
    }
}

/// Hands bytes to the script at once, so that a large file never lies in the module's memory.
struct Download;

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        boundary::send_bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
