//! The keys of the editor, the prompt and the pane. All other keys edit their text.

use std::sync::LazyLock;

use super::Bindings;
use super::actions::{EditorAction, PaneAction, PromptAction};
use super::conditions::in_terminal;
use crate::tui::KeyCode::{BackTab, Down, Enter, Esc, Tab, Up};
use crate::tui::app::{App, Overlay};

pub(in crate::tui) static EDITOR: LazyLock<Bindings<EditorAction>> = LazyLock::new(|| {
    use EditorAction::*;

    let mut keys = Bindings::new();
    keys.add("Enter").key(Enter, Submit).hint("done", 1);
    keys.add("Shift-Enter")
        .hint_if(App::is_page, "more lines", 1);
    keys.add("Tab")
        .pair(BackTab, Tab, TakeOffer)
        .hint_if(editor_has_offers, "take an offer", 1);
    keys.add("↑↓")
        .pair(Up, Down, Recall)
        .hint("earlier rolls", 3);
    keys.add("Ctrl-U").hint_if(in_terminal, "clear", 2);
    keys.add("Esc").key(Esc, Cancel).hint("cancel", 0);
    keys
});

pub(in crate::tui) static PROMPT: LazyLock<Bindings<PromptAction>> = LazyLock::new(|| {
    use PromptAction::*;

    let mut keys = Bindings::new();
    keys.add("Enter").key(Enter, Submit).hint("done", 1);
    keys.add("Ctrl-U").hint_if(in_terminal, "clear", 2);
    keys.add("Esc").key(Esc, Cancel).hint("cancel", 0);
    keys
});

pub(in crate::tui) static PANE: LazyLock<Bindings<PaneAction>> = LazyLock::new(|| {
    let has_offer = |app: &App| app.document.mended_text().is_some();
    let mut keys = Bindings::new();
    keys.add("Tab")
        .key(Tab, PaneAction::TakeOffer)
        .hint_if(has_offer, "take the offer", 0);
    keys.add("Ctrl-S").hint("save", 0);
    keys.add("Ctrl-U").hint_if(in_terminal, "undo", 1);
    keys.add("Ctrl-R").hint_if(in_terminal, "redo", 2);
    keys.add("Ctrl-Z").hint_if(App::is_page, "undo", 1);
    keys.add("Ctrl-Y").hint_if(App::is_page, "redo", 2);
    keys.add("Esc").key(Esc, PaneAction::Close).hint("done", 0);
    keys
});

fn editor_has_offers(app: &App) -> bool {
    matches!(&app.overlay, Some(Overlay::Editor(editor)) if !editor.offers.is_empty())
}
