//! Room on the stack for recursions that can be very deep.

/// Every recursion over nodes or through definitions goes through this: a long sum, a chain of
/// `let`s or a chain of definitions is thousands of levels deep.
pub(crate) fn with_enough_stack<T>(work: impl FnOnce() -> T) -> T {
    // Enough for the engine's calls below a node.
    const MIN_FREE_BYTES: usize = 256 << 10;
    const NEW_STACK_BYTES: usize = 4 << 20;
    stacker::maybe_grow(MIN_FREE_BYTES, NEW_STACK_BYTES, work)
}
