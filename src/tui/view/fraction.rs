//! The page with the selected chance as a whole fraction.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::canvas::{Canvas, inside_margin};
use super::text;
use crate::tui::app::FractionPage;

pub(super) fn draw(canvas: &mut Canvas<'_>, page: &FractionPage, panel: Rect) {
    let title = text::title(format!("The exact chance of {}", page.subject));
    let area = inside_margin(canvas.draw_border(panel, title));
    canvas.draw_footnote(panel, canvas.app.host_words().fraction_copied);

    let width = usize::from(area.width);
    // A long fraction has its stroke on a row of its own, where it can be found.
    let parts = match page.fraction.split_once('/') {
        Some((top, bottom)) if page.fraction.len() > width => vec![top, "/", bottom],
        Some(_) | None => vec![page.fraction.as_str()],
    };
    let rows = parts.iter().flat_map(|part| part.as_bytes().chunks(width));
    let hidden_rows = rows.clone().count().saturating_sub(area.height.into());
    canvas.geometry.hidden_rows = hidden_rows;
    canvas.geometry.visible_rows = area.height.into();
    let visible_rows = rows.skip(page.rows_above.min(hidden_rows));
    let lines = visible_rows.map(|digits| Line::from(String::from_utf8_lossy(digits)));
    canvas.draw_lines(area, lines);
}
