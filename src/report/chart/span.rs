//! Stretches of the horizontal axis, whose ends may lie between two sums.

use crate::distribution::bounds::Bounds;

/// A point of the axis, in fixed point. Floats would round the two halves of a symmetric roll
/// differently, and cannot split a sum near 2⁵³.
pub(super) type AxisPoint = i128;

/// The bits of a point that lie after the binary point.
const FRACTION_BITS: u32 = 20;

pub(super) fn point_of(value: i64) -> AxisPoint {
    AxisPoint::from(value) << FRACTION_BITS
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct AxisSpan {
    pub(super) low: AxisPoint,
    pub(super) high: AxisPoint,
}

impl AxisSpan {
    pub(super) fn of(bounds: Bounds) -> Self {
        Self {
            low: point_of(bounds.low),
            high: point_of(bounds.high),
        }
    }

    pub(super) fn length(self) -> AxisPoint {
        self.high - self.low
    }

    pub(super) fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    /// The span with `margin` added at each end.
    pub(super) fn widened(self, margin: AxisPoint) -> Self {
        Self {
            low: self.low - margin,
            high: self.high + margin,
        }
    }

    /// The whole numbers in the span, including its ends.
    pub(super) fn whole_numbers(self) -> Bounds {
        Bounds {
            low: -(-self.low >> FRACTION_BITS) as i64,
            high: (self.high >> FRACTION_BITS) as i64,
        }
    }
}
