//! Random results of the live roll: one at a time, or many to compare with the exact chances.

use super::{App, Effect};
use crate::distribution::Outcome;
use crate::error::Result;
use crate::report::{NO_OUTCOMES, glyphs};
use crate::tui::jobs::{Job, JobKind, SampleJob, Samples, Scene, SceneChart};

/// Between these sizes each batch doubles the samples, so a few presses show them converge.
const MIN_BATCH: u64 = 100;
const MAX_BATCH: u64 = 200_000;
const MAX_SAMPLES: u64 = 5_000_000;
/// How much of the roll the status line quotes.
const SAMPLED_ROLL_WIDTH: usize = 40;

impl App {
    pub(super) fn sample_once(&mut self) {
        let Some(scene) = &self.scene else { return };
        let live = scene.live();
        if live.is_empty() {
            return self.show_error(NO_OUTCOMES);
        }
        let value = self.sampler.roll(live.distribution());
        let roll_text = glyphs::truncate(live.roll().text(), SAMPLED_ROLL_WIDTH);
        let message = format!("Rolled {roll_text}: {}", live.describe_outcome(value));

        let outcome = live.outcome(value);
        let shown = scene.shown.field().and_then(|field| outcome.field(field));
        match shown.unwrap_or(&outcome) {
            Outcome::Number(number) => self.main.selection.select_sampled(*number),
            Outcome::Name(name) => self.main.name_selection.select_sampled(name),
            Outcome::Record(fields) => self.main.cell_selection.select(fields.clone()),
        }
        self.show_message(message);
    }

    pub(super) fn sample_many(&mut self) {
        let Some(scene) = &self.scene else { return };
        if scene.live().is_empty() {
            return self.show_error(NO_OUTCOMES);
        }
        if self.requested_samples >= MAX_SAMPLES {
            return self.show_error("That is enough rolls; Esc clears them");
        }
        self.requested_samples += self.requested_samples.clamp(MIN_BATCH, MAX_BATCH);
        let earlier = self.samples.as_deref();
        let job = SampleJob {
            distribution: scene.charted().clone(),
            charted_key: scene.charted_key(),
            has_mean: matches!(scene.chart, SceneChart::Numbers(_)),
            earlier_frequencies: earlier.map(|samples| samples.frequencies.clone()),
            count: self.requested_samples - earlier.map_or(0, Samples::count),
            sampler: self.sampler.split(),
        };
        self.effects.push(Effect::Run(Job::Sample(Box::new(job))));
        self.leave_strips();
        self.show_message("R rolls more; Esc clears the tally");
    }

    /// Drops samples of another roll, and more samples than have been requested since clearing.
    pub(super) fn receive_samples(&mut self, charted_key: &str, samples: Result<Box<Samples>>) {
        let is_of_live_roll =
            self.scene.as_ref().map(Scene::charted_key).as_deref() == Some(charted_key);
        match samples {
            Ok(samples) => {
                if is_of_live_roll && samples.count() <= self.requested_samples {
                    self.samples = Some(samples);
                }
            }
            Err(error) => self.show_error(format!("No more rolls: {error}")),
        }
    }

    pub(super) fn clear_samples(&mut self) {
        if self.requested_samples > 0 {
            self.requested_samples = 0;
            self.samples = None;
            self.effects.push(Effect::Cancel(JobKind::Sample));
        }
    }
}
