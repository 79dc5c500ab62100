//! Requesting the scene for the current rolls, and receiving it or its refusal.

use std::sync::Arc;

use super::announcement::describe_adjustment;
use super::{App, Editor, Effect, Overlay, SceneChange, Status, notes};
use crate::error::Error;
use crate::report::records::FieldChoice;
use crate::report::{Progress, diagnostic, glyphs};
use crate::tui::Ending;
use crate::tui::jobs::{JobKind, Refusal, Scene, SceneJob};
use crate::tui::keymap::Mode;

/// How much of a refused roll the status line quotes.
const REFUSED_ROLL_WIDTH: usize = 20;

/// Requests are numbered from 1, so that late results of old ones can be recognised.
#[derive(Default)]
pub(super) struct SceneRequests {
    newest: u64,
    /// The last request that was handed to the worker.
    sent: u64,
    /// The last request whose scene arrived. An older scene is shown while the newest is computed.
    answered: u64,
    /// The last request that was cancelled. Its scene and earlier ones are dropped.
    cancelled: u64,
    /// Whether the newest request only turns a knob, or a number of the live roll.
    is_adjustment: bool,
    /// What the job has last reported.
    progress: Option<Progress>,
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

    /// Whether no scene is drawn or being computed. The document's rolls then mean nothing.
    pub(in crate::tui) fn has_no_rolls(&self) -> bool {
        self.scene.is_none() && !self.is_waiting()
    }

    /// How far the next scene is computed, once that has taken long enough to report it.
    pub(in crate::tui) fn progress(&self) -> Option<Progress> {
        self.scene_requests.progress
    }

    pub(super) fn receive_progress(&mut self, progress: Progress) {
        if self.is_waiting() {
            self.scene_requests.progress = Some(progress);
        }
    }

    /// Marks the scene as out of date, so that [`Self::next_scene_job`] makes a job. `Withdrawn`
    /// cancels the pending requests instead.
    pub(super) fn request_scene(&mut self, change: SceneChange) {
        match change {
            SceneChange::Withdrawn => return self.drop_scene_requests(),
            SceneChange::Loaded => self.sweep_mode.pause(),
            SceneChange::Changed | SceneChange::Turned => {}
        }
        self.scene_requests.newest += 1;
        self.scene_requests.submitted_editor = None;
        self.scene_requests.is_adjustment = change == SceneChange::Turned;
    }

    /// The job for the newest request, unless it has been sent.
    pub(super) fn next_scene_job(&mut self) -> Option<SceneJob> {
        let arrangement = self.main.requested_arrangement(&self.document);
        let requests = &mut self.scene_requests;
        if requests.sent == requests.newest {
            return None;
        }
        requests.sent = requests.newest;
        Some(SceneJob {
            request: requests.newest,
            roll_set: self.document.rolls().clone(),
            previous: self.scene.clone(),
            is_adjustment: requests.is_adjustment,
            arrangement,
            max_rolls_on_chart: self.main.view.max_rolls_on_one_chart(),
            fields: self.main.fields.clone(),
            needs_normal: self.main.shows_normal,
            analyse_for_panel: self.main.panel.opened.and_then(|panel| panel.analyse),
        })
    }

    /// Cancels the pending requests, and goes back to the rolls of the scene, if there is one.
    /// Returns whether the document keeps a later text as a draft, which then has `error`.
    pub(super) fn revert_to_scene(&mut self, error: Option<Error>) -> bool {
        let Some(scene) = &self.scene else {
            return false;
        };
        let has_draft = self.document.revert_to(scene.roll_set.clone(), error);
        self.scene_requests.cancelled = self.scene_requests.newest;
        self.scene_requests.progress = None;
        self.request_scene(SceneChange::Changed);
        has_draft
    }

    /// Shows an earlier `scene` at once, and cancels the pending requests.
    pub(super) fn go_back_to_scene(&mut self, scene: Scene) {
        self.clear_tally_unless_of(&scene);
        self.scene = Some(scene);
        self.scene_requests.cancelled = self.scene_requests.newest;
        self.scene_requests.progress = None;
        self.request_scene(SceneChange::Changed);
    }

    fn clear_tally_unless_of(&mut self, scene: &Scene) {
        if self.scene.as_ref().map(Scene::charted_key) != Some(scene.charted_key()) {
            self.throwing.clear();
        }
    }

    /// Stops a slow scene. If it is the first, its text stays without a chart.
    pub(super) fn cancel_scene(&mut self) {
        if self.scene.is_none() {
            self.edit(|document| document.withdraw_rolls());
        } else {
            self.revert_to_scene(None);
            self.show_message("Cancelled");
        }
    }

    /// Cancels the pending requests. Without a scene to go back to, nothing more is computed.
    fn drop_scene_requests(&mut self) {
        if self.scene.is_none() {
            let requests = &mut self.scene_requests;
            let next = requests.newest + 1;
            [requests.newest, requests.sent] = [next; 2];
            [requests.answered, requests.cancelled] = [next; 2];
            requests.progress = None;
            self.effects.push(Effect::Cancel(JobKind::Scene));
        } else if self.is_waiting() {
            self.revert_to_scene(None);
        }
    }

    /// Shows a computed scene unless it was cancelled, and updates what depends on the old one.
    pub(super) fn receive_scene(&mut self, request: u64, scene: Scene) {
        if request <= self.scene_requests.cancelled {
            return;
        }
        self.scene_requests.answered = request;
        if !self.is_waiting() {
            self.scene_requests.progress = None;
            self.scene_requests.submitted_editor = None;
            self.scene_requests.shown_fields = self.main.fields.clone();
            self.document.mark_rolls_drawn();
        }
        self.clear_tally_unless_of(&scene);
        let previous_roll = self
            .scene
            .as_ref()
            .map(|shown| shown.live().roll().identity());
        let is_new_roll = previous_roll != Some(scene.live().roll().identity());
        if is_new_roll {
            self.main.selection.note_change_of_roll();
            self.main.name_selection.forget_sampled_name();
        }
        // Only the newest scene is announced: a message would stay after an older one is gone.
        if !self.is_waiting() && self.status.text.is_empty() {
            self.announce(&scene, is_new_roll);
        }
        if let Some(numbers) = scene.numbers()
            && let Some(Err(error)) = &numbers.analysis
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
        if !self.is_waiting() && self.document.check_can_sweep().is_ok() {
            // The user may have gone elsewhere while the sweep was paused.
            let is_wanted = self.mode() == Mode::Main;
            self.change_sweep(|mode, source| mode.resume(&source, is_wanted));
        }
    }

    /// Shows the welcome, the effect of an arrow or the notes for the incoming `scene`.
    fn announce(&mut self, scene: &Scene, is_new_roll: bool) {
        let is_adjustment = self.scene_requests.is_adjustment;
        match &self.scene {
            None => match self.options.opening_note.take() {
                Some(note) => self.status = Status::note(note),
                None if self.document.draft().is_none() => {
                    self.show_message(self.document.welcome())
                }
                None => {}
            },
            Some(shown) if is_new_roll && is_adjustment => {
                let part = self.document.chosen_part();
                let columns = self.geometry.plot_columns;
                self.status = describe_adjustment([shown, scene], part, &self.main.zoom, columns);
            }
            Some(_) => {}
        }
        if let Some(notes) = notes::for_scene(self.scene.as_ref(), scene, is_adjustment) {
            self.status = notes;
        }
    }

    /// Handles a refused roll: leaves it out of a loaded text, or else goes back to the rolls on
    /// the screen and shows the error. With no scene to go back to, closes the screen.
    pub(super) fn receive_refusal(&mut self, request: u64, refusal: Refusal) {
        if request != self.scene_requests.newest {
            return;
        }
        let Refusal { roll_index, error } = refusal;
        let roll = self.document.rolls().rolls[roll_index].clone();
        let error = roll.locate_error(error);
        let shown = self.scene.as_ref().map(|scene| &scene.roll_set);
        if self.document.skips_refusals(shown) {
            return self.edit(|document| document.skip_refused_roll(roll_index, error));
        }
        let Some(scene) = &self.scene else {
            self.leaving.ending = Some(Ending::Refused(roll, error));
            return;
        };
        // If the rolls are those on the screen, it is the choice of their fields that is refused.
        if Arc::ptr_eq(&scene.roll_set.rolls, &self.document.rolls().rolls) {
            self.main.fields = self.scene_requests.shown_fields.clone();
        }
        let had_sheet = self.document.has_sheet();
        let submitted_editor = self.scene_requests.submitted_editor.take();
        let is_draft = self.revert_to_scene(Some(error.clone()));
        if self.overlay.is_none() {
            self.overlay = submitted_editor.map(Overlay::Editor);
        }
        if let Some(Overlay::Editor(editor)) = &mut self.overlay {
            editor.error = Some(error);
        } else if is_draft {
            self.status = Status::default();
        } else if had_sheet {
            let sentence = diagnostic::sentence(&error, roll.source());
            self.show_error(format!("Not changed. {sentence}"));
            self.sync_open_pane();
        } else {
            let text = glyphs::truncate(roll.text(), REFUSED_ROLL_WIDTH);
            self.show_error(format!("Not {text}: {error}"));
        }
    }
}
