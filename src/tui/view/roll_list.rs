//! A list with a strip or a stacked bar for each roll: which rolls are in view, and their rows.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, row_at, with_columns, with_rows};
use super::text;
use crate::tui::app::ClickTarget;
use crate::tui::jobs::Peers;
use crate::tui::theme::Theme;

/// The pointer at the live roll, with a space.
const POINTER_WIDTH: usize = 2;
const MIN_NAME_WIDTH: usize = 6;

pub(super) struct RollList {
    /// The rolls in view, as indices among the peers.
    pub(super) rolls: Range<usize>,
    /// The area that their strips fill exactly.
    pub(super) area: Rect,
    strip_height: u16,
}

impl RollList {
    /// Lays the list out in `area`, which must have a row. It scrolls only to show the live roll.
    pub(super) fn fit(
        canvas: &mut Canvas<'_>,
        peers: &Peers,
        area: Rect,
        max_strip_height: usize,
    ) -> Self {
        let count = peers.len().min(area.height.into());
        let first = canvas.app.geometry.first_strip.min(peers.len() - count);
        let live = peers.live_index;
        let first = first.clamp((live + 1).saturating_sub(count), live);
        canvas.geometry.first_strip = first;
        canvas.geometry.visible_rows = count;
        let strip_height = (usize::from(area.height) / count).min(max_strip_height) as u16;
        Self {
            rolls: first..first + count,
            area: Rect {
                height: strip_height * count as u16,
                ..area
            },
            strip_height,
        }
    }

    /// The rows of one strip, in the columns of `area`.
    pub(super) fn strip_area(&self, position: usize, area: Rect) -> Rect {
        let y = self.area.y + position as u16 * self.strip_height;
        with_rows(area, y, self.strip_height)
    }

    /// The bottom row of a strip, where its name and figures go, in the columns of `area`.
    pub(super) fn text_area(&self, position: usize, area: Rect) -> Rect {
        let strip_area = self.strip_area(position, area);
        row_at(strip_area, usize::from(self.strip_height) - 1)
    }

    /// Says which rolls are in view, as `13–24 of 50`. `None` if all are.
    pub(super) fn describe(&self, peers: &Peers) -> Option<String> {
        text::describe_page(&self.rolls, peers.len())
    }

    /// Draws the rolls' names, and returns the area that is left beside them.
    pub(super) fn draw_names(
        &self,
        canvas: &mut Canvas<'_>,
        peers: &Peers,
        style_of: fn(Theme, usize) -> Style,
    ) -> Rect {
        let max_width = (usize::from(self.area.width) / 4).max(MIN_NAME_WIDTH);
        let names = peers.names.fit(self.rolls.clone(), max_width);
        for (position, (index, name)) in self.rolls.clone().zip(&names).enumerate() {
            let style = style_of(canvas.theme, index);
            let line = if index == peers.live_index {
                Line::from(vec!["▶ ".into(), Span::styled(name, style.bold())])
            } else {
                Line::from(vec!["  ".into(), Span::styled(name, style)])
            };
            canvas.draw_line(self.text_area(position, self.area), line);
            let target = ClickTarget::Roll(peers.roll_indices[index]);
            canvas
                .geometry
                .add_click_target(self.strip_area(position, self.area), target);
        }
        let used = ((POINTER_WIDTH + text::max_width(&names) + 1) as u16).min(self.area.width);
        with_columns(self.area, self.area.x + used, self.area.width - used)
    }
}
