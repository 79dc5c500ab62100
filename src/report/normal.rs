//! The normal curve with a roll's mean and deviation, and how far the roll is from it.

use std::f64::consts::{LN_10, PI, SQRT_2};

use super::{Answer, numbers};
use crate::budget::Budget;
use crate::count::{self, Fraction, Signed};
use crate::distribution::bounds::Bounds;
use crate::error::Result;

/// Beyond this many deviations, `erfc` nears the smallest float and a series takes over.
const FAR_TAIL: f64 = 30.0;

/// The cost of comparing the two cumulative curves at one outcome, with counts of `width` words.
fn comparison_cost(width: f64) -> f64 {
    200.0 + 2.0 * width
}

/// A fitted normal curve, and measures of its fit that are ready to show.
#[derive(Clone, Debug)]
pub(crate) struct NormalFit {
    curve: NormalCurve,
    /// The largest gap between the two cumulative curves, as a percentage.
    pub(crate) largest_gap: String,
    pub(crate) skewness: String,
    pub(crate) excess_kurtosis: String,
}

impl NormalFit {
    /// `None` for a roll with only one outcome.
    pub(crate) fn fitted_to(answer: &Answer, budget: &Budget) -> Result<Option<Self>> {
        let distribution = &answer.distribution;
        distribution.pay_for_moments(4, budget)?;
        let Some(moments) = distribution.higher_moments() else {
            return Ok(None);
        };
        let curve = NormalCurve::fitted_to(answer);
        let largest_gap = curve.largest_gap(answer, budget)?;
        let skewness = numbers::square_root(&moments.signed_squared_skewness);
        let excess_kurtosis = numbers::decimal(&moments.excess_kurtosis);
        let is_exact = distribution.rest().is_none();
        Ok(Some(Self {
            curve,
            largest_gap: numbers::approximate_percent(largest_gap.log10()),
            skewness: numbers::mark_if_inexact(skewness, is_exact),
            excess_kurtosis: numbers::mark_if_inexact(excess_kurtosis, is_exact),
        }))
    }

    /// The base-10 logarithm of the curve's chance for these sums.
    pub(crate) fn log10_within(&self, sums: Bounds) -> f64 {
        self.log10_within_shifted(sums, 0.0)
    }

    /// The same with both ends raised by `shift`, which gives the curve between whole sums.
    pub(crate) fn log10_within_shifted(&self, sums: Bounds, shift: f64) -> f64 {
        let z_shift = shift / self.curve.deviation;
        let low = sums
            .finite_low()
            .map_or(f64::NEG_INFINITY, |low| self.curve.z_below(low) + z_shift);
        let high = sums
            .finite_high()
            .map_or(f64::INFINITY, |high| self.curve.z_above(high) + z_shift);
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
}

/// A normal curve with a continuity correction: each value stands for half a step on either side.
#[derive(Clone, Debug)]
struct NormalCurve {
    median: i64,
    /// The mean is kept as its distance from the median, since a float would lose the fractional
    /// part of a large mean.
    mean_above_median: f64,
    deviation: f64,
    half_step: f64,
}

impl NormalCurve {
    fn fitted_to(answer: &Answer) -> Self {
        let mean = &answer.moments.mean;
        let above_median = &mean.numerator - Signed::from(answer.median) * &mean.denominator;
        let deviation = answer.std_dev();
        Self {
            median: answer.median,
            mean_above_median: Fraction::new(above_median, mean.denominator.clone()).to_f64(),
            deviation: deviation.max(f64::MIN_POSITIVE),
            half_step: answer.distribution.table().step() as f64 / 2.0,
        }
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
    fn largest_gap(&self, answer: &Answer, budget: &Budget) -> Result<f64> {
        let table = answer.distribution.table();
        // For like dice the largest gap lies within the bulk: outside it, both curves are flat.
        let searched = if table.cumulative().shape().is_some() {
            table.indices(answer.bulk)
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
    use crate::testing::answer;

    fn fitted(roll: &str) -> NormalFit {
        NormalFit::fitted_to(&answer(roll), &Budget::default())
            .unwrap()
            .unwrap()
    }

    fn measures(normal: NormalFit) -> [String; 3] {
        [normal.largest_gap, normal.skewness, normal.excess_kurtosis]
    }

    #[test]
    fn three_dice_are_near_the_curve() {
        let normal = fitted("3d6");
        assert_eq!(
            numbers::approximate_percent(normal.log10_within(Bounds::point(10))),
            "≈13.23%"
        );
        assert_eq!(measures(normal), ["≈0.98%", "0", "-0.42"]);
    }

    #[test]
    fn the_shortcuts_for_like_dice_agree_with_a_full_pass() {
        for (like_dice, general) in [
            ("40d6", "repeat(40, max(d6, 1)) + 0*d2"),
            ("9d2", "9d2 + 0*d2"),
            ("d20", "d20 + 0*d2"),
        ] {
            assert_eq!(measures(fitted(like_dice)), measures(fitted(general)));
        }
    }

    #[test]
    fn the_series_for_the_far_tail_agrees_with_erfc() {
        let by_erfc = (libm::erfc(33.0 / SQRT_2) / 2.0).ln();
        assert!((log_tail(33.0) - by_erfc).abs() < 1e-7);
    }
}
