//! Thousands of random keys, pastes, clicks and resizes, with results arriving late.

use crossterm::event::{Event as Input, MouseButton, MouseEventKind};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{Screen, keys, mouse};
use crate::testing::entries;
use crate::{Budget, Roll};

/// There is no full stop here or in the pastes, so no file is ever saved.
const KEYS: &str = "Up Up Down Down Left Right Tab Tab Enter Enter Esc Esc Esc Home End Backspace PageUp PageDown Ctrl-u Ctrl-w \
                    +-dDjkJK<>gm_vLznwirRepcxsyo? 0123456789!*/(),=é漢";
const PASTES: [&str; 14] = [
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
    "let p = 3d6; nth(p, 2) given matches(p) = 1",
    "13 (2d8 + 4)",
];

fn any_input(random: &mut ChaCha8Rng, keys: &[Input]) -> Input {
    let buttons = [
        MouseEventKind::Down(MouseButton::Left),
        MouseEventKind::ScrollUp,
        MouseEventKind::ScrollDown,
    ];
    match random.random_range(0..20) {
        0 => Input::Paste(PASTES[random.random_range(0..PASTES.len())].to_owned()),
        1 => mouse(
            buttons[random.random_range(0..3)],
            random.random_range(0..100),
            random.random_range(0..30),
        ),
        _ => keys[random.random_range(0..keys.len())].clone(),
    }
}

#[test]
fn nothing_panics_and_what_settles_equals_a_fresh_computation() {
    let keys = keys(KEYS);
    for seed in 0..30 {
        let (mut random, mut screen) = (ChaCha8Rng::seed_from_u64(seed), Screen::open("3d6"));
        screen.inbox.work_limit = 3_000_000;
        for turn in 1..=400 {
            screen.app.handle(&any_input(&mut random, &keys));
            match random.random_range(0..30) {
                0 => screen
                    .terminal
                    .backend_mut()
                    .resize(random.random_range(1..140), random.random_range(1..45)),
                1..15 => drop(screen.work()),
                _ => screen.draw(),
            }
            if turn % 50 == 0 {
                screen.settle();
                assert!(!screen.app.is_waiting());
                assert_eq!(
                    Roll::joined(&screen.scene().lineup().rolls),
                    Roll::joined(&screen.app.wanted.rolls),
                    "seed {seed}"
                );
                for answer in &screen.scene().answers {
                    let fresh = Roll::parse(answer.roll.text())
                        .unwrap()
                        .distribution(&Budget::default())
                        .unwrap();
                    assert_eq!(
                        (
                            entries(answer.distribution.table()),
                            answer.distribution.total()
                        ),
                        (entries(fresh.table()), fresh.total())
                    );
                }
            }
        }
    }
}
