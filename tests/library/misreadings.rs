//! Text that would read as nobody means it, and pools that are joined.

use oddsmith::{Budget, ErrorKind, Roll, Sheet};

use crate::odds;

/// Each outcome with its chance, in lowest terms.
fn chances(text: &str) -> Vec<(i64, String)> {
    let odds = odds(text);
    let chance = |value| (value, odds.chance(value..=value).fraction().to_string());
    odds.outcomes().map(|(value, _)| chance(value)).collect()
}

fn offers(text: &str) -> Vec<String> {
    let error = Sheet::parse(text).expect_err(text);
    assert_eq!(error.kind(), ErrorKind::Ambiguous, "{text}: {error}");
    let offers = error.offers().iter();
    offers.map(|offer| offer.text().to_owned()).collect()
}

#[test]
fn joined_pools_have_all_their_members() {
    for (text, same) in [
        ("count(pool(3d6, 2d8), >=5)", "3d6cs>=5 + 2d8cs>=5"),
        ("pool(2d6, 2d8)kh2", "{d6, d6, d8, d8}kh2"),
        ("pool(2d6, d8, 4)dl1cs>=4", "{d6, d6, d8, 4}dl1cs>=4"),
        ("matches(pool(2d6, 3d6))", "matches(5d6)"),
        ("pool(2d6, pool(d8))", "2d6 + d8"),
        ("let p = 2d6; highest(pool(p, p), 2)", "2 * 2d6kh1"),
        ("beats(pool(2d6, d8), 2d6)", "beats({d6, d6, d8}, 2d6)"),
        (
            "let p = pool(2d{0, (a: 1)}, d{(a: 2), (b: 1)}); p.a",
            "2d{0,1} + d{0,2}",
        ),
        (r#"count(pool(2d{"a", "b"}, d{"a", "c"}), "a")"#, "3d{0,1}"),
        ("let pool = 3d6; highest(pool)", "3d6kh1"),
        ("def pool(n) = (n)d6; highest(pool(3))", "3d6kh1"),
    ] {
        assert_eq!(chances(text), chances(same), "{text}");
    }
}

#[test]
fn joined_pools_are_counted_one_by_one() {
    let roll = Roll::parse("count(only(pool(300d6, 300d8, 300d10), 2..), >=5)").unwrap();
    let odds = roll.distribution(&Budget::default().with_work_limit(100_000_000));
    assert_eq!(odds.unwrap().exact_mean().unwrap().to_string(), "430/1");
}

#[test]
fn joined_pools_are_kept_from_as_fast_as_a_group() {
    let mean = |text: &str| {
        let budget = Budget::default().with_work_limit(2_000_000_000);
        Roll::parse(text)
            .unwrap()
            .distribution(&budget)
            .unwrap()
            .exact_mean()
    };
    let group = ["d6, d8, d10"; 20].join(", ");
    assert_eq!(
        mean("pool(20d6, 20d8, 20d10)kh3"),
        mean(&format!("{{{group}}}kh3"))
    );
}

#[test]
fn the_first_offer_is_what_was_meant() {
    for (text, meant) in [
        ("count(3d6 + 2d8, >=5)", "count(pool(3d6, 2d8), >=5)"),
        ("highest(d6 + d8)", "highest(pool(d6, d8))"),
        (
            "let p = 2d4 + d8; run(p) + p",
            "let p = pool(2d4, d8); run(p) + p",
        ),
        (
            "let a = 2d6; let b = d8; nth(a + b, 2)",
            "let a = 2d6; let b = d8; nth(pool(a, b), 2)",
        ),
        (
            "def f(p) = matches(p); f(2d6 + d8)",
            "def f(p) = matches(p); f(pool(2d6, d8))",
        ),
        (
            "def f(a, b) = unique(a + b); f(2d6, d8)",
            "def f(a, b) = unique(pool(a, b)); f(2d6, d8)",
        ),
        (
            "def p = 2d6 + d8 # mixed\nhighest(p)",
            "def p = pool(2d6, d8) # mixed",
        ),
        (
            "lowest(if d2 = 1 then 2d6 + d4 else d6)",
            "lowest(if d2 = 1 then pool(2d6, d4) else d6)",
        ),
        (
            "beats(2d6 + d8, d6 + d4)",
            "beats(pool(2d6, d8), pool(d6, d4))",
        ),
        (
            "knob n = 1; only((n)d6 + d8, >3)",
            "knob n = 1; only(pool((n)d6, d8), >3)",
        ),
        ("count(5d6 + 1, >=5)", "count(repeat(5, d6 + 1), >=5)"),
        ("highest(4d6 + 2, 3)", "highest(4d6, 3) + 2"),
        ("2 * highest(4d6 - 1)", "2 * (highest(4d6) - 1)"),
        ("{2d6, 2d8}kh2", "pool(2d6, 2d8)kh2"),
        ("{2d6, d8}dl2", "pool(2d6, d8)dl2"),
        (
            "let a = 3d6; highest({a, d8}, 3)",
            "let a = 3d6; highest(pool(a, d8), 3)",
        ),
        ("lowest(d20, 10)", "min(d20, 10)"),
        ("highest(1d8 - 2, 1)", "max(1d8 - 2, 1)"),
        ("highest(2d6, 7)", "max(2d6, 7)"),
        ("let r = d20; Highest(r, 10)", "let r = d20; max(r, 10)"),
        (
            "def f(a, b) = highest(a, b); f(d20, d20)",
            "def f(a, b) = max(a, b); f(d20, d20)",
        ),
        ("d20 = 19 or 20", "d20 in {19, 20}"),
        ("d20 = 1 OR 19-20 or d4 = 1", "d20 in {1, 19..20} or d4 = 1"),
        ("knob c = 19; d20 = 20 or c", "knob c = 19; d20 in {20, c}"),
        (
            "d20 = 20 or c for c in 18..19",
            "d20 in {20, c} for c in 18..19",
        ),
        (
            "def f(r, a, b) = r = a or b; f(d20, 19, 20)",
            "def f(r, a, b) = r in {a, b}; f(d20, 19, 20)",
        ),
        (
            "let a = d6; let b = d6; a or b = 6",
            "let a = d6; let b = d6; a = 6 or b = 6",
        ),
        ("d20 = {19, 20}", "d20 in {19, 20}"),
        ("count(highest(5d6, 3), 6)", "count(5d6kh3, 6)"),
        (
            "let p = 5d6; matches(lowest(p, 3))",
            "let p = 5d6; matches(pool(p)kl3)",
        ),
        ("highest(2d6 + 3, 10)", "max(2d6 + 3, 10)"),
        (
            "def f(r) = highest(r, 10); f(d20)",
            "def f(r) = max(r, 10); f(d20)",
        ),
        ("d20 >= 19 or 1", "d20 in {19.., 1}"),
        ("d20 != 1 and 2", "not d20 in {1, 2}"),
        ("d20 = (19 or 20)", "d20 in {19, 20}"),
        ("d20 = 19-20", "d20 in 19..20"),
        ("count(5d6, 5 or 6)", "count(5d6, {5, 6})"),
        ("count(5d6, =5 and 6)", "count(5d6, ={5, 6})"),
        ("only(5d6, 5–6)", "only(5d6, 5..6)"),
        ("d{1,000, 2,000}", "d{1000, 2000}"),
        ("d{1,500, 2,500}", "d{1500, 2500}"),
        ("d{1:1,500, 2:3}", "d{1:1500, 2:3}"),
        ("d{1:0,5, 2:0,5}", "d{1:0.5, 2:0.5}"),
        ("d{1: 0,125, 2: 0,875 }", "d{1: 0.125, 2: 0.875 }"),
        ("d{1:1,5, 2}", "d{1:1.5, 2}"),
        (r#"d{"a":0,3, "b":0,7}"#, r#"d{"a":0.3, "b":0.7}"#),
        ("d{1..8:12,5 %}", "d{1..8:12.5 %}"),
        ("min(d6 * 500, 1,000)", "min(d6 * 500, 1000)"),
        ("d6 * 1000 in {1,000,2,000}", "d6 * 1000 in {1000,2000}"),
    ] {
        assert_eq!(
            offers(text).first().map(String::as_str),
            Some(meant),
            "{text}"
        );
    }
}

#[test]
fn no_offer_changes_what_the_members_are() {
    for text in [
        "lowest(3d6 + (if d2 = 1 then d8 else 0))",
        "def p(n) = if n = 0 then 0 else d6 + p(n - 1); lowest(p(4))",
        "count(5d6! + 1, >=5)",
        "let r = (a: 3d6, b: 2d8); highest(r.a)",
    ] {
        let offers = offers(text);
        assert!(
            offers.len() == 1 && offers[0].contains("repeat(1, "),
            "{offers:?}"
        );
    }
    for text in [
        "count(3d6, !={1, 2})",
        "5d6cs=5 or 6",
        "2d6ro1 or 2",
        "5d6cs(5 or 6)",
    ] {
        assert_eq!(offers(text), [""; 0], "{text}");
    }
}

#[test]
fn what_is_meant_as_written_is_read_so() {
    for (text, same) in [
        ("count(repeat(1, 2d6 + 3), >=10)", "2d6 + 3 >= 10"),
        ("highest(d20 + 5)", "d20 + 5"),
        ("pool(d6 + 1, d8)kh1", "max(d6 + 1, d8)"),
        ("{2d6, 2d8}kh1", "max(2d6, 2d8)"),
        ("{2d6, 2d8}kh(2)", "2d6 + 2d8"),
        ("highest(2d6, 3)", "2d6"),
        ("highest(1d6, 1)", "d6"),
        ("lowest(d20, (10))", "d20"),
        ("def top(p) = highest(p, 2); top(d6)", "d6"),
        ("knob n = 1; highest((n)d6, 2)", "d6"),
        ("knob lucky = 0; d20 = 20 or lucky", "d20 = 20"),
        ("count(5d6, 6-1)", "count(5d6, 5)"),
        ("count(5d6, ={5, 6})", "5d6cs>=5"),
        ("d{1,500}", "499 * d2 - 498"),
        ("d{100,200,300}", "d3 * 100"),
    ] {
        assert_eq!(chances(text), chances(same), "{text}");
    }
}

#[test]
fn a_for_passes_through_and_its_rolls_parse_again() {
    for text in [
        "highest((n)d6, 5) for n in 1..3",
        "let p = (n)d6; lowest(p, 2) for n in 1..3",
        "knob n = 2; def top = highest((n)d6, 2); top for n in 1..3",
        "knob k = 2; def top = highest(2d6, k); top for k in 4..6",
        "{2d6, 2d8}kh(k) for k in 1..3",
        "d20 = 20 or lucky for lucky in 0..1",
        "count(3d6, n - 3) + (d6 = n - 3) for n in 1..4",
    ] {
        for roll in Sheet::parse(text).expect(text).rolls() {
            let mean = roll.distribution(&Budget::default()).unwrap().exact_mean();
            assert_eq!(odds(&roll.to_string()).exact_mean(), mean, "{roll}");
        }
    }
}

#[test]
fn bullets_are_no_signs() {
    for list in [
        "- 2d6\n- Axe: d12\n- -d4",
        "Weapons:\r\n  – 2d6\r\n  – Axe: d12\r\n  – -d4\r\n  –\r\n",
        "* 2d6\n\n• Axe: d12\n-d4",
    ] {
        let sheet = Sheet::parse(list).expect(list);
        let rolls = sheet.rolls().iter();
        let rolls =
            Vec::from_iter(rolls.map(|roll| (roll.label(), roll.to_string(), roll.notes().len())));
        let expected = [(None, "2d6"), (Some("Axe"), "d12"), (None, "-d4")];
        assert_eq!(
            rolls,
            expected.map(|(label, text)| (label, text.to_owned(), 0)),
            "{list}"
        );
    }
    let error = Roll::parse("- 2d6").unwrap_err();
    assert_eq!(
        Vec::from_iter(error.offers().iter().map(|offer| offer.text())),
        ["2d6", "-2d6"]
    );
    assert_eq!(offers("Bane:\n  - d4 + d20\nBless:\n  d4 + d20").len(), 2);
    assert_eq!(offers("knob n = 1\n- n + d20 # Bane").len(), 2);
    let error = Roll::parse("Weapons:\n- 2d6\n- d8").unwrap_err();
    assert!(error.to_string().contains("several rolls"), "{error}");
    assert_eq!(chances("def w = 2d6\n  - d4\nw"), chances("2d6 - d4"));
    assert_eq!(
        Sheet::parse("2d6\n- d4").unwrap().rolls()[1].notes().len(),
        1
    );
}
