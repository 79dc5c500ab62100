//! How much of a computation is done, where that is known.

use super::Budget;

/// Work whose end has been planned or forecast. Both ends are amounts of spent work.
#[derive(Clone, Copy, Default)]
pub(super) struct ExpectedWork {
    start: f64,
    end: f64,
}

impl Budget {
    /// Notes that the work which began at `start` is expected to go on until `end`. A part of the
    /// known work does not replace it.
    pub(super) fn expect(&self, start: f64, end: f64) {
        let known = self.expected.get();
        if start <= known.start || end > known.end {
            self.expected.set(ExpectedWork { start, end });
        }
    }

    /// The share of all work that is done. `None` unless most of all work is one step with a
    /// known end: the end of one small step among many says nothing about the others.
    pub(super) fn share_done(&self) -> Option<f64> {
        let ExpectedWork { start, end } = self.expected.get();
        let is_known = self.spent() <= end && 2.0 * start <= end && end.is_finite();
        is_known.then(|| self.spent() / end.min(self.allowed_work()))
    }
}
