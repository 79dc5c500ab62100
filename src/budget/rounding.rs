//! A second attempt with rounded counts, for a roll whose exact counts pass a limit.

use super::{Budget, Limit};
use crate::error::Result;

/// The exact attempt may have used up the work limit, so rounded attempts may pass it by this share.
const RESERVE: f64 = 0.2;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum RoundingState {
    #[default]
    Off,
    /// Counts are exact, and some step would have rounded them if it could.
    Wanted,
    On,
}

impl Budget {
    /// Runs `attempt` with exact counts. If that passes a default limit, and rounding could help,
    /// runs it again with rounding allowed. A lower limit that a caller has set only
    /// refuses, and never makes a result less exact.
    pub(crate) fn exactly_or_rounded<T>(
        &self,
        mut attempt: impl FnMut() -> Result<T>,
    ) -> Result<T> {
        let mut result = attempt();
        let limit: Option<&Limit> = result.as_ref().err().and_then(|error| error.cause());
        let passes_default = limit.is_some_and(|limit| limit.passes_default(self.default_bytes));
        if passes_default && self.rounding.get() == RoundingState::Wanted {
            self.reserve.set(RESERVE * self.work_limit);
            self.expected.take();
            result = self.rounded(attempt);
        }
        self.rounding.take();
        result
    }

    /// Runs `attempt` with rounding allowed.
    pub(crate) fn rounded<T>(&self, attempt: impl FnOnce() -> T) -> T {
        self.rounding.set(RoundingState::On);
        let result = attempt();
        self.rounding.take();
        result
    }

    /// Whether counts may be rounded down, with the loss in the rest. A refusal is noted, and
    /// leads to a second attempt if this one passes a limit. So a step must ask only where rounding
    /// would save work.
    pub(crate) fn ask_to_round(&self) -> bool {
        if !self.is_rounding() {
            self.rounding.set(RoundingState::Wanted);
        }
        self.is_rounding()
    }

    /// Whether this is the second attempt. Unlike [`Self::ask_to_round`], it asks for none.
    pub(crate) fn is_rounding(&self) -> bool {
        self.rounding.get() == RoundingState::On
    }
}
