//! Pushes the chances of a chain to its ends, in counts of 128 bits that are rounded down.
//!
//! The strongly connected components are taken in topological order. The chance that enters one goes
//! round in it until little is left, and then all its visits to a state leave in one step.

use rustc_hash::FxHashMap;

use super::{ChainStep, Rewards, Row, cycles};
use crate::budget::{Budget, Forecast, Lease, Turns};
use crate::count::{self, Big};
use crate::distribution::bounds::Bounds;
use crate::error::Result;

/// A count is out of 2 to this power. The other bits let the visits to a state add up.
pub(super) const TOTAL_BITS: usize = 96;
/// A count is dropped if it is this many bits below what may stay unresolved in all.
const NEGLIGIBLE_BITS: usize = 28;
/// The finest precision for which the counts are long enough.
pub(super) const MAX_PRECISION: usize = TOTAL_BITS - NEGLIGIBLE_BITS - 4;
const BYTES_PER_COUNT: f64 = 64.0;
const BYTES_PER_MOVE: f64 = 48.0;
const WORK_PER_COUNT: f64 = 8.0;
const WORK_PER_STATE: f64 = 30.0;
const WORK_PER_MOVE: f64 = 150.0;

/// The count of each sum of the rewards so far.
type CountsBySum = FxHashMap<i64, u128>;

/// A transition, with its chance out of 2¹²⁸.
type Move = (ChainStep<usize>, u128);

pub(super) struct ShortFlow<'a> {
    rows: &'a [Option<Row>],
    rewards: &'a Rewards,
    precision: usize,
    /// The counts that have reached each state, and have not gone on.
    live: Vec<CountsBySum>,
    ends: CountsBySum,
    /// Bounds on the sums that have been live. Any step from those may have lost some chance.
    live_sums: Option<Bounds>,
    /// Room for the sums after a reward.
    rewarded_sums: Vec<i64>,
    memory: CountMemory,
    budget: &'a Budget,
}

impl<'a> ShortFlow<'a> {
    pub(super) fn new(
        rows: &'a [Option<Row>],
        rewards: &'a Rewards,
        precision: usize,
        budget: &'a Budget,
    ) -> Result<Self> {
        Ok(Self {
            rows,
            rewards,
            precision: precision.min(MAX_PRECISION),
            live: vec![CountsBySum::default(); rows.len()],
            ends: CountsBySum::default(),
            live_sums: None,
            rewarded_sums: Vec::new(),
            memory: CountMemory {
                counts: 0,
                most_counts: 0,
                lease: budget.lease(0.0)?,
            },
            budget,
        })
    }

    /// Starts `count` in `state` with the reward `sum`. Each pair may be given once.
    pub(super) fn start(&mut self, state: usize, sum: i64, count: u128) -> Result<()> {
        self.live[state].insert(sum, count);
        self.memory.add(1)
    }

    /// The count of each final sum, and bounds on the sums at which the other counts were lost.
    pub(super) fn run(mut self) -> Result<(CountsBySum, Option<Bounds>)> {
        let components = cycles::components(self.rows, self.budget)?;
        let mut forecast = Forecast::new(Turns::InOrder, self.budget.spent());
        let mut states_done = 0;
        for states in &components {
            if states.iter().any(|&state| !self.live[state].is_empty()) {
                self.pass_through(states, components.len())?;
            }
            states_done += states.len();
            forecast.check(states_done as f64 / self.rows.len() as f64, self.budget)?;
        }
        Ok((self.ends, self.live_sums))
    }

    /// Sends all that has entered the component `states` on, to later components and to the ends.
    fn pass_through(&mut self, states: &[usize], component_count: usize) -> Result<()> {
        let mut lease = self.budget.lease(0.0)?;
        let members = FxHashMap::from_iter(states.iter().copied().zip(0..));
        let is_within =
            |(step, _): &Move| step.next.is_some_and(|next| members.contains_key(&next));
        let mut component = Vec::with_capacity(states.len());
        for &state in states {
            let moves = self.moves_of(state)?;
            lease.grow(moves.len() as f64 * BYTES_PER_MOVE)?;
            let (within, leaving) = moves.into_iter().partition(is_within);
            component.push(ComponentState {
                state,
                within,
                leaving,
                visits: CountsBySum::default(),
                counts: Vec::new(),
            });
        }
        self.go_round(&mut component, &members, component_count)?;
        for member in component {
            self.take_live(member.state, &mut Vec::new());
            self.live[member.state] = CountsBySum::default();
            let visits = Vec::from_iter(member.visits);
            self.send(&visits, &member.leaving, |_| {})?;
            self.memory.counts -= visits.len();
        }
        Ok(())
    }

    /// Plays rounds within a component until little is left in it, and counts the visits.
    fn go_round(
        &mut self,
        component: &mut [ComponentState],
        members: &FxHashMap<usize, usize>,
        component_count: usize,
    ) -> Result<()> {
        let mut forecast = Forecast::new(Turns::UntilResolved, self.budget.spent());
        let mut reached = Vec::from_iter(0..component.len());
        let mut sending = Vec::new();
        let mut entered = None;
        loop {
            let mut left = 0;
            for &index in &reached {
                let member = &mut component[index];
                self.take_live(member.state, &mut member.counts);
                left += member.counts.iter().map(|(_, count)| count).sum::<u128>();
            }
            // Each component may leave its share of what may stay unresolved.
            let entered = *entered.get_or_insert(left);
            if left <= (entered >> (self.precision + 1)) / component_count as u128 {
                return Ok(());
            }
            std::mem::swap(&mut reached, &mut sending);
            for index in sending.drain(..) {
                let member = &mut component[index];
                if !member.leaving.is_empty() {
                    add_all(
                        &mut member.visits,
                        member.counts.iter().copied(),
                        &mut self.memory,
                    )?;
                }
                self.send(&member.counts, &member.within, |next| {
                    reached.push(members[&next])
                })?;
            }
            if !reached.is_empty() {
                let log2_left = (left as f64 / entered as f64).log2();
                forecast.check_chance_left(log2_left, self.precision, self.budget)?;
            }
        }
    }

    fn moves_of(&self, state: usize) -> Result<Vec<Move>> {
        let Some(row) = &self.rows[state] else {
            return Ok(Vec::new());
        };
        let work_per_move = WORK_PER_MOVE + 10.0 * count::word_count(&row.total);
        self.budget
            .spend(row.transitions.len() as f64 * work_per_move)?;
        let chance = |ways: &Big| u128::try_from((ways << 128) / &row.total).unwrap_or(u128::MAX);
        let transitions = row.transitions.iter();
        Ok(Vec::from_iter(
            transitions.map(|(step, ways)| (*step, chance(ways))),
        ))
    }

    /// Moves the live counts of `state` into `counts`, without those that are negligible.
    fn take_live(&mut self, state: usize, counts: &mut Vec<(i64, u128)>) {
        let negligible = 1 << (TOTAL_BITS - NEGLIGIBLE_BITS - self.precision);
        self.memory.counts -= self.live[state].len();
        counts.clear();
        for (sum, count) in self.live[state].drain() {
            let point = Bounds::point(sum);
            self.live_sums = Some(self.live_sums.map_or(point, |sums| sums.hull(point)));
            if count > negligible {
                counts.push((sum, count));
            }
        }
    }

    /// Shares `counts` among `moves`. Calls `on_reached` for each state that had no live count.
    fn send(
        &mut self,
        counts: &[(i64, u128)],
        moves: &[Move],
        mut on_reached: impl FnMut(usize),
    ) -> Result<()> {
        if counts.is_empty() {
            return Ok(());
        }
        let work_per_move = WORK_PER_COUNT * (1 + counts.len()) as f64;
        self.budget
            .spend(WORK_PER_STATE + moves.len() as f64 * work_per_move)?;
        let mut last_reward = None;
        for &(ChainStep { reward, next }, chance) in moves {
            if last_reward.replace(reward) != Some(reward) {
                let sums = counts.iter().map(|&(sum, _)| sum);
                (self.rewards).add_to_each(sums, reward, &mut self.rewarded_sums, self.budget)?;
            }
            let target = match next {
                Some(next) if self.live[next].is_empty() => {
                    on_reached(next);
                    &mut self.live[next]
                }
                Some(next) => &mut self.live[next],
                None => &mut self.ends,
            };
            let shares = counts.iter().map(|&(_, count)| share_of(count, chance));
            let sums = self.rewarded_sums.iter().copied();
            add_all(target, sums.zip(shares), &mut self.memory)?;
        }
        Ok(())
    }
}

/// A state of the component that is being passed through.
struct ComponentState {
    state: usize,
    within: Vec<Move>,
    leaving: Vec<Move>,
    /// The counts of all rounds so far, if the state can leave the component.
    visits: CountsBySum,
    /// The counts of the present round.
    counts: Vec<(i64, u128)>,
}

/// The memory of the counts in all maps. The lease only grows, since changing it is slow.
struct CountMemory {
    counts: usize,
    most_counts: usize,
    lease: Lease,
}

impl CountMemory {
    #[inline]
    fn add(&mut self, counts: usize) -> Result<()> {
        self.counts += counts;
        if self.counts > self.most_counts {
            let growth = self.counts - std::mem::replace(&mut self.most_counts, self.counts);
            self.lease.grow(growth as f64 * BYTES_PER_COUNT)?;
        }
        Ok(())
    }
}

#[inline]
fn add_all(
    target: &mut CountsBySum,
    counts: impl Iterator<Item = (i64, u128)>,
    memory: &mut CountMemory,
) -> Result<()> {
    let len_before = target.len();
    for (sum, count) in counts {
        *target.entry(sum).or_default() += count;
    }
    memory.add(target.len() - len_before)
}

/// `count · chance / 2¹²⁸`, or up to three less.
#[inline]
fn share_of(count: u128, chance: u128) -> u128 {
    let halves = |number: u128| (number >> 64, number & u128::from(u64::MAX));
    let ((count_high, count_low), (chance_high, chance_low)) = (halves(count), halves(chance));
    count_high * chance_high + ((count_high * chance_low) >> 64) + ((count_low * chance_high) >> 64)
}
