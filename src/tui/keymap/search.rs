//! The keys of a search.

use std::sync::LazyLock;

use super::Bindings;
use super::actions::ChartAction::NextView;
use super::actions::CommonAction::{CopyTable, OpenHelp, Quit, Save};
use super::actions::MainAction::{Chart, ChooseRoll, Common};
use super::actions::SearchAction::{self, *};
use super::conditions::{in_terminal, shows_sums};
use crate::tui::KeyCode::{Char, Down, Enter, Esc, F, Up};

pub(in crate::tui) static SEARCH: LazyLock<Bindings<SearchAction>> = LazyLock::new(|| {
    let mut keys = Bindings::new();
    keys.add("↑↓").pair(Up, Down, Row).hint("setting", 1);
    keys.add("j k").pair(Char('k'), Char('j'), Row);
    keys.add("Enter").key(Enter, Adopt).hint("adopt", 0);
    keys.add("c C")
        .pair(Char('C'), Char('c'), |direction| {
            OnChart(ChooseRoll(direction))
        })
        .hint_if(|app| app.document.has_several_rolls(), "next roll", 2);
    keys.add("v")
        .key(Char('v'), OnChart(Chart(NextView)))
        .hint_if(shows_sums, "view", 4);
    keys.add("y").key(Char('y'), OnChart(Common(CopyTable)));
    keys.add("o")
        .key(Char('o'), OnChart(Common(Save)))
        .hint("save", 3);
    keys.add("Esc").key(Esc, Cancel).hint("cancel", 0);
    keys.add("?")
        .key(Char('?'), OnChart(Common(OpenHelp)))
        .key(F(1), OnChart(Common(OpenHelp)))
        .hint("help", 0);
    keys.add("q")
        .key(Char('q'), OnChart(Common(Quit)))
        .hint_if(in_terminal, "quit", 0);
    keys
});
