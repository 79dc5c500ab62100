//! The sweep mode: opening a sweep, its keys, and leaving it.

use super::fields::NEEDS_FIELDS;
use super::main_mode::NAMES_HAVE_NO_ORDER;
use super::sweep_grid::TargetAxis;
use super::sweep_subject::Subject;
use super::{App, Comparison, Effect, Sweep};
use crate::report::View;
use crate::report::chart::round_step;
use crate::tui::KeyPress;
use crate::tui::jobs::{Arrangement, JobKind, Scene, SceneChart};
use crate::tui::keymap::actions::{GridAction, SweepAction};
use crate::tui::keymap::{KEYMAP, Mode};

/// Targets are spaced so that the bulk of the roll takes at most this many columns.
const MAX_COLUMNS_FOR_BULK: f64 = 25.0;

impl App {
    /// A sweep of the chosen knob or part. A knob is swept for all the rolls, unless one is shown
    /// alone. Those show their means, unless the user has selected some sums.
    pub(super) fn open_sweep(&mut self) -> Option<Sweep> {
        if let Err(reason) = self.check_can_sweep() {
            self.show_error(reason);
            return None;
        }
        let subject = self.subject_or_error(None)?;
        let targets = self.default_targets(&subject);
        let comparison = self.comparison_by_default(&subject);
        let mut sweep = self.new_sweep(subject, &targets, comparison)?;

        let selection = &self.main.selection;
        match self.chart() {
            Some(SceneChart::Numbers(scene))
                if selection.requested_outcome.is_some()
                    && sweep.comparison.is_some()
                    && !sweep.subject.has_names =>
            {
                sweep.go_to(
                    targets.selected,
                    Some(self.main.view),
                    selection.range(scene),
                );
            }
            Some(SceneChart::Names(scene))
                if self.main.name_selection.requested().is_some() && sweep.subject.has_names =>
            {
                sweep.select_name(self.main.name_selection.name(scene));
            }
            _ => {}
        }
        Some(sweep)
    }

    fn subject_or_error(&mut self, field: Option<&str>) -> Option<Subject> {
        self.sweep_subject(field)
            .map_err(|reason| self.show_error(reason))
            .ok()
    }

    /// Names have no targets, so even one roll of them is a comparison.
    fn comparison_by_default(&self, subject: &Subject) -> Option<Comparison> {
        let knob = self
            .chosen_knob()
            .filter(|_| self.arrangement() != Arrangement::Alone);
        let of_all = knob.and_then(|knob| Comparison::new(&self.requested, knob, subject));
        match of_all {
            Some(comparison) if comparison.column_count() > 1 || subject.has_names => {
                Some(comparison)
            }
            _ => subject
                .has_names
                .then(|| Comparison::of_live_roll(&self.requested)),
        }
    }

    /// A sweep that follows another. It keeps the view and the target, unless the field differs.
    fn next_sweep(
        &mut self,
        previous: &Sweep,
        subject: Subject,
        mut comparison: Option<Comparison>,
    ) -> Option<Sweep> {
        let mut targets = self.default_targets(&subject);
        if subject.field == previous.subject.field {
            targets.view = previous.view;
            targets.selected = previous.selected.target;
            if let (Some(next), Some(previous)) = (&mut comparison, &previous.comparison) {
                next.shows_means = previous.shows_means;
                next.range = previous.range;
                next.selected_name = previous.selected_name.clone();
            }
        }
        self.new_sweep(subject, &targets, comparison)
    }

    /// As [`Self::next_sweep`], of this field, with the rolls that a new sweep would have.
    fn renewed_sweep(&mut self, previous: &Sweep, field: Option<&str>) -> Option<Sweep> {
        let subject = self.subject_or_error(field)?;
        let comparison = self.comparison_by_default(&subject);
        self.next_sweep(previous, subject, comparison)
    }

    /// `None` if the chosen part has no number.
    fn new_sweep(
        &mut self,
        subject: Subject,
        targets: &TargetAxis,
        comparison: Option<Comparison>,
    ) -> Option<Sweep> {
        let Some(control) = self.chosen_control() else {
            self.show_error("This part has no number to sweep; Tab chooses another");
            return None;
        };
        if self.has_several_parts()
            && comparison
                .as_ref()
                .is_none_or(|comparison| comparison.swept.is_none())
        {
            self.show_message("The rows vary the underlined part; Tab chooses another");
        }
        self.newest_sweep_request += 1;
        let request = self.newest_sweep_request;
        Some(Sweep::new(
            request,
            self.requested.clone(),
            control,
            subject,
            targets,
            comparison,
        ))
    }

    /// From all the rolls to the targets of the selected one, or back.
    fn toggle_alone_in_sweep(&mut self, sweep: Sweep) -> Option<Sweep> {
        if sweep.subject.has_names {
            self.show_error("Names have no targets; + and - show the chance of one name");
            return Some(sweep);
        }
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
            Comparison::new(&self.requested, knob, &sweep.subject)
        };
        let mut next = self.next_sweep(&sweep, sweep.subject.clone(), comparison)?;
        next.select_row(sweep.selected.value);
        Some(next)
    }

    fn sweep_next_field(&mut self, sweep: Sweep) -> Option<Sweep> {
        let (Some(records), Some(field)) = (self.records_with_fields(), &sweep.subject.field)
        else {
            self.show_error(NEEDS_FIELDS);
            return Some(sweep);
        };
        let next_index = records
            .field_index(field)
            .map_or(0, |index| (index + 1) % records.margins.len());
        let next_field = records.field_name(next_index).to_owned();
        let mut next = self.renewed_sweep(&sweep, Some(&next_field))?;
        next.select_row(sweep.selected.value);
        Some(next)
    }

    fn default_targets(&self, subject: &Subject) -> TargetAxis {
        let view = if self.main.view == View::Exactly {
            View::AtLeast
        } else {
            self.main.view
        };
        let Some(live) = &subject.numbers else {
            return TargetAxis {
                view,
                selected: 0,
                spacing: 1,
            };
        };
        let outcome_step = live.distribution.table().step();
        let steps_in_bulk = (live.bulk.sums.high - live.bulk.sums.low) / outcome_step;
        let spacing = outcome_step * round_step(steps_in_bulk as f64 / MAX_COLUMNS_FOR_BULK);

        let selection = &self.main.selection;
        let chart = self.scene.as_ref().and_then(Scene::numbers);
        let chart = chart.filter(|scene| scene.live().field == subject.field);
        let mut selected = chart.map_or(live.median, |scene| selection.requested_or_default(scene));
        // Round targets read better, unless the user chose one or they might be impossible.
        if outcome_step == 1 && chart.and(selection.requested_outcome).is_none() {
            selected -= selected.rem_euclid(spacing);
        }
        TargetAxis {
            view,
            selected,
            spacing,
        }
    }

    pub(super) fn handle_key_in_sweep(&mut self, sweep: Sweep, key: KeyPress) -> Option<Sweep> {
        let next = match KEYMAP.sweep.action(key) {
            Some(action) => self.act_in_sweep(sweep, action),
            None => Some(sweep),
        };
        if next.is_none() {
            self.cancel_sweep_job();
        }
        next
    }

    fn act_in_sweep(&mut self, mut sweep: Sweep, action: SweepAction) -> Option<Sweep> {
        match action {
            SweepAction::Grid(GridAction::NextView) if sweep.subject.has_names => {
                self.show_error(NAMES_HAVE_NO_ORDER)
            }
            SweepAction::Grid(action) => sweep.act(action, &self.geometry),
            SweepAction::ChoosePart(direction) => {
                self.choose_part(direction);
                return self.renewed_sweep(&sweep, sweep.subject.field.as_deref());
            }
            SweepAction::ToggleAlone => return self.toggle_alone_in_sweep(sweep),
            SweepAction::NextField => return self.sweep_next_field(sweep),
            SweepAction::AdoptRow => return self.adopt_row(sweep),
            SweepAction::OpenHelp => self.open_help(),
            SweepAction::GoTo => self.open_go_to_prompt(),
            SweepAction::CopyTable => self.copy(self.sweep_export(&sweep)),
            SweepAction::ShowFraction => self.request_fraction(sweep.selected_chance()),
            SweepAction::Save => self.open_save_prompt(),
            SweepAction::Close if self.is_exporting() => self.cancel_export(),
            SweepAction::Close => return None,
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
                if let Some(name) = sweep.selected_name() {
                    self.main.name_selection.select(name);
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
        self.paused_sweep = None;
        if self.sweep.take().is_some() {
            self.cancel_sweep_job();
        }
    }

    /// As [`Self::close_sweep`], but the sweep opens again with the new rolls.
    pub(super) fn pause_sweep(&mut self) {
        if let Some(sweep) = self.sweep.take() {
            self.cancel_sweep_job();
            self.paused_sweep = Some(sweep);
        }
    }

    /// Call it when the scene has caught up. The user may have gone elsewhere meanwhile.
    pub(super) fn resume_sweep(&mut self) {
        let Some(paused) = self.paused_sweep.take() else {
            return;
        };
        if self.mode() == Mode::Main {
            self.sweep = self.renewed_sweep(&paused, paused.subject.field.as_deref());
        }
    }

    fn cancel_sweep_job(&mut self) {
        self.effects.push(Effect::Cancel(JobKind::Sweep));
    }
}
