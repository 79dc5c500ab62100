//! The state of the screen, and how input changes it. There is no I/O here: work is asked for as effects.

mod editor;
pub(super) mod help;
mod listing;
mod prompts;
mod rolls;
mod selection;
mod studies;
mod sweep;

use crossterm::event::{Event as Input, KeyEvent, MouseEvent, MouseEventKind};
pub(super) use editor::Editor;
use help::Help;
pub(super) use listing::Listing;
pub(super) use prompts::{Prompt, Purpose};
use ratatui::layout::{Position, Rect};
use rolls::Requests;
use selection::Selection;
pub(super) use sweep::Sweep;

use super::jobs::{Job, Lane, Lineup, News, Scene, Throws};
use super::keymap::{self, Action, Focus};
use super::{Ending, Options};
use crate::report::View;
use crate::report::sample::Sampler;
use crate::sheet::Roll;

const ROWS_PER_NOTCH: isize = 3;

pub(super) enum Effect {
    Run(Job),
    Cancel(Lane),
    Copy(String),
    Suspend,
}

/// What stands beside the chart.
pub(super) enum Panel {
    Table,
    Ways(Listing),
    Working,
}

/// What has taken the keyboard from the chart or the sweep.
pub(super) enum Overlay {
    Help(Help),
    Editor(Box<Editor>),
    Prompt(Prompt),
}

#[derive(Default)]
pub(super) struct Status {
    pub(super) text: String,
    pub(super) is_problem: bool,
}

/// Where the last frame put things.
#[derive(Default)]
pub(super) struct Geometry {
    pub(super) spots: Vec<(Rect, Spot)>,
    /// The rows of the list or the grid on show.
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// The rows of the help that did not fit.
    pub(super) hidden_rows: usize,
}

/// What a click selects.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    Bar(i64),
    Row { sum: i64, row: usize },
    Cell { value: i64, target: i64 },
    Example(usize),
}

pub(super) struct App {
    pub(super) options: Options,
    /// What the user has asked for. The scene follows when the worker is done.
    pub(super) wanted: Lineup,
    pub(super) scene: Option<Scene>,
    /// The index of the live roll's part that the arrows change.
    pub(super) part: usize,
    pub(super) selection: Selection,
    pub(super) view: View,
    pub(super) is_logarithmic: bool,
    pub(super) is_zoomed: bool,
    pub(super) shows_normal: bool,
    pub(super) panel: Panel,
    pub(super) throws: Option<Box<Throws>>,
    pub(super) sweep: Option<Sweep>,
    pub(super) overlay: Option<Overlay>,
    pub(super) status: Status,
    /// The share done, once the rolls have kept the user waiting.
    pub(super) progress: Option<f64>,
    pub(super) ending: Option<Ending>,
    requests: Requests,
    throws_wanted: u64,
    history: Vec<String>,
    geometry: Geometry,
    sampler: Sampler,
    effects: Vec<Effect>,
}

impl App {
    pub(super) fn new(rolls: Vec<Roll>, options: Options, sampler: Sampler) -> Self {
        let mut app = Self {
            options,
            part: rolls::first_dice(&rolls[0]),
            wanted: Lineup { rolls, live: 0 },
            scene: None,
            selection: Selection::default(),
            view: options.view,
            is_logarithmic: false,
            is_zoomed: true,
            shows_normal: false,
            panel: Panel::Table,
            throws: None,
            sweep: None,
            overlay: None,
            status: Status::default(),
            progress: None,
            ending: None,
            requests: Requests::default(),
            throws_wanted: 0,
            history: Vec::new(),
            geometry: Geometry::default(),
            sampler,
            effects: Vec::new(),
        };
        app.recompute();
        app
    }

    pub(super) fn focus(&self) -> Focus {
        match (&self.overlay, &self.sweep) {
            (Some(Overlay::Help(_)), _) => Focus::Help,
            (Some(Overlay::Editor(_)), _) => Focus::Editor,
            (
                Some(Overlay::Prompt(Prompt {
                    purpose: Purpose::Overwrite,
                    ..
                })),
                _,
            ) => Focus::Question,
            (Some(Overlay::Prompt(_)), _) => Focus::Prompt,
            (None, Some(_)) => Focus::Sweep,
            (None, None) => Focus::Main,
        }
    }

    pub(super) fn set_geometry(&mut self, geometry: Geometry) {
        self.geometry = geometry;
    }

    /// What is to be done since the last call. Many keys at once make one job.
    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        let jobs = [self.compute_job(), self.sweep_job()];
        self.effects
            .drain(..)
            .chain(jobs.into_iter().flatten().map(Effect::Run))
            .collect()
    }

    /// Whether this input acts on what is shown, and so had best come after a result that is due.
    pub(super) fn reads_result(&self, input: &Input) -> bool {
        let action = if let Input::Key(key) = input {
            keymap::action(self.focus(), *key)
        } else {
            None
        };
        action.is_some_and(|action| {
            !matches!(
                action,
                Action::Dice(_) | Action::Faces(_) | Action::CommonDie(_) | Action::Part(_)
            )
        })
    }

    pub(super) fn handle(&mut self, input: &Input) {
        match input {
            Input::Key(key) => self.press(*key),
            Input::Mouse(mouse) => self.point(*mouse),
            Input::Paste(text) => self.paste(text),
            _ => {}
        }
        self.follow_selection();
    }

    pub(super) fn hear(&mut self, news: News) {
        match news {
            News::Progress(done) if self.is_waiting() => self.progress = Some(done),
            News::Progress(_) => {}
            News::Scene(request, scene) => self.show(request, *scene),
            News::Refused(request, roll, error) => self.refuse(request, roll, error),
            News::SweepRow(request, value, row) => self
                .sweep
                .iter_mut()
                .for_each(|sweep| sweep.receive(request, value, &row)),
            News::Thrown(answer, throws) => self.show_throws(&answer, throws),
            News::Exported(request, exported) => self.finish_export(request, exported),
        }
        self.follow_selection();
    }

    fn press(&mut self, key: KeyEvent) {
        self.status = Status::default();
        match (keymap::action(self.focus(), key), self.focus()) {
            (Some(Action::Quit), _) => self.ending = Some(Ending::Quit(self.rolls_to_reopen())),
            (Some(Action::Suspend), _) => self.effects.push(Effect::Suspend),
            (Some(action), _) => self.act(action),
            (None, Focus::Editor | Focus::Prompt) => self.type_key(key),
            (None, Focus::Main)
                if key
                    .code
                    .as_char()
                    .is_some_and(|typed| typed.is_ascii_digit()) =>
            {
                self.edit(key.code.as_char().map(String::from));
            }
            (None, Focus::Main) => {
                self.say("That key does nothing here: e types a roll, and ? lists the keys")
            }
            (None, _) => {}
        }
    }

    fn act(&mut self, action: Action) {
        match (self.focus(), action) {
            (Focus::Help, _) => self.act_in_help(action),
            (Focus::Editor, _) => self.act_in_editor(action),
            (Focus::Prompt | Focus::Question, _) => self.act_in_prompt(action),
            (_, Action::Help) => self.overlay = Some(Overlay::Help(Help::default())),
            (_, Action::GoTo) => self.prompt(Purpose::GoTo, String::new()),
            (_, Action::Save) => self.ask_for_file(),
            (_, Action::Copy) => self.copy(),
            (_, Action::Close) if self.cancel_export() => {}
            (Focus::Sweep, _) => self.act_in_sweep(action),
            (_, Action::Dice(_) | Action::Faces(_) | Action::CommonDie(_)) => self.turn(action),
            (_, Action::Part(direction)) => self.choose_part(direction),
            (
                _,
                Action::Row(_)
                | Action::Page(_)
                | Action::Far(_)
                | Action::FollowMedian
                | Action::Range,
            ) => self.browse(action),
            (_, Action::Pin | Action::Choose | Action::Remove) => self.rearrange(action),
            (_, Action::Edit) => self.edit(None),
            (_, Action::Sweep) => self.open_sweep(),
            (_, Action::Close) => self.close(),
            _ => self.study(action),
        }
    }

    /// Undoes the most pressing thing that is on.
    fn close(&mut self) {
        if self.progress.is_some() && self.scene.is_some() {
            self.return_to_scene();
            self.say("Cancelled");
        } else if !matches!(self.panel, Panel::Table) {
            self.panel = Panel::Table;
        } else if self.selection.anchor.take().is_none() {
            self.clear_throws();
        }
    }

    fn point(&mut self, mouse: MouseEvent) {
        let notch = match mouse.kind {
            MouseEventKind::ScrollDown => ROWS_PER_NOTCH,
            MouseEventKind::ScrollUp => -ROWS_PER_NOTCH,
            _ => 0,
        };
        let spot = self
            .geometry
            .spots
            .iter()
            .find(|(area, _)| area.contains(Position::new(mouse.column, mouse.row)));
        match (self.focus(), notch, spot.map(|&(_, spot)| spot)) {
            (Focus::Main, 0, Some(Spot::Bar(sum))) => self.selection.choose(sum, None),
            (Focus::Main, 0, Some(Spot::Row { sum, row })) => self.selection.choose(sum, Some(row)),
            (Focus::Sweep, 0, Some(Spot::Cell { value, target })) => self
                .sweep
                .iter_mut()
                .for_each(|sweep| sweep.choose(value, target)),
            (Focus::Help, 0, Some(Spot::Example(example))) => self.open_example(example),
            (_, 0, _) => {}
            (Focus::Main, ..) => self.scroll(notch),
            (Focus::Sweep | Focus::Help, ..) => self.act(Action::Row(notch.signum())),
            _ => {}
        }
    }

    fn say(&mut self, text: impl Into<String>) {
        self.status = Status {
            text: text.into(),
            is_problem: false,
        };
    }

    fn complain(&mut self, text: impl Into<String>) {
        self.status = Status {
            text: text.into(),
            is_problem: true,
        };
    }
}
