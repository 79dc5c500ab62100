//! The sweep mode: opening a sweep, its keys, and leaving it.

use crossterm::event::KeyEvent;

use super::sweep_grid::TargetAxis;
use super::{App, Effect, Sweep};
use crate::report::View;
use crate::report::chart::round_step;
use crate::tui::jobs::{JobKind, Scene};
use crate::tui::keymap::KEYMAP;
use crate::tui::keymap::actions::SweepAction;

/// Targets are spaced so that the bulk of the roll takes at most this many columns.
const MAX_COLUMNS_FOR_BULK: f64 = 25.0;

impl App {
    /// A sweep of the chosen knob or part, with the view and the target of the `previous` sweep, if
    /// any. `None` if there is no scene yet, or if the part has no number.
    pub(super) fn new_sweep(&mut self, previous: Option<&Sweep>) -> Option<Sweep> {
        let mut targets = self.default_targets(self.scene.as_ref()?);
        if let Some(previous) = previous {
            targets.view = previous.view;
            targets.selected = previous.selected.target;
        }
        let Some(control) = self.chosen_control() else {
            self.show_error("This part has no number to sweep; Tab chooses another");
            return None;
        };
        if self.has_several_parts() {
            self.show_message("The rows vary the underlined part; Tab chooses another");
        }
        self.newest_sweep_request += 1;
        let roll_set = self.requested.clone();
        Some(Sweep::new(
            self.newest_sweep_request,
            roll_set,
            control,
            &targets,
        ))
    }

    fn default_targets(&self, scene: &Scene) -> TargetAxis {
        let live = scene.live();
        let outcome_step = live.distribution.table().step();
        let steps_in_bulk = (live.bulk.high - live.bulk.low) / outcome_step;
        let spacing = outcome_step * round_step(steps_in_bulk as f64 / MAX_COLUMNS_FOR_BULK);
        let mut selected = self.main.selection.requested_or_default(scene);
        // Round targets read better, unless the user chose one or they might be impossible.
        if outcome_step == 1 && self.main.selection.requested_outcome.is_none() {
            selected -= selected.rem_euclid(spacing);
        }
        let view = if self.main.view == View::Exactly {
            View::AtLeast
        } else {
            self.main.view
        };
        TargetAxis {
            view,
            selected,
            spacing,
        }
    }

    pub(super) fn handle_key_in_sweep(&mut self, sweep: Sweep, key: KeyEvent) -> Option<Sweep> {
        match KEYMAP.sweep.action(key) {
            Some(action) => self.act_in_sweep(sweep, action),
            None => Some(sweep),
        }
    }

    fn act_in_sweep(&mut self, mut sweep: Sweep, action: SweepAction) -> Option<Sweep> {
        match action {
            SweepAction::Grid(action) => sweep.act(action, &self.geometry),
            SweepAction::ChoosePart(direction) => {
                self.choose_part(direction);
                return self.new_sweep(Some(&sweep));
            }
            SweepAction::AdoptRow => return self.adopt_row(sweep),
            SweepAction::OpenHelp => self.open_help(),
            SweepAction::GoTo => self.open_go_to_prompt(),
            SweepAction::CopyTable => self.copy(self.sweep_report(&sweep)),
            SweepAction::Save => self.open_save_prompt(),
            SweepAction::Close if self.is_exporting() => self.cancel_export(),
            SweepAction::Close => {
                self.cancel_sweep_job();
                return None;
            }
            SweepAction::Quit => self.quit(),
        }
        Some(sweep)
    }

    /// Makes the selected row the live roll. The sweep stays open only if that roll is refused.
    fn adopt_row(&mut self, sweep: Sweep) -> Option<Sweep> {
        if let Err(reason) = self.check_no_draft() {
            self.show_error(reason);
            return Some(sweep);
        }
        match sweep.selected_rolls() {
            Ok(roll_set) => {
                if !sweep.is_true_or_false() {
                    self.main.view = sweep.view;
                    self.main.selection.select(sweep.selected.target);
                }
                self.request_adjusted_rolls(roll_set);
                self.cancel_sweep_job();
                None
            }
            Err(error) => {
                self.show_error(format!("Not adopted: {error}"));
                Some(sweep)
            }
        }
    }

    /// Call it when the rolls that it sweeps are replaced.
    pub(super) fn close_sweep(&mut self) {
        if self.sweep.take().is_some() {
            self.cancel_sweep_job();
        }
    }

    fn cancel_sweep_job(&mut self) {
        self.effects.push(Effect::Cancel(JobKind::Sweep));
    }
}
