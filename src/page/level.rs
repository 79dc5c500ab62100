//! Counts the levels of a recursion. A browser has a stack of its own besides the module's, and
//! `stacker` cannot see that one.

use std::cell::Cell;

use super::boundary::on_empty_stack;

/// Chromium's stack ends after some 500 of the largest levels.
const LEVELS_PER_STACK: u32 = 128;

thread_local!(static DEPTH: Cell<u32> = const { Cell::new(0) });

/// One level of a recursion, which counts until it is dropped.
pub(crate) struct Level {
    depth: u32,
}

impl Level {
    #[inline(always)]
    pub(crate) fn enter() -> Self {
        let depth = DEPTH.get() + 1;
        DEPTH.set(depth);
        Self { depth }
    }

    #[inline(always)]
    pub(crate) fn is_last_on_stack(&self) -> bool {
        self.depth.is_multiple_of(LEVELS_PER_STACK)
    }

    /// Runs `work`, after emptying the browser's stack if that is due.
    pub(crate) fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        if self.is_last_on_stack() {
            on_empty_stack(work)
        } else {
            work()
        }
    }
}

impl Drop for Level {
    #[inline(always)]
    fn drop(&mut self) {
        DEPTH.set(self.depth - 1);
    }
}
