//! Numbers as people read them. Every digit is rounded from the exact value, halves up.
//!
//! A float from the leading words gives the digits, unless it falls too near a rounding boundary
//! to be sure. So a number costs the same however long it is.

use crate::count::{self, Big, BitTest, DivEuclid, Fraction, Signed, SquareRoot, UnsignedAbs};
use crate::distribution::Chance;
use crate::distribution::bounds::Bounds;
use crate::eval::RESOLVED_TO_ONE_IN;

/// A chance that lies wholly in the unresolved rest.
pub(crate) const UNRESOLVED: &str = "< 1e-12";

fn ten_to(exponent: u64) -> Big {
    count::power(&10u8.into(), exponent)
}

fn divide_rounding(numerator: Big, denominator: &Big) -> Big {
    ((numerator << 1) + denominator) / (denominator << 1)
}

/// The nearest whole number, if an error of this size cannot change it.
fn surely_rounded(value: f64, relative_error: f64) -> Option<u64> {
    ((value.fract() - 0.5).abs() > value * relative_error).then(|| value.round() as u64)
}

/// The quotient in units of ten to the minus `decimals`. It must be small.
fn fixed(numerator: &Big, denominator: &Big, decimals: u32) -> u64 {
    let exactly = || {
        u64::try_from(divide_rounding(
            numerator * ten_to(decimals.into()),
            denominator,
        ))
        .unwrap_or(u64::MAX)
    };
    surely_rounded(
        count::ratio_to_f64(numerator, denominator) * 10f64.powi(decimals as i32),
        1e-14,
    )
    .unwrap_or_else(exactly)
}

/// The first so many digits of a quotient above zero, and the power of ten of the first.
fn significant(numerator: &Big, denominator: &Big, digits: u32) -> (u64, i64) {
    let log = count::log10_ratio(numerator, denominator);
    let (exponent, too_many) = (log.floor() as i64, 10u64.pow(digits));
    match surely_rounded(
        10f64.powf(log - log.floor() + f64::from(digits - 1)),
        (log.abs() + 100.0) * 2e-15,
    ) {
        Some(leading) if leading == too_many => (leading / 10, exponent + 1),
        Some(leading) => (leading, exponent),
        None => exactly_significant(numerator, denominator, digits, exponent - 1),
    }
}

fn exactly_significant(
    numerator: &Big,
    denominator: &Big,
    digits: u32,
    mut exponent: i64,
) -> (u64, i64) {
    let shift = i64::from(digits) - 1 - exponent;
    let numerator = numerator * ten_to(shift.max(0).unsigned_abs());
    let mut denominator = denominator * ten_to(shift.min(0).unsigned_abs());
    loop {
        match u64::try_from(divide_rounding(numerator.clone(), &denominator)) {
            Ok(leading) if leading < 10u64.pow(digits) => return (leading, exponent),
            _ => (denominator, exponent) = (denominator * 10u8, exponent + 1),
        }
    }
}

fn scientific((leading, exponent): (u64, i64)) -> String {
    let digits = leading.to_string();
    let (first, others) = digits.split_at(1);
    format!(
        "{first}{}{others}e{exponent}",
        if others.is_empty() { "" } else { "." }
    )
}

/// A percentage below 0.1, from its two leading digits.
fn small_percent(leading: u64, exponent: i64) -> String {
    match exponent {
        -1 => "0.10%".to_owned(),
        -2 => format!("0.0{leading}%"),
        -3 => format!("0.00{leading}%"),
        _ => scientific((leading, exponent)) + "%",
    }
}

fn hundredths_of_percent(hundredths: u64) -> String {
    if hundredths < 10_000 {
        format!("{}.{:02}%", hundredths / 100, hundredths % 100)
    } else {
        ">99.99%".to_owned()
    }
}

/// Whether the rest could be as large as the chance itself.
pub(crate) fn is_lost_in_rest(chance: &Chance) -> bool {
    !chance.is_exact() && (&chance.ways + &chance.doubt) * RESOLVED_TO_ONE_IN < chance.total
}

/// `12.50%`. Only the impossible reads `0%`, and only the certain `100%`.
pub(crate) fn percent(chance: &Chance) -> String {
    let Chance { ways, total, .. } = chance;
    let text = match count::ratio_to_f64(ways, total) {
        _ if is_lost_in_rest(chance) => return UNRESOLVED.to_owned(),
        _ if ways.is_zero() => "0%".to_owned(),
        _ if ways == total => "100%".to_owned(),
        ..0.001 => {
            let (leading, exponent) = significant(ways, total, 2);
            small_percent(leading, exponent + 2)
        }
        _ => hundredths_of_percent(fixed(ways, total, 4)),
    };
    marked(text, chance.is_exact())
}

/// `12.5%`, for a grid: at most six characters.
pub(crate) fn short_percent(chance: &Chance) -> String {
    match fixed(&chance.ways, &chance.total, 3) {
        0 if chance.ways.is_zero() && chance.is_exact() => "0%".to_owned(),
        0 => "<0.1%".to_owned(),
        1000 if chance.ways == chance.total => "100%".to_owned(),
        1000 => ">99.9%".to_owned(),
        tenths => marked(
            format!("{}.{}%", tenths / 10, tenths % 10),
            chance.is_exact(),
        ),
    }
}

/// A percentage that was never exact, given by the logarithm of its share.
pub(crate) fn approximate_percent(log10: f64) -> String {
    let text = if log10 == f64::NEG_INFINITY {
        "0%".to_owned()
    } else if log10 < -3.0 {
        let exponent = (log10 - 9.95f64.log10()).ceil();
        small_percent(
            10f64.powf(log10 - exponent + 1.0).round() as u64,
            exponent as i64 + 2,
        )
    } else {
        hundredths_of_percent((10f64.powf(log10) * 10_000.0).round() as u64)
    };
    marked(text, false)
}

pub(crate) fn marked(text: String, is_exact: bool) -> String {
    if is_exact || text.starts_with('>') {
        text
    } else {
        format!("≈{text}")
    }
}

/// A count in full, if that takes at most `width` characters.
pub(crate) fn whole(count: &Big, width: usize) -> Option<String> {
    (count.bit_len() <= 4 * width)
        .then(|| count.to_string())
        .filter(|digits| digits.len() <= width)
}

/// A count in full if it fits, or else like `1.4166e778`.
pub(crate) fn shortened(count: &Big, width: usize) -> String {
    whole(count, width).unwrap_or_else(|| {
        let exponent_length = (count::log10_ratio(count, &Big::ONE) as u64 + 1)
            .to_string()
            .len();
        scientific(significant(
            count,
            &Big::ONE,
            width.saturating_sub(exponent_length + 2).clamp(2, 5) as u32,
        ))
    })
}

/// The most characters that a value within these bounds takes.
pub(crate) fn widest(values: Bounds) -> usize {
    values
        .low
        .to_string()
        .len()
        .max(values.high.to_string().len())
}

/// The N of "1 in N", for a chance above zero.
fn one_in(chance: &Chance) -> String {
    let Chance { ways, total, .. } = chance;
    match count::ratio_to_f64(total, ways) {
        ..100.0 => match fixed(total, ways, 2) {
            100 if ways != total => "just over 1".to_owned(),
            hundredths => two_decimals(hundredths.into(), ways * hundredths == total * 100u8),
        },
        ..1e9 => fixed(total, ways, 0).to_string(),
        _ => scientific(significant(total, ways, 3)),
    }
}

/// `27 ways in 216`, with counts of at most `width` characters.
pub(crate) fn ways_in_total(chance: &Chance, width: usize) -> String {
    let ways = marked(shortened(&chance.ways, width), chance.is_exact());
    format!(
        "{ways} {} in {}",
        if chance.ways.is_one() { "way" } else { "ways" },
        shortened(&chance.total, width)
    )
}

/// `1/8`, `12.50%` and `1 in 8`, as far as they apply. A fraction is left out if the total is longer than `width`.
pub(crate) fn equal_forms(chance: &Chance, width: usize) -> Vec<String> {
    fraction(chance, width)
        .into_iter()
        .chain(rounded_forms(chance))
        .collect()
}

/// `1/8`, if that is exact and the total takes at most `width` characters.
pub(crate) fn fraction(chance: &Chance, width: usize) -> Option<String> {
    (is_uncertain(chance) && chance.is_exact() && whole(&chance.total, width).is_some())
        .then(|| chance.fraction().to_string())
}

/// `12.50%`, and `1 in 8` where that applies.
pub(crate) fn rounded_forms(chance: &Chance) -> Vec<String> {
    let odds =
        is_uncertain(chance).then(|| marked(format!("1 in {}", one_in(chance)), chance.is_exact()));
    [percent(chance)].into_iter().chain(odds).collect()
}

fn is_uncertain(chance: &Chance) -> bool {
    !chance.ways.is_zero() && chance.ways != chance.total && !is_lost_in_rest(chance)
}

/// Zeros at the end are left out only where nothing was rounded away.
fn two_decimals(hundredths: Signed, is_exact: bool) -> String {
    let (sign, magnitude) = (
        if hundredths < Signed::ZERO { "-" } else { "" },
        hundredths.unsigned_abs(),
    );
    let text = format!("{sign}{}.{:02}", &magnitude / 100u8, &magnitude % 100u8);
    if is_exact {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

pub(crate) fn decimal(value: &Fraction) -> String {
    let (scaled, denominator) = (
        &value.numerator * 100u8,
        Signed::from(value.denominator.clone()),
    );
    let hundredths = (&scaled * 2u8 + &denominator).div_euclid(&denominator * 2u8);
    let is_exact = &hundredths * denominator == scaled;
    two_decimals(hundredths, is_exact)
}

/// The square root of the magnitude, with the value's sign.
pub(crate) fn square_root(value: &Fraction) -> String {
    let scaled = (&value.numerator).unsigned_abs() * 10_000u32;
    let hundredths = (((&scaled << 2) / &value.denominator).sqrt() + 1u8) >> 1;
    let is_exact = hundredths.sqr() * &value.denominator == scaled;
    two_decimals(value.numerator.signum() * hundredths, is_exact)
}

/// For programs: the shortest form of the nearest float, or the true exponent where a float has none.
pub(crate) fn probability(chance: &Chance) -> String {
    match chance.to_f64() {
        ..f64::MIN_POSITIVE if !chance.ways.is_zero() => {
            scientific(significant(&chance.ways, &chance.total, 15))
        }
        float => format!("{float:?}"),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn chance(ways: impl Into<Big>, total: impl Into<Big>) -> Chance {
        Chance::exactly(ways.into(), total.into())
    }

    #[test]
    fn percentages() {
        let huge = Big::from(6u8).pow(1000);
        let cases = [
            (chance(0u8, 6u8), "0%"),
            (chance(6u8, 6u8), "100%"),
            (chance(27u8, 216u8), "12.50%"),
            (chance(1u8, 32u8), "3.13%"),
            (chance(huge.clone(), &huge * 32u8), "3.13%"),
            (chance(&huge - 1u8, &huge * 32u8), "3.12%"),
            (chance(1u8, 46656u32), "0.0021%"),
            (chance(1u8, 1001u32), "0.10%"),
            (chance(1u8, huge.clone()), "7.1e-777%"),
            (chance(&huge - 1u8, huge.clone()), ">99.99%"),
            (
                Chance {
                    doubt: Big::ONE,
                    ..chance(0u8, huge.clone())
                },
                "< 1e-12",
            ),
            (
                Chance {
                    doubt: Big::ONE,
                    ..chance(&huge / 2u8, huge.clone())
                },
                "≈50.00%",
            ),
        ];
        for (chance, expected) in cases {
            assert_eq!(percent(&chance), expected);
        }
        assert_eq!(shortened(&huge, 12), "1.4166e778");
        assert_eq!(probability(&chance(1u8, huge)), "7.05910458616523e-779");
        assert_eq!(approximate_percent(9.97e-8f64.log10()), "≈1.0e-5%");
    }

    #[test]
    fn decimals_round_halves_up_and_show_when_they_are_exact() {
        let cases = [
            (21, 2u32, "10.5"),
            (7, 1, "7"),
            (0, 1, "0"),
            (1, 8, "0.13"),
            (-1, 8, "-0.12"),
            (10_001, 1000, "10.00"),
            (-1, 1000, "0.00"),
        ];
        for (numerator, denominator, expected) in cases {
            assert_eq!(decimal(&Fraction::new(numerator, denominator)), expected);
        }
        assert_eq!(square_root(&Fraction::new(35, 4u8)), "2.96");
        assert_eq!(square_root(&Fraction::new(-1, 4u8)), "-0.5");
        assert_eq!(
            equal_forms(&chance(27u8, 216u8), 10),
            ["1/8", "12.50%", "1 in 8"]
        );
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn leading_words_give_the_digits_of_exact_division(top in 1..200_000u32, power in 0..400usize, nudge in 0..3u8, digits in 1..6u32) {
            let denominator = Big::from(10u8).pow(power) * 3u8;
            let numerator = Big::from(top) * Big::from(10u8).pow(200) * 3u8 + nudge - 1u8;
            let expected = exactly_significant(&numerator, &denominator, digits, 198 - power as i64);
            prop_assert_eq!(significant(&numerator, &denominator, digits), expected);
        }
    }
}
