//! Selecting an outcome or a range.

use crossterm::event::MouseEventKind;

use super::harness::{CLICK, Screen, mouse};

#[test]
fn the_selection_follows_the_median_until_it_is_moved() {
    let mut screen = Screen::open("3d6");
    screen.press("Up").shows("14 comes up");
    screen.press("g 20 Enter Up").shows("20 comes up");
    screen
        .press("Down Down")
        .shows("20 is impossible; 18 comes up");
    screen.press("Up").shows("20 comes up");
    screen.press("m").shows("14 comes up");
    screen.press("g x Enter").shows("not a whole number");
    screen.press("Esc <").shows("4 comes up");
    screen.press("_ End").shows("4 to 24");
}

#[test]
fn the_mouse_selects_rows_and_bars() {
    let mut screen = Screen::open("3d6");
    let scroll_down = mouse(MouseEventKind::ScrollDown, 50, 5);
    screen.send(&mouse(CLICK, 50, 5)).shows("4 comes up");
    screen.send(&scroll_down).shows("7 comes up");
    screen.send(&mouse(CLICK, 36, 10)).shows("18 comes up");
}

#[test]
fn going_to_a_range_shows_its_chance() {
    let mut screen = Screen::open("3d6");
    screen
        .press("g 15.. Enter")
        .shows("15 or more comes up 20 ways in 216");
    screen
        .press("g 9..12 Enter")
        .shows("9 to 12 comes up 104 ways in 216");
    screen
        .press("g ..4 Enter")
        .shows("4 or less comes up 4 ways in 216");
    screen
        .press("g <4 Enter")
        .shows("`<4` is not a whole number; write 10, 10..15");
}

#[test]
fn a_new_roll_keeps_a_chosen_outcome_but_not_a_sampled_one() {
    Screen::open("3d6")
        .press("r 100d6 Enter")
        .shows("350 comes up");
    Screen::open("3d6")
        .press("j 100d6 Enter")
        .shows("11 is impossible")
        .shows("m median");
}
