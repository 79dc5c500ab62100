//! Flags, formats, files and pipes.

use std::io::{BufRead, BufReader};

use serde_json::json;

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
    let same = [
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
    for (first, second) in same {
        assert_eq!(printed(first), printed(second), "{first}");
    }
}

#[test]
fn json_keeps_huge_counts_and_tiny_chances() {
    assert!(
        printed("1000d6 --sum 1000 --format json")
            .contains(r#""probability": 7.05910458616523e-779"#)
    );
    assert_eq!(
        json("20d12kh10 --sum 70")["rolls"][0]["chance"]["ways"],
        "7448717393364181966"
    );
    let chance = json!({"from": 13, "to": null, "ways": "0", "fraction": "0/1", "probability": 0.0, "exact": true});
    assert_eq!(json("2d6 --sum 13..")["rolls"][0]["chance"], chance);
    assert_eq!(
        json("d6 vs d6")["versus"],
        json!([{"first": 0, "second": 1, "win": "5/12", "tie": "1/6", "lose": "5/12", "exact": true}])
    );
    let exploding = &json("d6!")["rolls"][0];
    assert_eq!(
        [
            &exploding["min"],
            &exploding["max"],
            &exploding["mean_exact"]
        ],
        [&json!(1), &json!(null), &json!(null)]
    );
}

#[test]
fn several_sweeps_give_every_combination() {
    let rolls = json("--for n=1..2 --for F=4,6 'Hit: (n)d(f)' --sum 1")["rolls"].clone();
    let labels: Vec<_> = rolls
        .as_array()
        .unwrap()
        .iter()
        .map(|roll| format!("{} {}", roll["label"], roll["roll"]))
        .collect();
    assert_eq!(
        labels,
        [
            r#""Hit n=1 f=4" "d4""#,
            r#""Hit n=1 f=6" "d6""#,
            r#""Hit n=2 f=4" "2d4""#,
            r#""Hit n=2 f=6" "2d6""#
        ]
    );
}

#[test]
fn files_as_editors_save_them_read_alike() {
    let clean = "Épée: 2d6\n斧: d12\n";
    let utf_16: Vec<u8> = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let saved = [
        "\u{feff}# weapons\r\n\r\n  Épée: 2D6 \r\n\t# next\r\n斧: d12".as_bytes(),
        "Épée: 2d6\r斧: d12\r".as_bytes(),
        &utf_16,
    ];
    let read = |file| finish(&mut command("--file - --format csv"), file).out;
    assert!(read(clean.as_bytes()).contains("斧,d12,12,"));
    saved
        .into_iter()
        .for_each(|file| assert_eq!(read(file), read(clean.as_bytes())));
    assert_eq!(finish(&mut command("--file no-such-file"), b"").status, 1);
}

#[test]
fn labels_stay_text() {
    let with_label = |format: &str| {
        printed(&format!(
            "--format {format} -- '-d2 # =A1|<b>*x*&\u{1b}[31m\u{9b}'"
        ))
    };
    assert!(with_label("csv").contains("\n'=A1|<b>*x*&�[31m�,'-d2,-2,"));
    assert!(with_label("markdown").starts_with(r"**=A1\|&lt;b>\*x\*&amp;�\[31m�: -d2**"));
    assert!(with_label("svg").contains("<title>=A1|&lt;b&gt;*x*&amp;�[31m�</title>"));
    for text in [
        with_label("table"),
        with_label("json"),
        refused("'d6 \u{1b}[2J\u{9b}'", b""),
        refused("--sum '\u{1b}[2J\u{9b}'", b""),
    ] {
        assert!(!text.contains(['\u{1b}', '\u{9b}']), "{text}");
    }
}

#[test]
fn listing_and_sampling() {
    assert_eq!(printed("3d6 --sum 4 --list"), "1 1 2\n1 2 1\n2 1 1\n");
    assert_eq!(printed("100d6 --sum 599 --list").lines().count(), 100);
    assert_eq!(printed("3d6 --sum 2 --list"), "");
    // A seed is a promise: these may never change.
    assert_eq!(
        printed("3d6 --sample 5 --seed 1").replace('\n', " "),
        "11 11 9 12 11 "
    );
    assert_eq!(
        printed("'d6 + 0*d7' --sample 50 --seed 9"),
        printed("d6 --sample 50 --seed 9")
    );
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for arguments in [
        "100d6 --sum 350 --list",
        "d6 --sample 999999999999",
        "1000d6",
        "1000d6 --format csv",
        "1000d6 --format json",
    ] {
        let mut child = command(arguments).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut String::new())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), Vec::new()),
            "{arguments}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_and_bytes_that_are_no_text_get_a_sentence() {
    use std::os::unix::ffi::OsStrExt;
    for arguments in [
        "3d6",
        "1000d6 --format csv",
        "--format json",
        "--format svg",
        "--completions bash",
        "--man",
        "--help",
    ] {
        let run = finish(
            command(arguments).stdout(std::fs::File::create("/dev/full").unwrap()),
            b"",
        );
        assert_eq!(
            (run.status, run.err.as_str()),
            (
                1,
                "error: cannot write the output: No space left on device (os error 28)\n"
            ),
            "{arguments}"
        );
    }
    let run = finish(command("").arg(std::ffi::OsStr::from_bytes(b"d\xff")), b"");
    assert_eq!((run.status, run.err.contains("UTF-8")), (2, true));
}

#[test]
fn advice_on_exploding_rolls_says_how_far_it_holds() {
    assert!(printed("'d6! vs min(d6!, 200)'").ends_with("every target, to within 1e-12\n"));
    assert!(printed("'2d3 vs d3 + d3'").ends_with("every target\n"));
}

#[test]
fn a_chance_that_lies_in_the_rest_has_no_ways() {
    assert_eq!(printed("'d6!' --sum 200"), "d6!   200: < 1e-12\n");
}
