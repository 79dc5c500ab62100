//! Markov chains with rewards: rolls that go from state to state, and add up what each step gives.
//!
//! The caller is asked for the row of one state at a time. If the states are finitely many, and
//! no cycle among them has a reward, the result is exact. Otherwise the chain is followed until the
//! chance of going on is negligible.

mod cycles;
mod exploration;
mod flow;
mod rewards;
mod rounds;
mod short_flow;
#[cfg(test)]
mod tests;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use exploration::Exploration;
pub(crate) use exploration::{MAX_UNLIKELY_STATES, MAX_UNLIKELY_WORK, SearchEffort};
pub(crate) use rewards::Rewards;
pub(crate) use rounds::rounds;

use super::Distribution;
use super::bounds::Bounds;
use crate::budget::{Budget, Lease, Limit};
use crate::count::{self, Big};
use crate::error::{Error, Result};

pub(crate) const MAX_STATES: usize = 1 << 20;
/// The memory of a state's row, its key, and its place in the graph that finds the cycles.
const BYTES_PER_STATE: f64 = 300.0;
const BYTES_PER_TRANSITION: f64 = 80.0;
const WORK_PER_TRANSITION: f64 = 150.0;

/// One state's transitions, whose ways are out of `total`.
struct Row {
    transitions: Vec<(ChainStep<usize>, Big)>,
    total: Big,
    /// Bounds on the rewards that the rest would add, if the transitions fall short of the total.
    rest: Option<Bounds>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ChainStep<State> {
    pub(crate) reward: i64,
    /// `None` ends the roll.
    pub(crate) next: Option<State>,
}

/// How a chain is explored and solved.
pub(crate) struct ChainSetup {
    pub(crate) search: SearchEffort,
    /// An endless chain is followed until a chance of less than 2^−`precision` is left.
    pub(crate) precision: usize,
    pub(crate) rewards: Rewards,
    /// How many steps one round of the game takes. The limits on states and rounds grow with it.
    pub(crate) steps_per_round: usize,
}

impl ChainSetup {
    /// The setup of a chain that adds up numbers, and takes one step in each round.
    fn of_numbers(search: SearchEffort, precision: usize) -> Self {
        Self {
            search,
            precision,
            rewards: Rewards::Numbers,
            steps_per_round: 1,
        }
    }
}

/// A chain under construction. The caller knows each state by a key of its own choice.
pub(crate) struct Chain {
    /// The keys of states 1 and up. State 0 is the start: it has no key, and nothing leads to it.
    keys: IndexSet<i64, FxBuildHasher>,
    /// Each state's row. `None` for a state that has not been explored.
    rows: Vec<Option<Row>>,
    /// The state whose row is wanted.
    wanted: usize,
    exploration: Exploration,
    setup: ChainSetup,
    lease: Lease,
}

impl Chain {
    /// An empty chain. The first row to be added is the start's.
    pub(crate) fn new(setup: ChainSetup, budget: &Budget) -> Result<Self> {
        Ok(Self {
            keys: IndexSet::default(),
            rows: vec![None],
            wanted: 0,
            exploration: Exploration::new(&setup, budget),
            setup,
            lease: budget.lease(BYTES_PER_STATE)?,
        })
    }

    /// The key of the state whose row must be added next. `None` once the chain can be solved.
    pub(crate) fn next_key(&mut self, budget: &Budget) -> Result<Option<i64>> {
        let Some(state) = self.exploration.next_state(&self.rows, budget)? else {
            return Ok(None);
        };
        self.wanted = state;
        Ok(Some(self.keys[state - 1]))
    }

    /// Stops exploring very unlikely states, which only an exact result needs. Returns whether it
    /// was exploring them, in which case the wanted row need not be added.
    pub(crate) fn stop_search(&mut self) -> bool {
        self.exploration.stop_search()
    }

    /// Adds the wanted state's row. `step_of` tells what each outcome of `roll` leads to, and
    /// `rest` bounds the rewards still to come if the outcome is unresolved.
    pub(crate) fn add_row(
        &mut self,
        roll: &Distribution,
        mut step_of: impl FnMut(i64) -> Result<ChainStep<i64>>,
        rest: Bounds,
        budget: &Budget,
    ) -> Result<()> {
        let length = roll.table().len() as f64;
        let width = count::word_count(roll.total_ways());
        budget.spend(length * (WORK_PER_TRANSITION + 3.0 * width))?;
        self.lease
            .grow(length * (BYTES_PER_TRANSITION + width * size_of::<count::Word>() as f64))?;
        let mut transitions = Vec::with_capacity(roll.table().len());
        for (outcome, ways) in roll.table().entries() {
            let ChainStep { reward, next } = step_of(outcome)?;
            let next = next.map(|key| self.state_of(key)).transpose()?;
            transitions.push((ChainStep { reward, next }, ways));
        }
        self.rows[self.wanted] = Some(Row {
            transitions,
            total: roll.total_ways().clone(),
            rest: roll.rest().map(|_| rest),
        });
        Ok(())
    }

    /// The index of the state with `key`, which is added if it is new.
    fn state_of(&mut self, key: i64) -> Result<usize> {
        let (index, is_new) = self.keys.insert_full(key);
        if is_new {
            if index == MAX_STATES {
                return Err(Limit::TooManyStates(MAX_STATES).into());
            }
            self.lease.grow(BYTES_PER_STATE)?;
            self.rows.push(None);
        }
        Ok(index + 1)
    }

    /// Whether every state that can be reached has its row.
    pub(crate) fn is_complete(&self) -> bool {
        self.rows.iter().all(Option::is_some)
    }

    /// The distribution of the sum of the rewards. `future` bounds the rewards still to come from
    /// any state. `never_ends` makes the error for a state from which no end can be reached.
    pub(crate) fn solve(
        mut self,
        future: Bounds,
        never_ends: impl Fn(i64) -> Error,
        budget: &Budget,
    ) -> Result<Distribution> {
        let future = if self.is_complete() {
            rewards::future_of(&self.rows)
        } else {
            self.exploration.forget_unlikely(&mut self.rows);
            future
        };
        let is_complete = self.is_complete();
        let keys = &self.keys;
        let trapped = |state: usize| never_ends(keys[state - 1]);
        let distribution = match cycles::remove(&mut self.rows, is_complete, trapped, budget)? {
            Some(order) => flow::in_order(&self.rows, &order, future, &self.setup, budget)?,
            None => flow::round_by_round(&self.rows, future, &self.setup, budget)?,
        };
        distribution.reduced(budget)
    }
}

impl Row {
    fn successors(&self) -> impl Iterator<Item = usize> {
        self.transitions.iter().filter_map(|(step, _)| step.next)
    }
}
