//! The panels that can stand beside a chart of numbers. A new one is a file with a [`Panel`], and
//! an entry in [`PANELS`], from which its key, its help and its hint follow.

mod derivation;
mod table;
mod throw_list;

use std::any::Any;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::jobs::{NumberScene, RollSet};
use super::view::canvas::Canvas;
use crate::budget::Budget;
use crate::error::Result;

/// The panels that a key opens in place of the table, in the order of the help and the footer.
pub(super) const PANELS: &[&Panel] = &[&throw_list::PANEL, &derivation::PANEL];

pub(super) struct Panel {
    /// The one character that opens the panel.
    pub(super) key: &'static str,
    pub(super) help: &'static str,
    /// The footer's text while the panel can be opened, and its rank. High ranks are dropped first.
    pub(super) hint: (&'static str, u8),
    /// The hint that replaces `hint` while the panel is open.
    pub(super) hint_while_open: Option<(&'static str, u8)>,
    /// Fails with the reason why the panel does not open for these rolls. An open panel stays open
    /// when the rolls change, so it must be able to draw any.
    pub(super) check: fn(&RollSet) -> Result<(), &'static str>,
    /// Work that is too slow for a frame. The scene's job does it while the panel is open, and
    /// [`NumberScene::panel_analysis`] returns the result.
    pub(super) analyse: Option<Analyse>,
    pub(super) new_state: fn() -> Box<dyn PanelState>,
}

pub(super) type Analyse = fn(&NumberScene, &Budget) -> Result<Option<PanelAnalysis>>;

/// A value of a type that only its panel knows.
pub(super) type PanelAnalysis = Box<dyn Any + Send + Sync>;

/// The state of an open panel, and how it is drawn.
pub(super) trait PanelState: Send {
    /// Draws the panel, with its border.
    fn draw(&self, canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect);

    /// A line for the details below the chart.
    fn detail_line(&self, _: &Canvas<'_>, _: &NumberScene, _width: usize) -> Option<Line<'static>> {
        None
    }

    /// Handles the panel's key while the panel is open. Returns whether it stays open.
    fn press_again(&mut self) -> bool {
        false
    }

    /// Follows the scene and its selected outcome. Called after each input and each result.
    fn update(&mut self, _: &NumberScene, _selected: i64) {}

    /// Whether the wheel and the page keys call [`Self::scroll`], and leave the selection alone.
    fn scrolls(&self) -> bool {
        false
    }

    /// Scrolls down by `rows`, or up if that is negative. `height` rows are visible.
    fn scroll(&mut self, _rows: isize, _height: usize) {}
}

/// The panel that is shown. By default that is the table.
pub(super) struct ShownPanel {
    /// `None` for the table.
    pub(super) opened: Option<&'static Panel>,
    pub(super) state: Box<dyn PanelState>,
}

impl Default for ShownPanel {
    fn default() -> Self {
        Self {
            opened: None,
            state: Box::new(table::TablePanel),
        }
    }
}

impl ShownPanel {
    pub(super) fn is(&self, panel: &Panel) -> bool {
        self.opened.is_some_and(|opened| opened.key == panel.key)
    }

    pub(super) fn is_table(&self) -> bool {
        self.opened.is_none()
    }
}

/// Accepts a live roll that is a sum of like dice, such as `3d6`.
fn check_plain_sum(rolls: &RollSet) -> Result<(), &'static str> {
    match rolls.live().facts().like_dice {
        Some(dice) if dice.dice > 0 => Ok(()),
        _ => Err("The ways and the working are for a plain sum of like dice, such as 3d6"),
    }
}
