//! A second attempt with rounded counts, for a roll whose exact counts pass a limit.

use super::{Budget, Limit};
use crate::error::Result;

/// The exact attempt may have used up the work limit, so rounded attempts may pass it by this share.
const RESERVE: f64 = 0.2;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Rounding {
    #[default]
    Off,
    /// Counts are exact, and some step would have rounded them if it could.
    Wanted,
    On,
}

impl Budget {
    /// Runs `attempt` with exact counts. If that passes a default limit, and rounding could help,
    /// runs it again with [`Self::may_round`] true. A lower limit that a caller has set only
    /// refuses, and never makes a result less exact.
    pub(crate) fn exactly_or_rounded<T>(
        &self,
        mut attempt: impl FnMut() -> Result<T>,
    ) -> Result<T> {
        let mut result = attempt();
        let limit: Option<&Limit> = result.as_ref().err().and_then(|error| error.cause());
        let passes_default = limit.is_some_and(|limit| limit.passes_default(self.default_bytes));
        if passes_default && self.rounding.get() == Rounding::Wanted {
            self.reserve.set(RESERVE * self.work_limit);
            self.expected.take();
            result = self.rounded(attempt);
        }
        self.rounding.take();
        result
    }

    /// Runs `attempt` with [`Self::may_round`] true.
    pub(crate) fn rounded<T>(&self, attempt: impl FnOnce() -> T) -> T {
        self.rounding.set(Rounding::On);
        let result = attempt();
        self.rounding.take();
        result
    }

    /// Whether counts may be rounded down, with the loss in the rest. A step must ask only where
    /// rounding would save work, since that is what makes a second attempt worth its time.
    pub(crate) fn may_round(&self) -> bool {
        if !self.is_rounding() {
            self.rounding.set(Rounding::Wanted);
        }
        self.is_rounding()
    }

    /// Whether this is the second attempt. Unlike [`Self::may_round`], it asks for none.
    pub(crate) fn is_rounding(&self) -> bool {
        self.rounding.get() == Rounding::On
    }
}
