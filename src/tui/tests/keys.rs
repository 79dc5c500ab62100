//! What the keys do.

use crossterm::event::{Event as Input, MouseButton, MouseEventKind};

use super::{Screen, keys, mouse};
use crate::eval::Step;
use crate::tui::jobs::News;

#[test]
fn a_single_arrow_takes_the_incremental_path() {
    let mut screen = Screen::open("3d6");
    let steps = [
        ("Up", Step::Convolved),
        ("Down", Step::Deconvolved),
        ("Down", Step::Deconvolved),
        ("Down", Step::Deconvolved),
        ("Up", Step::Convolved),
    ];
    for (key, step) in steps {
        assert_eq!(screen.press(key).scene().step, Some(step));
    }
    screen
        .shows("Added a die to d6 by convolution")
        .press("Up Down")
        .shows("Removed a die from 3d6 by deconvolution");
    assert_eq!(screen.press("Right").scene().step, None);
    assert_eq!(screen.press("+").shows("Jumped to 12d7").scene().step, None);
}

#[test]
fn a_step_is_taken_even_where_the_result_is_pinned_or_certain() {
    Screen::open("3d6")
        .press("p Up")
        .shows("by convolution")
        .press("Down")
        .shows("by deconvolution");
    Screen::open("2d1")
        .press("Up")
        .shows("by convolution")
        .press("Down")
        .shows("by deconvolution");
}

#[test]
fn a_step_fits_a_budget_that_the_recurrence_does_not() {
    let mut screen = Screen::open("3000d6");
    screen.inbox.work_limit = 4_000_000;
    screen
        .press("Up")
        .has_rolls("3001d6")
        .press("+")
        .has_rolls("3001d6")
        .shows("too much work");
}

#[test]
fn many_keys_at_once_make_one_job() {
    let mut screen = Screen::open("3d6");
    keys(&"Up ".repeat(100))
        .iter()
        .for_each(|key| screen.app.handle(key));
    screen.draw();
    assert_eq!(screen.jobs.len(), 1);
    screen.settle().has_rolls("103d6");
}

#[test]
fn a_key_that_cannot_act_says_why() {
    Screen::open("d6")
        .press("Down")
        .shows("one die is the fewest")
        .press("-")
        .has_rolls("d6");
    Screen::open("3d2")
        .press("Left Left")
        .shows("one face is the fewest")
        .press("-")
        .has_rolls("d1");
    Screen::open("3d6")
        .press("dddddd")
        .shows("d100 is the largest")
        .press("DD")
        .has_rolls("3d12");
    Screen::open("3d{0..5}")
        .press("Right d")
        .has_rolls("3d{0..7}");
    Screen::open("d2!")
        .press("Left")
        .shows("never ends")
        .has_rolls("d2!");
    Screen::open("d8!>=8")
        .press("Left")
        .shows("no face would explode")
        .has_rolls("d8!>=8");
    Screen::open("4dF")
        .press("Right")
        .shows("no single number")
        .press("Up")
        .has_rolls("5dF");
    Screen::open("4d6kh3")
        .press("w")
        .shows("plain sum")
        .press("i")
        .shows("plain sum");
}

#[test]
fn the_arrows_turn_whichever_part_is_chosen() {
    let mut screen = Screen::open("d20 + 1 >= 15");
    screen
        .press("Tab Down Down Left")
        .has_rolls("d20 - 2 >= 15")
        .press("Tab Right")
        .has_rolls("d20 - 2 >= 16")
        .shows("15.00%");
    screen.press("Tab Up").has_rolls("2d20 - 2 >= 16");
    Screen::open("4dFro0kh3")
        .press("Tab Down Tab Down")
        .has_rolls("4dFro(-1)kh2");
}

#[test]
fn the_selection_follows_the_median_until_it_is_moved() {
    let mut screen = Screen::open("3d6");
    screen
        .press("Up")
        .shows("14 comes up")
        .press("g 20 Enter Up")
        .shows("20 comes up");
    screen
        .press("Down Down")
        .shows("20 is impossible; 18 comes up")
        .press("Up")
        .shows("20 comes up")
        .press("m")
        .shows("14 comes up");
    screen
        .press("g x Enter")
        .shows("not a whole number")
        .press("Esc <")
        .shows("4 comes up")
        .press("_ End")
        .shows("4 to 24");
}

#[test]
fn the_mouse_selects_rows_and_bars() {
    let (mut screen, click) = (Screen::open("3d6"), MouseEventKind::Down(MouseButton::Left));
    screen
        .send(&mouse(click, 50, 5))
        .shows("4 comes up")
        .send(&mouse(MouseEventKind::ScrollDown, 50, 5))
        .shows("7 comes up");
    screen.send(&mouse(click, 36, 10)).shows("18 comes up");
}

#[test]
fn the_editor_follows_valid_text_and_keeps_the_last_good_chart() {
    let mut screen = Screen::open("3d6");
    screen
        .press("e +")
        .shows("the roll ends here")
        .has_rolls("3d6")
        .press("2")
        .has_rolls("3d6 + 2")
        .press("Esc")
        .has_rolls("3d6");
    screen
        .press("e Up")
        .has_rolls("3d6 + 2")
        .press("Down")
        .has_rolls("3d6");
    screen
        .press("r1 Enter")
        .shows("Roll20")
        .press("Tab")
        .has_rolls("3d6rr1")
        .press("Tab Enter")
        .has_rolls("3d6ro1")
        .lacks("Roll:");
    screen
        .press("e Ctrl-u d6/(d2-1) Enter")
        .shows("divide by zero")
        .shows("Roll: d6/(d2-1)")
        .press("Esc")
        .has_rolls("3d6ro1");
    screen
        .send(&Input::Paste("Axe: d12\r\n\r\n2d6\r\n".to_owned()))
        .press("Enter")
        .has_rolls("Axe: d12 vs 2d6");
}

#[test]
fn a_roll_that_is_refused_after_enter_comes_back_to_the_editor() {
    let mut screen = Screen::open("3d6");
    keys("e Ctrl-u 1000000d6 Enter")
        .iter()
        .for_each(|key| screen.app.handle(key));
    screen
        .settle()
        .shows("Roll: 1000000d6")
        .shows("memory limit")
        .has_rolls("3d6");
}

#[test]
fn a_slow_result_shows_progress_and_can_be_cancelled() {
    let mut screen = Screen::open("3d6");
    screen.app.handle(&keys("+")[0]);
    screen.app.hear(News::Progress(0.4));
    screen.draw();
    screen
        .shows("13d6")
        .shows("40%")
        .shows("mean 10.5")
        .press("Esc")
        .has_rolls("3d6")
        .lacks("13d6");
}

#[test]
fn an_example_opens_from_the_help() {
    for example in 0..crate::tui::app::help::EXAMPLES.len() {
        let mut screen = Screen::open("7d7");
        screen
            .press("? Tab")
            .press(&"Down ".repeat(example))
            .press("Enter")
            .lacks("7d7")
            .lacks("Roll:");
    }
}

#[test]
fn rolls_are_pinned_chosen_and_removed() {
    let mut screen = Screen::open("2d6");
    screen
        .press("x")
        .shows("only one roll")
        .press("p Up")
        .has_rolls("3d6 vs 2d6")
        .press("c Right")
        .has_rolls("3d6 vs 2d7");
    screen
        .press("x")
        .has_rolls("3d6")
        .press("e Up Enter")
        .has_rolls("2d7");
}

#[test]
fn throws_grow_and_a_change_clears_them() {
    Screen::open("3d6")
        .press("R")
        .shows("100 times")
        .press("RR")
        .shows("400 times")
        .press("Up")
        .lacks("times")
        .press("R")
        .shows("100 times");
}

#[test]
fn the_list_of_ways_scrolls_to_its_end_and_back() {
    Screen::open("3d6")
        .press("wJJJ")
        .shows("27   6 3 1")
        .shows("11   ")
        .press("KK")
        .shows("1   1 3 6")
        .press("j")
        .shows("1   1 4 6");
}

#[test]
fn a_sweep_answers_how_many_dice_and_adopts_the_row() {
    let mut screen = Screen::open("5d10cs>=8");
    screen
        .press("s Right Right")
        .press(&"Down ".repeat(11))
        .shows("[ 90.1%]")
        .press("y");
    assert!(screen.clipboard.contains("| 16d10cs>=8 | 90.06% |"));
    screen
        .press("Enter")
        .has_rolls("16d10cs>=8")
        .shows("3 or more");
}

#[test]
fn saving_asks_before_it_overwrites_and_reports_failure() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut screen) = (folder.path().join("Odds.CSV"), Screen::open("d2"));
    let save = |screen: &mut Screen, path: &std::path::Path| {
        drop(
            screen
                .press("o")
                .send(&Input::Paste(path.display().to_string()))
                .press("Enter")
                .text(),
        )
    };
    save(&mut screen, &file);
    save(screen.shows("Saved").press("Right"), &file);
    screen.shows("Overwrite it?").press("n Esc");
    assert_eq!(std::fs::read_to_string(&file).unwrap().lines().count(), 3);
    save(&mut screen, &file);
    screen.press("y").shows("Saved");
    assert_eq!(std::fs::read_to_string(&file).unwrap().lines().count(), 4);
    save(&mut screen, &folder.path().join("missing/odds.svg"));
    screen
        .shows("no such folder")
        .shows("odds.svg")
        .press("Ctrl-u odds.png Enter")
        .shows("must end in");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_digit_starts_a_new_roll() {
    Screen::open("3d6").press("4d8 Enter").has_rolls("4d8");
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
fn a_chosen_sum_outlasts_its_dice_but_a_rolled_one_does_not() {
    Screen::open("3d6")
        .press("r 100d6 Enter")
        .shows("350 comes up");
    Screen::open("3d6")
        .press("j 100d6 Enter")
        .shows("11 is impossible")
        .shows("m median");
}

#[test]
fn the_status_is_that_of_the_last_result_when_keys_outrun_the_work() {
    let mut screen = Screen::open("3d6");
    for key in keys("Right Right") {
        screen.app.handle(&key);
        screen.draw();
    }
    screen.settle().shows("Jumped to 3d8");
}
