//! The questions that can be asked of a pool's members.
//!
//! Each is a fold over the values that the members show, from the highest down.

use std::ops::Range;

use super::selection::{Members, Selection, pairs_won};
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::{BinaryOp, Comparison, Test, in_range};
use crate::distribution::records::Field;
use crate::distribution::value_set::ValueSet;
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
        let kept = match self {
            Self::All => 0..size,
            Self::Highest(count) => 0..count,
            Self::Lowest(count) => size.saturating_sub(count)..size,
            Self::Without { lowest, highest } => highest..size.saturating_sub(lowest),
            Self::Nth(place) => place.saturating_sub(1)..place,
        };
        let start = kept.start.min(size);
        let end = kept.end.clamp(start, size);
        ranks.start + start..ranks.start + end
    }

    /// How many members at the two ends it treats differently from those in the middle.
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Scoring {
    Face,
    /// One for a success, less one for a failure.
    Hits {
        success: Test,
        failure: Option<Test>,
    },
    /// One if it is in the set.
    Among(ValueSet),
    /// Its score if it is in the set, and otherwise nothing.
    Only(ValueSet, Box<Self>),
    /// The score of one field of a record.
    Field(Field, Box<Self>),
}

impl Scoring {
    pub(super) fn of(&self, value: i64) -> i64 {
        match self {
            Self::Face => value,
            Self::Hits { success, failure } => {
                let is_failure = failure.is_some_and(|test| test.passes(value));
                i64::from(success.passes(value)) - i64::from(is_failure)
            }
            Self::Among(set) => set.contains(value).into(),
            Self::Only(set, scoring) if set.contains(value) => scoring.of(value),
            Self::Only(..) => 0,
            Self::Field(field, scoring) => scoring.of(field.of(value)),
        }
    }

    pub(super) fn of_bounds(&self, value: Bounds) -> Bounds {
        let passes = |test: Test| {
            value.apply(
                BinaryOp::Compare(test.comparison),
                Bounds::point(test.target),
            )
        };
        match self {
            Self::Face => value,
            Self::Hits { success, failure } => {
                passes(*success).apply(BinaryOp::Subtract, failure.map_or(Bounds::point(0), passes))
            }
            Self::Among(set) => set.holds(value),
            Self::Only(set, scoring) => scoring
                .of_bounds(value)
                .apply(BinaryOp::Multiply, set.holds(value)),
            Self::Field(field, scoring) => scoring.of_bounds(field.of_bounds(value)),
        }
    }

    /// Whether this value and all below it are sure to score nothing.
    fn ignores_up_to(&self, value: i64) -> bool {
        match self {
            Self::Hits {
                success,
                failure: None,
            } => match success.comparison {
                Comparison::Equal | Comparison::AtLeast => value < success.target,
                Comparison::Greater => value <= success.target,
                Comparison::NotEqual | Comparison::Less | Comparison::AtMost => false,
            },
            Self::Among(set) | Self::Only(set, _) => {
                set.ranges().first().is_none_or(|range| value < range.low)
            }
            Self::Face | Self::Hits { .. } | Self::Field(..) => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PoolQuery {
    /// The scores of some of the members, added up.
    Sum(Keep, Scoring),
    /// The size of the largest set of equal members.
    Matches,
    /// The length of the longest run of consecutive values.
    Run,
    /// A query that is plain, about a selection. See [`Selection::asked`].
    Of(Selection, Box<Self>),
    /// The pairs in which the first is higher, from the highest down.
    Beats(Selection, Selection),
}

/// The state of a query's fold.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub(super) answer: i64,
    /// The length of the run that reaches down to the last value; 0 for other queries.
    pub(super) run: i64,
}

impl Progress {
    /// How many numbers of a walk's state it takes. The first is the answer.
    pub(super) const SLOTS: usize = 2;
}

/// The kept members that show one value.
pub(super) struct Showing {
    pub(super) value: i64,
    /// Their ranks among the kept members. There may be none.
    pub(super) ranks: Range<u64>,
    /// How many members are kept in all.
    pub(super) kept: u64,
    /// Whether the value before this one in the fold was one more.
    pub(super) is_consecutive: bool,
}

impl PoolQuery {
    pub(crate) const TOTAL: Self = Self::Sum(Keep::All, Scoring::Face);

    /// Its scoring, if it adds up the scores of all the kept members.
    pub(super) fn scoring_of_all(&self) -> Option<&Scoring> {
        match self {
            Self::Sum(Keep::All, scoring) => Some(scoring),
            _ => None,
        }
    }

    /// Whether it asks the first pool itself.
    pub(super) fn is_plain(&self) -> bool {
        !matches!(self, Self::Of(..) | Self::Beats(..))
    }

    /// Takes a step with the [`Progress`] in the first of these slots.
    pub(super) fn step_in(&self, slots: &mut [i64], showing: &Showing) -> Result<()> {
        let before = Progress {
            answer: slots[0],
            run: slots[1],
        };
        let after = self.step(before, showing)?;
        slots[0] = after.answer;
        slots[1] = after.run;
        Ok(())
    }

    /// The query must be plain.
    fn step(&self, progress: Progress, showing: &Showing) -> Result<Progress> {
        let count = (showing.ranks.end - showing.ranks.start) as i64;
        Ok(match self {
            Self::Sum(keep, scoring) => {
                let counted = overlap(&keep.within(0..showing.kept), &showing.ranks);
                let gain = i128::from(counted) * i128::from(scoring.of(showing.value));
                Progress {
                    answer: in_range(i128::from(progress.answer) + gain)?,
                    run: 0,
                }
            }
            Self::Matches => Progress {
                answer: progress.answer.max(count),
                run: 0,
            },
            Self::Run if count == 0 => Progress { run: 0, ..progress },
            Self::Run => {
                let run = if showing.is_consecutive {
                    progress.run + 1
                } else {
                    1
                };
                Progress {
                    answer: progress.answer.max(run),
                    run,
                }
            }
            Self::Of(..) | Self::Beats(..) => unreachable!("only a plain query is one fold"),
        })
    }

    /// Whether the answer is final, if the kept members of these last ranks show `value` or less.
    pub(super) fn is_settled(&self, open_ranks: &Range<u64>, value: i64) -> bool {
        match self {
            Self::Sum(keep, scoring) => {
                overlap(&keep.within(0..open_ranks.end), open_ranks) == 0
                    || scoring.ignores_up_to(value)
            }
            Self::Matches | Self::Run => open_ranks.is_empty(),
            Self::Of(..) | Self::Beats(..) => false,
        }
    }

    /// The answer, if the members of the pools are known.
    pub(crate) fn of(&self, pools: &[&Members]) -> Result<i64> {
        match self {
            Self::Of(selection, query) => query.of_members(&selection.of(pools)),
            Self::Beats(first, second) => Ok(pairs_won(&first.of(pools), &second.of(pools))),
            Self::Sum(..) | Self::Matches | Self::Run => self.of_members(pools[0]),
        }
    }

    fn of_members(&self, members: &Members) -> Result<i64> {
        let kept = members.iter().map(|(_, count)| count).sum();
        let mut progress = Progress::default();
        let mut rank = 0;
        let mut previous = None;
        for &(value, count) in members {
            let is_consecutive = previous == Some(value + 1);
            progress = self.step(
                progress,
                &Showing {
                    value,
                    ranks: rank..rank + count,
                    kept,
                    is_consecutive,
                },
            )?;
            rank += count;
            previous = Some(value);
        }
        Ok(progress.answer)
    }
}
