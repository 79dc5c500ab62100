//! The fold for queries about selections, and about several pools at once.
//!
//! A pool of records is walked in the order of one of its fields. A query that needs another order
//! tallies the values that it reads, and is answered from those at the end.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

use super::running_sum::RunningSum;
use super::selection::{Selection, tally};
use super::set_sizes::SetSizeQuery;
use super::stages::Stages;
use super::walk::{PassedValue, Source, WalkFold};
use super::{FoldState, Keep, Query, Reading, Scoring, Showing, all_faces};
use crate::budget::Budget;
use crate::distribution::operator::in_range;
use crate::distribution::records::FieldReader;
use crate::error::Result;

/// The cost of answering one query from the tallies.
const TALLY_WORK: f64 = 300.0;

/// What is read of each member of a source: a field, or with `None` the member itself.
type WalkKey = Option<FieldReader>;

/// The fold for any queries. Its state has a slot for each stage, then the [`FoldState`] of each
/// query, and then the slots of the tallies and of the sizes of sets.
pub(super) struct SelectionFold<'a> {
    /// For each source, what it is walked by.
    order: Vec<WalkKey>,
    stages: Stages,
    methods: Vec<QueryMethod<'a>>,
    tallies: Vec<Tally>,
    /// How many slots follow those of the queries.
    extra_slots: usize,
    running_sum: Option<RunningSum>,
    /// Room for the counts of the stages.
    counts: RefCell<Vec<u64>>,
}

/// How one query is answered.
enum QueryMethod<'a> {
    /// A reading of all the members of one stage, and perhaps of a second stage.
    Stages(usize, Option<usize>, Reading),
    /// A sum over this source, for which no order matters.
    Score(usize, &'a Scoring),
    /// An answer at the end, from the tally of each source that the query reads.
    AtEnd(&'a Query, Vec<usize>),
    /// A query about the sizes of one stage's sets, whose slots start at this extra slot.
    SetSizes(usize, SetSizeQuery, usize),
}

/// How many members of a source have each value of a key.
struct Tally {
    source: usize,
    key: WalkKey,
    /// The members that the tally keeps. It forgets the others, so that more states are equal.
    keep: Keep,
    /// For each value: the index of its slot among the extra slots, and a face that has it.
    slots: BTreeMap<i64, (usize, i64)>,
}

impl<'a> SelectionFold<'a> {
    pub(super) fn new(sources: &[Source], queries: &'a [Query]) -> Self {
        let ordered = queries.iter().filter(|query| plain_score(query).is_none());
        let all_uses: Vec<_> = ordered.flat_map(|query| uses_of(query).0).collect();
        // The key with the most values would cost the most to tally.
        let order_of = |(index, source): (usize, &Source)| {
            let uses = all_uses.iter().filter(|(used, _)| *used == index);
            let widest = uses.max_by_key(|(_, key)| faces_by_value(source, key).len());
            widest.and_then(|(_, key)| key.clone())
        };

        let mut fold = Self {
            order: sources.iter().enumerate().map(order_of).collect(),
            stages: Stages::new(sources.iter().map(Source::kept_count).collect()),
            methods: Vec::new(),
            tallies: Vec::new(),
            extra_slots: 0,
            running_sum: None,
            counts: RefCell::default(),
        };
        for query in queries {
            let method = fold.method_for(query, sources);
            fold.methods.push(method);
        }
        // With one pool a running sum merges few states, as the other slots tend to fix the answer.
        // With guesses, a state's ways could exceed those of all throws, and overflow their digit.
        if sources.len() > 1 && fold.stages.guesses().next().is_none() {
            fold.running_sum = fold.widest_running_sum(sources);
        }
        fold
    }

    /// Of the answers that can be a [`RunningSum`], the one that can grow highest.
    fn widest_running_sum(&self, sources: &[Source]) -> Option<RunningSum> {
        let members = self.stages.largest_size();
        let methods = self.methods.iter().enumerate();
        let sums = methods.filter_map(|(index, method)| {
            let highest_score = match method {
                QueryMethod::Stages(.., Reading::Fold { fold, .. }) if fold.is_running_count => 1,
                QueryMethod::Stages(.., Reading::Sum(_, scoring)) => {
                    self.highest_score(scoring, sources)?
                }
                _ => return None,
            };
            Some(RunningSum {
                slot: self.start_of(index),
                result_index: index,
                highest: members.saturating_mul(highest_score),
            })
        });
        sums.max_by_key(|sum| sum.highest)
    }

    /// The highest score of any face. `None` if a score is negative, or the scores lie so far apart
    /// that few sums can be made.
    fn highest_score(&self, scoring: &Scoring, sources: &[Source]) -> Option<u64> {
        let mut highest = 0;
        let mut face_count = 0;
        for (source, key) in sources.iter().zip(&self.order) {
            for &value in faces_by_value(source, key).keys() {
                highest = highest.max(u64::try_from(scoring.of(value)).ok()?);
                face_count += 1;
            }
        }
        (highest <= 2 * face_count).then_some(highest)
    }

    /// Chooses how `query` is answered, and adds the stages or tallies that this needs.
    fn method_for(&mut self, query: &'a Query, sources: &[Source]) -> QueryMethod<'a> {
        // Records have no keeps, so every member of such a source counts.
        if let Some((source, scoring)) = plain_score(query)
            && self.order[source].is_some()
        {
            return QueryMethod::Score(source, scoring);
        }
        if let Some(method) = self.method_for_set_sizes(query, sources) {
            return method;
        }
        let (uses, reads_whole_pools) = uses_of(query);
        if !reads_whole_pools || uses.iter().any(|(source, key)| *key != self.order[*source]) {
            let tally_for = |(source, key): &(usize, WalkKey)| {
                let is_only_key = uses
                    .iter()
                    .all(|(other, other_key)| other != source || other_key == key);
                self.add_tally(
                    sources,
                    *source,
                    key.clone().filter(|_| is_only_key),
                    read_members(query),
                )
            };
            return QueryMethod::AtEnd(query, uses.iter().map(tally_for).collect());
        }
        let stage = self.stages.add(&query.selection);
        let second = query.second_pool().map(|second| self.stages.add(second));
        match &query.reading {
            Reading::Sum(keep, scoring) => QueryMethod::Stages(
                self.stages.add_keep(stage, *keep),
                None,
                Reading::Sum(Keep::All, scoring.clone()),
            ),
            reading => QueryMethod::Stages(stage, second, reading.clone()),
        }
    }

    /// The method for a query about the sizes of sets whose values come in the order of the walk.
    fn method_for_set_sizes(
        &mut self,
        query: &Query,
        sources: &[Source],
    ) -> Option<QueryMethod<'a>> {
        let (selection, input) = query.selection.split_at_set_sizes()?;
        let mut uses = Vec::new();
        let is_in_order = input.add_uses(&mut uses)
            && uses.iter().all(|(source, key)| *key == self.order[*source]);
        if !is_in_order || query.second_pool().is_some() {
            return None;
        }
        let stage = self.stages.add(input);
        let value_count =
            |(source, key): &(usize, WalkKey)| faces_by_value(&sources[*source], key).len() as u64;
        let most_sets = (self.stages.most_members(stage)).min(uses.iter().map(value_count).sum());
        let reading = query.reading.clone();
        let of_sizes = SetSizeQuery::new(Query { selection, reading }, most_sets);
        let first_slot = self.extra_slots;
        self.extra_slots += of_sizes.slot_count();
        Some(QueryMethod::SetSizes(stage, of_sizes, first_slot))
    }

    /// Adds a tally, unless there is an equal one. Returns its index.
    fn add_tally(&mut self, sources: &[Source], source: usize, key: WalkKey, keep: Keep) -> usize {
        let is_equal =
            |tally: &Tally| tally.source == source && tally.key == key && tally.keep == keep;
        if let Some(equal) = self.tallies.iter().position(is_equal) {
            return equal;
        }
        let faces = faces_by_value(&sources[source], &key).into_iter();
        let first_slot = self.extra_slots;
        self.extra_slots += faces.len();
        let slots = faces
            .zip(first_slot..)
            .map(|((value, face), slot)| (value, (slot, face)));
        self.tallies.push(Tally {
            source,
            key,
            keep,
            slots: slots.collect(),
        });
        self.tallies.len() - 1
    }

    /// Where the slots of the query at this index start. The extra slots come after the last.
    fn start_of(&self, query: usize) -> usize {
        self.stages.len() + FoldState::SLOTS * query
    }

    fn add_to_tally(&self, tally: &Tally, value: i64, count: u64, state: &mut [i64]) {
        if count == 0 {
            return;
        }
        let counts = &mut state[self.start_of(self.methods.len())..];
        counts[tally.slots[&value].0] += count as i64;
        let mut keep_first = |slots: &mut dyn Iterator<Item = &(usize, i64)>, kept: u64| {
            let mut room = kept as i64;
            for &(slot, _) in slots {
                counts[slot] = counts[slot].min(room);
                room -= counts[slot];
            }
        };
        match tally.keep {
            Keep::Highest(kept) => keep_first(&mut tally.slots.values().rev(), kept),
            Keep::Lowest(kept) => keep_first(&mut tally.slots.values(), kept),
            Keep::All | Keep::Without { .. } | Keep::Nth(_) => {}
        }
    }

    /// Rebuilds the members from the counts of these `tallies` in `state`, and answers `query`.
    fn answer_from_tallies(&self, query: &Query, tallies: &[usize], state: &[i64]) -> Result<i64> {
        let counts = &state[self.start_of(self.methods.len())..];
        let mut pools = vec![Vec::new(); self.order.len()];
        for Tally { source, slots, .. } in tallies.iter().map(|&index| &self.tallies[index]) {
            let slots = slots.values();
            pools[*source] = tally(slots.map(|&(slot, face)| (face, counts[slot] as u64)));
        }
        query.answer_for(&Vec::from_iter(pools.iter().map(Vec::as_slice)))
    }
}

impl WalkFold for SelectionFold<'_> {
    fn start(&self, start: &mut dyn FnMut(&[i64]) -> Result<()>) -> Result<()> {
        let mut state = vec![0; self.start_of(self.methods.len()) + self.extra_slots];
        // The guesses turn like the wheels of an odometer.
        'guesses: loop {
            start(&state)?;
            for (slot, highest) in self.stages.guesses() {
                if state[slot] < highest as i64 {
                    state[slot] += 1;
                    continue 'guesses;
                }
                state[slot] = 0;
            }
            return Ok(());
        }
    }

    fn value_of(&self, source: usize, face: i64) -> i64 {
        read(&self.order[source], face)
    }

    fn add_face(&self, source: usize, face: i64, showing: u64, state: &mut [i64]) -> Result<()> {
        for (index, method) in self.methods.iter().enumerate() {
            if let QueryMethod::Score(scored, scoring) = method
                && *scored == source
            {
                let sum = &mut state[self.start_of(index)];
                let gain = i128::from(showing) * i128::from(scoring.of(face));
                *sum = in_range(i128::from(*sum) + gain)?;
            }
        }
        for tally in &self.tallies {
            if tally.source == source && tally.key != self.order[source] {
                self.add_to_tally(tally, read(&tally.key, face), showing, state);
            }
        }
        Ok(())
    }

    fn add_value(
        &self,
        passed: &PassedValue<'_>,
        state: &mut Vec<i64>,
        start: usize,
    ) -> Result<bool> {
        let state = &mut state[start..];
        let counts = &mut *self.counts.borrow_mut();
        if !self.stages.count(passed, state, counts) {
            return Ok(false);
        }
        for (index, method) in self.methods.iter().enumerate() {
            if let QueryMethod::Stages(first, second, reading) = method {
                let showing = Showing {
                    value: passed.value,
                    ranks: 0..counts[*first],
                    kept: counts[*first],
                    second_count: second.map_or(0, |second| counts[second] as i64),
                    is_consecutive: passed.is_consecutive,
                };
                reading.step(&mut state[self.start_of(index)..], &showing)?;
            } else if let QueryMethod::SetSizes(stage, query, first_slot) = method {
                let start = self.start_of(self.methods.len()) + first_slot;
                query.add_set(counts[*stage], &mut state[start..])?;
            }
        }
        for tally in &self.tallies {
            if tally.key == self.order[tally.source] {
                self.add_to_tally(tally, passed.value, counts[tally.source], state);
            }
        }
        Ok(true)
    }

    fn is_settled(&self, _: &Range<u64>, _: i64) -> bool {
        false
    }

    fn is_final(&self, state: &[i64]) -> bool {
        let is_final = |method: &QueryMethod<'_>| match method {
            QueryMethod::Stages(stage, None, Reading::Sum(..)) => {
                self.stages.is_exhausted(*stage, state)
            }
            _ => false,
        };
        // A guess is not known to be right before the last value.
        self.methods.iter().all(is_final) && self.stages.guesses().next().is_none()
    }

    fn running_sum(&self) -> Option<RunningSum> {
        self.running_sum
    }

    fn finish(&self, state: &[i64], budget: &Budget) -> Result<Option<Vec<i64>>> {
        if self.stages.guesses().any(|(slot, _)| state[slot] > 0) {
            return Ok(None);
        }
        let mut answers = Vec::new();
        for (index, method) in self.methods.iter().enumerate() {
            answers.push(match method {
                QueryMethod::AtEnd(query, tallies) => {
                    budget.spend(TALLY_WORK + size_of_val(state) as f64)?;
                    self.answer_from_tallies(query, tallies, state)?
                }
                QueryMethod::SetSizes(_, query, first_slot) => {
                    budget.spend(TALLY_WORK)?;
                    query.answer(&state[self.start_of(self.methods.len()) + first_slot..])?
                }
                QueryMethod::Stages(..) | QueryMethod::Score(..) => state[self.start_of(index)],
            });
        }
        Ok(Some(answers))
    }
}

/// The field of `face` that `key` names, or `face` itself if there is none.
fn read(key: &WalkKey, face: i64) -> i64 {
    key.as_ref().map_or(face, |field| field.of(face))
}

/// A face of the source for each value of the key.
fn faces_by_value(source: &Source, key: &WalkKey) -> BTreeMap<i64, i64> {
    let faces = all_faces(&source.groups);
    faces.map(|face| (read(key, face), face)).collect()
}

/// The source and the scoring, if the query adds up the scores of a whole source.
fn plain_score(query: &Query) -> Option<(usize, &Scoring)> {
    match (&query.selection, &query.reading) {
        (Selection::Pool(source), Reading::Sum(Keep::All, scoring)) => Some((*source, scoring)),
        _ => None,
    }
}

/// The members that the query needs, if it only adds up the highest or the lowest of one field.
fn read_members(query: &Query) -> Keep {
    let (selection, keep) = match (&query.selection, &query.reading) {
        (Selection::Kept(input, keep), Reading::Sum(..)) => (&**input, *keep),
        (selection, Reading::Sum(keep, _)) => (selection, *keep),
        _ => return Keep::All,
    };
    let is_field_of_pool =
        matches!(selection, Selection::Field(input, _) if matches!(**input, Selection::Pool(_)));
    match keep {
        Keep::Highest(_) | Keep::Lowest(_) if is_field_of_pool => keep,
        Keep::Nth(place) if is_field_of_pool => Keep::Highest(place),
        _ => Keep::All,
    }
}

/// Each source that the query reads, with its key; and whether fields are read only of whole pools.
fn uses_of(query: &Query) -> (Vec<(usize, WalkKey)>, bool) {
    let mut uses = Vec::new();
    let mut reads_whole_pools = query.selection.add_uses(&mut uses);
    if let Some(second) = query.second_pool() {
        reads_whole_pools &= second.add_uses(&mut uses);
    }
    (uses, reads_whole_pools)
}
