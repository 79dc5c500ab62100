//! Numbers as people read them. Every digit is rounded from the exact value, halves up.

mod rounding;

use rounding::{Scientific, fixed_point, significant};

use crate::count::{self, Big, BitTest, DivEuclid, Fraction, Signed, SquareRoot, UnsignedAbs};
use crate::distribution::Chance;
use crate::distribution::bounds::Bounds;
use crate::eval::RESOLVED_TO_ONE_IN;

/// The text for a chance that lies wholly in the unresolved rest.
pub(crate) const UNRESOLVED: &str = "<1e-10%";

/// The decimals of a percentage, unless a table needs more.
pub(super) const PERCENT_DECIMALS: u32 = 2;
/// A chance below 10 to the minus this has two significant digits, never three.
const MAX_EXPONENT_OF_THREE_DIGITS: u64 = 99;

/// A chance below 0.001 as a percentage.
fn small_percent(chance: Scientific) -> String {
    let percent = Scientific {
        exponent: chance.exponent + 2,
        ..chance
    };
    match percent.exponent {
        -1 => format!("0.{}%", percent.digits),
        -2 => format!("0.0{}%", percent.digits),
        -3 => format!("0.00{}%", percent.digits),
        _ => format!("{percent}%"),
    }
}

/// A percentage from its digits: 1250 `units` with 2 `decimals` is `12.50%`. It stays below 100%.
fn fixed_percent(units: u64, decimals: u32) -> String {
    let one_percent = 10u64.pow(decimals);
    let decimals = decimals as usize;
    if units < 100 * one_percent {
        format!(
            "{}.{:0decimals$}%",
            units / one_percent,
            units % one_percent
        )
    } else {
        format!(">99.{}%", "9".repeat(decimals))
    }
}

/// Whether the chance is inexact and so small that the unresolved rest could be as large as it.
pub(crate) fn is_unresolved(chance: &Chance) -> bool {
    !chance.is_exact() && (&chance.ways + &chance.doubt) * RESOLVED_TO_ONE_IN < chance.total
}

/// How many of the `wanted` significant digits of the chance its doubt leaves known, and at least 1.
fn known_digits(chance: &Chance, wanted: u32) -> u32 {
    if chance.is_exact() {
        return wanted;
    }
    (count::log10_ratio(&chance.ways, &chance.doubt) as u32).clamp(1, wanted)
}

/// A chance as in `12.50%`. Only the impossible reads `0%`, and only the certain `100%`.
pub(crate) fn percent(chance: &Chance) -> String {
    percent_with_decimals(chance, PERCENT_DECIMALS)
}

/// A [`percent`] with more `decimals`. If there are more, a small chance gets a third digit too.
pub(super) fn percent_with_decimals(chance: &Chance, decimals: u32) -> String {
    if is_unresolved(chance) {
        return UNRESOLVED.to_owned();
    }
    let Chance { ways, total, .. } = chance;
    let share = count::ratio_to_f64(ways, total);
    let has_three_digits =
        decimals > PERCENT_DECIMALS && share > 10f64.powi(-(MAX_EXPONENT_OF_THREE_DIGITS as i32));
    let digits = if has_three_digits { 3 } else { 2 };
    // The least chance whose decimals hold that many significant digits.
    let least_fixed = 10f64.powi(digits - 3 - decimals as i32);
    let text = if ways.is_zero() {
        "0%".to_owned()
    } else if ways == total {
        "100%".to_owned()
    } else if share < least_fixed {
        small_percent(significant(
            ways,
            total,
            known_digits(chance, digits as u32),
        ))
    } else {
        fixed_percent(fixed_point(ways, total, decimals + 2), decimals)
    };
    mark_if_inexact(text, chance.is_exact())
}

/// The most characters of an exact [`percent_with_decimals`], for chances that are at least one in
/// `10^log10_total`.
pub(super) fn max_percent_width(decimals: u32, log10_total: f64) -> usize {
    let exponent = (log10_total as u64).saturating_sub(1);
    let with_two_digits = "1.2e-%".len() + exponent.to_string().len();
    let with_three_digits =
        "1.23e-%".len() + exponent.min(MAX_EXPONENT_OF_THREE_DIGITS).to_string().len();
    let fixed = ">99.%".len() + decimals as usize;
    match decimals {
        PERCENT_DECIMALS => fixed.max(with_two_digits),
        _ => fixed.max(with_two_digits).max(with_three_digits),
    }
}

/// A chance as in `12.5%`, in at most six characters.
pub(crate) fn short_percent(chance: &Chance) -> String {
    match fixed_point(&chance.ways, &chance.total, 3) {
        0 if chance.ways.is_zero() && chance.is_exact() => "0%".to_owned(),
        0 => "<0.1%".to_owned(),
        1000 if chance.ways == chance.total => "100%".to_owned(),
        1000 => ">99.9%".to_owned(),
        tenths => {
            let text = format!("{}.{}%", tenths / 10, tenths % 10);
            mark_if_inexact(text, chance.is_exact())
        }
    }
}

/// An estimated chance as in `≈12.50%`, from its base-10 logarithm.
pub(crate) fn approximate_percent(log10: f64) -> String {
    let text = if log10 == f64::NEG_INFINITY {
        "0%".to_owned()
    } else if log10 < -3.0 {
        // From 9.95 up, two digits round to 10, which belongs to the next power of ten.
        let exponent = (log10 - 9.95f64.log10()).ceil();
        let digits = 10f64.powf(log10 - exponent + 1.0).round() as u64;
        small_percent(Scientific {
            digits,
            exponent: exponent as i64,
        })
    } else {
        fixed_percent(
            (10f64.powf(log10) * 10_000.0).round() as u64,
            PERCENT_DECIMALS,
        )
    };
    mark_if_inexact(text, false)
}

/// Puts `≈` before an inexact number, unless it is already written as a bound.
pub(super) fn mark_if_inexact(text: String, is_exact: bool) -> String {
    if is_exact || text.starts_with('>') {
        text
    } else {
        format!("≈{text}")
    }
}

/// A count in full, if that takes at most `width` characters.
pub(crate) fn in_full(count: &Big, width: usize) -> Option<String> {
    // A digit holds less than four bits. This spares printing a huge number only to measure it.
    if count.bit_len() > 4 * width {
        return None;
    }
    let digits = count.to_string();
    (digits.len() <= width).then_some(digits)
}

/// A count in full if it fits, or else like `1.4166e778`.
pub(crate) fn count_text(count: &Big, width: usize) -> String {
    if let Some(digits) = in_full(count, width) {
        return digits;
    }
    // Rounding may raise the exponent by one.
    let greatest_exponent = count::log10_ratio(count, &Big::ONE) as u64 + 1;
    let other_characters = ".e".len() + greatest_exponent.to_string().len();
    let precision = width.saturating_sub(other_characters).clamp(2, 5);
    significant(count, &Big::ONE, precision as u32).to_string()
}

/// A range as in `3–18`, or `-3 to 5`, since a dash next to a minus sign would be hard to read.
pub(super) fn range_text(low: i64, high: i64) -> String {
    if low == high {
        low.to_string()
    } else if low < 0 {
        format!("{low} to {high}")
    } else {
        format!("{low}–{high}")
    }
}

/// The most characters that a value within these bounds takes.
pub(crate) fn max_width(values: Bounds) -> usize {
    let width = |value: i64| value.to_string().len();
    width(values.low).max(width(values.high))
}

/// The N of "1 in N", for a chance above zero.
fn one_in(chance: &Chance) -> String {
    let Chance { ways, total, .. } = chance;
    let known_digits = known_digits(chance, 9);
    let text = match count::ratio_to_f64(total, ways) {
        ..100.0 => {
            let hundredths = fixed_point(total, ways, 2);
            let is_exact = ways * hundredths == total * 100u8;
            two_decimals(hundredths.into(), is_exact)
        }
        whole if whole < 10f64.powi(known_digits as i32) => fixed_point(total, ways, 0).to_string(),
        _ => significant(total, ways, known_digits.min(3)).to_string(),
    };
    mark_if_inexact(text, chance.is_exact())
}

/// A chance as in `27 ways in 216`, if the total has at most `max_digits`.
pub(super) fn ways_in_total(chance: &Chance, max_digits: usize) -> Option<String> {
    let total = in_full(&chance.total, max_digits)?;
    let noun = ways_noun(&chance.ways);
    Some(format!("{} {noun} in {total}", chance.ways))
}

/// The word that follows this count of ways.
pub(crate) fn ways_noun(ways: &Big) -> &'static str {
    if ways.is_one() { "way" } else { "ways" }
}

/// A chance as in `1 in 8`. Where that would round to `1 in 1.00`, it is `all but 1 in 1296`,
/// unless the unresolved rest could be all that is left.
pub(super) fn odds(chance: &Chance) -> Option<String> {
    let Chance { ways, total, .. } = chance;
    if !has_odds(chance) {
        return None;
    }
    if count::ratio_to_f64(total, ways) >= 1.005 {
        return Some(format!("1 in {}", one_in(chance)));
    }
    let other = Chance {
        ways: total - ways,
        ..chance.clone()
    };
    let is_known = chance.is_exact() || other.to_f64() > 1e-9;
    is_known.then(|| format!("all but 1 in {}", one_in(&other)))
}

/// Whether the chance is neither impossible, nor certain, nor too small to be known.
pub(super) fn has_odds(chance: &Chance) -> bool {
    !chance.ways.is_zero() && chance.ways != chance.total && !is_unresolved(chance)
}

/// A number of hundredths as a decimal. Trailing zeros are left out only if nothing was rounded.
fn two_decimals(hundredths: Signed, is_exact: bool) -> String {
    let sign = if hundredths < Signed::ZERO { "-" } else { "" };
    let magnitude = hundredths.unsigned_abs();
    let text = format!("{sign}{}.{:02}", &magnitude / 100u8, &magnitude % 100u8);
    if is_exact {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

/// A [`decimal`] with its trailing zeros, so that a column of them lines up.
pub(crate) fn with_two_decimals(text: &str) -> String {
    if !text.ends_with(|last: char| last.is_ascii_digit()) {
        return text.to_owned();
    }
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    format!("{whole}.{decimals:0<2}")
}

/// A float with `decimals` places, with halves rounded away from zero, and no negative zero.
pub(super) fn float_text(number: f64, decimals: usize) -> String {
    /// A half that was computed in floats may fall short by less than this.
    const NUDGE: f64 = 1e-9;
    let scale = 10f64.powi(decimals as i32);
    format!(
        "{:.decimals$}",
        (number * scale + NUDGE.copysign(number)).round() / scale + 0.0
    )
}

/// A fraction to two decimals.
pub(crate) fn decimal(value: &Fraction) -> String {
    let scaled = &value.numerator * 100u8;
    let denominator = Signed::from(value.denominator.clone());
    let hundredths = (&scaled * 2u8 + &denominator).div_euclid(&denominator * 2u8);
    let is_exact = &hundredths * denominator == scaled;
    two_decimals(hundredths, is_exact)
}

/// The square root of a fraction that is not negative, to two decimals.
pub(crate) fn square_root(value: &Fraction) -> String {
    let scaled = (&value.numerator).unsigned_abs() * 10_000u32;
    // The whole number nearest to √x is (⌊√(4x)⌋ + 1) / 2, rounded down.
    let twice_the_root = ((&scaled << 2) / &value.denominator).sqrt();
    let hundredths = (twice_the_root + 1u8) >> 1;
    let is_exact = hundredths.sqr() * &value.denominator == scaled;
    two_decimals(hundredths.into(), is_exact)
}

/// A probability for programs: the shortest form of the nearest float, or 15 digits with the true
/// exponent if it is too small for a float.
pub(crate) fn probability(chance: &Chance) -> String {
    let float = chance.to_f64();
    if float < f64::MIN_POSITIVE && !chance.ways.is_zero() {
        return significant(&chance.ways, &chance.total, 15).to_string();
    }
    format!("{float:?}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chance(ways: impl Into<Big>, total: impl Into<Big>) -> Chance {
        Chance::exactly(ways.into(), total.into())
    }

    /// The chance, with one unresolved way that may count as well.
    fn inexact(chance: Chance) -> Chance {
        Chance {
            doubt: Big::ONE,
            ..chance
        }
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
            (inexact(chance(0u8, huge.clone())), "<1e-10%"),
            (inexact(chance(&huge / 2u8, huge.clone())), "≈50.00%"),
        ];
        for (chance, expected) in cases {
            assert_eq!(percent(&chance), expected);
        }
        assert_eq!(count_text(&huge, 12), "1.4166e778");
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
        assert_eq!(square_root(&Fraction::new(1, 4u8)), "0.5");
    }
}
