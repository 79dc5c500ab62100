//! Where the outcomes of the rolls on one axis lie.

use std::sync::Arc;

use super::Bulk;
use super::span::{AxisPoint, AxisSpan, point_of};
use crate::distribution::table::Table;
use crate::distribution::table_builder::Lattice;
use crate::report::Answer;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// The sparsest run of evenly spaced values that holds every outcome.
    pub(super) lattice: Lattice,
    /// The least span that holds the bulk of every roll: the sums with 99.9% of its chance.
    bulk: AxisSpan,
    pub(super) has_rest: bool,
    /// Twice the point about which the bars of some roll are to be symmetric.
    twice_the_middle: Option<i64>,
}

impl Extent {
    /// The extent of one roll or more. It has a middle (centre of symmetry) if all share one.
    pub(crate) fn of(answers: &[Arc<Answer>]) -> Self {
        let of_one = |answer: &Arc<Answer>| Self {
            lattice: answer.distribution.table().lattice(),
            bulk: answer.bulk.span,
            has_rest: answer.distribution.rest().is_some(),
            twice_the_middle: answer.twice_the_middle,
        };
        let extents = answers.iter().map(of_one);
        extents
            .reduce(Self::union)
            .expect("a chart shows at least one roll")
    }

    /// The extent of a table that is no roll's answer.
    pub(crate) fn of_table(table: &Table) -> Self {
        Self {
            lattice: table.lattice(),
            bulk: Bulk::of(table).span,
            has_rest: false,
            twice_the_middle: None,
        }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let is_shared = |&middle: &i64| other.twice_the_middle == Some(middle);
        Self {
            lattice: self.lattice.union(other.lattice),
            bulk: self.bulk.hull(other.bulk),
            has_rest: self.has_rest || other.has_rest,
            twice_the_middle: self.twice_the_middle.filter(is_shared),
        }
    }

    /// Takes the middle from `answer`, so that the bars of a symmetric roll are symmetric too.
    pub(crate) fn with_middle_of(self, answer: &Answer) -> Self {
        Self {
            twice_the_middle: answer.twice_the_middle,
            ..self
        }
    }

    /// Widens the axis to the sums of `other`, and keeps the bulk.
    pub(crate) fn with_sums_of(self, other: Self) -> Self {
        Self {
            lattice: self.lattice.union(other.lattice),
            ..self
        }
    }

    /// The difference between neighbouring sums on the axis. It is at least 1.
    pub(super) fn step(self) -> i64 {
        self.lattice.step.max(1)
    }

    /// How much of the axis one sum takes: half a step on either side of it.
    pub(super) fn sum_width(self) -> AxisPoint {
        point_of(self.step())
    }

    /// The part of the axis that all the sums take.
    pub(super) fn range(self) -> AxisSpan {
        AxisSpan::of(self.lattice.bounds).widened(self.sum_width() / 2)
    }

    /// The part of the axis that the bulks take.
    pub(super) fn bulk(self) -> AxisSpan {
        self.bulk.widened(self.sum_width() / 2)
    }

    pub(super) fn middle(self) -> Option<AxisPoint> {
        self.twice_the_middle.map(|twice| point_of(twice) / 2)
    }

    /// How many sums it takes to cover `span`. It is at least 1.
    pub(super) fn sums_in(self, span: AxisSpan) -> i64 {
        num_integer::div_ceil(span.length(), self.sum_width()).max(1) as i64
    }

    pub(crate) fn sums_in_bulk(self) -> i64 {
        self.sums_in(self.bulk())
    }
}
