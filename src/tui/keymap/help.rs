//! The keys of the help itself.

use std::sync::LazyLock;

use super::Bindings;
use super::actions::HelpAction::{self, *};
use super::conditions::{in_terminal, knob_is_chosen, page_can_scroll};
use crate::tui::KeyCode::{
    BackTab, Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up,
};
use crate::tui::app::HelpPage::{self, Examples, FirstKeys, Gallery, Keys};
use crate::tui::app::{App, Overlay};

pub(in crate::tui) static HELP: LazyLock<Bindings<HelpAction>> = LazyLock::new(|| {
    let mut keys = Bindings::new();
    keys.add("↑↓")
        .pair(Up, Down, Row)
        .pair(Char('k'), Char('j'), Row)
        .hint_if(has_choices, "choose", 1)
        .hint_if(page_can_scroll, "scroll", 2);
    keys.add("Enter")
        .key(Enter, Accept)
        .hint_if(|app| shows(app, FirstKeys), "lessons and games", 1)
        .hint_if(has_choices, "open it", 1);
    keys.add("Tab")
        .pair(BackTab, Tab, SwitchPage)
        .pair(Left, Right, SwitchPage)
        .hint_if(|app| shows(app, FirstKeys), "all keys", 1)
        .hint_if(|app| shows(app, Keys), "dice notation", 1)
        .hint_if(|app| shows(app, Examples), "lessons and games", 1)
        .hint("first keys", 1);
    keys.add("J K").key(Char('J'), Last).key(Char('K'), First);
    keys.add("PgDn PgUp").key(PageDown, Last).key(PageUp, First);
    keys.add("Esc").key(Esc, Close).hint("close", 0);
    keys.add("?").key(Char('?'), Close);
    keys.add("q")
        .key(Char('q'), Quit)
        .hint_if(in_terminal, "quit", 0);
    keys
});

/// The few keys that a beginner needs, each with its meaning.
pub(in crate::tui) fn first_keys(app: &App) -> Vec<(&'static str, &'static str)> {
    let arrows = if knob_is_chosen(app) {
        [("↑↓", "turn the knob"), ("c", "the next roll")]
    } else {
        [
            ("↑↓", "one die more, fewer"),
            ("←→", "one face fewer, more"),
        ]
    };
    let others = [
        ("j k", "next, previous outcome"),
        ("v", "exactly, at least, at most"),
        ("e", "type a roll, such as 4d6kh3"),
        ("r", "roll the dice"),
    ];
    [&arrows[..], &others].concat()
}

fn has_choices(app: &App) -> bool {
    shows(app, Examples) || shows(app, Gallery)
}

fn shows(app: &App, page: HelpPage) -> bool {
    matches!(&app.overlay, Some(Overlay::Help(help)) if help.page == page)
}
