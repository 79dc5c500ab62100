//! Flags, formats, files and pipes.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::{command, finish, json, printed, refused};

#[test]
fn every_format_for_one_roll_and_for_several() {
    for format in ["table", "csv", "json", "markdown", "svg"] {
        let outputs = [
            "d3",
            "A: 2d2 vs d3 --view at-least",
            "--for n=1..2 '(n)d2' --sum 2..",
        ]
        .map(|rolls| printed(&format!("{rolls} --format {format}")));
        insta::assert_snapshot!(format, outputs.join("\n"));
    }
}

#[test]
fn flags_and_words_mean_the_same_wherever_they_stand() {
    let equivalent = [
        ("", "3d6"),
        ("-n 2 -f 4", "2d4"),
        ("--dice 3 --faces 3 --min -1", "'3d{-1..1}'"),
        ("2d6 -1 --sum -2..2", "--sum=-2..2 -- '2d6 - 1'"),
        ("--format CSV d20 -1d4 -d6", "'d20 - d4 - d6' --format csv"),
        ("5d6 --method recursion", "5d6"),
        (
            "-n 4 --min -2 --method two-arrays --format json",
            "-n 4 --min -2 --format json",
        ),
        (
            "4dF --method odometer --format csv",
            "4dF --method auto --format csv",
        ),
    ];
    for (first, second) in equivalent {
        assert_eq!(printed(first), printed(second), "{first}");
    }
}

#[test]
fn a_sweep_computes_what_its_rolls_share_once() {
    // A thousand of these pools would be far past the work limit.
    let lines = printed("--for t=3001..4000 '300d20kh150 >= t' --sum 1");
    assert_eq!(lines.lines().count(), 1000);
}

#[test]
fn a_fraction_is_printed_up_to_a_few_lines() {
    let fraction = json("200d6 --sum 700")["rolls"][0]["chance"]["fraction"].clone();
    let fraction = fraction.as_str().unwrap();
    assert!(fraction.len() > 300);
    assert!(printed("200d6 --sum 700").contains(&format!("% = {fraction}")));
    assert_eq!(
        printed("1000d6 --sum 3500"),
        "1000d6   3500: 0.74%, or 1 in 135 (--format json has the fraction)\n"
    );
}

#[test]
fn tables_have_no_shortened_ways_and_tell_neighbours_apart() {
    for format in ["table", "markdown"] {
        let bell = printed(&format!("1000d6 --format {format}"));
        assert!(!bell.contains("Ways") && !bell.contains("e776"), "{format}");
        assert!(bell.contains(" 0.7385% ") && bell.contains(" 0.7386% "));
        let names = |dice: u32| {
            let roll = format!(r#"if {dice}d6 > 3 * {dice} then "high" else "low""#);
            printed(&format!("'{roll}' --format {format}"))
        };
        assert!(names(20).contains("Ways") && !names(100).contains("Ways"));
    }
}

#[test]
fn json_keeps_huge_counts_and_tiny_chances() {
    // The text is searched, since parsing it would round this chance to zero.
    let tiny = printed("1000d6 --sum 1000 --format json");
    assert!(tiny.contains(r#""probability": 7.05910458616523e-779"#));
    let huge = json("20d12kh10 --sum 70");
    assert_eq!(huge["rolls"][0]["chance"]["ways"], "7448717393364181966");
}

#[test]
fn json_gives_an_impossible_range_a_chance_of_zero() {
    let expected = json!({
        "from": 13,
        "to": null,
        "ways": "0",
        "fraction": "0/1",
        "probability": 0.0,
        "exact": true,
    });
    assert_eq!(json("2d6 --sum 13..")["rolls"][0]["chance"], expected);
}

#[test]
fn json_compares_rolls_in_exact_fractions() {
    let expected = json!([{
        "first": 0,
        "second": 1,
        "win": "5/12",
        "tie": "1/6",
        "lose": "5/12",
        "exact": true,
    }]);
    assert_eq!(json("d6 vs d6")["versus"], expected);
}

#[test]
fn json_has_null_for_what_is_unknown_of_an_exploding_roll() {
    let roll = &json("d6!")["rolls"][0];
    assert_eq!(roll["min"], 1);
    // Indexing would give null for a missing field too.
    assert_eq!(roll.get("max"), Some(&Value::Null));
    assert_eq!(roll.get("mean_exact"), Some(&Value::Null));
}

#[test]
fn several_sweeps_give_every_combination() {
    let document = json("--for n=1..2 --for F=4,6 'Hit: (n)d(f)' --sum 1");
    let rolls = document["rolls"].as_array().unwrap();
    let labels_and_rolls: Vec<_> = rolls
        .iter()
        .map(|roll| [&roll["label"], &roll["roll"]])
        .collect();
    let expected = [
        ["Hit n=1 f=4", "d4"],
        ["Hit n=1 f=6", "d6"],
        ["Hit n=2 f=4", "2d4"],
        ["Hit n=2 f=6", "2d6"],
    ];
    assert_eq!(labels_and_rolls, expected);
}

#[test]
fn a_file_reads_the_same_in_any_encoding_and_with_any_line_endings() {
    let csv_of = |file: &[u8]| finish(&mut command("--file - --format csv"), file).out;
    let plain = "Épée: 2d6\n斧: d12\n";
    let expected = csv_of(plain.as_bytes());
    assert!(expected.contains("斧,d12,12,"));

    let windows = "\u{feff}# weapons\r\n\r\n  Épée: 2D6 \r\n\t# next\r\n斧: d12";
    let classic_mac = "Épée: 2d6\r斧: d12\r";
    let utf_16: Vec<u8> = format!("\u{feff}{plain}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(csv_of(windows.as_bytes()), expected);
    assert_eq!(csv_of(classic_mac.as_bytes()), expected);
    assert_eq!(csv_of(&utf_16), expected);
}

#[test]
fn a_missing_file_exits_with_status_1() {
    assert_eq!(finish(&mut command("--file no-such-file"), b"").status, 1);
}

/// The output for a roll whose label holds a formula, markup and terminal escape codes.
fn printed_with_hostile_label(format: &str) -> String {
    let roll = "-d2 # =A1|<b>*x*&\u{1b}[31m\u{9b}";
    printed(&format!("--format {format} -- '{roll}'"))
}

#[test]
fn labels_are_escaped_for_each_format() {
    let csv = printed_with_hostile_label("csv");
    assert!(csv.contains("\n'=A1|<b>*x*&�[31m�,'-d2,-2,"));
    let markdown = printed_with_hostile_label("markdown");
    assert!(markdown.starts_with(r"**=A1\|&lt;b>\*x\*&amp;�\[31m�: -d2**"));
    let svg = printed_with_hostile_label("svg");
    assert!(svg.contains("<title>=A1|&lt;b&gt;*x*&amp;�[31m�</title>"));
}

#[test]
fn escape_codes_in_the_input_never_reach_the_terminal() {
    let outputs = [
        printed_with_hostile_label("table"),
        printed_with_hostile_label("json"),
        refused("'d6 \u{1b}[2J\u{9b}'", b""),
        refused("--sum '\u{1b}[2J\u{9b}'", b""),
    ];
    for output in outputs {
        assert!(output.contains(char::REPLACEMENT_CHARACTER), "{output}");
        assert!(!output.contains(['\u{1b}', '\u{9b}']), "{output}");
    }
}

#[test]
fn listing_gives_every_way_to_roll_a_sum() {
    assert_eq!(printed("3d6 --sum 4 --list"), "1 1 2\n1 2 1\n2 1 1\n");
    assert_eq!(printed("100d6 --sum 599 --list").lines().count(), 100);
    assert_eq!(printed("3d6 --sum 2 --list"), "");
    assert_eq!(printed("'2d{1, 5, 9}' --sum 10 --list"), "1 9\n5 5\n9 1\n");
    assert_eq!(
        printed("'2d{1..5, 6:3}' --sum 10 --list"),
        "4 6\t3\n5 5\t1\n6 4\t3\n"
    );
}

#[test]
fn a_seed_always_gives_the_same_samples() {
    // Users rely on seeds across versions, so these values must never change.
    assert_eq!(printed("3d6 --sample 5 --seed 1"), "11\n11\n9\n12\n11\n");
    // The same chances give the same samples, even out of different totals.
    assert_eq!(
        printed("'d6 + 0*d7' --sample 50 --seed 9"),
        printed("d6 --sample 50 --seed 9")
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in [
        "100d6 --sum 350 --list",
        "d6 --sample 999999999999",
        "1000d6",
        "1000d6 --format csv",
        "1000d6 --format json",
    ] {
        let mut child = command(arguments).spawn().unwrap();
        let mut pipe = BufReader::new(child.stdout.take().unwrap());
        let bytes_read = pipe.read_line(&mut String::new()).unwrap();
        assert!(bytes_read > 0, "{arguments}");
        drop(pipe);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{arguments}");
        assert_eq!(output.stderr, b"", "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_in_one_line() {
    let expected = "error: cannot write the output: No space left on device (os error 28)\n";
    for arguments in [
        "3d6",
        "1000d6 --format csv",
        "--format json",
        "--format svg",
        "--completions bash",
        "--man",
        "--help",
    ] {
        let full_disk = std::fs::File::create("/dev/full").unwrap();
        let run = finish(command(arguments).stdout(full_disk), b"");
        assert_eq!(run.status, 1, "{arguments}");
        assert_eq!(run.err, expected, "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_argument_that_is_not_utf_8_is_refused() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let run = finish(command("").arg(OsStr::from_bytes(b"d\xff")), b"");
    assert_eq!(run.status, 2);
    assert!(run.err.contains("UTF-8"), "{}", run.err);
}

#[test]
fn advice_on_exploding_rolls_says_how_far_it_holds() {
    assert!(printed("'d6! vs min(d6!, 200)'").ends_with("every target, to within 1e-12\n"));
    assert!(printed("'2d3 vs d3 + d3'").ends_with("every target\n"));
}

#[test]
fn a_chance_in_the_unresolved_rest_is_printed_without_ways() {
    assert_eq!(printed("'d6!' --sum 200"), "d6!   200: <1e-10%\n");
}

#[test]
fn a_heading_has_no_reading_after_a_label_and_nothing_long() {
    let heading = |arguments: &str| printed(arguments).lines().next().unwrap().to_owned();
    assert_eq!(heading("'Axe: d12 + 3'"), "Axe: d12 + 3");
    assert_eq!(heading("--example poker"), "Hand");
    assert_eq!(heading("--example poker --format markdown"), "**Hand**");
    assert_eq!(heading("2d4"), "2d4   the total of 2 four-sided dice");
}

#[test]
fn markdown_has_no_ways_where_the_total_means_nothing() {
    let row = |roll: &str| {
        let table = printed(&format!("'{roll}' --sum 10 --format markdown"));
        table.lines().last().unwrap().to_owned()
    };
    assert!(row("3d6").ends_with("| 27 | 216 |"));
    for roll in ["3d6!", "1000000d6"] {
        assert!(row(roll).replace(' ', "").ends_with("|||"), "{}", row(roll));
    }
    assert!(!printed("'2d{1..5, 6:3}'").contains("equally likely"));
}

#[test]
fn a_rounded_roll_without_a_rest_claims_no_number_of_throws() {
    let table = printed("'(100000d6 > 0) + d2'");
    assert!(
        table.contains("too large for exact counts") && table.contains("50.00%"),
        "{table}"
    );
    assert!(!printed("'(100000d6 > 0) + d2' --sum 2").contains("ways"));
}
