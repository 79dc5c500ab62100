//! Sums of so many dice that their counts are rounded.

use super::harness::Screen;

#[test]
fn a_million_dice_are_a_few_keys_away() {
    let mut screen = Screen::open("100d6");
    screen
        .press_at_once("* * * *")
        .finish_jobs()
        .has_rolls("1000000d6");
    screen
        .shows("mean 3500000")
        .shows("sd 1707.83")
        .shows("range 1000000–6000000");
    screen
        .shows("Chance of 3500000: ≈0.023%")
        .shows("Counts are rounded");
    screen.press("Up").shows("median 3500003–3500004");
    screen
        .press_at_once("/ / / / /")
        .finish_jobs()
        .has_rolls("10d6");
    screen
        .press("/ /")
        .has_rolls("d6")
        .shows("one die is the fewest");
}

#[test]
fn a_step_from_rounded_counts_is_not_taken_for_exact() {
    let mut screen = Screen::open("100000d{1..5, 6:5}");
    screen
        .press("Up")
        .shows("mean 450004.5")
        .shows("Counts are rounded")
        .lacks("convolution");
}

#[test]
fn every_panel_takes_a_huge_sum() {
    let mut screen = Screen::open("100000d6");
    screen.press("i").shows("This needs exact counts");
    screen.press("w").shows("up to 1000 dice");
    screen.press("s").shows("for 100000 dice it is 540.06");
}

#[test]
fn a_sum_beyond_the_table_is_not_called_impossible() {
    let mut screen = Screen::open("100000d6");
    screen
        .press("g 5 0 0 0 0 0 Enter")
        .shows("500000 is too rare to list");
    screen
        .press("g 7 0 0 0 0 0 Enter")
        .shows("700000 is impossible");
}
