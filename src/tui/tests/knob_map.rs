//! Sweeping two knobs at once.

use super::harness::{Screen, click};

/// The means are a + b + 2.5 and 2a + 1.5.
const SHEET: &str = "knob a = 1 in 0..3\nknob b = 1 in 0..2\nSum: d4 + a + b\nTwice: d2 + 2 * a\n";

/// The words of the row of the map whose value is `value`.
fn row(screen: &Screen, value: i64) -> String {
    let text = screen.text().replace(['│', '▶'], " ");
    let rows = text
        .lines()
        .map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    rows.filter_map(|row| Some(row.strip_prefix(&format!("{value} "))?.to_owned()))
        .next_back()
        .unwrap()
}

#[test]
fn a_map_has_a_cell_for_each_pair_and_enter_adopts_both() {
    let mut screen = Screen::open(SHEET);
    screen.press("S").shows("Sum: Mean, b across");
    assert_eq!(row(&screen, 3), "5.50 6.50 7.50");
    screen.press("Down Right").shows("Sum, a=2 b=2: mean 6.5");
    screen
        .press("g 6.. Enter")
        .shows("chance of 6 or more: 75.00%");
    screen.press("Enter").shows("a = 2   b = 2").lacks("across");
}

#[test]
fn after_the_rolls_comes_the_map_of_the_one_that_leads() {
    let mut screen = Screen::open(SHEET);
    screen
        .press("S c")
        .shows("Twice: Mean")
        .press("c")
        .shows("The roll with the highest mean");
    assert_eq!(row(&screen, 2), "Twice tie Sum");
    screen.shows("a=1 b=1: Sum 4.50, Twice 3.50");
    screen.press("*").shows("The roll with the lowest mean");
    assert_eq!(row(&screen, 2), "Sum tie Twice");
    screen.press("c").shows("Sum: Mean");
}

#[test]
fn tab_goes_through_the_pairs_and_s_back_to_one_knob() {
    let mut screen = Screen::open(SHEET);
    screen.press("s S Tab").shows("Mean, a across");
    assert_eq!(row(&screen, 2), "4.50 5.50 6.50 7.50");
    screen.send(&click(8, 4)).shows("b=0 a=0");
    screen.press("s").shows("Mean, by b");
    Screen::open("knob a = 1; d6 + a")
        .press("S")
        .shows("A map needs two knobs");
}

#[test]
fn a_map_of_names_has_the_chance_of_the_selection() {
    let mut screen = Screen::open_example("degrees");
    screen
        .press("_ j S")
        .shows("Fortune: Chance of success or critical success, dc across");
    insta::assert_snapshot!(screen.text());
    screen.press("y");
    assert!(screen.clipboard.contains("by bonus and dc"));
}

#[test]
fn a_refused_cell_is_marked_and_not_adopted() {
    let mut screen = Screen::open("knob a = 1 in 0..1\nknob b = 1 in 1..2\n2 * b / a\n");
    screen.press("S");
    assert_eq!(row(&screen, 0), "refused refused");
    screen
        .press("Up Enter")
        .shows("Not adopted: this can divide by zero");
}

#[test]
fn a_star_marks_the_lowest_on_request_and_no_roll_of_one_for() {
    let mut screen = Screen::open(SHEET);
    screen
        .press("s *")
        .shows("* lowest")
        .shows("Twice is lowest for a 0–1");
    Screen::open("knob a = 1 in 0..3\nd(f) + a for f in {4, 6}\n")
        .press("s")
        .lacks("*")
        .lacks("highest");
}
