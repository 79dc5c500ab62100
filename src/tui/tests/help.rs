//! The help.

use super::harness::Screen;
use crate::tui::app::EXAMPLES;

#[test]
fn an_example_opens_from_the_help() {
    for index in 0..EXAMPLES.len() {
        let mut screen = Screen::open("7d7");
        screen.press("? Tab").press(&"Down ".repeat(index));
        screen.press("Enter").lacks("7d7").lacks("Roll:");
    }
}
