//! The keys that answer a question.

use std::sync::LazyLock;

use super::Bindings;
use super::actions::QuestionAction::{self, *};
use crate::tui::KeyCode::{Char, Esc};
use crate::tui::app::Question::{ChangedOnDisk, SaveBeforeLeaving};
use crate::tui::app::{App, Overlay};

pub(in crate::tui) static QUESTION: LazyLock<Bindings<QuestionAction>> = LazyLock::new(|| {
    let mut keys = Bindings::new();
    keys.add("y")
        .key(Char('y'), Yes)
        .key(Char('Y'), Yes)
        .hint_if(asks_to_save, "save", 0)
        .hint("overwrite", 0);
    keys.add("n")
        .key(Char('n'), No)
        .key(Char('N'), No)
        .hint_if(asks_to_save, "discard", 0)
        .hint_if(file_has_changed, "another name", 1)
        .hint("choose another name", 0);
    keys.add("l")
        .key(Char('l'), Load)
        .key(Char('L'), Load)
        .hint_if(file_has_changed, "load it, and drop my changes", 0);
    keys.add("Esc").key(Esc, Cancel).hint_if(
        |app| asks_to_save(app) || file_has_changed(app),
        "back",
        1,
    );
    keys
});

fn asks_to_save(app: &App) -> bool {
    matches!(app.overlay, Some(Overlay::Question(SaveBeforeLeaving(_))))
}

fn file_has_changed(app: &App) -> bool {
    matches!(app.overlay, Some(Overlay::Question(ChangedOnDisk)))
}
