//! Keys that arrive faster than their results.

use super::harness::Screen;

#[test]
fn many_keys_at_once_make_one_job() {
    let mut screen = Screen::open("3d6");
    screen.press_at_once(&"Up ".repeat(100)).draw();
    assert_eq!(screen.jobs.len(), 1);
    screen.finish_jobs().has_rolls("103d6");
}

#[test]
fn a_slow_result_shows_progress_and_can_be_cancelled() {
    let mut screen = Screen::open("3d6");
    screen.press_at_once("+");
    screen.report_progress(None);
    screen.draw().shows("Computing 2.5 s");
    screen.report_progress(Some(0.4));
    screen.draw().shows("13d6").shows("40%").shows("mean 10.5");
    screen.press("Esc").has_rolls("3d6").lacks("13d6");
}

#[test]
fn the_status_describes_the_last_of_several_late_results() {
    let mut screen = Screen::open("3d6");
    screen.press_at_once("Right").draw();
    screen.press_at_once("Right").draw();
    screen.finish_jobs().shows("More spread: sd 3.46 → 3.97");
}

#[test]
fn cancelling_the_editor_before_the_first_result_computes_the_original_roll() {
    let mut screen = Screen::open("3d6");
    screen.app.scene = None;
    screen.press_at_once("e 0").draw();
    screen.press_at_once("Esc").finish_jobs().has_rolls("3d6");
}

#[test]
fn esc_cancels_the_roll_that_was_given_at_the_start() {
    let mut screen = Screen::open("3d6");
    screen.app.scene = None;
    screen.press_at_once("+").report_progress(None);
    screen.press("Esc").shows("Cancelled. Press e");
}
