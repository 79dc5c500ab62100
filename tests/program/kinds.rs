//! Names and records, on their own and beside numbers, with every flag and in every format.

use serde_json::{Value, json as value};

use crate::{command, finish, json, printed, refused};

const MIXED: &str = r#"'knob n = 1 in 1..2; Move: d{"hit":(n), "miss", "10"} vs Die: (n)d2 vs Card: (rank: (n)d2, suit: d{"red", "black":2})'"#;
const CARD: &str = r#"'(rank: d4, suit: d{"red", "a, b":3}, back: d2)'"#;

/// The `fraction` of each roll's `chance`.
fn fractions(arguments: &str) -> Value {
    let report = json(arguments);
    let rolls = report["rolls"].as_array().unwrap().iter();
    rolls
        .map(|roll| roll["chance"]["fraction"].clone())
        .collect()
}

#[test]
fn a_mixed_sheet_in_each_format() {
    for format in ["table", "csv", "json", "markdown", "svg"] {
        let mut text = String::new();
        for flags in ["", "--summary", "--sum hit", "--sweep n"] {
            if flags.is_empty() || !["json", "svg"].contains(&format) {
                text += &format!(
                    "$ {flags}\n{}\n",
                    printed(&format!("{MIXED} --format {format} {flags}"))
                );
            }
        }
        insta::assert_snapshot!(format, text);
    }
}

#[test]
fn what_needs_an_order_is_null() {
    let report = json(MIXED);
    let [names, _, records] = &report["rolls"].as_array().unwrap()[..] else {
        panic!("{report}")
    };
    assert_eq!(names["outcomes"][2]["value"], "10");
    assert_eq!(
        records["outcomes"][0]["value"],
        value!({"rank": 1, "suit": "red"})
    );
    for roll in [names, records] {
        for field in [
            "min",
            "max",
            "median",
            "mean",
            "std_dev",
            "mean_exact",
            "variance_exact",
        ] {
            assert_eq!(roll.get(field), Some(&Value::Null), "{field}");
        }
        assert_eq!(roll["outcomes"][0].get("at_least"), Some(&Value::Null));
    }
}

#[test]
fn a_sum_means_what_it_can_to_each_roll() {
    assert_eq!(
        fractions(&format!("{MIXED} --sum ' \"HIT\" '")),
        value!(["1/3", null, null])
    );
    assert_eq!(
        fractions(&format!("{MIXED} --sum 10")),
        value!(["1/3", "0/1", null])
    );
    assert_eq!(
        fractions(&format!("{MIXED} --sum 2..")),
        value!([null, "1/2", null])
    );
    assert_eq!(
        fractions(&format!("{MIXED} --sum 'suit: Black'")),
        value!([null, null, "2/3"])
    );
    assert_eq!(
        fractions(r#"'d{"a", "b"} vs d{"b", "c"}' --sum c"#),
        value!(["0/1", "1/2"])
    );
}

#[test]
fn a_sum_of_records_fixes_the_fields_that_it_names() {
    let cases = [
        (r#"--sum '(rank: 2, suit: "a, b", back: 1)'"#, "3/32"),
        ("--sum 'Rank: 2.., suit = red'", "3/16"),
        ("--field rank --sum ..3", "3/4"),
    ];
    for (flags, fraction) in cases {
        assert_eq!(
            fractions(&format!("{CARD} {flags}")),
            value!([fraction]),
            "{flags}"
        );
    }
}

#[test]
fn what_does_not_apply_is_refused_with_the_reason() {
    let names = r#"'d{"hit", "miss"}'"#;
    let cases = [
        (names, "--sum crit", r#"the names are "hit", "miss""#),
        (names, "--sum 0", r#"there is no outcome "0""#),
        (names, "--sum hit --list", "plain sum of dice"),
        (names, "--method recursion", "plain sum of like dice"),
        (names, "--field a", "--field is for records"),
        (CARD, "--sum 3", "write a record such as"),
        (CARD, "--sum 'colour: 1'", "the fields are rank, suit, back"),
        (CARD, "--sum 'suit: blue'", r#"the names are "red", "a, b""#),
        (CARD, "--sum 'rank: 1, rank: 2'", "given twice"),
        (CARD, "--field rank,rank", "two different ones"),
        (CARD, "--field colour", "the fields are rank, suit, back"),
    ];
    for (roll, flags, expected) in cases {
        let message = refused(&format!("{roll} {flags}"), b"");
        assert!(message.contains(expected), "{flags}: {message}");
    }
}

#[test]
fn only_numbers_meet_in_a_contest() {
    let run = finish(
        &mut command(r#"'d{"a", "b"} vs d4 vs (x: d2) vs d2' --format json"#),
        b"",
    );
    assert!(run.err.contains("only numbers win"), "{}", run.err);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    let contest =
        value!({"first": 1, "second": 3, "win": "5/8", "tie": "1/4", "lose": "1/8", "exact": true});
    assert_eq!(report["versus"], value!([contest]));
}

#[test]
fn a_sweep_has_an_entry_for_each_name_and_field_or_for_the_sum() {
    let sweep = &json(&format!("{MIXED} --sweep n"))["sweep"]["rolls"];
    assert_eq!(sweep[1]["value"], "hit");
    assert_eq!(sweep[1]["probability"][1], 0.5);
    assert_eq!(sweep[1]["mean"], value!([null, null]));
    assert_eq!(
        (&sweep[4]["field"], &sweep[4]["mean"]),
        (&value!("rank"), &value!([1.5, 3.0]))
    );

    let sweep = &json(&format!("{MIXED} --sweep n --sum 'rank: 2'"))["sweep"]["rolls"];
    assert_eq!(sweep.as_array().unwrap().len(), 1);
    assert_eq!(sweep[0]["probability"], value!([0.5, 0.25]));
}

#[test]
fn a_sample_is_a_name_or_a_record() {
    let samples = printed(r#"'d{"weak hit"} vs (a: -1, b: "x")' --sample 2"#);
    assert_eq!(samples, "weak hit\t(a: -1, b: \"x\")\n".repeat(2));
}

#[test]
fn names_stay_text_in_every_format() {
    let name = "=1+<b>*x*|&";
    let rolls = format!(
        r#"'knob n = 1 in 1..2; A: d{{"{name}":(n), "-"}} vs B: (total: -d2, y: "{name}")'"#
    );
    for flags in ["", "--summary", "--sweep n", &format!("--sum '{name}'")] {
        let output = |format: &str| printed(&format!("{rolls} {flags} --format {format}"));
        assert!(!output("csv").contains(",="), "{flags}");
        for format in ["markdown", "svg"] {
            let text = output(format);
            assert!(
                !text.contains("<b>") && text.contains("&lt;b"),
                "{flags}: {text}"
            );
        }
        assert!(!output("markdown").contains("*x*"), "{flags}");
    }
    let csv = printed(&format!("{rolls} --format csv"));
    assert!(
        csv.contains("exact,value.total,y\n") && csv.contains(",-2,'=1+"),
        "{csv}"
    );
}

#[test]
fn markdown_ends_names_and_grids_with_the_unresolved_rest() {
    let last_line = |rolls: &str, format: &str| {
        let text = printed(&format!("'{rolls}' --format {format}"));
        text.lines().last().unwrap().to_owned()
    };
    let endless = r#"match d6! mod 2 { 0: "even", else: "odd" }"#;
    let plain = r#"d{"even", "odd"}"#;
    assert!(last_line(endless, "markdown").starts_with("| rest |"));
    assert_eq!(
        last_line(&format!("{endless} vs {plain}"), "markdown"),
        "| rest | <1e-10% |  |"
    );
    assert!(last_line(&format!("{plain} vs {plain}"), "markdown").starts_with("| odd |"));
    for format in ["table", "markdown"] {
        let rest = "rest <1e-10%, unresolved";
        assert_eq!(last_line("(a: d6! mod 2, b: d2)", format), rest);
        assert!(last_line("(a: d6, b: d2)", format).contains("any"));
    }
}

#[test]
fn a_field_that_is_true_or_false_has_a_chance_and_no_mean() {
    let sweep = |roll: &str| {
        printed(&format!(
            "'knob n = 1 in 1..2; {roll}' --sweep n --field won"
        ))
    };
    for roll in [
        "(won: d4 > n, turns: d6)",
        "let hit = d4 > n; (won: hit) + (turns: 1)",
        "def end(x) = (won: x); if d4 > n then end(true) else (turns: 2)",
    ] {
        let text = sweep(roll);
        assert!(text.contains("Chance that won is true"), "{text}");
        assert!(text.contains("75.00%") && text.contains("50.00%"), "{text}");
    }
    // Once it is added up, negated or multiplied, it is a count.
    for roll in [
        "repeat(n, (won: d4 > 1))",
        "(won: d4 > n) + (won: true)",
        "n * (won: d4 > 1)",
        "-(won: d4 > n)",
        "(turns: 1) - (won: d4 > n)",
        "if d4 > n then (won: true) else (won: 2)",
    ] {
        assert!(sweep(roll).contains("Mean of won"), "{roll}");
    }
    let summary = printed("'(won: d4 > 1, turns: d6)' --summary");
    assert!(
        summary.contains("won true 75.00%   mean turns 3.5"),
        "{summary}"
    );
}
