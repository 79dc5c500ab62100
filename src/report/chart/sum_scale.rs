//! The horizontal scale of a chart in a terminal. It must be steady while an arrow is held.
//!
//! While the sums fit, each has the same whole number of columns, so the bell widens with each die.
//! After that a column covers a real number of sums, and the bell keeps its width.

use super::span::{AxisPoint, AxisSpan};
use super::{Bins, Extent};

/// Of a longer range at least this many sums are shown. Otherwise the chart would zoom in on a roll
/// that gathers at one end, as the best three of many dice do.
const MIN_SUMS_SHOWN: i64 = 16;
/// A held axis stays put while the roll changes. It is this many times as long as the bulk.
const BULKS_ON_HELD_AXIS: AxisPoint = 3;
/// A held axis may be this short, if each sum then has a column.
const MIN_BULKS_ON_HELD_AXIS: i64 = 2;
/// The least share of a held axis's spare room that either side of the bulk gets.
const MIN_SHARE_OF_ROOM: f64 = 1.0 / 8.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SumScale {
    pub(crate) bins: Bins,
    pub(crate) columns_per_bar: usize,
}

impl SumScale {
    /// Shows the bulk (99.9% of the chance), and tails in spare `columns`, which must not be 0.
    pub(crate) fn for_bulk(extent: Extent, columns: usize) -> Self {
        let least = MIN_SUMS_SHOWN
            .min(extent.sums_in(extent.range()))
            .min(columns as i64);
        Self::fit(extent, extent.bulk(), least, columns)
    }

    pub(crate) fn for_whole_range(extent: Extent, columns: usize) -> Self {
        Self::fit(extent, extent.range(), 1, columns)
    }

    /// Shows `required` with whole columns for each sum, leaving room for `least_sums`. If there
    /// are more sums than columns, divides it into bars of one column.
    fn fit(extent: Extent, required: AxisSpan, least_sums: i64, columns: usize) -> Self {
        match columns_per_sum(extent.sums_in(required).max(least_sums), columns) {
            Some(columns_per_bar) => Self {
                bins: Bins::around_bulk(extent, columns / columns_per_bar),
                columns_per_bar,
            },
            None => Self::dividing(required, extent, columns),
        }
    }

    /// A held axis: the bulk with spare room, mostly away from zero, where more dice lead.
    pub(crate) fn with_room_to_grow(extent: Extent, columns: usize) -> Self {
        let bulk = extent.bulk();
        let sums_in_bulk = extent.sums_in_bulk();
        let share_below_zero = -bulk.low as f64 / bulk.length().max(1) as f64;
        let share_below = share_below_zero.clamp(MIN_SHARE_OF_ROOM, 1.0 - MIN_SHARE_OF_ROOM);
        let start_for = |length: AxisPoint| {
            let spare = length - bulk.length();
            bulk.low - (spare as f64 * share_below) as AxisPoint
        };
        if MIN_BULKS_ON_HELD_AXIS * sums_in_bulk > columns as i64 {
            let length = BULKS_ON_HELD_AXIS * AxisPoint::from(sums_in_bulk) * extent.sum_width();
            let low = start_for(length);
            let high = low + length;
            return Self::dividing(AxisSpan { low, high }, extent, columns);
        }
        let wanted_sums = BULKS_ON_HELD_AXIS as i64 * sums_in_bulk;
        let columns_per_bar = columns_per_sum(wanted_sums, columns).unwrap_or(1);
        let len = columns / columns_per_bar;
        let start = start_for(len as AxisPoint * extent.sum_width());
        let steps_to_first = (start - extent.range().low).div_euclid(extent.sum_width());
        let first = extent.lattice.bounds.low + steps_to_first as i64 * extent.step();
        Self {
            bins: Bins::of_single_sums(first, extent.step(), len),
            columns_per_bar,
        }
    }

    fn dividing(span: AxisSpan, extent: Extent, columns: usize) -> Self {
        Self {
            bins: Bins::dividing(span, extent, columns),
            columns_per_bar: 1,
        }
    }

    /// The length of the axis that one column covers.
    pub(crate) fn column_width(&self) -> f64 {
        self.bins.width() / self.columns_per_bar as f64
    }
}

/// The columns for each sum: a power of two, so that it seldom changes. `None` if there are more
/// sums than columns.
fn columns_per_sum(sums: i64, columns: usize) -> Option<usize> {
    let most = columns as i64 / sums;
    most.checked_ilog2().map(|exponent| 1 << exponent)
}
