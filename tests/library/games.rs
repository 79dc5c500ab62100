//! Names, records, cards, rounds and best play.

use std::cell::Cell;
use std::ops::ControlFlow;

use oddsmith::{Budget, Error, ErrorKind, Outcome, Outcomes, Roll, Sheet};

use crate::odds;

fn computed(text: &str) -> Result<Outcomes, Error> {
    Sheet::parse(text)?.rolls()[0].outcomes(&Budget::default())
}

/// Each outcome of the first roll, with its exact chance.
fn listed(text: &str) -> String {
    let outcomes = computed(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let rows = outcomes
        .iter()
        .map(|(outcome, chance)| format!("{outcome} {}", chance.fraction()));
    Vec::from_iter(rows).join(", ")
}

fn gallery_sheet(name: &str) -> Sheet {
    let path = format!("{}/assets/gallery/{name}.odds", env!("CARGO_MANIFEST_DIR"));
    Sheet::parse(&std::fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn names_come_as_they_are_first_written_and_spelled() {
    for (text, expected) in [
        (
            r#"match d4 { 4: "Hit", 1: "miss", else: "HIT" }"#,
            r#""Hit" 3/4, "miss" 1/4"#,
        ),
        (
            "if d4 = 4 then “Crit #1” else “a: b vs c”",
            r#""Crit #1" 1/4, "a: b vs c" 3/4"#,
        ),
        (r#"d{" weak  hit", "weak hit":2}"#, r#""weak hit" 1/1"#),
        (r#"d{"a", "b":2} != "A""#, "0 1/3, 1 2/3"),
        (
            r#"match d{"a", "b", "c"} { {"a", "c"}: 5, "b": 6 }"#,
            "5 2/3, 6 1/3",
        ),
    ] {
        assert_eq!(listed(text), expected, "{text}");
    }
}

#[test]
fn records_add_field_by_field() {
    for (text, expected) in [
        ("(a: 1) + 2 * (b: d2)", "(a: 1, b: 2) 1/2, (a: 1, b: 4) 1/2"),
        ("2d{0, (a: 1)}", "(a: 0) 1/4, (a: 1) 1/2, (a: 2) 1/4"),
        ("(a: 1,\n  B: 2) - (b: 2)", "(a: 1, B: 0) 1/1"),
        ("let r = (adv: d2, n: 3); r.adv * r.N", "3 1/2, 6 1/2"),
        ("let p = 2d{(a: 1), (b: 1)}; highest(p.a)", "0 1/4, 1 3/4"),
    ] {
        assert_eq!(listed(text), expected, "{text}");
    }
}

#[test]
fn quotes_and_new_words_keep_their_released_meaning() {
    for (text, same_as) in [
        (r#"6" move: d6"#, "d6"),
        (r#""Axe": d12"#, "d12"),
        (r#"d6 # "lucky" die"#, "d6"),
        (r#"d6 ["fire"]"#, "d6"),
        ("let draw = d4; let only = 2; draw + only", "d4 + 2"),
        ("let rounds = 3; (rounds)d6", "3d6"),
        ("def unique(x) = x + 1; unique(2d6)", "2d6 + 1"),
        ("def beats(a, b) = a > b; beats(d6, 3)", "d6 > 3"),
    ] {
        assert_eq!(listed(text), listed(same_as), "{text}");
    }
    let both = Sheet::parse(r#"6" move: d6 vs 12" charge: 2d6"#).unwrap();
    let labels = Vec::from_iter(both.rolls().iter().filter_map(Roll::label));
    assert_eq!(labels, [r#"6" move"#, r#"12" charge"#]);
}

#[test]
fn an_error_names_its_cause() {
    for (text, cause) in [
        (r#"if d2 = 1 then "miss" else d6"#, "name"),
        (r#""hit" + 1"#, "name"),
        (r#"highest(3d{"a", "b"})"#, "a number is needed"),
        (r#"count(3d{"hit", "miss"}, "hti")"#, "hti"),
        ("let r = (success: d6); r.sucess", "sucess"),
        ("(a: 1, A: 2)", "twice"),
        ("draw(7, d6)", "only 6"),
        ("draw(2, 2d6)", "one"),
        ("rounds(0d6, 5)", "never"),
        ("def spin(n) = spin(n); spin(1)", "`spin` never ends"),
        (
            "def f(n) = if n = 0 then 0 else f(n); f(1)",
            "`f` can go on calling itself",
        ),
        (
            "def f = let r = d6; highest_mean(r, if d2 = 1 then 0 else f); f",
            "lies in a cycle",
        ),
    ] {
        let error = computed(text).expect_err(text);
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn only_a_roll_of_numbers_has_a_distribution() {
    let roll = Roll::parse(r#"d{"heads", "tails"}"#).unwrap();
    let error = roll.distribution(&Budget::default()).unwrap_err();
    assert!(error.to_string().contains("names"), "{error}");
    assert_eq!(listed("d2 + 1"), "2 1/2, 3 1/2");
}

#[test]
fn classic_games_have_their_known_odds() {
    for (text, at_least, expected) in [
        ("count(draw(6, d49), <=6)", 6, "1/13983816"),
        ("matches(draw(5, d{1..13:4}))", 4, "1/4165"),
        ("beats(3d6, 2d6)", 2, "1445/3888"),
        ("rounds(d2, 3)", 3, "1/4"),
        (
            "def point(p) = match 2d6 { p: 1, 7: 0, else: point(p) }; \
             let r = 2d6; match r { {7, 11}: 1, {2, 3, 12}: 0, else: point(r) }",
            1,
            "244/495",
        ),
    ] {
        let chance = odds(text).chance(at_least..);
        assert!(chance.is_exact(), "{text}");
        assert_eq!(chance.fraction().to_string(), expected, "{text}");
    }
    for (text, mean) in [
        ("draw(13, d{0:36, 1..4:4})", "10/1"),
        ("let r = d6; highest_mean(r, d6)", "17/4"),
        ("let r = d6; lowest_mean(r, d6)", "11/4"),
        (
            "def down(n) = if n = 0 then d2 else 1 + down(n - 1); down(100000)",
            "200003/2",
        ),
    ] {
        assert_eq!(odds(text).exact_mean().unwrap().to_string(), mean, "{text}");
    }
}

#[test]
fn an_endless_game_keeps_its_rest_apart() {
    for (text, mean) in [
        (
            "def collect(seen) = if seen = 6 then 0 else 1 + collect(seen + (d6 > seen)); collect(0)",
            14.7,
        ),
        (
            "def wait(n) = if d6 = 6 then n else wait(n + 1); wait(1)",
            6.0,
        ),
        (
            "def split = if d6 = 6 then split + split else 1; split",
            1.25,
        ),
    ] {
        let odds = odds(text);
        assert!(odds.exact_mean().is_none(), "{text}");
        assert!((odds.mean() - mean).abs() < 1e-9, "{text}");
    }
}

#[test]
fn the_gallery_counts_the_hands_of_poker() {
    let hands = gallery_sheet("poker").rolls()[0].outcomes(&Budget::default());
    let hands = hands.unwrap();
    for (name, count) in [
        ("straight flush", 40.0),
        ("four of a kind", 624.0),
        ("full house", 3744.0),
        ("flush", 5108.0),
        ("straight", 10_200.0),
        ("three of a kind", 54_912.0),
        ("two pair", 123_552.0),
        ("pair", 1_098_240.0),
        ("high card", 1_302_540.0),
    ] {
        let chance = hands.chance(|hand| *hand == Outcome::Name(name.into()));
        assert_eq!(chance.to_f64(), count / 2_598_960.0, "{name}");
    }
}

/// One more throw gains 20/6 and risks a sixth of the total, so it pays below 20.
#[test]
fn the_best_play_of_pig_holds_at_twenty() {
    let mut pig = gallery_sheet("pig");
    pig.set_knob("hold_at", 20).unwrap();
    let mean = |roll: &Roll| roll.distribution(&Budget::default()).unwrap().exact_mean();
    assert_eq!(mean(&pig.rolls()[0]), mean(&pig.rolls()[1]));
}

#[test]
fn a_game_without_bounds_is_refused_within_its_budget() {
    let budget = || Budget::default().with_work_limit(200_000_000);
    for (text, name) in [
        (
            "def walk(n) = if n = 0 then 1 else walk(n + d{-1, 1}); walk(1)",
            "`walk`",
        ),
        ("def up(n) = if n = 0 then 1 else up(n + 1); up(1)", "`up`"),
        (
            "def grow = if d2 = 1 then grow + grow else 1; grow",
            "`grow`",
        ),
        ("(a: d1000, b: d1000, c: d1000)", ""),
    ] {
        let error = Roll::parse(text).unwrap().outcomes(&budget()).unwrap_err();
        assert!(
            matches!(error.kind(), ErrorKind::OverBudget | ErrorKind::TooLarge),
            "{text}: {error}"
        );
        assert!(error.to_string().contains(name), "{text}: {error}");
    }
}

#[test]
fn a_hopeless_game_is_refused_long_before_its_work_is_spent() {
    for text in [
        "rounds(d6, 100000000)",
        "def down(n) = if n = 0 then 0 else d1000 + down(n - 1); down(20000)",
        "100d{(a: 1), (b: 1), (c: 1), (e: 1), (f: 1), (g: 1)}",
    ] {
        // The watcher is asked each 250,000 operations or so, and this is a tenth of the limit.
        let reports_left = Cell::new(12_000);
        let budget = Budget::default().with_watcher(move |_| {
            reports_left.set(reports_left.get() - 1);
            match reports_left.get() {
                0 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
        let error = Roll::parse(text).unwrap().outcomes(&budget).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OverBudget, "{text}: {error}");
    }
}

/// By the rules alone, in floats: the chance that the first to strike wins.
fn duel_by_hand(hit_points: usize) -> f64 {
    // wins[me][foe]. Each blow deals 0 to 3, and a round of two misses is played again.
    let mut wins = vec![vec![0.0; hit_points + 1]; hit_points + 1];
    for me in 1..=hit_points {
        for foe in 1..=hit_points {
            let after = |dealt: usize, taken: usize| match (foe > dealt, me > taken) {
                (false, _) => 1.0,
                (true, false) => 0.0,
                (true, true) => wins[me - taken][foe - dealt],
            };
            let rounds = (1..16).map(|blows| after(blows / 4, blows % 4));
            wins[me][foe] = rounds.sum::<f64>() / 15.0;
        }
    }
    wins[hit_points][hit_points]
}

#[test]
fn a_round_that_rolls_twice_agrees_with_playing_it_whole() {
    let duel = "def duel(me, foe) = let left = foe - d{0..3}; if left <= 0 then 1 else \
                let mine = me - d{0..3}; if mine <= 0 then 0 else duel(mine, left); duel(25, 25)";
    let chance = odds(duel).chance(1..);
    assert!(chance.is_exact());
    assert!((chance.to_f64() - duel_by_hand(25)).abs() < 1e-12);
}

#[test]
fn a_pool_is_walked_once_for_each_size_and_not_for_each_state() {
    let sum = |pool: &str| format!("let n = d200; let m = d200; {pool} + n - m");
    let clamped = sum("beats((min(n, 3))d6, (min(m, 2))d6)");
    let budget = Budget::default().with_work_limit(200_000_000);
    let odds_of_clamped = Roll::parse(&clamped)
        .unwrap()
        .distribution(&budget)
        .unwrap();
    let mut mean = 0.0;
    for (first, first_ways) in [(1, 1.0), (2, 1.0), (3, 198.0)] {
        for (second, second_ways) in [(1, 1.0), (2, 199.0)] {
            let won = odds(&format!("beats({first}d6, {second}d6)")).mean();
            mean += won * first_ways * second_ways / 40_000.0;
        }
    }
    assert!((odds_of_clamped.mean() - mean).abs() < 1e-12);
}
