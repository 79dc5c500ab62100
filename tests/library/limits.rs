//! Limits are counted, so these tests need no clock.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use oddsmith::{Budget, DiceSum, ErrorKind, Roll, Sheet};

use crate::odds;

/// How often the watcher was called before the roll was refused as too large. The whole work
/// limit is over 100,000 calls.
fn reports_before_refusal(roll: &str) -> usize {
    let reports = Arc::new(AtomicUsize::new(0));
    let counter = reports.clone();
    let budget = Budget::default().with_watcher(move |_| {
        counter.fetch_add(1, Relaxed);
        ControlFlow::Continue(())
    });
    let refusal = Sheet::parse(roll)
        .and_then(|sheet| sheet.rolls()[0].distribution(&budget))
        .expect_err(roll);
    assert!(
        matches!(refusal.kind(), ErrorKind::TooLarge | ErrorKind::OverBudget),
        "{roll}: {refusal}"
    );
    assert!(refusal.to_string().contains("limit"), "{roll}: {refusal}");
    reports.load(Relaxed)
}

#[test]
fn what_is_far_too_large_is_refused_before_the_work() {
    let long = "1+".repeat(2048) + "1";
    let deep = "(".repeat(65) + "1" + &")".repeat(65);
    let rolls = [
        "1000000000000000d6",
        "d99999999999",
        "d{1..99999999999}",
        "99999999999d6kh1",
        "100000d20kh50000",
        "100000000000000d6!",
        "1000000000000000d{1,2,2}",
        "1000000000d{1,2,1000}",
        "d20000 * d20000 * d20000",
        "d6 * 9007199254740991",
        "9007199254740992",
        &long,
        &deep,
    ];
    for roll in rolls {
        assert!(reports_before_refusal(roll) < 50, "{roll}");
    }
}

#[test]
fn cost_that_hides_in_nesting_is_forecast() {
    // Each name is still needed when the last is rolled, so no order helps.
    let entangled = "let a = d1000; let b = d1000; let c = d1000; let e = d1000; \
                     (a > b) + (a > c) + (a > e) + (b > c) + (b > e) + (c > e)";
    for roll in [
        entangled,
        "(d2000000)d6",
        "d100!>=2",
        "matches(200d200)",
        "run(200d200kh199)",
        "beats(200d100, 200d100)",
        "beats(60d30, 60d30)",
        "X: 0 loop I over {1..3000} { X: X + d100 } output X",
        "d10000 * d10000",
        "1000d{1,1000,1000000,1000000000}",
    ] {
        assert!(reports_before_refusal(roll) < 6_000, "{roll}");
    }
}

#[test]
fn progress_follows_the_work_that_is_done() {
    let shares = Arc::new(Mutex::new(Vec::new()));
    let recorded = shares.clone();
    let budget = Budget::default().with_watcher(move |share| {
        recorded.lock().unwrap().push(share);
        ControlFlow::Continue(())
    });
    Roll::parse("matches(50d100)")
        .unwrap()
        .distribution(&budget)
        .unwrap();
    let shares = shares.lock().unwrap();
    for quarter in 1..4 {
        let share = shares[shares.len() * quarter / 4];
        assert!(
            (share - quarter as f64 / 4.0).abs() < 0.15,
            "{quarter}: {share}"
        );
    }
}

#[test]
fn what_is_just_inside_is_answered() {
    let names: String = (0..400).map(|_| "let a=1;").collect();
    for (roll, median) in [
        ("1+".repeat(2047) + "1", 2048),
        ("-(".repeat(32) + "1" + &")".repeat(32), 1),
        (names + "a", 1),
    ] {
        assert_eq!(odds(&roll).median(), median);
    }
    assert_eq!(odds("9007199254740991d1").max(), Some(9007199254740991));
    assert_eq!(odds("d6*1000000000 + d6").outcomes().count(), 36);
    for sparse in [
        "repeat(12, d6*1000000000 + d6)",
        "repeat(14, d6*1000000000 + d6)kh12",
    ] {
        assert!(
            odds(sparse).outcomes().count() <= 61 * 61
                && odds(sparse).max() == Some(72_000_000_072)
        );
    }
    assert_eq!(odds("2d1000000").median(), 1_000_001);
}

#[test]
fn rolls_that_have_a_method_of_their_own_cost_little() {
    let within = |roll: &str, work| {
        let budget = Budget::default().with_work_limit(work);
        Roll::parse(roll).unwrap().distribution(&budget).unwrap()
    };
    let far_apart = within("200d{1,1000,1000000}", 50_000_000);
    assert_eq!(far_apart.outcomes().count(), 201 * 202 / 2);
    assert_eq!(far_apart.exact_mean().unwrap().to_string(), "66733400/1");

    // All faces show in 100! throws.
    let runs = within("run(100d100)", 50_000_000);
    let factorial: num_bigint::BigUint = (1..=100u32).product();
    assert_eq!(runs.chance(100..).ways().to_string(), factorial.to_string());

    // The mean of a is 1001, and so that of d(a) is 501.
    let nested = within("let a = d2000; d(a) given a > 1", 100_000_000);
    assert_eq!(nested.exact_mean().unwrap().to_string(), "501/1");
    let three = within("let a = d2000; 3d(a) given a > 1", 500_000_000);
    assert_eq!(three.exact_mean().unwrap().to_string(), "1503/1");
}

#[test]
fn a_die_with_rolled_faces_agrees_with_adding_its_branches_face_by_face() {
    let nested = odds("let a = d40 * 7; d(a) + a mod 3 * 400");
    let mut chances = std::collections::BTreeMap::new();
    for faces in (7..=280).step_by(7) {
        for face in 1..=faces {
            *chances.entry(face + faces % 3 * 400).or_insert(0.0) += 1.0 / (40 * faces) as f64;
        }
    }
    assert_eq!(nested.outcomes().count(), chances.len());
    for (value, chance) in chances {
        assert!(
            (nested.chance(value..=value).to_f64() - chance).abs() < 1e-15,
            "{value}"
        );
    }
}

#[test]
fn several_dice_with_rolled_faces_agree_with_adding_them_one_by_one() {
    let ways = |dice: &str| {
        let sums = odds(&format!(
            "let a = d5 * 60; let n = d3; {dice} + a mod 7 * 700"
        ));
        Vec::from_iter(
            sums.outcomes()
                .map(|(sum, _)| (sum, sums.chance(sum..=sum).fraction())),
        )
    };
    let one_by_one =
        "max(d(a), 0) + (if n > 1 then max(d(a), 0) else 0) + (if n > 2 then max(d(a), 0) else 0)";
    assert_eq!(ways("(n)d(a)"), ways(one_by_one));
}

#[test]
fn a_given_that_is_never_true_says_so_however_large_the_roll() {
    for roll in [
        "let a = d3000; let b = d3000; let c = d3000; a * b * c + a given a + b + c < 3",
        "let a = d6!; let b = d6!; a given a - b = a",
        "let a = d6!; let b = 3d6!; a * b + b given a mod 6 = 0",
    ] {
        let refusal = Roll::parse(roll).unwrap().distribution(&Budget::default());
        assert!(
            refusal.unwrap_err().to_string().contains("is never true"),
            "{roll}"
        );
    }
    let not_reached = "if d2 > 2 then (let x = d6; x given x > 7) else 100000d100000";
    let refusal = Roll::parse(not_reached)
        .unwrap()
        .distribution(&Budget::default());
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::OverBudget);
    assert_eq!(
        odds("let a = d6!; let b = d6!; a + b given a + b > 400").min(),
        Some(401)
    );
}

#[test]
fn the_cheaper_form_of_a_compared_product_has_its_odds() {
    for sign in [">=", ">", "<=", "<"] {
        let roll = format!("(d300 - 100) * d200 {sign} 5000");
        let small = Budget::default().with_work_limit(100_000);
        let refusal = Roll::parse(&roll)
            .unwrap()
            .distribution(&small)
            .unwrap_err()
            .to_string();
        assert!(
            refusal.contains("too large is `(d300 - 100) * d200`"),
            "{refusal}"
        );
        let cheaper = refusal.rsplit('`').nth(1).unwrap();
        let cheaper = Roll::parse(cheaper).unwrap().distribution(&small).unwrap();
        assert_eq!(cheaper.exact_mean(), odds(&roll).exact_mean());
    }
}

#[test]
fn results_that_are_alive_share_the_memory_limit() {
    let budget = Budget::default().with_memory_limit(1_200_000);
    let first = DiceSum::new(1000, 1..=6, &budget).unwrap();
    assert_eq!(
        first.add_die(&budget).unwrap_err().kind(),
        ErrorKind::OverBudget
    );
    drop(first);
    assert_eq!(DiceSum::new(1001, 1..=6, &budget).unwrap().dice(), 1001);
}

#[test]
fn work_adds_up_until_the_budget_is_renewed() {
    let budget = Budget::default().with_work_limit(1_000_000);
    let sum = DiceSum::new(100, 1..=6, &budget).unwrap();
    let refusal = (0..1000).find_map(|_| sum.add_die(&budget).err()).unwrap();
    assert_eq!(refusal.kind(), ErrorKind::OverBudget);
    assert_eq!(sum.add_die(&budget.renewed()).unwrap().dice(), 101);
}
