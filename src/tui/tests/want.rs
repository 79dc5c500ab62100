//! Wanted odds on the chart, and the search for them.

use std::fs;

use super::harness::{Screen, click};
use crate::tui::keymap::Mode;

const TARGET: &str = "knob t = 10 in 2..20\nHit: d20 >= t want 65%\n";

/// The column and the row of each mark, above the details.
fn marks(screen: &Screen) -> Vec<(usize, usize)> {
    let text = screen.text();
    let in_panels = text
        .lines()
        .enumerate()
        .filter(|(_, line)| line.starts_with('│'));
    let of_line = |(row, line): (usize, &str)| {
        Vec::from_iter(
            line.chars()
                .enumerate()
                .filter(|(_, it)| *it == '◇')
                .map(|(column, _)| (column, row)),
        )
    };
    in_panels.flat_map(of_line).collect()
}

#[test]
fn the_gap_follows_the_arrows_and_the_mark_stays() {
    let mut screen = Screen::open(TARGET);
    screen
        .shows("t = 10   gap 10.00%")
        .shows("◇ true 55.0% (want 65%)")
        .lacks("▆◇");
    let mark = marks(&screen);
    assert_eq!(mark.len(), 1);
    screen
        .press("Down Down")
        .shows("t = 8   gap 0%")
        .shows("▆◇·");
    assert_eq!(marks(&screen), mark);
}

#[test]
fn marks_lie_on_the_tops_of_bars_that_have_their_odds() {
    let mut screen = Screen::open("knob n = 2 in 1..3; (n)d4 want 2d4");
    assert_eq!(marks(&screen).len(), 7);
    for (column, row) in marks(&screen) {
        let symbol_at = |row: usize| screen.buffer()[(column as u16, row as u16)].symbol();
        assert!(
            " _".contains(symbol_at(row - 1)) && symbol_at(row + 1) == "█",
            "{}",
            screen.text()
        );
    }
    screen
        .shows("gap 0%")
        .press("Up")
        .shows("◇ Furthest off: 6 or less 31.3% (want 81.25%)");
}

#[test]
fn each_kind_of_chart_has_marks() {
    assert_eq!(marks(&Screen::open_example("wanted")).len(), 4);
    assert_eq!(marks(Screen::open_example("wanted").press("a")).len(), 3);
    assert_eq!(marks(&Screen::open_example("mean-and-sd")).len(), 3);
    assert_eq!(marks(&Screen::open("d6 want { 5..: 50% }")).len(), 2);
    assert_eq!(
        marks(&Screen::open("d6 > k want 50% for k in 1..5")).len(),
        5
    );
}

#[test]
fn a_search_charts_the_selection_and_enter_adopts_it() {
    let mut screen = Screen::open(TARGET);
    screen
        .press("F")
        .shows("The best of 19")
        .shows("t = 8   gap 0%");
    screen.press("Down").shows("t = 7   gap 5.00%");
    screen.send(&click(50, 7)).shows("t = 9   gap 5.00%");
    screen
        .press("Enter")
        .lacks("The best of")
        .has_text(&TARGET.replace("10 in", "9 in"));
}

#[test]
fn esc_puts_the_knobs_back() {
    let mut screen = Screen::open_example("wanted");
    let text = screen.app.document.text();
    screen
        .press("F")
        .shows("n = 3   f = 8   low = 10   high = 16   gap 3.59%");
    insta::assert_snapshot!(screen.text());
    screen.press("j c Esc").has_text(&text).shows("gap 21.67%");
}

#[test]
fn the_best_are_listed_while_the_search_runs_and_late_ones_are_dropped() {
    let mut screen =
        Screen::open("knob a = 1 in 1..300; knob b = 1 in 1..200; d1000 >= a + b want 55%");
    screen.press_at_once("F").draw().shows("Searching: 0%");
    let mut results = screen.results_of_oldest_job().into_iter();
    assert!(results.len() > 1);
    screen.app.receive_result(results.next().unwrap());
    screen
        .finish_jobs()
        .shows("Searching: ")
        .shows("▶")
        .lacks("a = 1   b = 1 ");
    screen.press("Esc");
    results.for_each(|result| screen.app.receive_result(result));
    screen.finish_jobs().shows("a = 1   b = 1 ");
}

#[test]
fn a_search_that_cannot_be_made_says_why() {
    for (text, cause) in [
        ("3d6", "no roll has a `want`"),
        (
            "knob t = 3; d6 > t want 50%",
            "uses a knob that has an `in`",
        ),
        (
            "knob t = 3 in 1..2; d6 / (t / 3) want d4",
            "every setting is an error",
        ),
    ] {
        let mut screen = Screen::open(text);
        screen.resize(200, 24).press("F").shows(cause);
        assert_eq!(screen.app.mode(), Mode::Main);
    }
}

#[test]
fn a_changed_file_ends_the_search_and_is_not_undone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hit.odds");
    fs::write(&path, TARGET).unwrap();
    let mut screen = Screen::open_file(&path);
    screen.press("F");
    fs::write(&path, TARGET.replace("d20", "d12")).unwrap();
    screen.read_file();
    screen
        .finish_jobs()
        .lacks("The best of")
        .press("Esc")
        .shows("d12 >= t");
}

#[test]
fn the_list_can_be_copied() {
    let mut screen = Screen::open(TARGET);
    assert!(
        screen
            .press("F y")
            .clipboard
            .contains("| 8 | 0% | 65.00% |")
    );
}

#[test]
fn adjoining_bounds_of_a_match_move_together() {
    let mut screen = Screen::open(r#"match 2d6 { ..5: "miss", 6..8: "partial", 9..: "success" }"#);
    screen
        .press("Tab Up")
        .has_rolls(r#"match 2d6 { ..6: "miss", 7..8: "partial", 9..: "success" }"#);
    screen
        .press("Tab Tab Tab Down")
        .has_rolls(r#"match 2d6 { ..6: "miss", 7..7: "partial", 8..: "success" }"#);
}

#[test]
fn the_arrows_flip_a_switch() {
    let mut screen = Screen::open("knob lethal = false; if lethal then d8 else d6");
    screen
        .shows("lethal = false")
        .press("Up")
        .shows("lethal = true")
        .shows("mean 4.5");
    screen
        .press("Up")
        .has_text("knob lethal = false; if lethal then d8 else d6");
}

#[test]
fn a_range_of_names_is_selected_with_space_or_typed() {
    let mut screen = Screen::open_example("degrees");
    screen
        .press("_ j")
        .shows("chance of success or critical success: 75.00%");
    screen
        .press("Esc")
        .shows("chance of critical success: 9.75%");
    screen
        .press("g ..failure Enter")
        .shows("chance of critical failure or failure: 25.00%");
    screen
        .press("s")
        .shows("Chance of critical failure or failure");
}

#[test]
fn a_search_hides_neither_the_first_keys_nor_the_selected_chance() {
    let text = "knob n = 3 in 1..6\nA: (n)d6 want { mean: 14 }\n";
    let mut screen = Screen::open(text);
    screen.press("F ?");
    screen.send(&crate::tui::InputEvent::Key(
        crate::tui::KeyCode::BackTab.into(),
    ));
    screen.shows("First keys").lacks("The best of");
    // The spread has the whole width, so it must give way to the list.
    Screen::open(text)
        .press("Tab s")
        .shows("of n dice")
        .press("F")
        .shows("The best of")
        .shows("Chance of");
}
