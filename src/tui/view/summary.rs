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
/// The columns from this index on are left out for one roll, which has no contest.
const FIRST_CONTEST_COLUMN: usize = 3;
const COLUMN_GAP: usize = 2;
/// The pointer and the mark before a roll's name, each with a space.
const PREFIX_WIDTH: usize = 4;
const MIN_NAME_WIDTH: usize = 14;

type Cells = [String; COLUMN_COUNT];

struct ColumnWidths {
    name: usize,
    /// The width of each column, with the gap before it. A column that is dropped has 0.
    cells: [usize; COLUMN_COUNT],
}

/// A line of headings, and one for each roll on the chart.
pub(super) fn lines(canvas: &Canvas<'_>, scene: &NumberScene, width: u16) -> Vec<Line<'static>> {
    let page = scene.compared();
    let rows = Vec::from_iter(page.clone().map(|roll_index| cells(scene, roll_index)));
    let live_position = scene.peers.live_index - page.start;
    let live_name = &scene.names().fit(page.clone(), MAX_LIVE_NAME_WIDTH)[live_position];
    let beats_live = format!("beats {live_name}");
    let headings = ["mean", "sd", "range", &beats_live, "ties", "loses"];
    let widest_name = text::max_width(page.clone().map(|index| scene.names().short(index)));
    let widths = ColumnWidths::fit(&rows, &headings, widest_name, width.into());

    let page_label = text::describe_page(&page, scene.answers.len()).unwrap_or_default();
    let headings = " ".repeat(PREFIX_WIDTH) + &widths.format(&page_label, &headings);
    let mut lines = vec![Line::styled(headings, canvas.theme.muted())];
    let names = scene.names().fit(page.clone(), widths.name);
    for (roll_index, (row, name)) in page.zip(rows.iter().zip(names)) {
        let is_live = roll_index == scene.peers.live_index;
        let pointer = if is_live { "▶ " } else { "  " };
        let style = text::style_if(is_live, Style::new().bold());
        lines.push(Line::from(vec![
            pointer.into(),
            canvas.legend_mark(scene, roll_index),
            " ".into(),
            Span::styled(widths.format(&name, row), style),
        ]));
    }
    lines
}

/// A roll's mean, standard deviation and range, and its contest with the live roll.
fn cells(scene: &NumberScene, roll_index: usize) -> Cells {
    let answer = &scene.answers[roll_index];
    let (mean, deviation) = (answer.mean.clone(), answer.deviation.clone());
    let [win, tie, loss] = contest_cells(scene, roll_index);
    [mean, deviation, answer.range_text(), win, tie, loss]
}

/// The chances that this roll wins, ties and loses against the live one.
fn contest_cells(scene: &NumberScene, roll_index: usize) -> [String; 3] {
    let mut contests = scene.contests().iter();
    if let Some(contest) = contests.find(|contest| contest.second == roll_index) {
        let [live_wins, tie, live_loses] = &contest.chances;
        return [live_loses, tie, live_wins].map(numbers::percent);
    }
    let is_pending = scene.analysis.is_none() && roll_index != scene.peers.live_index;
    let placeholder = if is_pending { "…" } else { "" };
    [placeholder; 3].map(str::to_owned)
}

impl ColumnWidths {
    /// Drops columns until the names have their minimum width.
    fn fit(rows: &[Cells], headings: &[&str], widest_name: usize, total_width: usize) -> Self {
        let mut cells: [usize; COLUMN_COUNT] = std::array::from_fn(|column| {
            let widest_cell = text::max_width(rows.iter().map(|row| &row[column]));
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
        let name = widest_name.max(MIN_NAME_WIDTH).min(left_for_names(&cells));
        Self { name, cells }
    }

    /// One row as text: `name`, and the cells of the columns that are not dropped.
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
