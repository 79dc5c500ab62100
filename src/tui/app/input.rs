//! Dispatches keys, the mouse and pastes to the current mode.
//!
//! The state of an overlay or a sweep is moved out of the [`App`] and into its handler, which
//! returns the state that follows. So that handler cannot run in the wrong mode, and must say
//! whether its mode stays open. The states of the main mode and the pane stay in the [`App`].

use super::{App, ClickTarget, Effect, HelpPage, Overlay, PromptKind, SceneChange, Status};
use crate::tui::keymap::actions::{
    CommonAction, GlobalAction, MainAction, SweepAction, SweepKeyAction,
};
use crate::tui::keymap::{self, Mode};
use crate::tui::{Direction, InputEvent, KeyPress};

#[derive(Clone, Copy)]
pub(super) enum MouseAction {
    Click(ClickTarget),
    Scroll(Direction),
}

impl App {
    /// Passes a key, a paste or a mouse event to the current mode.
    pub fn handle(&mut self, input: &InputEvent) {
        let is_in_pane = self.mode() == Mode::Pane;
        self.view_to_restore = None;
        self.mark_place_in_lesson();
        let rolls_on_chart = self.rolls_on_shared_chart();
        let view = self.main.view;
        match *input {
            InputEvent::Key(key) => self.handle_key(key),
            InputEvent::Paste(ref text) => self.handle_paste(text),
            InputEvent::Edit {
                ref before,
                ref after,
            } => self.handle_edit(before, after),
            InputEvent::Click(position) if is_in_pane => self.click_in_pane(position),
            InputEvent::Click(position) => {
                if let Some(target) = self.geometry.click_target_at(position) {
                    self.handle_mouse(MouseAction::Click(target));
                }
            }
            InputEvent::Scroll(direction) if is_in_pane => self.scroll_in_pane(direction),
            InputEvent::Scroll(direction) => self.handle_mouse(MouseAction::Scroll(direction)),
            // The next frame takes the new size.
            InputEvent::Resize => {}
        }
        // A key, a typed range and a sweep can all change the view, and with it the chart's rolls.
        if self.main.view != view && self.rolls_on_shared_chart() != rolls_on_chart {
            self.request_scene(SceneChange::Changed);
        }
        self.main.update_panel(self.scene.as_ref());
    }

    fn rolls_on_shared_chart(&self) -> usize {
        let most = self.main.view.max_rolls_on_one_chart();
        self.document.peer_count().min(most)
    }

    /// Whether this input may act on the scene, and so should wait for one that is almost ready.
    /// Typing and adjusting the roll do not.
    pub fn depends_on_result(&self, input: &InputEvent) -> bool {
        let &InputEvent::Key(key) = input else {
            return false;
        };
        if keymap::global_action(key).is_some() {
            return true;
        }
        match self.mode() {
            Mode::Main => keymap::main_action(self, key).is_some_and(|action| {
                use MainAction::{Adjust, ChoosePart, InPanel};
                !matches!(action, Adjust(_) | ChoosePart(_) | InPanel(..))
            }),
            Mode::Sweep => keymap::sweep_action(self, key).is_some_and(|action| {
                !matches!(action, SweepKeyAction::Sweep(SweepAction::ChoosePart(_)))
            }),
            Mode::Search => keymap::SEARCH.action(key).is_some(),
            Mode::Help => self.shows_first_keys() || keymap::HELP.action(key).is_some(),
            Mode::Fraction => false,
            Mode::Editor => keymap::EDITOR.action(key).is_some(),
            Mode::Prompt => keymap::PROMPT.action(key).is_some(),
            Mode::Pane => keymap::PANE.action(key).is_some(),
            Mode::Question => keymap::QUESTION.action(key).is_some(),
        }
    }

    pub(super) fn handle_key(&mut self, key: KeyPress) {
        self.status = Status::default();
        let Some(key) = self.follow_lesson(key) else {
            return;
        };
        if let Some(action) = keymap::global_action(key) {
            self.act_globally(action);
        } else if let Some(overlay) = self.overlay.take() {
            self.overlay = match overlay {
                Overlay::Help(help) if help.page == HelpPage::FirstKeys => {
                    return self.handle_key_in_first_keys(help, key);
                }
                Overlay::Help(help) => self.handle_key_in_help(help, key),
                Overlay::Fraction(page) => self.handle_key_in_fraction(page, key),
                Overlay::Editor(editor) => self.handle_key_in_editor(editor, key),
                Overlay::Prompt(prompt) => self.handle_key_in_prompt(prompt, key),
                Overlay::Question(question) => self.handle_key_in_question(question, key),
            };
        } else if self.is_pane_open() {
            self.handle_key_in_pane(key);
        } else if self.sweep().is_some() {
            self.handle_key_in_sweep(key);
        } else if self.search().is_some() {
            self.handle_key_in_search(key);
        } else {
            self.handle_key_in_main(key);
        }
    }

    fn handle_key_in_sweep(&mut self, key: KeyPress) {
        match keymap::sweep_action(self, key) {
            Some(SweepKeyAction::Sweep(SweepAction::Close)) if self.is_exporting() => {
                self.cancel_export()
            }
            Some(SweepKeyAction::Sweep(action)) => {
                self.change_sweep(|mode, source| mode.act(action, source))
            }
            Some(SweepKeyAction::Common(action)) => self.act_in_main_or_sweep(action),
            None => {}
        }
    }

    pub(super) fn act_in_main_or_sweep(&mut self, action: CommonAction) {
        match action {
            CommonAction::OpenHelp => self.open_help(),
            CommonAction::GoTo => {
                self.overlay = Some(Overlay::prompt(PromptKind::GoTo, String::new()))
            }
            CommonAction::CopyTable => self.copy(self.current_export()),
            CommonAction::ShowFraction => self.request_fraction(),
            CommonAction::Save => self.open_save_prompt(),
            CommonAction::Quit => self.quit(),
        }
    }

    fn handle_mouse(&mut self, action: MouseAction) {
        if let Some(overlay) = self.overlay.take() {
            self.overlay = match (overlay, action) {
                (Overlay::Help(help), _) => self.handle_mouse_in_help(help, action),
                (Overlay::Fraction(page), MouseAction::Scroll(direction)) => {
                    Some(self.scrolled_fraction(page, direction.sign()))
                }
                (Overlay::Editor(editor), MouseAction::Click(ClickTarget::Offer(index))) => {
                    Some(self.take_offer_at(editor, index))
                }
                (overlay, _) => Some(overlay),
            };
        } else if let Some(sweep) = &mut self.sweep_mode.open {
            sweep.handle_mouse(action, &self.geometry);
        } else if self.search().is_some() {
            self.handle_mouse_in_search(action);
        } else {
            self.handle_mouse_in_main(action);
        }
    }

    /// Tells the user that the host could not perform [`Effect::Suspend`].
    pub fn report_not_suspended(&mut self) {
        self.show_message("There is no shell to suspend to; Ctrl-C quits");
    }

    fn act_globally(&mut self, action: GlobalAction) {
        match action {
            GlobalAction::Quit => self.quit(),
            GlobalAction::Suspend => self.effects.push(Effect::Suspend),
            GlobalAction::SaveSheet => {
                self.overlay = match self.overlay.take() {
                    Some(Overlay::Editor(editor)) => self.submit_editor(editor),
                    Some(Overlay::Help(_) | Overlay::Fraction(_)) | None => None,
                    asking @ Some(Overlay::Prompt(_) | Overlay::Question(_)) => asking,
                };
                if self.overlay.is_none() {
                    self.save_sheet();
                }
            }
        }
    }
}
