//! Threads that run jobs off the input path. In each lane the newest job wins.

use std::cell::Cell;
use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::event::Event;
use super::jobs::{Context, Job, Lane, News};
use crate::budget::{Budget, Memory};
use crate::eval::Cache;

const BETWEEN_PROGRESS_REPORTS: Duration = Duration::from_millis(100);
/// A roll that will be done this soon is finished though a newer one waits, so that the chart
/// keeps moving while a key is held.
const WORTH_FINISHING: Duration = Duration::from_millis(700);

pub(super) struct Workers {
    lanes: Vec<Worker>,
}

struct Worker {
    jobs: Sender<(u64, Job)>,
    newest: Arc<AtomicU64>,
    thread: JoinHandle<()>,
}

impl Workers {
    pub(super) fn start(events: &Sender<Event>) -> io::Result<Self> {
        let memory = Memory::default();
        let start = |lane: Lane| {
            let ((jobs, inbox), newest) = (mpsc::channel(), Arc::new(AtomicU64::new(0)));
            let shift = Shift {
                lane,
                newest: newest.clone(),
                events: events.clone(),
                memory: memory.clone(),
                ticket: 0,
                started: Instant::now(),
            };
            Ok(Worker {
                jobs,
                newest,
                thread: thread::Builder::new()
                    .name(format!("{lane:?}"))
                    .spawn(move || shift.work(&inbox))?,
            })
        };
        Ok(Self {
            lanes: Lane::ALL
                .into_iter()
                .map(start)
                .collect::<io::Result<_>>()?,
        })
    }

    pub(super) fn submit(&self, job: Job) {
        let worker = &self.lanes[job.lane() as usize];
        // This fails only after a panic there, which has been reported.
        let _ = worker
            .jobs
            .send((worker.newest.fetch_add(1, SeqCst) + 1, job));
    }

    pub(super) fn cancel(&self, lane: Lane) {
        self.lanes[lane as usize].newest.fetch_add(1, SeqCst);
    }

    /// Waits for a save under way to stop, so that it leaves no temporary file.
    pub(super) fn stop(mut self) {
        self.cancel(Lane::Export);
        let Worker { jobs, thread, .. } = self.lanes.swap_remove(Lane::Export as usize);
        drop(jobs);
        let _ = thread.join();
    }
}

/// One thread's view of the job that it is running.
#[derive(Clone)]
struct Shift {
    lane: Lane,
    newest: Arc<AtomicU64>,
    events: Sender<Event>,
    memory: Memory,
    ticket: u64,
    started: Instant,
}

impl Shift {
    fn work(mut self, inbox: &Receiver<(u64, Job)>) {
        let events = self.events.clone();
        let run = std::panic::AssertUnwindSafe(|| {
            let mut cache = Cache::default();
            while let Ok(first) = inbox.recv() {
                let (ticket, job) = inbox.try_iter().last().unwrap_or(first);
                (self.ticket, self.started) = (ticket, Instant::now());
                job.run(&mut cache, &self);
            }
        });
        if std::panic::catch_unwind(run).is_err() {
            let _ = events.send(Event::WorkerPanicked);
        }
    }
}

impl Context for Shift {
    fn budget(&self) -> Budget {
        let (shift, reported) = (self.clone(), Cell::new(Duration::ZERO));
        Budget::sharing(self.memory.clone()).with_watcher(move |done| {
            let elapsed = shift.started.elapsed();
            if shift.lane == Lane::Rolls && elapsed - reported.get() >= BETWEEN_PROGRESS_REPORTS {
                reported.set(elapsed);
                shift.tell(News::Progress(done));
            }
            let is_worth_finishing = shift.lane == Lane::Rolls
                && elapsed.saturating_sub(Duration::from_millis(20))
                    < WORTH_FINISHING.mul_f64(done.clamp(0.0, 1.0));
            if shift.is_stale() && !is_worth_finishing {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    fn is_stale(&self) -> bool {
        self.newest.load(SeqCst) != self.ticket
    }

    fn tell(&self, news: News) {
        let _ = self.events.send(Event::News(news));
    }
}
