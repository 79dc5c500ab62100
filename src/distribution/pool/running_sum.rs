//! An answer that a walk only adds to is kept in the ways of a state, and not in the state.
//!
//! The ways are then a polynomial, written as one long number: its digit k holds the ways with the
//! answer k so far. Adding to the answer is a shift, and the states that would differ only in that
//! answer are one.

use crate::budget::Budget;
use crate::count::{Big, Word};
use crate::distribution::states::StateMap;
use crate::error::Result;

/// Longer ways would cost more than the states that they save.
const MAX_WORDS: f64 = 4096.0;

/// An answer that starts at 0, never falls, and has no effect on the rest of the state.
#[derive(Clone, Copy)]
pub(super) struct RunningSum {
    /// The answer's place in the state of the fold.
    pub(super) slot: usize,
    /// The answer's place in the result.
    pub(super) result_index: usize,
    pub(super) highest: u64,
}

/// A running sum, with the width of each of its digits in the ways.
#[derive(Clone, Copy)]
pub(super) struct PackedSum {
    sum: RunningSum,
    digit_words: usize,
}

impl PackedSum {
    /// The packing for ways that are never longer than `words` words. `None` if it is not worth it.
    pub(super) fn new(sum: RunningSum, words: f64) -> Option<Self> {
        (sum.highest as f64 * words <= MAX_WORDS).then_some(Self {
            sum,
            digit_words: words as usize,
        })
    }

    /// Resets the answer in `state` to 0, and returns `ways` shifted up by that many digits.
    pub(super) fn pack(self, state: &mut [i64], ways: Big) -> Big {
        let gain = std::mem::take(&mut state[self.sum.slot]) as usize;
        ways << (gain * self.digit_words * Word::BITS as usize)
    }

    /// The results, each with the answer back in its place.
    pub(super) fn unpack(self, packed: StateMap<i64>, budget: &Budget) -> Result<StateMap<i64>> {
        let mut results = StateMap::new(budget)?;
        packed.for_each(budget, |result, digits| {
            let mut result = result.to_vec();
            for (answer, digit) in (0..).zip(digits.as_words().chunks(self.digit_words)) {
                let ways = Big::from_words(digit);
                if !ways.is_zero() {
                    result[self.sum.result_index] = answer;
                    results.add(&result, ways, budget)?;
                }
            }
            Ok(())
        })?;
        Ok(results)
    }
}
