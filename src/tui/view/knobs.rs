//! The top line of a sheet: its name, its knobs, its gap, and how many rolls it has.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::header::{GAP, append_at_right};
use super::{Canvas, text};
use crate::report::glyphs;
use crate::report::want::gap_text;
use crate::sheet::Closeness;

const MIN_WIDTH_FOR_TITLE: usize = 48;
/// The room for the gap. It is fixed, so that the same knobs stay in view while the gap changes.
const USUAL_WIDTH_OF_GAP: usize = "   gap 12.34%".len();
/// The mark for knobs that are scrolled out of view.
const MORE: &str = "…";

/// The name of the sheet, and whether it has changes.
pub(super) fn title(canvas: &Canvas<'_>, width: usize) -> Line<'static> {
    let app = canvas.app;
    let mut line = Line::from(glyphs::truncate_middle(&app.document.title(), width).bold());
    if app.document.has_unsaved_text() {
        line.push_span(Span::styled(" (not saved)", canvas.theme.muted()));
    }
    line
}

/// The sheet's title, as many knobs as fit around the chosen one, the gap, and the number of rolls.
pub(super) fn line(canvas: &Canvas<'_>, width: usize) -> Line<'static> {
    let app = canvas.app;
    let knobs = &app.document.rolls().knobs;
    let mut line = match width {
        _ if knobs.is_empty() => title(canvas, width * 2 / 3),
        // On a narrow screen the knobs matter more than the name.
        ..MIN_WIDTH_FOR_TITLE => Line::default(),
        _ => title(canvas, width / 4),
    };
    let gap = app
        .scene
        .as_ref()
        .and_then(|scene| Closeness::gap_of_all(&scene.closeness));
    let gap_width = if gap.is_some() { USUAL_WIDTH_OF_GAP } else { 0 };
    let room = width.saturating_sub(line.width() + gap_width + 2 * (GAP.len() + MORE.width()));
    let text_of = |index: usize| {
        let value = format!(" = {}", knobs[index].value_text());
        let name_width = room.saturating_sub(GAP.len() + value.len()).max(1);
        glyphs::truncate(&knobs[index].name, name_width) + &value
    };
    let width_of = |index: usize| GAP.len() + text_of(index).width();

    // The chosen knob is in view, with as many before it and then after it as fit.
    let chosen = knobs
        .iter()
        .position(|knob| Some(knob) == app.document.chosen_knob());
    let mut visible = chosen.unwrap_or(0)..knobs.len().min(chosen.unwrap_or(0) + 1);
    let mut used: usize = visible.clone().map(width_of).sum();
    while visible.start > 0 && used + width_of(visible.start - 1) <= room {
        visible.start -= 1;
        used += width_of(visible.start);
    }
    while visible.end < knobs.len() && used + width_of(visible.end) <= room {
        used += width_of(visible.end);
        visible.end += 1;
    }

    let more = || Span::styled(format!("{GAP}{MORE}"), canvas.theme.muted());
    line.extend((visible.start > 0).then(more));
    for index in visible.clone() {
        let style = text::style_if(chosen == Some(index), canvas.theme.chosen());
        line.extend([GAP.into(), Span::styled(text_of(index), style)]);
    }
    line.extend((visible.end < knobs.len()).then(more));
    if let Some(gap) = gap {
        line.extend([format!("{GAP}gap ").into(), gap_text(gap).bold()]);
    }

    if app.document.has_several_rolls() {
        let roll_count = format!("{} rolls", app.document.rolls().rolls.len());
        append_at_right(&mut line, &roll_count, width, canvas.theme);
    }
    line
}
