//! The conditions on which the footer and the help choose their words for a key.

use super::Canvas;
use crate::notation::parts::Part;
use crate::report::chart::MAX_ROLLS_ON_ONE_CHART;
use crate::sheet::Kind;
use crate::tui::app::{HelpPage, Overlay, Panel, Question, Split, Sweep};
use crate::tui::jobs::{Arrangement, Scene, SceneChart};
use crate::tui::keymap::Condition;

pub(super) fn holds(condition: Condition, canvas: &Canvas<'_>) -> bool {
    let app = canvas.app;
    let is_on_help_page =
        |page| matches!(&app.overlay, Some(Overlay::Help(help)) if help.page == page);
    let sweep = app.sweep();
    let comparison = sweep.and_then(|sweep| sweep.comparison());
    let (shows_numbers, shows_names) = match (sweep, app.chart()) {
        (Some(sweep), _) => (!sweep.has_names(), sweep.has_names()),
        (None, Some(SceneChart::Numbers(_)) | None) => (true, false),
        (None, Some(SceneChart::Names(_))) => (false, true),
        (None, Some(SceneChart::HeatMap(_) | SceneChart::Empty(_))) => (false, false),
    };
    let numeric_comparison =
        comparison.filter(|_| shows_numbers && !sweep.is_some_and(Sweep::is_true_or_false));
    let records = app.scene.as_ref().and_then(Scene::records_with_fields);
    match condition {
        Condition::Always => true,
        Condition::CanLeaveGallery => app.document.can_leave_gallery(),
        Condition::AnyRollGivesRecords => {
            let mut rolls = app.document.rolls().rolls.iter();
            rolls.any(|roll| roll.kind() == Kind::Record)
        }
        Condition::PartIsDice => app.document.chosen_part().is_some_and(Part::is_dice),
        Condition::PartIsNumber => app
            .document
            .chosen_part()
            .is_some_and(|part| !part.is_dice()),
        Condition::KnobIsChosen => app.document.chosen_knob().is_some(),
        Condition::SeveralParts => app.document.has_several_parts(),
        Condition::SeveralRolls => app.document.has_several_rolls(),
        Condition::ShowsStrips => app.arrangement() == Arrangement::Strips,
        Condition::ShowsStripsOfNumbers => {
            shows_numbers && app.arrangement() == Arrangement::Strips
        }
        Condition::HasOtherLayout => shows_numbers && app.document.peer_count() > 1,
        Condition::ShowsOneAlone => app.arrangement() == Arrangement::Alone,
        Condition::ShowsSomeOfRolls => {
            shows_numbers
                && app.arrangement() == Arrangement::Shared
                && app.document.peer_count() > MAX_ROLLS_ON_ONE_CHART
        }
        Condition::HidesPanel => app.main.split != Split::Both,
        Condition::SweepsAllRolls => shows_numbers && comparison.is_some(),
        Condition::SweepsSeveralRolls => {
            comparison.is_some_and(|comparison| shows_numbers || comparison.column_count() > 1)
        }
        Condition::SweepsLines => comparison.is_some() && !sweep.is_some_and(Sweep::shows_stacks),
        Condition::CanSweepLines => shows_numbers && app.document.chosen_knob().is_some(),
        Condition::SweepsStacks => sweep.is_some_and(Sweep::shows_stacks),
        Condition::SweepsName => sweep.and_then(Sweep::selected_name).is_some(),
        Condition::ShowsNames => shows_names,
        Condition::ShowsHeatMap => {
            sweep.is_none() && matches!(app.chart(), Some(SceneChart::HeatMap(_)))
        }
        Condition::RollHasFields => records.is_some(),
        Condition::HasOtherPair => {
            records.is_some_and(|records| records.margins.len() > 2 || shows_numbers || shows_names)
        }
        Condition::SweepsMeans => {
            numeric_comparison.is_some_and(|comparison| comparison.shows_means())
        }
        Condition::SweepsChances => {
            numeric_comparison.is_some_and(|comparison| !comparison.shows_means())
        }
        Condition::RollIsNumeric => {
            shows_numbers && app.document.rolls().live().kind() != Kind::TrueOrFalse
        }
        Condition::RollIsTrueOrFalse => app.document.rolls().live().kind() == Kind::TrueOrFalse,
        Condition::RollIsPlainSum => app.document.is_plain_sum(),
        Condition::AxesAreHeld => {
            app.main.zoom.held_rolls().is_some() && canvas.geometry.plot_columns.is_some()
        }
        Condition::SelectionIsStranded => app
            .scene
            .as_ref()
            .and_then(Scene::numbers)
            .is_some_and(|scene| app.main.selection.is_stranded(scene)),
        Condition::PanelIsOpen => !matches!(app.main.panel, Panel::Table),
        Condition::ThrowListIsOpen => matches!(app.main.panel, Panel::ThrowList(_)),
        Condition::PaneHasOffer => app.document.mended_text().is_some(),
        Condition::EditorHasOffers => {
            matches!(&app.overlay, Some(Overlay::Editor(editor)) if !editor.offers.is_empty())
        }
        Condition::EditsInPane => !app.document.edits_one_line(),
        Condition::TextHasError => app.document.draft_error().is_some(),
        Condition::HasUnsavedText => app.document.has_unsaved_text(),
        Condition::AsksToOverwrite => matches!(
            app.overlay,
            Some(Overlay::Question(Question::Overwrite(..)))
        ),
        Condition::AsksAboutChangedFile => matches!(
            app.overlay,
            Some(Overlay::Question(Question::ChangedOnDisk))
        ),
        Condition::AsksToSave => matches!(
            app.overlay,
            Some(Overlay::Question(Question::SaveBeforeLeaving(_)))
        ),
        Condition::PageCanScroll => canvas.geometry.hidden_rows > 0,
        Condition::OnGalleryPage => is_on_help_page(HelpPage::Gallery),
        Condition::OnKeysPage => is_on_help_page(HelpPage::Keys),
        Condition::OnExamplesPage => is_on_help_page(HelpPage::Examples),
    }
}
