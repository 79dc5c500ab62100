//! One chance in its several forms, as in `7.27% = 7631/104976, or 1 in 13.76`.

use unicode_width::UnicodeWidthStr;

use super::numbers;
use crate::distribution::Chance;

/// The ways are left out if their total has more digits.
const MAX_WAYS_DIGITS: usize = 40;

pub(crate) struct ChanceText {
    pub(crate) percent: String,
    /// The text after the percentage: the fraction, the ways and the odds. It may be empty.
    pub(crate) other_forms: String,
    /// Whether there is an exact fraction that did not fit.
    pub(crate) omits_fraction: bool,
}

impl ChanceText {
    /// Takes the forms that fit in `width`: first the percentage, then the fraction, the odds and the ways.
    /// The ways need `is_total_meaningful`, which the total of an endless roll is not.
    pub(crate) fn fit(chance: &Chance, is_total_meaningful: bool, width: usize) -> Self {
        let percent = numbers::percent(chance);
        let mut room = width.saturating_sub(percent.width());
        let mut if_it_fits = |text: Option<String>| {
            let text = text.filter(|text| text.width() <= room)?;
            room -= text.width();
            Some(text)
        };

        let has_fraction = chance.is_exact() && numbers::has_odds(chance);
        let fraction = has_fraction.then(|| chance.fraction().text_within(width));
        let fraction = if_it_fits(fraction.flatten().map(|text| format!(" = {text}")));
        // `1/8` already says `1 in 8`.
        let says_odds = fraction.as_ref().is_some_and(|text| text.contains(" 1/"));
        let odds = numbers::odds(chance).filter(|_| !says_odds);
        let odds = if_it_fits(odds.map(|odds| format!(", or {odds}")));
        let ways = numbers::ways_in_total(chance, MAX_WAYS_DIGITS).filter(|_| is_total_meaningful);
        // A fraction that could not be reduced already says the ways.
        let is_unreduced = |text: &String| text.ends_with(&format!("/{}", chance.total));
        let ways = ways.filter(|_| !fraction.as_ref().is_some_and(is_unreduced));
        let ways = if_it_fits(ways.map(|ways| format!(" ({ways})")));

        let omits_fraction = has_fraction && fraction.is_none();
        Self {
            percent,
            other_forms: [fraction, ways, odds].into_iter().flatten().collect(),
            omits_fraction,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::answer;

    fn text(roll: &str, sum: i64, width: usize) -> String {
        let answer = answer(roll);
        let chance = answer.distribution.chance(sum..=sum);
        let text = ChanceText::fit(&chance, answer.has_meaningful_total(), width);
        text.percent + &text.other_forms
    }

    #[test]
    fn the_odds_and_the_ways_are_left_out_where_the_fraction_says_them() {
        assert_eq!(text("3d6", 10, 80), "12.50% = 1/8 (27 ways in 216)");
        assert_eq!(text("3d6", 2, 80), "0% (0 ways in 216)");
        assert_eq!(text("d8!", 9, 80), "1.56% = 1/64");
        assert_eq!(
            text("4d6 > 4", 1, 80),
            "99.92% = 1295/1296, or all but 1 in 1296"
        );
    }

    #[test]
    fn the_ways_give_way_first_and_then_the_odds() {
        let with_ways = "7.27% = 7631/104976 (4395456 ways in 60466176), or 1 in 13.76";
        assert_eq!(text("10d6", 35, with_ways.len()), with_ways);
        assert_eq!(
            text("10d6", 35, with_ways.len() - 1),
            "7.27% = 7631/104976, or 1 in 13.76"
        );
        assert_eq!(text("10d6", 35, 19), "7.27% = 7631/104976");
        assert_eq!(text("10d6", 35, 18), "7.27%");
        assert_eq!(text("1000d6", 3500, 80), "0.74%, or 1 in 135");
    }
}
