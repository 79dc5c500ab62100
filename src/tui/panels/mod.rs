//! The panels that can stand beside a chart of numbers. A new one is a file with a [`Panel`], and
//! an entry in [`PANELS`], from which its key, its help and its hint follow.

mod derivation;
mod die;
mod spread;
mod table;
mod throw_grid;
mod throw_list;

use std::any::Any;
use std::sync::Arc;

pub(super) use derivation::PANEL as DERIVATION;
pub(super) use die::{PANEL as DIE, click_face};
use ratatui::layout::Rect;
use ratatui::text::Line;
pub(super) use spread::PANEL as SPREAD;

use super::Direction;
use super::app::{App, Document, MainState, Update};
use super::jobs::NumberScene;
use super::keymap::Bindings;
use super::keymap::actions::MainAction;
use super::view::canvas::Canvas;
use crate::budget::Budget;
use crate::error::Result;
use crate::report::study::PanelPicture;

/// The panels that a key opens in place of the table, in the order of the help and the footer.
pub(super) const PANELS: &[&Panel] = &[&throw_list::PANEL, &DERIVATION, &DIE, &SPREAD];
const NEEDS_PLAIN_SUM: &str = "This is for a plain sum of dice, such as 3d6 or 3d{1..5, 6:3}";

pub(super) struct Panel {
    /// The one character that opens the panel.
    pub(super) key: &'static str,
    pub(super) help: &'static str,
    /// The footer's text while the panel can be opened, and its rank. High ranks are dropped first.
    pub(super) hint: (&'static str, u8),
    /// The hint that replaces `hint` while the panel is open.
    pub(super) hint_while_open: Option<(&'static str, u8)>,
    /// Adds the keys that work while the panel is shown. They take precedence over the usual ones.
    pub(super) add_keys: fn(&mut Bindings<MainAction>),
    /// Fails with the reason why the panel does not open for these rolls. An open panel stays open
    /// when the rolls change, so it must be able to draw any.
    pub(super) check: fn(&Document) -> Result<(), &'static str>,
    /// Work that is too slow for a frame. The scene's job does it while the panel is open, and
    /// [`NumberScene::panel_analysis`] returns the result.
    pub(super) analyse: Option<Analyse>,
    /// Whether the panel takes the place of the chart too.
    pub(super) has_whole_width: bool,
    pub(super) new_state: fn() -> Box<dyn PanelState>,
}

impl Panel {
    /// The panel as it is when it has just been opened.
    pub(super) fn opened(&'static self) -> ShownPanel {
        ShownPanel {
            opened: Some(self),
            state: (self.new_state)(),
        }
    }
}

/// What a panel's key does. A pair of keys has one action, and passes its direction.
pub(super) type PanelAction = fn(&mut MainState, &mut Document, Direction) -> Update;

pub(super) type Analyse = fn(&NumberScene, &Budget) -> Result<Option<PanelAnalysis>>;

/// A value of a type that only its panel knows.
pub(super) type PanelAnalysis = Arc<dyn Any + Send + Sync>;

/// The state of an open panel, and how it is drawn.
pub(super) trait PanelState {
    /// Draws the panel, with its border.
    fn draw(&self, canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect);

    /// A line for the details below the chart.
    fn detail_line(&self, _: &Canvas<'_>, _: &NumberScene, _width: usize) -> Option<Line<'static>> {
        None
    }

    /// What a saved picture has of the panel.
    fn picture(&self, _: &App, _: &NumberScene) -> Option<PanelPicture> {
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

    pub(super) fn has_whole_width(&self) -> bool {
        self.opened.is_some_and(|opened| opened.has_whole_width)
    }

    pub(super) fn is_table(&self) -> bool {
        self.opened.is_none()
    }
}

/// Accepts a live roll that is a sum of dice with the same faces, such as `3d6`.
fn check_plain_sum(document: &Document) -> Result<(), &'static str> {
    match &document.rolls().live().facts().dice {
        Some(dice) if dice.count > 0 => Ok(()),
        _ => Err(NEEDS_PLAIN_SUM),
    }
}
