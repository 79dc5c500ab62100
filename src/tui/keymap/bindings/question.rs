//! The keys that answer a question.

use super::{hint, key};
use crate::tui::KeyCode::{Char, Esc};
use crate::tui::keymap::Condition::*;
use crate::tui::keymap::actions::QuestionAction;
use crate::tui::keymap::{Binding, Bindings};

pub(super) const QUESTION: Bindings<QuestionAction> = {
    use QuestionAction::*;

    Bindings(&[
        Binding {
            label: "y",
            keys: &[key(Char('y'), Yes), key(Char('Y'), Yes)],
            help: None,
            hints: &[hint(AsksToSave, "save"), hint(Always, "overwrite")],
        },
        Binding {
            label: "n",
            keys: &[key(Char('n'), No), key(Char('N'), No)],
            help: None,
            hints: &[
                hint(AsksToSave, "discard"),
                hint(AsksToOverwrite, "choose another name"),
                hint(AsksAboutChangedFile, "another name").rank(1),
            ],
        },
        Binding {
            label: "l",
            keys: &[key(Char('l'), Load), key(Char('L'), Load)],
            help: None,
            hints: &[hint(AsksAboutChangedFile, "load it, and drop my changes")],
        },
        Binding {
            label: "Esc",
            keys: &[key(Esc, Cancel)],
            help: None,
            hints: &[
                hint(AsksToSave, "back").rank(1),
                hint(AsksAboutChangedFile, "back").rank(1),
            ],
        },
    ])
};
