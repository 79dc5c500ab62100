//! The walk that the pool algorithms share: down through the values, one group at a time.
//!
//! At each stop, it is decided how many of the group's remaining members show that value. See Liu,
//! "Icepool: Efficient Computation of Dice Pool Probabilities" (2022).

use std::cmp::Reverse;

use super::MemberGroup;
use crate::budget::{Budget, Lease};
use crate::count::Big;
use crate::error::Result;

#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) value: i64,
    pub(super) group: usize,
    /// The value's index in the group's table: at 0, all that remain must show it.
    pub(super) index: usize,
}

pub(super) fn stops(groups: &[MemberGroup], budget: &Budget) -> Result<(Vec<Stop>, Lease)> {
    let count: usize = groups.iter().map(|group| group.die.table().len()).sum();
    let lease = budget.lease(count as f64 * size_of::<Stop>() as f64)?;
    budget.spend(count as f64 * 30.0)?;
    let mut stops = Vec::with_capacity(count);
    for (group, MemberGroup { die, .. }) in groups.iter().enumerate() {
        stops.extend(die.table().values().enumerate().map(|(index, value)| Stop {
            value,
            group,
            index,
        }));
    }
    stops.sort_unstable_by_key(|stop| (Reverse(stop.value), stop.group));
    Ok((stops, lease))
}

/// For 0, 1, 2, … of `remaining` members: `start` times the ways for just so many to show a face
/// of this weight.
pub(super) fn ways_to_show(
    start: Big,
    remaining: u64,
    weight: &Big,
) -> impl Iterator<Item = (u64, Big)> {
    std::iter::successors(Some((0, start)), move |(showing, ways): &(u64, Big)| {
        (*showing < remaining).then(|| {
            (
                showing + 1,
                ways * weight * (remaining - showing) / (showing + 1),
            )
        })
    })
}
