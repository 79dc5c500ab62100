//! The roll, its reading, and its statistics.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, summary, wrapped_within};
use crate::notation::parts::Part;
use crate::report::{Answer, glyphs};
use crate::sheet::Roll;
use crate::tui::app::Overlay;

const GAP: &str = "   ";

pub(super) fn lines(canvas: &Canvas<'_>, width: u16, height: u16) -> Vec<Line<'static>> {
    let (app, muted) = (canvas.app, canvas.theme.muted());
    let (roll, is_editing) = (
        app.wanted.live(),
        matches!(app.overlay, Some(Overlay::Editor(_))),
    );
    let reading = glyphs::cut(&roll.reading(), 4 * usize::from(width));
    let mut first = if is_editing {
        Line::default()
    } else {
        notation(canvas, roll, width.into())
    };
    let mut lines = Vec::new();
    if is_editing || first.width() + GAP.len() + reading.width() > width.into() {
        let most = match app.wanted.rolls.len() {
            4.. if height < 30 => 1,
            1 if height >= 24 => 3,
            _ => 2,
        };
        lines = wrapped_within(&reading, width, most, Style::new());
    } else {
        first.push_span(format!("{GAP}{reading}"));
    }
    if let Some(scene) = app
        .scene
        .as_ref()
        .filter(|_| !is_editing && !app.is_waiting() && !roll.facts().explodes)
    {
        let out_of = scene.live().out_of(12);
        if let Some(room) = usize::from(width)
            .checked_sub(first.width())
            .filter(|&room| room >= out_of.width() + GAP.len())
        {
            first.push_span(Span::styled(format!("{out_of:>room$}"), muted));
        }
    }
    lines.insert(0, first);
    match &app.scene {
        Some(scene) if scene.answers.len() > 1 && app.sweep.is_none() => {
            lines.extend(summary::lines(canvas, scene, width, height))
        }
        Some(scene) => lines.push(statistics(scene.live(), width.into(), muted)),
        None => lines.push(Line::default()),
    }
    lines
}

/// The canonical text with the chosen part marked. A long one is cut so that the part stays in view.
fn notation(canvas: &Canvas<'_>, roll: &Roll, width: usize) -> Line<'static> {
    let (text, part) = (roll.text(), canvas.app.chosen_part());
    let span = part.map_or(0..0, Part::span);
    // The arrows change the number of dice, so it is shown even where it is 1.
    let one = if part
        .and_then(Part::count)
        .is_some_and(|count| count.span.is_empty())
    {
        "1"
    } else {
        ""
    };
    let label = roll
        .label()
        .map(|label| glyphs::cut(label, width / 4) + ": ")
        .unwrap_or_default();
    let (before, marked) = (
        label + &text[..span.start],
        format!("{one}{}", &text[span.clone()]),
    );
    let room = width.saturating_sub(marked.width() + text[span.end..].width().min(width / 3));
    let before = glyphs::cut_start(&before, room);
    let after = glyphs::cut(
        &text[span.end..],
        width.saturating_sub(before.width() + marked.width()),
    );
    Line::from(vec![
        before.bold(),
        Span::styled(marked, canvas.theme.dial()),
        after.bold(),
    ])
}

/// As many as fit.
fn statistics(answer: &Answer, width: usize, muted: Style) -> Line<'static> {
    let mut line = Line::default();
    for (name, value) in answer.statistics() {
        let name = format!("{}{name} ", if line.spans.is_empty() { "" } else { GAP });
        if line.width() + name.width() + value.width() <= width {
            line.spans.extend([Span::styled(name, muted), value.into()]);
        }
    }
    line
}
