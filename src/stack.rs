//! Room on the stack for recursions that can be very deep.

use crate::budget::Budget;
use crate::error::Result;
#[cfg(all(feature = "page", target_family = "wasm"))]
use crate::page::Level;

/// Enough stack for the engine's calls below one node of a plan.
const MIN_FREE_BYTES: usize = 256 << 10;
const NEW_STACK_BYTES: usize = 4 << 20;
/// The work of mapping a new stack, and unmapping it again.
const WORK_PER_NEW_STACK: f64 = 20_000.0;

/// Runs `work`, on a new stack if this one is nearly full. Every recursion over nodes or
/// definitions must use it: a long sum or a chain of `let`s is thousands of levels deep.
pub(crate) fn with_enough_stack<T>(work: impl FnOnce() -> T) -> T {
    Level::enter().run(|| stacker::maybe_grow(MIN_FREE_BYTES, NEW_STACK_BYTES, work))
}

/// Runs `work` like [`with_enough_stack`], but charges each new stack to `budget`. It is for a
/// recursion whose depth the length of the text does not bound.
///
/// AnyDice's tight loops come through here for each operator, so the usual case adds no call.
#[inline(always)]
pub(crate) fn with_leased_stack<T>(budget: &Budget, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let level = Level::enter();
    if level.is_last_on_stack() || is_nearly_full() {
        on_new_stack(&level, budget, work)
    } else {
        work()
    }
}

#[inline(always)]
fn is_nearly_full() -> bool {
    stacker::remaining_stack().is_some_and(|free| free < MIN_FREE_BYTES)
}

#[cold]
fn on_new_stack<T>(level: &Level, budget: &Budget, work: impl FnOnce() -> Result<T>) -> Result<T> {
    budget.spend(WORK_PER_NEW_STACK)?;
    level.run(|| {
        if !is_nearly_full() {
            return work();
        }
        let _lease = budget.lease(NEW_STACK_BYTES as f64)?;
        stacker::grow(NEW_STACK_BYTES, work)
    })
}

/// One level of a recursion. Only a browser has to count them.
#[cfg(not(all(feature = "page", target_family = "wasm")))]
struct Level;

#[cfg(not(all(feature = "page", target_family = "wasm")))]
impl Level {
    fn enter() -> Self {
        Self
    }

    fn is_last_on_stack(&self) -> bool {
        false
    }

    fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }
}
