//! Conditions on which the footer and the help choose their words, in several modes.

use crate::sheet::Kind;
use crate::tui::App;
use crate::tui::jobs::SceneChart;

/// Whether the sweep, or else the chart, shows numbers. True and false count as numbers.
pub(super) fn shows_numbers(app: &App) -> bool {
    match app.sweep() {
        Some(sweep) => !sweep.has_names(),
        None => matches!(app.chart(), Some(SceneChart::Numbers(_)) | None),
    }
}

/// Whether there is a chart of numbers or a sweep of them, and the live roll is not true or false.
pub(super) fn shows_sums(app: &App) -> bool {
    shows_numbers(app)
        && !app.main.panel.has_whole_width()
        && app.document.rolls().live().kind() != Kind::TrueOrFalse
}

/// Whether the live roll gives records of several fields.
pub(super) fn has_fields(app: &App) -> bool {
    app.scene
        .as_ref()
        .is_some_and(|scene| scene.records_with_fields().is_some())
}

pub(super) fn knob_is_chosen(app: &App) -> bool {
    app.document.chosen_knob().is_some()
}

pub(super) fn has_two_knobs(app: &App) -> bool {
    app.document.rolls().knobs.len() > 1
}

pub(super) fn in_terminal(app: &App) -> bool {
    !app.is_page()
}

pub(super) fn page_can_scroll(app: &App) -> bool {
    app.geometry.hidden_rows > 0
}
