//! Drawing many random results of a roll.

use super::{JobContext, JobResult, is_cancelled};
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::Result;
use crate::report::numbers;
use crate::report::sample::Sampler;

pub struct Samples {
    /// A distribution whose ways are the number of times that each outcome came up.
    pub(in crate::tui) frequencies: Distribution,
    /// The mean of the samples, as it is shown. `None` for names and records.
    pub(in crate::tui) mean: Option<String>,
}

impl Samples {
    pub(in crate::tui) fn count(&self) -> u64 {
        u64::try_from(self.frequencies.total_ways()).expect("samples are requested as a u64")
    }
}

/// Draws `count` samples of `distribution`, and adds them to the earlier ones.
pub struct SampleJob {
    pub(in crate::tui) distribution: Distribution,
    /// See [`super::Scene::charted_key`].
    pub(in crate::tui) charted_key: String,
    pub(in crate::tui) has_mean: bool,
    pub(in crate::tui) earlier_frequencies: Option<Distribution>,
    pub(in crate::tui) count: u64,
    pub(in crate::tui) sampler: Sampler,
}

impl SampleJob {
    pub(super) fn run(mut self, context: &impl JobContext) {
        let samples = self.draw_samples(&context.budget());
        if !is_cancelled(&samples) {
            context.send_result(JobResult::Samples {
                charted_key: self.charted_key,
                samples,
            });
        }
    }

    fn draw_samples(&mut self, budget: &Budget) -> Result<Box<Samples>> {
        let earlier = self.earlier_frequencies.as_ref();
        let frequencies = (self.sampler).tally(&self.distribution, self.count, earlier, budget)?;
        let mean = self
            .has_mean
            .then(|| numbers::decimal(&frequencies.moments().mean));
        Ok(Box::new(Samples { frequencies, mean }))
    }
}
