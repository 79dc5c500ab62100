//! The state of the screen, and how input and results change it.
//!
//! There is no I/O here: it is asked for as an [`Effect`]. `input` dispatches to the modes, which
//! are `main_mode`, `sweep`, `help`, `fraction`, `editor`, `pane`, `prompt` and `question`.

mod adjust;
mod announcement;
mod arrangement;
mod cell_selection;
mod compare;
mod document;
mod editor;
mod export;
mod fields;
mod following;
mod fraction;
mod geometry;
mod good_rolls;
mod help;
mod input;
mod leaving;
mod line;
mod main_mode;
mod name_selection;
mod notes;
mod pane;
mod paste;
mod prompt;
mod question;
mod samples;
mod saving;
mod scene;
mod selected_chance;
mod selection;
mod sweep;
mod sweep_comparison;
mod sweep_export;
mod sweep_grid;
mod sweep_rows;
mod sweep_selection;
mod sweep_subject;
mod text_buffer;
mod throw_list;
mod zoom;

use std::path::{Path, PathBuf};

use ratatui::Frame;

pub(super) use document::Document;
pub(super) use editor::Editor;
use export::ExportRequests;
pub(super) use fraction::FractionPage;
pub(super) use geometry::{ClickTarget, Geometry};
pub(super) use help::{EXAMPLES, Help, HelpPage};
pub(super) use leaving::Departure;
pub(super) use main_mode::{MainState, Panel, Split};
pub(super) use pane::Pane;
pub(super) use prompt::{Prompt, PromptKind};
pub(super) use question::Question;
use scene::SceneRequests;
pub(super) use selected_chance::SelectedChance;
pub(super) use sweep_comparison::Comparison;
pub(super) use sweep_grid::{Sweep, SweepCell};
pub(super) use throw_list::ThrowList;
pub(super) use zoom::Zoom;

use super::jobs::{ComputedRow, Job, JobKind, JobResult, RollSet, Samples, Scene};
use super::keymap::Mode;
use super::theme::Theme;
use super::{Ending, Options, Origin, view};
use crate::report::sample::Sampler;
use crate::sheet::Sheet;

pub enum Effect {
    Run(Job),
    Cancel(JobKind),
    Copy(String),
    Suspend,
    /// Read this file now, and again whenever it changes. `None` stops that.
    Follow(Option<PathBuf>),
}

/// A mode that opens on top of the chart, the sweep or the pane, with its state.
pub(super) enum Overlay {
    Help(Help),
    Fraction(FractionPage),
    Editor(Box<Editor>),
    Prompt(Prompt),
    Question(Question),
}

/// The message on the status line. The next key clears it.
#[derive(Default)]
pub(super) struct Status {
    pub(super) text: String,
    pub(super) is_error: bool,
    /// A note on a roll may take several lines, and is not muted.
    pub(super) is_note: bool,
    /// After an arrow, how many times as much of the axis a column of the chart now covers.
    pub(super) zoom_factor: Option<f64>,
}

pub struct App {
    pub(super) options: Options,
    /// The rolls that the user has asked for. The scene follows when the worker is done.
    pub(super) requested: RollSet,
    /// `None` until the first result arrives.
    pub(super) scene: Option<Scene>,
    pub(super) document: Document,
    /// What the arrows change: an index into the knobs followed by the parts of the live roll.
    part_index: usize,
    pub(super) samples: Option<Box<Samples>>,
    /// The state of the main mode, which is kept while other modes are open.
    pub(super) main: MainState,
    /// The state of the sweep mode, if it is open.
    pub(super) sweep: Option<Sweep>,
    /// It waits for the rolls of a file that has changed.
    paused_sweep: Option<Sweep>,
    /// It is kept while it is closed, so that its changes can still be undone.
    pane: Option<Box<Pane>>,
    pub(super) overlay: Option<Overlay>,
    pub(super) status: Status,
    /// The fraction done, once a scene has taken long enough to report it.
    pub(super) progress: Option<f64>,
    pub(super) ending: Option<Ending>,
    /// It takes the place of the welcome.
    pub(super) opening_note: Option<String>,
    /// The text that the command line opens again.
    opening_text: String,
    /// For the shell, once the screen has closed.
    pub(super) parting_notice: Option<String>,
    /// It happens when the save that is under way has succeeded.
    after_save: Option<Departure>,
    /// Whether the user has chosen to quit without saving.
    drops_unsaved_text: bool,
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
    /// A screen that shows `sheet`. `seed` determines its random samples.
    pub fn new(sheet: Sheet, origin: Origin, options: Options, seed: u64) -> Self {
        let requested = RollSet::new(sheet);
        let mut app = Self {
            part_index: adjust::default_part_index(&requested),
            opening_text: requested.text(),
            requested,
            scene: None,
            document: Document::new(origin),
            samples: None,
            main: MainState::new(&options),
            options,
            sweep: None,
            paused_sweep: None,
            pane: None,
            overlay: None,
            status: Status::default(),
            progress: None,
            ending: None,
            opening_note: None,
            parting_notice: None,
            after_save: None,
            drops_unsaved_text: false,
            scene_requests: SceneRequests::default(),
            export_requests: ExportRequests::default(),
            newest_sweep_request: 0,
            requested_samples: 0,
            history: Vec::new(),
            geometry: Geometry::default(),
            sampler: Sampler::new(seed),
            effects: Vec::new(),
        };
        app.follow_file();
        app.request_scene();
        app
    }

    pub(super) fn mode(&self) -> Mode {
        match &self.overlay {
            Some(Overlay::Help(_)) => Mode::Help,
            Some(Overlay::Fraction(_)) => Mode::Fraction,
            Some(Overlay::Editor(_)) => Mode::Editor,
            Some(Overlay::Prompt(_)) => Mode::Prompt,
            Some(Overlay::Question(_)) => Mode::Question,
            None if self.is_pane_open() => Mode::Pane,
            None if self.sweep.is_some() => Mode::Sweep,
            None => Mode::Main,
        }
    }

    pub(super) fn theme(&self) -> Theme {
        Theme {
            has_colour: self.options.has_colour,
        }
    }

    /// The roll at the top of the strips in the last frame.
    pub(super) fn first_strip(&self) -> usize {
        self.geometry.first_strip
    }

    /// Draws a frame. Its size may call for more rows of a sweep, and so for new effects.
    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        self.geometry = view::draw(self, frame);
    }

    /// The absolute path of the sheet's file, if it has one.
    pub fn file_path(&self) -> Option<&Path> {
        self.document.path()
    }

    /// Shows `note` with the first scene, in place of the welcome.
    pub fn set_opening_note(&mut self, note: String) {
        self.opening_note = Some(note);
    }

    pub fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    pub fn take_ending(&mut self) -> Option<Ending> {
        self.ending.take()
    }

    /// What the host should tell the user once the screen has closed.
    pub fn parting_notice(&self) -> Option<&str> {
        self.parting_notice.as_deref()
    }

    /// The effects since the last call. Any number of changes to the rolls make one job.
    pub fn take_effects(&mut self) -> Vec<Effect> {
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

    pub fn receive_result(&mut self, result: JobResult) {
        match result {
            JobResult::Progress(fraction_done) => {
                if self.is_waiting() {
                    self.progress = Some(fraction_done);
                }
            }
            JobResult::Scene { request, scene } => self.receive_scene(request, *scene),
            JobResult::Refused { request, refusal } => self.receive_refusal(request, refusal),
            JobResult::SweepRow(ComputedRow {
                request,
                value,
                row,
            }) => {
                if let Some(sweep) = &mut self.sweep {
                    sweep.receive_row(request, value, row);
                }
            }
            JobResult::Samples {
                charted_key,
                samples,
            } => self.receive_samples(&charted_key, samples),
            JobResult::Export { request, outcome } => self.receive_export(request, outcome),
            JobResult::SheetSaved(outcome) => self.receive_sheet_saved(outcome),
        }
        self.update_throw_list();
    }

    fn show_message(&mut self, text: impl Into<String>) {
        self.status = Status {
            text: text.into(),
            ..Status::default()
        };
    }

    fn show_error(&mut self, text: impl Into<String>) {
        self.status = Status {
            text: text.into(),
            is_error: true,
            ..Status::default()
        };
    }
}
