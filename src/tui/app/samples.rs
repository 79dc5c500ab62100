//! Random results of the live roll: one at a time, or many to compare with the exact chances.

use super::{Effect, MainState, Update};
use crate::distribution::Outcome;
use crate::error::Result;
use crate::report::sample::Sampler;
use crate::report::{NO_OUTCOMES, glyphs};
use crate::tui::jobs::{Job, JobKind, SampleJob, Samples, Scene, SceneChart};

// Each job doubles the samples, within these limits, so that a few presses show them converge.
const MIN_NEW_SAMPLES: u64 = 100;
const MAX_NEW_SAMPLES: u64 = 200_000;
const MAX_SAMPLES: u64 = 5_000_000;
/// How much of the roll the status line quotes.
const SAMPLED_ROLL_WIDTH: usize = 40;

pub(super) struct Sampling {
    sampler: Sampler,
    /// The tally of the live roll, once a job has delivered one.
    samples: Option<Box<Samples>>,
    /// The number of samples that there will be when the job is done.
    requested_count: u64,
}

impl Sampling {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            sampler: Sampler::new(seed),
            samples: None,
            requested_count: 0,
        }
    }

    pub(super) fn samples(&self) -> Option<&Samples> {
        self.samples.as_deref()
    }

    /// Rolls the live roll once, and selects the result in `main`.
    pub(super) fn roll_once(&mut self, scene: Option<&Scene>, main: &mut MainState) -> Update {
        let Some(scene) = scene else {
            return Update::default();
        };
        let live = scene.live();
        if live.is_empty() {
            return Update::error(NO_OUTCOMES);
        }
        let value = self.sampler.roll(live.distribution());
        let outcome = live.outcome(value);
        let shown = scene.shown.field().and_then(|field| outcome.field(field));
        match shown.unwrap_or(&outcome) {
            Outcome::Number(number) => main.selection.select_sampled(*number),
            Outcome::Name(name) => main.name_selection.select_sampled(name),
            Outcome::Record(fields) => main.cell_selection.select(fields.clone()),
        }
        let roll = glyphs::truncate(live.roll().text(), SAMPLED_ROLL_WIDTH);
        Update::message(format!("Rolled {roll}: {}", live.describe_outcome(value)))
    }

    /// The effect that adds samples to the tally, or else an update that says why there is none.
    pub(super) fn next_job(&mut self, scene: Option<&Scene>) -> Result<Effect, Update> {
        let scene = scene.ok_or_else(Update::default)?;
        if scene.live().is_empty() {
            return Err(Update::error(NO_OUTCOMES));
        }
        if self.requested_count >= MAX_SAMPLES {
            return Err(Update::error("That is enough rolls; Esc clears them"));
        }
        self.requested_count += self.requested_count.clamp(MIN_NEW_SAMPLES, MAX_NEW_SAMPLES);
        let earlier = self.samples.as_deref();
        Ok(Effect::Run(Job::Sample(Box::new(SampleJob {
            distribution: scene.charted().clone(),
            charted_key: scene.charted_key(),
            has_mean: matches!(scene.chart, SceneChart::Numbers(_)),
            earlier_frequencies: earlier.map(|samples| samples.frequencies.clone()),
            count: self.requested_count - earlier.map_or(0, Samples::count),
            sampler: self.sampler.split(),
        }))))
    }

    /// Takes a job's samples, unless they are of another roll or from before the tally was cleared.
    pub(super) fn receive(
        &mut self,
        charted_key: &str,
        samples: Result<Box<Samples>>,
        scene: Option<&Scene>,
    ) -> Update {
        let samples = match samples {
            Ok(samples) => samples,
            Err(error) => return Update::error(format!("No more rolls: {error}")),
        };
        let is_of_live_roll = scene.is_some_and(|scene| scene.charted_key() == charted_key);
        if is_of_live_roll && samples.count() <= self.requested_count {
            self.samples = Some(samples);
        }
        Update::default()
    }

    /// Drops the tally. Returns the effect that cancels its job, if samples had been asked for.
    pub(super) fn clear(&mut self) -> Option<Effect> {
        self.samples = None;
        (std::mem::take(&mut self.requested_count) > 0).then_some(Effect::Cancel(JobKind::Sample))
    }
}
