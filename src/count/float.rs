//! Floating-point estimates from the leading words of big integers, in constant time.

use super::{Big, Word};

/// `mantissa · 2^exponent`: the precision of a float, without the limit on its range.
#[derive(Clone, Copy)]
pub(crate) struct WideFloat {
    mantissa: f64,
    exponent: i64,
}

impl WideFloat {
    /// Approximates `number` from its top 128 bits' worth of words, more than a float can hold.
    pub(crate) fn of(number: &Big) -> Self {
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

    pub(crate) fn divided_by(self, divisor: Self) -> Self {
        Self {
            mantissa: self.mantissa / divisor.mantissa,
            exponent: self.exponent - divisor.exponent,
        }
    }

    pub(crate) fn to_f64(self) -> f64 {
        times_power_of_two(self.mantissa, self.exponent)
    }
}

#[cfg(feature = "screen")]
impl WideFloat {
    /// `larger − smaller`, both without leading zeros. It reads only the words down to where they
    /// have come to differ by 64 bits, and allocates nothing.
    pub(crate) fn of_difference(larger: &[Word], smaller: &[Word]) -> Self {
        let mut top: u128 = 0;
        let mut unread = larger.len();
        while unread > 0 && top >> 64 == 0 {
            unread -= 1;
            let subtracted = smaller.get(unread).copied().unwrap_or(0);
            top = (top << Word::BITS | u128::from(larger[unread])) - u128::from(subtracted);
        }
        Self {
            mantissa: top as f64,
            exponent: unread as i64 * i64::from(Word::BITS),
        }
    }

    pub(crate) fn times(self, factor: f64) -> Self {
        Self {
            mantissa: self.mantissa * factor,
            ..self
        }
    }

    pub(crate) fn log10(self) -> f64 {
        self.mantissa.log10() + self.exponent as f64 * std::f64::consts::LOG10_2
    }
}

/// The base-2 logarithm. Returns minus infinity for zero.
pub(crate) fn log2(number: &Big) -> f64 {
    let float = WideFloat::of(number);
    float.mantissa.log2() + float.exponent as f64
}

/// The quotient, correct to about 15 digits.
pub(crate) fn ratio_to_f64(numerator: &Big, denominator: &Big) -> f64 {
    WideFloat::of(numerator)
        .divided_by(WideFloat::of(denominator))
        .to_f64()
}

/// The base-10 logarithm of a quotient, which may be far too small or too large for a float.
#[cfg(feature = "screen")]
pub(crate) fn log10_ratio(numerator: &Big, denominator: &Big) -> f64 {
    WideFloat::of(numerator)
        .divided_by(WideFloat::of(denominator))
        .log10()
}

/// `value · 2^exponent`. The power is applied in two halves, so that it cannot overflow unless the
/// product does.
pub(super) fn times_power_of_two(value: f64, exponent: i64) -> f64 {
    if exponent == 0 {
        return value;
    }
    let exponent = exponent.clamp(-2000, 2000) as i32;
    let half = exponent / 2;
    value * 2f64.powi(half) * 2f64.powi(exponent - half)
}

#[cfg(all(test, feature = "screen"))]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// Mostly words that make long runs of borrows.
    fn number() -> impl Strategy<Value = Big> {
        let word = prop_oneof![Just(0), Just(1), Just(Word::MAX), any::<Word>()];
        prop::collection::vec(word, 0..8).prop_map(|words| Big::from_words(&words))
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_difference_from_leading_words_is_that_of_a_full_subtraction(
            smaller in number(),
            excess in number(),
        ) {
            let larger = &smaller + &excess;
            let estimate = WideFloat::of_difference(larger.as_words(), smaller.as_words()).to_f64();
            let exact = excess.to_f64().value();
            prop_assert!((estimate - exact).abs() <= exact * 1e-15);
        }
    }
}
