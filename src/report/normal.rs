//! The normal curve with a roll's mean and deviation, and how far the roll is from it.

use std::f64::consts::{LN_10, PI, SQRT_2};

use super::{Answer, numbers};
use crate::budget::Budget;
use crate::count::{self, Fraction, Signed};
use crate::distribution::bounds::Bounds;
use crate::error::Result;

/// Beyond this many deviations, `erfc` nears the smallest float and a series takes over.
const FAR_TAIL: f64 = 30.0;

#[derive(Clone, Debug)]
pub(crate) struct Normal {
    /// The mean is kept as its distance from an outcome, which a float holds without loss.
    median: i64,
    mean_above_median: f64,
    deviation: f64,
    half_step: f64,
    /// The largest gap between the two cumulative curves, as a percentage.
    pub(crate) largest_gap: String,
    pub(crate) skewness: String,
    pub(crate) excess_kurtosis: String,
}

impl Normal {
    /// `None` for a roll with only one outcome.
    pub(crate) fn fitted_to(answer: &Answer, budget: &Budget) -> Result<Option<Self>> {
        let (distribution, table, mean) = (
            &answer.distribution,
            answer.distribution.table(),
            &answer.moments.mean,
        );
        distribution.pay_for_moments(4, budget)?;
        let Some(shape) = distribution.higher_moments() else {
            return Ok(None);
        };
        let marked = |text| numbers::marked(text, distribution.rest().is_none());
        let above_median = &mean.numerator - Signed::from(answer.median) * &mean.denominator;
        let mut normal = Self {
            median: answer.median,
            mean_above_median: Fraction::new(above_median, mean.denominator.clone()).to_f64(),
            deviation: answer
                .moments
                .variance
                .to_f64()
                .sqrt()
                .max(f64::MIN_POSITIVE),
            half_step: table.step() as f64 / 2.0,
            largest_gap: String::new(),
            skewness: marked(numbers::square_root(&shape.signed_squared_skewness)),
            excess_kurtosis: marked(numbers::decimal(&shape.excess_kurtosis)),
        };
        // Outside the bulk, both curves of a symmetric sum are flatter than any gap within it.
        let searched = if table.cumulative().shape().is_some() {
            table.indices(answer.bulk)
        } else {
            0..table.len()
        };
        let row_cost = 200.0 + 2.0 * count::word_count(table.ways());
        budget.plan(searched.len() as f64 * row_cost)?;
        let mut gap: f64 = 0.0;
        for index in searched {
            budget.spend(row_cost)?;
            for (outcomes, side) in [(index, -1.0), (index + 1, 1.0)] {
                let exact = count::ratio_to_f64(&table.ways_in(0..outcomes), table.ways());
                gap = gap.max(
                    (exact - log_tail(-normal.deviations(table.value(index), side)).exp()).abs(),
                );
            }
        }
        normal.largest_gap = numbers::approximate_percent(gap.log10());
        Ok(Some(normal))
    }

    /// How far out the edge on one side of a value is: the continuity correction.
    fn deviations(&self, value: i64, side: f64) -> f64 {
        ((value - self.median) as f64 - self.mean_above_median + side * self.half_step)
            / self.deviation
    }

    /// The base-10 logarithm of the curve's chance for these sums.
    pub(crate) fn log10_within(&self, sums: Bounds) -> f64 {
        let low = sums
            .finite_low()
            .map_or(f64::NEG_INFINITY, |low| self.deviations(low, -1.0));
        let high = sums
            .finite_high()
            .map_or(f64::INFINITY, |high| self.deviations(high, 1.0));
        // The difference of two small tails keeps its digits; that of two chances near 1 does not.
        let (near, far) = if low + high > 0.0 {
            (log_tail(low), log_tail(high))
        } else {
            (log_tail(-high), log_tail(-low))
        };
        if near == f64::NEG_INFINITY {
            near
        } else {
            (near + (-(far - near).exp_m1()).ln()) / LN_10
        }
    }
}

/// The natural logarithm of the chance of more than `z` deviations.
fn log_tail(z: f64) -> f64 {
    if z < FAR_TAIL {
        return (libm::erfc(z / SQRT_2) / 2.0).ln();
    }
    -z * z / 2.0 - (z * (2.0 * PI).sqrt()).ln() + (3.0 / z.powi(4) - 1.0 / z.powi(2)).ln_1p()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::answer;

    fn fitted(roll: &str) -> Normal {
        Normal::fitted_to(&answer(roll), &Budget::default())
            .unwrap()
            .unwrap()
    }

    #[test]
    fn three_dice_are_near_the_curve() {
        let normal = fitted("3d6");
        assert_eq!(
            numbers::approximate_percent(normal.log10_within(Bounds::point(10))),
            "≈13.23%"
        );
        assert_eq!(
            [normal.largest_gap, normal.skewness, normal.excess_kurtosis],
            ["≈0.98%", "0", "-0.42"]
        );
    }

    #[test]
    fn the_shortcuts_for_like_dice_agree_with_a_full_pass() {
        for (plain, general) in [
            ("40d6", "repeat(40, max(d6, 1)) + 0*d2"),
            ("9d2", "9d2 + 0*d2"),
            ("d20", "d20 + 0*d2"),
        ] {
            let (plain, general) = (fitted(plain), fitted(general));
            assert_eq!(
                [plain.largest_gap, plain.skewness, plain.excess_kurtosis],
                [
                    general.largest_gap,
                    general.skewness,
                    general.excess_kurtosis
                ]
            );
        }
    }

    #[test]
    fn the_series_for_the_far_tail_agrees_with_erfc() {
        assert!((log_tail(33.0) - (libm::erfc(33.0 / SQRT_2) / 2.0).ln()).abs() < 1e-7);
    }
}
