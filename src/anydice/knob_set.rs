//! The knobs that a value was made from, so that a sweep knows which names and outputs follow it.

/// A bit set of a program's knobs. Past 64 they share bits, so it may hold a knob too many.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct KnobSet(u64);

impl KnobSet {
    /// The set of just the knob `name`. It is empty if that is not among `all_names`.
    pub(super) fn of(name: &str, all_names: &[String]) -> Self {
        let index = all_names.iter().position(|other| other == name);
        index.map_or(Self::default(), Self::at)
    }

    pub(super) fn at(index: usize) -> Self {
        Self(1 << (index % 64))
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the sets have a knob in common.
    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
