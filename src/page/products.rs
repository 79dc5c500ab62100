//! Products of huge numbers. Nothing can pause one, so a worker computes it while the job waits.

use super::{boundary, jobs};
use crate::budget::Budget;
use crate::count::Big;
use crate::error::Result;

/// Less work than this takes about as long as a worker needs to start.
const LEAST_WORK_FOR_WORKER: f64 = 2e7;

/// `a · b`, which is `work` operations. Fails if the budget's watcher cancels it.
pub(crate) fn product(a: Big, b: Big, work: f64, budget: &Budget) -> Result<Big> {
    // Only a watcher pauses, and a worker's answer arrives only during a pause.
    if work < LEAST_WORK_FOR_WORKER || !budget.has_watcher() {
        return Ok(a * b);
    }
    boundary::start_product(a.as_words(), b.as_words());
    let words = wait_for_product(budget);
    boundary::end_product();
    // A worker that has failed gives no words.
    words.map(|words| match &words[..] {
        [] => a * b,
        words => Big::from_words(words),
    })
}

fn wait_for_product(budget: &Budget) -> Result<Vec<u32>> {
    loop {
        jobs::end_turn();
        budget.work_off(f64::INFINITY)?;
        if let Some(words) = boundary::finished_product() {
            return Ok(words);
        }
    }
}
