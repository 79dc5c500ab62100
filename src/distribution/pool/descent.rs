//! The faces of all groups, highest first, for the general method of a ranked sum.
//!
//! At each face it decides how many of its group's remaining members show it. See Liu, "Icepool:
//! Efficient Computation of Dice Pool Probabilities" (2022).

use std::cmp::Reverse;

use super::MemberGroup;
use crate::budget::{Budget, Lease};
use crate::error::Result;

const SORT_COST_PER_FACE: f64 = 30.0;

/// One face of one group's die.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) value: i64,
    pub(super) group: usize,
    /// The face's index in the group's table. At 0, all remaining members must show it.
    pub(super) index: usize,
}

/// Every face of every group, by descending value and then by group, and the lease on that list.
pub(super) fn stops(groups: &[MemberGroup], budget: &Budget) -> Result<(Vec<Stop>, Lease)> {
    let count: usize = groups.iter().map(|group| group.die.table().len()).sum();
    let lease = budget.lease(count as f64 * size_of::<Stop>() as f64)?;
    budget.spend(count as f64 * SORT_COST_PER_FACE)?;
    let mut faces = Vec::with_capacity(count);
    for (group, MemberGroup { die, .. }) in groups.iter().enumerate() {
        for (index, value) in die.table().values().enumerate() {
            faces.push(Stop {
                value,
                group,
                index,
            });
        }
    }
    faces.sort_unstable_by_key(|face| (Reverse(face.value), face.group));
    Ok((faces, lease))
}
