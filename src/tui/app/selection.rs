//! The one sum that chart and table have selected.

use super::{App, Panel};
use crate::report::Sums;
use crate::report::rows::OutcomeRows;
use crate::tui::jobs::Scene;
use crate::tui::keymap::Action;

/// The table scrolls when the selection comes this near its edge.
const SCROLL_MARGIN: usize = 2;

#[derive(Default)]
pub(in crate::tui) struct Selection {
    /// The sum that the user chose, which is kept while it is impossible. Without one, the median.
    pub(in crate::tui) wish: Option<i64>,
    /// A random result is selected only as long as the dice that made it stay.
    pub(super) rolled: Option<i64>,
    /// The other end of the range.
    pub(in crate::tui) anchor: Option<i64>,
    /// Its row in the table's window; the middle one if none.
    pub(in crate::tui) row: Option<usize>,
}

impl Selection {
    pub(in crate::tui) fn sum(&self, scene: &Scene) -> i64 {
        let usual = if scene.live().is_true_or_false() {
            1
        } else {
            scene.live().median
        };
        OutcomeRows::of(&scene.answers).nearest(self.wish.unwrap_or(usual))
    }

    /// The wish, even while it is impossible; without one, the selected sum.
    pub(super) fn aim(&self, scene: &Scene) -> i64 {
        self.wish.unwrap_or_else(|| self.sum(scene))
    }

    pub(in crate::tui) fn range(&self, scene: &Scene) -> Option<Sums> {
        self.anchor
            .map(|anchor| Sums::between(anchor, self.aim(scene)))
    }

    pub(super) fn choose(&mut self, sum: i64, row: Option<usize>) {
        (self.wish, self.row, self.rolled) = (Some(sum), row, None);
    }

    pub(super) fn forget_rolled(&mut self) {
        if self
            .rolled
            .take()
            .is_some_and(|rolled| self.wish == Some(rolled))
            && self.anchor.is_none()
        {
            self.wish = None;
        }
    }
}

impl App {
    pub(super) fn browse(&mut self, action: Action) {
        let Some(scene) = &self.scene else { return };
        let (rows, sum, height) = (
            OutcomeRows::of(&scene.answers),
            self.selection.sum(scene),
            self.geometry.rows.max(1),
        );
        match action {
            Action::Row(direction) => {
                let window = rows.window(sum, self.selection.row.unwrap_or(height / 2), height);
                let row = window
                    .iter()
                    .position(|&shown| shown == sum)
                    .unwrap_or(0)
                    .saturating_add_signed(direction);
                let (margin, moved) = (
                    SCROLL_MARGIN.min((height - 1) / 2),
                    rows.moved(sum, direction),
                );
                self.selection
                    .choose(moved, Some(row.clamp(margin, height - 1 - margin)));
                if moved == sum {
                    self.say(format!(
                        "{sum} is the {} sum in the table",
                        if direction < 0 { "first" } else { "last" }
                    ));
                }
            }
            Action::Page(direction) => self.scroll(direction * height as isize),
            Action::Far(direction) => self.selection.choose(
                rows.nearest(if direction < 0 { i64::MIN } else { i64::MAX }),
                None,
            ),
            Action::Range if self.selection.anchor.take().is_some() => {}
            Action::Range => {
                (self.selection.anchor, self.selection.wish) = (Some(sum), Some(sum));
                self.say("Move the selection (j k < > g) to stretch the range; Space clears it");
            }
            _ => {
                (self.selection.wish, self.selection.row) = (None, None);
                self.say("The selection follows the median");
            }
        }
    }

    /// Moves the list beside the chart by so many rows.
    pub(super) fn scroll(&mut self, rows: isize) {
        match (&mut self.panel, &self.scene) {
            (Panel::Ways(listing), _) => listing.scroll(rows, self.geometry.rows),
            (_, Some(scene)) => {
                self.selection.wish =
                    Some(OutcomeRows::of(&scene.answers).moved(self.selection.sum(scene), rows))
            }
            _ => {}
        }
    }

    pub(super) fn follow_selection(&mut self) {
        if let (Panel::Ways(listing), Some(scene)) = (&mut self.panel, &self.scene) {
            listing.follow(scene.like_dice(), self.selection.sum(scene));
        }
    }
}
