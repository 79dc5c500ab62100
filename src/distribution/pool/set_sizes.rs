//! Answers a query about `sets(pool)` during the walk. The state holds only the sizes of the sets
//! so far, and not which values they show, so that far more states are equal.

use super::selection::{Selection, tally};
use super::{Keep, Query, Reading};
use crate::distribution::operator::in_range;
use crate::error::Result;

pub(super) struct SetSizeQuery {
    /// The query, about a pool whose members are the sizes.
    query: Query,
    /// How many of the largest sizes the state holds. With none, it holds the answer so far.
    kept_sizes: usize,
}

impl SetSizeQuery {
    /// `query` is about a pool of at most `most_sets` sizes.
    pub(super) fn new(query: Query, most_sets: u64) -> Self {
        let query = query.simplified();
        let kept_sizes = match (&query.selection, &query.reading) {
            (Selection::Pool(_), Reading::Sum(Keep::All, _)) => 0,
            (Selection::Pool(_), Reading::Sum(Keep::Highest(count) | Keep::Nth(count), _)) => {
                most_sets.min(*count).max(1)
            }
            _ => most_sets.max(1),
        };
        Self {
            query,
            kept_sizes: kept_sizes as usize,
        }
    }

    /// How many numbers of the state the query takes.
    pub(super) fn slot_count(&self) -> usize {
        self.kept_sizes.max(1)
    }

    /// Updates the query's `slots` for a value that `size` members show.
    pub(super) fn add_set(&self, size: u64, slots: &mut [i64]) -> Result<()> {
        let mut size = size as i64;
        match self.query.scoring_of_all() {
            _ if size == 0 => {}
            Some(scoring) => {
                slots[0] = in_range(i128::from(slots[0]) + i128::from(scoring.of(size)))?
            }
            // The sizes descend, and the smallest drops out at the end.
            None => {
                for slot in &mut slots[..self.kept_sizes] {
                    (*slot, size) = (size.max(*slot), size.min(*slot));
                }
            }
        }
        Ok(())
    }

    pub(super) fn answer(&self, slots: &[i64]) -> Result<i64> {
        if self.kept_sizes == 0 {
            return Ok(slots[0]);
        }
        let sizes = slots[..self.kept_sizes].iter().filter(|&&size| size > 0);
        self.query
            .answer_for(&[&tally(sizes.map(|&size| (size, 1)))])
    }
}
