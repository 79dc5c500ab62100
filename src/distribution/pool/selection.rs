//! Pools that are made of the members of other pools.

use std::cmp::Reverse;

use by_address::ByAddress;

use super::call_fold::Recount;
use super::keep::{Keep, overlap};
use crate::distribution::records::FieldReader;
use crate::distribution::value_set::ValueSet;

/// The members of one throw: each value with how many members show it, descending.
pub(crate) type Members = [(i64, u64)];

/// Some members of the thrown pools. [`Query`](super::Query) explains `N`, `T` and `F`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Selection<N = u64, T = ValueSet, F = FieldReader> {
    /// The kept members of one of the pools that are thrown, by its index.
    Pool(usize),
    /// The members that pass the test.
    Only(Box<Self>, T),
    Kept(Box<Self>, Keep<N>),
    /// One field of each member, where the members are records.
    Field(Box<Self>, F),
    /// The members of the first input that a built-in's rule leaves, given the second.
    Recounted(Box<Self>, Option<Box<Self>>, ByAddress<&'static Recount>),
    /// For each value that shows, how many members show it.
    SetSizes(Box<Self>),
    /// The members of both inputs.
    Joined(Box<Self>, Box<Self>),
}

impl<N, T, F> Selection<N, T, F> {
    /// All the members of the first pool.
    pub(crate) const WHOLE: Self = Self::Pool(0);

    /// The selections that this selection is made from.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Self> {
        let inputs = match self {
            Self::Pool(_) => [None, None],
            Self::Only(input, _)
            | Self::Kept(input, _)
            | Self::Field(input, _)
            | Self::SetSizes(input) => [Some(input), None],
            Self::Recounted(first, second, _) => [Some(first), second.as_ref()],
            Self::Joined(first, second) => [Some(first), Some(second)],
        };
        inputs.into_iter().flatten().map(|input| &**input)
    }
}

impl Selection {
    /// The selected members of one throw, in which the pools have these members.
    pub(crate) fn members(&self, pools: &[&Members]) -> Vec<(i64, u64)> {
        let mut inputs = self.inputs().map(|input| input.members(pools));
        let mut members = inputs.next().unwrap_or_default();
        let second = inputs.next().unwrap_or_default();
        match self {
            Self::Pool(index) => return pools[*index].to_vec(),
            Self::Only(_, set) => members.retain(|&(value, _)| set.contains(value)),
            Self::Kept(_, keep) => keep_ranks(&mut members, *keep),
            Self::Field(_, field) => {
                let records = members.into_iter();
                members = tally(records.map(|(record, count)| (field.of(record), count)));
            }
            Self::Recounted(.., recount) => {
                for (value, count) in &mut members {
                    *count = (recount.remaining)(*count, count_showing(&second, *value));
                }
            }
            Self::SetSizes(_) => members = tally(members.iter().map(|&(_, size)| (size as i64, 1))),
            Self::Joined(..) => members = tally(members.into_iter().chain(second)),
        }
        members.retain(|&(_, count)| count > 0);
        members
    }

    /// Adds to `uses` the index of each pool that is read, with the field that is read of its
    /// members. Returns false if the walk cannot make the selection value by value: it reads a field
    /// of anything but a whole pool, or the sizes of sets.
    pub(super) fn add_uses(&self, uses: &mut Vec<(usize, Option<FieldReader>)>) -> bool {
        let mut reads_whole_pools = true;
        match self {
            Self::Pool(index) => uses.push((*index, None)),
            Self::Field(input, field) => match **input {
                Self::Pool(index) => uses.push((index, Some(field.clone()))),
                _ => {
                    input.add_uses(uses);
                    return false;
                }
            },
            Self::SetSizes(input) => {
                input.add_uses(uses);
                return false;
            }
            _ => self
                .inputs()
                .for_each(|input| reads_whole_pools &= input.add_uses(uses)),
        }
        reads_whole_pools
    }

    /// At most how many times the selection holds any one member of its pools.
    pub(super) fn most_copies(&self) -> u64 {
        match self {
            Self::Joined(first, second) => first.most_copies() + second.most_copies(),
            _ => self.inputs().next().map_or(1, Self::most_copies),
        }
    }

    /// The equivalent selection of a single pool that has the members of all the `pool_count`
    /// pools. `None` unless this selection reads them only joined, each once.
    pub(super) fn with_pools_merged(&self, pool_count: usize) -> Option<Self> {
        let merged = |input: &Self| input.with_pools_merged(pool_count).map(Box::new);
        match self {
            Self::Joined(..) => {
                let mut pools = self.joined_pools()?;
                pools.sort_unstable();
                pools.into_iter().eq(0..pool_count).then_some(Self::WHOLE)
            }
            Self::Only(input, set) => Some(Self::Only(merged(input)?, set.clone())),
            Self::Kept(input, keep) => Some(Self::Kept(merged(input)?, *keep)),
            Self::SetSizes(input) => Some(Self::SetSizes(merged(input)?)),
            Self::Recounted(input, None, rule) => {
                Some(Self::Recounted(merged(input)?, None, *rule))
            }
            Self::Pool(_) | Self::Field(..) | Self::Recounted(..) => None,
        }
    }

    /// The indices of the pools, if the selection only joins whole pools.
    fn joined_pools(&self) -> Option<Vec<usize>> {
        match self {
            Self::Pool(index) => Some(vec![*index]),
            Self::Joined(first, second) => {
                Some([first.joined_pools()?, second.joined_pools()?].concat())
            }
            _ => None,
        }
    }

    /// Whether the selected members may have values that no member of the pools has.
    pub(super) fn has_other_values(&self) -> bool {
        matches!(self, Self::Field(..) | Self::SetSizes(_))
            || self.inputs().any(Self::has_other_values)
    }

    /// If the selection only filters and keeps the sizes of one input's sets: that selection of a
    /// pool of the sizes, and the input.
    pub(super) fn split_at_set_sizes(&self) -> Option<(Self, &Self)> {
        if let Self::SetSizes(input) = self {
            return Some((Self::WHOLE, input));
        }
        let (of_sizes, input) = self.inputs().next()?.split_at_set_sizes()?;
        match self {
            Self::Only(_, set) => Some((Self::Only(of_sizes.into(), set.clone()), input)),
            Self::Kept(_, keep) => Some((Self::Kept(of_sizes.into(), *keep), input)),
            _ => None,
        }
    }
}

/// Sorts values with their counts into [`Members`], adding up the counts of equal values.
pub(super) fn tally(members: impl Iterator<Item = (i64, u64)>) -> Vec<(i64, u64)> {
    let mut members: Vec<_> = members.filter(|&(_, count)| count > 0).collect();
    members.sort_unstable_by_key(|&(value, _)| Reverse(value));
    let sets = members.chunk_by(|a, b| a.0 == b.0);
    sets.map(|set| (set[0].0, set.iter().map(|(_, count)| count).sum()))
        .collect()
}

/// How many of the members show `value`.
pub(super) fn count_showing(members: &Members, value: i64) -> u64 {
    let found = members.binary_search_by_key(&Reverse(value), |&(own, _)| Reverse(own));
    found.map_or(0, |index| members[index].1)
}

/// Lowers each value's count to that of its members whose ranks are kept.
fn keep_ranks(members: &mut Members, keep: Keep) {
    let kept = keep.within(0..members.iter().map(|(_, count)| count).sum());
    let mut rank = 0;
    for (_, count) in members {
        let ranks = rank..rank + *count;
        rank = ranks.end;
        *count = overlap(&kept, &ranks);
    }
}
