//! The table of several rolls of names: a row for each name, and a column for each roll.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::visible_names;
use crate::report::{glyphs, numbers};
use crate::tui::app::ClickTarget;
use crate::tui::jobs::{NameScene, page_within};
use crate::tui::view::canvas::{Canvas, row_at};
use crate::tui::view::text;

/// The least width of a roll's column, with the gap before it.
const MIN_COLUMN_WIDTH: usize = 12;
const MAX_COLUMN_WIDTH: usize = 22;
const COLUMN_GAP: usize = 2;
/// The pointer with its space, and a space at the right.
const DECORATION_WIDTH: usize = 3;

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &NameScene, panel_area: Rect) {
    let inner = canvas.draw_border(panel_area, "");
    let width = usize::from(inner.width);
    let selected = canvas.app.main.name_selection.index(scene);
    let range = canvas.app.main.name_selection.indices(scene);
    let visible = visible_names(scene, selected, usize::from(inner.height).saturating_sub(1));
    canvas.geometry.visible_rows = visible.len();
    let names = scene.labels.fit(visible.clone(), width / 3);
    let name_width = text::max_width(&names);

    let peers = &scene.peers;
    let room = width.saturating_sub(DECORATION_WIDTH + name_width);
    let page = page_within(0..peers.len(), peers.live_index, room / MIN_COLUMN_WIDTH);
    let column_width = (room / page.len()).clamp(MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH);

    let mut headings = Line::from(" ".repeat(2 + name_width));
    let roll_names = peers.names.fitted(column_width - COLUMN_GAP);
    for index in page.clone() {
        let style = if index == peers.live_index {
            Style::new().bold()
        } else {
            canvas.theme.muted()
        };
        let heading = glyphs::right_aligned(&roll_names[index], column_width);
        headings.push_span(Span::styled(heading, style));
    }
    canvas.draw_line(inner, headings);

    for (position, index) in visible.clone().enumerate() {
        let pointer = if index == selected { "▶" } else { " " };
        let style = text::style_if(range.contains(&index), Style::new().bold().reversed());
        let mut row = format!("{pointer} {}", glyphs::padded(&names[position], name_width));
        for answer in &scene.answers[page.clone()] {
            let percent = numbers::percent(&answer.chance(&scene.list.names()[index]));
            row += &glyphs::right_aligned(&percent, column_width);
        }
        let row_area = row_at(inner, position + 1);
        canvas.draw_line(row_area, Line::styled(row + " ", style));
        canvas
            .geometry
            .add_click_target(row_area, ClickTarget::Name(index));
    }

    let rows =
        text::describe_page(&visible, scene.list.names().len()).map(|page| format!("names {page}"));
    let columns = text::describe_page(&page, peers.len()).map(|page| format!("rolls {page}"));
    let footnote = Vec::from_iter(rows.into_iter().chain(columns)).join(" · ");
    canvas.draw_footnote(panel_area, &footnote);
}
