//! The help.

use super::harness::Screen;
use crate::sheet::{Roll, Sheet};
use crate::tui::app::EXAMPLES;
use crate::tui::keymap::Mode;

#[test]
fn an_example_opens_from_the_help() {
    for (index, (notation, _)) in EXAMPLES.iter().enumerate() {
        let mut screen = Screen::open("7d7");
        screen.press("? Tab").press(&"Down ".repeat(index));
        assert_eq!(screen.app.mode(), Mode::Help);

        screen.press("Enter");
        assert_eq!(screen.app.mode(), Mode::Main, "{notation}");
        let expected = Sheet::parse(notation).unwrap();
        screen.has_rolls(&Roll::joined(expected.rolls()));
    }
}

#[test]
fn the_help_says_what_the_keys_do_in_a_sheet() {
    let mut screen = Screen::open("knob n = 2\nd6 + n\n");
    screen
        .press("?")
        .shows("turn the knob up, down")
        .shows("edit the sheet")
        .lacks("one die more");
    screen
        .press("Esc Tab ?")
        .shows("one die more")
        .lacks("turn the knob");
}
