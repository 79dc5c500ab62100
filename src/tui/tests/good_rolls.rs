//! A stored sheet that has errors.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::harness::Screen;
use crate::tui::{Ending, Origin, Shown};

fn open(text: &str) -> (Screen, PathBuf, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.odds");
    fs::write(&path, text).unwrap();
    (Screen::open_file(&path), path, folder)
}

fn reload(screen: &mut Screen, path: &Path, text: &str) {
    fs::write(path, text).unwrap();
    screen.read_file();
    screen.finish_jobs();
}

/// Each text, with the rolls that are drawn, and some of what the screen says.
const SHEETS: [(&str, &[&str], &str); 21] = [
    ("A: d6\nÉpée: 2d6r1\r\nC: d8", &["A", "C"], "Épée: 2d6ro1"),
    ("A: d6/0\nB: d8\nC: 1 +* 2", &["B"], "Left out: line 3, A"),
    ("A: d99999999999\nB: d8", &["B"], "Line 1: too"),
    (
        "A: 6/n for n in 0..2",
        &["A n=1", "A n=2"],
        "Left out: A n=0",
    ),
    ("def f = d6 +* 2\nA: f\nB: d8", &["B"], "line 1, line 2"),
    ("knob n = x\nA: (n)d6\nB: d8", &["B"], "Line 1"),
    ("knob n = 1; def f = *; A: n", &["A"], "Line 1"),
    ("def f = f\nA: f\nB: d8", &["B"], "Line 1"),
    (
        "def f(x) = match x {\n  1: 2\n  3: 4\nB: d8",
        &["B"],
        "Line 1",
    ),
    ("def f =\n  let r = d6\n  d8 + 1\nB: d8", &["B"], "Line 2"),
    ("def f(x) = x + 1\nA: f(\"a\")\nB: f(1)", &["B"], "Line 1"),
    (
        "output 1@2d6\noutput highest 1 of 2d4\noutput d8",
        &["1@2d6", "d8"],
        "[highest 1 of 2d4]",
    ),
    (
        "X: 2 output Xd6 output Y output Xd8",
        &["Xd6", "Xd8"],
        "Y has no value",
    ),
    (
        "output 1@2d6\n// best\nOutput d4\noutput d8",
        &["1@2d6", "d8"],
        "line 2, line 3",
    ),
    (
        "loop N over {1, 1000000} { output Nd6 }",
        &["Nd6 N=1"],
        "N=1000000",
    ),
    (
        "function: f { result: 1\noutput [f]\noutput 1@2d6",
        &["1@2d6"],
        "never closed",
    ),
    // Without the line at fault, these programs would run, and give other odds.
    (
        "X: 1\noutput X\nX: X +* 1\noutput X + 1\noutput d4",
        &["X", "d4"],
        "Line 3",
    ),
    (
        "X: 1\nfunction: f { result: X }\nX = 2\noutput [f]\noutput 1@2d4",
        &["1@2d4"],
        "Line 3",
    ),
    (
        "function: explode D:d { result: * }\noutput [explode d6]\noutput d4",
        &["d4"],
        "Line 1",
    ),
    (
        "output 1@2d4\nset \"position order\" to \"low\"\noutput 1@2d6",
        &["1@2d4"],
        "Line 2",
    ),
    (
        "X: 1\nif X { X: 2 +* 1 }\noutput X\noutput 1@2d4",
        &["1@2d4"],
        "Line 2",
    ),
];

#[test]
fn the_good_rolls_are_drawn_on_opening_and_on_loading_and_the_whole_text_is_saved() {
    for (text, names, shown) in SHEETS {
        let opened = open(text);
        let mut loaded = open("d2");
        reload(&mut loaded.0, &loaded.1, text);
        for (mut screen, path, _folder) in [opened, loaded] {
            assert!(screen.app.scene.is_some(), "{text}");
            screen.has_names(names).shows(shown).lacks("not saved");
            screen.press("Up Down p x s c").has_text(text);
            fs::remove_file(&path).unwrap();
            screen.press("Ctrl-s");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}

#[test]
fn each_roll_is_drawn_as_soon_as_it_is_mended() {
    let (mut screen, ..) = open("A: 2d6r1\nB: d8/0\nC: d4\n");
    screen.press("e End Backspace o1").has_names(&["A", "C"]);
    screen.shows("divide by zero").press("Down End Backspace 2");
    screen.has_names(&["A", "B", "C"]).lacks("Left out");
    // From now on, typing keeps the last good chart.
    screen.press("_+*").has_names(&["A", "B", "C"]);
}

#[test]
fn a_sheet_without_a_good_roll_takes_every_key_and_can_be_mended() {
    let keys = ('!'..='~').filter(|key| *key != '_').map(String::from);
    let keys = Vec::from_iter(keys.chain(["Up", "Tab", "Esc", "Ctrl-s"].map(String::from)));
    for (text, shown) in [
        ("", "there are no rolls"),
        ("A: 2d6r1\n", "A: 2d6ro1"),
        ("A: d6/0\n", "divide by zero"),
        ("X: 3\noutput Xd6 +* 2\n", "AnyDice expects"),
    ] {
        let (mut screen, path, _folder) = open(text);
        screen.shows(shown).shows("e mend the text").lacks("mean");
        for key in keys.iter().filter(|key| key.parse::<u8>().is_err()) {
            screen.press(key).press("Esc").has_text(text);
            assert!(screen.app.has_no_rolls(), "{key}");
        }
        for (width, height) in [(24, 8), (200, 60)] {
            screen.resize(width, height).press("e Esc");
        }
        reload(&mut screen, &path, "B: d8");
        screen.has_names(&["B"]).lacks(shown);
    }
    let (mut screen, ..) = open("A: d6/0");
    screen.press("e End Backspace 2").has_names(&["A"]);
}

#[test]
fn a_load_without_a_good_roll_keeps_the_chart_and_says_so() {
    for text in ["A: d6 +* 2", "A: d6/0"] {
        let (mut screen, path, _folder) = open("B: d8");
        reload(&mut screen, &path, text);
        screen.has_names(&["B"]).has_text(text);
        screen
            .shows("Line 1")
            .shows("the last text that had no error");
    }
}

#[test]
fn a_turned_knob_lasts_through_an_error_and_the_shell_gets_the_file() {
    let (mut screen, path, _folder) = open("knob n = 9\nA: n\n");
    reload(
        screen.press("Up"),
        &path,
        "knob n = 9\nA: n\nB: n/0\nC: *\n",
    );
    screen
        .has_text("knob n = 10\nA: n\nB: n/0\nC: *\n")
        .press("q");
    let Some(Ending::Quit(Shown::Sheet(sheet, Origin::File(file)))) = &screen.app.take_ending()
    else {
        panic!()
    };
    assert!(sheet.differs_only_in_knobs(file.sheet.as_ref().unwrap()));
    assert_eq!(Vec::from_iter(sheet.knobs()), [("n", 10)]);
}

#[test]
fn the_arrows_turn_a_knob_in_the_whole_text_and_a_refused_roll_is_tried_again() {
    let text = |n| format!("knob n = {n}\nA: d6 + n\nB: 6 / (n - 9)\nC: 2d6r1\n");
    let (mut screen, ..) = open(&text(9));
    screen
        .press("Up")
        .has_names(&["A", "B"])
        .has_text(&text(10));
    screen.shows("2d6ro1").lacks("not saved");
    screen.press("Down").has_names(&["A"]).has_text(&text(9));
    screen
        .press("Tab Up")
        .shows("Not changed")
        .has_text(&text(9));
}

#[test]
fn a_long_offer_shows_what_it_changes() {
    let (mut screen, ..) = open(&format!("A: {}2d6r1\nB: d4", "d8 + ".repeat(20)));
    screen.shows("2d6rr1").shows("2d6ro1");
}

#[test]
fn very_many_errors_leave_the_rolls_above_them() {
    let (mut screen, ..) = open(&format!("A: d6\n{}", "B: 1 +* 2\n".repeat(5_000)));
    screen.has_names(&["A"]);
}
