//! Rolls of many dice, known only by their answers to some questions.
//!
//! A function over `:s` runs for each sorted roll, and there are ten million of those in 20d10.
//! Most functions only ask for a count or for a few positions, and the engine finds the joint
//! chances of such answers without listing the rolls. So the function first runs on a roll of which
//! nothing is known. When it asks something new, [`Unanswered`] ends the attempt, and the next
//! attempt knows that too.

use std::ops::Range;
use std::sync::Arc;

use super::pools;
use super::tree::PositionOrder;
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::{Test, in_range};
use crate::distribution::pool::{Keep, PoolQuery, Scoring};
use crate::distribution::value_set::ValueSet;
use crate::error::{Cause, Error, ErrorKind, Result};

const WORK_PER_QUESTION: f64 = 10.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Question {
    /// Rank 0 is the highest member.
    SumOfRanks(Range<u64>),
    CountPassing(Test),
    /// The values ascend.
    CountAmong(Vec<i64>),
}

impl Question {
    pub(super) fn to_query(&self, size: u64) -> PoolQuery {
        let count_in = |set| PoolQuery::Sum(Keep::All, Scoring::Among(set));
        match self {
            Self::SumOfRanks(ranks) => pools::query_of_ranks(ranks, size),
            Self::CountPassing(test) => count_in(ValueSet::passing(*test)),
            Self::CountAmong(values) => count_in(ValueSet::new(
                values.iter().copied().map(Bounds::point).collect(),
            )),
        }
    }
}

/// What the rolls of one parameter share in one attempt.
#[derive(Debug)]
pub(super) struct Inquiry {
    pub(super) size: u64,
    pub(super) order: PositionOrder,
    pub(super) questions: Vec<Question>,
}

/// It stands for all the rolls that have these answers.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct UnlistedRoll {
    inquiry: by_address::ByAddress<Arc<Inquiry>>,
    answers: Box<[i64]>,
}

/// It never leaves the call that made the inquiry.
#[derive(Debug, thiserror::Error)]
#[error("a roll was asked something new")]
pub(super) struct Unanswered {
    pub(super) inquiry: Arc<Inquiry>,
    /// `None` if the members themselves are needed.
    pub(super) question: Option<Question>,
}

impl Cause for Unanswered {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Invalid
    }
}

impl UnlistedRoll {
    pub(super) fn new(inquiry: &Arc<Inquiry>, answers: Box<[i64]>) -> Self {
        Self {
            inquiry: Arc::clone(inquiry).into(),
            answers,
        }
    }

    pub(super) fn size(&self) -> u64 {
        self.inquiry.size
    }

    pub(super) fn answers(&self) -> &[i64] {
        &self.answers
    }

    pub(super) fn needs_listing(&self) -> Error {
        self.unanswered(None)
    }

    fn unanswered(&self, question: Option<Question>) -> Error {
        let inquiry = Arc::clone(&self.inquiry);
        Unanswered { inquiry, question }.into()
    }

    pub(super) fn answer(&self, question: Question, budget: &Budget) -> Result<i64> {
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
            sum += i128::from(self.answer(Question::SumOfRanks(ranks), budget)?);
        }
        in_range(sum)
    }

    /// A value that is listed twice counts twice.
    pub(super) fn count_among(&self, values: &[i64], budget: &Budget) -> Result<i64> {
        let mut count = 0;
        for layer in pools::layers(values, budget)? {
            count += i128::from(self.answer(Question::CountAmong(layer), budget)?);
        }
        in_range(count)
    }
}
