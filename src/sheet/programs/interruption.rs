//! Lets a host stop the top level of a program. That runs while the text is read, on the screen's own
//! thread, where no key is handled until it ends.

use std::cell::Cell;
use std::ops::ControlFlow;

use crate::budget::Budget;

/// A top level that has called its watcher fewer times than this, in about 50 ms, is never stopped.
/// The key was then typed ahead, and is meant for what comes after it.
const REPORTS_BEFORE_INTERRUPTION: u32 = 200;

thread_local! {
    static IS_INTERRUPTED: Cell<Option<fn() -> bool>> = const { Cell::new(None) };
}

/// From now on, a slow top level on this thread is cancelled when `is_interrupted` says so.
pub(crate) fn interrupt_top_levels_when(is_interrupted: fn() -> bool) {
    IS_INTERRUPTED.set(Some(is_interrupted));
}

/// `budget`, which this thread's host can cancel.
pub(super) fn interruptible(budget: Budget) -> Budget {
    let Some(is_interrupted) = IS_INTERRUPTED.get() else {
        return budget;
    };
    let reports = Cell::new(0);
    budget.with_watcher(move |_| {
        reports.set(reports.get() + 1);
        if reports.get() > REPORTS_BEFORE_INTERRUPTION && is_interrupted() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ErrorKind, Sheet};

    #[test]
    fn only_a_slow_top_level_is_interrupted() {
        let program =
            |turns: u32| format!("S: 0 loop I over {{1..{turns}}} {{ S: S + I }} output S");
        assert!(Sheet::parse(&program(500_000)).is_ok());
        interrupt_top_levels_when(|| true);
        assert!(Sheet::parse(&program(1000)).is_ok());
        let error = Sheet::parse(&program(500_000)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
    }
}
