//! Which strips are in view, and their rows.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::tui::jobs::Scene;
use crate::tui::view::canvas::{Canvas, row_at};

pub(super) struct List {
    pub(super) rolls: Range<usize>,
    /// They fill it exactly.
    pub(super) area: Rect,
    strip_height: u16,
}

impl List {
    /// It scrolls from where it was, just enough to show the live roll.
    pub(super) fn fit(
        canvas: &Canvas<'_>,
        scene: &Scene,
        area: Rect,
        max_strip_height: usize,
    ) -> Self {
        let count = scene.answers.len().min(area.height.into());
        let live_index = scene.roll_set.live_index;
        let first = canvas.app.first_strip().min(scene.answers.len() - count);
        let first = first.clamp((live_index + 1).saturating_sub(count), live_index);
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
        Rect {
            y: self.area.y + position as u16 * self.strip_height,
            height: self.strip_height,
            ..area
        }
    }

    /// The row on which a strip stands, and its texts too.
    pub(super) fn text_area(&self, position: usize, area: Rect) -> Rect {
        let strip_area = self.strip_area(position, area);
        row_at(strip_area, usize::from(self.strip_height) - 1)
    }

    /// Such as `13–24 of 50`, unless all are in view.
    pub(super) fn describe(&self, scene: &Scene) -> Option<String> {
        let Range { start, end } = self.rolls;
        let count = scene.answers.len();
        (self.rolls.len() < count).then(|| format!("{}–{end} of {count}", start + 1))
    }
}
