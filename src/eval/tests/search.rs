//! The search, against a plain loop that parses the sheet again at each setting and measures the
//! gaps by itself.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::random_rolls::{fill, one_of};
use super::random_sheets;
use crate::sheet::SearchSpace;
use crate::testing::seeded;
use crate::{Budget, Outcome, Roll, Sheet, runner};

/// The chance of each number.
type Chances = BTreeMap<i64, f64>;

fn chances(roll: &Roll) -> Option<Chances> {
    let outcomes = roll.outcomes(&Budget::default()).ok()?;
    let number = |outcome| match outcome {
        Outcome::Number(number) => number,
        Outcome::Name(name) => ["x", "y", "z"].iter().position(|it| *it == name).unwrap() as i64,
        Outcome::Record(_) => unreachable!(),
    };
    Some(
        outcomes
            .iter()
            .map(|(outcome, chance)| (number(outcome), chance.to_f64()))
            .collect(),
    )
}

fn chance_if(chances: &Chances, test: impl Fn(i64) -> bool) -> f64 {
    chances
        .iter()
        .filter(|(value, _)| test(**value))
        .map(|(_, chance)| chance)
        .sum()
}

const WANTS_OF_NUMBERS: &[&str] = &["{ ..2: 30%, {4, 6..}: 1/4 }", "{ mean: 3.5, sd: 2 }", "2d3"];
const WANTS_OF_NAMES: &[&str] = &[r#"{ "x": 20%, else: 0.8 }"#, r#"d{"z", "x":3}"#];

/// All the differences between a roll and one of the wants above.
fn differences(roll: &Chances, want: &str) -> Vec<f64> {
    let off = |test: fn(i64) -> bool, wanted: f64| (chance_if(roll, test) - wanted).abs();
    let mean: f64 = roll
        .iter()
        .map(|(&value, chance)| value as f64 * chance)
        .sum();
    let variance: f64 = roll
        .iter()
        .map(|(&value, chance)| (value as f64 - mean).powi(2) * chance)
        .sum();
    match [WANTS_OF_NUMBERS, WANTS_OF_NAMES]
        .concat()
        .iter()
        .position(|it| *it == want)
        .unwrap()
    {
        0 => vec![off(|it| it <= 2, 0.3), off(|it| it == 4 || it >= 6, 0.25)],
        1 => vec![
            (mean - 3.5).abs() / 3.5,
            (variance.sqrt() - 2.0).abs() / 2.0,
        ],
        2 => {
            let wanted = chances(&Roll::parse(want).unwrap()).unwrap();
            let mut sums = Vec::from_iter(roll.keys().chain(wanted.keys()).copied());
            sums.sort_unstable();
            sums.dedup();
            let at_most = |chances, sum| chance_if(chances, |it| it <= sum);
            sums.into_iter()
                .map(|sum| (at_most(roll, sum) - at_most(&wanted, sum)).abs())
                .collect()
        }
        3 => vec![off(|it| it == 0, 0.2), off(|it| it != 0, 0.8)],
        _ => vec![
            off(|it| it == 0, 0.75),
            off(|it| it == 1, 0.0),
            off(|it| it == 2, 0.25),
        ],
    }
}

/// Searches `text`, in which `WANT` stands for the clause, and compares that with the plain loop.
fn compare(text: &str, want: &str, knobs: &[(&str, &[i64])]) -> Result<(), TestCaseError> {
    let sheet = Sheet::parse(&text.replace("WANT", &format!("want {want}")));
    let sheet = sheet.map_err(|_| TestCaseError::reject("not a sheet"))?;
    let names = Vec::from_iter(knobs.iter().map(|(name, _)| name.to_string()));
    let space =
        SearchSpace::new(&sheet, &names).map_err(|_| TestCaseError::reject("set by a for"))?;
    let findings = runner::search(&space, Budget::default(), |_| {});

    let mut settings = vec![vec![]];
    for (_, values) in knobs {
        let longer =
            |setting: Vec<i64>| values.iter().map(move |&it| [&setting[..], &[it]].concat());
        settings = settings.into_iter().flat_map(longer).collect();
    }
    let gap_and_sum = |setting: &Vec<i64>| {
        let mut sheet = Sheet::parse(&text.replace("WANT", "")).unwrap();
        for ((name, _), &value) in knobs.iter().zip(setting) {
            sheet.set_knob(name, value).ok()?;
        }
        let rolls: Option<Vec<_>> = sheet.rolls().iter().map(chances).collect();
        let all = Vec::from_iter(rolls?.iter().flat_map(|roll| differences(roll, want)));
        Some([all.iter().copied().fold(0.0, f64::max), all.iter().sum()])
    };
    let mut expected = Vec::from_iter(
        settings
            .iter()
            .filter_map(|it| Some((gap_and_sum(it)?, it))),
    );
    let Ok(findings) = findings else {
        prop_assert!(expected.is_empty(), "the search is refused");
        return Ok(());
    };
    prop_assert_eq!(findings.tried as usize, settings.len());
    prop_assert_eq!(findings.skipped as usize, settings.len() - expected.len());
    // The sort is stable, so the first of equal settings stays first.
    expected.sort_by_key(|(figures, _)| figures.map(|it| (it * 1e7 + 0.123).round() as i128));
    expected.truncate(10);
    prop_assert_eq!(findings.best.len(), expected.len());
    for (found, ([gap, _], setting)) in findings.best.iter().zip(expected) {
        prop_assert_eq!(
            &Vec::from_iter(found.settings.iter().map(|it| it.value)),
            setting
        );
        prop_assert!((found.gap - gap).abs() < 1e-7 * gap.max(1.0));
    }
    Ok(())
}

/// Rolls that read three knobs as dice, faces, keeps, tests, bounds, divisors and depths.
fn roll_of_three_knobs() -> impl Strategy<Value = String> {
    let knob = || one_of(&["a", "b", "c", "2"]);
    let part = fill(
        &[
            "(_)d(_) + _",
            "3d(_)kh(_) - _",
            "(_)d6cs>=(_) * _",
            "d6 / (_ - _) + _",
            "d{0:(_), 1..(_)} + _",
            "(_)d4! + _ - _",
            "count(repeat(_, d4 + _), >=(_))",
            "(let r = 2d(_); r given r >= _ + _)",
            "(let r = (x: d(_), y: d4 + _); r.x * _ - r.y)",
            "match d6 + _ { .._: d4, else: _ }",
            "highest_mean(d(_), _, d4 + _ - 2)",
            "rounds(d(_), _ + _)",
            "wait(_ + _) * _",
        ],
        vec![knob(), knob(), knob()],
    );
    fill(
        &["_", "_ + _", "max(_, _)", "if d6 > c then _ else _"],
        vec![part.clone(), part],
    )
}

const THREE_KNOBS: &str = "knob a = 1 in 0..2\nknob b = 2 in {2, 3, 6}\nknob c = 3 in 1..3\n\
                           def wait(left) = if left <= 0 then 0 else 1 + wait(left - d(b))\n";
const THEIR_VALUES: &[(&str, &[i64])] = &[("a", &[0, 1, 2]), ("b", &[2, 3, 6]), ("c", &[1, 2, 3])];

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn on_sheets_with_definitions(text in random_sheets::sheet(false), want in select(WANTS_OF_NUMBERS)) {
        let text = text.replace("; knob adv", " in 1..3; knob adv");
        let end = text.rfind(" for n in 2").or(text.rfind(" for adv")).unwrap_or(text.len());
        let text = format!("{} WANT{}", &text[..end], &text[end..]);
        compare(&text, want, &[("n", &[1, 2, 3]), ("adv", &[0, 1])])?;
    }

    #[test]
    fn on_two_rolls_of_numbers(
        first in roll_of_three_knobs(),
        second in roll_of_three_knobs(),
        want in select(WANTS_OF_NUMBERS),
    ) {
        compare(&format!("{THREE_KNOBS}A: {first} WANT\nB: {second} WANT\n"), want, THEIR_VALUES)?;
    }

    #[test]
    fn on_rolls_of_names(roll in roll_of_three_knobs(), want in select(WANTS_OF_NAMES)) {
        let names = r#"if r < b then "x" else if r < b + c + k then "y" else "z""#;
        compare(&format!("{THREE_KNOBS}A: let r = {roll}; {names} WANT for k in 0..1\n"), want, THEIR_VALUES)?;
    }
}
