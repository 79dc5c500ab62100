//! The joint distribution of several queries about one throw.
//!
//! The walk goes down through the values and decides how many members show each. Throws that agree
//! so far on every query are merged, so the cost follows the number of different answers, and not
//! the number of combinations.

use std::ops::Range;

use super::descent::{Stop, stops, ways_to_show};
use super::query::{PoolQuery, Progress, Scoring, Showing};
use super::{MemberGroup, product_of_powers, size};
use crate::budget::Budget;
use crate::count::{self, Big};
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
    groups: &[MemberGroup],
    kept: Range<u64>,
    wanted: Wanted<'_>,
    budget: &Budget,
) -> Result<StateMap<i64>> {
    let mut results = StateMap::new(budget)?;
    if groups.iter().any(|group| group.die.table().len() == 0) {
        return Ok(results);
    }
    let bits = groups
        .iter()
        .map(|group| count::log2(group.die.table().ways()) * group.count as f64);
    budget.words_for_bits(bits.sum())?;
    let groups = with_equivalent_faces_merged(groups, wanted, budget)?;
    JointWalk {
        groups: &groups,
        kept,
        wanted,
        results: &mut results,
        budget,
    }
    .run()?;
    Ok(results)
}

/// If every query counts members, faces that lie between the same two targets need not be told
/// apart. Each is replaced by the first value above the target below it.
fn with_equivalent_faces_merged(
    groups: &[MemberGroup],
    wanted: Wanted<'_>,
    budget: &Budget,
) -> Result<Vec<MemberGroup>> {
    let Some(targets) = count_targets(wanted) else {
        return Ok(groups.to_vec());
    };
    let lowest_face = groups.iter().map(|group| group.die.table().value(0)).min();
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
fn count_targets(wanted: Wanted<'_>) -> Option<Vec<i64>> {
    let Wanted::Answers(queries) = wanted else {
        return None;
    };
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
            PoolQuery::Sum(_, Scoring::Face) | PoolQuery::Matches | PoolQuery::Run => return None,
        }
    }
    Some(targets)
}

/// A state lists: for each group, the members not placed yet; the number of members above the
/// current value; and then each query's [`Progress`], or the members so far.
struct JointWalk<'a> {
    groups: &'a [MemberGroup],
    kept: Range<u64>,
    wanted: Wanted<'a>,
    results: &'a mut StateMap<i64>,
    budget: &'a Budget,
}

/// A stop, with its place among the stops at the same value.
struct Pass {
    stop: Stop,
    face_ways: Big,
    is_first_of_value: bool,
    is_last_of_value: bool,
    is_consecutive: bool,
}

impl JointWalk<'_> {
    fn run(mut self) -> Result<()> {
        let budget = self.budget;
        let (stops, _lease) = stops(self.groups, budget)?;
        let mut open = StateMap::starting_at(&self.first_state(), budget)?;
        let mut stops_left = stops.len();
        let mut previous_value = None;
        for at_value in stops.chunk_by(|a, b| a.value == b.value) {
            for (index, &stop) in at_value.iter().enumerate() {
                let pass = Pass {
                    stop,
                    face_ways: self.groups[stop.group].die.table().ways_at(stop.index),
                    is_first_of_value: index == 0,
                    is_last_of_value: index + 1 == at_value.len(),
                    is_consecutive: previous_value == Some(stop.value + 1),
                };
                stops_left -= 1;
                let similar_passes = self.similar_passes(stops_left, stop.value);
                open = open.advance(similar_passes, budget, |state, ways, next| {
                    self.step(&pass, state, ways, next)
                })?;
            }
            previous_value = Some(at_value[0].value);
        }
        // Only the throw of no members at all is still open.
        open.for_each(budget, |state, ways| self.finish(state, ways))
    }

    fn first_state(&self) -> Vec<i64> {
        let mut state: Vec<_> = self.groups.iter().map(|group| group.count as i64).collect();
        state.push(0);
        if let Wanted::Answers(queries) = self.wanted {
            state.resize(state.len() + 2 * queries.len(), 0);
        }
        state
    }

    /// How many of the passes after the one at `value` will cost about as much as it does.
    fn similar_passes(&self, stops_left: usize, value: i64) -> usize {
        let [group] = self.groups else {
            // The open states get fewer as each group runs out of faces.
            return stops_left / 2;
        };
        // With one group they hardly get fewer, until the values that no query looks at.
        let table = group.die.table();
        let all_ranks = 0..self.kept.end - self.kept.start;
        if !self.is_settled(&all_ranks, table.value(0)) {
            // The last stop has no choice to make.
            return stops_left.saturating_sub(1);
        }
        (0..table.count_below(value))
            .rev()
            .take_while(|&index| !self.is_settled(&all_ranks, table.value(index)))
            .count()
    }

    /// Decides how many of a group's members that are not placed yet show the stop's value.
    fn step(
        &mut self,
        pass: &Pass,
        state: &[i64],
        ways: Big,
        next: &mut StateMap<i64>,
    ) -> Result<()> {
        let Stop {
            value,
            group,
            index,
        } = pass.stop;
        if pass.is_first_of_value && self.is_settled(&self.open_ranks(state), value) {
            return self.finish_with_any_faces(state, ways, value);
        }
        let unplaced = state[group] as u64;
        let mut successor = Vec::with_capacity(state.len() + 2);
        if index == 0 {
            let ways = ways * self.budget.power(&pass.face_ways, unplaced)?;
            self.place(pass, state, unplaced, &mut successor)?;
            return self.add(pass, &successor, ways, next);
        }
        for (showing, ways) in ways_to_show(ways, unplaced, &pass.face_ways) {
            self.place(pass, state, showing, &mut successor)?;
            self.add(pass, &successor, ways, next)?;
        }
        Ok(())
    }

    /// Writes the state after so many more members show the stop's value.
    fn place(
        &self,
        pass: &Pass,
        state: &[i64],
        showing: u64,
        successor: &mut Vec<i64>,
    ) -> Result<()> {
        successor.clear();
        successor.extend_from_slice(state);
        successor[pass.stop.group] -= showing as i64;
        if pass.is_last_of_value {
            self.fold_value(pass, successor)
        } else {
            Ok(())
        }
    }

    /// Moves every query past the value, now that it is known how many members show it.
    fn fold_value(&self, pass: &Pass, state: &mut Vec<i64>) -> Result<()> {
        let groups = self.groups.len();
        let unplaced: i64 = state[..groups].iter().sum();
        let first_rank = self.open_ranks(state).start;
        state[groups] = size(self.groups) as i64 - unplaced;
        let open_ranks = self.open_ranks(state);
        let showing = Showing {
            value: pass.stop.value,
            ranks: first_rank..open_ranks.start,
            kept: open_ranks.end,
            is_consecutive: pass.is_consecutive,
        };
        match self.wanted {
            Wanted::Answers(queries) => {
                for (query, [answer, run]) in
                    queries.iter().zip(state[groups + 1..].as_chunks_mut().0)
                {
                    let progress = query.step(
                        Progress {
                            answer: *answer,
                            run: *run,
                        },
                        &showing,
                    )?;
                    *answer = progress.answer;
                    *run = progress.run;
                }
            }
            Wanted::Members if showing.ranks.is_empty() => {}
            Wanted::Members => {
                state.extend([showing.value, (showing.ranks.end - first_rank) as i64])
            }
        }
        Ok(())
    }

    /// The ranks among the kept members that no value has been folded into yet.
    fn open_ranks(&self, state: &[i64]) -> Range<u64> {
        let folded = state[self.groups.len()] as u64;
        folded.clamp(self.kept.start, self.kept.end) - self.kept.start
            ..self.kept.end - self.kept.start
    }

    fn is_settled(&self, open_ranks: &Range<u64>, value: i64) -> bool {
        match self.wanted {
            Wanted::Answers(queries) => queries
                .iter()
                .all(|query| query.is_settled(open_ranks, value)),
            Wanted::Members => open_ranks.is_empty(),
        }
    }

    fn add(
        &mut self,
        pass: &Pass,
        state: &[i64],
        ways: Big,
        next: &mut StateMap<i64>,
    ) -> Result<()> {
        let are_all_placed = state[..self.groups.len()]
            .iter()
            .all(|&unplaced| unplaced == 0);
        if pass.is_last_of_value && are_all_placed {
            self.finish(state, ways)
        } else {
            next.add(state, ways, self.budget)
        }
    }

    /// The members that are not placed yet may show `value` or anything less.
    fn finish_with_any_faces(&mut self, state: &[i64], ways: Big, value: i64) -> Result<()> {
        let ways_up_to_value = |group: &MemberGroup| {
            let table = group.die.table();
            table.ways_in(0..table.count_below(value + 1))
        };
        let face_ways: Vec<_> = self.groups.iter().map(ways_up_to_value).collect();
        let unplaced = state.iter().map(|&unplaced| unplaced as u64);
        let throws = product_of_powers(face_ways.iter().zip(unplaced), self.budget)?;
        self.finish(state, self.budget.product(&ways, &throws)?)
    }

    fn finish(&mut self, state: &[i64], ways: Big) -> Result<()> {
        let folds = &state[self.groups.len() + 1..];
        match self.wanted {
            Wanted::Answers(_) => {
                let answers: Vec<_> = folds.iter().step_by(2).copied().collect();
                self.results.add(&answers, ways, self.budget)
            }
            Wanted::Members => self.results.add(folds, ways, self.budget),
        }
    }
}
