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
        let common = (&self.numerator).unsigned_abs().gcd(&self.denominator);
        let numerator = &self.numerator / &common;
        let denominator = &self.denominator / &common;
        formatter.pad(&format!("{numerator}/{denominator}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_the_nearest_whatever_the_size_of_the_terms() {
        let huge = Big::from(6u8).pow(1000);
        for (top, bottom) in [(1i32, 3u32), (-25, 216), (0, 7), (1_000_000, 7), (5, 8)] {
            let fraction = Fraction::new(Signed::from(top) * &huge, &huge * bottom);
            assert_eq!(fraction.to_f64(), f64::from(top) / f64::from(bottom));
        }
        assert_eq!(Fraction::new(1, huge).to_f64(), 0.0);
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
