//! Changing the rolls without typing: the arrows, and pinning.

use super::harness::Screen;
use crate::tui::jobs::StepNote;

#[test]
fn a_single_arrow_takes_the_incremental_path() {
    let mut screen = Screen::open("3d6");
    let steps = [
        ("Up", StepNote::Convolved),
        ("Down", StepNote::Deconvolved),
        ("Down", StepNote::Deconvolved),
        ("Down", StepNote::Deconvolved),
        ("Up", StepNote::Convolved),
    ];
    for (key, note) in steps {
        assert_eq!(screen.press(key).scene().step_note, Some(note));
    }
    screen.shows("Added a die by convolution");
    screen
        .press("Up Down")
        .shows("Removed a die by deconvolution");
    assert_eq!(screen.press("Right").scene().step_note, None);
    screen.press("+").has_rolls("12d7").lacks("convolution");
    assert_eq!(screen.scene().step_note, None);
}

#[test]
fn a_step_is_taken_even_where_the_result_is_pinned_or_certain() {
    let mut pinned = Screen::open("3d6");
    pinned.press("p Up").shows("by convolution");
    pinned.press("Down").shows("by deconvolution");

    let mut certain = Screen::open("2d1");
    certain.press("Up").shows("by convolution");
    certain.press("Down").shows("by deconvolution");
}

#[test]
fn a_step_fits_a_budget_that_the_recurrence_does_not() {
    let mut screen = Screen::open("3000d6");
    screen.work_limit = 4_000_000;
    screen.press("Up").has_rolls("3001d6");
    screen.press("+").has_rolls("3001d6").shows("too much work");
}

#[test]
fn the_dice_and_the_faces_stop_at_one() {
    let mut screen = Screen::open("d6");
    screen.press("Down").shows("one die is the fewest");
    screen.press("-").has_rolls("d6");

    let mut screen = Screen::open("3d2");
    screen.press("Left Left").shows("one face is the fewest");
    screen.press("-").has_rolls("d1");
}

#[test]
fn common_dice_go_round_after_d100_and_keep_their_lowest_face() {
    let mut screen = Screen::open("3d6");
    screen.press("DDDDD").has_rolls("3d100");
    screen.press("D").has_rolls("3d2");

    Screen::open("3d{0..5}")
        .press("Right D")
        .has_rolls("3d{0..7}");
}

#[test]
fn an_arrow_that_cannot_act_says_why() {
    Screen::open("d2!")
        .press("Left")
        .shows("never ends")
        .has_rolls("d2!");
    Screen::open("d8!>=8")
        .press("Left")
        .shows("no face would explode")
        .has_rolls("d8!>=8");

    let mut screen = Screen::open("4dF");
    screen.press("Right").shows("no single number");
    screen.press("Up").has_rolls("5dF");
}

#[test]
fn the_arrows_change_whichever_part_is_chosen() {
    let mut screen = Screen::open("d20 + 1 >= 15");
    screen
        .press("Tab Down Down Left")
        .has_rolls("d20 - 2 >= 15");
    screen
        .press("Tab Right")
        .has_rolls("d20 - 2 >= 16")
        .shows("15.00%");
    screen.press("Tab Up").has_rolls("2d20 - 2 >= 16");

    Screen::open("4dFro0kh3")
        .press("Tab Down Tab Down")
        .has_rolls("4dFro(-1)kh2");
}

#[test]
fn rolls_are_pinned_chosen_and_removed() {
    let mut screen = Screen::open("2d6");
    screen.press("x").shows("only one roll");
    screen.press("p Up").has_rolls("3d6 vs 2d6");
    screen.press("c Right").has_rolls("3d6 vs 2d7");
    screen.press("x").has_rolls("3d6");
    screen.press("e Up Enter").has_rolls("2d7");
}

#[test]
fn the_arrows_pass_through_a_pool_of_one_die() {
    let mut screen = Screen::open("highest(3d6, 2)");
    screen.press("Down Down").has_rolls("highest(d6, (2))");
    screen.press("Up Up").shows("mean 8.46");
}
