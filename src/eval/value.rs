//! What a node comes to. Inside a block most are plain numbers, which need no table.

use std::rc::Rc;

use crate::budget::Budget;
use crate::count::{self, Big, BitTest, Word};
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::mixture::{Mixture, Weight};
use crate::distribution::operator::BinaryOp;
use crate::error::Result;

/// The fixed cost of an operator on tables, however small they are.
const COMBINE_WORK: f64 = 500.0;

#[derive(Clone, Debug)]
pub(super) enum Value {
    Sure(i64),
    Random(Rc<Distribution>),
}

impl From<Distribution> for Value {
    fn from(distribution: Distribution) -> Self {
        match distribution.as_sure() {
            Some(number) => Self::Sure(number),
            None => Self::Random(Rc::new(distribution)),
        }
    }
}

impl Value {
    /// A number of which only the bounds are known.
    pub(super) fn within(bounds: Bounds, budget: &Budget) -> Result<Self> {
        match bounds.as_point() {
            Some(number) => Ok(Self::Sure(number)),
            None => Ok(Distribution::within(bounds, budget)?.into()),
        }
    }

    pub(super) fn into_distribution(self, budget: &Budget) -> Result<Distribution> {
        match self {
            Self::Sure(number) => Distribution::sure(number, budget),
            Self::Random(distribution) => Ok(Rc::unwrap_or_clone(distribution)),
        }
    }

    pub(super) fn bounds(&self) -> Bounds {
        match self {
            Self::Sure(number) => Bounds::point(*number),
            Self::Random(distribution) => distribution.bounds(),
        }
    }

    /// The length of the total, in bits.
    pub(super) fn total_bits(&self) -> usize {
        match self {
            Self::Sure(_) => 1,
            Self::Random(distribution) => distribution.total_ways().bit_len(),
        }
    }

    pub(super) fn unresolved_share(&self) -> f64 {
        match self {
            Self::Sure(_) => 0.0,
            Self::Random(distribution) => distribution.unresolved_share(),
        }
    }

    /// At most how much memory the value holds.
    pub(super) fn bytes(&self) -> f64 {
        let Self::Random(distribution) = self else {
            return 0.0;
        };
        let row_bytes =
            (count::word_count(distribution.total_ways()) + 1.0) * size_of::<Word>() as f64;
        500.0 + distribution.table().len() as f64 * row_bytes
    }

    /// The operator applied to two independent values.
    pub(super) fn combine(self, op: BinaryOp, other: Self, budget: &Budget) -> Result<Self> {
        if let (Self::Sure(left), Self::Sure(right)) = (&self, &other) {
            return Ok(Self::Sure(op.apply(*left, *right)?));
        }
        budget.spend(COMBINE_WORK)?;
        let left = self.into_distribution(budget)?;
        let right = other.into_distribution(budget)?;
        Ok(left.combine(op, &right, budget)?.into())
    }

    /// `function` applied to two independent values: see [`Distribution::combine_by`].
    pub(super) fn combine_by(
        self,
        other: Self,
        function: impl Fn(i64, i64) -> Result<i64>,
        budget: &Budget,
    ) -> Result<Self> {
        if let (Self::Sure(left), Self::Sure(right)) = (&self, &other) {
            return function(*left, *right).map(Self::Sure);
        }
        budget.spend(COMBINE_WORK)?;
        let left = self.into_distribution(budget)?;
        let right = other.into_distribution(budget)?;
        Ok(left.combine_by(&right, function, budget)?.into())
    }

    pub(super) fn abs(self, budget: &Budget) -> Result<Self> {
        Ok(match self {
            Self::Sure(number) => Self::Sure(number.abs()),
            Self::Random(distribution) => distribution.map(Bounds::abs, budget)?.into(),
        })
    }

    pub(super) fn add_to(
        &self,
        mixture: &mut Mixture,
        weight: Weight<'_>,
        budget: &Budget,
    ) -> Result<()> {
        match self {
            Self::Sure(number) => mixture.add_value(weight, *number, budget),
            Self::Random(distribution) => mixture.add(weight, distribution, budget),
        }
    }

    /// The roll that goes on from each outcome of this one. `then` gets an outcome as a point, and
    /// the unresolved rest as its bounds.
    pub(super) fn and_then(
        self,
        budget: &Budget,
        mut then: impl FnMut(Bounds) -> Result<Self>,
    ) -> Result<Self> {
        let first = match self {
            Self::Sure(number) => return then(Bounds::point(number)),
            Self::Random(first) => first,
        };
        let mut mixture = Mixture::new(budget)?;
        for_each_outcome(&first, budget, |outcome, ways| {
            let weight = Weight::new(ways, first.total_ways());
            then(outcome)?.add_to(&mut mixture, weight, budget)
        })?;
        Ok(mixture.finish(budget)?.into())
    }
}

/// Visits each outcome as a point, with its ways, and last the unresolved rest as its bounds.
pub(super) fn for_each_outcome(
    distribution: &Distribution,
    budget: &Budget,
    visit: impl FnMut(Bounds, &Big) -> Result<()>,
) -> Result<()> {
    let outcome_count = distribution.table().len();
    for_each_stretch(distribution, outcome_count, |index| index, budget, visit)
}

/// Like [`for_each_outcome`], but visits only the least outcome of each stretch of outcomes, with the
/// ways of them all. `edge` gives the index at which a stretch starts, which ends the one before.
pub(super) fn for_each_stretch(
    distribution: &Distribution,
    stretch_count: usize,
    edge: impl Fn(usize) -> usize,
    budget: &Budget,
    mut visit: impl FnMut(Bounds, &Big) -> Result<()>,
) -> Result<()> {
    let table = distribution.table();
    let stretch_work = 60.0 + 3.0 * count::word_count(table.ways());
    budget.forecast_loop(stretch_count, |stretch| {
        budget.spend(stretch_work)?;
        let (start, end) = (edge(stretch), edge(stretch + 1));
        visit(
            Bounds::point(table.value(start)),
            &table.ways_in(start..end),
        )
    })?;
    match distribution.rest() {
        Some(rest) => visit(rest.bounds, &rest.ways),
        None => Ok(()),
    }
}
