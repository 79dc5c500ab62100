//! The questions that can be asked of a pool's members.

use std::ops::Range;

use crate::distribution::bounds::Bounds;
use crate::distribution::operator::{BinaryOp, Test, in_range};
use crate::error::Result;

/// Which members count, by rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    All,
    Highest(u64),
    Lowest(u64),
    Without {
        lowest: u64,
        highest: u64,
    },
    /// The nth highest, from 1.
    Nth(u64),
}

impl Keep {
    /// The ranks kept out of `ranks`. Rank 0 is the highest member.
    pub(crate) fn within(self, ranks: Range<u64>) -> Range<u64> {
        let size = ranks.end - ranks.start;
        let (start, end) = match self {
            Self::All => (0, size),
            Self::Highest(count) => (0, count),
            Self::Lowest(count) => (size.saturating_sub(count), size),
            Self::Without { lowest, highest } => (highest, size.saturating_sub(lowest)),
            Self::Nth(place) => (place.saturating_sub(1), place),
        };
        ranks.start + start.min(size)..ranks.start + end.max(start).min(size)
    }

    /// How far from the ends it reaches.
    pub(super) fn reach(self) -> u64 {
        match self {
            Self::All => 0,
            Self::Highest(count) | Self::Lowest(count) | Self::Nth(count) => count,
            Self::Without { lowest, highest } => lowest + highest,
        }
    }
}

/// How many ranks two ranges share.
pub(super) fn overlap(a: &Range<u64>, b: &Range<u64>) -> u64 {
    a.end.min(b.end).saturating_sub(a.start.max(b.start))
}

/// What one member is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scoring {
    Face,
    /// One for a success, less one for a failure.
    Hits {
        success: Test,
        failure: Option<Test>,
    },
}

impl Scoring {
    pub(super) fn of(self, value: i64) -> i64 {
        match self {
            Self::Face => value,
            Self::Hits { success, failure } => {
                i64::from(success.passes(value))
                    - i64::from(failure.is_some_and(|test| test.passes(value)))
            }
        }
    }

    pub(super) fn of_bounds(self, value: Bounds) -> Bounds {
        let passes = |test: Test| {
            value.apply(
                BinaryOp::Compare(test.comparison),
                Bounds::point(test.target),
            )
        };
        match self {
            Self::Face => value,
            Self::Hits { success, failure } => {
                passes(success).apply(BinaryOp::Subtract, failure.map_or(Bounds::point(0), passes))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PoolQuery {
    /// The scores of some of the members, added up.
    Sum(Keep, Scoring),
    /// The size of the largest set of equal members.
    Matches,
    /// The length of the longest run of consecutive values.
    Run,
}

/// The answer so far, and the length of the run in progress.
pub(super) type Progress = [i64; 2];

/// The kept members that show one value, met on the way down from the highest.
pub(super) struct Showing {
    pub(super) value: i64,
    /// Their ranks among the `kept` members. May be empty.
    pub(super) ranks: Range<u64>,
    pub(super) kept: u64,
    /// Whether the value met before was one more.
    pub(super) follows: bool,
}

impl PoolQuery {
    pub(crate) const TOTAL: Self = Self::Sum(Keep::All, Scoring::Face);

    pub(super) fn step(self, [answer, run]: Progress, showing: &Showing) -> Result<Progress> {
        let count = (showing.ranks.end - showing.ranks.start) as i64;
        Ok(match self {
            Self::Sum(keep, scoring) => {
                let counted = overlap(&keep.within(0..showing.kept), &showing.ranks);
                [
                    in_range(
                        i128::from(answer)
                            + i128::from(counted) * i128::from(scoring.of(showing.value)),
                    )?,
                    0,
                ]
            }
            Self::Matches => [answer.max(count), 0],
            Self::Run if count == 0 => [answer, 0],
            Self::Run => {
                let run = if showing.follows { run + 1 } else { 1 };
                [answer.max(run), run]
            }
        })
    }

    /// The answer for known members: each value with its number, descending.
    pub(crate) fn of(self, members: &[(i64, u64)]) -> Result<i64> {
        let kept = members.iter().map(|(_, count)| count).sum();
        let (mut progress, mut rank, mut previous) = (Progress::default(), 0, None);
        for &(value, count) in members {
            let showing = Showing {
                value,
                ranks: rank..rank + count,
                kept,
                follows: previous == Some(value + 1),
            };
            (progress, rank, previous) =
                (self.step(progress, &showing)?, rank + count, Some(value));
        }
        Ok(progress[0])
    }
}
