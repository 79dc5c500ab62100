//! How a built-in such as `matches` or `unique` tells the engine what to compute.
//!
//! The engine visits the values of a pool from the highest down, and says how many members show each.

use std::ops::Range;

use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::table::Table;
use crate::error::Result;

/// A number that is computed from the members of one pool or two, one value at a time.
#[derive(Debug)]
pub(crate) struct CallFold {
    pub(crate) step: FoldStep,
    /// Bounds on the answer, if the first pool has this many members. Neither end may fall as the
    /// members get more.
    pub(crate) bounds: fn(members: i128) -> Bounds,
    /// Whether the answer only grows, by at most one for each member, and never affects `carried`.
    /// It can then be a [`RunningSum`](super::running_sum::RunningSum), which is faster.
    pub(crate) is_running_count: bool,
    /// A faster method for like dice with the faces 1 to `faces`, if only the distances between
    /// the values matter.
    pub(crate) for_fair_dice: Option<TableOfFairDice>,
    /// Advice for when a call passes a limit.
    pub(crate) cheaper_form: Option<&'static str>,
}

/// Updates the state for one value. `numbers` are the call's arguments after its pools. A value that
/// no member shows may be visited or skipped, and both must give the same answer.
type FoldStep = fn(state: &mut FoldState, showing: &Showing, numbers: &[u64]);
type TableOfFairDice = fn(dice: u64, faces: u64, budget: &Budget) -> Result<Table>;

/// Both fields start at 0. Throws with equal states are merged, so few different states are fast.
#[derive(Default)]
pub(crate) struct FoldState {
    pub(crate) answer: i64,
    /// Whatever else the fold must remember from one value to the next.
    pub(crate) carried: i64,
}

/// The kept members that show one value.
pub(crate) struct Showing {
    pub(super) value: i64,
    /// The ranks of the first pool's members that show the value. Rank 0 is the highest member.
    pub(super) ranks: Range<u64>,
    /// How many members the first pool keeps in all.
    pub(super) kept: u64,
    /// How many members of the second pool show the value; 0 without a second pool.
    pub(crate) second_count: i64,
    /// Whether the value that was visited before this one is one higher.
    pub(crate) is_consecutive: bool,
}

/// A rule for how many members of a first pool remain, value by value.
#[derive(Debug)]
pub(crate) struct Recount {
    /// Given how many members of the first and the second pool show a value, returns how many of
    /// the first remain. Without a second pool, its count is 0.
    pub(crate) remaining: fn(first: u64, second: u64) -> u64,
    /// Whether each member of the second pool removes one equal member. A `draw` from the result
    /// then deals from what is left of the deck.
    pub(crate) takes_from_deck: bool,
}

impl CallFold {
    pub(crate) const fn new(step: FoldStep, bounds: fn(i128) -> Bounds) -> Self {
        Self {
            step,
            bounds,
            is_running_count: false,
            for_fair_dice: None,
            cheaper_form: None,
        }
    }

    /// Bounds on the answer, if the first pool has at most `most_members`.
    pub(crate) fn bounds_up_to(&self, most_members: i128) -> Bounds {
        (self.bounds)(0).hull((self.bounds)(most_members))
    }
}

impl FoldState {
    /// How many numbers of a walk's state a `FoldState` takes. The first is the answer.
    pub(super) const SLOTS: usize = 2;
}

impl Showing {
    /// How many members of the first pool show the value.
    pub(crate) fn count(&self) -> i64 {
        (self.ranks.end - self.ranks.start) as i64
    }
}
