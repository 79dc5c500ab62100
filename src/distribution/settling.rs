//! Whether the unresolved rest could still move the mean or the standard deviation.
//!
//! The rest is less than 10⁻¹² of the chance, but a heavy tail puts it so far out that it decides
//! the mean. Where the rest's bounds are finite they give its greatest effect. An open side is
//! judged by the tail that is resolved, which is an estimate and no proof.
//!
//! A rest of probability r at a distance x from the median moves the mean by about r·x, and the
//! variance by about r·x². On an open side, x is the distance of the furthest resolved outcome.
//! While the probability of that tail falls from 2¹⁴·r to 2⁴·r, its distance must also grow less
//! than 256 times for the mean to settle, and less than 16 times for the standard deviation. The
//! spread, to which the close tolerances are relative, is the interquartile range, and at least 1.

use super::bounds::Bounds;
use super::{Distribution, Rest};
use crate::budget::Budget;
use crate::count;
use crate::error::Result;

/// The most that the rest may seem to move a figure that is shown with two decimals.
const SHOWN_TOLERANCE: f64 = 1e-4;
/// The most that a shown figure is taken to be from the true one: half of its last digit.
pub(crate) const SHOWN_ERROR: f64 = 0.005;
/// The tolerances of [`Distribution::closely_settled`] for mean and deviation, relative to spread.
const CLOSE_TOLERANCES: [f64; 2] = [1e-10, 1e-7];
/// A tail is measured at two marks: where it holds 2⁴ and 2¹⁴ times the chance of the rest.
const OUTER_MARK_BITS: usize = 4;
const INNER_MARK_BITS: usize = 14;
/// Between those marks the chance falls 1,024 times. A moment diverges if its terms grow as fast.
const MAX_GROWTH: f64 = 256.0;
/// What rounding takes off lies among the resolved outcomes, so such a tail is judged as an open one.
/// A bound over this many times as far out as they are, which no sum of dice has, still counts.
const MAX_ROUNDED_REACH: f64 = 10_000.0;

/// Which statistics of the resolved outcomes are those of the whole roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Settled {
    Neither,
    Mean,
    MeanAndDeviation,
}

/// The low or the high tail of a distribution.
struct Tail {
    /// How far from the median the rest is taken to lie.
    reach: f64,
    /// How many times further out the outer mark lies than the inner one.
    growth: f64,
}

impl Distribution {
    /// Which statistics are right to the two decimals shown. It makes no pass over the table.
    pub(crate) fn settled(&self) -> Settled {
        self.settled_within([f64::INFINITY; 2])
    }

    /// Which statistics are right to enough digits that a mean can be rounded down, or tie.
    pub(crate) fn closely_settled(&self) -> Settled {
        self.settled_within(CLOSE_TOLERANCES)
    }

    /// Which statistics the rest moves by at most `SHOWN_TOLERANCE` and these shares of the spread.
    fn settled_within(&self, [mean_tolerance, deviation_tolerance]: [f64; 2]) -> Settled {
        let Some(rest) = self.rest().filter(|_| !self.has_exact_moments()) else {
            return Settled::MeanAndDeviation;
        };
        if (&rest.ways << INNER_MARK_BITS) >= *self.table.ways() {
            return Settled::Neither;
        }
        let quartile_gap = self.quantile_or_last(3, 4) - self.quantile_or_last(1, 4);
        let spread = quartile_gap.max(1) as f64;
        let tails = self.tails(rest, spread);
        let share = self.unresolved_share();
        let moment_is_settled = |power: i32, tolerance: f64, spread: f64| {
            tails.iter().all(|tail| {
                let doubt = share * spread * (tail.reach / spread).powi(power);
                doubt <= SHOWN_TOLERANCE.min(tolerance * spread)
                    && tail.growth.powi(power) < MAX_GROWTH
            })
        };
        if !moment_is_settled(1, mean_tolerance, spread) {
            Settled::Neither
        } else if moment_is_settled(2, deviation_tolerance, spread)
            || moment_is_settled(
                2,
                deviation_tolerance,
                self.least_deviation(rest).max(spread),
            )
        {
            Settled::MeanAndDeviation
        } else {
            Settled::Mean
        }
    }

    /// The distances below and above the median beyond which lie 2^`bits` times the rest's ways.
    fn marks(&self, rest: &Rest, median: i64, bits: usize) -> [f64; 2] {
        let table = &self.table;
        let ways = &rest.ways << bits;
        [&ways, &(table.ways() - &ways)].map(|ways| {
            let value = table.value(table.cumulative().first_reaching(ways));
            value.abs_diff(median) as f64
        })
    }

    /// A lower bound on the standard deviation, which a heavy tail puts far above the quartiles' gap.
    /// With chance p at a distance d from the median, the variance is at least p·d²/2.
    fn least_deviation(&self, rest: &Rest) -> f64 {
        let share = self.unresolved_share();
        let median = self.median();
        (OUTER_MARK_BITS..)
            .step_by(OUTER_MARK_BITS)
            .take_while(|&bits| (&rest.ways << (bits + 1)) < *self.table.ways())
            .map(|bits| {
                let [low, high] = self.marks(rest, median, bits);
                low.max(high) * (share * 2f64.powi(bits as i32 - 1)).sqrt()
            })
            .fold(0.0, f64::max)
    }

    /// The low tail and the high one.
    fn tails(&self, rest: &Rest, spread: f64) -> [Tail; 2] {
        let median = self.median();
        let bounds = [rest.bounds.finite_low(), rest.bounds.finite_high()];
        let last_values = [0, self.table.len() - 1].map(|index| self.table.value(index));
        let outer = self.marks(rest, median, OUTER_MARK_BITS);
        let inner = self.marks(rest, median, INNER_MARK_BITS);
        [0, 1].map(|side| {
            let resolved_reach = last_values[side].abs_diff(median) as f64;
            let is_rounding_loss =
                |reach: &f64| self.is_rounded() && *reach <= MAX_ROUNDED_REACH * resolved_reach;
            let bounded_reach = bounds[side].map(|bound| bound.abs_diff(median) as f64);
            match bounded_reach.filter(|reach| !is_rounding_loss(reach)) {
                Some(reach) => Tail { reach, growth: 1.0 },
                None => Tail {
                    reach: resolved_reach,
                    growth: outer[side] / inner[side].max(spread),
                },
            }
        })
    }

    /// The least and the greatest that the true mean can be, given `resolved_mean`, the mean of the
    /// resolved outcomes. An end is infinite where the rest has no bound.
    pub(crate) fn limits_of_mean(&self, resolved_mean: f64) -> [f64; 2] {
        let Some(rest) = self.rest().filter(|_| !self.has_exact_moments()) else {
            return [resolved_mean; 2];
        };
        let resolved_part = resolved_mean * count::ratio_to_f64(self.table.ways(), &self.total);
        let with_rest_at = |value: i64| resolved_part + self.unresolved_share() * value as f64;
        let low = rest.bounds.finite_low();
        let high = rest.bounds.finite_high();
        [
            low.map_or(f64::NEG_INFINITY, with_rest_at),
            high.map_or(f64::INFINITY, with_rest_at),
        ]
    }

    /// The distribution with its rest narrowed to `bounds`, in which it is known to lie.
    pub(crate) fn with_rest_within(self, bounds: Bounds, budget: &Budget) -> Result<Self> {
        let Some(rest) = self.rest().filter(|rest| rest.bounds.overlaps(bounds)) else {
            return Ok(self);
        };
        let narrowed = Bounds {
            low: rest.bounds.low.max(bounds.low),
            high: rest.bounds.high.min(bounds.high),
        };
        Self::with_rest(self.table, self.total, Some(narrowed), budget)
    }
}
