//! The sum of so many dice that exact counts would pass a limit, in counts that are rounded down.
//!
//! Nearly all of its chance lies in a [`window`] around the mean. There the chances are the inverse
//! Fourier transform of a [`spectrum`], of which only a few dozen terms matter.

mod spectrum;
#[cfg(test)]
mod tests;
mod window;

use spectrum::Spectrum;
use window::Window;

use super::multisets;
use crate::budget::Budget;
use crate::count::{self, Big, words};
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::{BinaryOp, in_range};
use crate::distribution::table::Table;
use crate::error::Result;

/// A sum of fewer dice than this is never rounded.
const FEWEST_DICE: u64 = 64;
/// About this many bits of a sum are resolved, whatever precision is asked for.
pub(crate) const MAX_PRECISION: usize = 45;
/// The counts are out of 2 to this power.
const TOTAL_BITS: usize = 100;
/// The chance that lies outside the window, and the size of a term that is left out, are below 2 to
/// the minus this.
const NEGLIGIBLE_BITS: f64 = 80.0;
/// The memory of one sum in the window: its chance as a float, and its place in the table.
const BYTES_PER_SUM: f64 = 36.0;

/// One face of the die.
struct Face {
    /// How many of the die's steps the face lies above the lowest.
    position: i64,
    ways: Big,
    chance: f64,
}

/// The dice that are added up, without any unresolved rest.
struct Summands {
    count: u64,
    faces: Vec<Face>,
    /// The ways of all the faces of one die.
    ways: Big,
    /// The mean and the standard deviation of one die's position.
    mean: f64,
    deviation: f64,
}

impl Summands {
    fn new(die: &Table, count: u64) -> Self {
        let faces = Vec::from_iter(die.entries().map(|(value, ways)| Face {
            position: (value - die.value(0)) / die.step(),
            chance: count::ratio_to_f64(&ways, die.ways()),
            ways,
        }));
        let mean_of = |term: &dyn Fn(f64) -> f64| -> f64 {
            let terms = faces.iter();
            terms
                .map(|face| face.chance * term(face.position as f64))
                .sum()
        };
        let mean = mean_of(&|position| position);
        Self {
            count,
            ways: die.ways().clone(),
            mean,
            deviation: mean_of(&|position| (position - mean) * (position - mean)).sqrt(),
            faces,
        }
    }
}

/// Whether a sum of `count` dice is left to [`rounded_sum`]. `is_allowed` is called only if they are
/// enough, since asking a budget can cause a second attempt.
pub(crate) fn is_to_be_rounded(count: u64, is_allowed: impl FnOnce() -> bool) -> bool {
    count >= FEWEST_DICE && is_allowed()
}

/// The sum of `count` rolls of `die`, with what the rounding takes off in its rest. `None` if the
/// die's faces lie so far apart that an exact table has fewer sums than the window.
pub(crate) fn rounded_sum(
    die: &Distribution,
    count: u64,
    budget: &Budget,
) -> Result<Option<Distribution>> {
    let faces = die.table();
    let Some(face_bounds) = faces.bounds() else {
        return Ok(None);
    };
    let least_sum = in_range(i128::from(face_bounds.low) * i128::from(count))?;
    in_range(i128::from(face_bounds.high) * i128::from(count))?;
    let _faces_lease = budget.lease(faces.len() as f64 * 8.0 * (8.0 + faces.width()))?;
    budget.spend(faces.len() as f64 * (100.0 + 3.0 * faces.width()))?;
    let dice = Summands::new(faces, count);
    let window = Window::of(&dice, budget)?;
    if window.len as f64 > multisets(faces.len() as u64, count) {
        return Ok(None);
    }
    budget.check_room(window.len as f64 * BYTES_PER_SUM)?;
    let _lease = budget.lease(window.len as f64 * size_of::<f64>() as f64)?;
    let chances = Spectrum::of(&dice, window, budget)?.least_chances(budget)?;

    // The chances are those of throws in which every die is resolved.
    let all_resolved = libm::exp(count as f64 * libm::log1p(-die.unresolved_share()));
    let ways_of_certainty = libm::scalbn(all_resolved, TOTAL_BITS as i32);
    let entries = (window.start..).zip(&chances).map(|(position, chance)| {
        let ways = (chance * ways_of_certainty) as u128;
        let sum = least_sum.saturating_add(position.saturating_mul(faces.step()));
        (sum, words::ShortCount::new(ways))
    });
    let total = Big::ONE << TOTAL_BITS;
    let table = Table::from_ascending(entries, chances.len(), count::word_count(&total), budget)?;
    let bounds = (die.bounds()).apply(BinaryOp::Multiply, Bounds::point(count as i64));
    let moments = die.exact_moments(budget)?;
    let sum = Distribution::with_rest(table, total, Some(bounds), budget)?;
    Ok(Some(sum.marked_as_rounded(
        moments.map(|moments| moments.of_repeated(count)),
    )))
}
