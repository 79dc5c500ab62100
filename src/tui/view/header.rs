//! The header: the live roll, its English reading, and its statistics.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, knobs, summary, text};
use crate::notation::parts::Part;
use crate::report::{Statistic, glyphs};
use crate::tui::jobs::{Arrangement, NumberScene, Scene, SceneChart};
use crate::tui::keymap::Mode;
use crate::tui::panels::DIE;
use crate::tui::theme::Theme;

pub(super) const GAP: &str = "   ";
/// A longer total of ways is shortened.
const MAX_TOTAL_WIDTH: usize = 12;
/// A longer reading is harder to follow than the notation, which then takes its room.
const MAX_READING_LINES: usize = 2;

/// The header's lines: a sheet's knobs, the live roll, statistics, and the rolls not on the chart.
pub(super) fn lines(canvas: &Canvas<'_>, width: u16, screen_height: u16) -> Vec<Line<'static>> {
    let app = canvas.app;
    let mut lines = Vec::new();
    // The editor of one line is drawn over the first.
    // A lesson needs the row more than the sheet's name does.
    let needs_name = app.lesson_step().is_none() || !app.document.rolls().knobs.is_empty();
    if app.document.has_sheet() && app.mode() != Mode::Editor && needs_name {
        lines.push(knobs::line(canvas, width.into()));
    }
    let sweep = app.sweep();
    // A sweep of all rolls is about none of them in particular.
    if sweep.is_some_and(|sweep| sweep.swept_rolls().is_some()) {
        return lines;
    }
    let shows_strips = sweep.is_none() && app.arrangement() == Arrangement::Strips;
    if shows_strips && app.mode() != Mode::Editor {
        // The strips then stay where they are, from one roll to the next.
        lines.push(roll_on_one_line(canvas, width.into()));
    } else if app.mode() != Mode::Editor && (app.shows_panel(&DIE) || app.lesson_step().is_some()) {
        // The reading grows with each weight, and a second line of it would move the chart.
        let mut line = roll_on_one_line(canvas, width.into());
        append_total(canvas, &mut line, width.into());
        lines.push(line);
    } else {
        lines.extend(roll_lines(canvas, width, screen_height));
    }
    let is_shared = |numbers: &&NumberScene| {
        sweep.is_none() && numbers.arrangement == Arrangement::Shared && numbers.compares_rolls()
    };
    let shared_chart = app
        .scene
        .as_ref()
        .and_then(Scene::numbers)
        .filter(is_shared);
    match (shared_chart, app.scene.as_ref().map(|scene| &scene.shown)) {
        _ if shows_strips => {}
        (Some(numbers), _) => lines.extend(summary::lines(canvas, numbers, width)),
        (None, Some(shown)) => {
            let line =
                statistics_line(shown.field(), shown.statistics(), width.into(), app.theme());
            lines.push(line);
        }
        (None, None) => lines.push(Line::default()),
    }
    let scene = app.scene.as_ref().filter(|_| sweep.is_none());
    let hidden = scene.and_then(|scene| hidden_rolls(scene, width.into()));
    lines.extend(hidden.map(|text| Line::styled(text, canvas.theme.muted())));
    lines
}

/// Names the rolls that cannot share the live roll's chart, if there are any.
fn hidden_rolls(scene: &Scene, width: usize) -> Option<String> {
    let live_index = scene.roll_set.live_index;
    let peers = scene.peers();
    let is_heat_map = matches!(scene.chart, SceneChart::HeatMap(_));
    let shown: &[usize] = if is_heat_map {
        &[live_index]
    } else {
        &peers.roll_indices
    };
    if shown.len() == scene.answers.len() {
        return None;
    }
    let advice = if is_heat_map && peers.len() > 1 {
        "; c goes on, t compares"
    } else {
        "; c goes on"
    };
    let names = scene.names.fitted(width / 3);
    let hidden = (0..names.len()).filter(|index| shown.binary_search(index).is_err());
    let list = Vec::from_iter(hidden.take(width).map(|index| names[index].as_str())).join(", ");
    let room = width.saturating_sub(advice.len());
    Some(glyphs::truncate(&format!("Not on this chart: {list}"), room) + advice)
}

/// The roll, with its reading if that fits.
fn roll_on_one_line(canvas: &Canvas<'_>, width: usize) -> Line<'static> {
    let roll = canvas.app.document.rolls().live();
    let mut line = notation(canvas, width);
    if let Some(reading) = roll.helpful_reading()
        && line.width() + GAP.len() + reading.width() <= width
    {
        line.push_span(format!("{GAP}{reading}"));
    }
    line
}

/// The roll, with its reading on the same line if that fits, and below it otherwise.
fn roll_lines(canvas: &Canvas<'_>, width: u16, screen_height: u16) -> Vec<Line<'static>> {
    let requested = canvas.app.document.rolls();
    // Cut first, since wrapping the whole of a very long reading would be wasted work.
    let reading = glyphs::truncate(&requested.live().reading(), 4 * usize::from(width));
    let max_lines = max_reading_lines(requested.rolls.len(), screen_height);
    let wrapped_reading = || text::wrap_and_cut(&reading, width, max_lines, Style::new());

    if canvas.app.mode() == Mode::Editor {
        // The editor's line is drawn over the empty one.
        let mut lines = vec![Line::default()];
        lines.extend(wrapped_reading());
        return lines;
    }
    let mut lines = vec![notation(canvas, width.into())];
    if reading == requested.live().text() {
        // A call reads as it is written.
    } else if lines[0].width() + GAP.len() + reading.width() <= width.into() {
        lines[0].push_span(format!("{GAP}{reading}"));
    } else if text::wrap(&reading, width, Style::new()).len() <= MAX_READING_LINES {
        lines.extend(wrapped_reading());
    } else {
        let room = usize::from(width) * (1 + max_lines);
        lines = text::break_line(notation(canvas, room), width.into());
    }
    append_total(canvas, &mut lines[0], width.into());
    lines
}

/// How many lines the reading may take: fewer with many rolls or on a low screen.
fn max_reading_lines(roll_count: usize, screen_height: u16) -> usize {
    if roll_count >= 4 && screen_height < 30 {
        1
    } else if roll_count == 1 && screen_height >= 24 {
        3
    } else {
        2
    }
}

/// Right-aligns the total number of ways on `line`, if it is current, meaningful, and fits.
fn append_total(canvas: &Canvas<'_>, line: &mut Line<'static>, width: usize) {
    let app = canvas.app;
    let Some(scene) = &app.scene else { return };
    let live = scene.live();
    if app.is_waiting() || live.is_empty() || !live.has_meaningful_total() {
        return;
    }
    append_at_right(line, &live.total_text(MAX_TOTAL_WIDTH), width, canvas.theme);
}

/// Appends a muted `remark` that ends at column `width`, if it fits.
pub(super) fn append_at_right(line: &mut Line<'_>, remark: &str, width: usize, theme: Theme) {
    let room = width.saturating_sub(line.width());
    if room >= GAP.len() + remark.width() {
        line.push_span(Span::styled(format!("{remark:>room$}"), theme.muted()));
    }
}

/// The live roll with its chosen part marked. A long roll is cut so that the part stays in view.
fn notation(canvas: &Canvas<'_>, width: usize) -> Line<'static> {
    let roll = canvas.app.document.rolls().live();
    let part = canvas.app.document.chosen_part();
    let span = part.map_or(0..0, Part::span);

    // The label of a roll that has none of its own is its text and the values of its `for`.
    let label = roll
        .label()
        .map(|label| match label.strip_prefix(roll.text()) {
            Some(settings) if roll.has_settings() => settings.trim_start(),
            _ => label,
        });
    let mut before = match label {
        None | Some("") => String::new(),
        Some(label) => glyphs::truncate(label, width / 4) + ": ",
    };
    before.push_str(&roll.text()[..span.start]);
    let after = &roll.text()[span.end..];
    let mut marked = roll.text()[span].to_owned();
    // The arrows change the number of dice, so `d6` is shown as `1d6`.
    if part
        .and_then(Part::count)
        .is_some_and(|count| count.span.is_empty())
    {
        marked.insert(0, '1');
    }

    let reserved_for_after = after.width().min(width / 3);
    let room_before = width.saturating_sub(marked.width() + reserved_for_after);
    let before = glyphs::truncate_start(&before, room_before);
    let after = glyphs::truncate(after, width.saturating_sub(before.width() + marked.width()));
    before.bold() + Span::styled(marked, canvas.theme.chosen()) + after.bold()
}

/// The statistics that fit in `width`, after the field that they are about.
pub(super) fn statistics_line(
    field: Option<&str>,
    statistics: Vec<Statistic>,
    width: usize,
    theme: Theme,
) -> Line<'static> {
    let mut line = Line::default();
    if let Some(field) = field {
        line.push_span(glyphs::truncate(field, width / 4).bold());
    }
    for (name, value) in statistics {
        let gap = if line.spans.is_empty() { "" } else { GAP };
        let name = format!("{gap}{name} ");
        if line.width() + name.width() + value.width() <= width {
            line.push_span(Span::styled(name, theme.muted()));
            line.push_span(value);
        }
    }
    line
}
