//! The views for studying the shape: the grid, the convolution, the loaded die and the spread.

use std::fs;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use ratatui::style::Modifier;

use super::harness::{Screen, click, keys};
use crate::tui::keymap::Mode;
use crate::{Budget, Roll};

/// The column and the row at which `text` starts on the screen.
fn place_of(screen: &Screen, text: &str) -> (u16, u16) {
    let lines = screen.text();
    let (row, line) = lines
        .lines()
        .enumerate()
        .find(|(_, it)| it.contains(text))
        .unwrap();
    (
        line[..line.find(text).unwrap()].chars().count() as u16,
        row as u16,
    )
}

/// The words that are lit, from left to right and top to bottom.
fn lit_words(screen: &Screen) -> Vec<String> {
    let cells = screen.buffer().content.iter();
    let lit = cells.map(|it| {
        if it.modifier.contains(Modifier::REVERSED) {
            it.symbol()
        } else {
            " "
        }
    });
    String::from_iter(lit)
        .split_whitespace()
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_grid_lights_one_cell_for_each_way() {
    let mut screen = Screen::open("2d6");
    assert_eq!(lit_words(screen.press("w")), ["7"; 6]);
    assert_eq!(lit_words(screen.press("g 11.. Enter")), ["11", "11", "12"]);
    screen.shows("3 of 36 throws make 11 or more").press("vv");
    let (column, row) = place_of(&screen, "2   3   4   5   6   7");
    screen
        .send(&click(column, row))
        .shows("1 of 36 throws makes 2");

    let mut screen = Screen::open("2d{1..5, 6:3}");
    assert_eq!(lit_words(screen.press("w End")), ["12"; 9]);
    screen.press("w").shows("#1   6 + 6  9 ways");
    Screen::open("2d100").press("w").shows("#1   1 + 100");
}

#[test]
fn a_loaded_die_has_its_weights_in_the_list_and_the_convolution() {
    for roll in [
        "3d{1..5, 6:3}",
        "knob w = 3; 3d{1..5, 6:(w)}",
        "3d{1..5:12.5%, 6:37.5%}",
    ] {
        let mut screen = Screen::open(roll);
        screen.press("g 17 Enter w").shows("#1   5 + 6 + 6  9 ways");
        screen.press("w").shows("#1   5 + 6 + 6  27 ways");
        screen
            .press("i")
            .shows("11 +6 ×3")
            .shows("Ways to roll 17: 3×6 + 9 = 27");
    }
}

#[test]
fn the_bracket_leads_from_the_window_to_the_selected_bar() {
    let mut screen = Screen::open("3d6");
    let (left, _) = place_of(screen.press("i"), "╰─────────┴─╮ 27 ways");
    assert_eq!(place_of(&screen, "▲").0, left + 12);
    assert_eq!(
        place_of(screen.press("jj"), "╰─────────┴─╮ 25 ways").0,
        left + 4
    );
    screen.press("End").shows("╰───────────╮");
    screen.press("Esc").lacks("2 dice");
}

#[test]
fn the_text_follows_the_die_as_it_is_shaped() {
    let mut screen = Screen::open("3d6");
    screen
        .press("d + +")
        .has_text("3d{1..5, 6:3}\n")
        .shows("face 6: 3 in 8, 37.50%");
    screen
        .press("Up")
        .shows("Added a die by convolution")
        .has_rolls("4d{1..5,6:3}");
    screen.press("Down").shows("Removed a die by deconvolution");
    screen
        .press("Right Right -")
        .has_text("3d{1, 2:0, 3..5, 6:3}\n");
    screen.press("-").shows("Face 2 never comes up already");
    screen.press("+ Left Left - -").has_text("3d6\n");
    screen.press("Esc Right").has_text("3d7\n");

    let mut screen = Screen::open("# Stats\ndef bonus = 0\nBest:  4D6 kh3 + d4  # high\n");
    screen
        .press("d +")
        .has_text("# Stats\ndef bonus = 0\nBest:  4D{1..5, 6:2} kh3 + d4  # high\n");
    screen
        .press("Tab Tab -")
        .has_text("# Stats\ndef bonus = 0\nBest:  4D{1..5, 6:2} kh3 + d{1..3, 4:0}  # high\n");
    Screen::open("d{1:10%, 2:90%}")
        .press("d +")
        .has_text("d{1, 2:10}\n");
    Screen::open("knob w = 2; d{1, 2:(w)}")
        .press("d")
        .shows("no die with plain numbers");
}

#[test]
fn the_last_face_with_any_weight_stays() {
    let mut screen = Screen::open("2d2");
    screen
        .press("d - Left -")
        .shows("Face 1 is the last with any weight")
        .has_text("2d{1, 2:0}\n");
}

#[test]
fn a_click_sets_a_face_to_its_height_and_one_on_the_axis_only_chooses() {
    let mut screen = Screen::open("3d6");
    let (column, row) = place_of(screen.press("d"), "2    3    4    5");
    screen
        .send(&click(column, row))
        .shows("face 2: 1 in 6")
        .has_text("3d6\n");
    screen
        .send(&click(column, row - 7))
        .has_text("3d{1, 2:3, 3..6}\n");
    screen
        .send(&click(column, row - 7))
        .has_text("3d{1, 2:3, 3..6}\n");
    screen.send(&click(column, row - 2)).has_text("3d6\n");
}

#[test]
fn the_spread_follows_the_arrows_and_leads_on_to_the_sweep() {
    let mut screen = Screen::open("3d6");
    screen
        .press("s")
        .shows("sd = 1.71 × √n, so for 3 dice it is 2.96")
        .shows("1 die ");
    screen
        .press("Up a")
        .shows("sd = 1.71 / √n, so for 4 dice it is 0.85");
    let width_of = |name: &str, screen: &Screen| {
        let text = screen.text();
        let line = text
            .lines()
            .find(|line| line.starts_with(&format!("│ {name} ")))
            .unwrap();
        line.matches(|it| "▁▂▃▄▅▆▇█".contains(it)).count()
    };
    screen.press("+");
    assert!(width_of("1 die", &screen) > 2 * width_of("14 dice", &screen) - 10);
    screen.press("a");
    assert!(3 * width_of("1 die", &screen) < width_of("14 dice", &screen));
    assert_eq!(screen.press("s").app.mode(), Mode::Sweep);
    screen.press("Esc").shows("At least");
    // A key that is about the chart brings that back.
    screen.press("s n").shows("By the normal curve");
}

/// The SVG that `o` saves after `keys`.
fn saved_picture(roll: &str, keys: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chart.svg");
    let mut screen = Screen::open(roll);
    screen
        .press(keys)
        .press("o")
        .paste(path.to_str().unwrap())
        .press("Enter");
    assert!(screen.app.status.text.ends_with(".svg"), "{roll}: {keys}");
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_saved_picture_has_what_is_on_the_screen() {
    let cases: [(&str, &str, &[&str]); 15] = [
        ("2d6", "j", &["the chance of 8 is 13.89%"]),
        ("2d6", "v j n", &["the chance of 8 or more is 41.67%"]),
        ("2d6", "_ j", &["the chance of 7 to 8 is 30.56%"]),
        ("(a: d4, b: d4)", "End", &["is 6.25%"]),
        ("(a: d1, b: d1)", "rr", &["of 2 throws is 100%"]),
        ("3d6", "n", &["the line is the normal curve"]),
        ("3d6 vs d20", "n", &["d20", "the line is the normal curve"]),
        ("d1 * 3", "rr", &["shares of 2 throws", "<circle"]),
        (
            "3d6",
            "rrr",
            &["shares of 3 throws", "<circle", "Mean of 3 throws"],
        ),
        (r#"d{"a", "b"}"#, "r", &["shares of 1 throw", "<circle"]),
        ("2d6", "w", &["6 of 36 throws make 7"]),
        ("3d6", "w", &["1 + 3 + 6"]),
        ("3d6", "i", &["3 + 4 + 5 + 6 + 5 + 4 = 27", "2 dice"]),
        ("3d6", "d +", &["3d{1..5,6:2}", "the weight of each face"]),
        ("9d6", "s a", &["sd = 1.71 / √n", "0.57", "<polygon"]),
    ];
    for (roll, keys, expected) in cases {
        let svg = saved_picture(roll, keys);
        for text in expected {
            assert!(svg.contains(text), "no {text} for {roll}: {keys}");
        }
    }
}

#[test]
fn a_saved_picture_fades_bars_only_for_a_selection_that_the_user_made() {
    for roll in ["2d6", r#"d{"a", "b", "c"}"#] {
        let plain = saved_picture(roll, "");
        assert_ne!(saved_picture(roll, "j"), plain, "{roll}");
        assert_eq!(saved_picture(roll, "j m"), plain, "{roll}");
    }
    assert!(!saved_picture("2d6", "r").contains("the chance of"));
}

#[test]
fn a_saved_picture_has_the_zoom() {
    for (roll, only_in_whole_range) in [
        ("100d6", ">600<"),
        ("100d6 vs 101d6 vs 102d6 vs 103d6", ">500<"),
        ("(a: 100d6, b: d2)", ">100<"),
    ] {
        assert!(
            !saved_picture(roll, "").contains(only_in_whole_range),
            "{roll}"
        );
        assert!(
            saved_picture(roll, "z").contains(only_in_whole_range),
            "{roll}"
        );
    }
    let attack = "if d20 > 10 then 4d6 else 0";
    assert!(saved_picture(attack, "").contains("cut off"));
    assert!(!saved_picture(attack, "z").contains("cut off"));

    let axes = |keys| {
        let svg = saved_picture("2d6", keys);
        let labels = svg
            .lines()
            .filter(|line| line.contains("text-anchor") && !line.contains("mean"));
        Vec::from_iter(labels.map(str::to_owned))
    };
    assert_eq!(axes("z z"), axes("z z Up Up"));
    assert_ne!(axes(""), axes("Up Up"));
}

#[test]
fn nothing_panics_on_odd_dice_and_the_chart_equals_a_fresh_computation() {
    let rolls = [
        "2d6",
        "d1",
        "3d{5:2}",
        "2d{-3, 0:2, 7}",
        "2d{0, 1000000000000}",
        "2d{1:9007199254740991, 2}",
        "2d{-4503599627370495, 4503599627370495:3}",
        "4dF",
        "2d40",
        "d{1..3000, 3002}",
        "0d6",
        "3d6 vs 2d4 vs d8 vs d3",
        "2d{1:10%, 2:90%} + d4",
        "3d6 > 9",
        "2d4\n#> Press [w].\n#> Press [Up] 3 times.\n#> Then [Enter].\n",
    ];
    let keys =
        keys("Up Down Left Right + + - - w i d d s a r R R n v L z f j k J Home End Tab ? Esc");
    let folder = tempfile::tempdir().unwrap();
    for (seed, roll) in (0..60).zip(rolls.iter().cycle()) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut screen = Screen::open(roll);
        screen.work_limit = 3_000_000;
        screen.forced_save_path = Some(folder.path().join("chart"));
        for _ in 0..150 {
            match random.random_range(0..20) {
                0 => _ = screen.resize(random.random_range(24..130), random.random_range(8..45)),
                1 | 2 if screen.app.mode() == Mode::Main => {
                    screen.send(&click(
                        random.random_range(0..100),
                        random.random_range(0..30),
                    ));
                }
                3 => (0..30).for_each(|_| screen.app.tick()),
                4 => screen.app.download("svg", Default::default()),
                _ => _ = screen.send(keys.choose(&mut random).unwrap()),
            }
        }
        let live = screen.finish_jobs().scene().live();
        let fresh = Roll::parse(live.roll().whole_text())
            .unwrap()
            .outcomes(&Budget::default());
        assert!(
            live.distribution()
                .has_same_ways(&fresh.unwrap().distribution),
            "seed {seed}"
        );
    }
}
