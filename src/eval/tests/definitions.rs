//! Knobs and definitions against brute force, and the work that calls take.

use proptest::prelude::*;

use super::{brute_force, chances, evaluated, parsed, random_sheets, work};
use crate::eval::Cache;
use crate::testing::seeded;
use crate::{Budget, Roll, Sheet};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn calls_agree_with_brute_force(text in random_sheets::sheet(false)) {
        let roll = parsed(&text)?;
        let found = evaluated(&roll, 0)?;
        prop_assert_eq!(found.as_ref().map(chances), brute_force::chances(&roll, 0));
    }

    #[test]
    fn the_canonical_form_holds_all_that_the_roll_uses(text in random_sheets::sheet(false)) {
        let roll = parsed(&text)?;
        let again = Roll::parse(&roll.to_string())?;
        let first = evaluated(&roll, 0)?;
        let second = evaluated(&again, 0)?;
        prop_assert_eq!(first.as_ref().map(chances), second.as_ref().map(chances));
    }

    #[test]
    fn a_knob_turned_through_the_cache_gives_a_fresh_result(text in random_sheets::sheet(false)) {
        parsed(&text)?;
        let mut sheet = Sheet::parse(&text)?;
        let mut cache = Cache::for_batch();
        for value in [1, 2, 0, 1] {
            sheet.set_knob("n", value)?;
            let roll = &sheet.rolls()[0];
            let fresh = evaluated(roll, 0)?;
            let cached = roll.distribution_with(&mut cache, &Budget::default()).ok();
            prop_assert_eq!(cached.as_ref().map(chances), fresh.as_ref().map(chances));
        }
    }
}

/// `links` definitions, each of which has this body, with `f` for the one before it.
fn chain(head: &str, first: &str, body: &str, links: usize, roll: &str) -> String {
    let mut text = format!("def f0{head} = {first};");
    for link in 1..=links {
        let body = body.replace('f', &format!("f{}", link - 1));
        text += &format!("def f{link}{head} = {body};");
    }
    text + &roll.replace('f', &format!("f{links}"))
}

/// Written out, each of these would double with every link.
#[test]
fn a_call_is_computed_once_for_each_set_of_arguments() {
    for (head, first, body, roll) in [
        ("", "let r = d2; r * r", "match d2 { 1: f, 2: 1 - f }", "f"),
        ("", "3d6", "match d2 { 1: f, 2: f }", "highest(f)"),
        ("(x)", "x", "(f(x) + f(x)) mod 7", "f(d6)"),
        ("(x)", "x", "(f(x + 1) + f(x + 2)) mod 7", "f(0)"),
        ("(x)", "x", "(f(x + 1) + f(x + 2)) mod 7", "f(d6)"),
        (
            "(x)",
            "x",
            "match d2 { 1: f(x + d2), 2: f(x - d2) }",
            "f(0)",
        ),
        (
            "(fresh x)",
            "x",
            "match d2 { 1: f(x), 2: 1 - f(x) }",
            "let r = d6; f(r + d2)",
        ),
    ] {
        let short = work(&chain(head, first, body, 20, roll));
        let long = work(&chain(head, first, body, 40, roll));
        assert!(long < 20.0 * short, "{body}: {short} and then {long}");
    }
}

#[test]
fn many_random_arguments_are_not_all_tried_together() {
    let called = work("def add(a, b, c, e, g) = a + b + c + e + g; add(d20, d20, d20, d20, d20)");
    assert!(called < 5.0 * work("d20 + d20 + d20 + d20 + d20"));
}

#[test]
fn a_pool_that_is_passed_is_asked_and_never_listed() {
    let written_out = work("let p = 30d10; highest(p) - lowest(p)");
    for text in [
        "def spread(p) = highest(p) - lowest(p); spread(30d10)",
        "def spread(p) = highest(p) - lowest(p); let p = 30d10; spread(p)",
        "def dice(n) = if n > 0 then (n)d10 else 2d10kl1; let p = dice(30); highest(p) - lowest(p)",
        "def dice = match d2 { 1: 30d10, 2: 3d6 }; highest(dice)",
        "def hit = if d2 = 1 then 30d10 else 0; def half(x) = x / 2; let dmg = hit; half(dmg)",
    ] {
        assert!(work(text) < 2.0 * written_out, "{text}");
    }
}

#[test]
fn a_chain_of_ten_thousand_definitions_needs_no_large_stack() {
    let roll = Roll::parse(&chain("(x)", "x", "f(x) + 1", 10_000, "f(d6)")).unwrap();
    let odds = roll.distribution(&Budget::default()).unwrap();
    assert_eq!((odds.min(), odds.max()), (Some(10_001), Some(10_006)));
}
