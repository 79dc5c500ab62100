//! The help.

use super::harness::Screen;
use crate::sheet::{Roll, Sheet};
use crate::tui::app::EXAMPLES;
use crate::tui::keymap::Mode;

#[test]
fn an_example_opens_from_the_help() {
    for (index, (notation, _)) in EXAMPLES.iter().enumerate() {
        let mut screen = Screen::open("7d7");
        screen.press("? Tab Tab").press(&"Down ".repeat(index));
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
        .press("? Tab")
        .shows("turn the knob up, down")
        .shows("edit the sheet")
        .lacks("one die more");
    screen
        .press("Esc Tab ? Tab")
        .shows("one die more")
        .lacks("turn the knob");
}

#[test]
fn the_first_keys_stand_beside_the_chart_and_can_be_tried() {
    let mut screen = Screen::open("3d6");
    screen
        .press("?")
        .shows("First keys")
        .shows("Exactly")
        .lacks("log scale");
    screen
        .press("Up Right j v")
        .shows("First keys")
        .shows("At least")
        .has_rolls("4d7");
    assert_eq!(
        screen.press("e").lacks("First keys").app.mode(),
        Mode::Editor
    );
    screen.press("Esc ? Enter").shows("why-seven");
    screen.press("Esc ? ?").lacks("First keys");
}

#[test]
fn a_narrow_gallery_has_whole_descriptions() {
    let mut screen = Screen::open("3d6");
    screen
        .resize(46, 30)
        .press("? Enter")
        .shows("two dice?")
        .lacks("why-seven");
    screen
        .press(&"Down ".repeat(19))
        .shows("Pig: push your luck");
}
