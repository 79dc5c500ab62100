//! What every host does while a job runs: report its progress, and stop it once it is stale.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;

use super::{JobContext, JobKind, JobResult};
use crate::budget::{Budget, Memory};
use crate::report::Progress;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// A superseded roll is still finished if it is on course to take less than this, so that the
/// chart keeps moving while a key is held.
const SHORT_JOB: Duration = Duration::from_millis(700);
/// How long a roll may run before its progress is used to estimate its duration.
const GRACE_PERIOD: Duration = Duration::from_millis(20);

/// A budget that reports a scene's progress, and cancels any stale job but a short scene's.
/// `elapsed` gives the time since the job started.
pub(crate) fn watched_budget<C: JobContext + Send + 'static>(
    context: C,
    kind: JobKind,
    memory: Memory,
    elapsed: fn(&C) -> Duration,
) -> Budget {
    let last_report = Cell::new(Duration::ZERO);
    Budget::sharing(memory).with_progress_watcher(move |share_done| {
        let elapsed = elapsed(&context);
        let is_scene = kind == JobKind::Scene;
        if is_scene && elapsed - last_report.get() >= PROGRESS_INTERVAL {
            last_report.set(elapsed);
            context.send_result(JobResult::Progress(Progress {
                share_done,
                elapsed,
            }));
        }
        let is_worth_finishing = is_scene && is_short_job(elapsed, share_done);
        if context.is_stale() && !is_worth_finishing {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })
}

/// Whether a job may finish within [`SHORT_JOB`], as far as is known.
fn is_short_job(elapsed: Duration, share_done: Option<f64>) -> bool {
    let share_done = share_done.unwrap_or(1.0);
    elapsed.saturating_sub(GRACE_PERIOD) < SHORT_JOB.mul_f64(share_done.clamp(0.0, 1.0))
}
