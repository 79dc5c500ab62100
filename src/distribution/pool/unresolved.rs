//! What is known of a pool that lies in the unresolved rest.

use std::cmp::Reverse;
use std::ops::Range;

use super::keep::{Keep, overlap};
use super::{MemberGroup, Query, Reading, Scoring};
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::BinaryOp;
use crate::error::Result;

/// A number that stands for infinitely many members: more than any total can hold.
const INFINITELY_MANY: u64 = 1 << 60;
/// A query that would need more sizes of pool than this to be tried is given no bounds.
const MAX_SIZES_TRIED: u64 = 100_000;

/// Bounds on the members of a pool.
#[derive(Clone, Debug)]
pub(crate) struct UnresolvedPool {
    groups: Vec<BoundedGroup>,
    /// The bounds of any number of further members, if there may be some.
    more: Option<Bounds>,
    keep: Keep,
}

/// A number of members, of which only their bounds are known.
#[derive(Clone, Copy, Debug)]
struct BoundedGroup {
    bounds: Bounds,
    count: u64,
}

impl UnresolvedPool {
    /// A pool from pairs of bounds and the number of members within them.
    pub(crate) fn new(members: Vec<(Bounds, u64)>) -> Self {
        let groups = members
            .into_iter()
            .map(|(bounds, count)| BoundedGroup { bounds, count });
        Self {
            groups: groups.collect(),
            more: None,
            keep: Keep::All,
        }
    }

    /// The pool in which each member may be anything that its die can show.
    pub(crate) fn of(groups: &[MemberGroup]) -> Self {
        let members = groups.iter().map(|group| (group.die.bounds(), group.count));
        Self::new(members.collect())
    }

    /// The pool in which one member of a group lies in its die's rest; `None` if none can.
    pub(super) fn with_one_unresolved(groups: &[MemberGroup], group: usize) -> Option<Self> {
        let rest = groups[group].die.rest()?;
        let other_members = groups[group].count.checked_sub(1)?;
        let mut pool = Self::of(groups);
        pool.groups[group].count = other_members;
        pool.groups.push(BoundedGroup {
            bounds: rest.bounds,
            count: 1,
        });
        Some(pool)
    }

    /// The pool with any number of further members within the bounds `more`.
    pub(crate) fn with_more(self, more: Bounds) -> Self {
        Self {
            more: Some(more),
            ..self
        }
    }

    pub(crate) fn keeping(self, keep: Keep) -> Self {
        Self { keep, ..self }
    }

    /// The bounds of each kind of member.
    pub(super) fn member_bounds(&self) -> impl Iterator<Item = Bounds> {
        let known = self.groups.iter().map(|group| group.bounds);
        known.chain(self.more)
    }

    /// Bounds on the answer to a query, for any of these pools; `None` if there are none.
    pub(crate) fn read_any(
        pools: &[Self],
        query: &Query,
        budget: &Budget,
    ) -> Result<Option<Bounds>> {
        let mut answers = Vec::with_capacity(pools.len());
        for pool in pools {
            answers.push(pool.answer(query, budget)?);
        }
        Ok(Bounds::hull_of(answers))
    }

    /// Bounds on the answer to a query, whatever the number of further members.
    fn answer(&self, query: &Query, budget: &Budget) -> Result<Bounds> {
        let max_further = self.further_members_to_try(query);
        if max_further > MAX_SIZES_TRIED {
            return Ok(Bounds::ANY);
        }
        budget.spend((max_further + 2) as f64 * self.cost_per_size())?;
        let mut answer = self.answer_with(0, query);
        for further in 1..=max_further {
            answer = answer.hull(self.answer_with(further, query));
        }
        if self.more.is_some() {
            answer = answer.hull(self.answer_with(INFINITELY_MANY, query));
        }
        Ok(answer)
    }

    /// Up to how many further members must be tried, besides infinitely many. Once they outnumber
    /// the known ones and the ranks that the keeps reach, each one more has the same effect as the
    /// last.
    fn further_members_to_try(&self, query: &Query) -> u64 {
        let query_reach = query.as_plain_sum().map_or(0, |(keep, _)| keep.reach());
        let reach = self.keep.reach() + query_reach;
        if reach == 0 || self.more.is_none() {
            return 0;
        }
        reach.saturating_add(size(&self.groups))
    }

    fn cost_per_size(&self) -> f64 {
        200.0 + 50.0 * self.groups.len() as f64
    }

    /// Bounds on the answer to a query, if there are exactly `further` further members.
    fn answer_with(&self, further: u64, query: &Query) -> Bounds {
        let mut groups = self.groups.clone();
        let count = further;
        groups.extend(self.more.map(|bounds| BoundedGroup { bounds, count }));
        let kept = self.keep.within(0..size(&groups));
        let kept_count = i128::from(kept.end - kept.start);
        // A selection may hold any number of members up to this one.
        let most_selected = kept_count * i128::from(query.selection.most_copies());
        match &query.reading {
            Reading::Sum(keep, scoring) if query.is_plain() => {
                ranked_sum(groups, keep.within(kept), scoring)
            }
            Reading::Sum(_, scoring) => {
                let member = Bounds::hull_of(self.member_bounds());
                let member = member.filter(|_| !query.selection.has_other_values());
                let score = scoring.of_bounds(member.unwrap_or(Bounds::ANY));
                score.apply(BinaryOp::Multiply, Bounds::new(0, most_selected))
            }
            Reading::Fold { fold, .. } if query.is_plain() => (fold.bounds)(kept_count),
            Reading::Fold { fold, .. } => fold.bounds_up_to(most_selected),
            Reading::ThrowNumber => Bounds::ANY,
        }
    }
}

fn size(groups: &[BoundedGroup]) -> u64 {
    groups.iter().map(|group| group.count).sum()
}

/// Bounds on the sum of the scores of the members with these ranks.
///
/// The member of rank r is at least the rth highest low bound, and at most the rth highest high
/// bound. So this merges the two orders, a run of ranks with the same two bounds at a time.
fn ranked_sum(groups: Vec<BoundedGroup>, ranks: Range<u64>, scoring: &Scoring) -> Bounds {
    let mut by_low = groups.clone();
    let mut by_high = groups;
    by_low.sort_by_key(|group| Reverse(group.bounds.low));
    by_high.sort_by_key(|group| Reverse(group.bounds.high));
    let mut lows = by_low.into_iter().peekable();
    let mut highs = by_high.into_iter().peekable();

    let mut rank = 0;
    let mut least_sum: i128 = 0;
    let mut greatest_sum: i128 = 0;
    while let (Some(low), Some(high)) = (lows.peek_mut(), highs.peek_mut()) {
        let run = low.count.min(high.count);
        let score = scoring.of_bounds(Bounds {
            low: low.bounds.low,
            high: high.bounds.high,
        });
        let counted = i128::from(overlap(&ranks, &(rank..rank + run)));
        least_sum = least_sum.saturating_add(counted * i128::from(score.low));
        greatest_sum = greatest_sum.saturating_add(counted * i128::from(score.high));
        rank += run;
        low.count -= run;
        high.count -= run;
        lows.next_if(|group| group.count == 0);
        highs.next_if(|group| group.count == 0);
    }
    Bounds::new(least_sum, greatest_sum)
}
