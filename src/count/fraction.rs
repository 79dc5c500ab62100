//! Exact fractions, and their nearest floats.

use std::cmp::Ordering;
use std::fmt;

use super::float::times_power_of_two;
use super::{Big, BitTest, Gcd, Signed, UnsignedAbs};

/// An exact fraction. It prints in lowest terms, always as `a/b`.
#[derive(Clone, Debug)]
pub struct Fraction {
    // Not reduced until printed: the gcd of huge numbers is slow, and rounding has no need of it.
    pub(crate) numerator: Signed,
    pub(crate) denominator: Big,
}

impl Fraction {
    pub(crate) fn new(numerator: impl Into<Signed>, denominator: impl Into<Big>) -> Self {
        Self {
            numerator: numerator.into(),
            denominator: denominator.into(),
        }
    }

    /// The sum, in lowest terms.
    pub(crate) fn plus(&self, other: &Self) -> Self {
        let numerator = &self.numerator * &other.denominator + &other.numerator * &self.denominator;
        Self::new(numerator, &self.denominator * &other.denominator).reduced()
    }

    /// The product, in lowest terms.
    pub(crate) fn times(&self, other: &Self) -> Self {
        let numerator = &self.numerator * &other.numerator;
        Self::new(numerator, &self.denominator * &other.denominator).reduced()
    }

    fn reduced(&self) -> Self {
        let common = (&self.numerator).unsigned_abs().gcd(&self.denominator);
        Self::new(&self.numerator / &common, &self.denominator / &common)
    }

    /// The nearest float; 0 for a fraction too small for one.
    pub fn to_f64(&self) -> f64 {
        let magnitude = (&self.numerator).unsigned_abs();
        // A quotient of some 70 bits, with its last bit set if it is inexact, rounds correctly.
        let shift = 70 + self.denominator.bit_len() as i64 - magnitude.bit_len() as i64;
        let dividend = magnitude << shift.max(0) as usize;
        let divisor = &self.denominator << (-shift).max(0) as usize;
        let quotient = &dividend / &divisor;
        let is_inexact = &quotient * divisor != dividend;
        let rounded = (quotient | Big::from(is_inexact)).to_f64().value();
        let value = times_power_of_two(rounded, -shift);
        if self.is_negative() { -value } else { value }
    }

    /// The printed fraction, if that takes at most `width` characters. The fraction must lie
    /// between 0 and 1. This is quick however long its terms are.
    #[cfg(feature = "screen")]
    pub(crate) fn text_within(&self, width: usize) -> Option<String> {
        // The terms share the width, and reducing keeps the difference between their lengths.
        let numerator_bits = (&self.numerator).unsigned_abs().bit_len();
        let bits_apart = self.denominator.bit_len().saturating_sub(numerator_bits);
        let bits_in_width = width * 10 / 3 + 1;
        let denominator_bits = ((bits_in_width + bits_apart) / 2 + 2).min(bits_in_width);
        let text = self
            .may_reduce_to(denominator_bits)
            .then(|| self.to_string())?;
        (text.len() <= width).then_some(text)
    }

    /// Whether the reduced denominator may fit in `bits` bits. Only the answer false is certain.
    ///
    /// Euclid's algorithm runs on the leading bits alone. If the terms have a huge common factor,
    /// a remainder that is huge is followed by one that is only the error of cutting them short.
    #[cfg(feature = "screen")]
    fn may_reduce_to(&self, bits: usize) -> bool {
        const MARGIN_BITS: usize = 64;
        let numerator = (&self.numerator).unsigned_abs();
        let Some(cut_bits) = self
            .denominator
            .bit_len()
            .checked_sub(2 * bits + MARGIN_BITS)
        else {
            return true;
        };
        if numerator.bit_len() + bits < self.denominator.bit_len() {
            return false;
        }
        let mut previous = &self.denominator >> cut_bits;
        let mut remainder = numerator >> cut_bits;
        while remainder.bit_len() > bits + 1 {
            previous %= &remainder;
            std::mem::swap(&mut previous, &mut remainder);
        }
        previous.bit_len() > bits + MARGIN_BITS / 2
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.numerator < Signed::ZERO
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        let left = &self.numerator * &other.denominator;
        let right = &other.numerator * &self.denominator;
        left.cmp(&right)
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}

impl fmt::Display for Fraction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            numerator,
            denominator,
        } = self.reduced();
        formatter.pad(&format!("{numerator}/{denominator}"))
    }
}

#[cfg(test)]
mod tests {
    #[cfg(feature = "screen")]
    use proptest::prelude::*;

    use super::*;
    #[cfg(feature = "screen")]
    use crate::testing::seeded;

    #[test]
    fn floats_are_the_nearest_whatever_the_size_of_the_terms() {
        let huge = Big::from(6u8).pow(1000);
        for (top, bottom) in [(1i32, 3u32), (-25, 216), (0, 7), (1_000_000, 7), (5, 8)] {
            let fraction = Fraction::new(Signed::from(top) * &huge, &huge * bottom);
            assert_eq!(fraction.to_f64(), f64::from(top) / f64::from(bottom));
        }
        assert_eq!(Fraction::new(1, huge).to_f64(), 0.0);
    }

    #[cfg(feature = "screen")]
    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_text_within_a_width_is_that_of_a_full_reduction(
            top_words in prop::collection::vec(1..u32::MAX, 1..6),
            excess_words in prop::collection::vec(1..u32::MAX, 1..6),
            common_power in 0..900usize,
            nudge in 0..2u8,
            width in 1..100usize,
        ) {
            let number = |words: &[u32]| words.iter().fold(Big::ZERO, |sum, &word| (sum << 32) + word);
            let common = Big::from(6u8).pow(common_power);
            let top = number(&top_words);
            let bottom = &top + number(&excess_words) + 1u8;
            let fraction = Fraction::new(top * &common + nudge, bottom * common);
            let expected = Some(fraction.to_string()).filter(|text| text.len() <= width);
            prop_assert_eq!(fraction.text_within(width), expected);
        }
    }

    #[test]
    fn compares_by_value() {
        assert_eq!(Fraction::new(2, 6u8), Fraction::new(1, 3u8));
        assert!(Fraction::new(-1, 2u8) < Fraction::new(-1, 3u8));
        assert!(Fraction::new(2, 7u8) < Fraction::new(1, 3u8));
    }

    #[test]
    fn prints_in_lowest_terms() {
        assert_eq!(Fraction::new(-27, 216u8).to_string(), "-1/8");
        assert_eq!(Fraction::new(0, 216u8).to_string(), "0/1");
    }
}
