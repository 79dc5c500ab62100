//! How high the bars are. A height is the base-10 logarithm of a chance, so it is minus infinity
//! where no sum is possible.

use std::ops::Range;
use std::sync::Arc;

use super::Bins;
use super::span::{AxisSpan, point_of};
use crate::count::{self, WideFloat};
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::table::Table;
use crate::report::{Answer, View, numbers};

/// The outcomes of a table that a span of the axis covers.
struct Covered<'a> {
    table: &'a Table,
    indices: Range<usize>,
    /// The share of the first outcome, and of the last, that lies outside the span.
    shares_outside: [f64; 2],
}

impl Bins {
    /// The height of each bar of each roll.
    pub(crate) fn heights_of(&self, answers: &[Arc<Answer>], view: View) -> Vec<Vec<f64>> {
        let distributions = answers.iter().map(|answer| &answer.distribution);
        Vec::from_iter(distributions.map(|of| self.log10_chances(of, view)))
    }

    /// The height of each bar of `distribution`. A bar of exact chances averages over the sums that
    /// are possible, and a cumulative bar has the chance at its edge.
    pub(crate) fn log10_chances(&self, distribution: &Distribution, view: View) -> Vec<f64> {
        let table = distribution.table();
        let all = AxisSpan::of(table.lattice().bounds).widened(point_of(self.step));
        let height = |bar| {
            let AxisSpan { low, high } = self.span(bar);
            let counted = match view {
                View::Exactly => return self.mean_height(bar, table),
                View::AtLeast => AxisSpan { low, ..all },
                View::AtMost => AxisSpan { high, ..all },
            };
            self.covered(table, counted).log10_chance_over(1.0)
        };
        let mut heights = Vec::from_iter((0..self.len).map(height));
        if view == View::Exactly && !self.has_single_sums() {
            self.bridge_narrow_gaps(&mut heights, table);
        }
        heights
    }

    /// Each bar that has a possible sum of `distribution`, with its height as a share of the highest.
    pub(crate) fn relative_heights(&self, distribution: &Distribution) -> Vec<(usize, f64)> {
        let heights = self.log10_chances(distribution, View::Exactly);
        let highest = heights.iter().copied().fold(f64::MIN, f64::max);
        let possible = heights
            .into_iter()
            .enumerate()
            .filter(|(_, it)| it.is_finite());
        Vec::from_iter(possible.map(|(bar, height)| (bar, 10f64.powf(height - highest))))
    }

    /// The height at each bar of the `tally` of throws of `distribution`. A throw counts in the bar
    /// that holds the middle of its sum, and a share that equals its chance is as high as its bar.
    pub(crate) fn log10_shares(
        &self,
        tally: &Distribution,
        distribution: &Distribution,
        view: View,
    ) -> Vec<f64> {
        if view != View::Exactly {
            return self.log10_chances(tally, view);
        }
        let log10_within = |bar: usize, of: &Distribution| {
            let chance = of.chance_within(self.sums(bar));
            count::log10_ratio(&chance.ways, &chance.total)
        };
        let share = |(bar, height): (usize, f64)| match log10_within(bar, tally) {
            f64::NEG_INFINITY => f64::NEG_INFINITY,
            thrown => height + thrown - log10_within(bar, distribution),
        };
        self.log10_chances(distribution, view)
            .into_iter()
            .enumerate()
            .map(share)
            .collect()
    }

    /// The height of a bar of exact chances: its chance over its number of outcomes.
    fn mean_height(&self, bar: usize, table: &Table) -> f64 {
        // A sum that stands alone has one bar, even if it reaches into the next.
        if table.indices(self.span(bar).whole_numbers()).is_empty() {
            return f64::NEG_INFINITY;
        }
        let covered = self.covered(table, self.span(bar));
        covered.log10_chance_over(covered.count())
    }

    /// Gives an empty bar the height of its lower neighbour, if it lies in a gap between outcomes
    /// that is narrower than two bars. Such gaps empty only some bars, and would draw a moiré.
    fn bridge_narrow_gaps(&self, heights: &mut [f64], outcomes: &Table) {
        for bar in 1..self.len.saturating_sub(1) {
            if heights[bar].is_finite() {
                continue;
            }
            let indices = outcomes.indices(self.span(bar).whole_numbers());
            if indices.is_empty() && (1..outcomes.len()).contains(&indices.start) {
                let gap = outcomes.value(indices.start) - outcomes.value(indices.start - 1);
                if point_of(gap) < 2 * self.bar_width {
                    heights[bar] = heights[bar - 1].min(heights[bar + 1]);
                }
            }
        }
    }

    fn covered<'a>(&self, table: &'a Table, span: AxisSpan) -> Covered<'a> {
        let sum_width = point_of(self.step);
        // A sum that only touches the span is not covered.
        let indices = table.indices(span.widened(sum_width / 2 - 1).whole_numbers());
        let mut shares_outside = [0.0; 2];
        if !indices.is_empty() {
            let sums = Bounds {
                low: table.value(indices.start),
                high: table.value(indices.end - 1),
            };
            let whole = AxisSpan::of(sums).widened(sum_width / 2);
            shares_outside = [span.low - whole.low, whole.high - span.high]
                .map(|overhang| overhang.max(0) as f64 / sum_width as f64);
        }
        Covered {
            table,
            indices,
            shares_outside,
        }
    }

    /// The label of a bar that is cut off: its whole chance, after its sums if it has several.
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

impl Covered<'_> {
    /// The number of outcomes, in which one that is partly covered counts partly.
    fn count(&self) -> f64 {
        let [first, last] = self.shares_outside;
        self.indices.len() as f64 - (first + last)
    }

    /// The base-10 logarithm of the covered chance, divided by `divisor`.
    fn log10_chance_over(&self, divisor: f64) -> f64 {
        if self.indices.is_empty() {
            return f64::NEG_INFINITY;
        }
        let counts = self.table.cumulative();
        let ways = counts.estimate_between(self.indices.start, self.indices.end);
        let share_of_ways = |index: usize, share_outside: f64| {
            if share_outside == 0.0 {
                return 0.0;
            }
            share_outside
                * counts
                    .estimate_between(index, index + 1)
                    .divided_by(ways)
                    .to_f64()
        };
        let [first, last] = self.shares_outside;
        let outside =
            share_of_ways(self.indices.start, first) + share_of_ways(self.indices.end - 1, last);
        let total = WideFloat::of(self.table.ways());
        ways.times((1.0 - outside) / divisor)
            .divided_by(total)
            .log10()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::chart::{Extent, SumScale};
    use crate::testing::answer;

    /// The bins of the bulk and of the whole range, for each number of columns below 120.
    fn bins_of(roll: &str) -> (Distribution, Vec<Bins>) {
        let answers = [Arc::new(answer(roll))];
        let extent = Extent::of(&answers);
        let mut all_bins = Vec::new();
        for columns in 1..120 {
            for fit in [SumScale::for_bulk, SumScale::for_whole_range] {
                let scale = fit(extent, columns);
                assert!(scale.bins.len * scale.columns_per_bar <= columns);
                all_bins.push(scale.bins);
            }
        }
        (answers[0].distribution.clone(), all_bins)
    }

    fn heights_of(roll: &str) -> Vec<(Bins, Vec<f64>)> {
        let (odds, all_bins) = bins_of(roll);
        let with_heights = |bins: Bins| (bins, bins.log10_chances(&odds, View::Exactly));
        all_bins.into_iter().map(with_heights).collect()
    }

    fn has_one_peak(heights: &[f64]) -> bool {
        let peak = (0..heights.len())
            .max_by(|&a, &b| heights[a].total_cmp(&heights[b]))
            .unwrap();
        let rises = |low: &f64, high: &f64| *low <= high + 1e-12;
        heights[..=peak].is_sorted_by(rises)
            && heights[peak..]
                .iter()
                .rev()
                .is_sorted_by(|a, b| rises(a, b))
    }

    #[test]
    fn binning_draws_no_cliff_and_no_ripple() {
        for (_, flat) in heights_of("d100") {
            assert!(flat.iter().all(|height| (height + 2.0).abs() < 1e-12));
        }
        for roll in ["2*30d6", "40d{1..5, 6:3}", "10d20kh3"] {
            for (bins, heights) in heights_of(roll) {
                assert!(has_one_peak(&heights), "{roll} in {bins:?}");
            }
        }
    }

    #[test]
    fn gaps_that_are_narrower_than_two_bars_draw_no_moire() {
        let bell_with_gaps = heights_of("10*9d6 + d2");
        let coarse = bell_with_gaps.iter().filter(|(bins, _)| bins.width() > 4.5);
        assert!(coarse.clone().any(|(bins, _)| bins.width() < 9.0));
        for (bins, heights) in coarse {
            assert!(has_one_peak(heights), "{bins:?}");
        }
    }

    #[test]
    fn the_bars_of_a_symmetric_roll_are_their_own_mirror_image() {
        let rolls = [
            "5d6",
            "8d6",
            "31d6",
            "d4 + d20 - 2d7",
            "3*d101",
            "2d1000",
            "9d{0, 7, 9, 16}",
            "d6*100 + d6",
        ];
        for roll in rolls {
            for (bins, heights) in heights_of(roll) {
                assert!(heights.iter().eq(heights.iter().rev()), "{roll}: {bins:?}");
            }
        }
    }

    #[test]
    fn the_bars_hold_the_bulk_and_each_is_the_weighted_mean_of_its_sums() {
        for roll in ["20d{1..5, 6:3}", "3*7d10kh3", "4d6!", "50d2", "9d6"] {
            let (odds, all_bins) = bins_of(roll);
            let step = odds.table().step() as f64;
            let chance_of = |value: i64| odds.chance(value..=value).to_f64();
            let chances = Vec::from_iter(odds.table().values().map(|at| (at, chance_of(at))));
            // The chance and the number of the sums between two places, which are given in bars.
            let slow_total = |bins: &Bins, from: f64, to: f64| {
                let half_sum = step / bins.width() / 2.0;
                let weighted = chances.iter().map(|&(value, chance)| {
                    let middle = bins.position(value);
                    let overlap = (middle + half_sum).min(to) - (middle - half_sum).max(from);
                    let share = overlap.max(0.0) / (2.0 * half_sum);
                    (share * chance, share)
                });
                weighted.fold((0.0, 0.0), |(a, b), (c, d)| (a + c, b + d))
            };
            for bins in all_bins {
                assert!(slow_total(&bins, 0.0, bins.len as f64).0 > 0.997, "{roll}");
                for view in View::ALL {
                    let heights = bins.log10_chances(&odds, view);
                    for (bar, height) in heights.into_iter().enumerate() {
                        let (left, right) = (bar as f64, bar as f64 + 1.0);
                        let (chance, sums) = slow_total(&bins, left, right);
                        let expected = match view {
                            View::Exactly => chance / sums,
                            View::AtLeast => slow_total(&bins, left, f64::INFINITY).0,
                            View::AtMost => slow_total(&bins, f64::NEG_INFINITY, right).0,
                        };
                        let error = 10f64.powf(height) / expected - 1.0;
                        assert!(error.abs() < 1e-9, "{roll}: bar {bar} of {bins:?}");
                    }
                }
            }
        }
    }
}
