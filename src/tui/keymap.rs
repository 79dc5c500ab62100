//! The one table of keys. Dispatch, the footer and the help are all read from it.

use crossterm::event::KeyCode::{
    self, BackTab, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use crossterm::event::{KeyEvent, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Dice(i64),
    Faces(i64),
    CommonDie(i64),
    Part(isize),
    Row(isize),
    Page(isize),
    /// To the first row or the last.
    Far(isize),
    Column(isize),
    GoTo,
    FollowMedian,
    Range,
    NextView,
    LogScale,
    Zoom,
    Normal,
    Ways,
    Working,
    RollOnce,
    RollMany,
    Edit,
    Pin,
    Choose,
    Remove,
    Sweep,
    Copy,
    Save,
    Help,
    Recall(isize),
    Next(isize),
    Accept,
    Close,
    Quit,
    Suspend,
}

/// What has the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Focus {
    Main,
    Sweep,
    Help,
    Editor,
    /// A line to type a sum or a file name in.
    Prompt,
    /// A question to answer with yes or no.
    Question,
}

/// When the footer mentions a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum When {
    Always,
    OnDice,
    OnNumber,
    SeveralParts,
    Comparing,
    Charted,
    TrueOrFalse,
    Scrollable,
    /// The selected sum stands in for one that is impossible.
    StandingIn,
    PanelOpen,
    Listing,
    Offers,
    OnKeysPage,
    OnExamplesPage,
}

pub(super) struct Binding {
    focus: &'static [Focus],
    keys: &'static [(KeyCode, Action)],
    /// The keys as they are written on the screen.
    pub(super) label: &'static str,
    /// The section of the help, and the text there.
    pub(super) help: Option<(&'static str, &'static str)>,
    /// Words for the footer, each with when it applies and a rank: the highest are left out first.
    pub(super) hints: &'static [(When, &'static str, u8)],
}

use Action as A;
use When::{
    Always, Charted, Comparing, Listing, Offers, OnDice, OnExamplesPage, OnKeysPage, OnNumber,
    PanelOpen, Scrollable, SeveralParts, StandingIn, TrueOrFalse,
};

const MAIN: &[Focus] = &[Focus::Main];
const GRID: &[Focus] = &[Focus::Sweep];
const BOTH: &[Focus] = &[Focus::Main, Focus::Sweep];
const LISTS: &[Focus] = &[Focus::Main, Focus::Sweep, Focus::Help];
const HELP: &[Focus] = &[Focus::Help];
const EDITOR: &[Focus] = &[Focus::Editor];
const LINES: &[Focus] = &[Focus::Editor, Focus::Prompt];
const QUESTION: &[Focus] = &[Focus::Question];

const CHANGE: &str = "Change the roll";
const BROWSE: &str = "Browse";
const STUDY: &str = "Study";
const COMPARE: &str = "Compare and keep";

const fn bind(
    focus: &'static [Focus],
    label: &'static str,
    keys: &'static [(KeyCode, Action)],
    help: Option<(&'static str, &'static str)>,
    hints: &'static [(When, &'static str, u8)],
) -> Binding {
    Binding {
        focus,
        keys,
        label,
        help,
        hints,
    }
}

#[rustfmt::skip]
pub(super) const BINDINGS: &[Binding] = &[
    bind(MAIN, "↑↓", &[(Up, A::Dice(1)), (Down, A::Dice(-1))], Some((CHANGE, "one die more, fewer")), &[(OnDice, "dice", 1), (OnNumber, "number", 1)]),
    bind(MAIN, "←→", &[(Right, A::Faces(1)), (Left, A::Faces(-1))], Some((CHANGE, "one face fewer, more")), &[(OnDice, "faces", 1)]),
    bind(MAIN, "+ -", &[(Char('+'), A::Dice(10)), (Char('='), A::Dice(10)), (Char('-'), A::Dice(-10))], Some((CHANGE, "ten dice more, fewer")), &[]),
    bind(MAIN, "d D", &[(Char('d'), A::CommonDie(1)), (Char('D'), A::CommonDie(-1))], Some((CHANGE, "next, previous common die")), &[]),
    bind(GRID, "↑↓", &[(Up, A::Row(-1)), (Down, A::Row(1))], None, &[(Always, "row", 1)]),
    bind(GRID, "←→", &[(Left, A::Column(-1)), (Right, A::Column(1))], None, &[(Charted, "target", 1)]),
    bind(GRID, "Enter", &[(Enter, A::Accept)], None, &[(Always, "adopt", 1)]),
    bind(BOTH, "Tab", &[(Tab, A::Part(1)), (BackTab, A::Part(-1))], Some((CHANGE, "choose the part to change")), &[(SeveralParts, "part", 2)]),

    bind(HELP, "↑↓", &[(Up, A::Row(-1)), (Down, A::Row(1))], None, &[(OnExamplesPage, "choose", 1), (Scrollable, "scroll", 2)]),
    bind(HELP, "Enter", &[(Enter, A::Accept)], None, &[(OnExamplesPage, "open it", 1)]),
    bind(HELP, "Tab", &[(Tab, A::Next(1)), (BackTab, A::Next(1)), (Left, A::Next(1)), (Right, A::Next(1))], None,
        &[(OnKeysPage, "dice notation, by example", 1), (OnExamplesPage, "keys", 1)]),

    bind(MAIN, "j k", &[(Char('j'), A::Row(1)), (Char('k'), A::Row(-1))], Some((BROWSE, "next, previous sum")), &[(Charted, "row", 4)]),
    bind(&[Focus::Sweep, Focus::Help], "j k", &[(Char('j'), A::Row(1)), (Char('k'), A::Row(-1))], None, &[]),
    bind(LISTS, "J K", &[(Char('J'), A::Page(1)), (PageDown, A::Page(1)), (Char('K'), A::Page(-1)), (PageUp, A::Page(-1))],
        Some((BROWSE, "a page (also PgDn PgUp)")), &[(Listing, "scroll", 2)]),
    bind(MAIN, "< >", &[(Char('<'), A::Far(-1)), (Home, A::Far(-1)), (Char('>'), A::Far(1)), (End, A::Far(1))], Some((BROWSE, "the ends (also Home End)")), &[]),
    bind(BOTH, "g", &[(Char('g'), A::GoTo)], Some((BROWSE, "go to a sum or a range")), &[]),
    bind(MAIN, "m", &[(Char('m'), A::FollowMedian)], Some((BROWSE, "follow the median again")), &[(StandingIn, "median", 2)]),
    bind(MAIN, "Space", &[(Char(' '), A::Range)], Some((BROWSE, "start or clear a range")), &[]),
    bind(MAIN, "e", &[(Char('e'), A::Edit), (Enter, A::Edit)], Some((CHANGE, "type any roll (also Enter)")), &[(Always, "edit", 3)]),

    bind(BOTH, "v", &[(Char('v'), A::NextView)], Some((STUDY, "exactly, at least, at most")), &[(Charted, "view", 5)]),
    bind(MAIN, "L", &[(Char('L'), A::LogScale)], Some((STUDY, "log scale")), &[]),
    bind(MAIN, "z", &[(Char('z'), A::Zoom)], Some((STUDY, "the bulk or the whole range")), &[]),
    bind(MAIN, "n", &[(Char('n'), A::Normal)], Some((STUDY, "normal curve, and its error")), &[]),
    bind(MAIN, "w", &[(Char('w'), A::Ways)], Some((STUDY, "the rolls that make the sum")), &[(Listing, "switch", 2)]),
    bind(MAIN, "i", &[(Char('i'), A::Working)], Some((STUDY, "how the count is computed")), &[]),
    bind(MAIN, "r R", &[(Char('r'), A::RollOnce), (Char('R'), A::RollMany)], Some((STUDY, "roll once, many times")), &[]),

    bind(MAIN, "p", &[(Char('p'), A::Pin)], Some((COMPARE, "pin a copy to compare with")), &[(Always, "pin", 6)]),
    bind(MAIN, "c", &[(Char('c'), A::Choose)], Some((COMPARE, "choose the live roll")), &[(Comparing, "choose", 2)]),
    bind(MAIN, "x", &[(Char('x'), A::Remove)], Some((COMPARE, "remove the live roll")), &[(Comparing, "remove", 3)]),
    bind(MAIN, "s", &[(Char('s'), A::Sweep)], Some((COMPARE, "sweep the dice or a number")), &[(TrueOrFalse, "sweep", 4), (SeveralParts, "sweep", 4)]),
    bind(GRID, "s", &[(Char('s'), A::Close)], None, &[]),
    bind(BOTH, "y", &[(Char('y'), A::Copy)], Some((COMPARE, "copy the table")), &[]),
    bind(MAIN, "o", &[(Char('o'), A::Save)], Some((COMPARE, "save a table or a chart")), &[]),
    bind(GRID, "o", &[(Char('o'), A::Save)], None, &[(Always, "save", 3)]),

    bind(LINES, "Enter", &[(Enter, A::Accept)], None, &[(Always, "done", 1)]),
    bind(EDITOR, "Tab", &[(Tab, A::Next(1)), (BackTab, A::Next(-1))], None, &[(Offers, "take an offer", 1)]),
    bind(EDITOR, "↑↓", &[(Up, A::Recall(-1)), (Down, A::Recall(1))], None, &[(Always, "earlier rolls", 3)]),
    // The line editor has this key already; it is here for the footer.
    bind(LINES, "Ctrl-U", &[], None, &[(Always, "clear", 2)]),
    bind(LINES, "Esc", &[(Esc, A::Close)], None, &[(Always, "cancel", 0)]),
    bind(QUESTION, "y", &[(Char('y'), A::Accept), (Char('Y'), A::Accept)], None, &[(Always, "overwrite", 0)]),
    bind(QUESTION, "n", &[(Char('n'), A::Close), (Char('N'), A::Close), (Esc, A::Close)], None, &[(Always, "choose another name", 0)]),

    bind(MAIN, "Esc", &[(Esc, A::Close)], Some((BROWSE, "close or cancel")), &[(PanelOpen, "close", 1)]),
    bind(&[Focus::Sweep, Focus::Help], "Esc", &[(Esc, A::Close)], None, &[(Always, "close", 0)]),
    bind(BOTH, "?", &[(Char('?'), A::Help), (KeyCode::F(1), A::Help)], None, &[(Always, "help", 0)]),
    bind(HELP, "?", &[(Char('?'), A::Close)], None, &[]),
    bind(LISTS, "q", &[(Char('q'), A::Quit)], Some((BROWSE, "quit (Ctrl-Z suspends)")), &[(Always, "quit", 0)]),
];

pub(super) fn bindings(focus: Focus) -> impl Iterator<Item = &'static Binding> {
    BINDINGS
        .iter()
        .filter(move |binding| binding.focus.contains(&focus))
}

pub(super) fn action(focus: Focus, key: KeyEvent) -> Option<Action> {
    match key.code {
        Char('c') if key.modifiers == KeyModifiers::CONTROL => Some(Action::Quit),
        Char('z') if key.modifiers == KeyModifiers::CONTROL => Some(Action::Suspend),
        Char(_)
            if key.modifiers.contains(KeyModifiers::CONTROL)
                != key.modifiers.contains(KeyModifiers::ALT) =>
        {
            None
        }
        code => bindings(focus)
            .flat_map(|binding| binding.keys)
            .find(|(bound, _)| *bound == code)
            .map(|&(_, action)| action),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings_and_the_help_has_every_main_key() {
        for focus in [
            Focus::Main,
            Focus::Sweep,
            Focus::Help,
            Focus::Editor,
            Focus::Prompt,
            Focus::Question,
        ] {
            let keys: Vec<_> = bindings(focus)
                .flat_map(|binding| binding.keys)
                .map(|(key, _)| key)
                .collect();
            assert_eq!(
                keys.iter().collect::<std::collections::HashSet<_>>().len(),
                keys.len(),
                "{focus:?}"
            );
        }
        assert!(
            bindings(Focus::Main).all(|binding| binding.help.is_some() || binding.label == "?")
        );
    }
}
