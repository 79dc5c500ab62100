//! Pushes the ways of a chain from its start to its ends.
//!
//! All ways are out of one total, which is chosen beforehand so that the totals of the rows divide
//! it. A step is then a division and a product by short numbers, and nothing is ever rescaled.
//! Where a division leaves a remainder, that goes to the unresolved rest.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Row;
use crate::budget::{Budget, Lease, Pace};
use crate::count::{self, Big, BitTest, DivRem, Gcd, words};
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::BinaryOp;
use crate::distribution::table_builder::TableBuilder;
use crate::error::Result;

/// An endless chain is exact for so many rounds, or for as many as fit in the fewest bits if that
/// is more, unless they take more than the most bits.
const EXACT_ROUNDS: usize = 64;
const FEWEST_EXACT_BITS: usize = 2048;
const MOST_EXACT_BITS: usize = 16_384;
/// So many more bits than the precision keep the remainders of all divisions small.
const GUARD_BITS: usize = 64;
const BYTES_PER_ENTRY: usize = 200;

/// For a chain without cycles, whose states each come before their successors.
pub(super) fn exactly(
    rows: &[Option<Row>],
    order: &[usize],
    future: Bounds,
    budget: &Budget,
) -> Result<Distribution> {
    let mut flow = Flow::new(rows, exact_total(rows, order, budget)?, future, budget)?;
    let steps_from = |state: usize| 1 + rows[state].iter().flat_map(|row| &row.transitions).count();
    let all_steps: usize = order.iter().map(|&state| steps_from(state)).sum();
    let spent_before = budget.spent();
    let mut steps_done = 0;
    for &state in order {
        let sums = flow.live.remove(&state).unwrap_or_default();
        flow.push(state, sums)?;
        steps_done += steps_from(state);
        budget.check_share_done(spent_before, steps_done as f64 / all_steps as f64)?;
    }
    flow.finish()
}

/// A state's level is the length of the longest way to it, so no roll meets a level twice. The
/// product of the levels' least common totals is therefore enough.
fn exact_total(rows: &[Option<Row>], order: &[usize], budget: &Budget) -> Result<Big> {
    let mut levels = vec![1; rows.len()];
    let mut totals = vec![Big::ONE];
    for &state in order {
        let row = rows[state].as_ref().expect("the chain is complete");
        // No roll meets two states that only end it, so those share a level of their own.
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
    let bits: f64 = totals.iter().map(count::log2).sum();
    budget.words_for_bits(bits)?;
    totals
        .iter()
        .try_fold(Big::ONE, |product, total| budget.product(&product, total))
}

fn least_common_multiple(a: &Big, b: &Big, budget: &Budget) -> Result<Big> {
    budget.spend(100.0 + 4.0 * count::word_count(a) * count::word_count(b))?;
    budget.product(a, &(b / a.gcd(b)))
}

/// For any chain. It is followed until less than two to the minus `precision` is left.
pub(super) fn round_by_round(
    rows: &[Option<Row>],
    future: Bounds,
    precision: usize,
    budget: &Budget,
) -> Result<Distribution> {
    let mut flow = Flow::new(
        rows,
        total_for_rounds(rows, precision, budget)?,
        future,
        budget,
    )?;
    let mut pace = Pace::new(precision);
    loop {
        let spent_before = budget.spent();
        for (state, sums) in std::mem::take(&mut flow.live) {
            flow.push(state, sums)?;
        }
        let left: Big = flow.live.values().flat_map(FxHashMap::values).sum();
        if left.bit_len() + precision + 1 < flow.total.bit_len() {
            return flow.finish();
        }
        pace.check(
            budget.spent() - spent_before,
            count::log2(&left) - count::log2(&flow.total),
            budget,
        )?;
    }
}

fn total_for_rounds(rows: &[Option<Row>], precision: usize, budget: &Budget) -> Result<Big> {
    let mut of_one_round = Big::ONE;
    let mut seen = FxHashSet::default();
    for row in rows.iter().flatten() {
        if seen.insert(&row.total) && of_one_round.bit_len() < MOST_EXACT_BITS {
            of_one_round = least_common_multiple(&of_one_round, &row.total, budget)?;
        }
    }
    let bits = of_one_round.bit_len();
    let rounds = EXACT_ROUNDS
        .max(FEWEST_EXACT_BITS / bits)
        .min(MOST_EXACT_BITS / bits)
        .max(1);
    let longest_row = seen.into_iter().map(BitTest::bit_len).max().unwrap_or(0);
    Ok(budget.power(&of_one_round, rounds as u64)? << (longest_row + precision + GUARD_BITS))
}

/// Bounds on all that any state of a complete chain can still add.
pub(super) fn future_of(rows: &[Option<Row>]) -> Bounds {
    let mut last_steps = None;
    let mut other_steps = Bounds::point(0);
    for row in rows.iter().flatten() {
        last_steps = Bounds::hull_of(last_steps.into_iter().chain(row.rest));
        for transition in &row.transitions {
            let reward = Bounds::point(transition.step.reward);
            match transition.step.next {
                Some(_) => other_steps = other_steps.hull(reward),
                None => last_steps = Bounds::hull_of(last_steps.into_iter().chain([reward])),
            }
        }
    }
    let any_number = Bounds {
        low: 0,
        ..Bounds::ANY
    };
    let on_the_way = other_steps.apply(BinaryOp::Multiply, any_number);
    last_steps
        .unwrap_or(Bounds::ANY)
        .apply(BinaryOp::Add, on_the_way)
}

/// The ways of each sum of the rewards so far.
type Sums = FxHashMap<i64, Big>;

struct Flow<'a> {
    rows: &'a [Option<Row>],
    total: Big,
    future: Bounds,
    /// The ways that have reached each state, and have not gone on.
    live: FxHashMap<usize, Sums>,
    ends: TableBuilder,
    /// Bounds on the results of the ways that are not followed.
    rest: Option<Bounds>,
    /// For the entries of `live`.
    lease: Lease,
    budget: &'a Budget,
}

impl<'a> Flow<'a> {
    fn new(
        rows: &'a [Option<Row>],
        total: Big,
        future: Bounds,
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut flow = Self {
            rows,
            future,
            live: FxHashMap::from_iter([(0, Sums::from_iter([(0, total.clone())]))]),
            ends: TableBuilder::scattered(&total, budget)?,
            total,
            rest: None,
            lease: budget.lease(0.0)?,
            budget,
        };
        flow.lease.grow(flow.entry_bytes() as f64)?;
        Ok(flow)
    }

    fn entry_bytes(&self) -> usize {
        BYTES_PER_ENTRY + size_of_val(self.total.as_words())
    }

    /// Sends the ways that have reached a state one step on.
    fn push(&mut self, state: usize, sums: Sums) -> Result<()> {
        let freed = sums.len() * self.entry_bytes();
        match &self.rows[state] {
            Some(row) => self.push_through(row, sums)?,
            None => sums
                .into_keys()
                .for_each(|sum| self.give_up(sum, self.future)),
        }
        self.lease.shrink_to(self.lease.bytes() - freed);
        Ok(())
    }

    fn push_through(&mut self, row: &Row, sums: Sums) -> Result<()> {
        let product_cost = words::product_cost(
            count::word_count(&self.total),
            count::word_count(&row.total),
        );
        let cost = sums.len() as f64 * (80.0 + 2.0 * product_cost);
        self.budget.spend(3.0 * cost)?;
        let mut shares = Vec::with_capacity(sums.len());
        for (sum, ways) in sums {
            let (share, remainder) = ways.div_rem(&row.total);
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
        for transition in &row.transitions {
            self.budget.spend(cost)?;
            for (sum, share) in &shares {
                let sum = BinaryOp::Add.apply(*sum, transition.step.reward)?;
                match transition.step.next {
                    Some(next) => self.add_live(next, sum, share * &transition.ways)?,
                    None => self
                        .ends
                        .add(sum, share.as_words(), transition.ways.as_words())?,
                }
            }
        }
        Ok(())
    }

    fn add_live(&mut self, state: usize, sum: i64, ways: Big) -> Result<()> {
        let bytes = self.entry_bytes();
        let earlier = self.live.entry(state).or_default().entry(sum).or_default();
        if earlier.is_zero() {
            self.lease.grow(bytes as f64)?;
        }
        *earlier += ways;
        Ok(())
    }

    /// Notes that some ways with this sum so far are not followed. They add something within
    /// `more`.
    fn give_up(&mut self, sum: i64, more: Bounds) {
        let results = more.apply(BinaryOp::Add, Bounds::point(sum));
        self.rest = Bounds::hull_of(self.rest.into_iter().chain([results]));
    }

    fn finish(mut self) -> Result<Distribution> {
        for sum in std::mem::take(&mut self.live)
            .into_values()
            .flat_map(Sums::into_keys)
        {
            self.give_up(sum, self.future);
        }
        Distribution::with_rest(
            self.ends.into_table(self.budget)?,
            self.total,
            self.rest,
            self.budget,
        )
    }
}
