//! Which states of a chain are explored.
//!
//! Nothing tells whether the states come to an end. So they are first searched for a while, however
//! unlikely they are. If that finds no end, the chance is pushed through them in floats, which
//! shows the states that matter. The floats only choose states, and never enter a count.

use rustc_hash::FxHashMap;

use super::Row;
use crate::budget::{Budget, Pace};
use crate::count;
use crate::error::Result;

/// How far a thorough search for the last state goes.
pub(crate) const MAX_UNLIKELY_STATES: usize = 120_000;
pub(crate) const MAX_UNLIKELY_WORK: f64 = 6e8;
const BRIEF_SEARCH_STATES: usize = 300;
/// After the likely states, the search goes on until there are so many times as many.
const LAST_SEARCH_FACTOR: usize = 4;
/// A state is left out if its chance is so many bits below what the whole may leave out.
const NEGLIGIBLE_BITS: i32 = 24;
/// The least float is not much less than two to the minus this.
const MAX_FLOAT_PRECISION: usize = 960;
const WORK_PER_TRANSITION: f64 = 25.0;

/// How hard to look for the last state.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Search {
    Thorough,
    /// For a chain that is known to be either small or endless.
    Brief,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    FirstSearch,
    LikelyStates,
    LastSearch,
    Done,
}

pub(super) struct Exploration {
    phase: Phase,
    search: Search,
    /// Every state before this one has its row.
    first_unexplored: usize,
    /// A search ends at this state, or with so much work spent.
    last_searched: usize,
    last_work: f64,
    likely: LikelyStates,
}

impl Exploration {
    pub(super) fn new(search: Search, precision: usize, budget: &Budget) -> Self {
        let precision = precision.min(MAX_FLOAT_PRECISION);
        Self {
            phase: Phase::FirstSearch,
            search,
            first_unexplored: 0,
            last_searched: match search {
                Search::Thorough => MAX_UNLIKELY_STATES,
                Search::Brief => BRIEF_SEARCH_STATES,
            },
            last_work: budget.spent() + MAX_UNLIKELY_WORK,
            likely: LikelyStates {
                chances: vec![(0, 1.0)],
                checked: 0,
                moves: FxHashMap::default(),
                little: 0.5f64.powi(precision as i32),
                pace: Pace::new(precision),
            },
        }
    }

    /// The state whose row is needed next.
    pub(super) fn next_state(
        &mut self,
        rows: &[Option<Row>],
        budget: &Budget,
    ) -> Result<Option<usize>> {
        loop {
            while rows.get(self.first_unexplored).is_some_and(Option::is_some) {
                self.first_unexplored += 1;
            }
            if self.first_unexplored == rows.len() {
                return Ok(None);
            }
            match self.phase {
                Phase::FirstSearch | Phase::LastSearch => {
                    if self.first_unexplored < self.last_searched && budget.spent() < self.last_work
                    {
                        return Ok(Some(self.first_unexplored));
                    }
                    self.stop_search();
                }
                Phase::LikelyStates => match self.likely.next_state(rows, budget)? {
                    Some(state) => return Ok(Some(state)),
                    None if self.search == Search::Brief => self.phase = Phase::Done,
                    None => {
                        self.phase = Phase::LastSearch;
                        self.last_searched = (LAST_SEARCH_FACTOR * self.likely.moves.len())
                            .min(super::MAX_STATES / 2);
                        self.last_work = f64::INFINITY;
                    }
                },
                Phase::Done => return Ok(None),
            }
        }
    }

    /// Returns whether a search was under way.
    pub(super) fn stop_search(&mut self) -> bool {
        self.phase = match self.phase {
            Phase::FirstSearch => Phase::LikelyStates,
            Phase::LastSearch => Phase::Done,
            Phase::LikelyStates | Phase::Done => return false,
        };
        true
    }

    /// Drops the rows that only a search asked for.
    pub(super) fn forget_unlikely(&self, rows: &mut [Option<Row>]) {
        for (state, row) in rows.iter_mut().enumerate() {
            if !self.likely.moves.contains_key(&state) {
                *row = None;
            }
        }
    }
}

struct LikelyStates {
    /// Of being in each state after the rounds so far.
    chances: Vec<(usize, f64)>,
    /// How many of those states are known to have their rows.
    checked: usize,
    /// For each state that has mattered, its successors with their chances.
    moves: FxHashMap<usize, Vec<(usize, f64)>>,
    /// The chance that may be left out.
    little: f64,
    pace: Pace,
}

impl LikelyStates {
    /// Goes on until a state lacks its row, or little is left.
    fn next_state(&mut self, rows: &[Option<Row>], budget: &Budget) -> Result<Option<usize>> {
        loop {
            while let Some(&(state, _)) = self.chances.get(self.checked) {
                let Some(row) = &rows[state] else {
                    return Ok(Some(state));
                };
                self.moves.entry(state).or_insert_with(|| moves_of(row));
                self.checked += 1;
            }
            let spent_before = budget.spent();
            self.play_round(budget)?;
            let left: f64 = self.chances.iter().map(|(_, chance)| chance).sum();
            if left < self.little / 2.0 {
                return Ok(None);
            }
            self.pace
                .check(budget.spent() - spent_before, left.log2(), budget)?;
        }
    }

    fn play_round(&mut self, budget: &Budget) -> Result<()> {
        let mut next = FxHashMap::<usize, f64>::default();
        for (state, chance) in &self.chances {
            let moves = &self.moves[state];
            budget.spend(WORK_PER_TRANSITION * (moves.len() + 2) as f64)?;
            for (successor, step_chance) in moves {
                *next.entry(*successor).or_default() += chance * step_chance;
            }
        }
        let negligible = self.little * 0.5f64.powi(NEGLIGIBLE_BITS);
        self.chances = next
            .into_iter()
            .filter(|&(_, chance)| chance > negligible)
            .collect();
        self.checked = 0;
        Ok(())
    }
}

fn moves_of(row: &Row) -> Vec<(usize, f64)> {
    let moves = row.transitions.iter().filter_map(|transition| {
        Some((
            transition.step.next?,
            count::ratio_to_f64(&transition.ways, &row.total),
        ))
    });
    moves.collect()
}
