//! The faces of all groups, highest first, for the walk and for the general method of a ranked sum.
//!
//! At each face they decide how many of its group's remaining members show it. See Liu,
//! "Icepool: Efficient Computation of Dice Pool Probabilities" (2022).

use std::cmp::Reverse;

use super::{MemberGroup, face_count};
use crate::budget::{Budget, Lease};
use crate::error::Result;

/// One face of one group's die.
#[derive(Clone, Copy)]
pub(super) struct GroupFace {
    pub(super) value: i64,
    pub(super) group: usize,
    /// The face's index in the group's table.
    pub(super) index: usize,
}

/// Every face of every group, by descending value and then by group, and the lease on that list.
/// `value_of` is given a group's index and a face, and returns the value to sort by.
pub(super) fn descending_faces<'a>(
    groups: impl Iterator<Item = &'a MemberGroup> + Clone,
    value_of: impl Fn(usize, i64) -> i64,
    cost_per_face: f64,
    budget: &Budget,
) -> Result<(Vec<GroupFace>, Lease)> {
    let count = face_count(groups.clone());
    let lease = budget.lease(count as f64 * size_of::<GroupFace>() as f64)?;
    budget.spend(count as f64 * cost_per_face)?;
    let mut faces = Vec::with_capacity(count);
    for (group, MemberGroup { die, .. }) in groups.enumerate() {
        for (index, face) in die.table().values().enumerate() {
            let value = value_of(group, face);
            faces.push(GroupFace {
                value,
                group,
                index,
            });
        }
    }
    faces.sort_unstable_by_key(|face| (Reverse(face.value), face.group, face.index));
    Ok((faces, lease))
}
