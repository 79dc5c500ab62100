//! Interval arithmetic, for the values that the unresolved rest of an explosion could take.

use super::operator::{BinaryOp, Comparison, LARGEST};

/// A stand-in for infinity: so far out that no sum with an outcome brings it back into range.
const INFINITE: i64 = 1 << 62;

/// A closed interval that holds every value that something could take. Either end may be infinite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Bounds {
    pub(crate) const ANY: Self = Self {
        low: -INFINITE,
        high: INFINITE,
    };
    const TRUE_OR_FALSE: Self = Self { low: 0, high: 1 };

    /// The interval `low..=high`. An end beyond the range of outcomes, outwards, becomes infinite.
    pub(crate) fn new(low: i128, high: i128) -> Self {
        let largest = i128::from(LARGEST);
        let low = if low < -largest {
            -INFINITE
        } else {
            low.min(largest) as i64
        };
        let high = if high > largest {
            INFINITE
        } else {
            high.max(-largest) as i64
        };
        Self { low, high }
    }

    pub(crate) fn point(value: i64) -> Self {
        Self {
            low: value,
            high: value,
        }
    }

    pub(crate) const fn at_least(low: i64) -> Self {
        Self { low, ..Self::ANY }
    }

    pub(crate) fn at_most(high: i64) -> Self {
        Self { high, ..Self::ANY }
    }

    /// The value, if there is only one.
    pub(crate) fn as_point(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// The low end, unless it is infinite.
    pub(crate) fn finite_low(self) -> Option<i64> {
        (self.low != -INFINITE).then_some(self.low)
    }

    /// The high end, unless it is infinite.
    pub(crate) fn finite_high(self) -> Option<i64> {
        (self.high != INFINITE).then_some(self.high)
    }

    /// The smallest interval that holds both.
    pub(crate) fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    /// The smallest interval that holds them all; `None` if there are none.
    pub(crate) fn hull_of(all: impl IntoIterator<Item = Self>) -> Option<Self> {
        all.into_iter().reduce(Self::hull)
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    pub(crate) fn negated(self) -> Self {
        Self {
            low: -self.high,
            high: -self.low,
        }
    }

    pub(crate) fn abs(self) -> Self {
        Self {
            low: self.low.max(-self.high).max(0),
            high: self.high.max(-self.low),
        }
    }

    /// Bounds on `a operator b`, for any `a` within `self` and `b` within `other`.
    pub(crate) fn apply(self, operator: BinaryOp, other: Self) -> Self {
        if operator.divides() && other.overlaps(Self::point(0)) {
            return Self::ANY;
        }
        let both_points = self.as_point().is_some() && other.as_point().is_some();
        match operator {
            BinaryOp::Power if other.low < 0 => Self::ANY,
            // A power is monotonic only where its base is positive.
            BinaryOp::Power if !both_points && self.low < 1 => {
                let bases = Self::point(1).hull(Self::point(self.abs().high.max(1)));
                let highest = bases.at_corners(operator, other).high;
                let low = if self.low < 0 { -highest } else { 0 };
                Self { low, high: highest }
            }
            BinaryOp::Modulo if !both_points && other.low > 0 => {
                Self::new(0, (other.high - 1).into())
            }
            BinaryOp::Modulo if !both_points => Self::new((other.low + 1).into(), 0),
            BinaryOp::Compare(Comparison::Equal | Comparison::NotEqual)
                if !both_points && self.overlaps(other) =>
            {
                Self::TRUE_OR_FALSE
            }
            _ => self.at_corners(operator, other),
        }
    }

    /// Bounds from the four pairs of ends. The extremes lie among them if the operator is monotonic
    /// in each operand while the other is fixed.
    fn at_corners(self, operator: BinaryOp, other: Self) -> Self {
        let mut low = i128::MAX;
        let mut high = i128::MIN;
        for a in [self.low, self.high] {
            for b in [other.low, other.high] {
                let corner = match operator {
                    // Infinity stays infinite, however large the divisor.
                    BinaryOp::Divide(_) if a.abs() == INFINITE => i128::from(a * b.signum()),
                    _ => operator.apply_wide(a, b),
                };
                low = low.min(corner);
                high = high.max(corner);
            }
        }
        Self::new(low, high)
    }
}

#[cfg(test)]
mod tests {
    use super::super::operator::Rounding;
    use super::*;

    fn operators() -> Vec<BinaryOp> {
        use BinaryOp::*;
        use Comparison::*;
        let mut operators = vec![Add, Subtract, Multiply, Modulo, Power, Min, Max];
        operators.extend([Rounding::Down, Rounding::Up, Rounding::Nearest].map(Divide));
        operators.extend([Equal, NotEqual, Less, AtMost, Greater, AtLeast].map(Compare));
        operators
    }

    fn intervals() -> Vec<Bounds> {
        let mut intervals = Vec::new();
        for low in [-INFINITE, -3, -1, 0, 2, 5] {
            for high in [-3, -1, 0, 2, 5, INFINITE] {
                if low <= high {
                    intervals.push(Bounds { low, high });
                }
            }
        }
        intervals
    }

    fn some_values_in(bounds: Bounds) -> impl Iterator<Item = i64> {
        let values = (-6..=6).chain([-90_000_000, 90_000_000]);
        values.filter(move |&value| bounds.contains(Bounds::point(value)))
    }

    fn assert_results_lie_within_bounds(a: Bounds, operator: BinaryOp, b: Bounds) {
        let bounds = a.apply(operator, b);
        for x in some_values_in(a) {
            for y in some_values_in(b) {
                let Ok(result) = operator.apply(x, y) else {
                    continue;
                };
                assert!(
                    bounds.contains(Bounds::point(result)),
                    "{a:?} {operator:?} {b:?} gave {bounds:?}, not {result}"
                );
            }
        }
    }

    #[test]
    fn every_result_lies_within_the_bounds() {
        for operator in operators() {
            for a in intervals() {
                for b in intervals() {
                    assert_results_lie_within_bounds(a, operator, b);
                }
            }
        }
    }
}
