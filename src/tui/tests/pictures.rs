//! Snapshots of each view. They hold no styles, so those are asserted separately.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use super::harness::{Screen, default_options};
use crate::tui::Options;
use crate::tui::panels::PANELS;

const SHEET: &str = "\
knob ac = 15 in 10..22
def attack(bonus, fresh dice) = if d20 + bonus >= ac then dice else 0  # no criticals
Sword: attack(7, 2d6 + 4)
Axe:   attack(5, d12 + 6)
";

const MANY_ATTACKS: &str = "\
def attack(ac, fresh dice) = if d20 + 5 >= ac then dice + 3 else 0
Sword: attack(ac, 2d6) vs Axe: attack(ac, d12) for ac in {10, 12, 14, 16, 18, 20}
";

#[test]
fn a_sheet_and_its_pane() {
    let mut screen = Screen::open(SHEET);
    insta::assert_snapshot!("sheet", screen.text());
    insta::assert_snapshot!("pane", screen.press("e Down End +_acc").text());
    insta::assert_snapshot!(
        "pane_120x35",
        screen.press("Backspace").resize(120, 35).text()
    );
}

#[test]
fn names_records_and_the_gallery() {
    let views = [
        ("names", "move", ""),
        ("names_log", "poker", "L"),
        ("names_stacked", "degrees", ""),
        ("names_swept", "degrees", "s"),
        ("one_name_swept", "degrees", "s -"),
        ("heat_map", "symbols", ""),
        ("lesson", "convolution", "Up i"),
        ("one_field", "symbols", "t"),
        ("help_gallery", "move", "? Enter Down Down Down Down"),
    ];
    for (name, example, keys) in views {
        insta::assert_snapshot!(name, Screen::open_example(example).press(keys).text());
    }
}

#[test]
fn each_view_at_80_by_24() {
    let views = [
        ("opening", "3d6", ""),
        ("one_face", "d1", ""),
        ("flat", "d100", ""),
        ("bell", "1000d6", ""),
        ("far_tail", "1000d6", "Home"),
        ("at_least", "3d6", "v"),
        ("at_most_with_normal", "10d6", "vvn"),
        ("log_whole_range", "1000d6", "Lz"),
        ("held", "3d6", "zz Up Up Up"),
        ("left_behind", "3d6", "j Up Up Up Up Up Up Up"),
        ("fraction", "100d6", "Y"),
        ("range", "3d6", "_jjj"),
        ("normal", "3d6", "n"),
        ("throws", "2d6", "rrrrrrrrrrrrrrrrrrrr"),
        ("grid", "2d6", "w"),
        ("loaded_die", "3d6", "d + +"),
        ("spread", "9d6", "s"),
        ("averages", "100d6", "s a"),
        ("ways", "3d6", "w"),
        ("combinations", "3d6", "ww"),
        ("long_ways", "100d6", "wJ"),
        ("working", "3d6", "i"),
        ("working_large", "30d100", "i"),
        ("negative", "4dF", ""),
        ("sparse", "d6*1000 + d6", ""),
        ("rest", "3d6!", "End"),
        ("true_or_false", "d20 + 5 >= 15", "Tab"),
        ("two_rolls", "Sword: 2d6 + 3 vs Axe: d12 + 3", ""),
        ("three_rolls", "3d6", "p Up p Up v"),
        ("cut_off", "if d20 > 8 then 2d6 + 4 else 0", ""),
        ("strips", "(n)d10cs>=8 for n in 1..8", ""),
        ("strips_of_attacks", MANY_ATTACKS, ""),
        ("sweep_of_rolls", SHEET, "s"),
        ("sweep", "5d10cs>=8", "s Right Right"),
        ("sweep_of_true_or_false", "d20 + 5 >= 15", "Tab s"),
        ("editor_with_offers", "2d6", "e End r1"),
        ("help_first_keys", "3d6", "?"),
        ("help_keys", "3d6", "? Tab"),
        ("help_notation", "3d6", "? Tab Tab"),
    ];
    for (name, rolls, keys) in views {
        insta::assert_snapshot!(name, Screen::open(rolls).press(keys).text());
    }
}

#[test]
fn other_sizes() {
    for (width, height) in [(120, 35), (50, 30), (40, 12), (20, 5)] {
        insta::assert_snapshot!(
            format!("{width}x{height}"),
            Screen::open("10d6").resize(width, height).text()
        );
    }
}

/// Rolls, and the keys that lead from them to a view.
const VIEWS: [(&str, &str); 30] = [
    ("3d6", "nRi"),
    ("1000d6", "Lzw"),
    (
        "3d6! vs d20 vs 4dF vs d4 vs d6 vs d8 vs d10 vs d12 vs 2d4",
        "_jj",
    ),
    ("d6! > d6! vs d20 > 3", ""),
    (
        "d6*1000000000000000 - 9007199254740991 vs 9007199254740991",
        "vn",
    ),
    (MANY_ATTACKS, "JJ"),
    (MANY_ATTACKS, "l"),
    (MANY_ATTACKS, "e"),
    ("(n)d6 for n in 1..40", "Lw"),
    ("d20 > n for n in 1..40", "J"),
    (
        "min(max(d100, 40), 50) * 1000000000000 + n * 10000000000000 for n in 1..4",
        "",
    ),
    (
        "min(max(d1000, 400), 600) vs min(max(d1000, 400), 601)",
        "n",
    ),
    (SHEET, "s v"),
    (
        "knob a_long_named_knob = 9007199254740990; a_long_named_knob - n for n in 1..30",
        "s",
    ),
    (
        "knob n = 0 in {-9007199254740991, 0, 9007199254740991}; n vs 1 / n",
        "s f",
    ),
    ("5d10cs>=8", "s"),
    ("d20 >= 15", "so"),
    ("2d6", "e End r<2"),
    ("3d6! vs 2*d20", "zz + R n"),
    ("9007199254740000 + 3d6 vs -9007199254740000", "zz L"),
    ("30d6", "Home + +"),
    ("1000d6", "Y"),
    ("3d6", "?"),
    ("3d6", "? Tab"),
    ("3d6", "? Tab Tab"),
    ("30d{1..5, 6:3}", "rrr"),
    ("2d20", "w"),
    ("100d6", "s a"),
    ("3d100", "d Left +"),
    ("2d6\n#> Press [w] or [Left] 3 times.\n", "Left"),
];

/// The views, and each panel beside a roll of two dice.
fn every_view() -> impl Iterator<Item = (&'static str, &'static str)> {
    let panels = PANELS.iter().map(|panel| ("2d6", panel.key));
    VIEWS.into_iter().chain(panels)
}

#[test]
fn no_size_breaks_any_view() {
    for (rolls, keys) in every_view() {
        let mut screen = Screen::open(rolls);
        screen.press(keys);
        for width in [0, 1, 2, 23, 24, 25, 30, 41, 68, 69, 300] {
            for height in [0, 1, 2, 7, 8, 9, 10, 13, 21, 90] {
                let is_too_small = width < 24 || height < 8;
                let has_room_to_say_so = width >= 10 && height > 0;
                assert_eq!(
                    screen.resize(width, height).text().contains("Too small"),
                    is_too_small && has_room_to_say_so,
                    "{rolls} at {width}x{height}"
                );
            }
        }
    }
}

#[test]
fn ascii_draws_plain_characters_and_monochrome_sets_no_colour() {
    let options = Options {
        is_ascii: true,
        has_colour: false,
        ..default_options()
    };
    for (rolls, keys) in every_view() {
        let mut screen = Screen::open_with(rolls, options.clone());
        let text = screen.press(keys).text();
        assert!(text.is_ascii(), "{text}");
        for cell in &screen.buffer().content {
            assert_eq!(cell.fg, Color::Reset);
            assert_eq!(cell.bg, Color::Reset);
        }
    }
}

/// The text of the cells that have `modifier`, with one space between words.
fn text_with(modifier: Modifier, screen: &Screen) -> String {
    let cells = screen.buffer().content.iter();
    let marked_cells = cells.filter(|cell| cell.modifier.contains(modifier));
    let text: String = marked_cells.map(Cell::symbol).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_selection_and_the_chosen_part_are_marked_by_more_than_colour() {
    let mut screen = Screen::open("3d6 + 2");
    assert_eq!(
        text_with(Modifier::REVERSED, &screen),
        "▶ 12 27 12.50% 62.50% 50.00%"
    );
    assert_eq!(text_with(Modifier::UNDERLINED, &screen), "3d6");
    screen.press("Tab");
    assert_eq!(text_with(Modifier::UNDERLINED, &screen), "+ 2");
    assert!(text_with(Modifier::REVERSED, screen.press("e")).starts_with("3d6 + 2"));
    assert!(text_with(Modifier::REVERSED, screen.press("Right")).starts_with('▶'));
}
