//! Interval arithmetic, for the values that the unresolved rest of an explosion could take.

use super::operator::{BinaryOp, Comparison, LARGEST};

/// Stands for infinity: so far out that no sum with an outcome brings it back into range.
const ENDLESS: i64 = 1 << 62;

/// Every value that something could take lies from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Bounds {
    pub(crate) const ANY: Self = Self {
        low: -ENDLESS,
        high: ENDLESS,
    };
    const TRUE_OR_FALSE: Self = Self { low: 0, high: 1 };

    /// An end beyond the range of outcomes becomes endless.
    pub(crate) fn new(low: i128, high: i128) -> Self {
        let largest = i128::from(LARGEST);
        Self {
            low: if low < -largest {
                -ENDLESS
            } else {
                low.min(largest) as i64
            },
            high: if high > largest {
                ENDLESS
            } else {
                high.max(-largest) as i64
            },
        }
    }

    pub(crate) fn point(value: i64) -> Self {
        Self {
            low: value,
            high: value,
        }
    }

    pub(crate) fn as_point(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub(crate) fn known_low(self) -> Option<i64> {
        (self.low != -ENDLESS).then_some(self.low)
    }

    pub(crate) fn known_high(self) -> Option<i64> {
        (self.high != ENDLESS).then_some(self.high)
    }

    pub(crate) fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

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

    /// Bounds on the result of an operator, for any two values within these.
    pub(crate) fn apply(self, operator: BinaryOp, other: Self) -> Self {
        let divides = matches!(operator, BinaryOp::Divide(_) | BinaryOp::Modulo);
        if divides && other.overlaps(Self::point(0)) {
            return Self::ANY;
        }
        let both_points = self.as_point().and(other.as_point()).is_some();
        match operator {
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

    /// For operators that are monotonic in each argument while the other is fixed.
    fn at_corners(self, operator: BinaryOp, other: Self) -> Self {
        let corner = |a: i64, b: i64| match operator {
            BinaryOp::Divide(_) if a.abs() == ENDLESS => i128::from(a * b.signum()),
            _ => operator.apply_wide(a, b),
        };
        let corners = [self.low, self.high].map(|a| [other.low, other.high].map(|b| corner(a, b)));
        let corners = corners.as_flattened().iter().copied();
        Self::new(
            corners.clone().fold(i128::MAX, i128::min),
            corners.fold(i128::MIN, i128::max),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::super::operator::Rounding;
    use super::*;

    #[test]
    fn every_result_lies_within_the_bounds() {
        use Comparison::*;
        let operators = [
            BinaryOp::Add,
            BinaryOp::Subtract,
            BinaryOp::Multiply,
            BinaryOp::Modulo,
            BinaryOp::Min,
            BinaryOp::Max,
        ]
        .into_iter()
        .chain([Rounding::Down, Rounding::Up, Rounding::Nearest].map(BinaryOp::Divide))
        .chain([Equal, NotEqual, Less, AtMost, Greater, AtLeast].map(BinaryOp::Compare));
        let ends = [-ENDLESS, -3, -1, 0, 2, 5, ENDLESS];
        let pairs = ends
            .iter()
            .flat_map(|&low| ends.map(|high| Bounds { low, high }));
        let all: Vec<_> = pairs
            .filter(|b| b.low <= b.high && b.low != ENDLESS && b.high != -ENDLESS)
            .collect();
        let inside = |b: Bounds| {
            (-6..=6)
                .chain([-90_000_000, 90_000_000])
                .filter(move |&v| b.contains(Bounds::point(v)))
        };
        for operator in operators {
            for (&a, &b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
                let bounds = a.apply(operator, b);
                for result in
                    inside(a).flat_map(|x| inside(b).flat_map(move |y| operator.apply(x, y)))
                {
                    assert!(
                        bounds.contains(Bounds::point(result)),
                        "{a:?} {operator:?} {b:?} gave {bounds:?}, not {result}"
                    );
                }
            }
        }
    }
}
