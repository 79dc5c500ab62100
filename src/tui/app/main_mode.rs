//! The main mode's keys and mouse, passed on to the part of the state that each concerns.

use super::input::MouseAction;
use super::{App, ClickTarget, Departure, Split, Status, Update};
use crate::tui::app::document::ONLY_ONE_ROLL;
use crate::tui::jobs::{Arrangement, SceneChart};
use crate::tui::keymap;
use crate::tui::keymap::actions::CommonAction::{OpenHelp, Quit};
use crate::tui::keymap::actions::MainAction;
use crate::tui::panels::{DIE, SPREAD, ShownPanel, click_face};
use crate::tui::{KeyCode, KeyPress};

const ROWS_PER_WHEEL_STEP: isize = 3;

impl App {
    /// Whether `action` works now. Some do not while the text has an error.
    pub(in crate::tui) fn is_usable(&self, action: MainAction) -> bool {
        match action {
            MainAction::OpenEditor | MainAction::Common(OpenHelp | Quit) => true,
            _ if self.has_no_rolls() => false,
            MainAction::Adjust(_) => self.document.can_adjust(),
            MainAction::Pin | MainAction::Remove | MainAction::Search => {
                self.document.draft().is_none()
            }
            MainAction::OpenSweep | MainAction::OpenKnobMap => {
                self.document.check_can_sweep().is_ok()
            }
            _ => true,
        }
    }

    pub(super) fn handle_key_in_main(&mut self, key: KeyPress) {
        match (keymap::main_action(self, key), key.code) {
            (Some(action), _) if self.has_no_rolls() && !self.is_usable(action) => {
                self.show_message("That key needs a roll; press e to mend the text")
            }
            (Some(action), _) => self.act_in_main(action),
            // A student who is asked to guess types the guess, which would land in the lesson's text.
            (None, KeyCode::Char('0'..='9')) if self.awaited_key().is_some() => {
                self.show_message("Nothing needs typing here: press the key that the step names")
            }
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
            MouseAction::Click(ClickTarget::Text) => self.act_in_main(MainAction::OpenEditor),
            MouseAction::Click(ClickTarget::Face { face, weight }) if self.shows_panel(&DIE) => {
                self.status = Status::default();
                let update = click_face(&mut self.main, &mut self.document, face, weight);
                self.apply(update);
            }
            MouseAction::Click(target) => self.main.click(target, self.scene.as_ref()),
            MouseAction::Scroll(direction) => self.scroll(direction.sign() * ROWS_PER_WHEEL_STEP),
        }
    }

    pub(super) fn act_in_main(&mut self, action: MainAction) {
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
            MainAction::InPanel(act, direction) => act(main, document, direction),
            MainAction::ThrowOnce => {
                let Some(scene) = scene else { return };
                main.close_whole_panel();
                self.throwing.throw_once(scene, main)
            }
            MainAction::RunThrows => {
                let Some(shown) = scene else { return };
                let update = main.leave_strips(document, scene);
                update.then(self.throwing.start_or_stop(shown))
            }
            MainAction::OpenEditor if document.edits_one_line() => return self.open_editor(),
            MainAction::OpenEditor => return self.open_pane(),
            MainAction::OpenSweep => return self.open_spread_or_sweep(),
            MainAction::OpenKnobMap => {
                return self.change_sweep(|mode, source| mode.start_map(source));
            }
            MainAction::Search => return self.start_search(),
            MainAction::Common(action) => return self.act_in_main_or_sweep(action),
            MainAction::Cancel => return self.cancel(),
        };
        self.apply(update);
    }

    /// Whether the key of the sweep opens the strips from one die to all first.
    pub(in crate::tui) fn can_show_spread(&self) -> bool {
        self.document.chosen_knob().is_none() && (SPREAD.check)(&self.document).is_ok()
    }

    fn open_spread_or_sweep(&mut self) {
        if self.main.panel.is(&SPREAD) {
            self.main.panel = ShownPanel::default();
        } else if self.can_show_spread() {
            return self.act_in_main(MainAction::OpenPanel(&SPREAD));
        }
        self.change_sweep(|mode, source| mode.start(&source));
    }

    /// Whether the wheel and the page keys scroll a list in the panel.
    pub(in crate::tui) fn panel_scrolls(&self) -> bool {
        self.main.panel.state.scrolls() && !self.geometry.has_throw_grid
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
        self.document.remove_live_roll(self.host_words().undo_key)
    }

    /// Scrolls the panel if it can, or else the strips, or else the selection.
    fn scroll(&mut self, rows: isize) {
        let shows_strips =
            self.arrangement() == Arrangement::Strips && self.main.split != Split::TableAlone;
        let Some(scene) = &self.scene else { return };
        match &scene.chart {
            SceneChart::Numbers(_) if self.panel_scrolls() => {
                (self.main.panel.state).scroll(rows, self.geometry.visible_rows)
            }
            _ if shows_strips => {
                let index = self.document.rolls().live_index.saturating_add_signed(rows);
                self.edit(|document| document.choose_roll(index));
            }
            chart => self.main.move_selection(rows, chart, &self.geometry),
        }
    }

    /// Cancels one thing: a save, a slow roll, running throws, the panel, the range, the tally or
    /// the visit to the gallery, in that order.
    fn cancel(&mut self) {
        if self.is_exporting() {
            return self.cancel_export();
        }
        if self.progress().is_some() {
            return self.cancel_scene();
        }
        let has_closed =
            self.throwing.stop() || self.main.close_panel_or_range() || self.throwing.clear();
        if !has_closed && self.document.can_leave_gallery() {
            self.leave(Departure::Back);
        }
    }
}
