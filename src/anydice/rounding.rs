//! The one case in which a result is not exact.
//!
//! A loop or a recursion that makes a die from two copies of itself doubles the length of its
//! counts with each turn, and fifty turns would fill any memory. So dice that are stored, passed or
//! returned are rounded once their counts are that long, and the result says so.
//!
//! They are rounded up, so that no outcome is lost. Which outcomes are possible never depends on
//! their chances, so the bounds of the result are the true ones, and limit the error of its mean.
//!
//! A long loop, or a function that keeps only rare outcomes, can magnify what a rounding has added.
//! So the result is computed again with the dice rounded down, and is refused unless both agree.

use super::cuts::Cuts;
use super::dice::Dice;
use super::value::Datum;
use crate::budget::{Budget, Limit};
use crate::count::BitTest;
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::table::Table;
use crate::error::Result;

const MAX_EXACT_BITS: usize = 1 << 17;
/// The precision of a rounding: finer than the least number that AnyDice's floats can hold.
const ROUNDED_BITS: usize = 1280;
/// The bits of a rounded result: what is left of `ROUNDED_BITS` after any likely loss.
const BITS_OF_RESULT: usize = 128;

#[derive(Clone, Copy, Debug)]
pub(super) enum RoundingDirection {
    Up,
    Down,
}

pub(super) const NOTE: &str =
    "not exact: its counts grew past 39,000 digits, and its chances were rounded to 385 places";

/// Rounds `value` if it is dice with very long counts, and notes that in `cuts`. After one rounding
/// the limit is far lower, since long counts would gain nothing.
#[inline]
pub(super) fn rounded_if_too_long(
    value: Datum,
    direction: RoundingDirection,
    cuts: &mut Cuts,
    budget: &Budget,
) -> Result<Datum> {
    let max_bits = if cuts.is_rounded {
        2 * ROUNDED_BITS
    } else {
        MAX_EXACT_BITS
    };
    match &value {
        Datum::Dice(dice) if dice.die().ways().bit_len() > max_bits => {
            cuts.is_rounded = true;
            let exact = Distribution::from(dice.die().clone());
            let die = match direction {
                RoundingDirection::Up => exact.table_rounded_up(ROUNDED_BITS, budget)?,
                RoundingDirection::Down => {
                    exact.rounded_down(ROUNDED_BITS, budget)?.table().clone()
                }
            };
            Ok(Datum::Dice(Dice::new(dice.count(), die)))
        }
        _ => Ok(value),
    }
}

/// The distribution of `table`. If anything was rounded, it is marked as an estimate, and must agree
/// with the table that `compute_rounded_down` gives.
pub(super) fn result_of(
    table: Table,
    cuts: Cuts,
    compute_rounded_down: impl FnOnce() -> Result<Table>,
    budget: &Budget,
) -> Result<Distribution> {
    let is_certain = table.len() == 1;
    let distribution = Distribution::from(table);
    if !cuts.is_rounded || distribution.is_empty() {
        return Ok(distribution);
    }
    let estimate = distribution.as_estimate(BITS_OF_RESULT, budget)?;
    if is_certain {
        return Ok(estimate);
    }
    let other = Distribution::from(compute_rounded_down()?);
    if other.is_empty()
        || !agree(
            estimate.table(),
            other.as_estimate(BITS_OF_RESULT, budget)?.table(),
        )
    {
        return Err(Limit::RoundingLosesTooMuch.into());
    }
    Ok(estimate)
}

/// Whether two estimates give each outcome of the first the same count, to within 2.
fn agree(first: &Table, second: &Table) -> bool {
    first.entries().all(|(value, ways)| {
        let other_ways = second.ways_in(second.indices(Bounds::point(value)));
        ways <= &other_ways + 2u8 && other_ways <= ways + 2u8
    })
}
