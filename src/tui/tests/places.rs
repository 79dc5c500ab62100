//! The modes and kinds of screen, so that a test can tell which of them it has reached.

use unicode_width::UnicodeWidthStr;

use super::harness::Screen;
use crate::report::sweep::MapContent;
use crate::sheet::Sheet;
use crate::tui::app::{App, HelpPage, Overlay, Question, Sweep};
use crate::tui::jobs::{Arrangement, SceneChart};
use crate::tui::keymap::Mode;
use crate::tui::panels::PANELS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    MainMode,
    SweepMode,
    SearchMode,
    HelpMode,
    FractionMode,
    EditorMode,
    PaneMode,
    PromptMode,
    QuestionMode,
    Chart,
    Strips,
    TrueOrFalse,
    /// A panel, by its key.
    Panel(&'static str),
    Tally,
    Names,
    StackedNames,
    HeatMap,
    NoOutcomes,
    SweepOfTargets,
    SweepOfRolls,
    SweepOfAllNames,
    SweepOfOneName,
    MapOfFigures,
    MapOfLeaders,
    Want,
    FirstKeysPage,
    KeysPage,
    ExamplesPage,
    GalleryPage,
    OverwriteQuestion,
    ChangedOnDiskQuestion,
    SaveQuestion,
    ChosenKnob,
    Program,
    Draft,
    /// A note on a roll that takes several lines.
    LongNote,
    Lesson,
    StrayedFromLesson,
    RoundedCounts,
    RefusedRoll,
    /// More rolls on one chart than the view "exactly" allows.
    ManyLines,
    HeldAxes,
    NormalCurve,
    RunningThrows,
}

impl Place {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let panels = PANELS.iter().map(|panel| Self::Panel(panel.key));
        Self::ALL_BUT_PANELS.into_iter().chain(panels)
    }

    const ALL_BUT_PANELS: [Self; 43] = [
        Self::MainMode,
        Self::SweepMode,
        Self::SearchMode,
        Self::HelpMode,
        Self::FractionMode,
        Self::EditorMode,
        Self::PaneMode,
        Self::PromptMode,
        Self::QuestionMode,
        Self::Chart,
        Self::Strips,
        Self::TrueOrFalse,
        Self::Tally,
        Self::Names,
        Self::StackedNames,
        Self::HeatMap,
        Self::NoOutcomes,
        Self::SweepOfTargets,
        Self::SweepOfRolls,
        Self::SweepOfAllNames,
        Self::SweepOfOneName,
        Self::MapOfFigures,
        Self::MapOfLeaders,
        Self::Want,
        Self::FirstKeysPage,
        Self::KeysPage,
        Self::ExamplesPage,
        Self::GalleryPage,
        Self::OverwriteQuestion,
        Self::ChangedOnDiskQuestion,
        Self::SaveQuestion,
        Self::ChosenKnob,
        Self::Program,
        Self::Draft,
        Self::LongNote,
        Self::Lesson,
        Self::StrayedFromLesson,
        Self::RoundedCounts,
        Self::RefusedRoll,
        Self::ManyLines,
        Self::HeldAxes,
        Self::NormalCurve,
        Self::RunningThrows,
    ];
}

pub(super) fn places_shown(screen: &Screen) -> Vec<Place> {
    let app = &screen.app;
    let mut places = vec![place_of_mode(app.mode())];
    places.extend(app.overlay.as_ref().and_then(place_in_overlay));
    match (app.mode(), app.sweep(), app.chart()) {
        (Mode::Sweep, Some(sweep), _) => places.push(place_in_sweep(sweep)),
        (Mode::Main, _, Some(chart)) => {
            let width = usize::from(screen.buffer().area.width);
            let has_long_note = app.status.is_note && app.status.text.width() > width;
            places.push(place_of_chart(app, chart));
            places.extend(app.tally().is_some().then_some(Place::Tally));
            places.extend(
                app.document
                    .chosen_knob()
                    .is_some()
                    .then_some(Place::ChosenKnob),
            );
            places.extend(app.document.rolls().is_program().then_some(Place::Program));
            places.extend(app.document.draft().is_some().then_some(Place::Draft));
            let sheet = app.document.rolls().sheet.as_ref();
            places.extend(sheet.is_some_and(Sheet::has_want).then_some(Place::Want));
            places.extend(has_long_note.then_some(Place::LongNote));
            let numbers = screen.scene().numbers();
            let shared = numbers.filter(|it| it.arrangement == Arrangement::Shared);
            let states = [
                (app.awaited_key().is_some(), Place::Lesson),
                (app.has_strayed(), Place::StrayedFromLesson),
                (
                    screen.scene().live().distribution().is_rounded(),
                    Place::RoundedCounts,
                ),
                (
                    shared.is_some_and(|it| it.compared().len() > 3),
                    Place::ManyLines,
                ),
                (
                    shared.and(app.main.zoom.held_rolls()).is_some(),
                    Place::HeldAxes,
                ),
                (
                    shared.is_some() && app.main.shows_normal,
                    Place::NormalCurve,
                ),
                (app.throws_are_running(), Place::RunningThrows),
            ];
            places.extend(
                states
                    .into_iter()
                    .filter_map(|(holds, place)| holds.then_some(place)),
            );
        }
        _ => {}
    }
    places
}

fn place_of_mode(mode: Mode) -> Place {
    match mode {
        Mode::Main => Place::MainMode,
        Mode::Sweep => Place::SweepMode,
        Mode::Search => Place::SearchMode,
        Mode::Help => Place::HelpMode,
        Mode::Fraction => Place::FractionMode,
        Mode::Editor => Place::EditorMode,
        Mode::Pane => Place::PaneMode,
        Mode::Prompt => Place::PromptMode,
        Mode::Question => Place::QuestionMode,
    }
}

fn place_in_overlay(overlay: &Overlay) -> Option<Place> {
    Some(match overlay {
        Overlay::Help(help) => match help.page {
            HelpPage::FirstKeys => Place::FirstKeysPage,
            HelpPage::Keys => Place::KeysPage,
            HelpPage::Examples => Place::ExamplesPage,
            HelpPage::Gallery => Place::GalleryPage,
        },
        Overlay::Question(Question::Overwrite(..)) => Place::OverwriteQuestion,
        Overlay::Question(Question::ChangedOnDisk) => Place::ChangedOnDiskQuestion,
        Overlay::Question(Question::SaveBeforeLeaving(_)) => Place::SaveQuestion,
        Overlay::Editor(editor) if editor.is_refused() => Place::RefusedRoll,
        Overlay::Fraction(_) | Overlay::Editor(_) | Overlay::Prompt(_) => return None,
    })
}

fn place_in_sweep(sweep: &Sweep) -> Place {
    if sweep.shown_map() == MapContent::Leaders {
        Place::MapOfLeaders
    } else if sweep.second.is_some() {
        Place::MapOfFigures
    } else if sweep.shows_stacks() {
        Place::SweepOfAllNames
    } else if sweep.has_names() {
        Place::SweepOfOneName
    } else if sweep.comparison.is_some() {
        Place::SweepOfRolls
    } else {
        Place::SweepOfTargets
    }
}

fn place_of_chart(app: &App, chart: &SceneChart) -> Place {
    match chart {
        SceneChart::Numbers(scene) if scene.is_true_or_false() => Place::TrueOrFalse,
        SceneChart::Numbers(scene) => match app.main.panel.opened {
            None if scene.arrangement == Arrangement::Strips => Place::Strips,
            None => Place::Chart,
            Some(panel) => Place::Panel(panel.key),
        },
        SceneChart::Names(scene) if scene.is_stacked => Place::StackedNames,
        SceneChart::Names(_) => Place::Names,
        SceneChart::HeatMap(_) => Place::HeatMap,
        SceneChart::Empty(_) => Place::NoOutcomes,
    }
}
