//! What one member of a pool adds to a sum.

use crate::distribution::bounds::Bounds;
use crate::distribution::operator::BinaryOp;
use crate::distribution::records::FieldReader;
use crate::distribution::value_set::ValueSet;

/// How a member scores. `T` is the type of a test, and `F` that of a field: see
/// [`Query`](super::Query).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scoring<T = ValueSet, F = FieldReader> {
    /// The member's own value.
    Face,
    /// +1 if the member passes the test `success`, and −1 if it passes `failure`; both make 0.
    Hits { success: T, failure: Option<T> },
    /// The inner score if the member passes the test, and otherwise 0.
    Only(T, Box<Self>),
    /// The inner score of one field of a record.
    Field(F, Box<Self>),
}

impl<T, F> Scoring<T, F> {
    /// The scoring that gives 1 to a member that passes the test, and 0 to any other.
    pub(crate) fn passing(success: T) -> Self {
        let failure = None;
        Self::Hits { success, failure }
    }
}

impl Scoring {
    /// The score of a member that shows `value`.
    pub(super) fn of(&self, value: i64) -> i64 {
        match self {
            Self::Face => value,
            Self::Hits { success, failure } => {
                let is_failure = failure.as_ref().is_some_and(|set| set.contains(value));
                i64::from(success.contains(value)) - i64::from(is_failure)
            }
            Self::Only(set, scoring) if set.contains(value) => scoring.of(value),
            Self::Only(..) => 0,
            Self::Field(field, scoring) => scoring.of(field.of(value)),
        }
    }

    /// Bounds on the score of a member whose value lies within `value`.
    pub(super) fn of_bounds(&self, value: Bounds) -> Bounds {
        match self {
            Self::Face => value,
            Self::Hits { success, failure } => {
                let failures = failure.as_ref().map(|set| set.holds(value));
                let failures = failures.unwrap_or(Bounds::point(0));
                success.holds(value).apply(BinaryOp::Subtract, failures)
            }
            Self::Only(set, scoring) => scoring
                .of_bounds(value)
                .apply(BinaryOp::Multiply, set.holds(value)),
            Self::Field(field, scoring) => scoring.of_bounds(field.of_bounds(value)),
        }
    }

    /// Whether `value` and all values below it are sure to score nothing.
    pub(super) fn ignores_up_to(&self, value: i64) -> bool {
        match self {
            Self::Hits {
                success: set,
                failure: None,
            }
            | Self::Only(set, _) => set.ranges().first().is_none_or(|range| value < range.low),
            Self::Face | Self::Hits { .. } | Self::Field(..) => false,
        }
    }
}
