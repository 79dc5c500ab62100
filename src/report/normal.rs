//! The normal curve with a roll's mean and deviation, and how far the roll is from it.

use std::f64::consts::{LN_10, PI, SQRT_2};

use super::chart::Bins;
use super::{Answer, View};
use crate::budget::Budget;
use crate::count;
use crate::distribution::bounds::Bounds;
use crate::error::Result;

/// Beyond this many deviations, `erfc` nears the smallest float and a series takes over.
const FAR_TAIL: f64 = 30.0;

/// The cost of comparing the two cumulative curves at one outcome, with counts of `width` words.
fn comparison_cost(width: f64) -> f64 {
    200.0 + 2.0 * width
}

/// A normal curve with a continuity correction: each sum stands for half a step on either side.
#[derive(Clone, Debug)]
pub(crate) struct NormalCurve {
    median: i64,
    mean_above_median: f64,
    deviation: f64,
    half_step: f64,
}

impl NormalCurve {
    /// `None` for a roll with only one outcome, or whose standard deviation does not settle.
    pub(crate) fn fitted_to(answer: &Answer) -> Option<Self> {
        let table = answer.distribution.table();
        let deviation = answer.settled_std_dev()?;
        (table.len() > 1).then(|| Self {
            median: answer.median,
            mean_above_median: answer.mean_above_median(),
            deviation: deviation.max(f64::MIN_POSITIVE),
            half_step: table.step() as f64 / 2.0,
        })
    }

    /// The base-10 logarithm of the curve's chance for `sums`.
    pub(crate) fn log10_within(&self, sums: Bounds) -> f64 {
        let low = sums.finite_low();
        let high = sums.finite_high();
        log10_between(
            low.map_or(f64::NEG_INFINITY, |low| self.z_below(low)),
            high.map_or(f64::INFINITY, |high| self.z_above(high)),
        )
    }

    /// The base-10 logarithm of the curve's chance for a bar that lies `bars_from_first` bars after
    /// the first, which need not be a whole number.
    pub(crate) fn bar_height(&self, bins: &Bins, view: View, bars_from_first: f64) -> f64 {
        let above_median = (bars_from_first + 0.5 - bins.position(self.median)) * bins.width();
        let middle = (above_median - self.mean_above_median) / self.deviation;
        let half_width = (bins.width() / 2.0).max(self.half_step);
        let reach = half_width / self.deviation;
        match view {
            View::Exactly => {
                let averaged_sums = half_width / self.half_step;
                log10_between(middle - reach, middle + reach) - averaged_sums.log10()
            }
            View::AtLeast => log10_between(middle - reach, f64::INFINITY),
            View::AtMost => log10_between(f64::NEG_INFINITY, middle + reach),
        }
    }

    /// The greatest height of the curve of exact chances, which may lie between two bars.
    pub(crate) fn peak(&self, bins: &Bins) -> f64 {
        let mean_position = bins.position(self.median) + self.mean_above_median / bins.width();
        self.bar_height(bins, View::Exactly, mean_position - 0.5)
    }

    fn above_mean(&self, value: i64) -> f64 {
        (value - self.median) as f64 - self.mean_above_median
    }

    /// The z-score half a step below a value.
    fn z_below(&self, value: i64) -> f64 {
        (self.above_mean(value) - self.half_step) / self.deviation
    }

    /// The z-score half a step above a value.
    fn z_above(&self, value: i64) -> f64 {
        (self.above_mean(value) + self.half_step) / self.deviation
    }

    /// The largest difference between this cumulative curve and the roll's, on either side of any
    /// outcome.
    pub(crate) fn largest_gap(&self, answer: &Answer, budget: &Budget) -> Result<f64> {
        let table = answer.distribution.table();
        // For like dice the largest gap lies within the bulk: outside it, both curves are flat.
        let searched = if table.cumulative().shape().is_some() {
            table.indices(answer.bulk.sums)
        } else {
            0..table.len()
        };
        let row_cost = comparison_cost(table.width());
        budget.plan(searched.len() as f64 * row_cost)?;
        let gap_at = |outcomes_below: usize, z: f64| {
            let exact = count::ratio_to_f64(&table.ways_in(0..outcomes_below), table.ways());
            let normal = log_tail(-z).exp();
            (exact - normal).abs()
        };
        let mut largest: f64 = 0.0;
        for index in searched {
            budget.spend(row_cost)?;
            let value = table.value(index);
            largest = largest.max(gap_at(index, self.z_below(value)));
            largest = largest.max(gap_at(index + 1, self.z_above(value)));
        }
        Ok(largest)
    }
}

/// The base-10 logarithm of the chance between two z-scores.
fn log10_between(low: f64, high: f64) -> f64 {
    // The difference of two small tails keeps its digits; that of two chances near 1 does not.
    // So a range that lies mostly below the mean is mirrored.
    let (near, far) = if low + high > 0.0 {
        (low, high)
    } else {
        (-high, -low)
    };
    let log_near = log_tail(near);
    if log_near == f64::NEG_INFINITY {
        return f64::NEG_INFINITY;
    }
    let share_of_near_tail = -(log_tail(far) - log_near).exp_m1();
    (log_near + share_of_near_tail.ln()) / LN_10
}

/// The natural logarithm of the chance of more than `z` deviations.
fn log_tail(z: f64) -> f64 {
    if z < FAR_TAIL {
        return (libm::erfc(z / SQRT_2) / 2.0).ln();
    }
    // The asymptotic series: the density over z, times 1 − 1/z² + 3/z⁴.
    let leading_term = -z * z / 2.0 - (z * (2.0 * PI).sqrt()).ln();
    let correction = 3.0 / z.powi(4) - 1.0 / z.powi(2);
    leading_term + correction.ln_1p()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::numbers;
    use crate::testing::answer;

    fn largest_gap(roll: &str) -> String {
        let answer = answer(roll);
        let curve = NormalCurve::fitted_to(&answer).unwrap();
        let gap = curve.largest_gap(&answer, &Budget::default()).unwrap();
        numbers::approximate_percent(gap.log10())
    }

    #[test]
    fn three_dice_are_near_the_curve() {
        let curve = NormalCurve::fitted_to(&answer("3d6")).unwrap();
        assert_eq!(
            numbers::approximate_percent(curve.log10_within(Bounds::point(10))),
            "≈13.23%"
        );
        assert_eq!(largest_gap("3d6"), "≈0.98%");
    }

    #[test]
    fn the_shortcut_for_like_dice_agrees_with_a_full_pass() {
        for (like_dice, general) in [
            ("40d6", "repeat(40, max(d6, 1)) + 0*d2"),
            ("9d2", "9d2 + 0*d2"),
            ("d20", "d20 + 0*d2"),
        ] {
            assert_eq!(largest_gap(like_dice), largest_gap(general));
        }
    }

    #[test]
    fn the_series_for_the_far_tail_agrees_with_erfc() {
        let by_erfc = (libm::erfc(33.0 / SQRT_2) / 2.0).ln();
        assert!((log_tail(33.0) - by_erfc).abs() < 1e-7);
    }
}
