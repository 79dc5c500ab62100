//! The queries that can be asked of a pool's members.
//!
//! Each is a fold over the values that the members show, from the highest down.

use std::ops::Range;

use by_address::ByAddress;

use super::call_fold::{CallFold, FoldState, Showing};
use super::keep::{Keep, overlap};
use super::scoring::Scoring;
use super::selection::{Members, Selection, count_showing, tally};
use crate::distribution::operator::in_range;
use crate::distribution::records::FieldReader;
use crate::distribution::value_set::ValueSet;
use crate::error::Result;

/// A number that is read off a throw of one pool or several.
///
/// The plan and the engine share this type. `N`, `T` and `F` are the types of its numbers, tests and
/// fields, which the plan has yet to evaluate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Query<N = u64, T = ValueSet, F = FieldReader> {
    /// The members that are read.
    pub(crate) selection: Selection<N, T, F>,
    pub(crate) reading: Reading<N, T, F>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reading<N = u64, T = ValueSet, F = FieldReader> {
    /// The scores of the kept members, added up.
    Sum(Keep<N>, Scoring<T, F>),
    /// The fold of a built-in, with the call's second pool and its numbers.
    Fold {
        fold: ByAddress<&'static CallFold>,
        second: Option<Selection<N, T, F>>,
        numbers: Vec<N>,
    },
    /// A number that stands for all the members, so that they can pass through nodes that only give
    /// numbers. The evaluator numbers the throws, and never passes this reading to the engine.
    ThrowNumber,
}

impl<N, T, F> Query<N, T, F> {
    pub(crate) const TOTAL: Self = Self::of_whole_pool(Reading::TOTAL);
    pub(crate) const THROW_NUMBER: Self = Self::of_whole_pool(Reading::ThrowNumber);

    pub(crate) const fn of_whole_pool(reading: Reading<N, T, F>) -> Self {
        let selection = Selection::WHOLE;
        Self { selection, reading }
    }

    /// The sum of the scores of the kept members of the first pool.
    pub(crate) fn sum(keep: Keep<N>, scoring: Scoring<T, F>) -> Self {
        Self::of_whole_pool(Reading::Sum(keep, scoring))
    }

    /// Whether the query reads the whole first pool, and nothing else.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self.selection, Selection::Pool(0)) && self.second_pool().is_none()
    }

    pub(crate) fn second_pool(&self) -> Option<&Selection<N, T, F>> {
        match &self.reading {
            Reading::Fold { second, .. } => second.as_ref(),
            Reading::Sum(..) | Reading::ThrowNumber => None,
        }
    }
}

impl<N, T, F> Reading<N, T, F> {
    pub(crate) const TOTAL: Self = Self::Sum(Keep::All, Scoring::Face);
}

impl Query {
    /// The query with as much as possible of its selection moved into its sum, since a sum over the
    /// whole pool has faster methods.
    pub(crate) fn simplified(self) -> Self {
        let Reading::Sum(Keep::All, scoring) = self.reading else {
            return self;
        };
        let (selection, keep, scoring) = match self.selection {
            Selection::Only(input, set) => (*input, Keep::All, Scoring::Only(set, scoring.into())),
            Selection::Field(input, field) => {
                (*input, Keep::All, Scoring::Field(field, scoring.into()))
            }
            Selection::Kept(input, keep) if *input == Selection::WHOLE => (*input, keep, scoring),
            selection => {
                let reading = Reading::Sum(Keep::All, scoring);
                return Self { selection, reading };
            }
        };
        let reading = Reading::Sum(keep, scoring);
        Self { selection, reading }.simplified()
    }

    /// The keep and the scoring, if the query is a sum over the first pool itself.
    pub(super) fn as_plain_sum(&self) -> Option<(Keep, &Scoring)> {
        match &self.reading {
            Reading::Sum(keep, scoring) if self.is_plain() => Some((*keep, scoring)),
            _ => None,
        }
    }

    /// The scoring, if the query adds up the scores of all the members of the first pool.
    pub(super) fn scoring_of_all(&self) -> Option<&Scoring> {
        let (keep, scoring) = self.as_plain_sum()?;
        (keep == Keep::All).then_some(scoring)
    }

    /// The answer for one throw, in which the pools have these members.
    pub(crate) fn answer_for(&self, pools: &[&Members]) -> Result<i64> {
        if self.is_plain() {
            return self.reading.answer_for(pools[0], &[]);
        }
        let first = self.selection.members(pools);
        let second = self.second_pool().map(|second| second.members(pools));
        self.reading.answer_for(&first, &second.unwrap_or_default())
    }
}

impl Reading {
    /// Updates the [`FoldState`] in the first of the `slots` for one more value.
    pub(super) fn step(&self, slots: &mut [i64], showing: &Showing) -> Result<()> {
        match self {
            Self::Sum(keep, scoring) => {
                let counted = overlap(&keep.within(0..showing.kept), &showing.ranks);
                let gain = i128::from(counted) * i128::from(scoring.of(showing.value));
                slots[0] = in_range(i128::from(slots[0]) + gain)?;
            }
            Self::Fold { fold, numbers, .. } => {
                let mut state = FoldState {
                    answer: slots[0],
                    carried: slots[1],
                };
                (fold.step)(&mut state, showing, numbers);
                slots[0] = in_range(state.answer.into())?;
                slots[1] = state.carried;
            }
            Self::ThrowNumber => unreachable!("the evaluator numbers throws"),
        }
        Ok(())
    }

    /// Whether the answer for one pool is final, if its members with `open_ranks`, which are the last
    /// ranks, show `value` or less.
    pub(super) fn is_settled(&self, open_ranks: &Range<u64>, value: i64) -> bool {
        match self {
            Self::Sum(keep, scoring) => {
                overlap(&keep.within(0..open_ranks.end), open_ranks) == 0
                    || scoring.ignores_up_to(value)
            }
            Self::Fold { .. } | Self::ThrowNumber => open_ranks.is_empty(),
        }
    }

    /// The answer if the first and the second pool have these members.
    fn answer_for(&self, first: &Members, second: &Members) -> Result<i64> {
        let kept = first.iter().map(|(_, count)| count).sum();
        let of_both;
        let values = if second.is_empty() {
            first
        } else {
            of_both = tally(first.iter().chain(second).copied());
            &of_both
        };
        let mut slots = [0; FoldState::SLOTS];
        let mut rank = 0;
        let mut previous = None;
        for &(value, count_in_both) in values {
            let second_count = count_showing(second, value);
            let showing = Showing {
                value,
                ranks: rank..rank + count_in_both - second_count,
                kept,
                second_count: second_count as i64,
                is_consecutive: previous == Some(value + 1),
            };
            self.step(&mut slots, &showing)?;
            rank = showing.ranks.end;
            previous = Some(value);
        }
        Ok(slots[0])
    }
}
