//! The walk through the throws of one pool or several, which never lists them.
//!
//! It goes down through the values and decides how many members show each: by a binomial for dice,
//! and by a hypergeometric for cards. A [`WalkFold`] keeps what it needs of that. Throws that agree so
//! far are merged, so the cost follows the number of different answers, and not the number of
//! combinations.

use std::ops::Range;

use super::descent::{GroupFace, descending_faces};
use super::merging::{GroupMerge, merge_alike_groups};
use super::running_sum::{PackedSum, RunningSum};
use super::{MemberGroup, size};
use crate::budget::{Budget, Loop, Turns};
use crate::count::{self, Big, ways_to_show};
use crate::distribution::states::StateMap;
use crate::error::Result;

const SORT_COST_PER_FACE: f64 = 60.0;

/// A pool with a known number of members.
#[derive(Clone)]
pub(super) struct Source {
    pub(super) groups: Vec<MemberGroup>,
    /// The ranks that are kept, where 0 is the highest member.
    pub(super) kept: Range<u64>,
    /// Whether each way of a group's die is a card, which can be drawn only once.
    pub(super) is_drawn: bool,
}

impl Source {
    pub(super) fn kept_count(&self) -> u64 {
        self.kept.end - self.kept.start
    }
}

/// A value that the walk has passed.
pub(super) struct PassedValue<'a> {
    pub(super) value: i64,
    /// Whether the value before this one was one more.
    pub(super) is_consecutive: bool,
    /// For each source, the ranks among its kept members of those that show the value.
    pub(super) ranks: &'a [Range<u64>],
}

/// What is kept of a throw, as a list of numbers.
pub(super) trait WalkFold {
    /// Calls `start` with each state that the fold can start in.
    fn start(&self, start: &mut dyn FnMut(&[i64]) -> Result<()>) -> Result<()>;

    /// The value that a face is walked at. Several faces of one die may share it.
    fn value_of(&self, _source: usize, face: i64) -> i64 {
        face
    }

    /// Notes that `showing` members of a source, kept or not, show `face`.
    fn add_face(
        &self,
        _source: usize,
        _face: i64,
        _showing: u64,
        _state: &mut [i64],
    ) -> Result<()> {
        Ok(())
    }

    /// Updates the fold's own state, which is `state` from `start` on, for a value that has been
    /// passed. Returns false if the throw does not fit that state.
    fn add_value(
        &self,
        passed: &PassedValue<'_>,
        state: &mut Vec<i64>,
        start: usize,
    ) -> Result<bool>;

    /// Whether the result is final, if the first source's kept members of these last ranks show
    /// `value` or less.
    fn is_settled(&self, open_ranks: &Range<u64>, value: i64) -> bool;

    /// Whether no further value can change the result of the fold's own `state`.
    fn is_final(&self, _state: &[i64]) -> bool {
        false
    }

    /// An answer that is worth keeping out of the states, if there is one.
    fn running_sum(&self) -> Option<RunningSum> {
        None
    }

    /// The result of a whole throw. `None` if it does not fit the state.
    fn finish(&self, state: &[i64], budget: &Budget) -> Result<Option<Vec<i64>>>;
}

/// The ways to get each result, of the throws in which every member is resolved.
pub(super) fn results(
    sources: &[Source],
    fold: &impl WalkFold,
    budget: &Budget,
) -> Result<StateMap<i64>> {
    let mut groups = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        groups.extend(source.groups.iter().map(|members| WalkGroup {
            source: index,
            members,
            is_drawn: source.is_drawn,
            ways_left: members.die.table().ways().clone(),
        }));
    }
    let results = StateMap::new(budget)?;
    if groups.iter().any(|group| group.ways_left.is_zero()) {
        return Ok(results);
    }
    let bits = groups
        .iter()
        .map(|group| count::log2(&group.ways_left) * group.members.count as f64);
    let words = budget.words_for_bits(bits.sum())?;
    let packed_sum = fold
        .running_sum()
        .and_then(|sum| PackedSum::new(sum, words));
    let mut walk = Walk {
        sources,
        groups,
        fold,
        packed_sum,
        ranks: Vec::new(),
        results,
        budget,
    };
    walk.run()?;
    match packed_sum {
        Some(sum) => sum.unpack(walk.results, budget),
        None => Ok(walk.results),
    }
}

struct WalkGroup<'a> {
    source: usize,
    members: &'a MemberGroup,
    is_drawn: bool,
    /// The ways of the faces that the walk has not passed yet.
    ways_left: Big,
}

/// A stop of the walk, which is one face of one group, with its place among the stops at the same
/// value.
struct FaceVisit<'a> {
    stop: &'a GroupFace,
    face: i64,
    face_ways: Big,
    /// The ways of the group's faces that come after this one.
    later_ways: Big,
    is_first_of_value: bool,
    is_last_of_value: bool,
    is_consecutive: bool,
}

/// A walk that is under way. A state lists: for each group, the members not placed yet; for each
/// source, the number of members above the current value; and then the state of the fold.
struct Walk<'a, F> {
    sources: &'a [Source],
    groups: Vec<WalkGroup<'a>>,
    fold: &'a F,
    packed_sum: Option<PackedSum>,
    /// Room for [`PassedValue::ranks`].
    ranks: Vec<Range<u64>>,
    results: StateMap<i64>,
    budget: &'a Budget,
}

impl<F: WalkFold> Walk<'_, F> {
    /// Takes all states through every stop, and gathers their results.
    fn run(&mut self) -> Result<()> {
        let budget = self.budget;
        let groups = self.groups.iter().map(|group| group.members);
        let value_of = |group: usize, face| self.fold.value_of(self.groups[group].source, face);
        let (mut stops, _lease) = descending_faces(groups, value_of, SORT_COST_PER_FACE, budget)?;
        let merges = self.merge_alike_groups(&mut stops);
        let costly_stops = self.costly_stops(&stops);

        let mut open = self.first_states()?;
        let mut passes = Loop::new(Turns::InOrder, costly_stops as f64, budget);
        for (position, stop) in stops.iter().enumerate() {
            passes.start_turn()?;
            for merge in merges.iter().filter(|merge| merge.position == position) {
                open = open.advance(budget, |state, ways, next| {
                    let mut merged = state.to_vec();
                    merged[merge.into] += std::mem::take(&mut merged[merge.from]);
                    next.add(&merged, ways, budget)
                })?;
            }
            let visit = self.visit(&stops, position);
            open = open.advance(budget, |state, ways, next| {
                self.step(&visit, state, ways, next)
            })?;
            self.groups[stop.group].ways_left = visit.later_ways;
        }
        // Only the throw of no members at all is still open.
        open.for_each(budget, |state, ways| self.finish(state, ways))
    }

    fn merge_alike_groups(&self, stops: &mut Vec<GroupFace>) -> Vec<GroupMerge> {
        // Each group of cards has a deck of its own.
        let source_of = |group: &WalkGroup<'_>| (!group.is_drawn).then_some(group.source);
        let sources = Vec::from_iter(self.groups.iter().map(source_of));
        merge_alike_groups(stops, &sources, |stop| {
            let die = self.groups[stop.group].members.die.table();
            (die.value(stop.index), die.ways_at(stop.index))
        })
    }

    /// How many stops, from the first, are costly. The last stop has no choice to make, and those
    /// at values that the fold ignores are not reached.
    fn costly_stops(&self, stops: &[GroupFace]) -> usize {
        let all_ranks = 0..self.sources[0].kept_count();
        let unsettled = stops.partition_point(|stop| !self.fold.is_settled(&all_ranks, stop.value));
        unsettled.min(stops.len().saturating_sub(1))
    }

    /// A state with no member placed, for each state that the fold can start in.
    fn first_states(&self) -> Result<StateMap<i64>> {
        let mut own = Vec::from_iter(self.groups.iter().map(|group| group.members.count as i64));
        own.resize(self.fold_start(), 0);
        let mut states = StateMap::new(self.budget)?;
        self.fold
            .start(&mut |state| states.add(&[&own, state].concat(), Big::ONE, self.budget))?;
        Ok(states)
    }

    /// The index in a state at which the fold's own state begins.
    fn fold_start(&self) -> usize {
        self.groups.len() + self.sources.len()
    }

    /// Gathers what is needed to take a state through the stop at `position`.
    fn visit<'s>(&self, stops: &'s [GroupFace], position: usize) -> FaceVisit<'s> {
        let stop = &stops[position];
        let group = &self.groups[stop.group];
        let table = group.members.die.table();
        let face_ways = table.ways_at(stop.index);
        let higher = &stops[..stops.partition_point(|other| other.value > stop.value)];
        FaceVisit {
            stop,
            face: table.value(stop.index),
            later_ways: &group.ways_left - &face_ways,
            face_ways,
            is_first_of_value: higher.len() == position,
            is_last_of_value: stops
                .get(position + 1)
                .is_none_or(|next| next.value != stop.value),
            is_consecutive: higher
                .last()
                .is_some_and(|last| last.value == stop.value + 1),
        }
    }

    /// Calls [`Self::place`] for each number of unplaced members that can show the stop's face.
    fn step(
        &mut self,
        visit: &FaceVisit<'_>,
        state: &[i64],
        ways: Big,
        next: &mut StateMap<i64>,
    ) -> Result<()> {
        let value = visit.stop.value;
        let is_settled = || {
            self.fold.is_settled(&self.open_ranks(0, state), value)
                || self.fold.is_final(&state[self.fold_start()..])
        };
        if visit.is_first_of_value && is_settled() {
            return self.finish_with_any_faces(state, ways);
        }
        let budget = self.budget;
        let unplaced = state[visit.stop.group] as u64;
        let is_drawn = self.groups[visit.stop.group].is_drawn;
        let mut successor = Vec::with_capacity(state.len() + 2);
        let mut go_on = |showing, ways| {
            successor.clear();
            successor.extend_from_slice(state);
            self.place(visit, showing, &mut successor, ways, next)
        };
        if is_drawn {
            let fewest = unplaced - unplaced.min(saturated(&visit.later_ways));
            let mut hands =
                budget.product(&ways, &ways_to_draw(&visit.face_ways, fewest, budget)?)?;
            for showing in fewest..=unplaced.min(saturated(&visit.face_ways)) {
                let with_one_more = &hands * (&visit.face_ways - showing) / (showing + 1);
                go_on(showing, std::mem::replace(&mut hands, with_one_more))?;
            }
            Ok(())
        } else if visit.later_ways.is_zero() {
            go_on(unplaced, ways * budget.power(&visit.face_ways, unplaced)?)
        } else {
            ways_to_show(ways, unplaced, &visit.face_ways)
                .try_for_each(|(showing, ways)| go_on(showing, ways))
        }
    }

    /// Places `showing` members on the stop's face, and adds the state to `next`, or to the results
    /// if that was its last member.
    fn place(
        &mut self,
        visit: &FaceVisit<'_>,
        showing: u64,
        state: &mut Vec<i64>,
        ways: Big,
        next: &mut StateMap<i64>,
    ) -> Result<()> {
        let start = self.fold_start();
        state[visit.stop.group] -= showing as i64;
        let source = self.groups[visit.stop.group].source;
        self.fold
            .add_face(source, visit.face, showing, &mut state[start..])?;
        if !visit.is_last_of_value {
            return next.add(state, ways, self.budget);
        }
        self.close_value(state);
        let passed = PassedValue {
            value: visit.stop.value,
            is_consecutive: visit.is_consecutive,
            ranks: &self.ranks,
        };
        if !self.fold.add_value(&passed, state, start)? {
            return self.budget.spend(size_of_val(&state[..]) as f64);
        }
        let ways = match self.packed_sum {
            Some(sum) => sum.pack(&mut state[start..], ways),
            None => ways,
        };
        if state[..self.groups.len()].iter().all(|&left| left == 0) {
            self.finish(state, ways)
        } else {
            next.add(state, ways, self.budget)
        }
    }

    /// Counts the members that have been placed as above the next value, and notes their ranks.
    fn close_value(&mut self, state: &mut [i64]) {
        self.ranks.clear();
        let mut first_group = 0;
        for (index, source) in self.sources.iter().enumerate() {
            let unplaced: i64 = state[first_group..][..source.groups.len()].iter().sum();
            first_group += source.groups.len();
            let first_rank = self.open_ranks(index, state).start;
            state[self.groups.len() + index] = size(&source.groups) as i64 - unplaced;
            self.ranks
                .push(first_rank..self.open_ranks(index, state).start);
        }
    }

    /// The ranks among a source's kept members that no value has been given yet.
    fn open_ranks(&self, source: usize, state: &[i64]) -> Range<u64> {
        let kept = &self.sources[source].kept;
        let above = state[self.groups.len() + source] as u64;
        above.clamp(kept.start, kept.end) - kept.start..kept.end - kept.start
    }

    /// Finishes a state whose members that are not placed yet may show any face that is left.
    fn finish_with_any_faces(&mut self, state: &[i64], mut ways: Big) -> Result<()> {
        for (group, &unplaced) in self.groups.iter().zip(state) {
            let throws = if group.is_drawn {
                ways_to_draw(&group.ways_left, unplaced as u64, self.budget)?
            } else {
                self.budget.power(&group.ways_left, unplaced as u64)?
            };
            ways = self.budget.product(&ways, &throws)?;
        }
        self.finish(state, ways)
    }

    /// Adds `ways` to the result that the fold gives for `state`, if it gives one.
    fn finish(&mut self, state: &[i64], ways: Big) -> Result<()> {
        match self.fold.finish(&state[self.fold_start()..], self.budget)? {
            Some(result) => self.results.add(&result, ways, self.budget),
            None => Ok(()),
        }
    }
}

/// `number` as a `u64`, or `u64::MAX` if it does not fit.
fn saturated(number: &Big) -> u64 {
    number.try_into().unwrap_or(u64::MAX)
}

/// The number of hands of `drawn` out of `cards` cards, of which there must be enough.
pub(super) fn ways_to_draw(cards: &Big, drawn: u64, budget: &Budget) -> Result<Big> {
    let factors = drawn.min(saturated(&(cards - drawn)));
    let width = budget.words_for_bits(count::log2(cards).max(0.0) * factors as f64)?;
    let factor_cost = 60.0 + 6.0 * width;
    budget.plan(factors as f64 * factor_cost)?;
    let mut hands = Big::ONE;
    for taken in 0..factors {
        budget.spend(factor_cost)?;
        hands = hands * (cards - taken) / (taken + 1);
    }
    Ok(hands)
}
