//! The state of the screen, and how input and results change it.
//!
//! There is no I/O here: it is asked for as an [`Effect`]. `input` dispatches to the modes, which
//! are `main_mode`, `sweep`, `help`, `editor`, `prompt` and `overwrite`.

mod adjust;
mod compare;
mod editor;
mod export;
mod geometry;
mod help;
mod input;
mod main_mode;
mod overwrite;
mod prompt;
mod samples;
mod scene;
mod selection;
mod sweep;
mod sweep_grid;
mod throw_list;

pub(super) use editor::Editor;
use export::ExportRequests;
pub(super) use geometry::{ClickTarget, Geometry};
pub(super) use help::{EXAMPLES, Help, HelpPage};
pub(super) use main_mode::{MainState, Panel};
pub(super) use overwrite::OverwriteQuestion;
pub(super) use prompt::{Prompt, PromptKind};
use scene::SceneRequests;
pub(super) use selection::TRUE_OUTCOME;
pub(super) use sweep_grid::{Sweep, SweepCell};
pub(super) use throw_list::ThrowList;

use super::jobs::{Job, JobKind, JobResult, RollSet, Samples, Scene};
use super::keymap::Mode;
use super::{Ending, Options};
use crate::report::sample::Sampler;
use crate::sheet::Roll;

pub(super) enum Effect {
    Run(Job),
    Cancel(JobKind),
    Copy(String),
    Suspend,
}

/// A mode that opens on top of the chart or the sweep, with its state.
pub(super) enum Overlay {
    Help(Help),
    Editor(Box<Editor>),
    Prompt(Prompt),
    Overwrite(OverwriteQuestion),
}

/// The message on the status line. The next key clears it.
#[derive(Default)]
pub(super) struct Status {
    pub(super) text: String,
    pub(super) is_error: bool,
}

pub(super) struct App {
    pub(super) options: Options,
    /// The rolls that the user has asked for. The scene follows when the worker is done.
    pub(super) requested: RollSet,
    /// `None` until the first result arrives.
    pub(super) scene: Option<Scene>,
    /// The index of the live roll's part that the arrows change.
    part_index: usize,
    pub(super) samples: Option<Box<Samples>>,
    /// The state of the main mode, which is kept while other modes are open.
    pub(super) main: MainState,
    /// The state of the sweep mode, if it is open.
    pub(super) sweep: Option<Sweep>,
    pub(super) overlay: Option<Overlay>,
    pub(super) status: Status,
    /// The fraction done, once a scene has taken long enough to report it.
    pub(super) progress: Option<f64>,
    pub(super) ending: Option<Ending>,
    scene_requests: SceneRequests,
    export_requests: ExportRequests,
    newest_sweep_request: u64,
    /// The number of samples that there will be when the worker is done.
    requested_samples: u64,
    /// Texts that the editor can recall, oldest first.
    history: Vec<String>,
    geometry: Geometry,
    sampler: Sampler,
    effects: Vec<Effect>,
}

impl App {
    pub(super) fn new(rolls: Vec<Roll>, options: Options, sampler: Sampler) -> Self {
        let requested = RollSet {
            rolls,
            live_index: 0,
        };
        let mut app = Self {
            options,
            part_index: adjust::default_part_index(requested.live()),
            requested,
            scene: None,
            samples: None,
            main: MainState::new(options.view),
            sweep: None,
            overlay: None,
            status: Status::default(),
            progress: None,
            ending: None,
            scene_requests: SceneRequests::default(),
            export_requests: ExportRequests::default(),
            newest_sweep_request: 0,
            requested_samples: 0,
            history: Vec::new(),
            geometry: Geometry::default(),
            sampler,
            effects: Vec::new(),
        };
        app.request_scene();
        app
    }

    pub(super) fn mode(&self) -> Mode {
        match &self.overlay {
            Some(Overlay::Help(_)) => Mode::Help,
            Some(Overlay::Editor(_)) => Mode::Editor,
            Some(Overlay::Prompt(_)) => Mode::Prompt,
            Some(Overlay::Overwrite(_)) => Mode::Overwrite,
            None if self.sweep.is_some() => Mode::Sweep,
            None => Mode::Main,
        }
    }

    pub(super) fn set_geometry(&mut self, geometry: Geometry) {
        self.geometry = geometry;
    }

    /// The effects since the last call. Any number of changes to the rolls make one job.
    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        if let Some(job) = self.next_scene_job() {
            self.effects.push(Effect::Run(Job::Scene(Box::new(job))));
        }
        if self.overlay.is_none()
            && let Some(sweep) = &mut self.sweep
            && let Some(job) = sweep.next_job(self.geometry.visible_rows)
        {
            self.effects.push(Effect::Run(Job::Sweep(Box::new(job))));
        }
        std::mem::take(&mut self.effects)
    }

    pub(super) fn receive_result(&mut self, result: JobResult) {
        match result {
            JobResult::Progress(fraction_done) => {
                if self.is_waiting() {
                    self.progress = Some(fraction_done);
                }
            }
            JobResult::Scene { request, scene } => self.receive_scene(request, *scene),
            JobResult::Refused { request, refusal } => self.receive_refusal(request, refusal),
            JobResult::SweepRow {
                request,
                value,
                row,
            } => {
                if let Some(sweep) = &mut self.sweep {
                    sweep.receive_row(request, value, row);
                }
            }
            JobResult::Samples { answer, samples } => self.receive_samples(&answer, samples),
            JobResult::Export { request, outcome } => self.receive_export(request, outcome),
        }
        self.update_throw_list();
    }

    /// Ends with the rolls as they were before any unfinished edit.
    fn quit(&mut self) {
        let roll_set = if let Some(Overlay::Editor(editor)) = &self.overlay {
            editor.original_rolls()
        } else {
            &self.requested
        };
        self.ending = Some(Ending::Quit(roll_set.rolls.clone()));
    }

    fn show_message(&mut self, text: impl Into<String>) {
        self.status = Status {
            text: text.into(),
            is_error: false,
        };
    }

    fn show_error(&mut self, text: impl Into<String>) {
        self.status = Status {
            text: text.into(),
            is_error: true,
        };
    }
}
