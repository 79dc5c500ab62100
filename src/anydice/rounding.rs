//! The one case in which a result is not exact.
//!
//! A loop or a recursion that makes a die from two copies of itself doubles the length of its
//! counts with each turn, and fifty turns would fill any memory. So dice that are stored, passed or
//! returned are rounded once their counts are that long, and the result says so.
//!
//! They are rounded up, so that no outcome is lost. Which outcomes are possible never depends on
//! their chances, so the bounds of the result are the true ones, and limit the error of its mean.

use super::cuts::Cuts;
use super::dice::Dice;
use super::value::Datum;
use crate::budget::{Budget, Limit};
use crate::count::BitTest;
use crate::distribution::Distribution;
use crate::distribution::table::Table;
use crate::error::Result;

const MAX_EXACT_BITS: usize = 1 << 17;
/// The precision of a rounding: finer than the least number that AnyDice's floats can hold.
const ROUNDED_BITS: usize = 1280;
/// The bits of a rounded result: what is left of `ROUNDED_BITS` after any likely loss.
const BITS_OF_RESULT: usize = 128;
/// A chance below 2 to the minus this keeps too few bits in a rounding to be scaled up.
pub(super) const RARE_BITS: usize = ROUNDED_BITS - 2 * BITS_OF_RESULT;

pub(super) const NOTE: &str =
    "not exact: its counts grew past 39,000 digits, and its chances were rounded to 385 places";

/// Rounds `value` if it is dice with very long counts, and notes that in `cuts`. After one rounding
/// the limit is far lower, since long counts would gain nothing.
#[inline]
pub(super) fn rounded_if_too_long(value: Datum, cuts: &mut Cuts, budget: &Budget) -> Result<Datum> {
    let max_bits = if cuts.is_rounded {
        2 * ROUNDED_BITS
    } else {
        MAX_EXACT_BITS
    };
    match &value {
        Datum::Dice(dice) if dice.die().ways().bit_len() > max_bits => {
            cuts.is_rounded = true;
            let exact = Distribution::from(dice.die().clone());
            let die = exact.table_rounded_up(ROUNDED_BITS, budget)?;
            Ok(Datum::Dice(Dice::new(dice.count(), die)))
        }
        _ => Ok(value),
    }
}

/// The distribution of `table`. If anything was rounded, it is marked as an estimate.
/// Fails if the rounding may have decided its chances.
pub(super) fn result_of(table: Table, cuts: Cuts, budget: &Budget) -> Result<Distribution> {
    if cuts.is_rounded && cuts.rests_on_rare_runs {
        return Err(Limit::RoundingLosesTooMuch.into());
    }
    let distribution = Distribution::from(table);
    if cuts.is_rounded && !distribution.is_empty() {
        return distribution.as_estimate(BITS_OF_RESULT, budget);
    }
    Ok(distribution)
}
