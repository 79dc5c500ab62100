//! Several rolls at a glance: the chart's legend, with each one's statistics and how the live one fares against it.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Canvas;
use crate::report::chart::MOST_SERIES;
use crate::report::{glyphs, numbers};
use crate::tui::jobs::Scene;

const TITLES: [&str; 6] = ["mean", "sd", "range", "▶ beats it", "ties", "loses to it"];
/// The columns in the order in which they give way on a narrow screen.
const LEAST_NEEDED: [usize; 6] = [2, 1, 4, 5, 3, 0];
const SHORTEST_NAME: usize = 14;

pub(super) fn lines(
    canvas: &Canvas<'_>,
    scene: &Scene,
    width: u16,
    height: u16,
) -> Vec<Line<'static>> {
    let page = scene.page(MOST_SERIES.min(usize::from(height).saturating_sub(14).max(2)));
    let cells = |roll: usize| {
        let (answer, contest) = (
            &scene.answers[roll],
            scene
                .contests()
                .iter()
                .find(|contest| contest.second == roll),
        );
        let waiting = if roll == scene.live || scene.studies.is_some() {
            ""
        } else {
            "…"
        };
        let [win, tie, lose] = contest.map_or([waiting; 3].map(str::to_owned), |contest| {
            contest.chances.each_ref().map(numbers::percent)
        });
        [
            answer.mean.clone(),
            answer.deviation.clone(),
            answer.range(),
            win,
            tie,
            lose,
        ]
    };
    let rows: Vec<_> = page.clone().map(cells).collect();
    let mut widths: [usize; 6] = std::array::from_fn(|column| {
        2 + rows
            .iter()
            .map(|row| row[column].width())
            .fold(TITLES[column].width(), usize::max)
    });
    let name_room =
        |widths: &[usize; 6]| usize::from(width).saturating_sub(4 + widths.iter().sum::<usize>());
    for column in LEAST_NEEDED {
        if name_room(&widths) < SHORTEST_NAME {
            widths[column] = 0;
        }
    }
    let names: Vec<_> = page
        .clone()
        .map(|roll| scene.answers[roll].title())
        .collect();
    let name_width = names
        .iter()
        .map(|name| name.width())
        .fold(SHORTEST_NAME, usize::max)
        .min(name_room(&widths));
    let text = |name: &str, cells: [&str; 6]| {
        let cells = cells
            .iter()
            .zip(widths)
            .filter(|&(_, width)| width > 0)
            .map(|(cell, width)| format!("{cell:>width$}"));
        glyphs::padded(name, name_width) + &cells.collect::<String>()
    };

    let paging = if page.len() < scene.answers.len() {
        format!("{}–{} of {}", page.start + 1, page.end, scene.answers.len())
    } else {
        String::new()
    };
    let mut lines = vec![Line::styled(
        format!("    {}", text(&paging, TITLES)),
        canvas.theme.muted(),
    )];
    for ((roll, name), row) in page.zip(&names).zip(&rows) {
        let (pointer, style) = if roll == scene.live {
            ("▶ ", Style::new().bold())
        } else {
            ("  ", Style::new())
        };
        let text = Span::styled(text(name, row.each_ref().map(String::as_str)), style);
        lines.push(Line::from(vec![
            pointer.into(),
            canvas.legend_mark(scene, roll),
            " ".into(),
            text,
        ]));
    }
    lines
}
