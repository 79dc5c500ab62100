//! The sweep mode: opening a sweep, its keys, and leaving it.

use crossterm::event::KeyEvent;

use super::sweep_grid::TargetAxis;
use super::{App, Comparison, Effect, Sweep};
use crate::report::View;
use crate::report::chart::round_step;
use crate::tui::jobs::{Arrangement, JobKind, Scene};
use crate::tui::keymap::KEYMAP;
use crate::tui::keymap::actions::SweepAction;

/// Targets are spaced so that the bulk of the roll takes at most this many columns.
const MAX_COLUMNS_FOR_BULK: f64 = 25.0;

impl App {
    /// A sweep of the chosen knob or part. A knob is swept for all the rolls, unless one is shown
    /// alone. Those show their means, unless the user has selected some sums.
    pub(super) fn open_sweep(&mut self) -> Option<Sweep> {
        let scene = self.scene.as_ref()?;
        let targets = self.default_targets(scene);
        let selection = &self.main.selection;
        let has_selection = selection.requested_outcome.is_some();
        let range = selection.range(scene);
        let comparison = self.comparison_by_default();
        let mut sweep = self.new_sweep(&targets, comparison)?;
        if has_selection && sweep.comparison.is_some() {
            sweep.go_to(targets.selected, Some(self.main.view), range);
        }
        Some(sweep)
    }

    fn comparison_by_default(&self) -> Option<Comparison> {
        if self.arrangement() == Arrangement::Alone {
            return None;
        }
        let comparison = Comparison::new(&self.requested, self.chosen_knob()?)?;
        (comparison.column_count() > 1).then_some(comparison)
    }

    /// A sweep that follows another, with its view and its target.
    fn next_sweep(
        &mut self,
        previous: &Sweep,
        mut comparison: Option<Comparison>,
    ) -> Option<Sweep> {
        let targets = TargetAxis {
            view: previous.view,
            selected: previous.selected.target,
            ..self.default_targets(self.scene.as_ref()?)
        };
        if let (Some(next), Some(previous)) = (&mut comparison, &previous.comparison) {
            next.shows_means = previous.shows_means;
            next.range = previous.range;
        }
        self.new_sweep(&targets, comparison)
    }

    /// `None` if the chosen part has no number.
    fn new_sweep(&mut self, targets: &TargetAxis, comparison: Option<Comparison>) -> Option<Sweep> {
        let Some(control) = self.chosen_control() else {
            self.show_error("This part has no number to sweep; Tab chooses another");
            return None;
        };
        if self.has_several_parts() && comparison.is_none() {
            self.show_message("The rows vary the underlined part; Tab chooses another");
        }
        self.newest_sweep_request += 1;
        let request = self.newest_sweep_request;
        Some(Sweep::new(
            request,
            self.requested.clone(),
            control,
            targets,
            comparison,
        ))
    }

    /// From all the rolls to the targets of the selected one, or back.
    fn toggle_alone_in_sweep(&mut self, sweep: Sweep) -> Option<Sweep> {
        let Some(knob) = self.chosen_knob() else {
            self.show_error(
                "Only a knob can be swept for all rolls; this number is the live roll's",
            );
            return Some(sweep);
        };
        let comparison = if sweep.comparison.is_some() {
            self.request_rolls(sweep.with_selected_roll_live());
            None
        } else {
            Comparison::new(&self.requested, knob)
        };
        let mut next = self.next_sweep(&sweep, comparison)?;
        next.select_row(sweep.selected.value);
        Some(next)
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
                return self.next_sweep(&sweep, self.comparison_by_default());
            }
            SweepAction::ToggleAlone => return self.toggle_alone_in_sweep(sweep),
            SweepAction::AdoptRow => return self.adopt_row(sweep),
            SweepAction::OpenHelp => self.open_help(),
            SweepAction::GoTo => self.open_go_to_prompt(),
            SweepAction::CopyTable => self.copy(self.sweep_export(&sweep)),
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

    /// Turns the control to the selected row. The sweep stays open only if that is refused.
    fn adopt_row(&mut self, sweep: Sweep) -> Option<Sweep> {
        if let Err(reason) = self.check_no_draft() {
            self.show_error(reason);
            return Some(sweep);
        }
        match sweep.selected_rolls() {
            Ok(roll_set) => {
                let has_target = sweep.sums() == Some(sweep.view.sums(sweep.selected.target));
                if has_target && !sweep.is_true_or_false() {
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
