//! Huge sums and long games. The chances were computed with mpmath, Icepool and plain floats.

use oddsmith::{Budget, ErrorKind, Outcome, Outcomes, Roll, Sheet};

use crate::odds;

fn outcomes(text: &str) -> Outcomes {
    let sheet = Sheet::parse(text).expect(text);
    sheet.rolls()[0].outcomes(&Budget::default()).expect(text)
}

fn assert_near(found: f64, expected: f64, text: &str) {
    assert!((found - expected).abs() < 1e-12, "{text}: {found}");
}

/// The chance that each of these fields of a record lies in its range.
fn chance_of_fields(text: &str, wanted: &[(&str, std::ops::RangeInclusive<i64>)]) -> f64 {
    let fits = |outcome: &Outcome| {
        let Outcome::Record(fields) = outcome else {
            return false;
        };
        wanted.iter().all(|(name, range)| {
            fields.iter().any(|(own, value)| {
                own == name && matches!(value, Outcome::Number(value) if range.contains(value))
            })
        })
    };
    outcomes(text).chance(fits).to_f64()
}

#[test]
fn huge_sums_are_right_to_twelve_places() {
    for (text, range, chance) in [
        ("1000000d6", 3502000..=i64::MAX, 0.12084215533948608),
        ("1000000000d6", 3500100000..=i64::MAX, 0.03203941839507843),
        (
            "50000d100 + 200000d8",
            3420000..=i64::MAX,
            0.7779027779113974,
        ),
        (
            "1000000d{1..5, 6:5}",
            4499000..=i64::MAX,
            0.7105752497841975,
        ),
        ("5000000d10cs>=8", 1501000..=i64::MAX, 0.16467715166780753),
        ("1000000d6 + 5 >= 3499000", 1..=1, 0.7219890064491272),
    ] {
        let sums = odds(text);
        assert!(
            sums.is_rounded() && !sums.chance(range.clone()).is_exact(),
            "{text}"
        );
        assert_near(sums.chance(range).to_f64(), chance, text);
    }
}

#[test]
fn the_statistics_of_a_huge_sum_are_exact() {
    let sums = odds("2 * 1000001d6 - d4");
    assert_eq!(sums.exact_mean().unwrap().to_string(), "14000009/2");
    assert_eq!(sums.exact_variance().unwrap().to_string(), "140000155/12");
    assert_eq!(
        (sums.min(), sums.max()),
        (Some(1_999_998), Some(12_000_011))
    );
    assert_eq!(odds("1000001d6").median(), 3_500_003);

    let halves = odds("1000000d6 / 2");
    assert_eq!((halves.exact_mean(), halves.min()), (None, None));
    assert!((halves.mean() - 1_749_999.75).abs() < 1e-4);
    assert!((halves.std_dev() - 853.9126).abs() < 1e-3);
    // A jump beyond the resolved sums could decide the deviation.
    let jump = odds("if 1000000d6 >= 3515000 then 10000000000 else 0");
    assert_eq!(jump.settled_std_dev(), None);
}

#[test]
fn what_fits_the_default_limits_is_never_rounded() {
    assert!(!odds("5000d6").is_rounded());
    let little_work = Budget::default().with_work_limit(5_000_000);
    let refusal = Roll::parse("5000d6").unwrap().distribution(&little_work);
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::OverBudget);
}

#[test]
fn a_condition_that_magnifies_the_loss_of_rounding_is_refused() {
    let roll = Roll::parse("let a = 100000d6; a given a > 353000").unwrap();
    let refusal = roll.distribution(&Budget::default()).unwrap_err();
    assert!(
        refusal.to_string().contains("rounded ones leave more"),
        "{refusal}"
    );
}

#[test]
fn long_games_are_right_to_twelve_places() {
    for (text, range, chance) in [
        (
            "def duel(a, b) = if b <= 0 then 1 else if a <= 0 then 0 else duel(a - d6!, b - d6!); duel(50, 50)",
            1..=1,
            0.5532035528281329,
        ),
        (
            "def race(n) = if n <= 0 then 0 else 1 + race(n - d6); race(5000)",
            i64::MIN..=1440,
            0.7339734165815555,
        ),
        (
            "def pass = d{-1, 0:4, 1}; def chase(gap) = if gap = 0 then 0 else 1 + chase((gap + pass - pass) mod 90); chase(45)",
            i64::MIN..=2000,
            0.43117735808424346,
        ),
        (
            "def hero = let p = repeat(6, 3d6); (lo: lowest(p), hi: highest(p))\nlet t = repeat(7, hero); highest(t.lo) > lowest(t.hi)",
            1..=1,
            0.01948313927116659,
        ),
        (
            "let g = {d12, d10, d8, d6, d4}; let r = {d12, d10, d8, d6, d4}; let a = without(g, r); let b = without(r, g); highest(a) > 0 and nth(a, 2) >= highest(b) and (nth(a, 2) > 0 or highest(b) = 0)",
            1..=1,
            0.1991299287772473,
        ),
    ] {
        let sheet = Sheet::parse(text).unwrap();
        let results = sheet.rolls()[0]
            .distribution(&Budget::default())
            .expect(text);
        assert_near(results.chance(range).to_f64(), chance, text);
    }
}

#[test]
fn fights_count_their_rounds_by_a_record_or_by_a_parameter() {
    let duel = "def hit = if d20 >= 10 then 2d6 + 4 else 0
def duel(a, b) = if a <= 0 or b <= 0 then (turns: 0, left: max(a, 0)) else (turns: 1) + duel(a - hit, b - hit)
duel(40, 40)";
    assert_near(
        chance_of_fields(duel, &[("turns", 0..=6)]),
        0.6519244946871607,
        duel,
    );
    let by_parameter = "def swing(bonus, ac, fresh dice, flat) = let r = d20; if r = 20 then dice + dice + flat else if r > 1 and r + bonus >= ac then dice + flat else 0
def fight(a, b, foe, n) =
  let left = foe - (if a > 0 then swing(5, 11, 2d6, 3) else 0) - swing(5, 11, 3d6, 3);
  if left <= 0 then (won: 1, rounds: n)
  else let x = swing(6, 16, 2d8, 4);
  if a > 0 then fight(max(a - x, 0), b, left, n + 1)
  else if x >= b then (won: 0, rounds: n)
  else fight(0, b - x, left, n + 1)
fight(28, 21, 68, 1)";
    let by_record = "def swing(bonus, ac, fresh dice, flat) = let r = d20; if r = 20 then dice + dice + flat else if r > 1 and r + bonus >= ac then dice + flat else 0
def fight(a, b, foe) =
  let left = foe - (if a > 0 then swing(5, 11, 2d6, 3) else 0) - swing(5, 11, 3d6, 3);
  if left <= 0 then (won: 1, rounds: 1)
  else let x = swing(6, 16, 2d8, 4);
  if a > 0 then (rounds: 1) + fight(max(a - x, 0), b, left)
  else if x >= b then (won: 0, rounds: 1)
  else (rounds: 1) + fight(0, b - x, left)
fight(28, 21, 68)";
    for text in [by_parameter, by_record] {
        let chance = chance_of_fields(text, &[("won", 1..=1), ("rounds", 0..=4)]);
        assert_near(chance, 0.5565039471130719, text);
    }
}

#[test]
fn a_game_that_is_too_long_is_not_taken_for_endless() {
    for text in [
        "def race(n) = if n <= 0 then 0 else 1 + race(n - d6); race(1000000000)",
        "def go(n) = if n >= 1000000 then n else highest_mean(n, go(n + 1)); go(0)",
    ] {
        let budget = Budget::default().with_work_limit(2_000_000_000);
        let refusal = Roll::parse(text)
            .unwrap()
            .distribution(&budget)
            .unwrap_err()
            .to_string();
        assert!(
            refusal.contains("shorter game") || refusal.contains("end the game sooner"),
            "{refusal}"
        );
        assert!(
            !refusal.contains("a cap") && !refusal.contains("ends at all"),
            "{refusal}"
        );
    }
}
