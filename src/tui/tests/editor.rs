//! Typing a roll.

use super::harness::Screen;

#[test]
fn the_editor_follows_valid_text_and_keeps_the_last_good_chart() {
    let mut screen = Screen::open("3d6");
    screen
        .press("e +")
        .shows("the roll ends here")
        .has_rolls("3d6");
    screen.press("2").has_rolls("3d6 + 2");
    screen.press("Esc").has_rolls("3d6");

    screen.press("e Up").has_rolls("3d6 + 2");
    screen.press("Down").has_rolls("3d6");

    screen.press("r1 Enter").shows("Roll20");
    screen.press("Tab").has_rolls("3d6rr1");
    screen.press("Tab Enter").has_rolls("3d6ro1").lacks("Roll:");

    screen.press("e Ctrl-u d6/(d2-1) Enter");
    screen.shows("divide by zero").shows("Roll: d6/(d2-1)");
    screen.press("Esc").has_rolls("3d6ro1");

    screen.paste("Axe: d12\r\n\r\n2d6\r\n");
    screen.press("Enter").has_rolls("Axe: d12 vs 2d6");
}

#[test]
fn a_roll_that_is_refused_after_enter_comes_back_to_the_editor() {
    let mut screen = Screen::open("3d6");
    screen
        .press_at_once("e Ctrl-u d99999999999 Enter")
        .finish_jobs();
    screen.shows("Roll: d99999999999").shows("memory limit");
    screen.has_rolls("3d6");
}

#[test]
fn the_old_roll_opens_selected_so_typing_replaces_it_and_an_operator_goes_on() {
    for (keys, expected) in [
        ("e 4d6kh3", "4d6kh3"),
        ("e d20", "d20"),
        ("e +3", "3d6 + 3"),
        ("e -1", "3d6 - 1"),
        ("e >=10", "3d6 >= 10"),
        ("e _vs_d20", "3d6 vs d20"),
        ("e Right kh2", "3d6kh2"),
        ("e Left 1", "3d16"),
        ("e End Backspace 8", "3d8"),
        ("e Backspace -d4", "-d4"),
        ("e", "3d6"),
    ] {
        let mut screen = Screen::open("3d6");
        screen.press(keys).press("Enter").has_rolls(expected);
    }
    Screen::open("3d6").press("e 2d8 Esc").has_rolls("3d6");
    Screen::open("3d6").press("e").paste("2d8").has_rolls("2d8");
    Screen::open("3d6")
        .press("e")
        .paste("+ 2")
        .has_rolls("3d6 + 2");
    Screen::open("3d6")
        .press("e")
        .paste("d4\nd8")
        .has_rolls("d4 vs d8");
}

#[test]
fn a_digit_starts_a_new_roll() {
    Screen::open("3d6").press("4d8 Enter").has_rolls("4d8");
}

#[test]
fn a_note_shows_whole_and_goes_with_the_spelling_that_caused_it() {
    let mut screen = Screen::open("d20 > 9");
    screen.lacks("Note");
    screen.paste("[[d20>9]]");
    screen
        .shows("Note: Roll20 reads this as `d20 >= 9`")
        .shows("the number");
    screen.press("Enter").shows("Note: Roll20");
    screen.press("e Ctrl-u");
    screen.paste("d20 > 9");
    screen.press("Enter").lacks("Note");

    Screen::open("d6 vs Axe: 2d6+3*2").shows("Note on Axe: Dice Maiden reads this as");
}

#[test]
fn a_refused_paste_has_no_chart_until_it_is_mended() {
    let mut screen = Screen::open("3d6");
    screen.paste("2d6r1 + 3").shows("reroll once");
    screen.lacks("six-sided").lacks("mean").lacks("Exactly");
    screen.press("0").lacks("Exactly");
    screen
        .press("Tab")
        .shows("Exactly")
        .has_rolls("2d6rr1 + 30");
    screen.press("Esc").has_rolls("3d6");
    screen
        .paste("A: 2d6r1\nB: d4")
        .shows("the last text that had no error");
}
