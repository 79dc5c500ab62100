//! The keys of each mode, which dispatch, the footer and the help all read. A mode's bindings are
//! in the order in which the footer and the help list them.

pub(super) mod actions;
mod bindings;
mod conditions;
mod fraction;
mod help;
mod main_mode;
mod question;
mod sweep;
mod typing;

use actions::GlobalAction;
use bindings::Bindings;
pub(super) use bindings::{FooterItem, Section};
pub(super) use fraction::FRACTION;
pub(super) use help::HELP;
pub(super) use main_mode::{HEAT_MAP, MAIN};
pub(super) use question::QUESTION;
pub(super) use sweep::SWEEP;
pub(super) use typing::{EDITOR, PANE, PROMPT};

use super::{App, KeyCode, KeyPress};

/// The part of the screen that receives input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Main,
    Sweep,
    Help,
    /// The page with the selected chance as a whole fraction.
    Fraction,
    /// A line to type a roll in.
    Editor,
    /// The editor of a whole sheet.
    Pane,
    /// A line to type a sum or a file name in.
    Prompt,
    /// A question before a file or typed text is lost.
    Question,
}

/// The action of a key that works in every mode.
pub(super) fn global_action(key: KeyPress) -> Option<GlobalAction> {
    match key.code {
        _ if !key.has_ctrl_alone() => None,
        KeyCode::Char('c') => Some(GlobalAction::Quit),
        KeyCode::Char('z') => Some(GlobalAction::Suspend),
        KeyCode::Char('s') => Some(GlobalAction::SaveSheet),
        _ => None,
    }
}

/// The hints that apply now, without those of keys that wait for the text to be mended.
pub(super) fn footer(app: &App) -> Vec<FooterItem> {
    match app.mode() {
        Mode::Main => MAIN.footer(app, |action| app.is_usable(action)),
        Mode::Sweep => SWEEP.footer(app, |_| true),
        Mode::Help => HELP.footer(app, |_| true),
        Mode::Fraction => FRACTION.footer(app, |_| true),
        Mode::Editor => EDITOR.footer(app, |_| true),
        Mode::Prompt => PROMPT.footer(app, |_| true),
        Mode::Pane => PANE.footer(app, |_| true),
        Mode::Question => QUESTION.footer(app, |_| true),
    }
}
