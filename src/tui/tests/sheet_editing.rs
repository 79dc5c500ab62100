//! Typing and pasting a sheet.

use super::harness::{Screen, click};
use crate::tui::keymap::Mode;

const SHEET: &str = "knob n = 2\nA: (n)d6\nB: d12\n";

#[test]
fn the_chart_follows_valid_text_and_the_roll_under_the_cursor() {
    let mut screen = Screen::open(SHEET);
    screen
        .press("e Down End +")
        .shows("Line 3: expected a number")
        .has_rolls("A: (n)d6 vs B: d12");
    screen
        .press("n")
        .has_rolls("A: (n)d6 vs B: d12 + n")
        .lacks("Line 3");
    assert_eq!(screen.scene().roll_set.live_index, 1);
    screen
        .press("Ctrl-u Ctrl-u")
        .has_text(SHEET)
        .lacks("not saved");
    screen
        .press("Ctrl-r Ctrl-r Esc Up")
        .has_text("knob n = 3\nA: (n)d6\nB: d12+n\n");
}

#[test]
fn a_click_moves_the_cursor() {
    let mut screen = Screen::open(SHEET);
    screen.press("e").send(&click(7, 3)).press("3");
    screen.has_text(&SHEET.replace("d12", "3d12"));
}

#[test]
fn the_fault_is_underlined() {
    let mut screen = Screen::open(SHEET);
    screen.press("e End +_bonus_+_1");
    let cells = screen.buffer().content.iter();
    let underlined =
        cells.filter(|cell| cell.modifier.contains(ratatui::style::Modifier::UNDERLINED));
    assert_eq!(
        String::from_iter(underlined.map(|cell| cell.symbol())),
        "bonus"
    );
}

#[test]
fn text_with_an_error_stays_when_the_pane_closes() {
    for (typed, problem) in [("+", "the roll ends here"), ("/0", "divide by zero")] {
        let text = SHEET.replace("d6", &format!("d6{typed}"));
        let mut screen = Screen::open(SHEET);
        screen
            .press("e End")
            .press(typed)
            .press("Esc")
            .shows(problem)
            .has_rolls("A: (n)d6 vs B: d12");
        screen
            .press("Up")
            .shows("Not changed")
            .press("p x")
            .has_text(&text);
        screen.press("q").shows("Save the sheet before quitting?");
        screen
            .press("Esc e")
            .has_text(&text)
            .press("Ctrl-u Ctrl-u")
            .lacks(problem);
    }
}

#[test]
fn text_whose_computation_is_cancelled_stays() {
    let mut screen = Screen::open(SHEET);
    screen.press_at_once("e End 0 Esc").draw();
    screen.report_progress(Some(0.5));
    screen
        .press("Esc")
        .shows("cancelled")
        .has_rolls("A: (n)d6 vs B: d12");
    screen.press("e").has_rolls("A: (n)d60 vs B: d12");
}

#[test]
fn a_paste_is_read_as_a_file_is() {
    let mut screen = Screen::open("3d6");
    screen
        .paste("d12 # Axe\r2d6 # Sword\r# no roll\rd8 # Bow")
        .has_names(&["Axe", "Sword", "Bow"]);
    assert_eq!(screen.app.mode(), Mode::Pane);
    screen.paste("\r\ndef w = d4\r\nw + w\0").shows("Line 6");

    let mut screen = Screen::open("3d6 vs Kept: D20");
    screen
        .press("e Ctrl-u")
        .paste("d4\n-d6\n")
        .has_text("d4\n-d6\nKept: D20");
    screen
        .press("Esc")
        .paste("d8")
        .has_names(&["d4", "-d6", "Kept", "d8"]);
}

#[test]
fn esc_takes_back_a_paste_that_has_an_error() {
    let mut screen = Screen::open("3d6");
    screen.paste("Dear all,\nsee you on Friday").shows("Line 1");
    screen.press("Esc Up").has_rolls("4d6").lacks("Sheet");
    assert_eq!(screen.press("e").app.mode(), Mode::Editor);
}

#[test]
fn a_sheet_of_one_line_keeps_the_editor_of_one_line() {
    let mut screen = Screen::open("3d6");
    screen
        .paste("knob n = 2; (n)d8")
        .press("Enter Up")
        .shows("n = 3");
    screen.press("e").shows("Roll: knob n = 3; (n)d8");
    screen
        .press("Ctrl-u d4 Enter")
        .has_rolls("d4")
        .lacks("Sheet");
}

#[test]
fn a_text_that_is_too_long_for_the_pane_is_refused_there() {
    let mut screen = Screen::open(SHEET);
    screen
        .press("e")
        .paste(&"#\n".repeat(70_000))
        .shows("too long")
        .has_text(SHEET);
}

#[test]
fn a_long_reading_gives_way_to_the_notation() {
    let roll = ["4d6ro<=2kh3"; 8].join(" + ");
    Screen::open(&roll)
        .lacks("six-sided")
        .shows("kh3 + 4d6ro<=2kh3\n");
}

#[test]
fn a_turned_number_is_undone_in_one_step() {
    let mut screen = Screen::open(SHEET);
    screen.press("e Esc Up e Ctrl-u").has_text(SHEET);
    screen
        .press("Ctrl-r")
        .has_text(&SHEET.replace("= 2", "= 3"));
}

#[test]
fn a_roll_of_a_list_is_turned_after_its_bullet_and_removed_with_it() {
    let mut screen = Screen::open("Weapons:\n- 2d6\n- Axe: d12\n- d8\n");
    screen
        .press("Up")
        .has_text("Weapons:\n- 3d6\n- Axe: d12\n- d8\n");
    screen.press("x").has_text("Weapons:\n- Axe: d12\n- d8\n");
}

#[test]
fn a_list_can_be_pinned_from_and_cut_down_to_one_roll() {
    let mut screen = Screen::open("- 2d6\n- d8\n");
    screen.press("x").has_text("* d8\n");
    Screen::open("- 2d6\n- d8\n").press("p").shows("3 rolls");
}
