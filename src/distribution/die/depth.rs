//! How far explosions must be followed.

use std::f64::consts::LN_2;

use super::ThrowSetup;
use crate::budget::Budget;
use crate::count::{self, Big, BitTest};
use crate::error::Result;

/// The cost of following one more explosion, with counts of `width` words.
fn step_cost(width: f64) -> f64 {
    200.0 + 12.0 * width
}

/// How many explosions to follow, among all the dice: more have a chance below 2^−`precision`.
///
/// A die explodes in `exploding` ways out of `all`, and must have some way to stop. The number of
/// explosions has a negative binomial distribution, whose terms are taken from the total one by
/// one.
pub(super) fn explosion_depth(
    throw: ThrowSetup,
    exploding: &Big,
    all: &Big,
    budget: &Budget,
) -> Result<u64> {
    let stopping = all - exploding;
    let mean = throw.dice as f64 * count::ratio_to_f64(exploding, &stopping);
    // A rare explosion can carry most of the mean, so the rest must be small beside it as well.
    let bits_for_rarity = (-mean.log2() - 6.0).clamp(0.0, 256.0) as usize;
    let precision = throw.precision + bits_for_rarity;

    // The depth is at least the mean, and at least what a single die would need.
    let log_of_rarity = count::ratio_to_f64(&stopping, exploding).ln_1p();
    let depth_for_one_die = precision as f64 / log_of_rarity * LN_2 - 1.0;
    let least_depth = mean.max(depth_for_one_die);
    let width = budget.words_for_bits((throw.dice as f64 + least_depth) * count::log2(all))?;
    budget.plan(least_depth * step_cost(width))?;

    // Out of `total`, the ways to get exactly `depth` explosions, and the ways to get more.
    let mut depth = 0;
    let mut total = budget.power(all, throw.dice)?;
    let mut exactly = budget.power(&stopping, throw.dice)?;
    let mut more = &total - &exactly;
    while more.bit_len() + precision >= total.bit_len() {
        budget.spend(step_cost(count::word_count(&total)))?;
        exactly = exactly * exploding * (throw.dice + depth) / (depth + 1);
        more = more * all - &exactly;
        total *= all;
        depth += 1;
    }
    Ok(depth)
}
