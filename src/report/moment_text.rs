//! The mean and the standard deviation as they are shown: a figure, or that they do not settle.

use super::numbers;
use crate::distribution::Distribution;
use crate::distribution::settling::Settled;
use crate::distribution::statistics::Moments;

const UNSETTLED: &str = "unsettled";
/// A limit is moved outwards by this share, which is more than its rounding error as a float.
const SLACK: f64 = 1e-11;

/// The mean to two decimals, or `unsettled` with a bound if one is known.
pub(super) fn mean(distribution: &Distribution, moments: &Moments, settled: Settled) -> String {
    if settled >= Settled::Mean {
        let is_exact = distribution.has_exact_moments();
        return numbers::mark_if_inexact(numbers::decimal(&moments.mean), is_exact);
    }
    match distribution.limits_of_mean(moments.mean.to_f64()) {
        [least, _] if least.is_finite() => {
            format!("{UNSETTLED} (at least {:.2})", rounded_down(least))
        }
        [_, greatest] if greatest.is_finite() => {
            format!("{UNSETTLED} (at most {:.2})", -rounded_down(-greatest))
        }
        _ => UNSETTLED.to_owned(),
    }
}

/// The standard deviation to two decimals, or `unsettled` with a lower bound if the mean settles.
pub(super) fn deviation(
    distribution: &Distribution,
    moments: &Moments,
    settled: Settled,
) -> String {
    match settled {
        Settled::MeanAndDeviation => {
            let is_exact = distribution.has_exact_moments();
            numbers::mark_if_inexact(numbers::square_root(&moments.variance), is_exact)
        }
        // The rest can take no more than its own tiny share off the variance.
        Settled::Mean => {
            let least = moments.variance.to_f64().sqrt();
            format!("{UNSETTLED} (at least {:.2})", rounded_down(least))
        }
        Settled::Neither => UNSETTLED.to_owned(),
    }
}

/// Rounds down to two decimals.
fn rounded_down(limit: f64) -> f64 {
    (100.0 * (limit - SLACK * limit.abs())).floor() / 100.0
}
