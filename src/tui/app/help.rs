//! The help mode: the first keys, all keys, and pages of rolls and of sheets that can be opened.

use super::input::MouseAction;
use super::{App, ClickTarget, Departure, Overlay};
use crate::gallery::GALLERY;
use crate::tui::input::moved;
use crate::tui::keymap;
use crate::tui::keymap::actions::{HelpAction, MainAction};
use crate::tui::{KeyCode, KeyPress};

/// Rolls that show the notation, each with its meaning.
#[rustfmt::skip]
pub(in crate::tui) const EXAMPLES: [(&str, &str); 32] = [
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
    ("d{1:10%, 2:90%}", "weights as percentages or decimals"),
    ("(d4)d6", "roll the number of dice first"),
    ("{d8!, d6!}kh1", "the best of unlike dice"),
    ("repeat(6, 4d6kh3)kh1", "a pool of fresh rolls"),
    ("max(d20 - 5, 1)", "also min abs floor ceil round"),
    ("if d20 + 5 >= 15 then 2d6 + 3 else 0", "damage, with misses; also and or not"),
    ("let r=d20; (r>=10)*2d6 + (r=20)*2d6", "one d20 for both hits and criticals"),
    ("let r = 3d6; r given r >= 10", "throw away the rolls that fail a test"),
    ("matches(5d6)", "the largest set; also run nth count"),
    ("Axe: d12 vs Sword: 2d6", "labels"),
    ("match 2d6 { ..6: 0, 7..: d8 }", "choose by a result; also 2d6 in 7..9"),
    ("knob n = 3; (n)d6 vs (n)d8", "one number for several rolls"),
    ("knob t = 7 in 5..9; 2d6 >= t want 65%", "the odds that you want; F finds t"),
    ("def hit(b) = d20 + b > 14; hit(5)", "name a rule, and use it"),
    ("def f(fresh x) = x + x; f(d6)", "a fresh parameter is rolled at each use"),
    ("(n)d6kh1 for n in 1..3", "one roll for each value"),
    (r#"if d20 > 8 then "hit" else "miss""#, "names as outcomes"),
    ("let r = d6; (low: r, sum: r + d6)", "a record: two results at once"),
    ("matches(draw(5, d{1..13:4}))", "cards, which are not put back"),
    ("rounds(2d6, 30)", "how many rolls it takes to total 30"),
    ("output [highest 3 of 4d6]", "paste any AnyDice program"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum HelpPage {
    /// The few keys that a beginner needs, beside the chart.
    FirstKeys,
    Keys,
    Examples,
    Gallery,
}

impl HelpPage {
    pub(in crate::tui) const ALL: [Self; 4] =
        [Self::FirstKeys, Self::Keys, Self::Examples, Self::Gallery];
}

pub(in crate::tui) struct Help {
    pub(in crate::tui) page: HelpPage,
    /// How far the keys are scrolled, or the index of the selected example or sheet.
    pub(in crate::tui) row: usize,
}

impl Help {
    pub(super) fn at_top_of(page: HelpPage) -> Self {
        Self { page, row: 0 }
    }
}

impl App {
    pub(super) fn open_help(&mut self) {
        let has_chart = self.sweep().is_none() && self.search().is_none() && !self.has_no_rolls();
        let page = if has_chart {
            HelpPage::FirstKeys
        } else {
            HelpPage::Keys
        };
        self.overlay = Some(Overlay::Help(Help::at_top_of(page)));
    }

    pub(in crate::tui) fn shows_first_keys(&self) -> bool {
        matches!(&self.overlay, Some(Overlay::Help(help)) if help.page == HelpPage::FirstKeys)
    }

    /// The keys can be tried while their page is open. One that changes only the chart leaves it
    /// open, and any other closes it.
    pub(super) fn handle_key_in_first_keys(&mut self, help: Help, key: KeyPress) {
        use KeyCode::{BackTab, Char, Enter, Esc, F, Tab};
        use MainAction::{Adjust, Chart, ChooseRoll, Select, ThrowOnce};

        if matches!(key.code, Tab | BackTab | Enter | Esc | Char('?') | F(1)) {
            self.overlay = self.handle_key_in_help(help, key);
            return;
        }
        let action = keymap::main_action(self, key);
        self.handle_key(key);
        if matches!(
            action,
            Some(Adjust(_) | Select(_) | Chart(_) | ChooseRoll(_) | ThrowOnce)
        ) {
            self.overlay.get_or_insert(Overlay::Help(help));
        }
    }

    pub(super) fn handle_key_in_help(&mut self, help: Help, key: KeyPress) -> Option<Overlay> {
        match keymap::HELP.action(key) {
            Some(action) => self.act_in_help(help, action),
            None => Some(Overlay::Help(help)),
        }
    }

    pub(super) fn handle_mouse_in_help(
        &mut self,
        help: Help,
        action: MouseAction,
    ) -> Option<Overlay> {
        match action {
            MouseAction::Scroll(direction) => self.act_in_help(help, HelpAction::Row(direction)),
            MouseAction::Click(ClickTarget::HelpRow(row))
                if matches!(help.page, HelpPage::Examples | HelpPage::Gallery)
                    && row <= self.last_row(help.page) =>
            {
                self.act_in_help(Help { row, ..help }, HelpAction::Accept)
            }
            MouseAction::Click(ClickTarget::HelpTab(page)) => {
                Some(Overlay::Help(Help::at_top_of(page)))
            }
            MouseAction::Click(target) if help.page == HelpPage::FirstKeys => {
                self.main.click(target, self.scene.as_ref());
                Some(Overlay::Help(help))
            }
            // Any other click is on the frame of another mode or page.
            MouseAction::Click(_) => Some(Overlay::Help(help)),
        }
    }

    fn last_row(&self, page: HelpPage) -> usize {
        match page {
            HelpPage::FirstKeys | HelpPage::Keys => self.geometry.hidden_rows,
            HelpPage::Examples => EXAMPLES.len() - 1,
            HelpPage::Gallery => GALLERY.len() - 1,
        }
    }

    fn act_in_help(&mut self, mut help: Help, action: HelpAction) -> Option<Overlay> {
        let last_row = self.last_row(help.page);
        match action {
            HelpAction::Row(direction) => help.row = moved(help.row, direction.sign(), last_row),
            HelpAction::First => help.row = 0,
            HelpAction::Last => help.row = last_row,
            HelpAction::SwitchPage(direction) => {
                let index = direction.cycle(help.page as usize, HelpPage::ALL.len());
                help = Help::at_top_of(HelpPage::ALL[index]);
            }
            HelpAction::Accept => match help.page {
                HelpPage::FirstKeys => help = Help::at_top_of(HelpPage::Gallery),
                HelpPage::Keys => return None,
                HelpPage::Examples => return self.open_example(help.row),
                HelpPage::Gallery => {
                    self.leave(Departure::Open(&GALLERY[help.row]));
                    return self.overlay.take();
                }
            },
            HelpAction::Close => return None,
            HelpAction::Quit => return self.quit_from_overlay(),
        }
        Some(Overlay::Help(help))
    }

    /// Replaces the live roll with an example, as if it had been typed; a sheet gets it as its last
    /// line. If that fails, as it does with too many rolls, returns the editor that shows why.
    fn open_example(&mut self, index: usize) -> Option<Overlay> {
        self.close_sweep_and_search();
        let notation = EXAMPLES[index].0.to_owned();
        if !self.document.edits_one_line() {
            self.start_typing(notation);
            return None;
        }
        let editor = self.new_editor_with(notation);
        self.submit_editor(editor)
    }
}
