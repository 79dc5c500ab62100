//! The list of the best settings that a search has found.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::canvas::row_at;
use super::{Canvas, text};
use crate::report::glyphs;
use crate::report::search::Candidate;
use crate::report::want::gap_text;
use crate::sheet::Setting;
use crate::tui::app::{ClickTarget, Search};
use crate::tui::jobs::page_within;

const GAP_WIDTH: usize = "12.34%".len();
/// The pointer, and a space at the right.
const DECORATION_WIDTH: usize = 2;
const MAX_COLUMN_GAP: usize = 3;

pub(super) fn draw(canvas: &mut Canvas<'_>, search: &Search, area: Rect) {
    let findings = &search.findings;
    let title = if search.is_finished {
        format!("The best of {}", findings.tried)
    } else {
        format!("Searching: {:.0}%", (100.0 * findings.share_done()).floor())
    };
    let inner = canvas.draw_border(area, text::title(title));
    if findings.best.is_empty() {
        return;
    }
    let selected = search.selected_index();
    let page = page_within(
        0..findings.best.len(),
        selected,
        usize::from(inner.height).saturating_sub(1),
    );
    let (widths, spacing) = knob_columns(&findings.knobs, &findings.best, inner.width.into());
    // The gap comes first, since a row of many knobs is cut.
    let row_text = |pointer: &str, gap: &str, cells: Vec<String>| {
        let cell = |(text, &width): (String, &usize)| {
            glyphs::right_aligned(&glyphs::truncate(&text, width), spacing + width)
        };
        let cells = String::from_iter(cells.into_iter().zip(&widths).map(cell));
        format!("{pointer}{gap:>width$}{cells} ", width = 1 + GAP_WIDTH)
    };
    canvas.draw_text(
        inner,
        row_text(" ", "gap", findings.knobs.clone()),
        canvas.theme.muted(),
    );
    for (position, index) in page.clone().enumerate() {
        let Candidate { settings, gap, .. } = &findings.best[index];
        let (pointer, style) = if index == selected {
            ("▶", canvas.theme.selected_row())
        } else {
            (" ", Style::new())
        };
        let row_area = row_at(inner, position + 1);
        let values = settings.iter().map(Setting::value_text).collect();
        canvas.draw_text(row_area, row_text(pointer, &gap_text(*gap), values), style);
        canvas
            .geometry
            .add_click_target(row_area, ClickTarget::Setting(index));
    }
    let mut notes = Vec::from_iter(text::describe_page(&page, findings.best.len()));
    notes.extend(findings.describe_skipped());
    canvas.draw_footnote(area, &notes.join(" · "));
}

/// The width of each knob's column, and the spaces before each. Names are cut to fit, values never.
fn knob_columns(knobs: &[String], best: &[Candidate], width: usize) -> (Vec<usize>, usize) {
    let room = width.saturating_sub(DECORATION_WIDTH + 1 + GAP_WIDTH);
    let widths_for = |name_width: usize| {
        let width_of = |(knob, name): (usize, &String)| {
            let value_width = text::max_width(best.iter().map(|it| it.settings[knob].value_text()));
            value_width.max(name.width().min(name_width))
        };
        Vec::from_iter(knobs.iter().enumerate().map(width_of))
    };
    let spacing_for = |widths: &[usize]| room.saturating_sub(widths.iter().sum()) / knobs.len();
    let mut longest_first = (1..=text::max_width(knobs).min(room)).rev().map(widths_for);
    let widths = longest_first
        .find(|it| spacing_for(it) > 0)
        .unwrap_or_else(|| widths_for(1));
    let spacing = spacing_for(&widths).clamp(1, MAX_COLUMN_GAP);
    (widths, spacing)
}
