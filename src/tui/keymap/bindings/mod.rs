//! The list of keys, mode by mode, and the functions in which it is written.

mod fraction;
mod help;
mod main_mode;
mod question;
mod sweep;
mod typing;

use crate::tui::KeyCode::{self, Char};

use super::actions::GlobalAction;
use super::{Binding, Condition, HelpEntry, Hint, Key, Keymap, Section};

pub(in crate::tui) const KEYMAP: Keymap = Keymap {
    control_keys: &[
        key(Char('c'), GlobalAction::Quit),
        key(Char('z'), GlobalAction::Suspend),
        key(Char('s'), GlobalAction::SaveSheet),
    ],
    main: main_mode::MAIN,
    heat_map: main_mode::HEAT_MAP,
    sweep: sweep::SWEEP,
    help: help::HELP,
    fraction: fraction::FRACTION,
    editor: typing::EDITOR,
    prompt: typing::PROMPT,
    pane: typing::PANE,
    question: question::QUESTION,
};

/// For the footer alone: the key is a global one, or an editor handles it itself.
const fn hint_only<A>(label: &'static str, hints: &'static [Hint]) -> Binding<A> {
    Binding {
        label,
        keys: &[],
        help: None,
        hints,
    }
}

const fn key<A>(code: KeyCode, action: A) -> Key<A> {
    Key { code, action }
}

const fn help(section: Section, text: &'static str) -> Option<HelpEntry> {
    Some(HelpEntry {
        section,
        text,
        exception: None,
        condition: Condition::Always,
    })
}

const fn help_unless(
    section: Section,
    text: &'static str,
    exception: (Condition, &'static str),
) -> Option<HelpEntry> {
    Some(HelpEntry {
        section,
        text,
        exception: Some(exception),
        condition: Condition::Always,
    })
}

/// A hint of rank 0, which a narrow footer keeps longest.
const fn help_if(condition: Condition, section: Section, text: &'static str) -> Option<HelpEntry> {
    Some(HelpEntry {
        section,
        text,
        exception: None,
        condition,
    })
}

const fn hint(condition: Condition, text: &'static str) -> Hint {
    Hint {
        condition,
        text,
        rank: 0,
    }
}

impl Hint {
    const fn rank(self, rank: u8) -> Self {
        Self { rank, ..self }
    }
}
