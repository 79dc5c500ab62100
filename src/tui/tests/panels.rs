//! The other ways to look at a roll: the list of throws, the derivation and the sweep.

use super::harness::Screen;
use crate::tui::panels::PANELS;

#[test]
fn each_panel_is_in_the_help_opens_outlasts_its_roll_and_closes() {
    for panel in PANELS {
        let mut screen = Screen::open("2d6");
        screen.resize(200, 40).shows(panel.hint.0);
        screen.press("? Tab").shows(panel.help).press("Esc");
        screen.press(panel.key).lacks("At least");
        assert!(screen.app.main.panel.is(panel));
        screen
            .paste("d6! - 3d4kh2")
            .press("Enter")
            .lacks("At least");
        screen.press("Esc").shows("At least");
    }
}

#[test]
fn the_list_of_throws_scrolls_to_its_end_and_back() {
    let mut screen = Screen::open("3d6");
    screen.press("wJJJ").shows("#27  6 + 3 + 1").shows("#11  ");
    screen.press("KK").shows("#1   1 + 3 + 6");
    screen.press("j").shows("#1   1 + 4 + 6");
}

#[test]
fn the_list_of_throws_and_the_derivation_need_a_plain_sum() {
    let mut screen = Screen::open("4d6kh3");
    screen.press("w").shows("plain sum");
    screen.press("i").shows("plain sum");
}

#[test]
fn a_sweep_answers_how_many_dice_and_adopts_the_row() {
    let mut screen = Screen::open("5d10cs>=8");
    screen.press("s Right Right");
    screen.press(&"Down ".repeat(11)).shows("[ 90.1%]");
    screen.press("y");
    let copied = &screen.clipboard;
    assert!(copied.contains("| n | mean | 1 or more | 2 or more | 3 or more |"));
    assert!(copied.contains("| 16 | 4.80 | 99.67% | 97.39% | 90.06% |"));
    screen
        .press("Enter")
        .has_rolls("16d10cs>=8")
        .shows("3 or more");
}
