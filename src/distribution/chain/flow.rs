//! Pushes the ways of a chain from its start to its ends.
//!
//! All ways are out of one total, which is chosen beforehand so that the totals of the rows divide
//! it. A step then divides and multiplies by small numbers, and the total never changes.
//! Where a division leaves a remainder, that goes to the unresolved rest.
//!
//! A round takes all ways one step on. In the first rounds of an endless chain they would all be
//! multiples of one large factor. That is left out, so they start small, and grow with each round.
//! Once they are no longer exact, they go on in [short counts](super::short_flow).

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::short_flow::{self, ShortFlow};
use super::{ChainSetup, Rewards, Row, rewards};
use crate::budget::{Budget, Forecast, Lease, Turns};
use crate::count::words::ShortCount;
use crate::count::{self, Big, BitTest, DivRem, Gcd, Word, words};
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::table_builder::TableBuilder;
use crate::error::Result;

/// An endless chain is exact for this many rounds, or for as many as fit in `FEWEST_EXACT_BITS` if
/// that is more, but never for more than fit in `MOST_EXACT_BITS`.
const EXACT_ROUNDS: usize = 64;
const FEWEST_EXACT_BITS: usize = 2048;
const MOST_EXACT_BITS: usize = 16_384;
/// Bits beyond the precision, which keep the remainders of all divisions small.
const GUARD_BITS: usize = 64;
const BYTES_PER_ENTRY: usize = 200;
/// Dividing the ways of one sum by a row's total costs as much as this many transitions.
const STEPS_OF_DIVIDING: f64 = 3.0;
/// Where counts may be rounded, a chain stays exact if that takes less work than this.
const MAX_WORK_WHEN_ROUNDING: f64 = 1e7;

/// Solves a chain without cycles, visiting its states in the topological `order`. The result is exact,
/// unless that is costly and either pointless or not required.
pub(super) fn in_order(
    rows: &[Option<Row>],
    order: &[usize],
    future: Bounds,
    setup: &ChainSetup,
    budget: &Budget,
) -> Result<Distribution> {
    let factors = level_totals(rows, order, budget)?;
    let bits: f64 = factors.iter().map(count::log2).sum();
    let (reaching, results) = rewards::reaching_sums(rows, order, &setup.rewards);
    let least_work_from = |state: usize| {
        let row = rows[state].as_ref().expect("the chain is complete");
        let sums = reaching[state].map_or(0, |sums| sums.fewest);
        let steps = STEPS_OF_DIVIDING + row.transitions.len() as f64;
        sums as f64 * steps * step_cost((bits / f64::from(Word::BITS)).floor(), row)
    };
    let least_work: f64 = order.iter().map(|&state| least_work_from(state)).sum();
    let is_costly = least_work > MAX_WORK_WHEN_ROUNDING || bits > MOST_EXACT_BITS as f64;
    // A rest without bounds leaves every chance in doubt, however long the counts are.
    let is_inexact_anyway = setup.precision <= short_flow::MAX_PRECISION
        && rows
            .iter()
            .flatten()
            .any(|row| row.rest == Some(Bounds::ANY));
    if is_costly && (is_inexact_anyway || budget.ask_to_round()) {
        let rounded = in_short_counts(rows, future, setup, budget)?;
        return rounded.with_rest_within(results.unwrap_or(Bounds::ANY), budget);
    }
    budget.words_for_bits(bits)?;
    budget.plan(least_work)?;
    let total = budget.product_of(factors.iter())?;
    let mut flow = Flow::new(rows, total, Big::ONE, future, setup, budget)?;
    let mut forecast = Forecast::new(Turns::InOrder, budget.spent());
    let mut least_work_done = 0.0;
    for &state in order {
        let sums = std::mem::take(&mut flow.live[state]);
        flow.push(state, sums, &Big::ONE)?;
        least_work_done += least_work_from(state);
        forecast.check(least_work_done / least_work, budget)?;
    }
    flow.finish()
}

/// The work of sending the ways of one sum through one transition of `row`.
fn step_cost(width: f64, row: &Row) -> f64 {
    45.0 + 1.4 * words::product_cost(width, count::word_count(&row.total))
}

/// Solves any chain in short counts, from its start.
fn in_short_counts(
    rows: &[Option<Row>],
    future: Bounds,
    setup: &ChainSetup,
    budget: &Budget,
) -> Result<Distribution> {
    let total = Big::ONE << short_flow::TOTAL_BITS;
    Flow::new(rows, total.clone(), total, future, setup, budget)?.finish_in_short_counts()
}

/// The factors of a common denominator for all paths. States are grouped into levels by the longest path to them.
/// No path meets a level twice, so the product of each level's LCM of row totals is enough.
fn level_totals(rows: &[Option<Row>], order: &[usize], budget: &Budget) -> Result<Vec<Big>> {
    let mut levels = vec![1; rows.len()];
    let mut totals = vec![Big::ONE];
    for &state in order {
        let row = rows[state].as_ref().expect("the chain is complete");
        // No path meets two states without successors, so those share a level of their own.
        let level = if row.successors().next().is_some() {
            levels[state]
        } else {
            0
        };
        for successor in row.successors() {
            levels[successor] = levels[successor].max(level + 1);
        }
        totals.resize(totals.len().max(level + 1), Big::ONE);
        totals[level] = least_common_multiple(&totals[level], &row.total, budget)?;
    }
    Ok(totals)
}

fn least_common_multiple(a: &Big, b: &Big, budget: &Budget) -> Result<Big> {
    budget.spend(100.0 + 4.0 * count::word_count(a) * count::word_count(b))?;
    budget.product(a, &(b / a.gcd(b)))
}

/// Solves any chain, by following it until a chance of less than 2^−`precision` is left.
pub(super) fn round_by_round(
    rows: &[Option<Row>],
    future: Bounds,
    setup: &ChainSetup,
    budget: &Budget,
) -> Result<Distribution> {
    let precision = setup.precision;
    let suits_short_counts = precision <= short_flow::MAX_PRECISION;
    // The rest of records has no bounds, so exact rounds would make none of their chances exact.
    let has_records = matches!(setup.rewards, Rewards::Records(_));
    if suits_short_counts && (has_records || budget.ask_to_round()) {
        return in_short_counts(rows, future, setup, budget);
    }
    let row_lcm = total_of_one_round(rows, budget)?;
    let total = total_for_rounds(rows, &row_lcm, setup, budget)?;
    let mut flow = Flow::new(rows, total.clone(), total, future, setup, budget)?;
    let mut forecast = Forecast::new(Turns::UntilResolved, budget.spent());
    loop {
        flow.play_round(&row_lcm)?;
        let left = flow.live_ways();
        if left.bit_len() + precision + 1 < flow.total.bit_len() {
            return flow.finish();
        }
        if suits_short_counts && flow.left_out.is_one() {
            return flow.finish_in_short_counts();
        }
        let log2_left = count::log2(&left) - count::log2(&flow.total);
        forecast.check_chance_left(log2_left, precision, budget)?;
    }
}

/// The least common multiple of the rows' totals, or of as many as fit in `MOST_EXACT_BITS`.
fn total_of_one_round(rows: &[Option<Row>], budget: &Budget) -> Result<Big> {
    let mut row_lcm = Big::ONE;
    let mut seen = FxHashSet::default();
    for row in rows.iter().flatten() {
        if seen.insert(&row.total) && row_lcm.bit_len() < MOST_EXACT_BITS {
            row_lcm = least_common_multiple(&row_lcm, &row.total, budget)?;
        }
    }
    Ok(row_lcm)
}

/// The total for an endless chain. It divides without remainder in the first rounds, and has a
/// power of two as a factor, which keeps the later rounding errors small.
fn total_for_rounds(
    rows: &[Option<Row>],
    row_lcm: &Big,
    setup: &ChainSetup,
    budget: &Budget,
) -> Result<Big> {
    let bits = row_lcm.bit_len();
    let rounds = EXACT_ROUNDS
        .max(FEWEST_EXACT_BITS / bits)
        .min(MOST_EXACT_BITS / bits)
        .max(1)
        * setup.steps_per_round;
    let row_bits = rows.iter().flatten().map(|row| row.total.bit_len());
    let longest_row = row_bits.max().unwrap_or(0);
    Ok(budget.power(row_lcm, rounds as u64)? << (longest_row + setup.precision + GUARD_BITS))
}

/// The ways of each sum of the rewards so far. All have [`Flow::width`] words, so that they can be
/// added to in place.
type WaysBySum = FxHashMap<i64, Box<[Word]>>;

/// The ways of a chain that is being solved. Live ways are those that have not reached an end.
struct Flow<'a> {
    rows: &'a [Option<Row>],
    total: Big,
    /// The factor that is left out of the live ways. It divides the total.
    left_out: Big,
    /// The most machine words that a live count takes.
    width: usize,
    /// Bounds on the sum of the rewards that are still to come, from any state.
    future: Bounds,
    setup: &'a ChainSetup,
    /// The ways that have reached each state, and have not gone on.
    live: Vec<WaysBySum>,
    /// The states that have received ways since [`Self::take_live`], each once.
    reached: Vec<usize>,
    ends: TableBuilder,
    /// Bounds on the results of the ways that are not followed.
    rest: Option<Bounds>,
    /// The memory of the entries of `live`.
    lease: Lease,
    budget: &'a Budget,
}

impl<'a> Flow<'a> {
    fn new(
        rows: &'a [Option<Row>],
        total: Big,
        left_out: Big,
        future: Bounds,
        setup: &'a ChainSetup,
        budget: &'a Budget,
    ) -> Result<Self> {
        let all_ways = &total / &left_out;
        let mut flow = Self {
            rows,
            left_out,
            width: all_ways.as_words().len(),
            future,
            setup,
            live: vec![WaysBySum::default(); rows.len()],
            reached: Vec::new(),
            ends: TableBuilder::scattered(&total, budget)?,
            total,
            rest: None,
            lease: budget.lease(0.0)?,
            budget,
        };
        flow.add_live(0, 0, &all_ways, &Big::ONE)?;
        Ok(flow)
    }

    /// Sends all live ways one step on. So that the rows' totals divide them, it first moves the
    /// factor `row_lcm` from `left_out` into them. If that is no factor of `left_out`, or is too
    /// large, it moves all of `left_out`.
    fn play_round(&mut self, row_lcm: &Big) -> Result<()> {
        let (rest_of_factor, remainder) = (&self.left_out).div_rem(row_lcm);
        let is_exact = remainder.is_zero() && row_lcm.bit_len() < MOST_EXACT_BITS;
        let growth = if is_exact {
            self.left_out = rest_of_factor;
            row_lcm.clone()
        } else {
            std::mem::replace(&mut self.left_out, Big::ONE)
        };
        let bits = self.total.bit_len() - self.left_out.bit_len() + 1;
        self.width = bits.div_ceil(Word::BITS as usize);
        for (state, sums) in self.take_live() {
            self.push(state, sums, &growth)?;
        }
        Ok(())
    }

    /// Removes and returns all live ways, by state.
    fn take_live(&mut self) -> Vec<(usize, WaysBySum)> {
        let states = self.reached.drain(..);
        Vec::from_iter(states.map(|state| (state, std::mem::take(&mut self.live[state]))))
    }

    /// The sum of all live ways, out of the full total.
    fn live_ways(&self) -> Big {
        let mut all = vec![0; self.total.as_words().len()];
        for ways in self
            .reached
            .iter()
            .flat_map(|&state| self.live[state].values())
        {
            words::add_product(&mut all, words::trimmed(ways), &[1]);
        }
        Big::from_words(&all) * &self.left_out
    }

    fn entry_bytes(&self) -> usize {
        BYTES_PER_ENTRY + size_of_val(self.total.as_words())
    }

    /// Sends `sums`, the ways that have reached `state`, one step on, multiplied by `growth`.
    fn push(&mut self, state: usize, sums: WaysBySum, growth: &Big) -> Result<()> {
        let freed = sums.len() * self.entry_bytes();
        match &self.rows[state] {
            Some(row) => self.push_through(row, sums, growth)?,
            None => sums
                .into_keys()
                .for_each(|sum| self.give_up(sum, self.future)),
        }
        self.lease.shrink_to(self.lease.bytes() - freed);
        Ok(())
    }

    /// Shares `sums`, times `growth`, among `row`'s transitions. What is left over joins the rest.
    fn push_through(&mut self, row: &Row, sums: WaysBySum, growth: &Big) -> Result<()> {
        let cost = sums.len() as f64 * step_cost(self.width as f64, row);
        self.budget.spend(STEPS_OF_DIVIDING * cost)?;
        let mut shares = Vec::with_capacity(sums.len());
        let (factor, indivisible) = growth.div_rem(&row.total);
        for (sum, ways) in sums {
            let ways = Big::from_words(&ways);
            let (share, remainder) = if indivisible.is_zero() {
                (ways * &factor, Big::ZERO)
            } else {
                (ways * growth).div_rem(&row.total)
            };
            if !remainder.is_zero() {
                self.give_up(sum, self.future);
            }
            if let Some(rest) = row.rest {
                self.give_up(sum, rest);
            }
            if !share.is_zero() {
                shares.push((sum, share));
            }
        }
        let mut rewarded_sums = Vec::new();
        let mut last_reward = None;
        for (step, ways) in &row.transitions {
            self.budget.spend(cost)?;
            if last_reward.replace(step.reward) != Some(step.reward) {
                let sums = shares.iter().map(|&(sum, _)| sum);
                (self.setup.rewards).add_to_each(
                    sums,
                    step.reward,
                    &mut rewarded_sums,
                    self.budget,
                )?;
            }
            for (&sum, (_, share)) in rewarded_sums.iter().zip(&shares) {
                match step.next {
                    Some(next) => self.add_live(next, sum, share, ways)?,
                    None => self.add_end(sum, share, ways)?,
                }
            }
        }
        Ok(())
    }

    /// Adds `share · factor` ways of being in `state` with the reward `sum`.
    fn add_live(&mut self, state: usize, sum: i64, share: &Big, factor: &Big) -> Result<()> {
        let bytes = self.entry_bytes();
        if self.live[state].is_empty() {
            self.reached.push(state);
        }
        let ways = match self.live[state].entry(sum) {
            Entry::Occupied(earlier) => earlier.into_mut(),
            Entry::Vacant(place) => {
                self.lease.grow(bytes as f64)?;
                place.insert(vec![0; self.width].into())
            }
        };
        words::add_product(ways, share.as_words(), factor.as_words());
        Ok(())
    }

    /// Adds `share · factor` ways, times `left_out`, of ending with the reward `sum`.
    fn add_end(&mut self, sum: i64, share: &Big, factor: &Big) -> Result<()> {
        let factor = self.budget.product(factor, &self.left_out)?;
        self.budget.spend(count::product_cost(share, &factor))?;
        self.ends.add(sum, share.as_words(), factor.as_words())
    }

    /// Widens the rest's bounds for ways that are dropped at `sum`, with `more` still to come.
    fn give_up(&mut self, sum: i64, more: Bounds) {
        self.give_up_all(Bounds::point(sum), more);
    }

    fn give_up_all(&mut self, sums: Bounds, more: Bounds) {
        let results = self.setup.rewards.bounds_after(sums, more);
        self.rest = Bounds::hull_of(self.rest.into_iter().chain([results]));
    }

    /// [`Self::finish`], after the live ways have gone on to the ends in short counts. The total must
    /// be a multiple of theirs.
    fn finish_in_short_counts(mut self) -> Result<Distribution> {
        let (setup, budget) = (self.setup, self.budget);
        let ways_per_count = &self.total >> short_flow::TOTAL_BITS;
        let cost = 200.0 + 6.0 * count::word_count(&self.total);
        let mut flow = ShortFlow::new(self.rows, &setup.rewards, setup.precision, budget)?;
        for (state, sums) in self.take_live() {
            for (sum, ways) in sums {
                budget.spend(cost)?;
                let count = Big::from_words(&ways) * &self.left_out / &ways_per_count;
                flow.start(
                    state,
                    sum,
                    count.try_into().expect("it is at most the total"),
                )?;
            }
        }
        self.lease.shrink_to(0);
        let (ends, live_sums) = flow.run()?;
        for (sum, count) in ends {
            budget.spend(cost)?;
            (self.ends).add(
                sum,
                ShortCount::new(count).as_ref(),
                ways_per_count.as_words(),
            )?;
        }
        if let Some(sums) = live_sums {
            self.give_up_all(sums, self.future);
        }
        self.finish()
    }

    /// The distribution of the ends. Ways that are still live become unresolved rest.
    fn finish(mut self) -> Result<Distribution> {
        for sum in std::mem::take(&mut self.live)
            .into_iter()
            .flat_map(WaysBySum::into_keys)
        {
            self.give_up(sum, self.future);
        }
        let table = self.ends.into_table(self.budget)?;
        Distribution::with_rest(table, self.total, self.rest, self.budget)
    }
}
