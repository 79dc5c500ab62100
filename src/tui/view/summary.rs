//! The summary of several rolls: each one's mark in the chart, its statistics, and the chances
//! that it beats the live roll, ties with it and loses to it.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, text};
use crate::report::{glyphs, numbers};
use crate::tui::jobs::NumberScene;

const COLUMN_COUNT: usize = 6;
/// The live roll's name in a heading is cut to this.
const MAX_LIVE_NAME_WIDTH: usize = 12;
/// Indices of columns, in the order in which a narrow screen drops the columns.
const DROP_ORDER: [usize; COLUMN_COUNT] = [2, 1, 4, 5, 3, 0];
/// One roll alone has no contest.
const FIRST_CONTEST_COLUMN: usize = 3;
const COLUMN_GAP: usize = 2;
/// The pointer and the mark before a roll's name, each with a space.
const PREFIX_WIDTH: usize = 4;
const MIN_NAME_WIDTH: usize = 14;

struct SummaryRow {
    roll_index: usize,
    name_width: usize,
    cells: [String; COLUMN_COUNT],
}

struct ColumnWidths {
    name: usize,
    /// With the gap before each. A column that is dropped has 0.
    cells: [usize; COLUMN_COUNT],
}

/// A line of headings, and one for each roll on the chart.
pub(super) fn lines(canvas: &Canvas<'_>, scene: &NumberScene, width: u16) -> Vec<Line<'static>> {
    let page = scene.compared();
    let rows: Vec<_> = page
        .clone()
        .map(|roll_index| SummaryRow::new(scene, roll_index))
        .collect();
    let live_position = scene.peers.live_index - page.start;
    let live_name = &scene.names().fit(page.clone(), MAX_LIVE_NAME_WIDTH)[live_position];
    let beats_live = format!("beats {live_name}");
    let headings = ["mean", "sd", "range", &beats_live, "ties", "loses"];
    let widths = ColumnWidths::fit(&rows, &headings, width.into());

    let page_label = text::describe_page(&page, scene.answers.len()).unwrap_or_default();
    let headings = " ".repeat(PREFIX_WIDTH) + &widths.format(&page_label, &headings);
    let mut lines = vec![Line::styled(headings, canvas.theme.muted())];
    let names = scene.names().fit(page, widths.name);
    for (row, name) in rows.iter().zip(names) {
        let is_live = row.roll_index == scene.peers.live_index;
        let pointer = if is_live { "▶ " } else { "  " };
        let style = if is_live {
            Style::new().bold()
        } else {
            Style::new()
        };
        lines.push(Line::from(vec![
            pointer.into(),
            canvas.legend_mark(scene, row.roll_index),
            " ".into(),
            Span::styled(widths.format(&name, &row.cells), style),
        ]));
    }
    lines
}

impl SummaryRow {
    fn new(scene: &NumberScene, roll_index: usize) -> Self {
        let answer = &scene.answers[roll_index];
        let [win, tie, loss] = contest_cells(scene, roll_index);
        Self {
            roll_index,
            name_width: scene.names().short(roll_index).width(),
            cells: [
                answer.mean.clone(),
                answer.deviation.clone(),
                answer.range_text(),
                win,
                tie,
                loss,
            ],
        }
    }
}

/// The chances that this roll wins, ties and loses against the live one.
fn contest_cells(scene: &NumberScene, roll_index: usize) -> [String; 3] {
    if let Some(contest) = scene
        .contests()
        .iter()
        .find(|contest| contest.second == roll_index)
    {
        let [live_wins, tie, live_loses] = &contest.chances;
        return [live_loses, tie, live_wins].map(numbers::percent);
    }
    let is_pending = scene.analysis.is_none() && roll_index != scene.peers.live_index;
    let placeholder = if is_pending { "…" } else { "" };
    [placeholder; 3].map(str::to_owned)
}

impl ColumnWidths {
    /// Drops columns until the names have their minimum width.
    fn fit(rows: &[SummaryRow], headings: &[&str; COLUMN_COUNT], total_width: usize) -> Self {
        let mut cells: [usize; COLUMN_COUNT] = std::array::from_fn(|column| {
            let widest_cell = text::max_width(rows.iter().map(|row| &row.cells[column]));
            COLUMN_GAP + widest_cell.max(headings[column].width())
        });
        if rows.len() == 1 {
            cells[FIRST_CONTEST_COLUMN..].fill(0);
        }
        let left_for_names = |cells: &[usize]| {
            total_width.saturating_sub(PREFIX_WIDTH + cells.iter().sum::<usize>())
        };
        for column in DROP_ORDER {
            if left_for_names(&cells) < MIN_NAME_WIDTH {
                cells[column] = 0;
            }
        }
        let widest_name = rows.iter().map(|row| row.name_width).fold(0, usize::max);
        let name = widest_name.max(MIN_NAME_WIDTH).min(left_for_names(&cells));
        Self { name, cells }
    }

    fn format(&self, name: &str, cells: &[impl AsRef<str>; COLUMN_COUNT]) -> String {
        let mut row = glyphs::padded(name, self.name);
        for (cell, width) in cells.iter().zip(self.cells) {
            if width > 0 {
                row += &format!("{:>width$}", cell.as_ref());
            }
        }
        row
    }
}
