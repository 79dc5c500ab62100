//! Which sums each bar stands for, and how high it is.

use std::sync::Arc;

use num_integer::div_ceil;

use crate::count;
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::table_builder::Lattice;
use crate::report::{Answer, View};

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

/// Every sum that a chart could show.
#[derive(Clone, Copy)]
struct Domain {
    bounds: Bounds,
    /// At least 1.
    step: i64,
}

impl Domain {
    /// The domain with the largest step that holds every outcome of these rolls.
    fn of(answers: &[Arc<Answer>]) -> Self {
        let lattice = answers
            .iter()
            .map(|answer| answer.distribution.table().lattice())
            .reduce(Lattice::union)
            .expect("a chart shows at least one roll");
        Self {
            bounds: lattice.bounds,
            step: lattice.step.max(1),
        }
    }

    fn len(self) -> i64 {
        self.sums_in(self.bounds)
    }

    fn sums_in(self, bounds: Bounds) -> i64 {
        (bounds.high - bounds.low) / self.step + 1
    }

    /// The first of `len` consecutive sums that cover `required`. The spare sums are split evenly
    /// between its two sides, as far as the domain allows, and then evenly beyond the domain.
    fn start_of_window(self, required: Bounds, len: i64) -> i64 {
        let spare = len - self.sums_in(required);
        let room_below = (required.low - self.bounds.low) / self.step;
        let room_above = (self.bounds.high - required.high) / self.step;
        let spare_below = (spare / 2).max(spare - room_above).min(room_below);
        let overhang = (spare - room_below - room_above).max(0);
        required.low - (spare_below + overhang / 2) * self.step
    }
}

/// The least range that holds the bulk of every roll, and the outcome `including`.
fn bulk_of(answers: &[Arc<Answer>], including: Option<i64>) -> Bounds {
    let bulks = answers.iter().map(|answer| answer.bulk);
    let ranges = bulks.chain(including.map(Bounds::point));
    Bounds::hull_of(ranges).expect("a chart shows at least one roll")
}

impl Bins {
    /// At most `max_bars` bars for one or more rolls. With `may_zoom`, the tails are left out if
    /// they would crowd the bulk, but never the outcome `including`.
    pub(crate) fn fit(
        answers: &[Arc<Answer>],
        max_bars: usize,
        may_zoom: bool,
        including: Option<i64>,
    ) -> Self {
        let max_bars = max_bars.max(1) as i64;
        let domain = Domain::of(answers);
        let has_long_tails = Answer::any_has_rest(answers) || domain.len() > max_bars;
        let required = if may_zoom && has_long_tails {
            bulk_of(answers, including)
        } else {
            domain.bounds
        };
        Self::covering(required, domain, max_bars)
    }

    /// At most `max_bars` bars that cover `required`, with as few sums in each as possible.
    fn covering(required: Bounds, domain: Domain, max_bars: i64) -> Self {
        let required_sums = domain.sums_in(required);
        let sums_per_bar = div_ceil(required_sums, max_bars);
        let required_bars = div_ceil(required_sums, sums_per_bar);
        // Take in more of the tails, as long as that does not make the bars narrower.
        let columns_per_bar = max_bars / required_bars;
        let bars_for_domain = div_ceil(domain.len(), sums_per_bar);
        let len = (max_bars / columns_per_bar).min(bars_for_domain);
        let shown_sums = len * sums_per_bar;
        Self {
            start: domain.start_of_window(required, shown_sums),
            step: domain.step,
            sums_per_bar,
            len: len as usize,
            is_zoomed: shown_sums < domain.len(),
        }
    }

    /// The difference between the least sums of neighbouring bars.
    fn width(&self) -> i64 {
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

    /// The multiples of `tick` that lie on the axis.
    pub(crate) fn multiples_of(&self, tick: i64) -> impl Iterator<Item = i64> + use<> {
        let Bounds { low, high } = self.all_sums();
        let multiples = div_ceil(low, tick)..=high.div_euclid(tick);
        multiples.map(move |multiple| multiple * tick)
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::answer;

    fn heights(roll: &str, max_bars: usize, may_zoom: bool) -> Vec<f64> {
        let answers = [Arc::new(answer(roll))];
        let bins = Bins::fit(&answers, max_bars, may_zoom, None);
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
}
