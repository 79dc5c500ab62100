//! The real state and view on a test terminal. Jobs run on the test's thread, when the test says.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;

use crate::budget::Budget;
use crate::gallery::GallerySheet;
use crate::report::Progress;
use crate::sheet::{OutsideKnob, PartialSheet, Roll, Sheet};
use crate::sheet_file::FileText;
use crate::terminal;
use crate::tui::jobs::Scene;
use crate::tui::{
    App, Bookmark, Effect, Host, InputEvent, Job, JobCache, JobContext, JobResult, KeyCode,
    KeyPress, OpenedFile, Options, Origin, SaveResult, SaveTarget,
};

pub(super) fn default_options() -> Options {
    Options::new(terminal::locate_typed_name)
}
pub(super) fn page_options() -> Options {
    let mut options = default_options();
    options.host = Host::Page;
    options
}

pub(super) struct Screen {
    pub(super) app: App,
    pub(super) terminal: Terminal<TestBackend>,
    /// The jobs that have not run yet, oldest first.
    pub(super) jobs: VecDeque<Job>,
    /// The limit of each job's budget.
    pub(super) work_limit: u64,
    pub(super) clipboard: String,
    /// The documents that a page was asked to keep.
    pub(super) kept: Vec<Bookmark>,
    /// A path at which every file is saved, whatever name was typed. Only the extension of a
    /// table or a chart is kept.
    pub(super) forced_save_path: Option<PathBuf>,
    cache: JobCache,
}

/// Collects the results of a job, and never cancels it.
struct TestContext {
    work_limit: u64,
    forced_save_path: Option<PathBuf>,
    results: RefCell<Vec<JobResult>>,
}

impl JobContext for TestContext {
    fn budget(&self) -> Budget {
        Budget::default().with_work_limit(self.work_limit)
    }

    fn is_stale(&self) -> bool {
        false
    }

    fn save_file(
        &self,
        mut target: SaveTarget,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> SaveResult {
        if let Some(path) = &self.forced_save_path {
            target.path = match target.path.extension() {
                Some(ending) if ending == "csv" || ending == "svg" => path.with_extension(ending),
                _ => path.clone(),
            };
        }
        terminal::save_file(&target, write)
    }

    fn send_result(&self, result: JobResult) {
        self.results.borrow_mut().push(result);
    }
}

/// Each word of `script` names a key (`Up`, `Ctrl-u`), or else is typed. `_` types a space.
pub(super) fn keys(script: &str) -> Vec<InputEvent> {
    let events = script.split_whitespace().flat_map(keys_of_word);
    events.map(InputEvent::Key).collect()
}

fn keys_of_word(word: &str) -> Vec<KeyPress> {
    use KeyCode::*;

    let named_keys = [
        Up, Down, Left, Right, Enter, Esc, Tab, Home, End, Backspace, PageUp, PageDown,
    ];
    if let Some(code) = named_keys
        .into_iter()
        .find(|code| format!("{code:?}") == word)
    {
        return vec![code.into()];
    }
    let typed = |text: &str, ctrl| {
        let key = |character| KeyPress {
            ctrl,
            ..Char(character).into()
        };
        text.chars().map(key).collect()
    };
    match word.strip_prefix("Ctrl-") {
        Some(letter) => typed(letter, true),
        None => typed(&word.replace('_', " "), false),
    }
}

pub(super) fn click(column: u16, row: u16) -> InputEvent {
    InputEvent::Click(Position::new(column, row))
}

impl Screen {
    /// Opens at 80 by 24, with the rolls computed.
    pub(super) fn open(rolls: &str) -> Self {
        Self::open_with(rolls, default_options())
    }

    pub(super) fn open_with(rolls: &str, options: Options) -> Self {
        Self::open_sheet(
            Sheet::from_argument(rolls, &[]).unwrap(),
            Origin::Text,
            options,
        )
    }

    pub(super) fn open_page(text: &str) -> Self {
        let bookmark = Bookmark::of_text(text.to_owned());
        Self::of(App::from_bookmark(bookmark, page_options(), 1))
    }

    /// Opens `text` as `--for` does with one name.
    pub(super) fn open_for(name: &str, values: &[i64], text: &str) -> Self {
        let outside_knob = OutsideKnob {
            name: name.to_owned(),
            values: values.to_vec(),
        };
        let sheet = Sheet::from_argument(text, &[outside_knob]).unwrap();
        Self::open_sheet(sheet, Origin::Text, default_options())
    }

    pub(super) fn open_file(path: &Path) -> Self {
        let contents = FileText::open(path).unwrap();
        let partial = PartialSheet::read(contents.text.clone(), &[]);
        let sheet = partial.good_rolls_or_stand_in(&[]).unwrap();
        let file = OpenedFile {
            location: terminal::locate(path.to_owned()),
            contents,
            sheet: Some(sheet.clone()),
        };
        let mut app = App::new(sheet, Origin::File(file), default_options(), 1);
        if partial.error.is_some() {
            app.open_with_errors(partial);
        }
        Self::of(app)
    }

    pub(super) fn open_example(name: &str) -> Self {
        let example = GallerySheet::named(name).unwrap();
        Self::open_sheet(
            Sheet::parse(example.text).unwrap(),
            Origin::Gallery(example),
            default_options(),
        )
    }

    fn open_sheet(sheet: Sheet, origin: Origin, options: Options) -> Self {
        Self::of(App::new(sheet, origin, options, 1))
    }

    pub(super) fn of(app: App) -> Self {
        let mut screen = Self {
            app,
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            jobs: VecDeque::new(),
            work_limit: 2_000_000_000,
            clipboard: String::new(),
            kept: Vec::new(),
            forced_save_path: None,
            cache: JobCache::default(),
        };
        screen.finish_jobs();
        screen
    }

    /// Draws a frame, and queues the jobs that the state asks for.
    pub(super) fn draw(&mut self) -> &mut Self {
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
        self.perform_effects()
    }

    fn perform_effects(&mut self) -> &mut Self {
        for effect in self.app.take_effects() {
            match effect {
                Effect::Run(job) => self.jobs.push_back(job),
                Effect::Copy(text) => self.clipboard = text,
                Effect::Follow(_) => self.read_file(),
                Effect::Keep(bookmark) => self.kept.push(*bookmark),
                Effect::Cancel(_) | Effect::Suspend => {}
            }
        }
        self
    }

    /// What the event loop does when the sheet's file has changed.
    pub(super) fn read_file(&mut self) {
        if let Some(path) = self.app.document.path() {
            let contents = FileText::open_ordinary(path);
            self.app.receive_file(contents);
        }
    }

    /// Runs the oldest job, if there is one, and delivers its results.
    pub(super) fn run_oldest_job(&mut self) {
        for result in self.results_of_oldest_job() {
            self.app.receive_result(result);
        }
    }

    /// Runs the oldest job, and returns its results for the test to deliver.
    pub(super) fn results_of_oldest_job(&mut self) -> Vec<JobResult> {
        let Some(job) = self.jobs.pop_front() else {
            return Vec::new();
        };
        let context = TestContext {
            work_limit: self.work_limit,
            forced_save_path: self.forced_save_path.clone(),
            results: RefCell::default(),
        };
        job.run(&mut self.cache, &context);
        context.results.into_inner()
    }

    /// Reports that the pending scene has taken 2.5 s so far.
    pub(super) fn report_progress(&mut self, share_done: Option<f64>) -> &mut Self {
        let elapsed = Duration::from_millis(2500);
        (self.app).receive_result(JobResult::Progress(Progress {
            share_done,
            elapsed,
        }));
        self
    }

    /// Draws and runs jobs in turn, until there are no more.
    pub(super) fn finish_jobs(&mut self) -> &mut Self {
        // Reading the file after a frame can call for a job.
        self.draw().draw();
        while !self.jobs.is_empty() {
            self.run_oldest_job();
            self.draw().draw();
        }
        self
    }

    pub(super) fn send(&mut self, input: &InputEvent) -> &mut Self {
        self.app.handle(input);
        self.finish_jobs()
    }

    pub(super) fn paste(&mut self, text: &str) -> &mut Self {
        self.send(&InputEvent::Paste(text.to_owned()))
    }

    /// Presses the [`keys`] of `script`, and finishes the jobs of each before the next.
    pub(super) fn press(&mut self, script: &str) -> &mut Self {
        for key in keys(script) {
            self.send(&key);
        }
        self
    }

    /// Presses the [`keys`] of `script` between two frames: nothing is drawn, and no job runs.
    pub(super) fn press_at_once(&mut self, script: &str) -> &mut Self {
        for key in keys(script) {
            self.app.handle(&key);
        }
        self
    }

    /// Presses a key as the event loop takes one whose job is quick: only the result is drawn.
    pub(super) fn press_for_one_frame(&mut self, key: &str) -> &mut Self {
        self.press_at_once(key).perform_effects().run_oldest_job();
        self.draw()
    }

    pub(super) fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.finish_jobs()
    }

    pub(super) fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    /// The last frame, without styles and without the spaces at the end of each row.
    pub(super) fn text(&self) -> String {
        let buffer = self.buffer();
        let width = usize::from(buffer.area.width).max(1);
        let mut text = String::new();
        for row in buffer.content.chunks(width) {
            let symbols: String = row.iter().map(Cell::symbol).collect();
            text.push_str(symbols.trim_end());
            text.push('\n');
        }
        text
    }

    pub(super) fn scene(&self) -> &Scene {
        self.app.scene.as_ref().unwrap()
    }

    #[track_caller]
    pub(super) fn shows(&mut self, expected: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(expected), "no {expected:?} in\n{text}");
        self
    }

    #[track_caller]
    pub(super) fn lacks(&mut self, unexpected: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(unexpected), "{unexpected:?} in\n{text}");
        self
    }

    #[track_caller]
    pub(super) fn has_text(&mut self, expected: &str) -> &mut Self {
        assert_eq!(self.app.document.text(), expected);
        self
    }

    /// Asserts the label, or else the text, of each roll that has been computed.
    #[track_caller]
    pub(super) fn has_names(&mut self, expected: &[&str]) -> &mut Self {
        let names = Vec::from_iter(self.scene().answers.iter().map(|answer| answer.label()));
        assert_eq!(names, expected);
        self
    }

    /// Asserts which rolls have been computed.
    #[track_caller]
    pub(super) fn has_rolls(&mut self, expected: &str) -> &mut Self {
        assert_eq!(Roll::joined(&self.scene().roll_set.rolls), expected);
        self
    }
}
