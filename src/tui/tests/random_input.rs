//! Thousands of random keys, pastes, clicks, resizes and changes to the file, with results arriving
//! late.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::harness::{Screen, click, default_options, keys, page_options};
use super::places::{Place, places_shown};
use crate::testing::entries;
use crate::tui::panels::PANELS;
use crate::tui::{App, Bookmark, Direction, InputEvent, Options};
use crate::{Budget, Distribution, Roll, Sheet};

/// `PANELS` stands for the keys of the panels.
const KEYS: &str = "Up Up Down Down Left Right Tab Tab Enter Enter Esc Esc Esc Home End \
                    Backspace PageUp PageDown Ctrl-u Ctrl-w Ctrl-r Ctrl-k Ctrl-y \
                    +-DjkJK<>gm_vLzn PANELS rRepcCxsSFyYoalf?hltT 0123456789!*/(),=é漢";
/// Keys that lead from the main mode to places that single random keys seldom reach.
const SCRIPTS: [&str; 21] = [
    "s",
    "s +",
    "s a",
    "a",
    "p p l",
    "n R",
    "v",
    "t",
    "z z Up Up",
    "e",
    "e Ctrl-u {d20,d20}>15 Enter",
    "? Tab Tab",
    "p ? Enter Enter",
    "? Enter Down Down Down Down Down Down Enter n",
    "Ctrl-s",
    "F",
    "F j c",
    "S",
    "S c Tab",
    "o table.csv Enter",
    "o chart.svg Enter",
];
/// `None` is a click.
const WHEEL_STEPS: [Option<Direction>; 3] =
    [None, Some(Direction::Previous), Some(Direction::Next)];
const PASTES: [&str; 39] = [
    "4d6kh3",
    " + 2",
    "3d6!",
    " >= 9",
    " vs d20",
    "2d6r<2",
    "d6*1000000000000000",
    "\u{1b}[2J\0",
    "A: d4\nB: -d8\n",
    "(d4)d6",
    "0d6",
    "1000000d6",
    "d99999999999",
    "let p = 3d6; nth(p, 2) given matches(p) = 1",
    "13 (2d8 + 4)",
    "9 (2d4 + 4) piercing damage",
    "[[d20>9]]",
    "/r 4d6>4 + 2d10!>9 # to hit",
    "# A comment\n# of two lines\n[[2d6>3]]\n",
    "knob n = 2 in {1, 5..7}; (n)d6 vs d8 / n",
    "knob t = 3\r\ndef f(fresh x) = match x { ..t: 0,\r\n  else: x }\r\nF: f(d6) # é\r\n",
    " for m in 1..3",
    "\n\t漢: 2 ^ d4 in 2..\n",
    "f(2)",
    " want { 3..: 40%, mean: 5, sd: 2 }",
    " want 2d6",
    " want 65%",
    "knob k = 1 in 0..3\nA: (n)d4 / k vs B: d20 > k * n for n in 1..3\n",
    "if d2 = 1 then 0 else 2d6",
    r#"d{"a", "漢字 é":3, "a name that is a good deal longer than any of the others"}"#,
    r#"(a: 2d4, b: d{"x", "y"}, c: d3!)"#,
    "(b: d200 * 7, a: d3)",
    "(a: d4)",
    "a: 2.., b: x",
    "output [highest 2 of 3d4] - 1",
    "output d{}",
    "output (d4-3)/2 vs output 3d4kh2",
    "Output lowest 1 of 2d6",
    "N: 2\nloop F over {2..N+1} { output Nd(F) > 2 named \"d[F]\" }\n",
];

const OPENING_ROLLS: [&str; 14] = [
    "3d6",
    "200000d3",
    "2d6\n#> Guess.\n#> Press [d], then [+] 2 times.\n#> Press [Up].\n#> Press [s].\n",
    "knob k = 2 in 1..5; knob on = true; (won: d6 > k and on, turns: (k)d4)",
    "knob k = 2 in 0..30\nA: (d20 > k) * (n)d6 vs B: d6! / k for n in 1..9\n",
    "knob k = 5; d20 > k + n for n in 1..5",
    r#"knob k = 5; match d12 + n { ..k: "a", 9..: "B", else: d{"c", "b"} } for n in 1..4"#,
    r#"knob k = 2; (a: (k)d4, b: d{"x", "y"}, c: d6) vs (c: d4 / k, b: d3)"#,
    "knob k = 2 in 0..4\nd{\"a\":(k), \"b\"}\n(k)d6 vs d8\n(a: d4 * k, b: d6!)\nd2 = k\n",
    "K: 4 function: f X:n { if X > K { result: X } } output [f d5] output 2d3 + K output 2d4",
    "K: 2\nD: Kd4\nloop N over {1..5} {\n  output N@D + [explode d3] \\ best \\\n}\n",
    "knob n = 2 in 0..4\nknob f = 6 in {4, 6, 20}\nA: (n)d(f) want d12\nB: 2d6 / n want { mean: 4, 5..: 20% }\n",
    "knob t = 4 in 1..6; knob on = true; d6 + on >= t want 65% vs d8 >= t want 10%",
    r#"knob a = 3 in 2..6; knob b = 0; match d8 + b + n { ..a: "x", 8..: "z", else: "y" } want { "x": 20%, "z": 30% } for n in 0..1"#,
];

/// The scripts, with one that opens each panel.
fn scripts() -> Vec<&'static str> {
    let (chart_scripts, others) = SCRIPTS.split_at(5);
    [chart_scripts, &panel_keys(), others].concat()
}

fn panel_keys() -> Vec<&'static str> {
    PANELS.iter().map(|panel| panel.key).collect()
}

fn choose<'a, T>(random: &mut ChaCha8Rng, items: &'a [T]) -> &'a T {
    &items[random.random_range(0..items.len())]
}

fn random_input(random: &mut ChaCha8Rng, keys: &[InputEvent]) -> InputEvent {
    match random.random_range(0..20) {
        0 => InputEvent::Paste(choose(random, &PASTES).to_string()),
        1 => {
            let wheel = *choose(random, &WHEEL_STEPS);
            let column = random.random_range(0..100);
            let row = random.random_range(0..30);
            wheel.map_or(click(column, row), InputEvent::Scroll)
        }
        _ => choose(random, keys).clone(),
    }
}

/// Every third screen follows the file at `path`. All of them save there, or beside it.
fn open_screen(seed: u64, path: &Path) -> Screen {
    let rolls = OPENING_ROLLS[seed as usize % OPENING_ROLLS.len()];
    let mut screen = if seed % 3 == 2 {
        // Some open with an error, or with no good roll.
        let text = [rolls, &format!("{rolls}\n1 / 0\n*"), rolls, "d6 / 0"].map(str::to_owned);
        fs::write(
            path,
            &text[seed as usize / (3 * OPENING_ROLLS.len()) % text.len()],
        )
        .unwrap();
        Screen::open_file(path)
    } else {
        let options = Options {
            is_ascii: seed % 5 == 1,
            has_colour: seed % 7 != 1,
            ..default_options()
        };
        Screen::open_with(rolls, options)
    };
    screen.work_limit = 3_000_000;
    screen.forced_save_path = Some(path.to_owned());
    screen
}

/// Does one of the things that can happen between two inputs. Returns whether it drew a frame.
fn act_between_inputs(random: &mut ChaCha8Rng, screen: &mut Screen, path: &Path) -> bool {
    match random.random_range(0..120) {
        0..4 => {
            let width = random.random_range(1..140);
            let height = random.random_range(1..45);
            screen.terminal.backend_mut().resize(width, height);
        }
        4 => fs::write(path, choose(random, &PASTES)).unwrap(),
        5 => screen.read_file(),
        6..10 => {
            let script = *choose(random, &scripts());
            screen
                .press_at_once("Esc Esc")
                .press_at_once(script)
                .finish_jobs();
            return true;
        }
        10 => screen.app.tick(),
        11..64 => screen.run_oldest_job(),
        _ => {
            screen.draw();
            return true;
        }
    }
    false
}

fn assert_scene_equals_a_fresh_computation(screen: &Screen, seed: u64) {
    assert!(!screen.app.is_waiting(), "seed {seed}");
    if screen.app.has_no_rolls() {
        return assert!(screen.app.document.draft().is_some(), "seed {seed}");
    }
    let shown_rolls = Roll::joined(&screen.scene().roll_set.rolls);
    let requested_rolls = Roll::joined(&screen.app.document.rolls().rolls);
    assert_eq!(shown_rolls, requested_rolls, "seed {seed}");
    let sheet = screen.app.document.rolls().sheet.as_ref();
    let fresh_sheet = sheet.map(|sheet| Sheet::parse(sheet.text()).unwrap());
    // Only the rolls of a draft may lack some that their text makes.
    if let (Some(fresh), None) = (&fresh_sheet, screen.app.document.draft()) {
        assert_eq!(Roll::joined(fresh.rolls()), shown_rolls, "seed {seed}");
    }
    for answer in screen.scene().answers.iter() {
        let roll = match &fresh_sheet {
            Some(fresh) if answer.roll().is_anydice() => {
                let mut rolls = fresh.rolls().iter();
                rolls
                    .find(|roll| roll.identity() == answer.roll().identity())
                    .unwrap()
                    .clone()
            }
            _ => Roll::parse(answer.roll().whole_text()).unwrap(),
        };
        let fresh = roll.outcomes(&Budget::default()).unwrap().distribution;
        let shown = answer.distribution();
        // The screen's lower limit on work makes it round sooner.
        if shown.is_rounded() {
            let chance = |it: &Distribution| it.chance(..=fresh.median()).to_f64();
            assert!(
                (chance(shown) - chance(&fresh)).abs() < 1e-11,
                "seed {seed}"
            );
            continue;
        }
        assert_eq!(
            entries(shown.table()),
            entries(fresh.table()),
            "seed {seed}"
        );
        assert_eq!(shown.total(), fresh.total(), "seed {seed}");
    }
}

#[test]
fn nothing_panics_and_the_final_scene_equals_a_fresh_computation() {
    let keys = keys(&KEYS.replace("PANELS", &panel_keys().join(" ")));
    let scripts = scripts();
    let folder = tempfile::tempdir().unwrap();
    let mut reached = BTreeSet::new();
    for seed in 0..360 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let path = folder.path().join(format!("{seed}.odds"));
        let mut screen = open_screen(seed, &path);
        // Each opening starts with each script at least once.
        screen.press(scripts[seed as usize / OPENING_ROLLS.len() % scripts.len()]);
        reached.extend(places_shown(&screen));
        for input_count in 1..=250 {
            screen.app.handle(&random_input(&mut random, &keys));
            if act_between_inputs(&mut random, &mut screen, &path) {
                reached.extend(places_shown(&screen));
            }
            if input_count % 50 == 0 {
                screen.finish_jobs();
                assert_scene_equals_a_fresh_computation(&screen, seed);
            }
        }
    }
    let missed = Vec::from_iter(Place::all().filter(|place| !reached.contains(place)));
    assert!(missed.is_empty(), "never reached: {missed:?}");
}

/// Does one of the things that only a page can do.
fn act_as_a_page(random: &mut ChaCha8Rng, screen: &mut Screen) {
    match random.random_range(0..40) {
        0..4 => {
            let [before, after] =
                [(); 2].map(|()| choose(random, &PASTES).repeat(random.random_range(0..2)));
            screen.app.handle(&InputEvent::Edit { before, after });
        }
        4..6 => screen.app.choose_part(random.random_range(0..5)),
        6 => screen.app.download(
            choose::<&str>(random, &["odds", "csv", "svg"]),
            Default::default(),
        ),
        7 => screen.app.open_gallery(),
        _ => {}
    }
    let app = &screen.app;
    serde_json::to_string(&(app.buttons(), app.text_box(), app.readout())).unwrap();
}

#[test]
fn a_page_never_panics_and_its_link_always_has_its_text() {
    let keys = keys(&KEYS.replace("PANELS", &panel_keys().join(" ")));
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..40 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let path = folder.path().join(format!("{seed}.odds"));
        let mut screen = Screen::open_page(OPENING_ROLLS[seed as usize % OPENING_ROLLS.len()]);
        screen.work_limit = 3_000_000;
        screen.forced_save_path = Some(path.clone());
        for input_count in 1..=200 {
            screen.app.handle(&random_input(&mut random, &keys));
            act_as_a_page(&mut random, &mut screen);
            act_between_inputs(&mut random, &mut screen, &path);
            if input_count % 50 == 0 {
                assert_scene_equals_a_fresh_computation(screen.finish_jobs(), seed);
                let bookmark = Bookmark::from_link(&screen.app.bookmark().to_link()).unwrap();
                let reopened = App::from_bookmark(bookmark, page_options(), seed);
                assert_eq!(
                    reopened.document.text(),
                    screen.app.document.text(),
                    "seed {seed}"
                );
                assert!(!screen.app.has_ended(), "seed {seed}");
            }
        }
    }
}
