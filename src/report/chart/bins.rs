//! Which sums each bar stands for.

use num_integer::div_ceil;

use super::Extent;
use super::axes::round_numbers_in;
use super::span::{AxisPoint, AxisSpan, point_of};
use crate::distribution::bounds::Bounds;

/// A picture shows at least this many sums of a longer range, however short the bulk is.
const MIN_SUMS_IN_PICTURE: i64 = 16;

/// A row of bars, each of which covers the same length of the axis. A sum takes half a step on
/// either side of it, and a bar covers at least one sum's length, but need not cover whole sums.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bins {
    /// Any sum of the axis. The others are whole steps away from it.
    origin: i64,
    /// The greatest common divisor of the differences between sums.
    pub(super) step: i64,
    /// The left edge of the first bar.
    start: AxisPoint,
    pub(super) bar_width: AxisPoint,
    /// The number of bars.
    pub(crate) len: usize,
}

impl Bins {
    /// `len` bars of one sum each, from the sum `first` on.
    pub(super) fn of_single_sums(first: i64, step: i64, len: usize) -> Self {
        Self {
            origin: first,
            step,
            start: point_of(first) - point_of(step) / 2,
            bar_width: point_of(step),
            len,
        }
    }

    /// At most `max_bars` bars of whole sums, from the low end of `bounds` on.
    pub(crate) fn spanning(bounds: Bounds, step: i64, max_bars: usize) -> Self {
        // The sums can be more than a `usize` of 32 bits counts.
        let sum_count = ((bounds.high - bounds.low) / step + 1).unsigned_abs();
        let sums_per_bar = sum_count.div_ceil(max_bars.max(1) as u64);
        let len = sum_count.div_ceil(sums_per_bar) as usize;
        Self {
            bar_width: point_of(step) * AxisPoint::from(sums_per_bar),
            ..Self::of_single_sums(bounds.low, step, len)
        }
    }

    /// At most `max_bars` bars, each made of the same number of the present bars.
    pub(crate) fn merged(self, max_bars: usize) -> Self {
        let factor = self.len.div_ceil(max_bars.max(1));
        Self {
            bar_width: self.bar_width * factor as AxisPoint,
            len: self.len.div_ceil(factor),
            ..self
        }
    }

    /// At most `max_bars` bars over `span`, which holds more sums than that. Their width is
    /// continuous in the span's length, so the picture does not jump as dice are added.
    pub(super) fn dividing(span: AxisSpan, extent: Extent, max_bars: usize) -> Self {
        // With an odd number of bars, the middle of a symmetric roll can be the middle of one.
        let len = (max_bars.max(1) - 1) | 1;
        let bars = len as AxisPoint;
        let (start, bar_width) = match extent.middle() {
            Some(middle) if (span.low + 1..span.high).contains(&middle) => {
                // A whole number of bars and a half lie between the middle and the further end.
                let reach = (middle - span.low).max(span.high - middle);
                let half_bars = (2 * bars * reach / span.length() - 1) | 1;
                let half_width = div_ceil(reach, half_bars);
                let half_bars_below = if middle - span.low == reach {
                    half_bars
                } else {
                    2 * bars - half_bars
                };
                (middle - half_bars_below * half_width, 2 * half_width)
            }
            _ => (span.low, div_ceil(span.length(), bars)),
        };
        Self {
            origin: extent.lattice.bounds.low,
            step: extent.step(),
            start,
            bar_width,
            len,
        }
    }

    /// The bars for SVG. Each sum has one, over the whole range if that is not much longer than the
    /// bulk, and otherwise around the bulk. A bulk of over `max_bars` sums is divided among them.
    pub(crate) fn for_picture(extent: Extent, max_bars: usize) -> Self {
        let fits = |span: AxisSpan| extent.sums_in(span) <= max_bars as i64;
        let sum_count = extent.sums_in_bulk().max(MIN_SUMS_IN_PICTURE);
        let is_range_short = extent.sums_in(extent.range()) <= sum_count + sum_count / 2;
        if fits(extent.range()) && is_range_short && !extent.has_rest {
            Self::spanning(extent.lattice.bounds, extent.step(), max_bars)
        } else if fits(extent.bulk()) {
            Self::around_bulk(extent, max_bars.min(sum_count as usize))
        } else {
            Self::dividing(extent.bulk(), extent, max_bars)
        }
    }

    /// At most `max_bars` bars of one sum each: the bulk, and as much of each tail as fits.
    pub(super) fn around_bulk(extent: Extent, max_bars: usize) -> Self {
        let range = extent.range();
        let sum_count = extent.sums_in(range);
        let mut len = sum_count.min(max_bars as i64);
        let is_symmetric = extent.middle() == Some(range.low.midpoint(range.high));
        let sums_left_out_below = if is_symmetric {
            len -= i64::from((sum_count - len) % 2 == 1 && len > 1);
            (sum_count - len) / 2
        } else {
            let bulk = extent.bulk();
            let start =
                bulk.low.midpoint(bulk.high) - AxisPoint::from(len) * extent.sum_width() / 2;
            let nearest = (start - range.low + extent.sum_width() / 2) / extent.sum_width();
            (nearest as i64).clamp(0, sum_count - len)
        };
        let first = extent.lattice.bounds.low + sums_left_out_below * extent.step();
        Self::of_single_sums(first, extent.step(), len as usize)
    }

    pub(crate) fn has_single_sums(&self) -> bool {
        self.bar_width == point_of(self.step)
    }

    /// The length of the axis that a bar covers.
    pub(crate) fn width(&self) -> f64 {
        self.bar_width as f64 / point_of(1) as f64
    }

    pub(crate) fn sums_per_bar(&self) -> f64 {
        self.width() / self.step as f64
    }

    /// The sums in a bar, to three digits: `1.37`, `3` or `193`.
    pub(crate) fn sums_per_bar_text(&self) -> String {
        let sums = self.sums_per_bar();
        let decimals = match sums {
            _ if sums.fract() == 0.0 => 0,
            ..9.995 => 2,
            ..99.95 => 1,
            _ => 0,
        };
        format!("{sums:.decimals$}")
    }

    /// The stretch of the axis that a bar covers.
    pub(super) fn span(&self, bar: usize) -> AxisSpan {
        let low = self.start + bar as AxisPoint * self.bar_width;
        AxisSpan {
            low,
            high: low + self.bar_width,
        }
    }

    /// The sums whose middles lie in a bar. One on the edge between two bars belongs to both, which
    /// keeps a symmetric roll symmetric.
    pub(crate) fn sums(&self, bar: usize) -> Bounds {
        let Bounds { low, high } = self.span(bar).whole_numbers();
        Bounds {
            low: low + (self.origin - low).rem_euclid(self.step),
            high: high - (high - self.origin).rem_euclid(self.step),
        }
    }

    pub(crate) fn all_sums(&self) -> Bounds {
        self.sums(0).hull(self.sums(self.len - 1))
    }

    /// The bar that holds a value, if any does.
    pub(crate) fn bar_of(&self, value: i64) -> Option<usize> {
        let bar = (point_of(value) - self.start).div_euclid(self.bar_width);
        usize::try_from(bar).ok().filter(|&bar| bar < self.len)
    }

    /// Where a value lies, in bars from the left edge.
    pub(crate) fn position(&self, value: i64) -> f64 {
        (point_of(value) - self.start) as f64 / self.bar_width as f64
    }

    /// The sums to label, ascending: round ones at least `bars_apart` bars apart, or else the two
    /// ends.
    pub(crate) fn tick_sums(&self, bars_apart: f64) -> Vec<i64> {
        let bars_apart = bars_apart.max(1.0);
        let sums = self.all_sums();
        if !self.has_single_sums() {
            return round_numbers_in(sums, bars_apart * self.width());
        }
        // Round sums could fall between the bars, so it is the numbers of steps that are round.
        let first = sums.low.div_euclid(self.step);
        let steps = Bounds {
            low: first,
            high: first + self.len as i64 - 1,
        };
        let round_steps = round_numbers_in(steps, bars_apart).into_iter();
        round_steps
            .map(|steps| sums.low + (steps - first) * self.step)
            .collect()
    }
}
