//! Where the outcomes of the rolls on one axis lie.

use std::sync::Arc;

use crate::distribution::bounds::Bounds;
use crate::distribution::table_builder::Lattice;
use crate::report::Answer;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// The coarsest lattice that holds every outcome.
    lattice: Lattice,
    /// The least range that holds the bulk of every roll.
    pub(super) bulk: Bounds,
    pub(super) has_rest: bool,
    /// Twice the point about which the bars of some roll are to be symmetric.
    pub(super) twice_the_middle: Option<i64>,
}

impl Extent {
    /// There must be at least one roll. It has a middle if they all share one.
    pub(crate) fn of(answers: &[Arc<Answer>]) -> Self {
        let of_one = |answer: &Arc<Answer>| Self {
            lattice: answer.distribution.table().lattice(),
            bulk: answer.bulk,
            has_rest: answer.distribution.rest().is_some(),
            twice_the_middle: answer.twice_the_middle,
        };
        let extents = answers.iter().map(of_one);
        extents
            .reduce(Self::union)
            .expect("a chart shows at least one roll")
    }

    fn union(self, other: Self) -> Self {
        let is_shared = |&middle: &i64| other.twice_the_middle == Some(middle);
        Self {
            lattice: self.lattice.union(other.lattice),
            bulk: self.bulk.hull(other.bulk),
            has_rest: self.has_rest || other.has_rest,
            twice_the_middle: self.twice_the_middle.filter(is_shared),
        }
    }

    /// For a chart in which this one of the rolls is the bars.
    pub(crate) fn with_middle_of(self, answer: &Answer) -> Self {
        Self {
            twice_the_middle: answer.twice_the_middle,
            ..self
        }
    }

    /// The least and the greatest outcome.
    pub(crate) fn bounds(self) -> Bounds {
        self.lattice.bounds
    }

    /// The difference between neighbouring sums on the axis. It is at least 1.
    pub(super) fn step(self) -> i64 {
        self.lattice.step.max(1)
    }

    /// How many sums of the axis lie within these bounds, whose ends are on it.
    pub(super) fn sums_in(self, bounds: Bounds) -> i64 {
        (bounds.high - bounds.low) / self.step() + 1
    }

    pub(crate) fn sum_count(self) -> i64 {
        self.sums_in(self.bounds())
    }

    pub(crate) fn sums_in_bulk(self) -> i64 {
        self.sums_in(self.bulk)
    }

    /// Whether the whole axis is symmetric about the middle.
    pub(super) fn is_centred(self) -> bool {
        self.twice_the_middle == Some(self.bounds().low + self.bounds().high)
    }

    /// The mirror image of these bounds on the axis.
    pub(super) fn mirrored(self, bounds: Bounds) -> Bounds {
        let sum_of_ends = self.bounds().low + self.bounds().high;
        Bounds {
            low: sum_of_ends - bounds.high,
            high: sum_of_ends - bounds.low,
        }
    }
}
