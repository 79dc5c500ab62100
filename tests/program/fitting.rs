//! `want`, `--fit`, and sweeps of two knobs.

use serde_json::json;

use crate::{json, printed, refused};

fn gap(roll: &str) -> f64 {
    json(&format!("'{roll}'"))["rolls"][0]["want"]["gap"]
        .as_f64()
        .unwrap()
}

#[test]
fn each_form_has_its_gap() {
    for (roll, expected) in [
        ("d20 >= 11 want 65%", 0.15),
        ("d20 >= 11 WANT 0.65", 0.15),
        ("d20 >= 11 want d4 = 1", 0.25),
        ("d4 want { 1: 1/4, 3..: 20% }", 0.3),
        ("d4 want { 2..: 75%, 4..: 50% }", 0.25),
        ("d4 want { 1: 25%, else: 70% }", 0.05),
        ("knob t = 3; d4 want { t..: 60% }", 0.1),
        (r#"d{"a", "b":3} want { "A": 50% }"#, 0.25),
        (r#"d{"a", "b":3} want d{"b":2, "a":3}"#, 0.35),
        (r#"d{"c", "a":2, "b"} want { "A"..: 90% }"#, 0.15),
        (r#"d{"c", "a", "b":2} want { .."a": 90% }"#, 0.4),
        (
            r#"d{"c", "a", "b":2} want { "c".."a": 60%, else: 40% }"#,
            0.1,
        ),
        (r#"d{"c", "a", "b":2} want { "b" .. "a": 70% }"#, 0.05),
        ("d{2, 6} want { mean: 5, sd: 2 }", 0.2),
        ("d{2, 6} want { mean: -4 }", 2.0),
        ("d{2, 6} want { Mean: 4, SD: 0 }", 2.0),
        ("2d2 want d4", 0.25),
        ("d4 + 10 want d4", 1.0),
    ] {
        assert!(
            (gap(roll) - expected).abs() < 1e-12,
            "{roll}: {}",
            gap(roll)
        );
    }
}

#[test]
fn want_changes_no_odds_and_is_not_reserved() {
    let outcomes = |roll: &str| json(&format!("'{roll}'"))["rolls"][0]["outcomes"].clone();
    for roll in [
        "d6 + 2 want d20",
        "let want = 2; d6 + want",
        "What I want: d6 + 2",
        "knob want = 2; d6 + want want d4",
    ] {
        assert_eq!(outcomes(roll), outcomes("d6 + 2"), "{roll}");
    }
}

#[test]
fn bad_input_names_its_cause() {
    let knob = "knob a = 1 in 1..3;";
    for (arguments, cause) in [
        ("3d6 --fit".to_owned(), "no roll has a `want`"),
        (
            "'knob a = 1; d6 + a want d8' --fit".to_owned(),
            "no knob has an `in`",
        ),
        (
            "'knob a = 1; d6 + a want d8' --fit=a".to_owned(),
            "`a` has no `in`",
        ),
        (
            format!("'{knob} d6 + a want d8' --fit=b"),
            "there is no knob `b`",
        ),
        (
            format!("'{knob} d6 / (a - a) want d8' --fit"),
            "divide by zero; every setting is an error",
        ),
        (
            format!("'{knob} d6 + k want d8 for k in 1..a' --fit"),
            "a `for` uses `a`",
        ),
        (
            format!("'{knob} knob b = 1 in 1..999999; d6 + a + b want d8' --fit"),
            "at most a million settings",
        ),
        (
            r#"'d{"a", "b"} want { "c": 10% }'"#.to_owned(),
            r#"never gives "c"; it can give "a", "b""#,
        ),
        (
            r#"'d{"a", "b"} want d6'"#.to_owned(),
            "this roll gives names",
        ),
        (
            r#"'d{"a", "b"} want { mean: 1 }'"#.to_owned(),
            "names have no mean",
        ),
        (
            "'d6 want { 1: 60%, 2..: 50% }'".to_owned(),
            "these chances make 110%",
        ),
        (
            r#"'d{"a b", "c"} want { a b: 10% }'"#.to_owned(),
            r#"want { "a b": 10% }"#,
        ),
        (
            r#"'d{"a", "b"} want 15% a, 85% b'"#.to_owned(),
            r#"as in `want { "a": 65% }`"#,
        ),
        (
            r#"'d{"a", "b"} want { b..: 10% }'"#.to_owned(),
            r#"want { "b"..: 10% }"#,
        ),
        (
            r#"'d{"a", "b"} want { .."c": 10% }'"#.to_owned(),
            r#"never gives "c""#,
        ),
        ("'d6 > 3 want at least 65%'".to_owned(), "as in `want 65%`"),
        (
            format!("'{knob} knob f = 6; adf want d8'"),
            "(a)d(f) want d8",
        ),
        (
            "'match d100 { ..85: 0, 86-00: 1, else: 2 }'".to_owned(),
            "86..100: 1",
        ),
        (
            "'match d100 { ..85: 0, 86..00: 1 }'".to_owned(),
            "86..100: 1",
        ),
        ("'d100 in {01, 00}'".to_owned(), "d100 in {01, 100}"),
        ("'d6 > 3 want 120%'".to_owned(), "over 100%"),
        ("'d6 > 3 want 65'".to_owned(), "65%"),
        ("'d6 want 30%'".to_owned(), "not true or false"),
        ("'d6 want { 1: 5%, 1: 6% }'".to_owned(), "wanted twice"),
        ("'(a: d6) want d6'".to_owned(), "gives records"),
        (
            "'d6 + a' --sweep a=1,2 --sweep a=3".to_owned(),
            "gives `a` twice",
        ),
    ] {
        let message = refused(&arguments, b"");
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn a_small_wanted_figure_does_not_read_as_zero() {
    let output = printed("'d100000 = 1 want 0.0012%' --summary");
    assert!(output.contains(" 0.0012% "), "{output}");
}

#[test]
fn a_knob_that_a_for_has_taken_is_named() {
    let message = refused(
        "'knob a = 1 in 1..3; d6 + a want d8' --for a=1,2 --fit",
        b"",
    );
    assert!(message.contains("`a` is set by a `for`"), "{message}");
}

#[test]
fn equal_gaps_read_the_same() {
    let found = printed("'knob b = 6 in 6..7; 2d8 + b want d20 + 5' --fit");
    assert_eq!(found.matches("20.63%").count(), 2, "{found}");
}

#[test]
fn the_search_of_the_gallery_finds_3d8() {
    let fit = json("--example wanted --fit")["fit"].take();
    assert_eq!((&fit["tried"], &fit["skipped"]), (&json!(9576), &json!(0)));
    assert_eq!(fit["best"].as_array().unwrap().len(), 10);
    assert_eq!(
        fit["best"][0]["settings"],
        json!({"n": 3, "f": 8, "low": 10, "high": 16})
    );
    // 84 of the 512 throws are below 10.
    assert_eq!(fit["best"][0]["gap"], json!(0.2 - 84.0 / 512.0));
}

#[test]
fn named_knobs_are_searched_and_the_others_stay() {
    for flags in ["--fit=low,high", "--fit low,high", "--fit HIGH,low"] {
        let fit = json(&format!("--example wanted --set n=3 --set f=8 {flags}"))["fit"].take();
        assert_eq!(fit["tried"], json!(19 * 28));
        assert_eq!(fit["best"][0]["settings"], json!({"low": 10, "high": 16}));
    }
}

#[test]
fn a_range_may_follow_an_earlier_knob() {
    // Three of the ten sums from 2 to 11, in order.
    assert_eq!(
        json("--example d100-table --fit")["fit"]["tried"],
        json!(120)
    );
}

#[test]
fn settings_that_the_sheet_refuses_are_skipped() {
    for (knobs, roll, flag, tried, skipped, best) in [
        (
            "a = 1 in 1..10; knob b = 3 in a..5",
            "d6 + a + b",
            "=a",
            10,
            5,
            5,
        ),
        (
            "a = 1 in 0..3; knob b = 3 in 1..6/a",
            "d6 - a",
            "=a",
            4,
            1,
            1,
        ),
        ("a = 1 in 0..2; knob b = 3 in 1..6/a", "d6 - a", "", 9, 0, 1),
        (
            "a = 1 in 1..3; knob b = 1 in {1, a..2}",
            "d6 + a",
            "",
            5,
            1,
            2,
        ),
        ("a = true in 0..3", "d6 + 2 * a", "", 4, 2, 1),
        ("a = 4 in 1..9", "13 (2d8 + a)", "", 9, 8, 4),
        ("a = 4 in 1..9", "13 (2d8 + a) plus 3 (1d6)", "", 9, 8, 4),
    ] {
        let sheet = format!("'knob {knobs}; {roll} want {{mean: 20}}'");
        let fit = json(&format!("{sheet} --fit{flag}"))["fit"].take();
        assert_eq!(
            [&fit["tried"], &fit["skipped"]],
            [tried, skipped],
            "{sheet}"
        );
        let found = &fit["best"][0]["settings"]["a"];
        assert_eq!(
            found.as_i64().or(found.as_bool().map(i64::from)),
            Some(best),
            "{sheet}"
        );
    }
}

#[test]
fn a_for_may_not_use_the_searched_knob_of_its_own_name() {
    let sheet = "'knob n = 2 in 1..3\nA: d6 + n want {mean: 6}\nB: d(n) for n in 2..n'";
    assert!(refused(&format!("{sheet} --fit"), b"").contains("a `for` uses `n`"));
}

#[test]
fn a_search_prints_in_every_format() {
    let search = "'knob t = 1 in 0..2; Hit: d4 / t >= 2 want 75%' --fit";
    assert_eq!(
        printed(&format!("{search} --format csv")),
        "t,gap,Hit: true\n1,0.0,0.75\n2,0.5,0.25\n"
    );
    for format in ["table", "markdown", "svg"] {
        let output = printed(&format!("{search} --format {format}"));
        assert!(
            output.contains("3 settings, 1 skipped as an error"),
            "{output}"
        );
        assert!(output.contains("50.00%"), "{output}");
    }
}

const GRID: &str = "'A: d4 + bonus >= dc vs B: 3 >= dc' --sweep bonus=0,1 --sweep dc=3..5";

#[test]
fn the_first_knob_of_a_grid_is_the_outer_index() {
    let grid = json(GRID)["grid"].take();
    assert_eq!(grid["knobs"], json!(["bonus", "dc"]));
    assert_eq!(grid["settings"], json!([[0, 1], [3, 4, 5]]));
    assert_eq!(
        grid["rolls"][0]["mean"],
        json!([[0.5, 0.25, 0.0], [0.75, 0.5, 0.25]])
    );
    let csv = printed(&format!("{GRID} --format csv"));
    assert!(csv.starts_with("label,knob,setting,mean,std_dev,probability,exact,knob2,setting2\nA,bonus,0,0.5,0.5,,,dc,3\n"));
    assert_eq!(csv.lines().count(), 1 + 2 * 6);
}

#[test]
fn several_rolls_get_a_map_of_the_one_that_leads() {
    let last_rows = |flags: &str| {
        let output = printed(&format!("{GRID} {flags}"));
        let words = output
            .lines()
            .rev()
            .take(2)
            .map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
        Vec::from_iter(words)
    };
    assert_eq!(last_rows(""), ["1 B A A", "0 B A tie"]);
    assert_eq!(last_rows("--lowest"), ["1 A B B", "0 A B tie"]);
}

#[test]
fn rolls_that_differ_only_by_a_for_get_no_verdict() {
    let sweep = |rolls: &str| printed(&format!("'{rolls}' --sweep t=1..3"));
    assert!(sweep("A: d6 + t vs B: d8 + t").contains("B is highest"));
    let of_one_roll = sweep("A: d(f) + t for f in {6, 8}");
    assert!(
        !of_one_roll.contains("highest") && !of_one_roll.contains('*'),
        "{of_one_roll}"
    );
}

#[test]
fn a_range_of_names_says_which_it_took() {
    let range = "--example degrees --sum 'Failure..SUCCESS'";
    let chance = json(range)["rolls"][2]["chance"].take();
    assert_eq!(
        (&chance["names"], &chance["fraction"]),
        (&json!(["failure", "success"]), &json!("9/10"))
    );
    assert!(printed(range).contains("failure or success"));
    assert!(printed(&format!("{range} --format csv")).contains(",failure,success,18,20,"));
    assert!(refused("--example degrees --sum 'win..'", b"").contains(r#"no outcome "win""#));
}
