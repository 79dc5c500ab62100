//! The gallery, as it is opened from the help.

use super::harness::Screen;
use crate::gallery::{GALLERY, GallerySheet};
use crate::tui::{Ending, Origin, Shown};

const TO_GALLERY: &str = "? Enter";

#[test]
fn every_sheet_opens_from_the_help() {
    for (index, example) in GALLERY.iter().enumerate() {
        let mut screen = Screen::open("3d6");
        screen
            .press(TO_GALLERY)
            .press(&"Down ".repeat(index))
            .shows(example.description());
        screen
            .press("Enter")
            .has_text(example.text)
            .shows(example.description());
        assert_eq!(screen.scene().roll_set.text(), example.text);
    }
}

#[test]
fn typed_and_pinned_rolls_are_not_lost_without_a_question() {
    for (opened, keys, what) in [
        ("3d6", "4d8 Enter", "your rolls"),
        ("3d6", "p", "your rolls"),
        ("d4\nknob n = 1\n", "e End +1 Esc", "the sheet"),
    ] {
        let mut screen = Screen::open(opened);
        let text = screen.press(keys).app.document.text();
        screen
            .press(TO_GALLERY)
            .press("Enter")
            .shows(&format!("Save {what} before opening why-seven?"));
        screen.press("Esc").has_text(&text);
        screen
            .press(TO_GALLERY)
            .press("Enter n")
            .has_text(GALLERY[0].text)
            .lacks("not saved");
    }
}

#[test]
fn a_changed_example_is_saved_under_a_name_before_the_next_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.odds");
    let mut screen = Screen::open_example("move");
    let text = screen.press("p").app.document.text();
    screen
        .press(TO_GALLERY)
        .press("Enter y")
        .shows("Save the sheet as:");
    screen
        .paste(path.to_str().unwrap())
        .press("Enter")
        .has_text(GALLERY[0].text);
    assert_eq!(std::fs::read_to_string(path).unwrap(), text);
    // The file is no longer that of the screen.
    screen.press("Ctrl-s").shows("Save the sheet as:");
}

#[test]
fn turning_a_knob_asks_nothing_and_the_example_stays_the_origin() {
    let mut screen = Screen::open_example("builds");
    screen
        .press("Up")
        .press(TO_GALLERY)
        .press("Down Down Down Down Down Down Enter Up q");
    let Some(Ending::Quit(Shown::Sheet(sheet, Origin::Gallery(example)))) =
        &screen.app.take_ending()
    else {
        panic!("{}", screen.text());
    };
    assert_eq!(Some(*example), GallerySheet::named("move"));
    assert_eq!(Vec::from_iter(sheet.knobs()), [("stat", 2)]);
}

#[test]
fn esc_goes_back_from_the_gallery_to_the_plain_dice() {
    let mut screen = Screen::open("5d8");
    screen.lacks("Esc back").press(TO_GALLERY).press("Enter Up");
    screen
        .press(TO_GALLERY)
        .press("Down Enter")
        .shows("Esc back");
    screen.press("Esc").has_rolls("5d8").lacks("Esc back");
    screen.press("Up").has_rolls("6d8");

    screen.press(TO_GALLERY).press("Enter p Esc");
    screen
        .shows("before going back?")
        .press("n")
        .has_rolls("6d8");
}
