//! Whole numbers of any size. This is the one place that names the big-integer crate.

mod float;
mod fraction;
mod word_buffer;
pub(crate) mod words;

use std::fmt;

#[cfg(feature = "screen")]
pub(crate) use dashu_int::ops::SquareRoot;
pub(crate) use dashu_int::ops::{BitTest, DivEuclid, DivRem, Gcd, RemEuclid, UnsignedAbs};
pub(crate) use dashu_int::{IBig as Signed, UBig as Big, Word};
#[cfg(feature = "screen")]
pub(crate) use float::{WideFloat, log10_ratio};
pub(crate) use float::{log2, ratio_to_f64};
pub use fraction::Fraction;
pub(crate) use word_buffer::WordBuffer;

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

/// Machine words in `number`, and at least 1. It is a float because it feeds cost estimates.
pub(crate) fn word_count(number: &Big) -> f64 {
    number.as_words().len().max(1) as f64
}

/// Whether `number` has at most 64 bits. Whatever changes a result asks this, and not for the number
/// of words, which have 32 bits in a browser.
pub(crate) fn is_short(number: &Big) -> bool {
    number.bit_len() <= 64
}

/// The work of multiplying `a` by `b`.
pub(crate) fn product_cost(a: &Big, b: &Big) -> f64 {
    words::product_cost(word_count(a), word_count(b))
}

/// `base` to the power `exponent`. The caller checks that the result fits in memory, so only 0 and
/// 1 may have huge exponents.
pub(crate) fn power(base: &Big, exponent: u64) -> Big {
    if exponent > 0 && *base <= Big::ONE {
        return base.clone();
    }
    base.pow(exponent as usize)
}

/// The binomial coefficient: the number of ways to choose `k` things out of `n`.
pub(crate) fn binomial(n: u64, k: u64) -> Big {
    if k > n {
        return Big::ZERO;
    }
    let mut ways = Big::ONE;
    for taken in 0..k.min(n - k) {
        // The division is exact: its result is `n` choose `taken + 1`.
        ways = ways * (n - taken) / (taken + 1);
    }
    ways
}

/// Yields `(k, start · C(remaining, k) · weightᵏ)` for k from 0 to `remaining`: `start` times the
/// ways for exactly k of `remaining` dice to show a face that has `weight` ways.
pub(crate) fn ways_to_show(
    start: Big,
    remaining: u64,
    weight: &Big,
) -> impl Iterator<Item = (u64, Big)> {
    std::iter::successors(Some((0, start)), move |(showing, ways): &(u64, Big)| {
        if *showing == remaining {
            return None;
        }
        let next_ways = ways * weight * (remaining - showing) / (showing + 1);
        Some((showing + 1, next_ways))
    })
}
