//! Selecting an outcome or a range.

use super::chart_reader::ChartPicture;
use super::harness::{Screen, click};
use crate::tui::{Direction, InputEvent};
use crate::{Budget, Roll};

#[test]
fn the_selection_follows_the_median_until_it_is_moved() {
    let mut screen = Screen::open("3d6");
    screen.press("Up").shows("Chance of 14:");
    screen.press("g 20 Enter Up").shows("Chance of 20:");
    screen
        .press("Down Down")
        .shows("20 is impossible; chance of 18:");
    screen.press("Up").shows("Chance of 20:");
    screen.press("m").shows("Chance of 14:");
    screen.press("g x Enter").shows("not a whole number");
    screen.press("Esc <").shows("Chance of 4:");
    screen.press("_ End").shows("4 to 24");
}

#[test]
fn the_mouse_selects_rows_and_bars() {
    let mut screen = Screen::open("3d6");
    let scroll_down = InputEvent::Scroll(Direction::Next);
    screen.send(&click(50, 5)).shows("Chance of 4:");
    screen.send(&scroll_down).shows("Chance of 7:");
    screen.send(&click(39, 10)).shows("Chance of 18:");
}

#[test]
fn going_to_a_range_shows_its_chance() {
    let mut screen = Screen::open("3d6");
    screen
        .press("g 15.. Enter")
        .shows("Chance of 15 or more: 9.26% = 5/54 (20 ways in 216)");
    screen
        .press("g 9..12 Enter")
        .shows("Chance of 9 to 12: 48.15% = 13/27 (104 ways in 216)");
    screen
        .press("g ..4 Enter")
        .shows("Chance of 4 or less: 1.85% = 1/54 (4 ways in 216)");
    screen
        .press("g <4 Enter")
        .shows("`<4` is not a whole number; write 10, 10..15");
}

#[test]
fn a_new_roll_keeps_a_chosen_outcome_but_not_a_sampled_one() {
    Screen::open("3d6")
        .press("r 100d6 Enter")
        .shows("Chance of 350:");
    Screen::open("3d6")
        .press("j 100d6 Enter")
        .shows("11 is impossible")
        .shows("m median");
}

#[test]
fn a_selection_that_is_left_behind_changes_no_bar_and_leaves_the_table_on_the_bulk() {
    for presses in [7, 20] {
        let arrows = "Up ".repeat(presses);
        let mut following = Screen::open("3d6");
        let mut stranded = Screen::open("3d6");
        following.press(&arrows);
        stranded.press("j").press(&arrows).shows("m median");
        let bars = |screen: &Screen| ChartPicture::read(screen).bars();
        assert_eq!(bars(&stranded), bars(&following));
    }
    let mut screen = Screen::open("10d6");
    screen.press("g 20 Enter +").shows("Chance of 20: ");
    screen.shows("▶ 20 ").shows("◀─").shows("│  70 ");
    // Moving it takes the table there.
    screen
        .press("j")
        .shows("▶ 21 ")
        .shows("│  22 ")
        .lacks("│  70 ");
    screen.press("+").shows("21 is impossible; chance of 105: ");
    screen.press("- -").shows("Chance of 21: ");
}

#[test]
fn the_fraction_is_shown_wherever_it_fits_and_a_key_gives_it_at_any_length() {
    Screen::open("11d6").shows("6.92% = 8363377/120932352");
    Screen::open("999d6").press("v v").shows("50.00% = 1/2");

    let mut screen = Screen::open("2000d6");
    screen.shows("Y shows the fraction").press("Y");
    let odds = Roll::parse("2000d6")
        .unwrap()
        .distribution(&Budget::default());
    let fraction = odds.unwrap().chance(7000..=7000).fraction().to_string();
    assert_eq!(screen.clipboard, fraction);
    let (start, end) = (&fraction[..70], &fraction[fraction.len() - 9..]);
    screen
        .shows("The exact chance of 7000")
        .shows(start)
        .lacks(end);
    screen.press("PageDown PageDown").shows(end).lacks(start);
    screen.press("Esc").shows("Chance of 7000");

    assert_eq!(Screen::open("3d6").press("s s Y").clipboard, "5/8");
    assert_eq!(Screen::open_example("move").press("Y").clipboard, "4/9");
    Screen::open("d6! - d6!")
        .press("Y")
        .shows("no exact fraction");
}

#[test]
fn the_table_has_no_shortened_ways_and_tells_neighbours_apart() {
    Screen::open("6d6").shows("Ways").shows(" 4332 ");
    let mut screen = Screen::open("1000d6");
    screen.lacks("Ways").shows("0.7385%").shows("0.7386%");
    screen.press("f f").lacks("Ways");
    Screen::open("30d6")
        .press("f f")
        .shows(" 9378595792117360310832 ");
}

#[test]
fn a_click_on_a_heading_of_the_table_chooses_its_view() {
    let mut screen = Screen::open("3d6");
    let text = screen.text();
    let (row, line) = text
        .lines()
        .enumerate()
        .find(|(_, line)| line.contains("At least"))
        .unwrap();
    let column = line[..line.find("At least").unwrap()].chars().count();
    screen
        .send(&click(column as u16, row as u16))
        .shows("Chance of 10 or more");
}
