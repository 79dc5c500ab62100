//! Draws every throw of two dice as a grid, in which the throws that make the selected sum are lit.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::report::SumRange;
use crate::report::study::ThrowGrid;
use crate::tui::app::ClickTarget;
use crate::tui::view::canvas::{Canvas, middle_row, row_at};

const MAX_CELL_HEIGHT: u16 = 3;
/// The line after the faces of the first die, with a space on either side of those.
const MARGIN_WIDTH: u16 = 3;
/// A cell that is too narrow for its sum has a mark of this width.
const MARK_WIDTH: u16 = 2;

/// The places of a grid's cells.
pub(super) struct GridLayout {
    /// The cell in the top left corner.
    first_cell: Rect,
    /// The rows for the faces of the second die, and for a line below them if there is room.
    heading_height: u16,
    face_width: u16,
    has_sums: bool,
}

impl GridLayout {
    /// Centres the largest cells that fit in `area`. `None` if none do.
    pub(super) fn fit(grid: &ThrowGrid, area: Rect) -> Option<Self> {
        let sides = grid.sides.len() as u16;
        let text_width = grid.text_width() as u16;
        let margin = text_width + MARGIN_WIDTH;
        let heading_height = area.height.saturating_sub(sides).clamp(1, 2);
        let height = (area.height.checked_sub(heading_height)? / sides).min(MAX_CELL_HEIGHT);
        let widest = (2 * height).max(text_width + 2);
        let width = (area.width.checked_sub(margin)? / sides).min(widest);
        if height == 0 || width < MARK_WIDTH {
            return None;
        }
        let x = area.x + margin + (area.width - margin - width * sides) / 2;
        let y = area.y + heading_height + (area.height - heading_height - height * sides) / 2;
        Some(Self {
            first_cell: Rect::new(x, y, width, height),
            heading_height,
            face_width: text_width,
            has_sums: width > text_width,
        })
    }

    fn cell(&self, row: usize, column: usize) -> Rect {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.first_cell;
        Rect::new(
            x + width * column as u16,
            y + height * row as u16,
            width,
            height,
        )
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, grid: &ThrowGrid, lit: SumRange) {
        self.draw_faces(canvas, grid);
        let text_width = usize::from(self.face_width);
        for (row, first) in grid.sides.iter().enumerate() {
            for (column, second) in grid.sides.iter().enumerate() {
                let (cell, sum) = (self.cell(row, column), first + second);
                let text = match (self.has_sums, lit.contains(sum)) {
                    (true, _) => format!("{sum:>text_width$}"),
                    (false, true) => String::new(),
                    (false, false) => "·".to_owned(),
                };
                canvas.draw_centred(middle_row(cell), &text, Style::new());
                if lit.contains(sum) {
                    // The sum stands in the middle of what is lit.
                    let height = (cell.height - 1) | 1;
                    (canvas.buffer).set_style(Rect { height, ..cell }, canvas.theme.selected_row());
                }
                (canvas.geometry).add_click_target(cell, ClickTarget::outcome(sum));
            }
        }
    }

    /// Draws the faces of the first die beside the rows, and those of the second above the columns.
    fn draw_faces(&self, canvas: &mut Canvas<'_>, grid: &ThrowGrid) {
        let (face_style, muted) = (canvas.theme.series(0).bold(), canvas.theme.muted());
        let last = grid.sides.len() - 1;
        let cells = self.first_cell.union(self.cell(last, last));
        let margin = self.face_width + MARGIN_WIDTH;
        let left = Rect::new(cells.x - margin, cells.y, margin, cells.height);
        let top = Rect::new(
            left.x,
            cells.y - self.heading_height,
            margin + cells.width,
            self.heading_height,
        );
        let text_width = usize::from(self.face_width);

        let before_line = usize::from(margin - 1);
        canvas.draw_text(top, format!("{:>before_line$}│", "+ "), muted);
        let line = format!("{:─<before_line$}┼{}", "", "─".repeat(cells.width.into()));
        if self.heading_height > 1 {
            canvas.draw_text(row_at(top, 1), line, muted);
        }
        canvas.draw_in_each_row(left, &format!("{:before_line$}│", ""), muted);
        for (index, face) in grid.sides.iter().enumerate() {
            let text = format!("{face:>text_width$}");
            let cell = self.cell(index, index);
            (canvas.buffer).set_string(left.x + 1, middle_row(cell).y, &text, face_style);
            let heading = Rect::new(cell.x, top.y, cell.width, 1);
            if self.has_sums {
                canvas.draw_centred(heading, &text, face_style);
            } else if face.to_string().len() < MARK_WIDTH.into() {
                canvas.draw_centred(heading, &face.to_string(), face_style);
            }
        }
    }
}
