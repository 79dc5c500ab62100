//! The real state and view on a test terminal, with jobs run on the spot or whenever a test says.

mod keys;
mod pictures;
mod random_input;

use std::cell::RefCell;
use std::collections::VecDeque;

use crossterm::event::{
    Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind,
};
use ratatui::backend::TestBackend;

use super::app::{App, Effect};
use super::jobs::{Context, Job, News, Scene};
use super::{Options, view};
use crate::budget::Budget;
use crate::eval::Cache;
use crate::report::View;
use crate::report::sample::Sampler;

const USUAL: Options = Options {
    view: View::Exactly,
    is_ascii: false,
    has_colour: true,
    has_mouse: true,
};

struct Screen {
    app: App,
    terminal: ratatui::Terminal<TestBackend>,
    cache: Cache,
    jobs: VecDeque<Job>,
    clipboard: String,
    inbox: Inbox,
}

struct Inbox {
    news: RefCell<Vec<News>>,
    work_limit: u64,
}

impl Context for Inbox {
    fn budget(&self) -> Budget {
        Budget::default().with_work_limit(self.work_limit)
    }

    fn is_stale(&self) -> bool {
        false
    }

    fn tell(&self, news: News) {
        self.news.borrow_mut().push(news);
    }
}

/// Keys by name, and other words letter by letter. `_` types a space.
fn keys(script: &str) -> Vec<Input> {
    use KeyCode::*;
    let named = [
        Up, Down, Left, Right, Enter, Esc, Tab, Home, End, Backspace, PageUp, PageDown,
    ];
    let word = |word: &str| match (
        word.strip_prefix("Ctrl-"),
        named.iter().find(|code| format!("{code:?}") == word),
    ) {
        (Some(letter), _) => letter
            .chars()
            .map(|letter| KeyEvent::new(Char(letter), KeyModifiers::CONTROL))
            .collect(),
        (_, Some(&code)) => vec![code.into()],
        _ => word
            .replace('_', " ")
            .chars()
            .map(|letter| Char(letter).into())
            .collect(),
    };
    script
        .split_whitespace()
        .flat_map(word)
        .map(Input::Key)
        .collect()
}

fn mouse(kind: MouseEventKind, column: u16, row: u16) -> Input {
    Input::Mouse(MouseEvent {
        kind,
        column,
        row,
        modifiers: KeyModifiers::NONE,
    })
}

impl Screen {
    fn open(rolls: &str) -> Self {
        Self::with(rolls, USUAL)
    }

    fn with(rolls: &str, options: Options) -> Self {
        let app = App::new(
            crate::Roll::parse_all(rolls, &[]).unwrap(),
            options,
            Sampler::new(1),
        );
        let (terminal, inbox) = (
            ratatui::Terminal::new(TestBackend::new(80, 24)).unwrap(),
            Inbox {
                news: RefCell::default(),
                work_limit: 2_000_000_000,
            },
        );
        let mut screen = Self {
            app,
            terminal,
            cache: Cache::default(),
            jobs: VecDeque::new(),
            clipboard: String::new(),
            inbox,
        };
        screen.settle();
        screen
    }

    fn draw(&mut self) {
        self.terminal
            .draw(|frame| self.app.set_geometry(view::draw(&self.app, frame)))
            .unwrap();
        for effect in self.app.take_effects() {
            match effect {
                Effect::Run(job) => self.jobs.push_back(job),
                Effect::Copy(text) => self.clipboard = text,
                Effect::Cancel(_) | Effect::Suspend => {}
            }
        }
    }

    /// Runs the oldest job, if there is one.
    fn work(&mut self) -> bool {
        let Some(job) = self.jobs.pop_front() else {
            return false;
        };
        job.run(&mut self.cache, &self.inbox);
        self.inbox
            .news
            .take()
            .into_iter()
            .for_each(|news| self.app.hear(news));
        true
    }

    fn settle(&mut self) -> &mut Self {
        self.draw();
        while self.work() {
            self.draw();
        }
        self
    }

    fn send(&mut self, input: &Input) -> &mut Self {
        self.app.handle(input);
        self.settle()
    }

    fn press(&mut self, script: &str) -> &mut Self {
        keys(script)
            .iter()
            .fold(self, |screen, key| screen.send(key))
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.settle()
    }

    fn text(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let rows = buffer.content.chunks(usize::from(buffer.area.width).max(1));
        rows.map(|row| {
            row.iter()
                .map(|cell| cell.symbol())
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        })
        .collect()
    }

    #[track_caller]
    fn shows(&mut self, expected: &str) -> &mut Self {
        assert!(
            self.text().contains(expected),
            "no {expected:?} in\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    fn lacks(&mut self, unexpected: &str) -> &mut Self {
        assert!(
            !self.text().contains(unexpected),
            "{unexpected:?} in\n{}",
            self.text()
        );
        self
    }

    fn scene(&self) -> &Scene {
        self.app.scene.as_ref().unwrap()
    }

    #[track_caller]
    fn has_rolls(&mut self, expected: &str) -> &mut Self {
        assert_eq!(crate::Roll::joined(&self.scene().lineup().rolls), expected);
        self
    }
}
