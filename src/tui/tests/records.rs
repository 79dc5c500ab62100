//! Rolls of records: the heat map, single fields, and their sweeps.

use super::harness::{Screen, click};

const POOL: &str =
    "knob n = 5 in 1..6\nPool: let p = (n)d6; (sixes: count(p, 6), ones: count(p, 1))\n";
const CARD: &str = r#"(rank: d4, suit: d{"red":3, "black"}, back: d2)"#;

#[test]
fn a_cell_is_selected_by_keys_and_has_its_exact_chance() {
    Screen::open(POOL)
        .shows("sixes across, ones up")
        .press("Home J l l k")
        .shows("Chance of sixes 2, ones 1: 6.17% = 5/81 (480 ways in 7776)")
        .shows("5/81")
        .press("h h j")
        .shows("32/243")
        .press("End K")
        .shows("Chance of sixes 5, ones 5: 0% (0 ways in 7776)");
}

#[test]
fn a_click_selects_the_cell_that_shows_its_figure() {
    let mut screen = Screen::open("(a: d{1, 2:3}, b: d{1, 2:4})");
    let text = screen.text();
    let place =
        |(row, line): (usize, &str)| Some((line[..line.find(" 5.0 ")?].chars().count(), row));
    let (column, row) = text.lines().enumerate().find_map(place).unwrap();
    screen
        .send(&click(column as u16 + 1, row as u16))
        .shows("Chance of a 1, b 1: 5.00% = 1/20");
}

#[test]
fn a_region_is_selected_by_the_view_or_by_typing() {
    Screen::open(POOL)
        .press("g sixes:_1,_ones:_1 Enter v")
        .shows("sixes 1 or more, ones 1 or more: 32.79% = 425/1296")
        .press("g SIXES:_1.. Enter")
        .shows("Chance of sixes 1 or more: 59.81% = 4651/7776")
        .press("g twos:_1 Enter")
        .shows("the fields are sixes, ones");
}

#[test]
fn the_fields_are_shown_alone_and_in_each_pair() {
    Screen::open(CARD)
        .shows("rank across, suit up")
        .press("T")
        .shows("rank across, back up")
        .press("T")
        .shows("suit across, back up")
        .press("t")
        .shows("rank: exactly")
        .shows("mean 2.5")
        .press("t")
        .shows("Chance of suit red: 75.00% = 3/4 (24 ways in 32)")
        .lacks("mean")
        .press("t t")
        .shows("rank across, suit up")
        .press("g back,_rank Enter")
        .shows("back across, rank up");
}

#[test]
fn a_record_of_one_field_is_an_ordinary_chart() {
    Screen::open("(hits: 2d6)")
        .shows("Chance of hits 7: 16.67% = 1/6 (6 ways in 36)")
        .press("n")
        .shows("cumulative chances are off by");
}

#[test]
fn a_large_map_is_binned_and_a_key_moves_by_a_cell() {
    Screen::open("(a: d300, b: d300)")
        .shows("6×20 values a cell")
        .shows(" 281–300 ")
        .press("Home J l k")
        .shows("Chance of a 7, b 21: 0.0011% = 1/90000")
        .shows("selected cell 0.13%");
}

#[test]
fn a_tally_is_of_the_cells_and_ends_with_them() {
    Screen::open("(a: d{1:1000000000, 2}, b: 7)")
        .press("r")
        .shows("Rolled (a: 1, b: 7)")
        .press("R")
        .shows("In 2 throws, a 1, b 7 came up 2 times")
        .press("t")
        .lacks("2 throws");
}

#[test]
fn several_rolls_are_compared_by_a_field() {
    Screen::open("Low: (a: d4, b: d2) vs High: (b: d6, a: d8)")
        .shows("Not on this chart: High")
        .press("t")
        .shows("beats Low")
        .shows("4.5")
        .lacks("Not on this chart");
}

#[test]
fn a_sweep_takes_one_field_at_a_time() {
    Screen::open("knob n = 1 in 1..3\nA: (a: (n)d4, b: d6) vs B: (a: 4, b: 2 * n)\n")
        .press("s")
        .shows("Mean of a, by n")
        .shows("B is highest for n 1, and A for 2–3")
        .press("t")
        .shows("Mean of b, by n")
        .shows("A is highest for n 1, and B for 2–3");
}

#[test]
fn a_field_that_is_true_or_false_is_swept_as_a_chance() {
    for rolls in ["(won: d4 > n, turns: d6)", "(won: d4 > n) vs (won: d8 > n)"] {
        let mut screen = Screen::open(&format!("knob n = 1 in 1..2; {rolls}"));
        screen
            .press("s")
            .shows("Chance that won is true")
            .shows("75.0");
    }
}
