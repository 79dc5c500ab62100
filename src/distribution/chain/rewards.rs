//! What the steps of a chain add up, and bounds on those sums.

use super::Row;
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::BinaryOp;
use crate::distribution::records::Records;
use crate::error::Result;

/// The kind of a chain's rewards. In both, 0 is the reward that adds nothing.
pub(crate) enum Rewards {
    Numbers,
    /// Indices of records in this list, which add up field by field.
    Records(Records),
}

impl Rewards {
    pub(crate) fn sum(&self, a: i64, b: i64, budget: &Budget) -> Result<i64> {
        match self {
            Self::Records(records) if a != 0 && b != 0 => records.sum(a, b, budget),
            Self::Numbers | Self::Records(_) => BinaryOp::Add.apply(a, b),
        }
    }

    /// Replaces `rewarded` by each of the `sums` plus `reward`.
    #[inline]
    pub(super) fn add_to_each(
        &self,
        sums: impl Iterator<Item = i64>,
        reward: i64,
        rewarded: &mut Vec<i64>,
        budget: &Budget,
    ) -> Result<()> {
        rewarded.clear();
        for sum in sums {
            rewarded.push(self.sum(sum, reward, budget)?);
        }
        Ok(())
    }

    /// Bounds on the results of `sums` with `more` still to come. Records have none.
    pub(super) fn bounds_after(&self, sums: Bounds, more: Bounds) -> Bounds {
        match self {
            Self::Numbers => sums.apply(BinaryOp::Add, more),
            Self::Records(_) => Bounds::ANY,
        }
    }
}

/// Bounds on the sum of the rewards still to come, from any state of a complete chain of numbers.
pub(super) fn future_of(rows: &[Option<Row>]) -> Bounds {
    let mut last_steps = None;
    let mut other_steps = Bounds::point(0);
    for row in rows.iter().flatten() {
        last_steps = Bounds::hull_of(last_steps.into_iter().chain(row.rest));
        for (step, _) in &row.transitions {
            let reward = Bounds::point(step.reward);
            match step.next {
                Some(_) => other_steps = other_steps.hull(reward),
                None => last_steps = Bounds::hull_of(last_steps.into_iter().chain([reward])),
            }
        }
    }
    let on_the_way = other_steps.apply(BinaryOp::Multiply, Bounds::at_least(0));
    last_steps
        .unwrap_or(Bounds::ANY)
        .apply(BinaryOp::Add, on_the_way)
}

/// What is known of the sums of the rewards with which a state is reached.
#[derive(Clone, Copy)]
pub(super) struct ReachingSums {
    bounds: Bounds,
    /// There are at least this many different sums.
    pub(super) fewest: usize,
}

impl ReachingSums {
    fn union(self, other: Self) -> Self {
        let with_ends_of = |own: Self, other: Self| {
            own.fewest
                + usize::from(other.bounds.low < own.bounds.low)
                + usize::from(other.bounds.high > own.bounds.high.max(other.bounds.low))
        };
        Self {
            bounds: self.bounds.hull(other.bounds),
            fewest: if self.bounds.overlaps(other.bounds) {
                with_ends_of(self, other).max(with_ends_of(other, self))
            } else {
                self.fewest + other.fewest
            },
        }
    }
}

/// The sums that reach each state of a chain without cycles, and bounds on its results. `order` is
/// topological. Nothing is known of records but that there is one.
pub(super) fn reaching_sums(
    rows: &[Option<Row>],
    order: &[usize],
    rewards: &Rewards,
) -> (Vec<Option<ReachingSums>>, Option<Bounds>) {
    let mut reaching = vec![None::<ReachingSums>; rows.len()];
    reaching[0] = Some(ReachingSums {
        bounds: Bounds::point(0),
        fewest: 1,
    });
    let mut results = None;
    for &state in order {
        let (Some(own), Some(row)) = (reaching[state], &rows[state]) else {
            continue;
        };
        let after = |more| rewards.bounds_after(own.bounds, more);
        results = Bounds::hull_of(results.into_iter().chain(row.rest.map(after)));
        for (step, _) in &row.transitions {
            let bounds = after(Bounds::point(step.reward));
            let sums = ReachingSums { bounds, ..own };
            match step.next {
                Some(next) => {
                    reaching[next] = Some(reaching[next].map_or(sums, |other| other.union(sums)));
                }
                None => results = Bounds::hull_of(results.into_iter().chain([bounds])),
            }
        }
    }
    (reaching, results)
}
