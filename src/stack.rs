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
    stacker::maybe_grow(MIN_FREE_BYTES, NEW_STACK_BYTES, work)
}

/// Runs `work` like [`with_enough_stack`], but charges each new stack to `budget`. It is for a
/// recursion whose depth the length of the text does not bound.
#[inline]
pub(crate) fn with_leased_stack<T>(budget: &Budget, work: impl FnOnce() -> Result<T>) -> Result<T> {
    if stacker::remaining_stack().is_none_or(|free| free >= MIN_FREE_BYTES) {
        return work();
    }
    budget.spend(WORK_PER_NEW_STACK)?;
    let _lease = budget.lease(NEW_STACK_BYTES as f64)?;
    stacker::grow(NEW_STACK_BYTES, work)
}
