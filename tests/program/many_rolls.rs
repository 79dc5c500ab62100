//! `--summary`, `--sweep`, and the tables of many rolls.

use serde_json::json;

use crate::{json, printed, refused};

const SHEET: &str = "'knob t = 2 in 1..3; Double: 2 * t vs Plus: t + d3'";

#[test]
fn a_summary_and_a_sweep_in_every_format() {
    for format in ["table", "csv", "json", "markdown", "svg"] {
        let outputs = ["--summary", "--sweep t", "--sweep t=3,1 --sum 4.."]
            .map(|flags| printed(&format!("{SHEET} {flags} --format {format}")));
        insta::assert_snapshot!(format, outputs.join("\n"));
    }
}

#[test]
fn a_sweep_has_the_figures_of_the_rolls_at_each_setting() {
    let sheet = "'knob ac = 15; A: (d20 >= ac) * 2d6!\nB: (2d20kh1 >= ac) * d8 + n for n in 1..2'";
    let sweep = &json(&format!("{sheet} --sweep ac=12..20 --sum 6.."))["sweep"];
    assert_eq!(sweep["knob"], "ac");
    assert_eq!(sweep["settings"], json!(Vec::from_iter(12..=20)));
    for (index, setting) in (12..=20).enumerate() {
        let one_by_one = json(&format!("{sheet} --set ac={setting} --sum 6.."));
        for (column, roll) in one_by_one["rolls"].as_array().unwrap().iter().enumerate() {
            let swept = &sweep["rolls"][column];
            assert_eq!(swept["label"], roll["label"]);
            assert_eq!(swept["mean"][index], roll["mean"]);
            assert_eq!(swept["std_dev"][index], roll["std_dev"]);
            assert_eq!(swept["probability"][index], roll["chance"]["probability"]);
        }
    }
}

#[test]
fn the_values_of_a_sweep_may_come_from_the_knob_the_flag_or_a_for() {
    let expected = printed(&format!("{SHEET} --sweep t --format csv"));
    for flags in ["--sweep 'T = 3, 1..2, 3'", "--for t=1..3 --sweep t"] {
        assert_eq!(printed(&format!("{SHEET} {flags} --format csv")), expected);
    }
    assert!(printed("'(n)d6' --sweep n=1..2 --format csv").contains("\n(n)d6,n,2,7.0,"));
}

#[test]
fn the_best_is_found_exactly_unless_an_unresolved_rest_could_decide_it() {
    let nearly_equal = "'A: t + (30d6 = 180) vs B: t' --sweep t=1000";
    assert!(printed(nearly_equal).ends_with("A is highest for t 1000\n"));
    let equal = "'A: d6! + d6! + t vs B: 2d6! + t vs C: t' --sweep t=0";
    assert!(printed(equal).ends_with("A and B tie for t 0\n"));
    assert!(!printed("'d6! + t vs d8! + t' --sweep t=0 --sum 500..").contains("tie"));
}

#[test]
fn the_sentence_names_the_longest_leads_however_many_ties_come_first() {
    let rolls = |count, roll: fn(i32) -> String| Vec::from_iter((1..=count).map(roll)).join(" vs ");
    let capped = rolls(14, |b| format!("B{b}: d20 + {b} >= ac"));
    let capped = printed(&format!("'{capped}' --sweep ac=5..25"));
    let expected = "Several rolls tie for ac 5–13, B13 and B14 tie for 14, \
                    and B14 is highest for 15–25\n";
    assert!(capped.ends_with(expected), "{capped}");
    let changing = rolls(9, |n| format!("N{n}: 0 - abs({n} - t)"));
    let changing = printed(&format!("'{changing}' --sweep t=1..20"));
    assert!(
        changing.ends_with("N9 for 9–20, and others elsewhere\n"),
        "{changing}"
    );
}

#[test]
fn a_sweep_that_cannot_be_made_says_why() {
    let cases = [
        ("'knob t = 1; t' --sweep t", "--sweep t=1..10"),
        ("d6 --sweep t=1..2", "no roll uses the `t` of --sweep"),
        ("t --sweep t=1..2 --for t=3", "both --for and --sweep"),
        ("t --sweep t=1..1001", "at most 1000"),
        (
            "'knob t = 1 in 1..1000000000000; t' --sweep t",
            "at most 1000",
        ),
        (
            "'t + n for n in 1..101' --sweep t=1..1000",
            "at most 100000 cells",
        ),
        (
            "'knob t = 1 in -1..1; 6 / t' --sweep t",
            "This is with t=0.",
        ),
        (
            "'knob t = 1 in 1..2; n for n in 1..t' --sweep t",
            "changes which rolls there are",
        ),
        ("'d(1000000000 * t)' --sweep t=1..1000", "too large"),
    ];
    for (arguments, cause) in cases {
        let message = refused(arguments, b"");
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn labels_stay_text_in_a_sweep_and_in_a_summary() {
    let rolls = "'knob t = 1 in 1..2\nt # =A1|<b>\n0 # *x*'";
    for flag in ["--sweep t", "--summary"] {
        let output = |format: &str| printed(&format!("{rolls} {flag} --format {format}"));
        assert!(output("csv").contains("\n'=A1|<b>,"));
        assert!(output("markdown").contains(r"| =A1\|&lt;b> |"));
        assert!(output("svg").contains(">=A1|&lt;b&gt;<"));
    }
}

#[test]
fn the_percentage_comes_before_a_long_fraction_and_after_a_short_name() {
    let line = printed(&format!("'{}50d6' --sum 200..", "0 + ".repeat(50)));
    assert!(line.find("2.11%").unwrap() < 70, "{line}");
}

#[test]
fn the_table_of_many_rolls_starts_with_their_summary() {
    let rolls = "--for n=1..4 '(n)d6'";
    assert!(printed(rolls).starts_with(&printed(&format!("{rolls} --summary"))));
}

#[test]
fn the_size_of_markdown_follows_its_content() {
    let size = |rolls| {
        printed(&format!(
            "--for n=1..{rolls} 'd20 + 20 * n' --format markdown"
        ))
        .len()
    };
    assert!(size(1000) < 12 * size(100));
}
