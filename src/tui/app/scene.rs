//! Requesting the scene for the current rolls, and receiving it or its refusal.

use super::adjust::default_part_index;
use super::{App, Editor, Overlay, Panel};
use crate::report::glyphs;
use crate::sheet::Roll;
use crate::tui::Ending;
use crate::tui::jobs::{Refusal, RollSet, Scene, SceneJob, StepNote};

/// How much of a refused roll the status line quotes.
const REFUSED_ROLL_WIDTH: usize = 20;
const WELCOME: &str = "The arrow keys change the dice. Press e to type any roll, such as 4d6kh3";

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
    /// Whether the newest request only changes a number of the live roll.
    is_adjustment: bool,
    /// The editor that made the newest request and has closed. A refusal reopens it.
    pub(super) submitted_editor: Option<Box<Editor>>,
}

impl App {
    /// Whether the scene lags behind the requested rolls.
    pub(in crate::tui) fn is_waiting(&self) -> bool {
        self.scene_requests.answered < self.scene_requests.newest
    }

    pub(super) fn request_scene(&mut self) {
        self.scene_requests.newest += 1;
        self.scene_requests.submitted_editor = None;
        self.scene_requests.is_adjustment = false;
    }

    /// Replaces all the rolls, and resets the chosen part.
    pub(super) fn request_rolls(&mut self, roll_set: RollSet) {
        self.part_index = default_part_index(roll_set.live());
        self.requested = roll_set;
        self.request_scene();
    }

    /// Replaces the live roll by one with the same parts.
    pub(super) fn request_adjusted_roll(&mut self, roll: Roll) {
        self.requested.rolls[self.requested.live_index] = roll;
        self.request_scene();
        self.scene_requests.is_adjustment = true;
    }

    /// The job for the newest request, unless it has been sent.
    pub(super) fn next_scene_job(&mut self) -> Option<SceneJob> {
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
            needs_normal: self.main.shows_normal,
            needs_one_die_fewer: matches!(self.main.panel, Panel::Derivation),
        })
    }

    /// Cancels the pending requests, and goes back to the rolls of the scene, if there is one.
    pub(super) fn revert_to_scene(&mut self) {
        let Some(scene) = &self.scene else { return };
        let shown = scene.roll_set();
        if shown.live().parts().len() != self.requested.live().parts().len() {
            self.part_index = default_part_index(shown.live());
        }
        self.requested = shown;
        self.scene_requests.cancelled = self.scene_requests.newest;
        self.progress = None;
        self.request_scene();
    }

    pub(super) fn receive_scene(&mut self, request: u64, scene: Scene) {
        if request <= self.scene_requests.cancelled {
            return;
        }
        self.scene_requests.answered = request;
        if !self.is_waiting() {
            self.progress = None;
            self.scene_requests.submitted_editor = None;
        }
        let previous_text = self.scene.as_ref().map(|shown| shown.live().roll.text());
        if previous_text != Some(scene.live().roll.text()) {
            self.clear_samples();
            self.main.selection.forget_sampled_outcome();
            // Only the newest scene is announced: a message would stay after an older one is gone.
            if !self.is_waiting()
                && self.status.text.is_empty()
                && let Some(message) = self.announcement(&scene)
            {
                self.show_message(message);
            }
        }
        if let Some(Err(error)) = &scene.analysis {
            self.show_error(format!("Only the rolls themselves are shown: {error}"));
        }
        self.scene = Some(scene);
    }

    /// The status message for a scene that is about to be shown.
    fn announcement(&self, scene: &Scene) -> Option<String> {
        let roll = &scene.live().roll;
        let is_adjustment = self.scene_requests.is_adjustment;
        if is_adjustment && let Some(message) = self.describe_step(scene) {
            Some(message)
        } else if let Some(note) = roll.notes().first() {
            Some(format!("Note: {note}"))
        } else if self.scene.is_none() {
            Some(WELCOME.to_owned())
        } else if is_adjustment && scene.step_note.is_none() && scene.like_dice().is_some() {
            Some(format!("Jumped to {roll} by the recurrence"))
        } else {
            None
        }
    }

    fn describe_step(&self, scene: &Scene) -> Option<String> {
        let roll = &scene.live().roll;
        let dice_count = self.chosen_part()?.count()?.value;
        Some(match scene.step_note? {
            StepNote::Convolved => {
                let before = self.chosen_dice_text(roll, dice_count - 1)?;
                format!("Added a die to {before} by convolution")
            }
            StepNote::Deconvolved => {
                let before = self.chosen_dice_text(roll, dice_count + 1)?;
                format!("Removed a die from {before} by deconvolution")
            }
        })
    }

    /// How the chosen part of `roll` is written with `dice_count` dice. `None` if it is not dice.
    fn chosen_dice_text(&self, roll: &Roll, dice_count: i64) -> Option<String> {
        let part = roll.parts().get(self.part_index)?;
        if !part.is_dice() {
            return None;
        }
        let count = part.count()?;
        let after_count = &roll.text()[count.span.end..part.span().end];
        Some(count.spelling.format(dice_count) + after_count)
    }

    pub(super) fn receive_refusal(&mut self, request: u64, refusal: Refusal) {
        if request != self.scene_requests.newest {
            return;
        }
        let Refusal { roll_index, error } = refusal;
        let roll = self.requested.rolls[roll_index].clone();
        if self.scene.is_none() {
            self.ending = Some(Ending::Refused(roll, error));
            return;
        }
        let submitted_editor = self.scene_requests.submitted_editor.take();
        self.revert_to_scene();
        if self.overlay.is_none() {
            self.overlay = submitted_editor.map(Overlay::Editor);
        }
        if let Some(Overlay::Editor(editor)) = &mut self.overlay {
            editor.error = Some(error);
        } else {
            let text = glyphs::truncate(roll.text(), REFUSED_ROLL_WIDTH);
            self.show_error(format!("Not {text}: {error}"));
        }
    }
}
