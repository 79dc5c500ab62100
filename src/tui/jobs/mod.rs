//! The jobs that the state asks for, and their results. The worker decides where they run.

mod compute_scene;
mod export;
mod files;
mod number_scene;
mod roll_set;
mod samples;
mod save_sheet;
mod scene;
mod sweep;

pub(super) use compute_scene::{Refusal, SceneJob};
pub(super) use export::{Destination, Export, ExportJob, ExportOutcome};
pub(super) use files::{IfExists, expand_home};
pub(super) use number_scene::{NumberScene, page_within};
pub(super) use roll_set::{Control, RollSet};
pub(super) use samples::{SampleJob, Samples};
pub(super) use save_sheet::{SaveSheetJob, SaveSheetOutcome};
pub(super) use scene::{Arrangement, MapScene, NameScene, Peers, Scene, SceneChart, StepNote};
pub(super) use sweep::{SweepJob, SweepRow, SweptRolls};

use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::eval::Cache;

/// Jobs of different kinds never wait for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum JobKind {
    Scene,
    Sweep,
    Sample,
    Export,
}

impl JobKind {
    /// In the order of their discriminants.
    pub(super) const ALL: [Self; 4] = [Self::Scene, Self::Sweep, Self::Sample, Self::Export];
}

pub(super) enum Job {
    Scene(Box<SceneJob>),
    Sweep(Box<SweepJob>),
    Sample(Box<SampleJob>),
    Export(Box<ExportJob>),
    SaveSheet(Box<SaveSheetJob>),
}

/// A result names its request or its roll, so that a stale one can be dropped.
pub(super) enum JobResult {
    /// The fraction of the current scene that has been computed.
    Progress(f64),
    Scene {
        request: u64,
        scene: Box<Scene>,
    },
    Refused {
        request: u64,
        refusal: Refusal,
    },
    SweepRow {
        request: u64,
        value: i64,
        row: SweepRow,
    },
    Samples {
        /// See [`Scene::charted_key`].
        charted_key: String,
        samples: Result<Box<Samples>>,
    },
    Export {
        request: u64,
        outcome: ExportOutcome,
    },
    /// Only one is under way at a time.
    SheetSaved(SaveSheetOutcome),
}

/// What a job needs from whoever runs it.
pub(super) trait JobContext {
    /// A fresh budget, which a newer job cancels.
    fn budget(&self) -> Budget;
    /// Whether the job has been superseded or cancelled.
    fn is_stale(&self) -> bool;
    fn send_result(&self, result: JobResult);
}

impl Job {
    pub(super) fn kind(&self) -> JobKind {
        match self {
            Self::Scene(_) => JobKind::Scene,
            Self::Sweep(_) => JobKind::Sweep,
            Self::Sample(_) => JobKind::Sample,
            Self::Export(_) | Self::SaveSheet(_) => JobKind::Export,
        }
    }

    pub(super) fn run(self, cache: &mut Cache, context: &impl JobContext) {
        match self {
            Self::Scene(job) => job.run(cache, context),
            Self::Sweep(job) => job.run(context),
            Self::Sample(job) => job.run(context),
            Self::Export(job) => job.run(context),
            Self::SaveSheet(job) => job.run(context),
        }
    }
}

fn is_cancelled<T>(result: &Result<T>) -> bool {
    matches!(result, Err(error) if error.kind() == ErrorKind::Cancelled)
}
