//! What an expression comes to. Inside a `let` most are plain numbers, which need no table.

use crate::budget::Budget;
use crate::count::Big;
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::mixture::Mixture;
use crate::distribution::operator::BinaryOp;
use crate::error::Result;

#[derive(Clone, Debug)]
pub(super) enum Value {
    Sure(i64),
    Random(Box<Distribution>),
}

impl From<Distribution> for Value {
    fn from(distribution: Distribution) -> Self {
        match distribution.table().bounds() {
            Some(only) if distribution.total_ways().is_one() => Self::Sure(only.low),
            _ => Self::Random(Box::new(distribution)),
        }
    }
}

impl Value {
    /// A number of which only the bounds are known.
    pub(super) fn within(bounds: Bounds, budget: &Budget) -> Result<Self> {
        Ok(match bounds.as_point() {
            Some(value) => Self::Sure(value),
            None => Distribution::unknown(bounds, budget)?.into(),
        })
    }

    pub(super) fn into_distribution(self, budget: &Budget) -> Result<Distribution> {
        match self {
            Self::Sure(value) => Distribution::sure(value, budget),
            Self::Random(distribution) => Ok(*distribution),
        }
    }

    pub(super) fn bounds(&self) -> Bounds {
        match self {
            Self::Sure(value) => Bounds::point(*value),
            Self::Random(distribution) => distribution.bounds(),
        }
    }

    pub(super) fn combine(self, operator: BinaryOp, other: Self, budget: &Budget) -> Result<Self> {
        if let (Self::Sure(a), Self::Sure(b)) = (&self, &other) {
            return Ok(Self::Sure(operator.apply(*a, *b)?));
        }
        budget.spend(500.0)?;
        Ok(self
            .into_distribution(budget)?
            .combine(operator, &other.into_distribution(budget)?, budget)?
            .into())
    }

    pub(super) fn map(self, change: impl Fn(Bounds) -> Bounds, budget: &Budget) -> Result<Self> {
        Ok(match self {
            Self::Sure(value) => Self::Sure(change(Bounds::point(value)).low),
            Self::Random(distribution) => distribution.map(change, budget)?.into(),
        })
    }

    pub(super) fn add_to(&self, mixture: &mut Mixture, ways: &Big, budget: &Budget) -> Result<()> {
        match self {
            Self::Sure(value) => mixture.add_value(ways, *value, budget),
            Self::Random(distribution) => mixture.add(ways, distribution, budget),
        }
    }
}
