//! Evenly spaced values, on which the outcomes of a table are known to lie.

use num_integer::gcd;

use crate::distribution::bounds::Bounds;

/// The values `low`, `low + step`, … up to `high`. A single value has step 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    pub(crate) bounds: Bounds,
    pub(crate) step: i64,
}

impl Lattice {
    /// The number of values. It is a float, since it may be far too many to store.
    pub(crate) fn len(self) -> f64 {
        let span = i128::from(self.bounds.high) - i128::from(self.bounds.low);
        let steps = span / i128::from(self.step.max(1));
        steps as f64 + 1.0
    }

    /// The coarsest lattice that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let offset = self.bounds.low - other.bounds.low;
        Self {
            bounds: self.bounds.hull(other.bounds),
            step: gcd(gcd(self.step, other.step), offset),
        }
    }
}
