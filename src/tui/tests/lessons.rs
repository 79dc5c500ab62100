//! Lessons: going through their steps, and mistakes in their files.

use super::harness::{Screen, keys};
use crate::gallery::GALLERY;
use crate::sheet::Sheet;
use crate::tui::keymap::Mode;
use crate::tui::lesson::Lesson;
use crate::tui::{InputEvent, KeyCode};

/// It was written for the first release that had lessons, and is never rewritten.
const STORED: &str = include_str!("../../../tests/released/lesson_v1.odds");

/// Presses the key that the step waits for, as often as it asks.
fn do_step(screen: &mut Screen) -> &mut Screen {
    let awaited = screen.app.lesson_step().unwrap().awaited.unwrap();
    for _ in 0..awaited.presses {
        screen.send(&InputEvent::Key(awaited.code.into()));
        assert!(!screen.app.status.is_error, "{}", screen.text());
    }
    screen
}

#[test]
fn each_step_of_each_lesson_is_whole_on_the_screen_and_the_last_leads_to_the_next() {
    for (index, example) in GALLERY[..4].iter().enumerate() {
        let mut screen = Screen::open_example(example.name);
        let mut top_of_chart = None;
        while let Some(step) = screen.app.lesson_step() {
            let text = screen.text();
            let words = |text: &str| String::from_iter(text.split(|it| "┃[] \n".contains(it)));
            assert!(words(&text).contains(&words(&step.text())), "{text}");
            let top = text.lines().position(|line| line.starts_with('╭'));
            assert_eq!(*top_of_chart.get_or_insert(top), top, "{text}");
            do_step(&mut screen);
        }
        screen.press("Enter").has_text(GALLERY[index + 1].text);
    }
}

#[test]
fn the_screen_shows_what_each_step_says_of_it() {
    let claims: [(&str, &[&str]); 4] = [
        (
            "why-seven",
            &[
                "Chance of 7",
                "6 of 36 throws make 7",
                "5 of 36 throws make 8",
                "1 of 36 throws makes 12",
                "make 7",
                "make 7",
                "8 of 64 throws make 9",
            ],
        ),
        (
            "convolution",
            &[
                "2d6",
                "3d6",
                "10: 3 + 4 + 5 + 6 + 5 + 4 = 27",
                "12.50% = 1/8 (27 ways in 216)",
                "roll 13:",
                "roll 17: 2 + 1 = 3",
                "roll 10:",
                "From 5 dice to 6 dice",
            ],
        ),
        (
            "bell-curve",
            &[
                "1d6",
                "face 6: 1 in 6",
                "face 6: 6 in 11",
                "4d{1..5,6:6}",
                "normal curve: ",
                "20d{1..5,6:6}",
                "face 1: 1 in 11",
                "20d{1:5,2..5,6:6}",
            ],
        ),
        (
            "large-numbers",
            &[
                "sd 1.71",
                "mean 3.5   sd 1.71",
                "mean 14   sd 3.42",
                "4 dice it is 3.42",
                "9 dice it is 5.12",
                "1.71 / √n",
                "Exactly",
                "one six-sided die",
                "In 5 throws",
                "R stop",
                "Stopped",
            ],
        ),
    ];
    for (name, claims) in claims {
        let mut screen = Screen::open_example(name);
        for claim in claims {
            do_step(screen.shows(claim));
        }
        assert!(screen.app.lesson_step().is_none(), "{name}");
    }
}

#[test]
fn a_step_waits_for_its_key_while_the_others_keep_working() {
    let mut screen = Screen::open(STORED);
    screen
        .shows("1/5 Heads count 1. Press [w]")
        .press("v Up Down")
        .shows("1/5")
        .shows("1 or more");
    // Keys that are typed into a text are not pressed for the lesson.
    screen
        .press("g w Esc")
        .shows("1/5")
        .press("w")
        .shows("2/5 Press [j], or rather [↑] 2 times.");
    screen
        .press("j Up")
        .shows("2/5")
        .shows("(1 more)")
        .press("Up")
        .shows("3/5")
        .has_rolls("4d{0,1}");
    assert_eq!(screen.press("Enter").shows("4/5").app.mode(), Mode::Main);
    screen.press("Left Left Left").shows("5/5 That is all.");
    assert_eq!(screen.press("Enter").lacks("5/5").app.mode(), Mode::Main);
}

#[test]
fn after_any_detour_the_key_of_the_step_leads_where_it_would_have() {
    let detours = [
        "Up",
        "Down Right",
        "v L z",
        "End",
        "Esc Esc",
        "d + +",
        "s s",
        "g 3..5 Enter",
        "f n",
        "4 2",
    ];
    // The fourth lesson has random throws.
    for example in &GALLERY[..3] {
        let mut straight = Screen::open_example(example.name);
        let mut straying = detours.map(|_| Screen::open_example(example.name));
        // The status line tells of the last change, which differs.
        let picture =
            |screen: &Screen| Vec::from_iter(screen.text().lines().take(22).map(str::to_owned));
        while straight.app.awaited_key().is_some() {
            let step = straight.app.lesson_step().unwrap();
            let is_named =
                |key: &InputEvent| matches!(key, InputEvent::Key(it) if step.names(it.code));
            let applies =
                detours.map(|detour| !keys(detour.trim_end_matches(" Enter")).iter().any(is_named));
            let expected = picture(do_step(&mut straight));
            for (index, screen) in straying.iter_mut().enumerate() {
                if applies[index] {
                    screen.press(detours[index]);
                }
                // After a detour, the first Enter only goes back.
                if screen.app.has_strayed() && screen.app.awaited_key() == Some(KeyCode::Enter) {
                    screen.press("Enter");
                }
                assert_eq!(picture(do_step(screen)), expected, "{}", detours[index]);
            }
        }
    }
}

#[test]
fn enter_goes_back_to_the_lesson_and_then_presses_the_key_of_the_step() {
    let mut screen = Screen::open_example("why-seven");
    screen.press("w").lacks("back to the lesson");
    screen.press("Up r").shows("Enter back to the lesson");
    screen
        .press("Enter")
        .shows("2/7")
        .shows("6 of 36 throws make 7");
    screen.lacks("back to the lesson").lacks("Rolled");
    screen
        .press("Enter")
        .shows("3/7")
        .shows("5 of 36 throws make 8");
}

#[test]
fn going_back_keeps_what_was_typed_or_pinned() {
    let mut screen = Screen::open(STORED);
    screen
        .press("Up e")
        .paste("d4\n")
        .press("Esc w")
        .shows("2/5");
    assert!(screen.app.document.text().contains("d4"));

    let mut screen = Screen::open(STORED);
    screen.press("Up p w").shows("2/5");
    assert_eq!(screen.app.document.text().matches("3d{0, 1}").count(), 2);
}

#[test]
fn a_page_has_a_button_for_the_key_of_the_step() {
    let mut screen = Screen::open_page(STORED);
    screen.send(&keys("w")[0]);
    let buttons = serde_json::to_string(&screen.app.buttons()).unwrap();
    assert!(
        buttons.contains(r#"{"label":"↑","text":"go on","rank":0}"#),
        "{buttons}"
    );
    assert_eq!(screen.app.awaited_key(), Some(KeyCode::Up));
}

#[test]
fn line_ends_and_spaces_make_no_difference() {
    let read = |text: &str| Lesson::of(&Sheet::from_file(text, &[]).unwrap()).unwrap();
    for line_end in ["\r\n", "\r", " \t\n\n"] {
        assert_eq!(read(&STORED.replace('\n', line_end)), read(STORED));
    }
}

#[test]
fn a_mistake_names_its_line_and_leaves_the_rolls_working() {
    let too_long = format!("{} [w]", "word ".repeat(70));
    for (step, cause) in [
        ("Press [Upp].", "[Upp] is no key"),
        ("Press [b].", "[b] is no key"),
        ("The range [1, 6].", "[1, 6] is no key"),
        ("Press [w.", "never closed"),
        ("Press [j] 0 times.", "from 1 to 100"),
        (&too_long, "at most 300"),
    ] {
        let mut screen = Screen::open(&format!(
            "# Title\n2d6\n\n#> Press [w].\n#> {step}\n#> Done.\n"
        ));
        screen
            .resize(200, 24)
            .shows("mistake on line 5: ")
            .shows(cause);
        screen.press("Up").has_rolls("3d6");
    }
}

const OWN_LESSON: &str = "2d6\n#> Which total is likeliest?\n#> Press [Up]. What changes?\n";

#[test]
fn a_step_without_a_key_waits_for_enter_and_the_last_step_stays() {
    let mut screen = Screen::open(OWN_LESSON);
    screen.shows("1/2 Which total is likeliest? [Enter]");
    screen
        .press("Enter Up")
        .has_rolls("3d6")
        .shows("2/2 Press [↑]. What changes?");
    screen
        .press("Up")
        .has_rolls("4d6")
        .lacks("back to the lesson");
    screen.press("Enter").lacks("What changes?");
    assert_eq!(screen.app.mode(), Mode::Main);
    // Enter only goes back from a detour, even if the step waits for Enter.
    Screen::open(OWN_LESSON)
        .press("j")
        .shows("back to the lesson")
        .press("Enter")
        .shows("1/2 Which");
}

#[test]
fn quitting_a_played_lesson_leaves_its_text_as_it_starts() {
    let mut screen = Screen::open(OWN_LESSON);
    screen.press("Enter Up").press_at_once("q");
    assert_eq!(screen.app.document.text(), OWN_LESSON);
}

#[test]
fn a_lesson_that_has_been_played_is_saved_as_it_starts() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.odds");
    std::fs::write(&path, OWN_LESSON).unwrap();
    let mut screen = Screen::open_file(&path);
    for script in ["Enter Up", "Right Enter Enter Right Up Up"] {
        screen.press(script).lacks("1/2 Which");
        screen.press("Ctrl-s").shows("1/2 Which").has_rolls("2d6");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), OWN_LESSON);
    }
    // Dice that were turned before the first step are the teacher's choice.
    screen.press("Right Ctrl-s").has_rolls("2d7");
}
