//! Which sums each bar stands for, and how high it is.

use num_integer::{Integer, div_ceil};

use super::Extent;
use super::axes::round_numbers_in;
use crate::count;
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::report::{View, numbers};

/// A row of bars, each of which stands for the same number of neighbouring sums.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bins {
    /// The least sum of the first bar.
    start: i64,
    /// The greatest common divisor of the differences between sums. Each bar spans a whole number
    /// of steps; otherwise some would hold more sums than others, and the chart would ripple.
    pub(crate) step: i64,
    pub(crate) sums_per_bar: i64,
    /// The number of bars.
    pub(crate) len: usize,
    /// Whether some outcomes lie outside all bars.
    pub(crate) is_zoomed: bool,
}

impl Bins {
    /// At most `max_bars` bars. With `may_zoom`, the tails are left out if they would crowd the
    /// bulk, but never the outcome `including`.
    ///
    /// A roll that is symmetric about the extent's middle gets bars that are their own mirror
    /// image.
    pub(crate) fn fit(
        extent: Extent,
        max_bars: usize,
        may_zoom: bool,
        including: Option<i64>,
    ) -> Self {
        let max_bars = max_bars.max(1) as i64;
        let has_long_tails = extent.has_rest || extent.sum_count() > max_bars;
        let mut required = extent.bounds();
        if may_zoom && has_long_tails {
            required = extent.bulk;
            if let Some(outcome) = including {
                required = required.hull(Bounds::point(outcome));
            }
        }
        if extent.is_centred() {
            required = required.hull(extent.mirrored(required));
        }
        Self::covering(required, extent, max_bars).with_more_of_tails(extent, max_bars)
    }

    /// At most `max_bars` bars from the low end of `bounds` on, for sums that are `step` apart.
    pub(crate) fn spanning(bounds: Bounds, step: i64, max_bars: usize) -> Self {
        let one_for_each_sum = Self {
            start: bounds.low,
            step,
            sums_per_bar: 1,
            len: ((bounds.high - bounds.low) / step + 1) as usize,
            is_zoomed: false,
        };
        one_for_each_sum.merged(max_bars)
    }

    /// At most `max_bars` bars, each made of the same number of these.
    pub(crate) fn merged(self, max_bars: usize) -> Self {
        let factor = self.len.div_ceil(max_bars.max(1));
        Self {
            sums_per_bar: self.sums_per_bar * factor as i64,
            len: self.len.div_ceil(factor),
            ..self
        }
    }

    /// At most `max_bars` bars that cover `required`, with few sums in each.
    fn covering(required: Bounds, extent: Extent, max_bars: i64) -> Self {
        let step = extent.step();
        let required_sums = extent.sums_in(required);
        let mut sums_per_bar = div_ceil(required_sums, max_bars);
        let mut spare_sums_below = 0;
        if let Some(twice_the_middle) = extent.twice_the_middle
            && sums_per_bar > 1
            && max_bars > 1
        {
            // The middle must be the middle or the edge of a bar, which may take one bar more.
            let half_steps_to_middle = (twice_the_middle - 2 * required.low) / step + 1;
            sums_per_bar = div_ceil(required_sums, max_bars - 1);
            // A middle that is a sum has as many sums of its bar on each side.
            if half_steps_to_middle.is_odd() && sums_per_bar.is_even() {
                sums_per_bar += 1;
            }
            let mut half_steps_missing = (-half_steps_to_middle).rem_euclid(sums_per_bar);
            if half_steps_missing.is_odd() {
                half_steps_missing += sums_per_bar;
            }
            spare_sums_below = half_steps_missing / 2;
        }
        Self {
            start: required.low - spare_sums_below * step,
            step,
            sums_per_bar,
            len: div_ceil(spare_sums_below + required_sums, sums_per_bar) as usize,
            is_zoomed: false,
        }
    }

    /// With bars added at both ends, as long as that does not make them narrower.
    fn with_more_of_tails(self, extent: Extent, max_bars: i64) -> Self {
        let len = self.len as i64;
        let columns_per_bar = max_bars / len;
        let spare = max_bars / columns_per_bar - len;
        let bars_for = |distance: i64| div_ceil(distance.max(0), self.width());
        let wanted_below = bars_for(self.all_sums().low - extent.bounds().low);
        let wanted_above = bars_for(extent.bounds().high - self.all_sums().high);
        // Each side gets half, and what the other leaves. Equal sides get equal shares.
        let half = spare / 2;
        let below = wanted_below.min(half + (half - wanted_above).max(0));
        let above = wanted_above.min(half + (half - wanted_below).max(0));
        Self {
            start: self.start - below * self.width(),
            len: (below + len + above) as usize,
            is_zoomed: below < wanted_below || above < wanted_above,
            ..self
        }
    }

    /// The difference between the least sums of neighbouring bars.
    pub(crate) fn width(&self) -> i64 {
        self.step * self.sums_per_bar
    }

    /// The sums that a bar stands for.
    pub(crate) fn sums(&self, bar: usize) -> Bounds {
        let low = self.start + bar as i64 * self.width();
        Bounds {
            low,
            high: low + self.width() - self.step,
        }
    }

    pub(crate) fn all_sums(&self) -> Bounds {
        self.sums(0).hull(self.sums(self.len - 1))
    }

    /// The sums whose chance a bar shows: in a cumulative view, all from its edge on.
    pub(crate) fn counted_sums(&self, bar: usize, view: View) -> Bounds {
        match view {
            View::Exactly => self.sums(bar),
            View::AtLeast => Bounds {
                high: Bounds::ANY.high,
                ..self.sums(bar)
            },
            View::AtMost => Bounds {
                low: Bounds::ANY.low,
                ..self.sums(bar)
            },
        }
    }

    /// The bar that holds a value, if any does.
    pub(crate) fn bar_of(&self, value: i64) -> Option<usize> {
        let bar = (value - self.start).div_euclid(self.width());
        usize::try_from(bar).ok().filter(|&bar| bar < self.len)
    }

    /// Where a value lies, in bars from the left edge.
    pub(crate) fn position(&self, value: i64) -> f64 {
        ((value - self.start) as f64 + self.step as f64 / 2.0) / self.width() as f64
    }

    /// The sums to label, ascending: round ones at least so many bars apart, or else the two ends.
    pub(crate) fn tick_sums(&self, bars_apart: f64) -> Vec<i64> {
        let bars_apart = bars_apart.max(1.0);
        if self.sums_per_bar > 1 {
            return round_numbers_in(self.all_sums(), bars_apart * self.width() as f64);
        }
        // Round sums could fall between the bars, so it is the numbers of steps that are round.
        let first = self.start.div_euclid(self.step);
        let steps = Bounds {
            low: first,
            high: first + self.len as i64 - 1,
        };
        let round_steps = round_numbers_in(steps, bars_apart).into_iter();
        round_steps
            .map(|steps| self.start + (steps - first) * self.step)
            .collect()
    }

    /// The base-10 logarithm of each bar's chance: minus infinity if it is impossible. A bar of
    /// several sums has their mean, over those that `outcomes` can show.
    pub(crate) fn log10_chances(
        &self,
        distribution: &Distribution,
        outcomes: &Distribution,
        view: View,
    ) -> Vec<f64> {
        let table = distribution.table();
        let height = |bar| {
            let averaged_sums = match view {
                View::Exactly => outcomes.table().indices(self.sums(bar)).len().max(1),
                View::AtLeast | View::AtMost => 1,
            };
            let ways = table.ways_in(table.indices(self.counted_sums(bar, view)));
            count::log10_ratio(&ways, table.ways()) - (averaged_sums as f64).log10()
        };
        (0..self.len).map(height).collect()
    }

    /// The chance of all the sums of a bar, for one that is cut off. It names them if they are
    /// several.
    pub(crate) fn figure(&self, distribution: &Distribution, bar: usize) -> String {
        let table = distribution.table();
        let indices = table.indices(self.sums(bar));
        let percent = numbers::short_percent(&distribution.chance_within(self.sums(bar)));
        if indices.len() < 2 {
            return percent;
        }
        let sums = numbers::range_text(table.value(indices.start), table.value(indices.end - 1));
        format!("{sums}: {percent}")
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::testing::answer;

    fn heights(roll: &str, max_bars: usize, may_zoom: bool) -> Vec<f64> {
        let answers = [Arc::new(answer(roll))];
        let bins = Bins::fit(Extent::of(&answers), max_bars, may_zoom, None);
        assert!(bins.len <= max_bars);
        assert!(bins.all_sums().contains(answers[0].bulk));
        let distribution = &answers[0].distribution;
        bins.log10_chances(distribution, distribution, View::Exactly)
    }

    fn has_one_peak(heights: &[f64]) -> bool {
        let peak = (0..heights.len())
            .max_by(|&a, &b| heights[a].total_cmp(&heights[b]))
            .unwrap();
        heights[..=peak].is_sorted() && heights[peak..].iter().rev().is_sorted()
    }

    #[test]
    fn binning_draws_no_cliff_and_no_ripple() {
        for max_bars in 1..120 {
            for may_zoom in [false, true] {
                let flat = heights("d100", max_bars, may_zoom);
                assert!(flat.iter().all(|height| (height + 2.0).abs() < 1e-12));
                let bell = heights("2*30d6", max_bars, may_zoom);
                assert!(has_one_peak(&bell), "{max_bars} bars");
            }
        }
    }

    #[test]
    fn the_bars_of_a_symmetric_roll_are_their_own_mirror_image() {
        let rolls = ["5d6", "8d6", "31d6", "d4 + d20 - 2d7", "3*d101", "2d1000"];
        for roll in rolls {
            for max_bars in 1..80 {
                for may_zoom in [false, true] {
                    let heights = heights(roll, max_bars, may_zoom);
                    let is_mirrored = heights.iter().eq(heights.iter().rev());
                    assert!(is_mirrored, "{roll} in {max_bars} bars");
                }
            }
        }
    }
}
