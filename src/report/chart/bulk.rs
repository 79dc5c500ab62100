//! The bulk of a roll: the sums that hold 99.9% of its chance.

use super::span::{AxisPoint, AxisSpan, point_of};
use crate::count::{self, Big};
use crate::distribution::bounds::Bounds;
use crate::distribution::cumulative::DiceShape;
use crate::distribution::table::Table;

/// The bulk of a sum of like dice reaches this many standard deviations from the mean.
const DEVIATIONS: f64 = 3.3;
/// The bulk of any other roll leaves out a chance of one in this at each end, as a bell does there.
const TAIL_ONE_IN: u32 = 2000;
/// The most chance that interpolation may cut from an outermost sum, as a multiple of a tail's.
const MAX_TAILS_CUT: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bulk {
    /// The outermost sums, which may lie only partly in the bulk.
    pub(crate) sums: Bounds,
    /// `sums` without the parts that lie outside. Whole sums would make a chart's scale jitter as
    /// dice are added.
    pub(super) span: AxisSpan,
}

/// One end of the bulk.
#[derive(Clone, Copy)]
struct End {
    /// The index of the outermost sum.
    index: usize,
    /// The share of that sum that lies outside the bulk.
    share_outside: f64,
}

impl Bulk {
    /// The bulk of a table, which must not be empty.
    pub(crate) fn of(table: &Table) -> Self {
        let [low, high] = match table.cumulative().shape() {
            Some(shape) => ends_by_deviation(table, shape),
            None => ends_by_chance(table),
        };
        let sums = Bounds {
            low: table.value(low.index),
            high: table.value(high.index),
        };
        let outside = |end: End| (end.share_outside * point_of(table.step()) as f64) as AxisPoint;
        let span = AxisSpan {
            low: point_of(sums.low) + outside(low),
            high: point_of(sums.high) - outside(high),
        };
        Self { sums, span }
    }
}

/// The ends of the bulk of a sum of like dice: [`DEVIATIONS`] on either side of the mean.
fn ends_by_deviation(table: &Table, DiceShape { dice, faces }: DiceShape) -> [End; 2] {
    let deviation = (dice as f64 * ((faces as f64).powi(2) - 1.0) / 12.0).sqrt();
    let reach = (DEVIATIONS * deviation).max(0.5);
    let sums_outside = (table.len() as f64 / 2.0 - reach).max(0.0);
    let from_low_end = sums_outside as usize;
    [from_low_end, table.len() - 1 - from_low_end].map(|index| End {
        index,
        share_outside: sums_outside.fract(),
    })
}

/// The ends of the bulk of any table: where each tail reaches a chance of 1 in [`TAIL_ONE_IN`].
fn ends_by_chance(table: &Table) -> [End; 2] {
    let tail = (table.ways() + (TAIL_ONE_IN - 1)) / TAIL_ONE_IN;
    let low = table.cumulative().first_reaching(&tail);
    let high = table
        .cumulative()
        .first_reaching(&(table.ways() - &tail + 1u8));
    let chance = |ways: Big| count::ratio_to_f64(&ways, table.ways());
    [(low, 0..low), (high, high + 1..table.len())].map(|(index, beyond)| End {
        index,
        share_outside: share_outside(chance(table.ways_at(index)), chance(table.ways_in(beyond))),
    })
}

/// The share of a sum that the tail takes, given the sum's own chance and the chance beyond it.
///
/// A bell's tail falls about geometrically, so it is the logarithms that are interpolated. That
/// would cut deep into a spike, which the limit prevents.
fn share_outside(own_chance: f64, chance_beyond: f64) -> f64 {
    let tail = 1.0 / f64::from(TAIL_ONE_IN);
    if chance_beyond < f64::MIN_POSITIVE {
        return (tail / own_chance).min(1.0);
    }
    let geometric = (tail / chance_beyond).ln() / (own_chance / chance_beyond).ln_1p();
    let limit = MAX_TAILS_CUT * (tail - chance_beyond) / own_chance;
    geometric.min(limit).clamp(0.0, 1.0)
}
