//! Several readings of one pool at once, and those that are not sums.
//!
//! Throws that agree so far on every reading are merged, and one of them is kept as a sample. So
//! the cost follows the number of different answers, not the number of combinations.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::MemberGroup;
use super::descent::{Stop, stops, ways_to_show};
use super::query::{PoolQuery, Showing};
use crate::budget::{Budget, Lease};
use crate::count::{self, Big};
use crate::error::Result;

/// The kept members of one throw, and the ways of all the throws that it stands for.
#[derive(Default)]
pub(crate) struct Sample {
    /// Each value with its number, descending.
    pub(crate) members: Vec<(i64, u64)>,
    pub(crate) ways: Big,
}

/// What tells throws apart: the members that remain in each group, those placed before the
/// current value, then each reading's progress (or, without readings, the members themselves).
type Key = Vec<i64>;

struct Walk<'a> {
    groups: &'a [MemberGroup],
    kept: Range<u64>,
    readings: Option<&'a [PoolQuery]>,
    open: FxHashMap<Key, Sample>,
    finished: FxHashMap<Key, Sample>,
    /// The most samples that were alive at once, which the lease covers.
    most_alive: usize,
    /// The number of moves at the stop before.
    last_moves: f64,
    lease: Lease,
    width: f64,
    budget: &'a Budget,
}

pub(super) fn samples(
    groups: &[MemberGroup],
    kept: Range<u64>,
    readings: Option<&[PoolQuery]>,
    budget: &Budget,
) -> Result<(Vec<Sample>, Lease)> {
    let (stops, lease) = stops(groups, budget)?;
    if groups.iter().any(|group| group.die.table().len() == 0) {
        return Ok((Vec::new(), lease));
    }
    let width = budget.words_for_bits(
        groups
            .iter()
            .map(|group| count::log2(group.die.table().ways()) * group.count as f64)
            .sum(),
    )?;
    let (open, finished) = Default::default();
    let mut walk = Walk {
        groups,
        kept,
        readings,
        open,
        finished,
        most_alive: 0,
        last_moves: 0.0,
        lease,
        width,
        budget,
    };
    let mut start: Key = groups.iter().map(|group| group.count as i64).collect();
    start.resize(groups.len() + 1 + 2 * readings.map_or(0, <[_]>::len), 0);
    walk.merge(&start, Big::ONE, Vec::new);

    let (mut passed, mut previous) = (0, None);
    for at_value in stops.chunk_by(|a, b| a.value == b.value) {
        for (index, &stop) in at_value.iter().enumerate() {
            let follows = (index + 1 == at_value.len()).then_some(previous == Some(stop.value + 1));
            walk.pass(stop, follows, passed, stops.len() - passed)?;
            passed += 1;
        }
        previous = Some(at_value[0].value);
    }
    Ok((walk.finished.into_values().collect(), walk.lease))
}

impl Walk<'_> {
    /// `follows` is given at the last stop of a value, when it is known how many show it.
    fn pass(
        &mut self,
        stop: Stop,
        follows: Option<bool>,
        passed: usize,
        stops_left: usize,
    ) -> Result<()> {
        let weight = self.groups[stop.group].die.table().ways_at(stop.index);
        let moves: f64 = self
            .open
            .keys()
            .map(|key| {
                if stop.index == 0 {
                    1.0
                } else {
                    key[stop.group] as f64 + 1.0
                }
            })
            .sum();
        let fields = self.groups.len() + 2 * self.readings.map_or(8, <[_]>::len);
        let move_cost = 8.0 * (self.width + fields as f64)
            + if self.open.len() > 50_000 {
                500.0
            } else {
                120.0
            };
        // With one group the open throws hardly ever get fewer; with several, they do as each group ends.
        let stops_as_dear = if self.groups.len() == 1 {
            stops_left - 1
        } else {
            stops_left / 2
        };
        // Growth that outlasts the first stops goes on, if more slowly.
        let growth = if self.groups.len() == 1 && passed >= 10 {
            (moves - self.last_moves).max(0.0)
        } else {
            0.0
        };
        self.last_moves = moves;
        let usual_moves = moves + growth * stops_as_dear as f64 / 3.0;
        self.budget
            .plan(usual_moves * move_cost * stops_as_dear.max(1) as f64)?;

        let before = std::mem::take(&mut self.open);
        let alive_before = before.len();
        let mut next = Key::new();
        for (key, Sample { members, ways }) in before {
            let remaining = key[stop.group] as u64;
            let (all, any) = match stop.index {
                0 => (
                    Some((remaining, ways * self.budget.power(&weight, remaining)?)),
                    None,
                ),
                _ => (None, Some(ways_to_show(ways, remaining, &weight))),
            };
            for (showing, ways) in all.into_iter().chain(any.into_iter().flatten()) {
                self.budget.spend(move_cost)?;
                next.clone_from(&key);
                next[stop.group] -= showing as i64;
                let shown = follows.map_or(Ok(None), |follows| {
                    self.read(&mut next, stop.value, follows)
                })?;
                self.merge(&next, ways, || {
                    members.iter().copied().chain(shown).collect()
                });
                self.cover(alive_before, next.len() + 2 * members.len())?;
            }
        }
        Ok(())
    }

    /// Advances the readings past a value. Returns it with the number of kept members that show it.
    fn read(&self, key: &mut Key, value: i64, follows: bool) -> Result<Option<(i64, u64)>> {
        let groups = self.groups.len();
        let placed = super::size(self.groups) - key[..groups].iter().sum::<i64>() as u64;
        let among_kept = |rank: u64| rank.clamp(self.kept.start, self.kept.end) - self.kept.start;
        let ranks = among_kept(key[groups] as u64)..among_kept(placed);
        let shown = (!ranks.is_empty()).then_some((value, ranks.end - ranks.start));
        key[groups] = placed as i64;
        let showing = Showing {
            value,
            ranks,
            kept: self.kept.end - self.kept.start,
            follows,
        };
        match self.readings {
            Some(readings) => {
                for (reading, progress) in readings.iter().zip(key[groups + 1..].as_chunks_mut().0)
                {
                    *progress = reading.step(*progress, &showing)?;
                }
            }
            None => key.extend(
                shown
                    .iter()
                    .flat_map(|&(value, count)| [value, count as i64]),
            ),
        }
        Ok(shown)
    }

    fn merge(&mut self, key: &Key, ways: Big, members: impl FnOnce() -> Vec<(i64, u64)>) {
        let is_finished = key[self.groups.len()] as u64 == super::size(self.groups);
        let samples = if is_finished {
            &mut self.finished
        } else {
            &mut self.open
        };
        match samples.get_mut(key) {
            Some(sample) => sample.ways += ways,
            None => drop(samples.insert(
                key.clone(),
                Sample {
                    members: members(),
                    ways,
                },
            )),
        }
    }

    fn cover(&mut self, alive_before: usize, fields: usize) -> Result<()> {
        if alive_before + self.open.len() + self.finished.len() <= self.most_alive {
            return Ok(());
        }
        const BATCH: usize = 64;
        self.most_alive += BATCH;
        let bytes =
            3 * size_of::<(Key, Sample)>() + size_of::<i64>() * (fields + 6 + self.width as usize);
        self.lease.grow((BATCH * bytes) as f64)
    }
}
