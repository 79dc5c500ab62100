//! The joint distribution of several queries about one throw.

use std::ops::Range;

use super::selection_fold::SelectionFold;
use super::walk::{self, PassedValue, Source, WalkFold};
use super::{FoldState, MemberGroup, Query, Scoring, Showing, all_faces, face_count};
use crate::budget::Budget;
use crate::distribution::states::StateMap;
use crate::error::Result;

const WORK_PER_SCORE: f64 = 10.0;

/// What is wanted of a throw.
#[derive(Clone, Copy)]
pub(crate) enum WantedResult<'a> {
    /// An answer for each query.
    Answers(&'a [Query]),
    /// Each value that a kept member shows, followed by how many show it, descending.
    Members,
}

/// The ways to get each result, of the throws in which every member is resolved.
pub(super) fn distribution(
    sources: &[Source],
    wanted: WantedResult<'_>,
    budget: &Budget,
) -> Result<StateMap<i64>> {
    let WantedResult::Answers(queries) = wanted else {
        return walk::results(sources, &MembersFold, budget);
    };
    if let [source] = sources
        && queries.iter().all(Query::is_plain)
    {
        let merged = Source {
            groups: with_equivalent_faces_merged(&source.groups, queries, budget)?,
            ..source.clone()
        };
        let kept = source.kept_count();
        return walk::results(&[merged], &PlainFold { queries, kept }, budget);
    }
    walk::results(sources, &SelectionFold::new(sources, queries), budget)
}

/// The groups with fewer faces. If every query adds up scores, neighbouring faces with equal scores
/// need not be told apart, and each is replaced by the lowest of them.
fn with_equivalent_faces_merged(
    groups: &[MemberGroup],
    queries: &[Query],
    budget: &Budget,
) -> Result<Vec<MemberGroup>> {
    let scorings = queries.iter().map(|query| match query.as_plain_sum() {
        Some((_, scoring)) if *scoring != Scoring::Face => Some(scoring),
        _ => None,
    });
    let Some(scorings) = scorings.collect::<Option<Vec<_>>>() else {
        return Ok(groups.to_vec());
    };
    let face_count = face_count(groups);
    let _lease = budget.lease((face_count * size_of::<i64>()) as f64)?;
    budget.spend(WORK_PER_SCORE * (face_count * scorings.len()) as f64)?;
    let mut lowest_faces = Vec::from_iter(all_faces(groups));
    lowest_faces.sort();
    lowest_faces.dedup_by(|a, b| scorings.iter().all(|score| score.of(*a) == score.of(*b)));

    let representative = |face: i64| {
        let not_above = lowest_faces.partition_point(|&lowest| lowest <= face);
        Some(lowest_faces[not_above - 1])
    };
    let merged = |group: &MemberGroup| {
        let die = group.die.table().filter_map(representative, budget)?;
        Ok(group.with_die(die))
    };
    groups.iter().map(merged).collect()
}

/// The fold for queries that read all of one source. Its state is a [`FoldState`] for each query.
struct PlainFold<'a> {
    queries: &'a [Query],
    /// How many members are kept.
    kept: u64,
}

impl WalkFold for PlainFold<'_> {
    fn start(&self, start: &mut dyn FnMut(&[i64]) -> Result<()>) -> Result<()> {
        start(&vec![0; FoldState::SLOTS * self.queries.len()])
    }

    fn add_value(
        &self,
        passed: &PassedValue<'_>,
        state: &mut Vec<i64>,
        start: usize,
    ) -> Result<bool> {
        let showing = Showing {
            value: passed.value,
            ranks: passed.ranks[0].clone(),
            kept: self.kept,
            second_count: 0,
            is_consecutive: passed.is_consecutive,
        };
        let states = state[start..].chunks_mut(FoldState::SLOTS);
        for (query, slots) in self.queries.iter().zip(states) {
            query.reading.step(slots, &showing)?;
        }
        Ok(true)
    }

    fn is_settled(&self, open_ranks: &Range<u64>, value: i64) -> bool {
        self.queries
            .iter()
            .all(|query| query.reading.is_settled(open_ranks, value))
    }

    fn finish(&self, state: &[i64], _: &Budget) -> Result<Option<Vec<i64>>> {
        let answers = state.iter().step_by(FoldState::SLOTS);
        Ok(Some(answers.copied().collect()))
    }
}

/// The fold that lists the kept members of one source.
struct MembersFold;

impl WalkFold for MembersFold {
    fn start(&self, start: &mut dyn FnMut(&[i64]) -> Result<()>) -> Result<()> {
        start(&[])
    }

    fn add_value(&self, passed: &PassedValue<'_>, state: &mut Vec<i64>, _: usize) -> Result<bool> {
        let ranks = &passed.ranks[0];
        if !ranks.is_empty() {
            state.extend([passed.value, (ranks.end - ranks.start) as i64]);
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
