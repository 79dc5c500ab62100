//! The footer: the keys that matter now, as many as fit.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Canvas;
use crate::notation::parts::Part;
use crate::sheet::Kind;
use crate::tui::app::{HelpPage, Overlay, Panel, Question};
use crate::tui::keymap::{Condition, Description, FooterItem, KEYMAP};

const WIDE_GAP: &str = "   ";
const NARROW_GAP: &str = "  ";

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect) {
    let width = usize::from(area.width);
    let mut items = KEYMAP.footer(canvas.app.mode(), |condition| holds(condition, canvas));
    while total_width(&items, NARROW_GAP) > width
        && let Some(least_needed) = (0..items.len()).max_by_key(|&index| items[index].rank)
    {
        items.remove(least_needed);
    }
    let gap = if total_width(&items, WIDE_GAP) <= width {
        WIDE_GAP
    } else {
        NARROW_GAP
    };
    let mut line = Line::default();
    for item in items {
        let Description { label, text } = item.description;
        line.push_span(Span::styled(label, canvas.theme.key()));
        line.push_span(format!(" {text}{gap}"));
    }
    canvas.draw_line(area, line);
}

fn total_width(items: &[FooterItem], gap: &str) -> usize {
    let item_width = |item: &FooterItem| {
        let Description { label, text } = item.description;
        label.width() + 1 + text.width()
    };
    let gap_count = items.len().saturating_sub(1);
    items.iter().map(item_width).sum::<usize>() + gap_count * gap.len()
}

fn holds(condition: Condition, canvas: &Canvas<'_>) -> bool {
    let app = canvas.app;
    let is_on_help_page =
        |page| matches!(&app.overlay, Some(Overlay::Help(help)) if help.page == page);
    match condition {
        Condition::Always => true,
        Condition::PartIsDice => app.chosen_part().is_some_and(Part::is_dice),
        Condition::PartIsNumber => app.chosen_part().is_some_and(|part| !part.is_dice()),
        Condition::KnobIsChosen => app.chosen_knob().is_some(),
        Condition::SeveralParts => app.has_several_parts(),
        Condition::SeveralRolls => app.has_several_rolls(),
        Condition::RollIsNumeric => app.requested.live().kind() != Kind::TrueOrFalse,
        Condition::RollIsTrueOrFalse => app.requested.live().kind() == Kind::TrueOrFalse,
        Condition::OutcomeIsImpossible => app
            .scene
            .as_ref()
            .is_some_and(|scene| app.main.selection.impossible_outcome(scene).is_some()),
        Condition::PanelIsOpen => !matches!(app.main.panel, Panel::Table),
        Condition::ThrowListIsOpen => matches!(app.main.panel, Panel::ThrowList(_)),
        Condition::EditorHasOffers => {
            matches!(&app.overlay, Some(Overlay::Editor(editor)) if !editor.offers.is_empty())
        }
        Condition::HasUnsavedText => app.has_unsaved_text(),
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
            Some(Overlay::Question(Question::SaveBeforeQuitting))
        ),
        Condition::HelpCanScroll => canvas.geometry.hidden_help_rows > 0,
        Condition::OnKeysPage => is_on_help_page(HelpPage::Keys),
        Condition::OnExamplesPage => is_on_help_page(HelpPage::Examples),
    }
}
