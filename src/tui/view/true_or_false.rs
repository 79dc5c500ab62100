//! The panel for rolls that are true or false: the chance in large digits, and a gauge for each.

use std::ops::Range;

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, large_digits, text};
use crate::distribution::Chance;
use crate::distribution::bounds::Bounds;
use crate::report::want::WANT_MARK;
use crate::report::{Answer, SumRange, glyphs, numbers};
use crate::sheet::Closeness;
use crate::tui::jobs::NumberScene;
use crate::tui::theme::Theme;

pub(super) fn title() -> Line<'static> {
    text::title(SumRange::TRUE.heading(true))
}

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
    let inner = canvas.draw_border(area, title()).inner(Margin::new(2, 0));
    let page = scene.compared();
    let percent = numbers::percent(&chance_of_true(scene.live()));
    let max_height = usize::from(inner.height).saturating_sub(page.len() + 1);
    let digit_rows = largest_rendering(percent, inner.width.into(), max_height);

    let heights = [digit_rows.len(), page.len()].map(|height| Constraint::Length(height as u16));
    let [digits_area, gauges_area] = Layout::vertical(heights)
        .flex(Flex::SpaceEvenly)
        .areas(inner);
    let indent = " ".repeat(usize::from(inner.width).saturating_sub(digit_rows[0].width()) / 2);
    let style = canvas.theme.series(scene.peers.live_index).bold();
    let digit_lines = digit_rows
        .iter()
        .map(|row| Line::styled(format!("{indent}{row}"), style));
    canvas.draw_lines(digits_area, digit_lines);
    let gauges = gauge_lines(canvas, scene, page, inner.width.into());
    canvas.draw_lines(gauges_area, gauges);
}

fn chance_of_true(answer: &Answer) -> Chance {
    SumRange::TRUE.chance(&answer.distribution)
}

/// The rows of `percent` in the largest digits that fit, or else as plain text.
fn largest_rendering(percent: String, max_width: usize, max_height: usize) -> Vec<String> {
    for pixel in ["██", "█"] {
        let rows = large_digits::render(&percent, pixel);
        if rows[0].width() <= max_width && rows.len() <= max_height {
            return rows;
        }
    }
    vec![percent]
}

/// A gauge for each roll of the page, after its label if there are several rolls.
fn gauge_lines(
    canvas: &Canvas<'_>,
    scene: &NumberScene,
    page: Range<usize>,
    width: usize,
) -> Vec<Line<'static>> {
    let names = scene.names().fit(page.clone(), width / 3);
    let label_width = text::max_width(&names);
    let gauge_line = |(roll_index, name): (usize, &String)| {
        let label = if scene.compares_rolls() {
            glyphs::padded(name, label_width) + " "
        } else {
            String::new()
        };
        let gauge_width = width.saturating_sub(label.width());
        let mut line = Line::from(label);
        line.extend(gauge_of_peer(canvas, scene, roll_index, gauge_width));
        line
    };
    page.zip(&names).map(gauge_line).collect()
}

/// The gauge of the peer at `peer_index`, in its colour.
pub(super) fn gauge_of_peer(
    canvas: &Canvas<'_>,
    scene: &NumberScene,
    peer_index: usize,
    width: usize,
) -> Vec<Span<'static>> {
    let (closeness, theme) = (canvas.closeness_of_peer(peer_index), canvas.theme);
    gauge(
        &scene.answers[peer_index],
        closeness,
        width,
        theme.series(peer_index),
        theme,
    )
}

/// The chance that `answer` is true, as a bar on a track from 0 to 100%, and as a percentage. A mark
/// on the track shows the wanted chance.
pub(super) fn gauge(
    answer: &Answer,
    closeness: Option<&Closeness>,
    width: usize,
    bar_style: Style,
    theme: Theme,
) -> Vec<Span<'static>> {
    let chance = chance_of_true(answer);
    let percent = format!(" {:>9}", numbers::percent(&chance));
    let track_width = width.saturating_sub(percent.width());
    let columns_for = |share: f64| (share * track_width as f64).round() as usize;
    let mut bar_width = columns_for(chance.estimate());
    if !chance.ways.is_zero() {
        bar_width = bar_width.max(1);
    }
    let wanted = closeness.and_then(|it| it.wanted_chance(Bounds::point(1), &answer.distribution));
    let wanted_column = wanted.map(|share| columns_for(share).saturating_sub(1));
    let symbol_at = |column: usize| match column {
        _ if wanted_column == Some(column) => Span::from(WANT_MARK),
        // The symbol is lower than a row, so that the bars of neighbouring rows stay apart.
        _ if column < bar_width => Span::styled("▆", bar_style),
        _ => Span::styled("·", theme.muted()),
    };
    (0..track_width)
        .map(symbol_at)
        .chain([percent.into()])
        .collect()
}
