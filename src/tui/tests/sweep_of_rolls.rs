//! Sweeping a knob for all the rolls.

use std::fs;

use super::harness::{Screen, click};

/// The means are 2t, t + 3 and 5.5.
const SHEET: &str = "\
knob t = 2 in 1..5
Double: 2 * t
Plus:   t + d5
Flat:   d10
";

#[test]
fn the_best_is_marked_and_a_sentence_says_where_each_leads() {
    let mut screen = Screen::open(SHEET);
    screen.press("s").shows("Mean, by t");
    screen
        .shows("▶2    4.00   5.00  *5.50")
        .shows(" 3   *6.00  *6.00   5.50");
    screen.shows("Flat is highest for t 1–2, Double and Plus tie for 3, and Double is highest");
}

#[test]
fn the_legend_of_the_star_is_shown_only_with_a_star() {
    Screen::open(SHEET).press("s").shows("* highest");
    let mut tied = Screen::open("knob t = 2 in 1..5\nA: t + d5\nB: t + 3\n");
    tied.press("s").shows("5.00   5.00").lacks("* highest");
}

#[test]
fn a_cell_is_the_mean_or_the_chance_of_what_is_selected() {
    let mut screen = Screen::open(SHEET);
    screen
        .press("g 7.. Enter s")
        .shows("Chance of 7 or more, by t");
    screen.shows("▶2      0%  20.0% *40.0%");
    screen.press("+").shows("Chance of 8 or more");
    screen
        .press("g 3..4 Enter")
        .shows("Chance of 3 to 4")
        .shows("*100%");
    screen.press("m").shows("Mean, by t");
    screen.press("g 5 Enter").shows("Chance of 5, by t");
}

#[test]
fn a_row_is_adopted_with_the_selected_roll() {
    let mut screen = Screen::open(SHEET);
    screen.press("s Down Right").shows("Plus, t=3: mean 6");
    screen.send(&click(76, 6)).shows("Flat, t=4: mean 5.5");
    screen
        .press("Enter")
        .has_text(&SHEET.replace("= 2", "= 4"))
        .shows("▶ █ Flat");
}

#[test]
fn the_grid_of_one_roll_against_targets_is_a_key_away() {
    let mut screen = Screen::open(SHEET);
    screen
        .press("s Right Down a")
        .shows("each target")
        .shows("Plus: t + d5")
        .shows("▶t=3");
    screen.press("a").shows("Plus, t=3");
}

#[test]
fn rows_fill_in_as_they_arrive_and_a_late_one_is_dropped() {
    let mut screen = Screen::open(SHEET);
    screen.press_at_once("s").draw();
    screen.shows("Computed 0 of 5 rows");
    let mut results = screen.results_of_oldest_job().into_iter();
    screen.app.receive_result(results.next().unwrap());
    screen
        .draw()
        .shows("Computed 1 of 5 rows")
        .shows("*5.50")
        .lacks("10.00");
    screen
        .press_at_once("y")
        .draw()
        .shows("still being computed");
    screen.press_at_once("Esc");
    screen.app.receive_result(results.next().unwrap());
    screen.draw().lacks("Mean, by t");
}

#[test]
fn a_refused_roll_leaves_the_rest_of_its_row() {
    let mut screen = Screen::open("knob n = 1 in 0..2\nA: 6 / n\nB: d6\n");
    screen
        .press("s Up")
        .shows("refused  *3.50")
        .shows("divide by zero");
    screen.press("Enter").shows("Not adopted");
}

#[test]
fn the_rolls_of_a_swept_for_make_one_column() {
    let mut screen = Screen::open_for("t", &[1, 3, 5], "A: 2 * t vs B: t + d5");
    screen.press("c c c s").shows("B, t=3");
    screen.shows("B is highest for t 1, all rolls tie for 3, and A is highest for 5");
}

#[test]
fn adopting_a_value_of_a_for_chooses_its_roll_and_loses_none() {
    let mut screen = Screen::open_for("n", &[1, 2, 3, 4], "P: (n)d6");
    screen.press("s Down Down Enter").shows("▶ █ n=3");
    screen.has_names(&["P n=1", "P n=2", "P n=3", "P n=4"]);

    let mut screen = Screen::open_for("t", &[1, 3], "A: t vs B: t + d5");
    screen.press("s Down Right Enter").shows("▶ B t=3");
    screen.has_names(&["A t=1", "B t=1", "A t=3", "B t=3"]);
}

#[test]
fn a_pinned_roll_holds_its_knob_and_adopting_turns_the_shared_one() {
    let mut screen = Screen::open("knob t = 2 in 1..3\nA: t\n");
    screen.press("p c s Down").shows("A t=2, t=3: mean 2");
    screen
        .press("Enter")
        .has_text("knob t = 3 in 1..3\nA: t\nA: t for t in 2\n");
}

#[test]
fn the_leaders_stay_in_view_among_more_rolls_than_fit() {
    let rolls = String::from_iter((1..=50).map(|n| format!("R{n}: abs({n} - 50 * t)\n")));
    let mut screen = Screen::open(&format!("knob t = 0 in 0..1\n{rolls}"));
    screen
        .press("s")
        .shows("of 50 rolls")
        .shows("*50.00")
        .shows("*49.00");
}

#[test]
fn where_two_lines_share_a_cell_it_has_the_colour_of_the_higher() {
    for (sheet, higher) in [
        ("A: 1000 * t + 1\nB: 1000 * t", "A"),
        ("A: 1000 * t\nB: 1000 * t + 1", "B"),
    ] {
        let mut screen = Screen::open(&format!("knob t = 1 in 1..9\n{sheet}\n"));
        let cells = &screen.press("s f").buffer().content;
        let name = cells.iter().find(|cell| cell.symbol() == higher).unwrap();
        let dots = cells
            .iter()
            .filter(|cell| ("⠁".."⣿").contains(&cell.symbol()));
        let (of_higher, of_lower): (Vec<_>, Vec<_>) = dots.partition(|cell| cell.fg == name.fg);
        assert!(of_higher.len() > 20 * of_lower.len().max(1));
    }
}

#[test]
fn a_save_and_a_copy_take_the_whole_grid() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("grid.csv");
    let mut screen = Screen::open(&SHEET.replace("1..5", "1..40"));
    screen
        .press("s y o")
        .paste(&file.display().to_string())
        .press("Enter");
    assert!(
        screen
            .clipboard
            .contains("| 40 | **80.00** | 43.00 | 5.50 |")
    );
    let saved = fs::read_to_string(file).unwrap();
    assert_eq!(saved.lines().count(), 1 + 3 * 40);
    assert!(saved.contains("\nDouble,t,40,80.0,0.0,,\n"));
}

#[test]
fn a_mean_that_does_not_settle_has_no_line_and_no_name_on_the_chart() {
    let times_named = |roll: &str| {
        let pay = "def pay = if d2 = 1 then 2 else 2 * pay";
        let mut screen = Screen::open(&format!("knob t = 1 in 1..3\n{pay}\nBet: {roll}\n9 * t"));
        screen
            .resize(120, 30)
            .press("s")
            .text()
            .matches("Bet")
            .count()
    };
    assert_eq!(times_named("pay + t") + 1, times_named("min(pay, 8) + t"));
}
