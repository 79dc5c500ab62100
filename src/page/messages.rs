//! What the script and the module say to each other, as JSON. `messages.ts` is the other side.

use serde::{Deserialize, Serialize};

use super::cells::Run;
use crate::tui::{Buttons, ChartLabels, KeyCode, KeyPress, Readout, TextBox};

#[derive(Deserialize)]
#[serde(
    tag = "type",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub(super) enum Request {
    /// The first request. It opens the default roll.
    Start {
        seed: u32,
        memory_limit: usize,
    },
    OpenLink {
        link: String,
    },
    OpenText {
        text: String,
    },
    OpenFile {
        name: String,
        bytes: Vec<u8>,
    },
    /// A key, by the name that a browser gives it.
    Key {
        key: String,
        ctrl: bool,
    },
    Paste {
        text: String,
    },
    Edit {
        before: String,
        after: String,
    },
    Click {
        column: u16,
        row: u16,
    },
    Scroll {
        is_down: bool,
    },
    Choose {
        choice: usize,
    },
    OpenGallery,
    RestartLesson,
    Download {
        extension: String,
        labels: ChartLabels,
    },
    Draw {
        columns: u16,
        rows: u16,
    },
    /// The time that the last frame asked for has passed.
    Tick,
    DescribeWork,
    ReadOut,
}

#[derive(Serialize)]
#[serde(
    tag = "type",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub(super) enum Message<'a> {
    Frame {
        rows: Vec<Vec<Run>>,
        #[serde(flatten)]
        buttons: Buttons,
        text_box: Option<TextBox>,
        /// The time after which the screen needs a tick, while something on it moves.
        tick_ms: Option<f64>,
    },
    /// The answer to [`Request::DescribeWork`].
    Work(Work<'a>),
    /// Another document is about to take the place of this one.
    Left(Work<'a>),
    Readout(Readout),
    /// This text is about to be parsed. The script keeps it, in case that traps.
    Reading {
        text: &'a str,
    },
    /// A job has changed the screen, which needs a new frame.
    Changed,
    Copy {
        text: String,
    },
    /// The pieces since the last such message are a file, or are to be dropped.
    DownloadEnded {
        name: String,
        is_whole: bool,
    },
    NotOpened {
        reason: String,
    },
    Panicked {
        cause: String,
    },
}

/// A text with its view, as it is kept and shared.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Work<'a> {
    pub(super) link: String,
    pub(super) text: &'a str,
    pub(super) title: String,
    /// Whether the text differs from what was opened, and so exists nowhere else.
    pub(super) is_changed: bool,
}

/// The key that a browser calls `name`.
pub(super) fn key_press(name: &str, ctrl: bool) -> KeyPress {
    let shift = name == "Shift-Enter";
    let code = match name {
        "ArrowUp" => KeyCode::Up,
        "ArrowDown" => KeyCode::Down,
        "ArrowLeft" => KeyCode::Left,
        "ArrowRight" => KeyCode::Right,
        "PageUp" => KeyCode::PageUp,
        "PageDown" => KeyCode::PageDown,
        "Home" => KeyCode::Home,
        "End" => KeyCode::End,
        "Enter" | "Shift-Enter" => KeyCode::Enter,
        "Escape" => KeyCode::Esc,
        "Tab" => KeyCode::Tab,
        _ => name.parse().map_or(KeyCode::Other, KeyCode::Char),
    };
    KeyPress {
        ctrl,
        shift,
        ..code.into()
    }
}
