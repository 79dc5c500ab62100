//! Whole numbers of any size. This is the one place that names the big-integer crate.

mod fraction;
pub(crate) mod words;

use std::fmt;

pub(crate) use dashu_int::ops::{BitTest, DivEuclid, Gcd, SquareRoot, UnsignedAbs};
pub(crate) use dashu_int::{IBig as Signed, UBig as Big, Word};
pub use fraction::Fraction;
pub(crate) use fraction::{log10_ratio, ratio_to_f64};

/// A number of ways: a whole number of any size. It prints in full, in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) Big);

impl Count {
    /// The count as a `u128`, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The base-2 logarithm, from the leading words alone. That of zero is minus infinity.
pub(crate) fn log2(number: &Big) -> f64 {
    let (leading, exponent) = words::leading(number.as_words());
    leading.log2() + exponent as f64
}

/// How many words a number takes, as a factor for estimates of cost.
pub(crate) fn word_count(number: &Big) -> f64 {
    number.as_words().len().max(1) as f64
}

/// The caller checks that the result has a bearable size; only 0 and 1 may have huge exponents.
pub(crate) fn power(base: &Big, exponent: u64) -> Big {
    if exponent > 0 && *base <= Big::ONE {
        return base.clone();
    }
    base.pow(exponent as usize)
}

/// The number of ways to choose `chosen` things out of `among`.
pub(crate) fn binomial(among: u64, chosen: u64) -> Big {
    let Some(others) = among.checked_sub(chosen) else {
        return Big::ZERO;
    };
    (0..chosen.min(others)).fold(Big::ONE, |ways, taken| ways * (among - taken) / (taken + 1))
}
