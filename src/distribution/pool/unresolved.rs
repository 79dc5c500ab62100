//! What is known of a pool that lies in the unresolved rest.

use std::cmp::Reverse;

use super::MemberGroup;
use super::query::{Keep, PoolQuery, overlap};
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::error::Result;

/// More members than any total can hold.
const COUNTLESS: u64 = 1 << 60;
const MOST_SIZES_TRIED: u64 = 100_000;

/// Bounds on the members of a pool.
#[derive(Clone, Debug)]
pub(crate) struct UnresolvedPool {
    members: Vec<(Bounds, u64)>,
    /// There may be any number of further members within these bounds.
    more: Option<Bounds>,
    keep: Keep,
}

impl UnresolvedPool {
    pub(crate) fn new(members: Vec<(Bounds, u64)>) -> Self {
        Self {
            members,
            more: None,
            keep: Keep::All,
        }
    }

    pub(crate) fn of(groups: &[MemberGroup]) -> Self {
        Self::new(
            groups
                .iter()
                .map(|group| (group.die.bounds(), group.count))
                .collect(),
        )
    }

    /// The pool where one member of a group lies in its own rest.
    pub(super) fn with_one_unresolved(groups: &[MemberGroup], group: usize) -> Option<Self> {
        let rest = groups[group]
            .die
            .rest()
            .filter(|_| groups[group].count > 0)?;
        let mut sketch = Self::of(groups);
        sketch.members[group].1 -= 1;
        sketch.members.push((rest.bounds, 1));
        Some(sketch)
    }

    pub(crate) fn with_more(self, more: Bounds) -> Self {
        Self {
            more: Some(more),
            ..self
        }
    }

    pub(crate) fn keeping(self, keep: Keep) -> Self {
        Self { keep, ..self }
    }

    pub(super) fn member_bounds(&self) -> impl Iterator<Item = Bounds> {
        self.members
            .iter()
            .map(|&(bounds, _)| bounds)
            .chain(self.more)
    }

    /// Bounds on a reading of whichever of these sketches holds.
    pub(crate) fn read_any(
        sketches: &[Self],
        reading: PoolQuery,
        budget: &Budget,
    ) -> Result<Option<Bounds>> {
        let all: Result<Vec<_>> = sketches
            .iter()
            .map(|sketch| sketch.read(reading, budget))
            .collect();
        Ok(Bounds::hull_of(all?))
    }

    fn read(&self, reading: PoolQuery, budget: &Budget) -> Result<Bounds> {
        // Once the further members outnumber all else, each one more has the same effect as the
        // last, so the sizes up to there and a countless one bound every size.
        let reach = self.keep.reach()
            + if let PoolQuery::Sum(pick, _) = reading {
                pick.reach()
            } else {
                0
            };
        let size: u64 = self.members.iter().map(|(_, count)| count).sum();
        let settled = if reach == 0 || self.more.is_none() {
            0
        } else {
            reach.saturating_add(size)
        };
        if settled > MOST_SIZES_TRIED {
            return Ok(Bounds::ANY);
        }
        budget.spend((settled + 2) as f64 * (200.0 + 50.0 * self.members.len() as f64))?;
        let sizes = (0..=settled).chain(self.more.map(|_| COUNTLESS));
        Ok(
            Bounds::hull_of(sizes.map(|further| self.read_with(further, reading)))
                .unwrap_or(Bounds::ANY),
        )
    }

    fn read_with(&self, further: u64, reading: PoolQuery) -> Bounds {
        let mut by_low = self.members.clone();
        by_low.extend(self.more.map(|bounds| (bounds, further)));
        let kept = self
            .keep
            .within(0..by_low.iter().map(|(_, count)| count).sum());
        let PoolQuery::Sum(pick, scoring) = reading else {
            return Bounds::new((!kept.is_empty()).into(), (kept.end - kept.start).into());
        };
        // The member of each rank lies between the low bound and the high bound of that rank.
        let mut by_high = by_low.clone();
        by_low.sort_by_key(|(bounds, _)| Reverse(bounds.low));
        by_high.sort_by_key(|(bounds, _)| Reverse(bounds.high));
        let counted = pick.within(kept);
        let (mut lows, mut highs) = (by_low.iter_mut().peekable(), by_high.iter_mut().peekable());
        let (mut rank, mut least, mut most) = (0, 0i128, 0i128);
        while let (Some((low, low_count)), Some((high, high_count))) =
            (lows.peek_mut(), highs.peek_mut())
        {
            let count = (*low_count).min(*high_count);
            let score = scoring.of_bounds(Bounds {
                low: low.low,
                high: high.high,
            });
            let times = i128::from(overlap(&counted, &(rank..rank + count)));
            least = least.saturating_add(times * i128::from(score.low));
            most = most.saturating_add(times * i128::from(score.high));
            (rank, *low_count, *high_count) =
                (rank + count, *low_count - count, *high_count - count);
            lows.next_if(|(_, count)| *count == 0);
            highs.next_if(|(_, count)| *count == 0);
        }
        Bounds::new(least, most)
    }
}
