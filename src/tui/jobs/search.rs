//! Searching the knobs for the wanted odds.

use std::sync::Arc;

use super::{JobContext, JobResult};
use crate::notation::rules::settings_text;
use crate::report::diagnostic;
use crate::report::search::Findings;
use crate::runner::{self, SweepRefusal};
use crate::sheet::SearchSpace;

pub struct SearchJob {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) space: SearchSpace,
}

/// The state of the search with this `request`.
pub struct SearchResult {
    pub(in crate::tui) request: u64,
    /// The best settings so far, or the message that refuses the search.
    pub(in crate::tui) findings: Result<Arc<Findings>, String>,
    pub(in crate::tui) is_finished: bool,
}

impl SearchJob {
    /// Sends the best settings now and then, and once more at the end.
    pub(super) fn run(self, context: &impl JobContext) {
        let send = |findings: Result<Findings, String>, is_finished| {
            context.send_result(JobResult::Search(SearchResult {
                request: self.request,
                findings: findings.map(Arc::new),
                is_finished,
            }));
        };
        let findings = runner::search(&self.space, context.budget(), |so_far| {
            send(Ok(so_far.clone()), false)
        });
        send(findings.map_err(describe_refusal), true);
    }
}

fn describe_refusal(
    SweepRefusal {
        settings,
        roll,
        error,
    }: SweepRefusal,
) -> String {
    let Some(roll) = roll else {
        return format!("No search: {error}");
    };
    let settings = settings_text(&settings).unwrap_or_default();
    let sentence = diagnostic::sentence(&roll.locate_error(error), roll.source());
    format!("No search: at {settings}. {sentence}")
}
