//! Requesting the scene for the current rolls, and receiving it or its refusal.

use std::sync::Arc;

use super::adjust::{default_part_index, part_count};
use super::{App, Editor, Effect, Overlay, Panel, Status};
use crate::report::records::FieldChoice;
use crate::report::{diagnostic, glyphs};
use crate::tui::Ending;
use crate::tui::jobs::{JobKind, Refusal, RollSet, Scene, SceneJob};

/// How much of a refused roll the status line quotes.
const REFUSED_ROLL_WIDTH: usize = 20;

/// Requests are numbered from 1, so that late results of old ones can be recognised.
#[derive(Default)]
pub(super) struct SceneRequests {
    newest: u64,
    /// The last that was handed to the worker.
    sent: u64,
    /// The last whose scene arrived. An older scene is shown while the newest is computed.
    answered: u64,
    /// Scenes of the requests up to this one are dropped.
    cancelled: u64,
    /// Whether the newest request only turns a knob, or a number of the live roll.
    is_adjustment: bool,
    /// The choice of fields with which the last scene could be computed.
    shown_fields: FieldChoice,
    /// The editor that made the newest request and has closed. A refusal reopens it.
    pub(super) submitted_editor: Option<Box<Editor>>,
}

impl App {
    /// Whether the scene lags behind the requested rolls.
    pub fn is_waiting(&self) -> bool {
        self.scene_requests.answered < self.scene_requests.newest
    }

    pub(super) fn request_scene(&mut self) {
        self.scene_requests.newest += 1;
        self.scene_requests.submitted_editor = None;
        self.scene_requests.is_adjustment = false;
    }

    /// Replaces all the rolls. A chosen knob stays chosen; a chosen part is reset.
    pub(super) fn request_rolls(&mut self, roll_set: RollSet) {
        let chosen_name = self.chosen_knob().map(|knob| &knob.name);
        let same_knob = roll_set
            .knobs
            .iter()
            .position(|knob| Some(&knob.name) == chosen_name);
        // A roll that has just been added should be seen.
        if roll_set.rolls.len() > self.requested.rolls.len() {
            self.main.is_alone = false;
        }
        self.part_index = same_knob.unwrap_or_else(|| default_part_index(&roll_set));
        self.requested = roll_set;
        self.request_scene();
    }

    /// Replaces the rolls by ones with the same knobs and parts.
    pub(super) fn request_adjusted_rolls(&mut self, roll_set: RollSet) {
        self.requested = roll_set;
        self.request_scene();
        self.scene_requests.is_adjustment = true;
    }

    /// The job for the newest request, unless it has been sent.
    pub(super) fn next_scene_job(&mut self) -> Option<SceneJob> {
        let arrangement = self.requested_arrangement();
        let requests = &mut self.scene_requests;
        if requests.sent == requests.newest {
            return None;
        }
        requests.sent = requests.newest;
        Some(SceneJob {
            request: requests.newest,
            roll_set: self.requested.clone(),
            previous: self.scene.clone(),
            is_adjustment: requests.is_adjustment,
            arrangement,
            fields: self.main.fields.clone(),
            needs_normal: self.main.shows_normal,
            needs_one_die_fewer: matches!(self.main.panel, Panel::Derivation),
        })
    }

    /// Cancels the pending requests, and goes back to the rolls of the scene, if there is one.
    pub(super) fn revert_to_scene(&mut self) {
        let Some(scene) = &self.scene else { return };
        let shown = scene.roll_set.clone();
        self.keep_text_later_than(shown.edition, None);
        if part_count(&shown) != part_count(&self.requested) {
            self.part_index = default_part_index(&shown);
        }
        self.requested = shown;
        self.scene_requests.cancelled = self.scene_requests.newest;
        self.progress = None;
        self.request_scene();
    }

    /// As [`Self::revert_to_scene`], but without a scene nothing more is computed.
    pub(super) fn drop_scene_requests(&mut self) {
        if self.scene.is_none() {
            let requests = &mut self.scene_requests;
            let next = requests.newest + 1;
            [requests.newest, requests.sent] = [next; 2];
            [requests.answered, requests.cancelled] = [next; 2];
            self.progress = None;
            self.effects.push(Effect::Cancel(JobKind::Scene));
        } else if self.is_waiting() {
            self.revert_to_scene();
        }
    }

    pub(super) fn receive_scene(&mut self, request: u64, scene: Scene) {
        if request <= self.scene_requests.cancelled {
            return;
        }
        self.scene_requests.answered = request;
        if !self.is_waiting() {
            self.progress = None;
            self.scene_requests.submitted_editor = None;
            self.scene_requests.shown_fields = self.main.fields.clone();
            self.document.skips_refused_rolls &= self.document.draft.is_some();
        }
        if self.scene.as_ref().map(Scene::charted_key) != Some(scene.charted_key()) {
            self.clear_samples();
        }
        // Only the newest scene is announced: a message would stay after an older one is gone.
        let is_announced = !self.is_waiting() && self.status.text.is_empty();
        let previous_roll = self
            .scene
            .as_ref()
            .map(|shown| shown.live().roll().identity());
        if previous_roll != Some(scene.live().roll().identity()) {
            self.main.selection.forget_sampled_outcome();
            self.main.name_selection.forget_sampled_name();
            self.main.selection.note_change_of_roll();
            match &self.scene {
                None if is_announced => self.show_welcome(),
                Some(shown) if is_announced && self.scene_requests.is_adjustment => {
                    self.status = self.describe_adjustment(shown, &scene)
                }
                Some(_) | None => {}
            }
        }
        if is_announced {
            self.show_notes_of_scene(&scene, self.scene_requests.is_adjustment);
        }
        if let Some(Err(error)) = scene
            .numbers()
            .and_then(|numbers| numbers.analysis.as_ref())
        {
            self.show_error(format!("Only the rolls themselves are shown: {error}"));
        }
        // The fields of `--field` could not be checked before.
        if self.scene.is_none()
            && let Err(problem) = self.main.fields.check(&scene.answers)
        {
            self.show_error(format!("--field: {problem}"));
        }
        self.scene = Some(scene);
        if !self.is_waiting() && self.check_can_sweep().is_ok() {
            self.resume_sweep();
        }
    }

    fn show_welcome(&mut self) {
        if let Some(note) = self.opening_note.take() {
            self.show_message(note);
            self.status.is_note = true;
        } else if self.document.draft.is_none() {
            self.show_message(self.welcome());
        }
    }

    pub(super) fn receive_refusal(&mut self, request: u64, refusal: Refusal) {
        if request != self.scene_requests.newest {
            return;
        }
        let Refusal { roll_index, error } = refusal;
        let roll = self.requested.rolls[roll_index].clone();
        let error = roll.as_origin_of(error);
        let shown_edition = self.scene.as_ref().map(|scene| scene.roll_set.edition);
        if self.document.skips_refused_rolls && shown_edition != Some(self.requested.edition) {
            return self.skip_refused_roll(roll_index, error);
        }
        let Some(scene) = &self.scene else {
            self.ending = Some(Ending::Refused(roll, error));
            return;
        };
        // If the rolls are those on the screen, it is the choice of their fields that is refused.
        if Arc::ptr_eq(&scene.roll_set.rolls, &self.requested.rolls) {
            self.main.fields = self.scene_requests.shown_fields.clone();
        }
        let is_draft = self.keep_text_later_than(scene.roll_set.edition, Some(error.clone()));
        let had_sheet = self.has_sheet();
        let submitted_editor = self.scene_requests.submitted_editor.take();
        self.revert_to_scene();
        if self.overlay.is_none() {
            self.overlay = submitted_editor.map(Overlay::Editor);
        }
        if let Some(Overlay::Editor(editor)) = &mut self.overlay {
            editor.error = Some(error);
        } else if is_draft {
            self.status = Status::default();
        } else if had_sheet {
            self.show_error(format!(
                "Not changed. {}",
                diagnostic::sentence(&error, roll.source())
            ));
            self.update_open_pane();
        } else {
            let text = glyphs::truncate(roll.text(), REFUSED_ROLL_WIDTH);
            self.show_error(format!("Not {text}: {error}"));
        }
    }
}
