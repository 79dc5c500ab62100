//! Sequences of numbers, and what can be asked of them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::questions::{ThrowQuestion, UnlistedThrow};
use super::value::Datum;
use crate::budget::{Budget, Lease};
use crate::distribution::operator::{Comparison, FaceTest, in_range};
use crate::error::Result;

/// A shorter sequence takes no lease: whatever holds it has paid for it.
pub(super) const MAX_UNLEASED_LENGTH: usize = 32;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Sequence {
    Listed(MemberList),
    Unlisted(UnlistedThrow),
}

#[derive(Debug, Default)]
pub(super) struct MemberList {
    numbers: Vec<i64>,
    lease: Option<Lease>,
}

impl MemberList {
    /// Pays for `added` more numbers, and returns the list for the caller to add them to.
    pub(super) fn with_room(&mut self, added: f64, budget: &Budget) -> Result<&mut Vec<i64>> {
        let length = self.numbers.len() as f64 + added;
        if length > MAX_UNLEASED_LENGTH as f64 {
            let lease = match &mut self.lease {
                Some(lease) => lease,
                None => self.lease.insert(budget.lease(0.0)?),
            };
            // A vector that grows is half empty.
            lease.grow(2.0 * added * size_of::<i64>() as f64)?;
        }
        budget.spend(10.0 + 2.0 * added)?;
        self.numbers.reserve(added as usize);
        Ok(&mut self.numbers)
    }

    pub(super) fn into_value(self) -> Datum {
        Datum::Sequence(Arc::new(Sequence::Listed(self)))
    }
}

impl PartialEq for MemberList {
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers
    }
}

impl Eq for MemberList {}

impl Hash for MemberList {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.numbers.hash(state);
    }
}

impl Sequence {
    pub(super) fn of(
        numbers: impl ExactSizeIterator<Item = i64>,
        budget: &Budget,
    ) -> Result<Datum> {
        let mut members = MemberList::default();
        members
            .with_room(numbers.len() as f64, budget)?
            .extend(numbers);
        Ok(members.into_value())
    }

    /// The members. For an unlisted throw this fails, and its call starts again with listed ones.
    pub(super) fn members(&self) -> Result<&[i64]> {
        match self {
            Self::Listed(members) => Ok(&members.numbers),
            Self::Unlisted(throw) => Err(throw.unanswered(None)),
        }
    }

    pub(super) fn len(&self) -> u64 {
        match self {
            Self::Listed(members) => members.numbers.len() as u64,
            Self::Unlisted(throw) => throw.size(),
        }
    }

    pub(super) fn bytes(&self) -> f64 {
        let numbers = match self {
            Self::Listed(members) => &members.numbers[..],
            Self::Unlisted(throw) => &throw.answers,
        };
        (size_of::<Self>() + size_of_val(numbers)) as f64
    }

    pub(super) fn sum(&self, budget: &Budget) -> Result<i64> {
        match self {
            Self::Listed(MemberList { numbers, .. }) => {
                budget.spend(numbers.len() as f64)?;
                in_range(numbers.iter().copied().map(i128::from).sum())
            }
            Self::Unlisted(throw) => {
                throw.answer(ThrowQuestion::SumOfRanks(0..throw.size()), budget)
            }
        }
    }

    /// The sum of the members at `positions`, which count from 1. One out of range adds nothing.
    pub(super) fn sum_at(&self, positions: &[i64], budget: &Budget) -> Result<i64> {
        match self {
            Self::Listed(MemberList { numbers, .. }) => {
                budget.spend(2.0 * positions.len() as f64)?;
                let at =
                    |&position: &i64| numbers.get(usize::try_from(position - 1).ok()?).copied();
                in_range(positions.iter().filter_map(at).map(i128::from).sum())
            }
            Self::Unlisted(throw) => throw.sum_at(positions, budget),
        }
    }

    pub(super) fn count_passing(&self, test: FaceTest, budget: &Budget) -> Result<i64> {
        match self {
            Self::Listed(MemberList { numbers, .. }) => {
                budget.spend(2.0 * numbers.len() as f64)?;
                Ok(numbers
                    .iter()
                    .filter(|&&member| test.passes(member))
                    .count() as i64)
            }
            Self::Unlisted(throw) => throw.answer(ThrowQuestion::CountPassing(test), budget),
        }
    }

    pub(super) fn contains(&self, target: i64, budget: &Budget) -> Result<bool> {
        let comparison = Comparison::Equal;
        Ok(self.count_passing(FaceTest { comparison, target }, budget)? > 0)
    }

    /// How many pairs of a member of `self` and a member of `other` are equal.
    pub(super) fn count_matches(&self, other: &Self, budget: &Budget) -> Result<i64> {
        let (own, others) = match (self, other) {
            (Self::Listed(own), Self::Listed(others)) => (&own.numbers, &others.numbers),
            (Self::Unlisted(throw), values) | (values, Self::Unlisted(throw)) => {
                return throw.count_among(values.members()?, budget);
            }
        };
        let pairs = own.len() as f64 * others.len() as f64;
        budget.plan(pairs)?;
        let mut matches = 0;
        for value in own {
            budget.spend(1.0 + others.len() as f64)?;
            matches += others.iter().filter(|&other| other == value).count() as i64;
        }
        Ok(matches)
    }
}
