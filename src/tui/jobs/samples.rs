//! Drawing many random results of a roll.

use super::{JobContext, JobResult, is_cancelled};
use crate::budget::Budget;
use crate::count::{self, Big};
use crate::distribution::Distribution;
use crate::distribution::table_builder::TableBuilder;
use crate::error::Result;
use crate::report::numbers;
use crate::report::sample::Sampler;

/// The work charged for one sample: a fixed part, and a part for each word of the roll's total.
const WORK_PER_SAMPLE: f64 = 500.0;
const WORK_PER_WORD: f64 = 8.0;

pub struct Samples {
    /// The count of each outcome is the number of times that it came up.
    pub(in crate::tui) frequencies: Distribution,
    /// Only numbers have one.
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
        let distribution = &self.distribution;
        let cost = WORK_PER_SAMPLE + WORK_PER_WORD * count::word_count(distribution.total_ways());
        budget.plan(self.count as f64 * cost)?;
        let mut builder = TableBuilder::scattered(&u64::MAX.into(), budget)?;
        if let Some(earlier) = &self.earlier_frequencies {
            builder.add_table(earlier.table(), &Big::ONE, budget)?;
        }
        for _ in 0..self.count {
            budget.spend(cost)?;
            let outcome = self.sampler.roll(distribution);
            // The builder adds a product of two counts, here 1 × 1.
            builder.add(outcome, &[1], &[1])?;
        }
        let frequencies = Distribution::from(builder.into_table(budget)?);
        let mean = self
            .has_mean
            .then(|| numbers::decimal(&frequencies.moments().mean));
        Ok(Box::new(Samples { frequencies, mean }))
    }
}
