//! The help.

use super::harness::Screen;
use crate::sheet::{Roll, Sheet};
use crate::tui::app::EXAMPLES;
use crate::tui::keymap::Mode;

#[test]
fn an_example_opens_from_the_help() {
    for (index, example) in EXAMPLES.iter().enumerate() {
        let mut screen = Screen::open("7d7");
        screen.press("? Tab").press(&"Down ".repeat(index));
        assert_eq!(screen.app.mode(), Mode::Help);

        screen.press("Enter");
        assert_eq!(screen.app.mode(), Mode::Main, "{}", example.notation);
        let expected = Sheet::parse(example.notation).unwrap();
        screen.has_rolls(&Roll::joined(expected.rolls()));
    }
}
