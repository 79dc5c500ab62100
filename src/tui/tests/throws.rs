//! Random throws: one at a time, and running.

use super::harness::Screen;
use crate::report::study::Tally;

fn count(screen: &Screen) -> u64 {
    screen.app.tally().map_or(0, Tally::count)
}

/// Lets so many seconds pass, in the ticks that the screen asks for.
fn wait(screen: &mut Screen, seconds: f64) -> &mut Screen {
    let mut left = seconds;
    while let Some(interval) = screen.app.tick_interval().filter(|_| left > 0.0) {
        left -= interval.as_secs_f64();
        screen.app.tick();
    }
    screen.finish_jobs()
}

#[test]
fn one_throw_shows_its_dice_and_adds_to_the_tally() {
    let mut screen = Screen::open("3d{1, 2:0, 5:3}");
    let mut faces = Vec::new();
    for throws in 1..=200 {
        let text = screen.press("r").text();
        let line = text
            .lines()
            .find_map(|line| line.strip_prefix(" Rolled "))
            .unwrap();
        let (dice, sum) = line.split_once(" = ").unwrap();
        let dice = Vec::from_iter(dice.split(" + ").map(|face| face.parse::<i64>().unwrap()));
        assert_eq!(
            (dice.len(), dice.iter().sum::<i64>().to_string()),
            (3, sum.to_owned())
        );
        assert_eq!(count(screen.shows(&format!("Chance of {sum}:"))), throws);
        faces.extend(dice);
    }
    let showing = |wanted: i64| faces.iter().filter(|&&face| face == wanted).count();
    assert_eq!(showing(1) + showing(5), 600);
    assert!((410..490).contains(&showing(5)));
    assert_eq!(count(screen.press("Up")), 0);
}

#[test]
fn throws_run_slowly_at_first_and_stop_when_asked() {
    for stop in ["R", "Esc"] {
        let mut screen = Screen::open("3d6");
        assert_eq!(screen.app.tick_interval(), None);
        assert!((4..9).contains(&count(wait(screen.press("R"), 2.0))));
        assert!(count(wait(&mut screen, 15.0)) > 5_000);
        let stopped_at = count(screen.shows("R stop").press(stop));
        assert_eq!(screen.app.tick_interval(), None);
        screen.app.tick();
        assert_eq!(count(&screen), stopped_at);
        assert_eq!(count(screen.press("Esc")), 0);
    }
}

#[test]
fn throws_wait_while_the_chart_is_hidden_and_start_again_with_a_new_roll() {
    let mut screen = Screen::open("3d6");
    wait(screen.press("R"), 10.0);
    assert_eq!(screen.press("e").app.tick_interval(), None);
    assert!((1..9).contains(&count(wait(screen.press("Esc Up"), 2.0))));
}

#[test]
fn each_bar_has_one_mark_which_settles_on_its_top() {
    for roll in ["3d6", "30d6", "d{1..5, 6:2}"] {
        let mut screen = Screen::open(roll);
        wait(screen.press("R"), 30.0)
            .press("R")
            .shows("● Rolled")
            .shows("Mean of ");
        let text = screen.text();
        let plot = text.lines().skip(3).take_while(|line| !line.contains('┬'));
        let plot = Vec::from_iter(plot.map(|line| Vec::from_iter(line.chars().take(41))));
        let mut marks = 0;
        for column in 7..41 {
            let cells = String::from_iter(plot.iter().map(|row| row[column]));
            let from_top = cells.trim_start_matches([' ', '_']);
            if let Some((above, below)) = from_top.split_once('●') {
                assert!(above.chars().count() <= 1 && !below.contains('●'), "{text}");
                assert!(below.matches([' ', '_']).count() <= 1, "{text}");
                marks += 1;
            }
        }
        assert!(marks >= 6, "{text}");
    }
}

#[test]
fn a_face_that_is_due_but_has_not_come_up_has_a_mark_at_the_foot() {
    let marks_in_chart = |screen: &Screen| {
        let text = screen.text();
        let rows = text.lines().filter(|line| line.starts_with('│'));
        let cells = rows.flat_map(|line| line.chars().take(41));
        cells.filter(|cell| "●↑".contains(*cell)).count()
    };
    let mut screen = Screen::open("d6");
    assert_eq!(marks_in_chart(screen.press("r")), 1);
    assert_eq!(marks_in_chart(screen.press("rrrr")), 6);
}

#[test]
fn a_throw_of_records_counts_in_the_cell_or_field_that_is_shown() {
    for keys in ["r", "T r", "t r", "t t r"] {
        let mut screen = Screen::open(r#"(a: 2d20, b: d{"x", "y", "z"}, c: d50)"#);
        screen
            .resize(160, 40)
            .press(keys)
            .shows("came up once: 100%");
    }
}
