//! The main mode's keys and mouse, passed on to the part of the state that each concerns.

use super::input::MouseAction;
use super::{App, ClickTarget, Departure, Split, Update};
use crate::tui::app::document::ONLY_ONE_ROLL;
use crate::tui::jobs::{Arrangement, SceneChart};
use crate::tui::keymap;
use crate::tui::keymap::actions::CommonAction::{OpenHelp, Quit};
use crate::tui::keymap::actions::MainAction;
use crate::tui::{KeyCode, KeyPress};

const ROWS_PER_WHEEL_STEP: isize = 3;

impl App {
    /// The action of `key` in the main mode.
    pub(super) fn main_action(&self, key: KeyPress) -> Option<MainAction> {
        let on_heat_map = keymap::HEAT_MAP.action(key);
        on_heat_map
            .filter(|_| self.shows_heat_map())
            .or_else(|| keymap::MAIN.action(key))
    }

    /// Whether `action` works now. Some do not while the text has an error.
    pub(in crate::tui) fn is_usable(&self, action: MainAction) -> bool {
        match action {
            MainAction::OpenEditor | MainAction::Common(OpenHelp | Quit) => true,
            _ if self.has_no_rolls() => false,
            MainAction::Adjust(_) => self.document.can_adjust(),
            MainAction::Pin | MainAction::Remove => self.document.draft().is_none(),
            MainAction::OpenSweep => self.document.check_can_sweep().is_ok(),
            _ => true,
        }
    }

    pub(super) fn handle_key_in_main(&mut self, key: KeyPress) {
        match (self.main_action(key), key.code) {
            (Some(action), _) if self.has_no_rolls() && !self.is_usable(action) => {
                self.show_message("That key needs a roll; press e to mend the text")
            }
            (Some(action), _) => self.act_in_main(action),
            (None, KeyCode::Char(digit @ '0'..='9')) => self.start_typing(digit.to_string()),
            (None, _) => self
                .show_message("That key does nothing here: e types a roll, and ? lists the keys"),
        }
    }

    pub(super) fn handle_mouse_in_main(&mut self, action: MouseAction) {
        match action {
            MouseAction::Click(ClickTarget::Roll(index)) => {
                self.edit(|document| document.choose_roll(index))
            }
            MouseAction::Click(target) => self.main.click(target, self.scene.as_ref()),
            MouseAction::Scroll(direction) => self.scroll(direction.sign() * ROWS_PER_WHEEL_STEP),
        }
    }

    fn act_in_main(&mut self, action: MainAction) {
        let Self { document, main, .. } = self;
        let scene = self.scene.as_ref();
        let update = match action {
            MainAction::Adjust(adjustment) => document.adjust(adjustment),
            MainAction::ChoosePart(direction) => document.choose_part(direction),
            MainAction::Pin => document.pin_live_roll(),
            MainAction::ChooseRoll(direction) => document.choose_next_roll(direction),
            MainAction::Remove => self.remove_live_roll(),
            MainAction::Select(action) => main.select(action, scene, &self.geometry),
            MainAction::Page(direction) => {
                return self.scroll(self.geometry.rows_in_page(direction));
            }
            MainAction::Chart(action) => main.change_chart(action, document, scene),
            MainAction::Arrange(action) => main.arrange(action, document, scene),
            MainAction::NextField => main.show_next_field(scene),
            MainAction::NextPairOfFields => main.show_next_pair(scene),
            MainAction::OpenPanel(panel) => main.press_panel_key(panel, document),
            MainAction::SampleOnce => self.sampling.roll_once(scene, main),
            MainAction::SampleMany => match self.sampling.next_job(scene) {
                Ok(job) => {
                    self.effects.push(job);
                    let update = main.leave_strips(document, scene);
                    update.with_message("R rolls more; Esc clears the tally")
                }
                Err(update) => update,
            },
            MainAction::OpenEditor if document.edits_one_line() => return self.open_editor(),
            MainAction::OpenEditor => return self.open_pane(),
            MainAction::OpenSweep => return self.change_sweep(|mode, source| mode.start(&source)),
            MainAction::Common(action) => return self.act_in_main_or_sweep(action),
            MainAction::Cancel => return self.cancel(),
        };
        self.apply(update);
    }

    fn remove_live_roll(&mut self) -> Update {
        if !self.document.has_several_rolls() {
            return Update::error(ONLY_ONE_ROLL);
        }
        // Each way of editing must be able to bring the roll back.
        if self.document.has_sheet() {
            self.sync_pane();
        } else {
            self.add_to_history(self.document.rolls().live().editable_text());
        }
        self.document.remove_live_roll()
    }

    /// Scrolls the panel if it can, or else the strips, or else the selection.
    fn scroll(&mut self, rows: isize) {
        let shows_strips =
            self.arrangement() == Arrangement::Strips && self.main.split != Split::TableAlone;
        let Some(scene) = &self.scene else { return };
        let panel = &mut self.main.panel.state;
        match &scene.chart {
            SceneChart::Numbers(_) if panel.scrolls() => {
                panel.scroll(rows, self.geometry.visible_rows)
            }
            _ if shows_strips => {
                let index = self.document.rolls().live_index.saturating_add_signed(rows);
                self.edit(|document| document.choose_roll(index));
            }
            chart => self.main.move_selection(rows, chart, &self.geometry),
        }
    }

    /// Cancels one thing: a save, a slow roll, the panel, the range, the samples or the visit to
    /// the gallery, in that order.
    fn cancel(&mut self) {
        if self.is_exporting() {
            self.cancel_export();
        } else if self.progress().is_some() && self.scene.is_some() {
            self.revert_to_scene(None);
            self.show_message("Cancelled");
        } else if self.main.close_panel_or_range() {
        } else if self.document.can_leave_gallery() && self.samples().is_none() {
            self.leave(Departure::Back);
        } else {
            self.effects.extend(self.sampling.clear());
        }
    }
}
