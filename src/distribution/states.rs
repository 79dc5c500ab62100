//! The metered map from states to their ways.
//!
//! An algorithm that keeps its states here needs no cost estimate of its own. The map pays the
//! budget for its work and its memory, can be cancelled, and refuses early what is far too large.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Lease};
use crate::count::{self, Big, Word};
use crate::error::Result;

/// The number of states above which a lookup misses the processor's cache.
const STATES_IN_CACHE: usize = 50_000;

type StateWithWays<T> = (Box<[T]>, Big);

/// A state is a list of `T`. Equal states are merged by adding their ways.
pub(crate) struct StateMap<T> {
    ways: FxHashMap<Box<[T]>, Big>,
    lease: Lease,
}

impl<T: Clone + Eq + Hash> StateMap<T> {
    pub(crate) fn new(budget: &Budget) -> Result<Self> {
        Ok(Self {
            ways: FxHashMap::default(),
            lease: budget.lease(0.0)?,
        })
    }

    pub(crate) fn starting_at(state: &[T], budget: &Budget) -> Result<Self> {
        let mut map = Self::new(budget)?;
        map.add(state, Big::ONE, budget)?;
        Ok(map)
    }

    pub(crate) fn len(&self) -> usize {
        self.ways.len()
    }

    pub(crate) fn all_ways(&self) -> Big {
        self.ways.values().sum()
    }

    /// Adds `ways` to `state`. It also pays for making the state, and a small product for `ways`.
    pub(crate) fn add(&mut self, state: &[T], ways: Big, budget: &Budget) -> Result<()> {
        let lookup = if self.len() > STATES_IN_CACHE {
            500.0
        } else {
            120.0
        };
        budget.spend(lookup + size_of_val(state) as f64 + 12.0 * count::word_count(&ways))?;
        if let Some(earlier) = self.ways.get_mut(state) {
            let bytes_before = size_of_val(earlier.as_words());
            *earlier += ways;
            return match size_of_val(earlier.as_words()) - bytes_before {
                0 => Ok(()),
                growth => self.lease.grow(growth as f64),
            };
        }
        let bytes = Self::bytes_per_state(state.len()) + size_of_val(ways.as_words());
        self.lease.grow(bytes as f64)?;
        self.ways.insert(state.into(), ways);
        Ok(())
    }

    /// The memory of an entry whose state has `length` items, without its count.
    fn bytes_per_state(length: usize) -> usize {
        // The table is half empty after it doubles, and both tables are alive while it does.
        3 * size_of::<StateWithWays<T>>() + length * size_of::<T>()
    }

    /// Fails if `states` states of `length` items each cannot fit in memory.
    pub(crate) fn check_room(states: f64, length: usize, budget: &Budget) -> Result<()> {
        budget.check_room(states * Self::bytes_per_state(length) as f64)
    }

    /// Multiplies the ways of every state by `factor`.
    pub(crate) fn scale(&mut self, factor: &Big, budget: &Budget) -> Result<()> {
        let added_words = count::log2(factor) / f64::from(Word::BITS);
        self.lease
            .grow(self.len() as f64 * added_words * size_of::<Word>() as f64)?;
        for ways in self.ways.values_mut() {
            budget.spend(count::product_cost(ways, factor))?;
            *ways *= factor;
        }
        Ok(())
    }

    /// The states with their ways, in no particular order, and the claim on their memory.
    pub(crate) fn into_entries(self) -> (Vec<StateWithWays<T>>, Lease) {
        (self.ways.into_iter().collect(), self.lease)
    }

    /// Visits every state with its ways. The cost of all visits is forecast from the first.
    pub(crate) fn for_each(
        self,
        budget: &Budget,
        mut visit: impl FnMut(&[T], Big) -> Result<()>,
    ) -> Result<()> {
        let (mut entries, _lease) = self.into_entries();
        budget.forecast_loop(entries.len(), |index| {
            let (state, ways) = std::mem::take(&mut entries[index]);
            visit(&state, ways)
        })
    }

    /// One pass of a walk: `step` adds the successors of each state to the next map.
    pub(crate) fn advance(
        self,
        budget: &Budget,
        mut step: impl FnMut(&[T], Big, &mut Self) -> Result<()>,
    ) -> Result<Self> {
        let mut next = Self::new(budget)?;
        self.for_each(budget, |state, ways| step(state, ways, &mut next))?;
        Ok(next)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::ErrorKind;
    use crate::budget::{Loop, Turns};

    /// Flips coins, and keeps the last `remembered` flips as the state.
    fn flips(coins: usize, remembered: usize, budget: &Budget) -> Result<StateMap<u8>> {
        let mut states = StateMap::starting_at(&vec![0; remembered], budget)?;
        let mut passes = Loop::new(Turns::InOrder, coins as f64, budget);
        for _ in 0..coins {
            passes.start_turn()?;
            states = states.advance(budget, |state, ways, next| {
                for side in 0..2 {
                    next.add(&[&state[1..], &[side]].concat(), ways.clone(), budget)?;
                }
                Ok(())
            })?;
        }
        Ok(states)
    }

    #[test]
    fn equal_states_merge() {
        let (entries, _) = flips(10, 3, &Budget::default()).unwrap().into_entries();
        assert_eq!(entries.len(), 8);
        assert!(entries.iter().all(|(_, ways)| *ways == Big::from(128u8)));
    }

    #[test]
    fn an_algorithm_without_estimates_gets_both_limits_and_cancellation() {
        let refusal = |budget: &Budget| flips(40, 40, budget).err().unwrap();
        let little_memory = Budget::default().with_memory_limit(100_000);
        assert!(refusal(&little_memory).to_string().contains("memory"));

        let little_work = Budget::default().with_work_limit(10_000_000);
        assert!(refusal(&little_work).to_string().contains("work"));
        assert!(little_work.spent() < 1_000_000.0);

        let impatient = Budget::default().with_watcher(|_| ControlFlow::Break(()));
        assert_eq!(refusal(&impatient).kind(), ErrorKind::Cancelled);
    }
}
