//! Keys that mean something else in the main mode, while a certain view is shown.

use std::sync::LazyLock;

use super::Bindings;
use super::actions::MainAction::{self, *};
use super::actions::SelectionAction::Column;
use crate::tui::App;
use crate::tui::KeyCode::Char;
use crate::tui::panels::{PANELS, Panel};

type Override = (
    Box<dyn Fn(&App) -> bool + Send + Sync>,
    Bindings<MainAction>,
);

/// Each condition, with the keys that take precedence over those of `MAIN` while it holds.
pub(super) static OVERRIDES: LazyLock<Vec<Override>> = LazyLock::new(|| {
    let mut heat_map = Bindings::new();
    heat_map
        .add("h l")
        .pair(Char('h'), Char('l'), |direction| Select(Column(direction)));

    let mut running = Bindings::new();
    running.add("R").key(Char('R'), RunThrows).hint("stop", 1);
    let of_panel = |&panel: &&'static Panel| -> Override {
        let mut keys = Bindings::new();
        (panel.add_keys)(&mut keys);
        (Box::new(|app| app.shows_panel(panel)), keys)
    };
    let mut overrides: Vec<Override> = vec![(Box::new(App::shows_heat_map), heat_map)];
    overrides.extend(PANELS.iter().map(of_panel));
    overrides.push((Box::new(App::throws_are_running), running));
    overrides
});

/// The overrides that apply now.
pub(super) fn in_force(app: &App) -> impl Iterator<Item = &'static Bindings<MainAction>> {
    OVERRIDES
        .iter()
        .filter(|(holds, _)| holds(app))
        .map(|(_, keys)| keys)
}
