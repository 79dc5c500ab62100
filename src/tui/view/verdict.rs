//! Rolls that are true or false: the chance in large figures, in place of a chart of two bars.

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, title};
use crate::count;
use crate::distribution::Chance;
use crate::report::chart::MOST_SERIES;
use crate::report::{glyphs, numbers};
use crate::tui::jobs::Scene;

const FIGURE_HEIGHT: usize = 5;
const FIGURES: [(char, [&str; FIGURE_HEIGHT]); 17] = [
    ('0', ["###", "# #", "# #", "# #", "###"]),
    ('1', [" # ", "## ", " # ", " # ", "###"]),
    ('2', ["###", "  #", "###", "#  ", "###"]),
    ('3', ["###", "  #", "###", "  #", "###"]),
    ('4', ["# #", "# #", "###", "  #", "  #"]),
    ('5', ["###", "#  ", "###", "  #", "###"]),
    ('6', ["###", "#  ", "###", "# #", "###"]),
    ('7', ["###", "  #", "  #", "  #", "  #"]),
    ('8', ["###", "# #", "###", "# #", "###"]),
    ('9', ["###", "# #", "###", "  #", "###"]),
    ('.', [" ", " ", " ", " ", "#"]),
    ('%', ["##  #", "## # ", "  #  ", " # ##", "#  ##"]),
    ('>', ["#  ", " # ", "  #", " # ", "#  "]),
    ('<', ["  #", " # ", "#  ", " # ", "  #"]),
    ('-', ["  ", "  ", "##", "  ", "  "]),
    ('e', ["###", "#  ", "## ", "#  ", "###"]),
    ('≈', [" # #", "# # ", "    ", " # #", "# # "]),
];

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &Scene, area: Rect) {
    let inner = canvas
        .panel(area, title("Chance that it is true"))
        .inner(Margin::new(2, 0));
    let (page, style) = (scene.page(MOST_SERIES), canvas.theme.series(scene.live));
    let percent = numbers::percent(&scene.live().distribution.chance(1..));
    let fits = |lines: &Vec<String>| {
        lines[0].width() <= inner.width.into() && lines.len() + page.len() < inner.height.into()
    };
    let figures = [large(&percent, "██"), large(&percent, "█")]
        .into_iter()
        .find(fits)
        .unwrap_or(vec![percent]);
    let heights = [figures.len(), page.len()].map(|height| Constraint::Length(height as u16));
    let [figures_area, bars_area] = Layout::vertical(heights)
        .flex(Flex::SpaceEvenly)
        .areas(inner);
    let indent = " ".repeat(usize::from(inner.width).saturating_sub(figures[0].width()) / 2);
    canvas.lines(
        figures_area,
        figures
            .into_iter()
            .map(|row| Line::styled(format!("{indent}{row}"), style.bold())),
    );

    let label_width = page
        .clone()
        .map(|roll| scene.answers[roll].label().width())
        .max()
        .unwrap_or(0)
        .min(usize::from(inner.width) / 3);
    let bar = |roll: usize| {
        let answer = &scene.answers[roll];
        let label = if scene.answers.len() > 1 {
            glyphs::padded(answer.label(), label_width) + " "
        } else {
            String::new()
        };
        let mut line = Line::from(label.clone());
        line.spans.extend(gauge(
            canvas,
            &answer.distribution.chance(1..),
            usize::from(inner.width) - label.width(),
            canvas.theme.series(roll),
        ));
        line
    };
    let bars: Vec<_> = page.map(bar).collect();
    canvas.lines(bars_area, bars);
}

/// A bar on a track from 0 to 100%, and the percentage after it.
pub(super) fn gauge(
    canvas: &Canvas<'_>,
    chance: &Chance,
    width: usize,
    style: Style,
) -> [Span<'static>; 3] {
    let percent = format!(" {:>9}", numbers::percent(chance));
    let track = width.saturating_sub(percent.width());
    let filled = (count::ratio_to_f64(&chance.ways, &chance.total) * track as f64).round() as usize;
    // Lower than a row, so that bars in neighbouring rows stay apart.
    let bar = "▆".repeat(filled.max((!chance.ways.is_zero()).into()));
    let rest = "·".repeat(track.saturating_sub(bar.width()));
    [
        Span::styled(bar, style),
        Span::styled(rest, canvas.theme.muted()),
        percent.into(),
    ]
}

fn large(text: &str, dot: &str) -> Vec<String> {
    let figures: Vec<_> = text
        .chars()
        .filter_map(|character| FIGURES.iter().find(|(drawn, _)| *drawn == character))
        .collect();
    let row = |row: usize| {
        figures
            .iter()
            .map(|(_, rows)| rows[row])
            .collect::<Vec<_>>()
            .join(" ")
    };
    (0..FIGURE_HEIGHT)
        .map(|index| {
            row(index)
                .replace(' ', &" ".repeat(dot.width()))
                .replace('#', dot)
        })
        .collect()
}
