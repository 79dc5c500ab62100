//! Fights against brute force, and rounded counts against exact ones where both can be had.

use proptest::prelude::*;

use super::games::{check_exactly, check_within_the_rests};
use super::random_rolls::{Text, fill, one_of};
use super::{Cache, brute_force, parsed};
use crate::sheet::Kind;
use crate::testing::{assert_rounds_down, seeded};
use crate::{Budget, Outcomes, Roll};

/// A fight between `a` and `b` with the counter `n`, which some forms use in other ways too.
fn fight(damage: &'static [&'static str], start: &'static [&'static str]) -> Text {
    let counter = one_of(&["n + 1", "n + 1", "d2 + n", "n", "n + a", "n - 1", "1"]);
    let call = fill(
        &[
            "f(a - _, b - _, _)",
            "(let x = _; if x >= b then f(a, 0, n + 1) else (let y = _; f(a - y, b - x, _)))",
        ],
        vec![one_of(damage), one_of(damage), counter],
    );
    let with_numbers = fill(
        &["if a <= 0 then _ else if b <= 0 then _ else _ _"],
        vec![
            one_of(&["n", "n", "n - 1", "n + b", "0", "2 * n"]),
            one_of(&["n", "n", "a + n"]),
            one_of(&["", "", "1 +", "d2 +"]),
            call.clone(),
        ],
    );
    let with_records = fill(
        &["if a <= 0 then _ else if b <= 0 then _ else _ _"],
        vec![
            one_of(&[
                "(t: n)",
                "(t: n, s: 0)",
                "(s: 2) + (t: n + 1)",
                "(s: n)",
                "(s: 2)",
            ]),
            one_of(&["(t: n, s: 1)", "(s: a, t: n)", "(t: n, s: n)"]),
            one_of(&["", "", "(t: 1) +", "(u: d2, s: -1) +"]),
            call,
        ],
    );
    let body = prop_oneof![with_numbers, with_records].boxed();
    fill(&["def f(a, b, n) = _; _"], vec![body, one_of(start)])
}

/// Rolls of many dice, in which counts grow long.
fn large_roll() -> Text {
    let sum = one_of(&[
        "700d6",
        "900d{1..5, 6:3}",
        "3000d10cs>=8",
        "90d6!",
        "70d4!!",
        "80d6!cs>=5",
        "600d6ro1",
        "repeat(200, 4d6kh3)",
        "(d3 * 500)d{0, 2, 4}",
        "100d6kh90",
        "(let a = d150; 3d(a)kh2)",
        "(let a = d120; let b = 2d(a); b given b mod 3 > 0)",
    ]);
    let forms = &[
        "_",
        "_ + d20",
        "3 * _ - 7",
        "max(_, _)",
        "_ >= _",
        "_ / 7",
        "if d3 = 1 then _ else _",
    ];
    fill(forms, vec![sum.clone(), sum])
}

/// Checks that the rounded attempt gives the outcomes of the exact one, with counts rounded down.
fn check_rounded(text: &str) -> Result<(), TestCaseError> {
    let roll = parsed(text)?;
    let budget = Budget::default().with_work_limit(200_000_000);
    let exact = roll
        .outcomes(&budget)
        .map_err(|_| TestCaseError::reject("refused"))?;
    let rounded = rounded(&roll);
    let [exact_mean, rounded_mean] = [&exact, &rounded].map(|it| it.distribution.exact_mean());
    if roll.kind() == Kind::Number && rounded_mean.is_some() {
        prop_assert_eq!(rounded_mean, exact_mean);
    }
    let by_code = |outcomes: &Outcomes| {
        let codes = Vec::from_iter(
            outcomes
                .iter()
                .map(|(it, _)| brute_force::symbols::encoded(&it)),
        );
        let table = outcomes.distribution.table();
        let code_of = |value| Some(codes[table.count_below(value)]);
        let table = table.filter_map(code_of, &Budget::default()).unwrap();
        let total = outcomes.distribution.total_ways().clone();
        crate::Distribution::with_rest(table, total, None, &Budget::default()).unwrap()
    };
    match roll.kind() {
        Kind::Record => assert_rounds_down(&by_code(&rounded), &by_code(&exact), text),
        _ => assert_rounds_down(&rounded.distribution, &exact.distribution, text),
    }
    Ok(())
}

fn rounded(roll: &Roll) -> Outcomes {
    let (tree, budget) = (roll.parsed().unwrap(), Budget::default());
    let evaluate =
        || crate::eval::evaluate(&tree.expr, &tree.context, &mut Cache::default(), &budget);
    budget.rounded(evaluate).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn fights_that_end_agree_with_brute_force(
        text in fight(&["d2", "1", "d3"], &["f(3, 3, 1)", "f(d3, 2, d2)", "f(2, 3, 0) + f(1, 1, 5)"]),
    ) {
        check_exactly(&text)?;
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn endless_fights_agree_with_brute_force(text in fight(&["d{0, 1:3}", "d{0, 2:4}"], &["f(2, 2, 1)"])) {
        check_within_the_rests(&text, 5)?;
    }

    #[test]
    fn rounded_fights_agree_with_exact_ones(
        text in fight(&["d4", "d{0, 2, 5:2}", "d3!"], &["f(9, 7, 1)", "f(40, 30, 0)"]),
    ) {
        check_rounded(&text)?;
    }

    #[test]
    fn rounded_rolls_agree_with_exact_ones(text in large_roll()) {
        check_rounded(&text)?;
    }
}

#[test]
fn long_chains_are_rounded_and_agree_with_exact_ones() {
    for text in [
        "def race(n) = if n <= 0 then 0 else 1 + race(n - d6); race(400)",
        "def race(n) = if n <= 0 then (t: 0) else (t: 1, s: d6 = 6) + race(n - d6); race(70)",
        "def ring(at) = if at = 0 then 0 else 1 + ring((at + d{-1, 0, 1}) mod 12); ring(6)",
        "rounds(d6 - 1, 300)",
    ] {
        assert!(
            rounded(&Roll::parse(text).unwrap())
                .distribution
                .is_rounded(),
            "{text}"
        );
        check_rounded(text).unwrap();
    }
}
