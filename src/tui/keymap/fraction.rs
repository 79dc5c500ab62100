//! The keys of the page that shows a fraction.

use std::sync::LazyLock;

use super::Bindings;
use super::actions::FractionAction::{self, *};
use super::conditions::{in_terminal, page_can_scroll};
use crate::tui::KeyCode::{Char, Down, Enter, Esc, PageDown, PageUp, Up};

pub(in crate::tui) static FRACTION: LazyLock<Bindings<FractionAction>> = LazyLock::new(|| {
    let mut keys = Bindings::new();
    keys.add("↑↓")
        .pair(Up, Down, Row)
        .pair(Char('k'), Char('j'), Row)
        .hint_if(page_can_scroll, "scroll", 1);
    keys.add("PgUp PgDn")
        .pair(PageUp, PageDown, Page)
        .pair(Char('K'), Char('J'), Page)
        .hint_if(page_can_scroll, "page", 2);
    keys.add("Esc")
        .key(Esc, Close)
        .key(Enter, Close)
        .key(Char('Y'), Close)
        .hint("close", 0);
    keys.add("q")
        .key(Char('q'), Quit)
        .hint_if(in_terminal, "quit", 0);
    keys
});
