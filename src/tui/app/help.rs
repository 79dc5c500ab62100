//! The help: a page of keys, and a page of rolls that can be opened.

use super::{App, Overlay};
use crate::tui::keymap::Action;

pub(in crate::tui) const EXAMPLES: [(&str, &str); 20] = [
    ("2d8 + d6 + 3", "add dice and numbers; also - * / mod"),
    ("d20 + 5 >= 15", "the chance to reach a target"),
    ("2d6 + 3 vs d12 + 3", "compare rolls"),
    ("4d6kh3", "keep the highest 3; also kl dl dh"),
    ("d20 + 5 adv", "advantage; also dis"),
    ("8d10cs>=8", "count successes; cs>=8f1 subtracts 1s"),
    ("3d6!", "explode on the top face; also !! !p xo"),
    ("2d6ro<=2", "reroll once; rr rerolls until it is not"),
    ("4d6min2", "each die counts as at least 2; also max"),
    ("4dF", "Fudge dice: -1, 0, 1; d% is d100"),
    ("2d{1,2,2,3..5}", "your own faces; 6:3 is three sixes"),
    ("(d4)d6", "roll the number of dice first"),
    ("{d8!, d6!}kh1", "the best of unlike dice"),
    ("repeat(6, 4d6kh3)kh1", "a pool of fresh rolls"),
    ("max(d20 - 5, 1)", "also min abs floor ceil round"),
    (
        "if d20 + 5 >= 15 then 2d6 + 3 else 0",
        "damage, with misses; also and or not",
    ),
    (
        "let r=d20; (r>=10)*2d6 + (r=20)*2d6",
        "one d20 for both hits and criticals",
    ),
    (
        "let r = 3d6; r given r >= 10",
        "throw away the rolls that fail a test",
    ),
    ("matches(5d6)", "the largest set; also run nth count"),
    ("Axe: d12 vs Sword: 2d6", "labels"),
];

#[derive(Default)]
pub(in crate::tui) struct Help {
    pub(in crate::tui) shows_examples: bool,
    /// The selected example, or how far the keys are scrolled.
    pub(in crate::tui) row: usize,
}

impl App {
    pub(super) fn act_in_help(&mut self, action: Action) {
        let Some(Overlay::Help(help)) = &mut self.overlay else {
            return;
        };
        let last = if help.shows_examples {
            EXAMPLES.len() - 1
        } else {
            self.geometry.hidden_rows
        };
        match action {
            Action::Row(rows) => help.row = help.row.saturating_add_signed(rows).min(last),
            Action::Page(pages) => help.row = if pages < 0 { 0 } else { last },
            Action::Next(_) => {
                *help = Help {
                    shows_examples: !help.shows_examples,
                    row: 0,
                }
            }
            Action::Accept if help.shows_examples => {
                let example = help.row;
                self.open_example(example);
            }
            _ => self.overlay = None,
        }
    }

    /// In place of the live roll, as if it had been typed.
    pub(super) fn open_example(&mut self, example: usize) {
        if self.sweep.is_some() {
            self.act_in_sweep(Action::Close);
        }
        self.edit(Some(EXAMPLES[example].0.to_owned()));
        self.act_in_editor(Action::Accept);
    }
}
