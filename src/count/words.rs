//! Arithmetic on numbers held as slices of words, least significant first.
//!
//! These are the inner loops of the engine. Each makes one pass and allocates nothing.

use dashu_int::DoubleWord;

use super::{Big, Word};

const BITS: u32 = Word::BITS;

/// A signed number of two words. In a browser, where a word has 32 bits, a wider one is slow.
type SignedPair = <Word as HasSignedPair>::SignedPair;

trait HasSignedPair {
    type SignedPair;
}

impl HasSignedPair for u32 {
    type SignedPair = i64;
}

impl HasSignedPair for u64 {
    type SignedPair = i128;
}

/// If both factors have more words than this, the big-integer crate multiplies them faster than
/// the schoolbook method does.
const SCHOOLBOOK_WORDS: usize = 48;

/// `words` without leading zeros. Zero has no words.
pub(crate) fn trimmed(words: &[Word]) -> &[Word] {
    let highest = words.iter().rposition(|&word| word != 0);
    let len = highest.map_or(0, |index| index + 1);
    &words[..len]
}

/// Sets each word of `out`, from the lowest, to `step` of the same word of the three inputs.
/// An input that is too short is padded with zeros.
#[inline(always)]
fn zip_words(
    out: &mut [Word],
    [a, b, c]: [&[Word]; 3],
    mut step: impl FnMut(Word, Word, Word) -> Word,
) {
    let shared = out.len().min(a.len()).min(b.len()).min(c.len());
    let (head, tail) = out.split_at_mut(shared);
    for (((slot, &a), &b), &c) in head.iter_mut().zip(a).zip(b).zip(c) {
        *slot = step(a, b, c);
    }
    let word = |words: &[Word], index: usize| words.get(index).copied().unwrap_or(0);
    for (slot, index) in tail.iter_mut().zip(shared..) {
        *slot = step(word(a, index), word(b, index), word(c, index));
    }
}

/// `out = a + b − c`, which must not be negative and must fit.
pub(crate) fn add_subtract(out: &mut [Word], terms: [&[Word]; 3]) {
    let mut carry: SignedPair = 0;
    zip_words(out, terms, |a, b, c| {
        let sum = SignedPair::from(a) + SignedPair::from(b) - SignedPair::from(c) + carry;
        carry = sum >> BITS;
        sum as Word
    });
}

/// `out = a − b`, which must not be negative. `out` is as long as `a`.
#[inline]
pub(crate) fn subtract(out: &mut [Word], a: &[Word], b: &[Word]) {
    let padded = b.iter().copied().chain(std::iter::repeat(0));
    let mut borrow = false;
    for ((slot, &a), b) in out.iter_mut().zip(a).zip(padded) {
        let (difference, first_borrow) = a.overflowing_sub(b);
        let (difference, second_borrow) = difference.overflowing_sub(borrow.into());
        *slot = difference;
        borrow = first_borrow || second_borrow;
    }
}

/// `out = (p·a − q·b + r·c) / divisor`, for a division known to be exact. `p + r`, `q` and the
/// divisor must be below 2³¹.
///
/// An exact quotient can be found from the low end, by multiplying with the divisor's inverse
/// modulo one word (Hensel), so it shares a pass with the products. `out` must fit the dividend.
pub(crate) fn combine_and_divide(
    out: &mut [Word],
    terms: [&[Word]; 3],
    [p, q, r]: [Word; 3],
    divisor: Word,
) {
    let twos = divisor.trailing_zeros();
    let odd = divisor >> twos;
    let inverse = inverse_of_odd(odd);
    let times = |factor: Word, word: Word| {
        (DoubleWord::from(factor) * DoubleWord::from(word)) as SignedPair
    };
    let mut carry: SignedPair = 0;
    zip_words(out, terms, |a, b, c| {
        let sum = times(p, a) - times(q, b) + times(r, c) + carry;
        let quotient = (sum as Word).wrapping_mul(inverse);
        carry = (sum >> BITS) - (times(odd, quotient) >> BITS);
        quotient
    });
    if twos > 0 {
        shift_right(out, twos);
    }
}

/// The multiplicative inverse of an odd number modulo one word, by Newton's iteration.
///
/// An odd number is its own inverse to three bits, and each round doubles the correct bits.
fn inverse_of_odd(odd: Word) -> Word {
    let mut inverse = odd;
    for _ in 0..5 {
        let correction = Word::wrapping_sub(2, odd.wrapping_mul(inverse));
        inverse = inverse.wrapping_mul(correction);
    }
    inverse
}

/// `words >>= bits`, where `0 < bits < BITS`.
fn shift_right(words: &mut [Word], bits: u32) {
    for index in 1..words.len() {
        words[index - 1] = words[index - 1] >> bits | words[index] << (BITS - bits);
    }
    if let Some(last) = words.last_mut() {
        *last >>= bits;
    }
}

/// `sum += a·b`, which must fit. Neither factor may have leading zeros.
#[inline(always)]
pub(crate) fn add_product(sum: &mut [Word], a: &[Word], b: &[Word]) {
    if let [factor] = *b {
        return add_multiple(sum, a, factor);
    }
    add_product_of_several_words(sum, a, b);
}

fn add_product_of_several_words(sum: &mut [Word], a: &[Word], b: &[Word]) {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    if short.len() > SCHOOLBOOK_WORDS {
        return add_long_product(sum, a, b);
    }
    for (offset, &factor) in short.iter().enumerate() {
        add_multiple(&mut sum[offset..], long, factor);
    }
}

#[cold]
fn add_long_product(sum: &mut [Word], a: &[Word], b: &[Word]) {
    let product = Big::from_words(a) * Big::from_words(b);
    add_multiple(sum, product.as_words(), 1);
}

/// `sum += words·factor`, which must fit.
#[inline]
fn add_multiple(sum: &mut [Word], words: &[Word], factor: Word) {
    let (head, tail) = sum.split_at_mut(words.len());
    let mut carry: Word = 0;
    for (slot, &word) in head.iter_mut().zip(words) {
        let wide = DoubleWord::from(word) * DoubleWord::from(factor)
            + DoubleWord::from(*slot)
            + DoubleWord::from(carry);
        *slot = wide as Word;
        carry = (wide >> BITS) as Word;
    }
    for slot in tail {
        if carry == 0 {
            break;
        }
        let (word, overflowed) = slot.overflowing_add(carry);
        *slot = word;
        carry = overflowed.into();
    }
}

/// The words of a count of up to 128 bits, which need no allocation.
pub(crate) struct ShortCount([Word; (u128::BITS / Word::BITS) as usize]);

impl ShortCount {
    #[inline]
    pub(crate) fn new(count: u128) -> Self {
        Self(std::array::from_fn(|index| {
            (count >> (index as u32 * Word::BITS)) as Word
        }))
    }
}

impl AsRef<[Word]> for ShortCount {
    #[inline]
    fn as_ref(&self) -> &[Word] {
        trimmed(&self.0)
    }
}

/// The estimated work of multiplying numbers of `a` and `b` words, by the cheapest method.
pub(crate) fn product_cost(a: f64, b: f64) -> f64 {
    let short = a.min(b).max(1.0);
    let long = a.max(b).max(1.0);
    // Each of these is the cost for one word of the longer factor.
    let schoolbook = 1.5 * short;
    // No other method is cheaper yet, and this is called for every small product.
    if short <= 36.0 {
        return 10.0 + long * schoolbook;
    }
    let karatsuba = 9.0 * short.sqrt();
    let transform = 45.0 * (short.log2() + 1.0);
    10.0 + long * schoolbook.min(karatsuba).min(transform)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn number() -> impl Strategy<Value = Big> {
        let word = prop_oneof![Just(0), Just(Word::MAX), any::<Word>()];
        let length = prop_oneof![0..5usize, 45..55usize];
        length
            .prop_flat_map(move |length| prop::collection::vec(word.clone(), length))
            .prop_map(|words| Big::from_words(&words))
    }

    fn factor() -> impl Strategy<Value = Word> {
        1..(1 as Word) << 30
    }

    /// The number that `write` leaves in a zeroed buffer of `size` words.
    fn written(size: usize, write: impl FnOnce(&mut [Word])) -> Big {
        let mut out = vec![0; size];
        write(&mut out);
        Big::from_words(&out)
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn add_subtract_agrees_with_big_integers(a in number(), b in number(), c in number()) {
            let c = c.min(&a + &b);
            let terms = [a.as_words(), b.as_words(), c.as_words()];
            let got = written(56, |out| add_subtract(out, terms));
            prop_assert_eq!(got, a + b - c);
        }

        #[test]
        fn add_product_agrees_with_big_integers(start in number(), a in number(), b in number()) {
            let expected = &start + &a * &b;
            let got = written(expected.as_words().len(), |out| {
                out[..start.as_words().len()].copy_from_slice(start.as_words());
                add_product(out, a.as_words(), b.as_words());
            });
            prop_assert_eq!(got, expected);
        }

        #[test]
        fn exact_division_agrees_with_big_integers(
            a in number(), b in number(), c in number(),
            p in factor(), q in factor(), r in factor(),
            divisor in 1..(1 as Word) << 12,
        ) {
            let b = b.min(&a * p / q);
            let expected = &a * p + &c * r - &b * q;
            let [a, b, c] = [a, b, c].map(|term| term * divisor);
            let terms = [a.as_words(), b.as_words(), c.as_words()];
            let got = written(58, |out| combine_and_divide(out, terms, [p, q, r], divisor));
            prop_assert_eq!(got, expected);
        }
    }
}
