//! What a variable holds.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use by_address::ByAddress;

use super::value::Value;
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::pool::{Members, Query, UnresolvedPool};
use crate::error::{Error, Result};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Binding {
    Number(i64),
    /// A number from the unresolved rest of an explosion.
    Within(Bounds),
    /// The kept members of a pool: each value with how many show it, descending.
    Members(Rc<Members>),
    /// Several pools, none of which is several itself.
    Several(Rc<[Self]>),
    /// A pool from the unresolved rest, which fits one of these.
    UnresolvedMembers(ByAddress<Rc<[UnresolvedPool]>>),
    /// An error, which is raised when the variable is read.
    Failed(DeferredError),
}

impl Binding {
    pub(super) const UNKNOWN: Self = Self::Within(Bounds::ANY);

    /// A pool of which nothing is known.
    pub(super) fn unknown_members() -> Self {
        Self::UnresolvedMembers(ByAddress(Rc::from([])))
    }

    pub(super) fn failed(error: Error) -> Self {
        Self::Failed(DeferredError(Rc::new(error)))
    }

    pub(super) fn within(bounds: Bounds) -> Self {
        bounds.as_point().map_or(Self::Within(bounds), Self::Number)
    }

    pub(super) fn is_unresolved(&self) -> bool {
        match self {
            Self::Within(_) | Self::UnresolvedMembers(_) => true,
            Self::Several(pools) => pools.iter().any(Self::is_unresolved),
            Self::Number(_) | Self::Members(_) | Self::Failed(_) => false,
        }
    }

    /// The members of each pool that the binding holds, unless any is unresolved. A number is a
    /// pool of one.
    pub(super) fn known_pools(&self) -> Result<Option<Vec<Rc<Members>>>> {
        Ok(match self {
            Self::Number(number) => Some(vec![Rc::new([(*number, 1)])]),
            Self::Members(members) => Some(vec![members.clone()]),
            Self::Several(pools) => {
                let pools = pools.iter().map(Self::known_pools);
                let pools = pools.collect::<Result<Option<Vec<_>>>>()?;
                pools.map(|pools| pools.concat())
            }
            Self::Within(_) | Self::UnresolvedMembers(_) => None,
            Self::Failed(failure) => return Err(Error::clone(&failure.0)),
        })
    }

    /// The number that the binding holds, or the total of its pool.
    pub(super) fn value(&self, budget: &Budget) -> Result<Value> {
        match self {
            Self::Number(number) => Ok(Value::Sure(*number)),
            Self::Within(bounds) => Value::within(*bounds, budget),
            _ => self.read(&Query::TOTAL, budget),
        }
    }

    /// The answer to a query. A number is read as a pool of one member.
    pub(super) fn read(&self, query: &Query, budget: &Budget) -> Result<Value> {
        let read_unresolved = |pools: &[UnresolvedPool]| {
            Value::within(unresolved_answer(pools, query, budget)?, budget)
        };
        match self {
            Self::Number(number) => Ok(Value::Sure(query.answer_for(&[&[(*number, 1)]])?)),
            Self::Within(bounds) => read_unresolved(&[UnresolvedPool::new(vec![(*bounds, 1)])]),
            Self::Members(members) => {
                budget.spend(10.0 * members.len() as f64)?;
                Ok(Value::Sure(query.answer_for(&[members])?))
            }
            Self::Several(_) => {
                let Some(pools) = self.known_pools()? else {
                    return Value::within(Bounds::ANY, budget);
                };
                let pools: Vec<_> = pools.iter().map(Rc::as_ref).collect();
                let work = pools.iter().map(|pool| 100.0 + 20.0 * pool.len() as f64);
                budget.spend(work.sum())?;
                Ok(Value::Sure(query.answer_for(&pools)?))
            }
            Self::UnresolvedMembers(pools) => read_unresolved(pools),
            Self::Failed(failure) => Err(Error::clone(&failure.0)),
        }
    }
}

/// Bounds on the answer for a throw that fits one of these pools; without any, it could be
/// anything.
pub(super) fn unresolved_answer(
    pools: &[UnresolvedPool],
    query: &Query,
    budget: &Budget,
) -> Result<Bounds> {
    Ok(UnresolvedPool::read_any(pools, query, budget)?.unwrap_or(Bounds::ANY))
}

/// An error that waits until its variable is read. All are equal, so states that differ only in
/// their errors merge: either error is one that can happen, and it is raised in just the same
/// cases.
#[derive(Clone)]
pub(super) struct DeferredError(Rc<Error>);

impl PartialEq for DeferredError {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for DeferredError {}

impl Hash for DeferredError {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
