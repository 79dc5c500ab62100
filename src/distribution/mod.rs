//! Exact distributions, and everything that builds one from others.

mod arithmetic;
pub(crate) mod bounds;
pub(crate) mod chain;
mod chance;
#[cfg(feature = "screen")]
mod contest;
pub(crate) mod cumulative;
mod dice_sum;
pub(crate) mod die;
mod horner;
mod listed_dice;
pub(crate) mod mixture;
#[cfg(feature = "screen")]
pub(crate) mod odometer;
pub(crate) mod operator;
pub(crate) mod outcomes;
mod packed_counts;
mod pairs;
pub(crate) mod pool;
mod precision;
mod problem;
pub(crate) mod records;
mod rounded;
pub(crate) mod settling;
pub(crate) mod states;
pub(crate) mod statistics;
pub(crate) mod sums;
pub(crate) mod table;
pub(crate) mod table_builder;
#[cfg(feature = "cli")]
pub(crate) mod textbook;
pub(crate) mod value_set;

use std::ops::{Bound, RangeBounds};

use bounds::Bounds;
pub use chance::Chance;
pub use dice_sum::DiceSum;
pub(crate) use dice_sum::LikeDice;
pub(crate) use listed_dice::{FaceList, ListedDice};
pub use outcomes::{Outcome, Outcomes};
pub(crate) use problem::DiceProblem;
use rounded::Exactness;
pub(crate) use sums::multisets;
use table::Table;

use crate::count::{Big, Count};

/// The exact number of ways to get each outcome of a roll, out of one total.
///
/// A roll that explodes, or can go on for any number of rounds, has no last outcome. It is followed
/// until less than 10⁻¹² of the total is left, and that rest is kept apart as [`unresolved`](Self::unresolved).
/// The rest also holds what is lost where counts are [rounded](Self::is_rounded).
///
/// A distribution never changes, and a clone shares its counts.
///
/// ```
/// use oddsmith::{Budget, Roll};
///
/// let odds = Roll::parse("3d6")?.distribution(&Budget::default())?;
/// assert_eq!(odds.total().to_u128(), Some(216));
/// assert_eq!(odds.chance(10..=10).ways().to_u128(), Some(27));
/// assert_eq!(odds.chance(15..).fraction().to_string(), "5/54");
/// assert_eq!(odds.outcomes().count(), 16);
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distribution {
    table: Table,
    total: Big,
    rest: Option<Rest>,
    exactness: Exactness,
}

/// The ways that were not followed to their end, and where their outcomes could lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rest {
    pub(crate) ways: Big,
    pub(crate) bounds: Bounds,
    /// Whether a condition that is still being applied could reject some of these ways.
    may_be_rejected: bool,
}

impl Rest {
    fn new(ways: Big, bounds: Bounds) -> Self {
        Self {
            ways,
            bounds,
            may_be_rejected: false,
        }
    }

    fn joined(self, other: Self) -> Self {
        Self {
            ways: self.ways + other.ways,
            bounds: self.bounds.hull(other.bounds),
            may_be_rejected: self.may_be_rejected || other.may_be_rejected,
        }
    }
}

impl From<Table> for Distribution {
    fn from(table: Table) -> Self {
        let total = table.ways().clone();
        Self::new(table, total, None)
    }
}

impl Distribution {
    fn new(table: Table, total: Big, rest: Option<Rest>) -> Self {
        Self {
            table,
            total,
            rest,
            exactness: Exactness::Counted,
        }
    }

    /// The total that all ways are out of. Where a fixed number of dice is thrown once each, it is
    /// the number of equally likely throws.
    pub fn total(&self) -> Count {
        Count(self.total.clone())
    }

    /// The ways that belong to no outcome, because the roll was not followed to its end, or was
    /// [rounded](Self::is_rounded).
    pub fn unresolved(&self) -> Count {
        Count(self.rest().map_or(Big::ZERO, |rest| rest.ways.clone()))
    }

    /// Each possible outcome with its ways, ascending.
    pub fn outcomes(&self) -> impl Iterator<Item = (i64, Count)> {
        self.table
            .entries()
            .map(|(value, ways)| (value, Count(ways)))
    }

    /// The chance of an outcome in a range, such as `10..=10`, `15..` or `..=8`.
    pub fn chance(&self, range: impl RangeBounds<i64>) -> Chance {
        let low = match range.start_bound() {
            Bound::Included(&value) => value,
            Bound::Excluded(&value) => value.saturating_add(1),
            Bound::Unbounded => i64::MIN,
        };
        let high = match range.end_bound() {
            Bound::Included(&value) => value,
            Bound::Excluded(&value) => value.saturating_sub(1),
            Bound::Unbounded => i64::MAX,
        };
        let clamped = |end: i64| end.clamp(Bounds::ANY.low, Bounds::ANY.high);
        self.chance_within(Bounds {
            low: clamped(low),
            high: clamped(high),
        })
    }

    /// The chance of an outcome in `range`. The rest counts only if all of it lies in the range.
    pub(crate) fn chance_within(&self, range: Bounds) -> Chance {
        let mut chance = Chance::exactly(
            self.table.ways_in(self.table.indices(range)),
            self.total.clone(),
        );
        match &self.rest {
            Some(rest) if range.contains(rest.bounds) => chance.ways += &rest.ways,
            Some(rest) if range.overlaps(rest.bounds) && range.low <= range.high => {
                chance.doubt = rest.ways.clone()
            }
            _ => {}
        }
        chance
    }

    /// The chance of an outcome in any of the `ranges`, which must not overlap.
    #[cfg(feature = "screen")]
    pub(crate) fn chance_among(&self, ranges: impl IntoIterator<Item = Bounds>) -> Chance {
        let mut chance = Chance::exactly(Big::ZERO, self.total.clone());
        for part in ranges.into_iter().map(|range| self.chance_within(range)) {
            chance.ways += part.ways;
            chance.doubt = chance.doubt.max(part.doubt);
        }
        chance
    }

    /// The least outcome, unless the unresolved rest could hold a lesser one.
    pub fn min(&self) -> Option<i64> {
        let low = self.bounds().low;
        (self.table.bounds()?.low == low || self.has_exact_moments()).then_some(low)
    }

    /// The greatest outcome, unless the unresolved rest could hold a greater one.
    pub fn max(&self) -> Option<i64> {
        let high = self.bounds().high;
        (self.table.bounds()?.high == high || self.has_exact_moments()).then_some(high)
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    pub(crate) fn total_ways(&self) -> &Big {
        &self.total
    }

    #[cfg(feature = "screen")]
    pub(crate) fn log10_total(&self) -> f64 {
        crate::count::log10_ratio(&self.total, &Big::ONE)
    }

    pub(crate) fn rest(&self) -> Option<&Rest> {
        self.rest.as_ref()
    }

    /// Whether there are no ways at all, as only in an output of an AnyDice program.
    pub(crate) fn is_empty(&self) -> bool {
        self.total.is_zero()
    }

    /// The outcome, if nothing was rolled to get it.
    pub(crate) fn as_sure(&self) -> Option<i64> {
        self.table.values().next().filter(|_| self.total.is_one())
    }

    /// Whether both have the same ways for every outcome and for the rest.
    pub(crate) fn has_same_ways(&self, other: &Self) -> bool {
        self.total == other.total
            && self.table.len() == other.table.len()
            && self.rest == other.rest
            && self.outcomes().eq(other.outcomes())
    }

    /// Bounds on every value, resolved or not.
    pub(crate) fn bounds(&self) -> Bounds {
        let rest = self.rest.as_ref().map(|rest| rest.bounds);
        Bounds::hull_of(self.table.bounds().into_iter().chain(rest)).unwrap_or(Bounds::ANY)
    }
}
