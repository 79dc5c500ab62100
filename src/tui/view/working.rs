//! How a count comes about: it is the sum of a window of counts of one die fewer.

use std::ops::Range;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, row_at, title};
use crate::distribution::LikeDice;
use crate::distribution::bounds::Bounds;
use crate::distribution::table::Table;
use crate::report::{View, numbers};
use crate::tui::app::Spot;
use crate::tui::jobs::Scene;

const BRACE_WIDTH: u16 = 3;

struct Window<'a> {
    dice: LikeDice,
    fewer: &'a Table,
    /// The sums of one die fewer from which the last die can reach the selected sum.
    indices: Range<usize>,
    sum: i64,
}

fn window<'a>(canvas: &Canvas<'_>, scene: &'a Scene) -> Option<Window<'a>> {
    let (dice, sum) = (scene.like_dice()?, canvas.app.selection.sum(scene));
    let fewer = scene.studies()?.one_die_fewer.as_ref()?.table();
    let high = sum - dice.lowest;
    Some(Window {
        dice,
        fewer,
        indices: fewer.indices(Bounds {
            low: high - (dice.faces as i64 - 1),
            high,
        }),
        sum,
    })
}

/// `3d6 at 10: 3 + 4 + 5 + 6 + 5 + 4 = 27`, with the middle left out if it is too long.
pub(super) fn addition(canvas: &Canvas<'_>, scene: &Scene, width: usize) -> Option<Line<'static>> {
    let Window {
        fewer,
        indices,
        sum,
        ..
    } = window(canvas, scene).filter(|window| !window.indices.is_empty())?;
    let digits = (width / 8).max(8);
    let lead = format!("{} at {sum}: ", scene.live().roll);
    let total = format!(
        " = {}",
        numbers::shortened(
            &View::Exactly.chance(&scene.live().distribution, sum).ways,
            digits
        )
    );
    let terms = |indices: Range<usize>| {
        indices
            .map(|index| numbers::shortened(&fewer.ways_at(index), digits))
            .collect::<Vec<_>>()
            .join(" + ")
    };
    let with_ends = |each: usize| match indices.len() {
        count if count <= 2 * each => terms(indices.clone()),
        count => format!(
            "{} + … + {} ({count} counts)",
            terms(indices.start..indices.start + each),
            terms(indices.end - each..indices.end)
        ),
    };
    let mut texts = [20, 4, 3, 2].into_iter().map(with_ends);
    let text = texts
        .find(|text| lead.width() + text.width() + total.width() <= width)
        .unwrap_or_else(|| with_ends(1));
    Some(Line::from(vec![
        lead.into(),
        Span::styled(text, canvas.theme.highlight()),
        total.bold(),
    ]))
}

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &Scene, area: Rect) {
    let inner = canvas.panel(area, title("One die fewer, and one more die"));
    let Some(window) =
        window(canvas, scene).filter(|window| !window.indices.is_empty() && inner.height > 3)
    else {
        let is_plain_sum = scene.like_dice().is_some();
        return canvas.notice(
            inner,
            if is_plain_sum {
                "…"
            } else {
                "This is for a plain sum of like dice, such as 3d6."
            },
        );
    };
    let [left, brace, right] = Layout::horizontal([
        Constraint::Fill(6),
        Constraint::Length(BRACE_WIDTH),
        Constraint::Fill(5),
    ])
    .areas(inner);
    let height = usize::from(inner.height) - 1;
    canvas.geometry.rows = height;
    let rows = window.rows(height);
    let marked: Vec<_> = (0..rows.len())
        .filter(|&row| rows[row].is_none_or(|index| window.indices.contains(&index)))
        .collect();
    let (first, last) = (marked[0], marked[marked.len() - 1]);
    let middle = first.midpoint(last);

    window.draw_fewer(canvas, &rows, left);
    let brace_row = |row: usize| match row {
        _ if first == last => "───",
        _ if row == middle && row == first => "─┬─",
        _ if row == middle => " ├─",
        _ if row == first => "─╮",
        _ if row == last => "─╯",
        _ => " │",
    };
    let highlight = canvas.theme.highlight();
    (first..=last).for_each(|row| {
        canvas.lines(
            row_at(brace, row + 1),
            [Line::styled(brace_row(row), highlight)],
        )
    });
    window.draw_current(canvas, scene.live().distribution.table(), middle, right);
}

impl Window<'_> {
    /// The indices to list, round the window. `None` stands for the middle of a window that is too long.
    fn rows(&self, height: usize) -> Vec<Option<usize>> {
        let Range { start, end } = self.indices;
        if self.indices.len() > height {
            let above = (height - 1) / 2;
            return (start..start + above)
                .map(Some)
                .chain([None])
                .chain((end - (height - 1 - above)..end).map(Some))
                .collect();
        }
        let first = start
            .saturating_sub((height - self.indices.len()) / 2)
            .min(self.fewer.len().saturating_sub(height));
        (first..self.fewer.len()).take(height).map(Some).collect()
    }

    fn draw_fewer(&self, canvas: &mut Canvas<'_>, rows: &[Option<usize>], area: Rect) {
        let (theme, name) = (canvas.theme, dice_name(self.dice.dice - 1));
        let sum_width = widest_sum(self.fewer);
        let face_width = [
            self.dice.lowest,
            self.dice.lowest + self.dice.faces as i64 - 1,
        ]
        .map(|face| format!("{face:+}").len())
        .into_iter()
        .max()
        .unwrap_or(0);
        let ways_width = usize::from(area.width).saturating_sub(sum_width + face_width + 2);
        let text = |sum: &str, face: &str, ways: &str| {
            format!(" {sum:>sum_width$} {face:face_width$}{ways:>ways_width$}")
        };
        let row = |index: &Option<usize>| {
            let Some(index) = *index else {
                return Line::styled(text("…", "", "…"), theme.highlight());
            };
            let (sum, ways) = (
                self.fewer.value(index),
                numbers::shortened(&self.fewer.ways_at(index), ways_width.saturating_sub(1)),
            );
            match self.indices.contains(&index) {
                true => Line::styled(
                    text(&sum.to_string(), &format!("{:+}", self.sum - sum), &ways),
                    theme.highlight().bold(),
                ),
                false => Line::from(text(&sum.to_string(), "", &ways)),
            }
        };
        canvas.lines(
            area,
            [Line::styled(text("Sum", "", &name), theme.muted())]
                .into_iter()
                .chain(rows.iter().map(row)),
        );
    }

    /// The selected sum stands level with the point of the brace.
    fn draw_current(
        &self,
        canvas: &mut Canvas<'_>,
        table: &Table,
        selected_row: usize,
        area: Rect,
    ) {
        let sum_width = widest_sum(table);
        let ways_width = usize::from(area.width).saturating_sub(sum_width + 2);
        let text = |pointer: &str, sum: &str, ways: &str| {
            format!("{pointer}{sum:>sum_width$}{ways:>ways_width$} ")
        };
        canvas.lines(
            area,
            [Line::styled(
                text(" ", "Sum", &dice_name(self.dice.dice)),
                canvas.theme.muted(),
            )],
        );
        for row in 0..usize::from(area.height) - 1 {
            let Some(index) = (table.count_below(self.sum) + row)
                .checked_sub(selected_row)
                .filter(|&index| index < table.len())
            else {
                continue;
            };
            let (sum, ways) = (
                table.value(index),
                numbers::shortened(&table.ways_at(index), ways_width.saturating_sub(1)),
            );
            let (pointer, style) = if row == selected_row {
                ("▶", canvas.theme.selected_row())
            } else {
                (" ", Style::new())
            };
            canvas.lines(
                row_at(area, row + 1),
                [Line::styled(text(pointer, &sum.to_string(), &ways), style)],
            );
            canvas
                .geometry
                .spots
                .push((row_at(area, row + 1), Spot::Bar(sum)));
        }
    }
}

fn dice_name(dice: u64) -> String {
    format!("{dice} {}", if dice == 1 { "die" } else { "dice" })
}

fn widest_sum(table: &Table) -> usize {
    table.bounds().map_or(0, numbers::widest).max(3)
}
