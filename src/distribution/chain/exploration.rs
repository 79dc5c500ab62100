//! Chooses which states of a chain get their rows computed.
//!
//! There may be endlessly many states. So a breadth-first search first tries to find them all,
//! however unlikely. If it gives up, the chances are followed round by round in floats, which shows
//! the states that matter. The floats only choose states, and never enter a count.

use rustc_hash::FxHashMap;

use super::{ChainSetup, Row};
use crate::budget::{Budget, Forecast, Turns};
use crate::count;
use crate::error::Result;

/// A thorough search for all states gives up after this many states, or this much work.
pub(crate) const MAX_UNLIKELY_STATES: usize = 120_000;
pub(crate) const MAX_UNLIKELY_WORK: f64 = 6e8;
const BRIEF_SEARCH_STATES: usize = 300;
/// After the likely states, a last search goes on to this multiple of their number.
const LAST_SEARCH_FACTOR: usize = 4;
/// A state is left out if its chance is this many bits below what may be left out in all.
const NEGLIGIBLE_BITS: i32 = 24;
/// The finest precision, in bits. The least positive float is not much less than 2⁻⁹⁶⁰.
const MAX_FLOAT_PRECISION: usize = 960;
const WORK_PER_TRANSITION: f64 = 15.0;

/// How hard to try to find every state of a chain.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SearchEffort {
    Thorough,
    /// A short search, for a chain that is known to be either small or endless.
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
    search: SearchEffort,
    first_unexplored: usize,
    /// The search gives up at this state, or when the budget has spent `work_limit`.
    state_limit: usize,
    work_limit: f64,
    likely: LikelyStates,
}

impl Exploration {
    pub(super) fn new(setup: &ChainSetup, budget: &Budget) -> Self {
        let search = setup.search;
        let precision = setup.precision.min(MAX_FLOAT_PRECISION);
        Self {
            phase: Phase::FirstSearch,
            search,
            first_unexplored: 0,
            state_limit: match search {
                SearchEffort::Thorough => MAX_UNLIKELY_STATES * setup.steps_per_round,
                SearchEffort::Brief => BRIEF_SEARCH_STATES * setup.steps_per_round,
            },
            work_limit: budget.spent() + MAX_UNLIKELY_WORK,
            likely: LikelyStates {
                chances: vec![(0, 1.0)],
                checked: 0,
                moves: FxHashMap::default(),
                precision,
                forecast: None,
            },
        }
    }

    /// The state whose row is needed next. `None` once the chain can be solved.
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
                    if self.first_unexplored < self.state_limit && budget.spent() < self.work_limit
                    {
                        return Ok(Some(self.first_unexplored));
                    }
                    self.stop_search();
                }
                Phase::LikelyStates => match self.likely.next_state(rows, budget)? {
                    Some(state) => return Ok(Some(state)),
                    None if self.search == SearchEffort::Brief => self.phase = Phase::Done,
                    None => {
                        self.phase = Phase::LastSearch;
                        self.state_limit = (LAST_SEARCH_FACTOR * self.likely.moves.len())
                            .min(super::MAX_STATES / 2);
                        self.work_limit = f64::INFINITY;
                    }
                },
                Phase::Done => return Ok(None),
            }
        }
    }

    /// Ends the breadth-first search, if one is under way, and returns whether one was.
    pub(super) fn stop_search(&mut self) -> bool {
        self.phase = match self.phase {
            Phase::FirstSearch => Phase::LikelyStates,
            Phase::LastSearch => Phase::Done,
            Phase::LikelyStates | Phase::Done => return false,
        };
        true
    }

    /// Drops the rows of the states that only a search asked for, and that are not likely.
    pub(super) fn forget_unlikely(&self, rows: &mut [Option<Row>]) {
        for (state, row) in rows.iter_mut().enumerate() {
            if !self.likely.moves.contains_key(&state) {
                *row = None;
            }
        }
    }
}

/// Follows the chain in floats, to find the states whose chance is not negligible.
struct LikelyStates {
    /// The chance of being in each state after the rounds so far.
    chances: Vec<(usize, f64)>,
    /// How many of the states in `chances` are known to have their rows.
    checked: usize,
    /// The successors, with their chances, of each state that has mattered.
    moves: FxHashMap<usize, Vec<(usize, f64)>>,
    /// A chance of 2^−`precision` may be left out in all.
    precision: usize,
    /// The forecast of the rounds, from the first on.
    forecast: Option<Forecast>,
}

impl LikelyStates {
    fn tolerance(&self) -> f64 {
        0.5f64.powi(self.precision as i32)
    }

    /// Plays rounds until it meets a state without a row. `None` if under half the tolerance is left.
    fn next_state(&mut self, rows: &[Option<Row>], budget: &Budget) -> Result<Option<usize>> {
        loop {
            while let Some(&(state, _)) = self.chances.get(self.checked) {
                let Some(row) = &rows[state] else {
                    return Ok(Some(state));
                };
                self.moves
                    .entry(state)
                    .or_insert_with(|| successor_chances(row));
                self.checked += 1;
            }
            self.play_round(budget)?;
            let left: f64 = self.chances.iter().map(|(_, chance)| chance).sum();
            if left < self.tolerance() / 2.0 {
                return Ok(None);
            }
            let first_forecast = || Forecast::new(Turns::UntilResolved, budget.spent());
            let forecast = self.forecast.get_or_insert_with(first_forecast);
            forecast.check_chance_left(left.log2(), self.precision, budget)?;
        }
    }

    /// Moves all chances one step on, and drops the states whose chance is negligible.
    fn play_round(&mut self, budget: &Budget) -> Result<()> {
        let mut next = FxHashMap::<usize, f64>::default();
        for (state, chance) in &self.chances {
            let moves = &self.moves[state];
            budget.spend(WORK_PER_TRANSITION * (moves.len() + 2) as f64)?;
            for (successor, step_chance) in moves {
                *next.entry(*successor).or_default() += chance * step_chance;
            }
        }
        let negligible = self.tolerance() * 0.5f64.powi(NEGLIGIBLE_BITS);
        self.chances = next
            .into_iter()
            .filter(|&(_, chance)| chance > negligible)
            .collect();
        self.checked = 0;
        Ok(())
    }
}

fn successor_chances(row: &Row) -> Vec<(usize, f64)> {
    let chance = |ways| count::ratio_to_f64(ways, &row.total);
    let transitions = row.transitions.iter();
    Vec::from_iter(transitions.filter_map(|(step, ways)| Some((step.next?, chance(ways)))))
}
