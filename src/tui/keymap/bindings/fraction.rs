//! The keys of the page that shows a fraction.

use super::{hint, key};
use crate::tui::Direction::{Next, Previous};
use crate::tui::KeyCode::{Char, Down, Enter, Esc, PageDown, PageUp, Up};
use crate::tui::keymap::Condition::*;
use crate::tui::keymap::actions::FractionAction;
use crate::tui::keymap::{Binding, Bindings};

pub(super) const FRACTION: Bindings<FractionAction> = {
    use FractionAction::*;

    Bindings(&[
        Binding {
            label: "↑↓",
            keys: &[
                key(Up, Row(Previous)),
                key(Down, Row(Next)),
                key(Char('k'), Row(Previous)),
                key(Char('j'), Row(Next)),
            ],
            help: None,
            hints: &[hint(PageCanScroll, "scroll").rank(1)],
        },
        Binding {
            label: "PgUp PgDn",
            keys: &[
                key(PageUp, Page(Previous)),
                key(PageDown, Page(Next)),
                key(Char('K'), Page(Previous)),
                key(Char('J'), Page(Next)),
            ],
            help: None,
            hints: &[hint(PageCanScroll, "page").rank(2)],
        },
        Binding {
            label: "Esc",
            keys: &[key(Esc, Close), key(Enter, Close), key(Char('Y'), Close)],
            help: None,
            hints: &[hint(Always, "close")],
        },
        Binding {
            label: "q",
            keys: &[key(Char('q'), Quit)],
            help: None,
            hints: &[hint(Always, "quit")],
        },
    ])
};
