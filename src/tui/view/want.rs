//! The line of details that sets the live roll's odds beside those that it should have.

use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::report::want::WANT_MARK;
use crate::sheet::{Closeness, Difference};

const MAX_LINES: usize = 2;
const SEPARATOR: &str = "   ";
/// The room for a figure that the roll has. It is fixed, so that the chart keeps its height.
const ACTUAL_WIDTH: usize = 6;

/// Each wanted figure, or only the one that is furthest off if they do not all fit.
pub(super) fn lines(closeness: &Closeness, width: usize) -> Vec<Line<'static>> {
    let differences = &closeness.differences;
    let width_of = |it: &Difference| {
        it.label.width() + ACTUAL_WIDTH + " (want )".len() + it.wanted_text().len()
    };
    let mut rows: Vec<Vec<&Difference>> = Vec::new();
    for difference in differences {
        let has_room = |row: &&mut Vec<&Difference>| {
            let widths = row
                .iter()
                .chain([&difference])
                .map(|it| SEPARATOR.len() + width_of(it));
            widths.sum::<usize>() <= width
        };
        match rows.last_mut().filter(has_room) {
            Some(row) => row.push(difference),
            None => rows.push(vec![difference]),
        }
    }
    if closeness.curve.is_some() || rows.len() > MAX_LINES {
        let furthest = differences.iter().max_by(|a, b| a.gap.total_cmp(&b.gap));
        return Vec::from_iter(
            furthest.map(|it| format!("{WANT_MARK} Furthest off: {}", it.describe()).into()),
        );
    }
    let line = |row: Vec<&Difference>| {
        let phrases = Vec::from_iter(row.into_iter().map(Difference::describe));
        Line::from(format!("{WANT_MARK} {}", phrases.join(SEPARATOR)))
    };
    rows.into_iter().map(line).collect()
}
