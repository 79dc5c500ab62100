//! Throws of many dice, known only by their answers to some questions.
//!
//! A function over `:s` runs for each sorted throw, and there are ten million of those in 20d10.
//! Most functions only ask for a count or for a few positions, and the engine finds the joint
//! chances of such answers without listing the throws. So the function first runs on a throw of
//! which nothing is known. When it asks something new, [`Unanswered`] ends the attempt, and the
//! next attempt knows that too.

use std::ops::Range;
use std::sync::Arc;

use super::pools;
use super::tree::PositionOrder;
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::{FaceTest, in_range};
use crate::distribution::pool::{Keep, Query, Scoring};
use crate::distribution::value_set::ValueSet;
use crate::error::{Cause, Error, ErrorKind, Result};

const WORK_PER_QUESTION: f64 = 10.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ThrowQuestion {
    /// The sum of the members at these ranks. Rank 0 is the highest.
    SumOfRanks(Range<u64>),
    CountPassing(FaceTest),
    /// How many members are among these values, which ascend.
    CountAmong(Vec<i64>),
}

impl ThrowQuestion {
    pub(super) fn to_query(&self, size: u64) -> Query {
        let count_in = |set| Query::sum(Keep::All, Scoring::passing(set));
        match self {
            Self::SumOfRanks(ranks) => pools::query_of_ranks(ranks, size),
            Self::CountPassing(test) => count_in(ValueSet::passing(*test)),
            Self::CountAmong(values) => count_in(ValueSet::new(
                values.iter().copied().map(Bounds::point).collect(),
            )),
        }
    }
}

/// The questions asked so far of one parameter's throws, with the pool's size and order.
#[derive(Debug)]
pub(super) struct Inquiry {
    pub(super) size: u64,
    pub(super) order: PositionOrder,
    pub(super) questions: Vec<ThrowQuestion>,
}

/// A stand-in for all the throws that give `answers` to the questions of `inquiry`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct UnlistedThrow {
    inquiry: by_address::ByAddress<Arc<Inquiry>>,
    pub(super) answers: Box<[i64]>,
}

/// The error that ends an attempt. The call that made the inquiry always catches it.
#[derive(Debug, thiserror::Error)]
#[error("a roll was asked something new")]
pub(super) struct Unanswered {
    pub(super) inquiry: Arc<Inquiry>,
    /// The new question. `None` if the members themselves are needed.
    pub(super) question: Option<ThrowQuestion>,
}

impl Cause for Unanswered {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Invalid
    }
}

impl UnlistedThrow {
    pub(super) fn new(inquiry: &Arc<Inquiry>, answers: Box<[i64]>) -> Self {
        Self {
            inquiry: Arc::clone(inquiry).into(),
            answers,
        }
    }

    pub(super) fn size(&self) -> u64 {
        self.inquiry.size
    }

    pub(super) fn unanswered(&self, question: Option<ThrowQuestion>) -> Error {
        let inquiry = Arc::clone(&self.inquiry);
        Unanswered { inquiry, question }.into()
    }

    /// The answer to `question`. A new question fails with [`Unanswered`].
    pub(super) fn answer(&self, question: ThrowQuestion, budget: &Budget) -> Result<i64> {
        let questions = &self.inquiry.questions;
        budget.spend(WORK_PER_QUESTION * (1 + questions.len()) as f64)?;
        match questions.iter().position(|asked| *asked == question) {
            Some(index) => Ok(self.answers[index]),
            None => Err(self.unanswered(Some(question))),
        }
    }

    pub(super) fn sum_at(&self, positions: &[i64], budget: &Budget) -> Result<i64> {
        let mut sum = 0;
        for ranks in pools::ranks_at(positions, self.size(), self.inquiry.order, budget)? {
            sum += i128::from(self.answer(ThrowQuestion::SumOfRanks(ranks), budget)?);
        }
        in_range(sum)
    }

    /// How many members are among `values`. A value that is listed twice counts twice.
    pub(super) fn count_among(&self, values: &[i64], budget: &Budget) -> Result<i64> {
        let mut count = 0;
        for layer in pools::layers(values, budget)? {
            count += i128::from(self.answer(ThrowQuestion::CountAmong(layer), budget)?);
        }
        in_range(count)
    }
}
