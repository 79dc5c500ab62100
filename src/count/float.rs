//! Floating-point estimates from the leading words of big integers, in constant time.

use super::{Big, Word};

/// `mantissa · 2^exponent`: the precision of a float, without the limit on its range.
struct WideFloat {
    mantissa: f64,
    exponent: i64,
}

impl WideFloat {
    /// Reads the top 128 bits' worth of words, which is more than a float can hold.
    fn of(number: &Big) -> Self {
        let words = number.as_words();
        let skipped = words.len().saturating_sub(128 / Word::BITS as usize);
        let mut top: u128 = 0;
        for &word in words[skipped..].iter().rev() {
            top = top << Word::BITS | u128::from(word);
        }
        Self {
            mantissa: top as f64,
            exponent: skipped as i64 * i64::from(Word::BITS),
        }
    }

    fn of_ratio(numerator: &Big, denominator: &Big) -> Self {
        let numerator = Self::of(numerator);
        let denominator = Self::of(denominator);
        Self {
            mantissa: numerator.mantissa / denominator.mantissa,
            exponent: numerator.exponent - denominator.exponent,
        }
    }
}

/// The base-2 logarithm. Returns minus infinity for zero.
pub(crate) fn log2(number: &Big) -> f64 {
    let float = WideFloat::of(number);
    float.mantissa.log2() + float.exponent as f64
}

/// The quotient, correct to about 15 digits.
pub(crate) fn ratio_to_f64(numerator: &Big, denominator: &Big) -> f64 {
    let ratio = WideFloat::of_ratio(numerator, denominator);
    times_power_of_two(ratio.mantissa, ratio.exponent)
}

/// The base-10 logarithm of a quotient, which may be far too small or too large for a float.
pub(crate) fn log10_ratio(numerator: &Big, denominator: &Big) -> f64 {
    let ratio = WideFloat::of_ratio(numerator, denominator);
    ratio.mantissa.log10() + ratio.exponent as f64 * std::f64::consts::LOG10_2
}

/// `value · 2^exponent`. The power is applied in two halves, so that it cannot overflow unless the
/// product does.
pub(super) fn times_power_of_two(value: f64, exponent: i64) -> f64 {
    let exponent = exponent.clamp(-2000, 2000) as i32;
    let half = exponent / 2;
    value * 2f64.powi(half) * 2f64.powi(exponent - half)
}
