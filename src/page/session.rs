//! The screen of the page: passing it requests and results, and performing its effects.

use std::cell::RefCell;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::boundary::send;
use super::messages::{Message, Request, Work, key_press};
use super::{cells, jobs};
use crate::budget::Memory;
use crate::tui::{
    App, Bookmark, Direction, Effect, FileLocation, FileText, Host, InputEvent, JobKind, JobResult,
    Options,
};

const DEFAULT_ROLL: &str = "3d6\n";
const WELCOME: &str =
    "− and + change the dice, as the arrow keys do. Edit takes any roll, such as 4d6kh3";

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

struct Session {
    app: App,
    /// Counts the screens. Each link or file that is opened gets a new one.
    screen_number: u64,
    /// What the screen opened with, which exists elsewhere and need not be kept.
    opened_text: String,
    seed: u64,
    memory: Memory,
}

pub(super) fn handle(request: Request) {
    SESSION.with_borrow_mut(|session| {
        if let Request::Start { seed, memory_limit } = request {
            *session = Some(Session::new(seed.into(), memory_limit));
        }
        let session = session.as_mut().expect("the first request starts it");
        session.handle(request);
        session.perform_effects();
    });
}

pub(super) fn receive_result(screen_number: u64, result: JobResult) {
    SESSION.with_borrow_mut(|session| {
        if let Some(session) = session
            && session.screen_number == screen_number
        {
            session.app.receive_result(result);
            session.perform_effects();
            send(&Message::Changed);
        }
    });
}

fn options() -> Options {
    let mut options = Options::new(|name| FileLocation {
        name: name.into(),
        path: name.into(),
    });
    options.host = Host::Page;
    options
}

impl Session {
    fn new(seed: u64, memory_limit: usize) -> Self {
        let bookmark = Bookmark::of_text(DEFAULT_ROLL.to_owned());
        let mut options = options();
        options.opening_note = Some(WELCOME.to_owned());
        Self {
            app: App::from_bookmark(bookmark, options, seed),
            screen_number: 0,
            opened_text: DEFAULT_ROLL.to_owned(),
            seed,
            memory: Memory::limited_to(memory_limit),
        }
    }

    fn handle(&mut self, request: Request) {
        let app = &mut self.app;
        match request {
            Request::Start { .. } => {}
            Request::OpenLink { link } => match Bookmark::from_link(&link) {
                Ok(bookmark) => self.open_bookmark(bookmark),
                Err(error) => send(&Message::NotOpened {
                    reason: error.to_string(),
                }),
            },
            Request::OpenText { text } => self.open_bookmark(Bookmark::of_text(text)),
            Request::OpenFile { name, bytes } => self.open_file(&name, &bytes),
            Request::Key { key, ctrl } => app.handle(&InputEvent::Key(key_press(&key, ctrl))),
            Request::Paste { text } => app.handle(&InputEvent::Paste(text)),
            Request::Edit { before, after } => app.handle(&InputEvent::Edit { before, after }),
            Request::Click { column, row } => {
                app.handle(&InputEvent::Click(Position::new(column, row)))
            }
            Request::Scroll { is_down: true } => app.handle(&InputEvent::Scroll(Direction::Next)),
            Request::Scroll { .. } => app.handle(&InputEvent::Scroll(Direction::Previous)),
            Request::Choose { choice } => app.choose_part(choice),
            Request::RestartLesson => app.restart_lesson(),
            Request::OpenGallery => app.open_gallery(),
            Request::Download { extension, labels } => app.download(&extension, labels),
            Request::Draw { columns, rows } => {
                let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
                app.draw_to_buffer(&mut buffer);
                send(&Message::Frame {
                    rows: cells::rows_of(&buffer),
                    buttons: app.buttons(),
                    text_box: app.text_box(),
                    tick_ms: app.tick_interval().map(|it| it.as_secs_f64() * 1000.0),
                });
            }
            Request::Tick => app.tick(),
            Request::DescribeWork => send(&Message::Work(self.work(&self.app.bookmark()))),
            Request::ReadOut => send(&Message::Readout(app.readout())),
        }
    }

    fn work<'a>(&self, bookmark: &'a Bookmark) -> Work<'a> {
        Work {
            link: bookmark.to_link(),
            text: &bookmark.text,
            title: bookmark.title(),
            is_changed: bookmark.is_changed_from(&self.opened_text),
        }
    }

    fn open_bookmark(&mut self, bookmark: Bookmark) {
        self.leave_for(&bookmark.text);
        self.replace_screen(|seed| App::from_bookmark(bookmark, options(), seed));
        self.opened_text = self.app.bookmark().text;
    }

    fn open_file(&mut self, name: &str, bytes: &[u8]) {
        match FileText::decode(bytes) {
            Ok(contents) => {
                self.leave_for(&contents.text);
                self.replace_screen(|seed| App::from_file(name, contents, options(), seed));
                self.opened_text = self.app.bookmark().text;
            }
            Err(error) => send(&Message::NotOpened {
                reason: format!("{name} was not opened: {}.", error.in_a_sentence()),
            }),
        }
    }

    /// Has the script keep the present document, and the `text` of the next.
    fn leave_for(&self, text: &str) {
        send(&Message::Left(self.work(&self.app.bookmark())));
        send(&Message::Reading { text });
    }

    /// Replaces the screen with one that `open` makes from a seed, and cancels the old one's jobs.
    fn replace_screen(&mut self, open: impl FnOnce(u64) -> App) {
        JobKind::ALL.into_iter().for_each(jobs::cancel);
        self.screen_number += 1;
        self.app = open(self.seed + self.screen_number);
    }

    fn perform_effects(&mut self) {
        // A first roll that is refused would close a terminal's screen. Here its text stays.
        if self.app.take_ending().is_some() {
            let bookmark = self.app.bookmark().as_sheet();
            self.replace_screen(|seed| App::from_bookmark(bookmark, options(), seed));
        }
        for effect in self.app.take_effects() {
            match effect {
                Effect::Run(job) => jobs::submit(job, self.screen_number, self.memory.clone()),
                Effect::Cancel(kind) => jobs::cancel(kind),
                Effect::Copy(text) => send(&Message::Copy { text }),
                Effect::Keep(bookmark) => send(&Message::Left(self.work(&bookmark))),
                Effect::Suspend | Effect::Follow(_) => {}
            }
        }
    }
}
