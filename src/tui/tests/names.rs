//! Rolls of names: labelled bars, stacked bars, and their sweeps.

use super::harness::{Screen, click, default_options};
use crate::tui::Options;

const MOVE: &str = r#"knob stat = 1 in -1..3
Move: match 2d6 + stat { ..6: "miss", 7..9: "weak hit", 10..: "strong hit" }
"#;
const COINS: &str = r#"Fair: d{"Heads", "tails"} vs Bent: d{"edge", "TAILS":2, "heads":5}"#;

fn row_with(screen: &Screen, text: &str) -> String {
    let whole = screen.text();
    whole
        .lines()
        .find(|line| line.starts_with('│') && line.contains(text))
        .unwrap()
        .to_owned()
}

fn many_names(count: usize) -> String {
    let faces = (1..=count).map(|face| format!("\"name {face}\":{face}"));
    format!("d{{{}}}", Vec::from_iter(faces).join(", "))
}

#[test]
fn each_name_has_a_bar_as_long_as_its_chance() {
    let mut screen = Screen::open(r#"d{"rare", "common":3}"#);
    screen
        .shows("Chance of common: 75.00% = 3/4")
        .lacks("mean")
        .lacks("median");
    let length = |name| row_with(&screen, name).matches('█').count();
    assert!(length("rare") >= 10);
    assert!(length("common").abs_diff(3 * length("rare")) <= 2);
}

#[test]
fn the_selection_stays_on_its_name_while_a_knob_turns() {
    Screen::open(MOVE)
        .shows("▶ weak hit")
        .press("j j Up")
        .shows("Chance of strong hit: 41.67% = 5/12 (15 ways in 36)")
        .press("g \"MISS\" Enter")
        .shows("Chance of miss: 16.67% = 1/6 (6 ways in 36)")
        .press("Up Up Up")
        .shows("Chance of miss: 0% (0 ways in 36)")
        .press("m")
        .shows("▶ strong hit")
        .press("g hit Enter")
        .shows(r#"the names are "miss", "weak hit", "strong hit""#);
}

#[test]
fn a_click_selects_a_name() {
    let mut screen = Screen::open(MOVE);
    let row = screen
        .text()
        .lines()
        .position(|line| line.starts_with("│  miss"));
    screen.send(&click(40, row.unwrap() as u16)).shows("▶ miss");
}

#[test]
fn keys_that_need_numbers_say_so() {
    for key in ["v", "n"] {
        Screen::open(MOVE).press(key).shows("and no mean");
    }
    Screen::open(MOVE)
        .press("w")
        .shows("plain sum")
        .press("t")
        .shows("for records");
}

#[test]
fn rolling_names_a_result_and_a_tally_has_no_mean() {
    let mut screen = Screen::open(r#"d{"sure":1000000000, "hardly"}"#);
    screen.press("j r").shows("▶ sure").shows("Rolled sure");
    screen
        .press("R")
        .shows("In 2 throws, sure came up 2 times")
        .lacks("mean");
}

#[test]
fn several_rolls_share_their_names_whatever_the_letter_case() {
    let mut screen = Screen::open(COINS);
    screen
        .shows("Heads 50.0%")
        .shows("Heads 62.5%")
        .shows("tails 25.0%")
        .lacks("beats");
    assert!(row_with(&screen, "│  edge").contains("0%"));
    screen.press("c a").shows("▶ heads").lacks("Fair");
}

#[test]
fn without_colour_every_segment_has_its_own_character() {
    for is_ascii in [false, true] {
        let options = Options {
            has_colour: false,
            is_ascii,
            ..default_options()
        };
        let faces = r#"d{"a", "b", "c", "d", "e", "f", "g", "h", "i"}"#;
        let screen = Screen::open_with(&format!("One: {faces} vs Two: {faces}"), options);
        let text = screen.text();
        let row = text.lines().find(|line| line.contains("  Two ")).unwrap();
        let mut fills = Vec::from_iter(row.split_whitespace().nth(2).unwrap().chars());
        fills.dedup();
        assert_eq!(fills.len(), 9, "{text}");
        fills.sort_unstable();
        fills.dedup();
        assert_eq!(fills.len(), 9, "{text}");
    }
}

#[test]
fn hundreds_of_names_scroll_and_share_a_segment() {
    Screen::open(&many_names(200))
        .shows("▶ name 200")
        .shows("–200 of 200")
        .press("Home")
        .shows("▶ name 1 ")
        .press("p")
        .shows("192 others");
}

#[test]
fn a_sweep_stacks_the_names_or_follows_one() {
    let mut screen = Screen::open(MOVE);
    screen
        .press("s")
        .shows("Chance of each outcome, by stat")
        .shows("miss 58.3%");
    screen.press("y");
    assert!(
        screen
            .clipboard
            .contains("| -1 | 58.33% | 33.33% | 8.33% |"),
        "{}",
        screen.clipboard
    );
    screen
        .press("-")
        .shows("Chance of strong hit, by stat")
        .shows("8.3%")
        .press("m")
        .shows("Chance of each outcome")
        .press("g Miss Enter Down Enter")
        .shows("stat = 2")
        .shows("Chance of miss: 16.67% = 1/6 (6 ways in 36)")
        .press("s")
        .shows("Chance of miss, by stat");
}

#[test]
fn a_number_of_a_roll_of_names_can_be_swept_too() {
    Screen::open(r#"if 2d6 > 7 then "high" else "low""#)
        .press("s")
        .shows("high 41.7%")
        .press("Down Enter")
        .has_rolls(r#"if 3d6 > 7 then "high" else "low""#);
}
