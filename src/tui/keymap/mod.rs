//! The keys of each mode, which dispatch, the footer and the help all read. A mode's bindings are
//! in the order in which the footer and the help list them.

pub(super) mod actions;
mod bindings;
mod conditions;
mod fraction;
mod help;
mod main_mode;
mod overrides;
mod question;
mod search;
mod sweep;
mod typing;

use actions::{GlobalAction, MainAction, SweepKeyAction};
pub(super) use bindings::Bindings;
pub(super) use bindings::{FooterItem, Section};
pub(super) use fraction::FRACTION;
pub(super) use help::{HELP, first_keys};
pub(super) use main_mode::MAIN;
pub(super) use question::QUESTION;
pub(super) use search::SEARCH;
use sweep::{KNOB_MAP, SWEEP};
pub(super) use typing::{EDITOR, PANE, PROMPT};

use super::{App, KeyCode, KeyPress, lesson};

/// The part of the screen that receives input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Main,
    Sweep,
    /// The list of the best settings of the knobs.
    Search,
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

/// The action of `key` in the main mode, as that is now.
pub(super) fn main_action(app: &App, key: KeyPress) -> Option<MainAction> {
    let mut bindings = overrides::in_force(app).chain([&*MAIN]);
    bindings.find_map(|keys| keys.action(key))
}

/// The action of `key` in the open sweep.
pub(super) fn sweep_action(app: &App, key: KeyPress) -> Option<SweepKeyAction> {
    keys_of_sweep(app).action(key)
}

fn keys_of_sweep(app: &App) -> &'static Bindings<SweepKeyAction> {
    match app.sweep() {
        Some(sweep) if sweep.second.is_some() => &KNOB_MAP,
        _ => &SWEEP,
    }
}

/// The hints that apply now, without those of keys that wait for the text to be mended.
pub(super) fn footer(app: &App) -> Vec<FooterItem> {
    let mut items = match app.mode() {
        Mode::Main => main_footer(app),
        Mode::Sweep => keys_of_sweep(app).footer(app, |_, _| true),
        Mode::Search => SEARCH.footer(app, |_, _| true),
        Mode::Help => HELP.footer(app, |_, _| true),
        Mode::Fraction => FRACTION.footer(app, |_, _| true),
        Mode::Editor => EDITOR.footer(app, |_, _| true),
        Mode::Prompt => PROMPT.footer(app, |_, _| true),
        Mode::Pane => PANE.footer(app, |_, _| true),
        Mode::Question => QUESTION.footer(app, |_, _| true),
    };
    items.splice(0..0, lesson_hint(app));
    items
}

/// The way back to a lesson. Otherwise, since a finger needs a button, the key that its step names.
fn lesson_hint(app: &App) -> Option<FooterItem> {
    let (code, text) = match app.awaited_key()? {
        _ if app.has_strayed() => (KeyCode::Enter, "back to the lesson"),
        code if app.is_page() => (code, "go on"),
        _ => return None,
    };
    Some(FooterItem {
        label: lesson::label_of(code).into(),
        text,
        rank: 0,
    })
}

/// The hints of the keys that a view has taken over, and then those of the other keys.
fn main_footer(app: &App) -> Vec<FooterItem> {
    let overrides = || overrides::in_force(app);
    let is_free = |code: KeyCode| overrides().all(|keys| keys.action(code.into()).is_none());
    let mut items =
        Vec::from_iter(overrides().flat_map(|keys| keys.footer(app, |_, it| app.is_usable(it))));
    items.extend(MAIN.footer(app, |code, action| is_free(code) && app.is_usable(action)));
    items
}
