//! Strips, the other layouts of many rolls, and their names.

use super::harness::{Screen, click};
use crate::tui::jobs::JobResult;
use crate::tui::{Direction, InputEvent};

const WEAPONS: &str = "\
knob ac = 15
def attack(fresh dice) = match d20 { 20: dice + dice + 3, 1: 0, (ac - 5)..: dice + 3, else: 0 }
Sword: attack(2d6)
Axe:   attack(d12)
";

fn dice_by_faces(count: i64) -> Screen {
    Screen::open_for("f", &Vec::from_iter(1..=count), "2d(f)")
}

#[test]
fn twelve_rolls_are_all_visible_with_their_figures() {
    let mut screen = Screen::open_for("ac", &[10, 12, 14, 16, 18, 20], WEAPONS);
    let text = screen.press("g 14.. Enter").text();
    assert_eq!(
        text.matches("  Sword ac=").count() + text.matches("  Axe ac=").count(),
        11
    );
    let row = text
        .lines()
        .find(|line| line.contains("Axe ac=18"))
        .unwrap();
    assert!(row.ends_with("4.13   5.72   9.3% │"), "{row}");
    screen.shows("▶ Sword ac=10").shows("14 up");
}

#[test]
fn three_rolls_share_a_chart_and_a_key_switches_the_layout() {
    let mut screen = Screen::open("d4 vs d6 vs d8");
    screen
        .shows("beats d4")
        .press("l")
        .lacks("beats d4")
        .shows("full height");
    screen.press("l").shows("beats d4");

    let mut screen = Screen::open("d4 vs d6 vs d8 vs d10");
    screen.lacks("beats d4").press("l").shows("1–3 of 4");
    screen.press("C").shows("2–4 of 4").shows("▶ █ d10");
}

#[test]
fn the_live_roll_alone_is_one_key_away() {
    let mut screen = dice_by_faces(6);
    screen
        .press("c c a")
        .shows("range 2–6")
        .shows("Ways")
        .lacks("f=4");
    screen.press("End").shows("chance of 6:");
    screen.press("a").shows("▶ f=3").shows("f=4");
    // A line over the bars needs the whole chart.
    screen.press("n").shows("By the normal curve");
    screen.press("a R").shows("In 1 throw").shows("● Rolled");
}

#[test]
fn the_strips_scroll_with_the_live_roll() {
    let mut screen = dice_by_faces(50);
    screen.shows("1–15 of 50");
    screen
        .press(&"c".repeat(15))
        .shows("2–16 of 50")
        .shows("▶ f=16");
    screen.press("C").shows("2–16 of 50").shows("▶ f=15");
    screen.press("PageDown").shows("▶ f=30");
    screen
        .send(&InputEvent::Scroll(Direction::Previous))
        .shows("▶ f=27");
    screen.send(&click(4, 3)).shows("▶ f=16");
    screen
        .press("JJJJ")
        .shows("36–50 of 50")
        .press("c")
        .shows("▶ f=1 ");
}

#[test]
fn the_lowest_screen_still_shows_the_live_strip() {
    let mut screen = dice_by_faces(6);
    screen.press("c").resize(80, 8).shows("▶ f=2").shows("3.00");
}

#[test]
fn choosing_another_roll_computes_nothing() {
    let mut screen = dice_by_faces(50);
    screen.work_limit = 0;
    screen.press("c").shows("▶ f=2").lacks("too much");
}

#[test]
fn many_rolls_that_are_true_or_false_are_a_list_of_gauges() {
    let mut screen = Screen::open_for("t", &Vec::from_iter(1..=12), "d20 >= t");
    screen
        .shows("Chance that it is true")
        .shows("t=12")
        .shows("45.00%");
}

#[test]
fn a_pinned_copy_has_another_name() {
    Screen::open("Axe: d12")
        .press("p")
        .shows("● Axe #2")
        .lacks("● Axe: d12");
}

#[test]
fn the_chart_is_drawn_before_a_slow_contest() {
    let mut screen = Screen::open("Many: 600d6 + d2");
    screen.press_at_once("p").draw();
    let mut results = screen.results_of_oldest_job().into_iter();
    let first = results.next().unwrap();
    assert!(
        matches!(&first, JobResult::Scene { scene, .. } if scene.numbers().unwrap().analysis.is_none())
    );
    screen.app.receive_result(first);
    screen
        .draw()
        .shows("● Many #2")
        .shows("sums wide")
        .lacks("49.66%");
    screen.app.receive_result(results.next().unwrap());
    screen.draw().shows("49.66%");
}

#[test]
fn a_copy_has_the_contests_that_the_strips_do_not_show() {
    let mut screen = Screen::open("d4 vs d6 vs d8 vs d10");
    screen.press("y");
    assert!(
        screen
            .clipboard
            .contains("**d4** against **d10**: wins 15.00%")
    );
}

#[test]
fn a_cumulative_view_draws_up_to_six_rolls_on_one_chart() {
    let mut screen = Screen::open("(n)d6 for n in 1..6");
    let compared = |screen: &Screen| {
        let scene = screen.scene().numbers().unwrap();
        (
            scene.arrangement == crate::tui::jobs::Arrangement::Shared,
            scene.compared().len(),
        )
    };
    assert_eq!(compared(&screen), (false, 6));
    assert_eq!(compared(screen.press("v")), (true, 6));
    assert_eq!(compared(screen.press("v v")), (false, 6));
    assert_eq!(compared(screen.press("g 9.. Enter")), (true, 6));
}
