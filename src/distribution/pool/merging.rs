//! Merges the groups of a walk whose faces that are left are the same. From 6 down, a d8 that has
//! not been placed is like such a d6, so the states need not tell which of them it is.

use super::descent::GroupFace;
use crate::count::Big;

/// Before the stop at `position`, the members of group `from` that are not placed join group `into`.
#[derive(Clone, Copy)]
pub(super) struct GroupMerge {
    pub(super) position: usize,
    pub(super) from: usize,
    pub(super) into: usize,
}

/// Removes from `stops` those of each group after it has merged, and returns the merges in order.
/// `sources` has the source of each group, or `None` for one that must stay apart. `face_of` gives
/// a stop's face with its ways.
pub(super) fn merge_alike_groups(
    stops: &mut Vec<GroupFace>,
    sources: &[Option<usize>],
    face_of: impl Fn(&GroupFace) -> (i64, Big),
) -> Vec<GroupMerge> {
    let mut merges = Vec::new();
    if sources.len() < 2 {
        return merges;
    }
    // Each group's stops that are left, the next one last.
    let mut stops_left = vec![Vec::new(); sources.len()];
    for stop in stops.iter().rev() {
        stops_left[stop.group].push(*stop);
    }
    let mut kept = Vec::new();
    for of_one_value in stops.chunk_by(|a, b| a.value == b.value) {
        let position = kept.len();
        let mut groups = Vec::from_iter(of_one_value.iter().map(|stop| stop.group));
        groups.sort_unstable();
        groups.dedup();
        groups.retain(|&group| !stops_left[group].is_empty() && sources[group].is_some());
        for (earlier, &from) in groups.iter().enumerate() {
            let is_alike = |&&into: &&usize| {
                let [own, other] = [from, into].map(|group| stops_left[group].iter().rev());
                sources[from] == sources[into]
                    && own.len() == other.len()
                    && own.map(&face_of).eq(other.map(&face_of))
            };
            if let Some(&into) = groups[..earlier].iter().find(is_alike) {
                merges.push(GroupMerge {
                    position,
                    from,
                    into,
                });
                stops_left[from].clear();
            }
        }
        for stop in of_one_value {
            kept.extend(stops_left[stop.group].pop());
        }
    }
    *stops = kept;
    merges
}
