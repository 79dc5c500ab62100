//! The keys of the help itself.

use super::{hint, key};
use crate::tui::Direction::{Next, Previous};
use crate::tui::KeyCode::{
    BackTab, Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up,
};
use crate::tui::keymap::Condition::*;
use crate::tui::keymap::actions::HelpAction;
use crate::tui::keymap::{Binding, Bindings};

pub(super) const HELP: Bindings<HelpAction> = {
    use HelpAction::*;

    Bindings(&[
        Binding {
            label: "↑↓",
            keys: &[key(Up, Row(Previous)), key(Down, Row(Next))],
            help: None,
            hints: &[
                hint(OnExamplesPage, "choose").rank(1),
                hint(OnGalleryPage, "choose").rank(1),
                hint(PageCanScroll, "scroll").rank(2),
            ],
        },
        Binding {
            label: "Enter",
            keys: &[key(Enter, Accept)],
            help: None,
            hints: &[
                hint(OnExamplesPage, "open it").rank(1),
                hint(OnGalleryPage, "open it").rank(1),
            ],
        },
        Binding {
            label: "Tab",
            keys: &[
                key(Tab, SwitchPage(Next)),
                key(BackTab, SwitchPage(Previous)),
                key(Left, SwitchPage(Previous)),
                key(Right, SwitchPage(Next)),
            ],
            help: None,
            hints: &[
                hint(OnKeysPage, "dice notation, and a gallery of games").rank(1),
                hint(OnExamplesPage, "gallery").rank(1),
                hint(OnGalleryPage, "keys").rank(1),
            ],
        },
        Binding {
            label: "j k",
            keys: &[key(Char('j'), Row(Next)), key(Char('k'), Row(Previous))],
            help: None,
            hints: &[],
        },
        Binding {
            label: "J K",
            keys: &[
                key(Char('J'), Last),
                key(PageDown, Last),
                key(Char('K'), First),
                key(PageUp, First),
            ],
            help: None,
            hints: &[],
        },
        Binding {
            label: "Esc",
            keys: &[key(Esc, Close)],
            help: None,
            hints: &[hint(Always, "close")],
        },
        Binding {
            label: "?",
            keys: &[key(Char('?'), Close)],
            help: None,
            hints: &[],
        },
        Binding {
            label: "q",
            keys: &[key(Char('q'), Quit)],
            help: None,
            hints: &[hint(Always, "quit")],
        },
    ])
};
