//! The columns of statistics, such as the mean, at the right of the strips.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::RollList;
use crate::report::{FigureColumn, glyphs};
use crate::tui::jobs::NumberScene;
use crate::tui::view::canvas::with_columns;
use crate::tui::view::{Canvas, text};

/// A column is dropped if it would make the strips narrower than this.
const MIN_STRIP_WIDTH: usize = 20;
/// The least width of the strips beside the means alone, which say more than a narrow strip.
const MIN_STRIP_WIDTH_BESIDE_MEANS: usize = 8;
const COLUMN_GAP: usize = 2;
/// A width with room for most chances, so that the strips keep their width as the selection moves.
const MIN_FIGURE_WIDTH: usize = 5;

/// Draws the columns at the right of `area`, with headings in `border_row`. Returns their width.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    scene: &NumberScene,
    list: &RollList,
    area: Rect,
    border_row: u16,
) -> u16 {
    let columns = fit(canvas, scene, list, area.width.into());
    if columns.is_empty() {
        return 0;
    }
    let width = total_width(&columns) as u16;
    let area = with_columns(area, area.right() - width, width);
    let line = |text_of: &dyn Fn(&FigureColumn) -> &str| -> String {
        let cell = |column| glyphs::right_aligned(text_of(column), column_width(column));
        columns.iter().map(cell).collect()
    };
    let headings = format!(" {} ", line(&|column| &column.heading).trim_start());
    let start = area.right() + 1 - headings.width() as u16;
    canvas
        .buffer
        .set_string(start, border_row, headings, canvas.theme.muted());
    for (position, roll_index) in list.rolls.clone().enumerate() {
        let style = text::style_if(roll_index == scene.peers.live_index, Style::new().bold());
        let cells = line(&|column| &column.cells[position]);
        canvas.draw_text(list.text_area(position, area), cells, style);
    }
    width
}

/// The columns that fit in `width` and leave room for the strips.
fn fit(
    canvas: &Canvas<'_>,
    scene: &NumberScene,
    list: &RollList,
    width: usize,
) -> Vec<FigureColumn> {
    let main = &canvas.app.main;
    let sums = main.selection.sums(scene, main.view);
    let leaves_room = |columns: &[FigureColumn]| {
        let min_strip_width = match columns.len() {
            1 => MIN_STRIP_WIDTH_BESIDE_MEANS,
            _ => MIN_STRIP_WIDTH,
        };
        total_width(columns) + min_strip_width <= width
    };
    FigureColumn::as_many_as(&scene.answers[list.rolls.clone()], Some(sums), leaves_room)
}

/// The width of `column`, with the gap before it.
fn column_width(column: &FigureColumn) -> usize {
    COLUMN_GAP + text::max_width(column.texts()).max(MIN_FIGURE_WIDTH)
}

fn total_width(columns: &[FigureColumn]) -> usize {
    columns.iter().map(column_width).sum()
}
