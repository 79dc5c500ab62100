//! One thread for each kind of job. A new job supersedes the earlier ones of its kind.

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use super::event::Event;
use super::save_file::save_file;
use crate::budget::{Budget, Memory};
use crate::tui::{
    Job, JobCache, JobContext, JobKind, JobResult, SaveResult, SaveTarget, watched_budget,
};

pub(super) struct Workers {
    /// One worker for each of [`JobKind::ALL`], in that order.
    workers: Vec<Worker>,
}

struct Worker {
    queue: Sender<QueuedJob>,
    /// The number of submissions and cancellations. A job of an earlier generation is stale.
    newest_generation: Arc<AtomicU64>,
    thread: JoinHandle<()>,
}

/// A job with its generation.
type QueuedJob = (u64, Job);

impl Workers {
    pub(super) fn start(events: &Sender<Event>) -> io::Result<Self> {
        let memory = Memory::default();
        let mut workers = Vec::new();
        for kind in JobKind::ALL {
            workers.push(Worker::start(kind, events.clone(), memory.clone())?);
        }
        Ok(Self { workers })
    }

    pub(super) fn submit(&self, job: Job) {
        let worker = &self.workers[job.kind() as usize];
        let generation = worker.next_generation();
        // This fails only after a panic in the worker, which has been reported.
        let _ = worker.queue.send((generation, job));
    }

    pub(super) fn cancel(&self, kind: JobKind) {
        self.workers[kind as usize].next_generation();
    }

    /// Cancels an export in progress and waits for it, so that it leaves no temporary file. A sheet
    /// is saved to its end.
    pub(super) fn stop(mut self) {
        self.cancel(JobKind::Export);
        let exporter = self.workers.swap_remove(JobKind::Export as usize);
        drop(exporter.queue);
        let _ = exporter.thread.join();
    }
}

impl Worker {
    fn start(kind: JobKind, events: Sender<Event>, memory: Memory) -> io::Result<Self> {
        let (queue, jobs) = mpsc::channel();
        let newest_generation = Arc::new(AtomicU64::new(0));
        let context = WorkerContext {
            kind,
            newest_generation: newest_generation.clone(),
            events,
            memory,
            generation: 0,
            started: Instant::now(),
        };
        let thread = thread::Builder::new()
            .name(format!("{kind:?}"))
            .spawn(move || context.run_and_report_panic(&jobs))?;
        Ok(Self {
            queue,
            newest_generation,
            thread,
        })
    }

    /// Makes every job submitted so far stale, and returns the new generation.
    fn next_generation(&self) -> u64 {
        self.newest_generation.fetch_add(1, SeqCst) + 1
    }
}

/// The context of the job that a worker is running.
#[derive(Clone)]
struct WorkerContext {
    kind: JobKind,
    newest_generation: Arc<AtomicU64>,
    events: Sender<Event>,
    memory: Memory,
    generation: u64,
    started: Instant,
}

impl WorkerContext {
    fn run_and_report_panic(mut self, jobs: &Receiver<QueuedJob>) {
        if panic::catch_unwind(AssertUnwindSafe(|| self.run(jobs))).is_err() {
            let _ = self.events.send(Event::WorkerPanicked);
        }
    }

    /// Runs jobs until the queue closes. Of the jobs that are waiting, only the newest is run.
    fn run(&mut self, jobs: &Receiver<QueuedJob>) {
        let mut cache = JobCache::default();
        while let Ok(oldest) = jobs.recv() {
            let (generation, job) = jobs.try_iter().last().unwrap_or(oldest);
            self.generation = generation;
            self.started = Instant::now();
            job.run(&mut cache, self);
        }
    }
}

impl JobContext for WorkerContext {
    fn budget(&self) -> Budget {
        let elapsed = |context: &Self| context.started.elapsed();
        watched_budget(self.clone(), self.kind, self.memory.clone(), elapsed)
    }

    fn is_stale(&self) -> bool {
        self.newest_generation.load(SeqCst) != self.generation
    }

    fn save_file(
        &self,
        target: SaveTarget,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> SaveResult {
        save_file(&target, write)
    }

    fn send_result(&self, result: JobResult) {
        let _ = self.events.send(Event::JobResult(result));
    }
}
