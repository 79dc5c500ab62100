//! The state of the screen, and how input and results change it.
//!
//! The [`Document`], the [`MainState`], the sweep, the search and the throws own their state, and
//! answer a change with an [`Update`].
//!
//! The [`App`] routes input to them, applies their updates, and runs the
//! modes that lie on top. There is no I/O here: the host is asked for it as an [`Effect`].

mod announcement;
mod arrangement;
mod bookmark;
mod cell_selection;
mod document;
mod editor;
mod export;
mod fields;
mod for_page;
mod fraction;
mod geometry;
mod help;
mod input;
mod leaving;
mod lesson;
mod line;
mod main_mode;
mod main_state;
mod name_selection;
mod notes;
mod pane;
mod paste;
mod prompt;
mod question;
mod saving;
mod scene;
mod search;
mod selected_chance;
mod sum_selection;
mod sweep;
mod text_buffer;
mod throwing;
mod update;
mod zoom;

use std::path::{Path, PathBuf};

use bookmark::SavedView;
pub use bookmark::{Bookmark, LinkError};
pub(super) use document::{ChosenFace, Document};
pub(super) use editor::Editor;
use export::ExportRequests;
pub use for_page::{Buttons, Readout, TextBox};
pub(super) use fraction::FractionPage;
pub(super) use geometry::{ClickTarget, Geometry};
pub(super) use help::{EXAMPLES, Help, HelpPage};
pub(super) use leaving::Departure;
use leaving::Leaving;
use lesson::LessonProgress;
pub(super) use main_state::{MainState, Split};
pub(super) use pane::Pane;
pub(super) use prompt::{Prompt, PromptKind};
pub(super) use question::Question;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use scene::SceneRequests;
pub(super) use search::Search;
use search::SearchMode;
pub(super) use selected_chance::SelectedChance;
pub(super) use sweep::{RollComparison, SecondAxis, Sweep, SweepCell};
use sweep::{SweepMode, SweepSource};
use throwing::Throwing;
pub(super) use update::Update;
use update::{SceneChange, Status};

use super::host::{Host, HostWords};
use super::jobs::{Arrangement, Job, JobKind, JobResult, RollSet, Scene, SceneChart};
use super::keymap::Mode;
use super::panels::Panel;
use super::theme::Theme;
use super::{Options, Origin, view};
use crate::sheet::{PartialSheet, Sheet};

/// Something that the screen asks its host to do.
pub enum Effect {
    /// Run a job, which supersedes the earlier ones of its kind.
    Run(Job),
    Cancel(JobKind),
    /// Put this text on the clipboard.
    Copy(String),
    /// Keep this document, which another is replacing. Only a page is asked to.
    Keep(Box<Bookmark>),
    /// Give the terminal back to the shell, as Ctrl-Z does.
    Suspend,
    /// Read this file now, and again whenever it changes. `None` stops that.
    Follow(Option<PathBuf>),
}

/// A mode that opens on top of the chart, the sweep or the pane, with its state.
pub(super) enum Overlay {
    Help(Help),
    /// The page that shows the selected chance as an exact fraction.
    Fraction(FractionPage),
    /// A line to type a roll in.
    Editor(Box<Editor>),
    /// A line to type a file name in, or an outcome to go to.
    Prompt(Prompt),
    /// A question that one key answers, asked before a file or typed text is lost.
    Question(Question),
}

/// The whole state of the screen.
pub struct App {
    pub(super) options: Options,
    pub(super) document: Document,
    /// The newest result for the document's rolls. `None` until the first arrives.
    pub(super) scene: Option<Scene>,
    scene_requests: SceneRequests,
    pub(super) main: MainState,
    throwing: Throwing,
    sweep_mode: SweepMode,
    search_mode: SearchMode,
    /// The editor of the whole sheet. It is kept while closed, so that its edits can be undone.
    pane: Option<Box<Pane>>,
    pub(super) overlay: Option<Overlay>,
    /// Texts that the editor can recall, oldest first.
    history: Vec<String>,
    export_requests: ExportRequests,
    /// The progress of a request to quit, or to open another document.
    leaving: Leaving,
    /// The view of the bookmark that was opened, until its scene or any input arrives.
    view_to_restore: Option<Box<SavedView>>,
    pub(super) status: Status,
    pub(super) geometry: Geometry,
    effects: Vec<Effect>,
}

impl App {
    /// A screen that shows `sheet`. `seed` determines its random throws.
    pub fn new(sheet: Sheet, origin: Origin, options: Options, seed: u64) -> Self {
        Self::with_rolls(RollSet::new(sheet), origin, options, seed)
    }

    fn with_rolls(rolls: RollSet, origin: Origin, options: Options, seed: u64) -> Self {
        let document = Document::new(rolls, origin);
        let mut app = Self {
            leaving: Leaving::default(),
            document,
            scene: None,
            scene_requests: SceneRequests::default(),
            main: MainState::new(&options),
            options,
            throwing: Throwing::new(seed),
            sweep_mode: SweepMode::default(),
            search_mode: SearchMode::default(),
            pane: None,
            overlay: None,
            history: Vec::new(),
            export_requests: ExportRequests::default(),
            view_to_restore: None,
            status: Status::default(),
            geometry: Geometry::default(),
            effects: Vec::new(),
        };
        app.leaving.opening_text = app.document.text();
        app.follow_file();
        app.request_scene(SceneChange::Changed);
        app
    }

    /// Shows the good rolls of a text with errors, in place of the sheet given to [`Self::new`].
    pub fn open_with_errors(&mut self, text: PartialSheet) {
        self.edit(|document| document.take_good_rolls(text));
    }

    /// Draws a frame, and records its layout. Call [`Self::take_effects`] afterwards, since a
    /// taller frame needs more rows of a sweep.
    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        if let Some(cursor) = self.draw_to_buffer(frame.buffer_mut()) {
            frame.set_cursor_position(cursor);
        }
    }

    /// Like [`Self::draw`], for a host without a terminal. Returns where the cursor is, if anywhere.
    pub fn draw_to_buffer(&mut self, buffer: &mut Buffer) -> Option<Position> {
        let cursor;
        (self.geometry, cursor) = view::draw_content(self, buffer);
        view::draw_footer(self, buffer);
        if self.options.is_ascii {
            view::convert_to_ascii(buffer);
        }
        cursor
    }

    /// The absolute path of the sheet's file, if it has one.
    pub fn file_path(&self) -> Option<&Path> {
        self.document.path()
    }

    /// Takes the effects since the last call. Any number of changes to the rolls make one job.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        if let Some(job) = self.next_scene_job() {
            self.request_job(Job::Scene(Box::new(job)));
        }
        let grid_height = self.overlay.is_none().then_some(self.geometry.visible_rows);
        let mut effects = std::mem::take(&mut self.effects);
        effects.extend(self.sweep_mode.take_effects(grid_height));
        self.search_mode.add_effect_to(&mut effects);
        effects
    }

    /// Passes a job's result to the part of the state that asked for it.
    pub fn receive_result(&mut self, result: JobResult) {
        match result {
            JobResult::Progress(progress) => self.receive_progress(progress),
            JobResult::Scene { request, scene } => self.receive_scene(request, *scene),
            JobResult::Refused { request, refusal } => self.receive_refusal(request, refusal),
            JobResult::SweepRow(row) => {
                if let Some(sweep) = &mut self.sweep_mode.open {
                    sweep.receive_row(row);
                }
            }
            JobResult::Search(result) => {
                let update = self.search_mode.receive(result, &mut self.document);
                self.apply(update);
            }
            JobResult::Export { request, result } => self.receive_export(request, result),
            JobResult::SheetSaved(result) => self.receive_sheet_saved(result),
        }
        self.finish_restoring();
        self.main.update_panel(self.scene.as_ref());
    }

    /// The mode that receives input: an overlay, or else the pane, a sweep, a search or the main mode.
    pub(super) fn mode(&self) -> Mode {
        match &self.overlay {
            Some(Overlay::Help(_)) => Mode::Help,
            Some(Overlay::Fraction(_)) => Mode::Fraction,
            Some(Overlay::Editor(_)) => Mode::Editor,
            Some(Overlay::Prompt(_)) => Mode::Prompt,
            Some(Overlay::Question(_)) => Mode::Question,
            None if self.is_pane_open() => Mode::Pane,
            None if self.sweep().is_some() => Mode::Sweep,
            None if self.search().is_some() => Mode::Search,
            None => Mode::Main,
        }
    }

    pub(super) fn is_page(&self) -> bool {
        self.options.host == Host::Page
    }

    pub(super) fn host_words(&self) -> HostWords {
        self.options.host.words()
    }

    pub(super) fn theme(&self) -> Theme {
        Theme {
            has_colour: self.options.has_colour,
        }
    }

    /// The scene's chart. `None` until the first result arrives.
    pub(super) fn chart(&self) -> Option<&SceneChart> {
        self.scene.as_ref().map(|scene| &scene.chart)
    }

    /// How the rolls are drawn now: on one chart, as strips, or the live roll alone.
    pub(super) fn arrangement(&self) -> Arrangement {
        self.main.arrangement(&self.document, self.scene.as_ref())
    }

    pub(super) fn sweep(&self) -> Option<&Sweep> {
        self.sweep_mode.open.as_ref()
    }

    pub(super) fn search(&self) -> Option<&Search> {
        self.search_mode.open.as_ref()
    }

    /// Whether `panel` is open, and is drawn with something to show.
    pub(super) fn shows_panel(&self, panel: &Panel) -> bool {
        self.main.panel.is(panel)
            && self.main.split != Split::ChartAlone
            && (panel.check)(&self.document).is_ok()
    }

    pub(super) fn shows_heat_map(&self) -> bool {
        matches!(self.chart(), Some(SceneChart::HeatMap(_)))
    }

    /// Does what `update` asks: shows all the rolls, requests a scene, or sets the status line.
    fn apply(&mut self, update: Update) {
        self.main.is_alone &= !update.adds_rolls;
        self.search_mode.close_if_outdated(&self.document);
        if let Some(change) = update.scene {
            self.request_scene(change);
        }
        if let Some(status) = update.status {
            self.status = status;
        }
    }

    /// Changes the document, and applies its update.
    fn edit(&mut self, change: impl FnOnce(&mut Document) -> Update) {
        let update = change(&mut self.document);
        self.apply(update);
    }

    /// Changes the sweep mode, and applies its update.
    fn change_sweep(&mut self, change: impl FnOnce(&mut SweepMode, SweepSource<'_>) -> Update) {
        let source = SweepSource {
            document: &mut self.document,
            main: &mut self.main,
            scene: self.scene.as_ref(),
            geometry: &self.geometry,
        };
        let update = change(&mut self.sweep_mode, source);
        self.apply(update);
    }

    /// Call this when the rolls are replaced.
    fn close_sweep_and_search(&mut self) {
        self.sweep_mode.close();
        self.search_mode.close();
    }

    fn request_job(&mut self, job: Job) {
        self.effects.push(Effect::Run(job));
    }

    fn show_message(&mut self, text: impl Into<String>) {
        self.status = Status::message(text);
    }

    fn show_error(&mut self, text: impl Into<String>) {
        self.status = Status::error(text);
    }
}
