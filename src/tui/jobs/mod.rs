//! The jobs that the state asks for, and their results. The host decides where they run.

mod compute_scene;
mod export;
mod number_scene;
mod roll_set;
mod save;
mod scene;
mod search;
mod sweep;
#[cfg(any(feature = "cli", feature = "page"))]
mod watcher;

use std::io::{self, Write};

pub(super) use compute_scene::SceneJob;
pub(super) use export::{Destination, Export, ExportJob, ExportResult};
pub(super) use number_scene::{NumberScene, page_within};
pub(super) use roll_set::{Adjustable, RollSet};
pub(super) use save::SaveSheetJob;
pub use save::{IfExists, SaveResult, SaveTarget};
pub(super) use scene::{Arrangement, HeatMapScene, NameScene, Peers, Scene, SceneChart, StepNote};
pub(super) use search::{SearchJob, SearchResult};
pub(super) use sweep::{ComputedRow, SweepJob, SweepPoint, SweepRow, SweptRolls};
#[cfg(any(feature = "cli", feature = "page"))]
pub(crate) use watcher::watched_budget;

use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::report::Progress;
pub(super) use crate::runner::Refusal;
use crate::runner::Runner;

/// A job's queue. Jobs of different kinds never wait for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    Scene,
    /// A sweep or a search, which are never open together.
    Sweep,
    Export,
}

impl JobKind {
    /// Every kind, in the order of the discriminants.
    pub const ALL: [Self; 3] = [Self::Scene, Self::Sweep, Self::Export];
}

pub enum Job {
    Scene(Box<SceneJob>),
    Sweep(Box<SweepJob>),
    Search(Box<SearchJob>),
    Export(Box<ExportJob>),
    SaveSheet(Box<SaveSheetJob>),
}

/// What a job sends back. Each names its request, so that a stale one can be dropped.
pub enum JobResult {
    /// How far the current scene has been computed.
    Progress(Progress),
    Scene {
        request: u64,
        scene: Box<Scene>,
    },
    Refused {
        request: u64,
        refusal: Refusal,
    },
    SweepRow(ComputedRow),
    Search(SearchResult),
    Export {
        request: u64,
        result: ExportResult,
    },
    /// The end of a save. Only one sheet is saved at a time, so there is no request number.
    SheetSaved(SaveResult),
}

/// Results that later jobs can reuse. A host keeps one cache for each [`JobKind`].
#[derive(Default)]
pub struct JobCache(Runner);

/// What a job needs from its host.
pub trait JobContext {
    /// A fresh budget, which a newer job cancels.
    fn budget(&self) -> Budget;
    /// Whether the job has been superseded or cancelled.
    fn is_stale(&self) -> bool;
    /// Saves what `write` writes, whole or not at all, if the conditions of `target` hold.
    fn save_file(
        &self,
        target: SaveTarget,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> SaveResult;
    /// Passes `result` to [`App::receive_result`](super::App::receive_result), now or later.
    fn send_result(&self, result: JobResult);
}

impl Job {
    pub fn kind(&self) -> JobKind {
        match self {
            Self::Scene(_) => JobKind::Scene,
            Self::Sweep(_) | Self::Search(_) => JobKind::Sweep,
            Self::Export(_) | Self::SaveSheet(_) => JobKind::Export,
        }
    }

    pub fn run(self, cache: &mut JobCache, context: &impl JobContext) {
        match self {
            Self::Scene(job) => job.run(&mut cache.0, context),
            Self::Sweep(job) => job.run(context),
            Self::Search(job) => job.run(context),
            Self::Export(job) => job.run(context),
            Self::SaveSheet(job) => job.run(context),
        }
    }
}

fn is_cancelled<T>(result: &Result<T>) -> bool {
    matches!(result, Err(error) if error.kind() == ErrorKind::Cancelled)
}
