//! The keys of the help itself.

use std::sync::LazyLock;

use super::Bindings;
use super::actions::HelpAction::{self, *};
use super::conditions::page_can_scroll;
use crate::tui::KeyCode::{
    BackTab, Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up,
};
use crate::tui::app::HelpPage::{self, Examples, Gallery, Keys};
use crate::tui::app::{App, Overlay};

pub(in crate::tui) static HELP: LazyLock<Bindings<HelpAction>> = LazyLock::new(|| {
    let mut keys = Bindings::new();
    keys.add("↑↓")
        .pair(Up, Down, Row)
        .pair(Char('k'), Char('j'), Row)
        .hint_if(|app| !shows(app, Keys), "choose", 1)
        .hint_if(page_can_scroll, "scroll", 2);
    keys.add("Enter")
        .key(Enter, Accept)
        .hint_if(|app| !shows(app, Keys), "open it", 1);
    keys.add("Tab")
        .pair(BackTab, Tab, SwitchPage)
        .pair(Left, Right, SwitchPage)
        .hint_if(|app| shows(app, Examples), "gallery", 1)
        .hint_if(|app| shows(app, Gallery), "keys", 1)
        .hint("dice notation, and a gallery of games", 1);
    keys.add("J K").key(Char('J'), Last).key(Char('K'), First);
    keys.add("PgDn PgUp").key(PageDown, Last).key(PageUp, First);
    keys.add("Esc").key(Esc, Close).hint("close", 0);
    keys.add("?").key(Char('?'), Close);
    keys.add("q").key(Char('q'), Quit).hint("quit", 0);
    keys
});

fn shows(app: &App, page: HelpPage) -> bool {
    matches!(&app.overlay, Some(Overlay::Help(help)) if help.page == page)
}
