//! Room on the stack for recursions that can be very deep.

use crate::budget::Budget;
use crate::error::Result;

/// Enough stack for the engine's calls below one node of a plan.
const MIN_FREE_BYTES: usize = 256 << 10;
const NEW_STACK_BYTES: usize = 4 << 20;
/// The work of mapping a new stack, and unmapping it again.
const WORK_PER_NEW_STACK: f64 = 20_000.0;

/// Runs `work`, on a new stack if this one is nearly full. Every recursion over nodes or
/// definitions must use it: a long sum or a chain of `let`s is thousands of levels deep.
pub(crate) fn with_enough_stack<T>(work: impl FnOnce() -> T) -> T {
    one_level_deeper(|_| stacker::maybe_grow(MIN_FREE_BYTES, NEW_STACK_BYTES, work))
}

/// Runs `work` like [`with_enough_stack`], but charges each new stack to `budget`. It is for a
/// recursion whose depth the length of the text does not bound.
#[inline]
pub(crate) fn with_leased_stack<T>(budget: &Budget, work: impl FnOnce() -> Result<T>) -> Result<T> {
    one_level_deeper(|has_emptied_stack| {
        if has_emptied_stack {
            budget.spend(WORK_PER_NEW_STACK)?;
        }
        if stacker::remaining_stack().is_none_or(|free| free >= MIN_FREE_BYTES) {
            return work();
        }
        budget.spend(WORK_PER_NEW_STACK)?;
        let _lease = budget.lease(NEW_STACK_BYTES as f64)?;
        stacker::grow(NEW_STACK_BYTES, work)
    })
}

/// Runs `work`, and tells it whether the browser's stack was emptied for it, which is never.
#[cfg(not(all(feature = "page", target_family = "wasm")))]
#[inline(always)]
fn one_level_deeper<T>(work: impl FnOnce(bool) -> T) -> T {
    work(false)
}

/// Runs `work`, and tells it whether the browser's stack was emptied for it. A browser has a stack
/// of its own besides the module's. `stacker` cannot see that one, so its levels are counted.
#[cfg(all(feature = "page", target_family = "wasm"))]
fn one_level_deeper<T>(work: impl FnOnce(bool) -> T) -> T {
    /// Chromium's stack ends after some 500 of the largest levels.
    const LEVELS_PER_STACK: u32 = 128;
    thread_local!(static DEPTH: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });

    let depth = DEPTH.get() + 1;
    DEPTH.set(depth);
    let result = if depth.is_multiple_of(LEVELS_PER_STACK) {
        crate::page::on_empty_stack(|| work(true))
    } else {
        work(false)
    };
    DEPTH.set(depth - 1);
    result
}
