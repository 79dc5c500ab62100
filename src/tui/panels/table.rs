//! The table of outcomes, which is shown while no other panel is open. It has no key.

use ratatui::layout::Rect;

use super::PanelState;
use crate::tui::jobs::NumberScene;
use crate::tui::view::canvas::Canvas;
use crate::tui::view::table;

pub(super) struct TablePanel;

impl PanelState for TablePanel {
    fn draw(&self, canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
        table::draw(canvas, scene, area);
    }
}
