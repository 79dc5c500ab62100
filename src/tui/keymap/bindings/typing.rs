//! The keys of the editor, the prompt and the pane. All other keys edit their text.

use super::{hint, hint_only, key};
use crate::tui::Direction::{Next, Previous};
use crate::tui::KeyCode::{BackTab, Down, Enter, Esc, Tab, Up};
use crate::tui::keymap::Condition::*;
use crate::tui::keymap::actions::{EditorAction, PaneAction, PromptAction};
use crate::tui::keymap::{Binding, Bindings, Hint};

pub(super) const EDITOR: Bindings<EditorAction> = {
    use EditorAction::*;

    Bindings(&[
        Binding {
            label: "Enter",
            keys: &[key(Enter, Submit)],
            help: None,
            hints: &[hint(Always, "done").rank(1)],
        },
        Binding {
            label: "Tab",
            keys: &[key(Tab, TakeOffer(Next)), key(BackTab, TakeOffer(Previous))],
            help: None,
            hints: &[hint(EditorHasOffers, "take an offer").rank(1)],
        },
        Binding {
            label: "↑↓",
            keys: &[key(Up, Recall(Previous)), key(Down, Recall(Next))],
            help: None,
            hints: &[hint(Always, "earlier rolls").rank(3)],
        },
        clear_line(),
        Binding {
            label: "Esc",
            keys: &[key(Esc, Cancel)],
            help: None,
            hints: &[hint(Always, "cancel")],
        },
    ])
};

pub(super) const PROMPT: Bindings<PromptAction> = {
    use PromptAction::*;

    Bindings(&[
        Binding {
            label: "Enter",
            keys: &[key(Enter, Submit)],
            help: None,
            hints: &[hint(Always, "done").rank(1)],
        },
        clear_line(),
        Binding {
            label: "Esc",
            keys: &[key(Esc, Cancel)],
            help: None,
            hints: &[hint(Always, "cancel")],
        },
    ])
};

pub(super) const PANE: Bindings<PaneAction> = Bindings(&[
    Binding {
        label: "Tab",
        keys: &[key(Tab, PaneAction::TakeOffer)],
        help: None,
        hints: &[hint(PaneHasOffer, "take the offer")],
    },
    hint_only("Ctrl-S", &[hint(Always, "save")]),
    hint_only("Ctrl-U", &[hint(Always, "undo").rank(1)]),
    hint_only("Ctrl-R", &[hint(Always, "redo").rank(2)]),
    Binding {
        label: "Esc",
        keys: &[key(Esc, PaneAction::Close)],
        help: None,
        hints: &[hint(Always, "done")],
    },
]);

const fn clear_line<A>() -> Binding<A> {
    const HINTS: &[Hint] = &[hint(Always, "clear").rank(2)];
    hint_only("Ctrl-U", HINTS)
}
