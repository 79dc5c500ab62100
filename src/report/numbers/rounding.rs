//! The leading digits of a quotient of big integers, correctly rounded, with halves going up.
//!
//! A float from the leading words gives the digits, unless it falls too near a rounding boundary
//! to be sure. So nearly every number costs the same however long it is.

use std::fmt;

use crate::count::{self, Big};

/// A number rounded to some significant digits. It prints like `1.25e-7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scientific {
    /// All the digits, without a decimal point.
    pub(super) digits: u64,
    /// The power of ten of the first digit.
    pub(super) exponent: i64,
}

impl fmt::Display for Scientific {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.digits.to_string();
        let (first, decimals) = digits.split_at(1);
        let point = if decimals.is_empty() { "" } else { "." };
        write!(formatter, "{first}{point}{decimals}e{}", self.exponent)
    }
}

/// The quotient in units of `10^−decimals`. The result must fit a `u64`.
pub(super) fn fixed_point(numerator: &Big, denominator: &Big, decimals: u32) -> u64 {
    let estimate = count::ratio_to_f64(numerator, denominator) * 10f64.powi(decimals as i32);
    if let Some(rounded) = round_if_certain(estimate, 1e-14) {
        return rounded;
    }
    let exact = divide_rounding(numerator * power_of_ten(decimals.into()), denominator);
    u64::try_from(exact).expect("callers pass results that fit")
}

/// A quotient above zero, rounded to `precision` significant digits.
pub(super) fn significant(numerator: &Big, denominator: &Big, precision: u32) -> Scientific {
    let log = count::log10_ratio(numerator, denominator);
    let exponent = log.floor() as i64;
    let estimate = 10f64.powf(log - log.floor() + f64::from(precision - 1));
    // The greater the logarithm, the fewer of its bits are left for its fractional part.
    let relative_error = (log.abs() + 100.0) * 2e-15;
    match round_if_certain(estimate, relative_error) {
        // Rounding carried into a new digit, as from 9.99 to 10.0.
        Some(digits) if digits == 10u64.pow(precision) => Scientific {
            digits: digits / 10,
            exponent: exponent + 1,
        },
        Some(digits) => Scientific { digits, exponent },
        None => significant_by_division(numerator, denominator, precision, exponent - 1),
    }
}

/// Finds the digits of [`significant`] by exact division. It tries each exponent from
/// `least_exponent` up, until the digits are few enough.
fn significant_by_division(
    numerator: &Big,
    denominator: &Big,
    precision: u32,
    least_exponent: i64,
) -> Scientific {
    let mut exponent = least_exponent;
    let shift = i64::from(precision) - 1 - exponent;
    let numerator = numerator * power_of_ten(shift.max(0).unsigned_abs());
    let mut denominator = denominator * power_of_ten(shift.min(0).unsigned_abs());
    loop {
        let rounded = divide_rounding(numerator.clone(), &denominator);
        if let Ok(digits) = u64::try_from(rounded)
            && digits < 10u64.pow(precision)
        {
            return Scientific { digits, exponent };
        }
        denominator *= 10u8;
        exponent += 1;
    }
}

/// The nearest whole number, if an error of this size cannot change it.
fn round_if_certain(value: f64, relative_error: f64) -> Option<u64> {
    let distance_from_half = (value.fract() - 0.5).abs();
    (distance_from_half > value * relative_error).then(|| value.round() as u64)
}

fn divide_rounding(numerator: Big, denominator: &Big) -> Big {
    ((numerator << 1) + denominator) / (denominator << 1)
}

fn power_of_ten(exponent: u64) -> Big {
    count::power(&10u8.into(), exponent)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn leading_words_give_the_digits_of_exact_division(
            top in 1..200_000u32,
            power in 0..400usize,
            nudge in 0..3u8,
            precision in 1..6u32,
        ) {
            let denominator = Big::from(10u8).pow(power) * 3u8;
            let numerator = Big::from(top) * Big::from(10u8).pow(200) * 3u8 + nudge - 1u8;
            let exponent = 198 - power as i64;
            let expected = significant_by_division(&numerator, &denominator, precision, exponent);
            prop_assert_eq!(significant(&numerator, &denominator, precision), expected);
        }
    }
}
