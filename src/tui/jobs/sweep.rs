//! Computing the rows of a sweep.

use std::sync::Arc;

use super::scene::compute_answer;
use super::{Control, JobContext, JobResult, RollSet, is_cancelled};
use crate::error::Result;
use crate::eval::Cache;
use crate::report::Answer;

/// The answer for one value of the control, or why that roll is refused.
pub(in crate::tui) type SweepRow = Result<Arc<Answer>>;

/// Computes the live roll with `control` at each of `values`, and sends each row as it is done.
pub(in crate::tui) struct SweepJob {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) roll_set: RollSet,
    pub(in crate::tui) control: Control,
    pub(in crate::tui) values: Vec<i64>,
}

impl SweepJob {
    pub(super) fn run(self, context: &impl JobContext) {
        // A cache of its own, so that its memory is released when the job ends.
        let mut cache = Cache::default();
        for &value in &self.values {
            if context.is_stale() {
                return;
            }
            let turned = self.roll_set.turned(&self.control, value);
            let roll = turned.map(|roll_set| roll_set.live().clone());
            let row =
                roll.and_then(|roll| compute_answer(roll, None, &mut cache, &context.budget()));
            if !is_cancelled(&row) {
                context.send_result(JobResult::SweepRow {
                    request: self.request,
                    value,
                    row,
                });
            }
        }
    }
}
