//! The joint distribution of several queries about one throw.

use std::ops::Range;

use super::MemberGroup;
use super::query::{PoolQuery, Progress, Scoring, Showing};
use super::selection_fold::SelectionFold;
use super::walk::{self, Fold, Level, Source};
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::states::StateMap;
use crate::error::Result;

/// What is wanted of a throw.
#[derive(Clone, Copy)]
pub(crate) enum Wanted<'a> {
    /// An answer for each query.
    Answers(&'a [PoolQuery]),
    /// Each value that a kept member shows, followed by how many show it, descending.
    Members,
}

/// The ways to get each result, of the throws in which every member is resolved.
pub(super) fn distribution(
    sources: &[Source],
    wanted: Wanted<'_>,
    budget: &Budget,
) -> Result<StateMap<i64>> {
    let Wanted::Answers(queries) = wanted else {
        return walk::results(sources, &MembersFold, budget);
    };
    if let [source] = sources
        && queries.iter().all(PoolQuery::is_plain)
    {
        let merged = Source {
            groups: with_equivalent_faces_merged(&source.groups, queries, budget)?,
            ..source.clone()
        };
        let kept = source.kept.end - source.kept.start;
        return walk::results(&[merged], &PlainFold { queries, kept }, budget);
    }
    walk::results(sources, &SelectionFold::new(sources, queries), budget)
}

/// If every query counts members, faces that lie between the same two targets need not be told
/// apart. Each is replaced by the first value above the target below it.
fn with_equivalent_faces_merged(
    groups: &[MemberGroup],
    queries: &[PoolQuery],
    budget: &Budget,
) -> Result<Vec<MemberGroup>> {
    let Some(targets) = count_targets(queries) else {
        return Ok(groups.to_vec());
    };
    let lowest_face = groups
        .iter()
        .filter_map(|group| group.die.table().values().next())
        .min();
    let representative = |face: i64| {
        let nearest = targets.iter().filter(|&&target| target <= face).max();
        nearest.map(|&target| face.min(target + 1)).or(lowest_face)
    };
    let merged = |group: &MemberGroup| {
        let die = group.die.table().filter_map(representative, budget)?;
        Ok(MemberGroup {
            die: die.into(),
            count: group.count,
        })
    };
    groups.iter().map(merged).collect()
}

/// The targets of all tests, unless something else than a count is wanted.
fn count_targets(queries: &[PoolQuery]) -> Option<Vec<i64>> {
    let mut targets = Vec::new();
    for query in queries {
        match query {
            PoolQuery::Sum(_, Scoring::Hits { success, failure }) => {
                targets.push(success.target);
                targets.extend(failure.map(|test| test.target));
            }
            PoolQuery::Sum(_, Scoring::Among(set)) => {
                let ends = |range: &Bounds| [range.finite_low(), range.finite_high()];
                targets.extend(set.ranges().iter().flat_map(ends).flatten());
            }
            _ => return None,
        }
    }
    Some(targets)
}

/// Plain queries about one source. Its state is the [`Progress`] of each.
struct PlainFold<'a> {
    queries: &'a [PoolQuery],
    /// How many members are kept.
    kept: u64,
}

impl Fold for PlainFold<'_> {
    fn start(&self, start: &mut dyn FnMut(&[i64]) -> Result<()>) -> Result<()> {
        start(&vec![0; Progress::SLOTS * self.queries.len()])
    }

    fn add_level(&self, level: &Level<'_>, state: &mut Vec<i64>, start: usize) -> Result<bool> {
        let showing = Showing {
            value: level.value,
            ranks: level.ranks[0].clone(),
            kept: self.kept,
            is_consecutive: level.is_consecutive,
        };
        for (query, slots) in self
            .queries
            .iter()
            .zip(state[start..].chunks_mut(Progress::SLOTS))
        {
            query.step_in(slots, &showing)?;
        }
        Ok(true)
    }

    fn is_settled(&self, open_ranks: &Range<u64>, value: i64) -> bool {
        self.queries
            .iter()
            .all(|query| query.is_settled(open_ranks, value))
    }

    fn finish(&self, state: &[i64], _: &Budget) -> Result<Option<Vec<i64>>> {
        Ok(Some(
            state.iter().step_by(Progress::SLOTS).copied().collect(),
        ))
    }
}

/// Lists the kept members of one source.
struct MembersFold;

impl Fold for MembersFold {
    fn start(&self, start: &mut dyn FnMut(&[i64]) -> Result<()>) -> Result<()> {
        start(&[])
    }

    fn add_level(&self, level: &Level<'_>, state: &mut Vec<i64>, _: usize) -> Result<bool> {
        let ranks = &level.ranks[0];
        if !ranks.is_empty() {
            state.extend([level.value, (ranks.end - ranks.start) as i64]);
        }
        Ok(true)
    }

    fn is_settled(&self, open_ranks: &Range<u64>, _: i64) -> bool {
        open_ranks.is_empty()
    }

    fn finish(&self, state: &[i64], _: &Budget) -> Result<Option<Vec<i64>>> {
        Ok(Some(state.to_vec()))
    }
}
