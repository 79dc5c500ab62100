//! Keys that mean something else in the main mode, while a certain view is shown.

use std::sync::LazyLock;

use super::Bindings;
use super::actions::MainAction::{self, *};
use super::actions::SelectionAction::Column;
use crate::report::study::Measure;
use crate::tui::App;
use crate::tui::KeyCode::{Char, Left, Right};
use crate::tui::panels::{DIE, SPREAD};

type Override = (fn(&App) -> bool, Bindings<MainAction>);

/// Each condition, with the keys that take precedence over those of `MAIN` while it holds.
pub(super) static OVERRIDES: LazyLock<[Override; 4]> = LazyLock::new(|| {
    let mut heat_map = Bindings::new();
    heat_map
        .add("h l")
        .pair(Char('h'), Char('l'), |direction| Select(Column(direction)));

    let mut die = Bindings::new();
    die.add("←→").pair(Left, Right, ChooseFace).hint("face", 1);
    die.add("+ -")
        .pair(Char('-'), Char('+'), WeighFace)
        .key(Char('='), WeighFace(crate::tui::Direction::Next))
        .hint("weight", 1);

    let mut spread = Bindings::new();
    spread
        .add("a")
        .key(Char('a'), ToggleAverage)
        .hint_if(|app| app.main.measure == Measure::Sum, "average", 1)
        .hint("sum", 1);
    spread.add("s").key(Char('s'), OpenSweep).hint("chances", 2);

    let mut running = Bindings::new();
    running.add("R").key(Char('R'), RunThrows).hint("stop", 1);
    [
        (App::shows_heat_map, heat_map),
        (|app| app.shows_panel(&DIE), die),
        (|app| app.shows_panel(&SPREAD), spread),
        (App::throws_are_running, running),
    ]
});

/// The overrides that apply now.
pub(super) fn in_force(app: &App) -> impl Iterator<Item = &'static Bindings<MainAction>> {
    OVERRIDES
        .iter()
        .filter(|(holds, _)| holds(app))
        .map(|(_, keys)| keys)
}
