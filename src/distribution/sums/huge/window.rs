//! The range of sums outside which the chance is negligible, by Chernoff's bound.

use std::f64::consts::{LN_2, SQRT_2};

use super::{NEGLIGIBLE_BITS, Summands};
use crate::budget::Budget;
use crate::error::Result;

/// The bound holds at any rate, so a coarse search for the best is enough. The rates that are tried
/// are that of a normal curve times these powers of √2. A rare face far out needs a low one.
const RATE_STEPS: std::ops::Range<i32> = -60..12;
const WORK_PER_TERM: f64 = 20.0;

/// Consecutive positions, where position 0 is the least sum of the dice.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) start: i64,
    /// It is odd, so that every frequency but 0 has a mirror image.
    pub(super) len: i64,
}

impl Window {
    pub(super) fn of(dice: &Summands, budget: &Budget) -> Result<Self> {
        let count = dice.count as f64;
        let highest_face = dice.faces.last().map_or(0, |face| face.position);
        let highest_sum = highest_face.saturating_mul(dice.count as i64);
        // The mean is off by a few of its last bits, which is up to 2 for each 2⁵³ positions.
        let slack = 2.0 + count * dice.mean * f64::EPSILON * dice.faces.len() as f64;
        let low = count * dice.mean - reach(dice, -1.0, budget)? - slack;
        let high = count * dice.mean + reach(dice, 1.0, budget)? + slack;
        let start = (low as i64).max(0);
        let end = (high as i64).min(highest_sum);
        Ok(Self {
            start,
            len: (end - start + 1) | 1,
        })
    }
}

/// A distance from the mean, on the `side` 1 or −1, beyond which the sum's chance is negligible. At
/// any rate θ, the chance of passing the mean by d is at most E[e^(θ·(die − mean))]ⁿ · e^(−θ·d).
fn reach(dice: &Summands, side: f64, budget: &Budget) -> Result<f64> {
    let count = dice.count as f64;
    let log_of_rarity = (NEGLIGIBLE_BITS + 1.0) * LN_2;
    let normal_rate = (2.0 * log_of_rarity / count).sqrt() / dice.deviation;
    let mut least = f64::INFINITY;
    for step in RATE_STEPS {
        budget.spend(WORK_PER_TERM * dice.faces.len() as f64)?;
        let rate = normal_rate * libm::pow(SQRT_2, step.into());
        let terms = dice.faces.iter().map(|face| {
            face.chance * libm::expm1(rate * side * (face.position as f64 - dice.mean))
        });
        least = least.min((count * libm::log1p(terms.sum()) + log_of_rarity) / rate);
    }
    Ok(least)
}
