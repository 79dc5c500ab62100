//! The table of outcomes, which is shown while no other panel is open. It has no key. Below it stands
//! the mean of any throws.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::PanelState;
use crate::report::study::RunningMean;
use crate::tui::jobs::NumberScene;
use crate::tui::view::canvas::Canvas;
use crate::tui::view::{running_mean, table};

/// The least heights of the table and of the plot of the mean below it, with their borders.
const MIN_TABLE_HEIGHT: u16 = 5;
const MIN_PLOT_HEIGHT: u16 = 6;

pub(super) struct TablePanel;

impl PanelState for TablePanel {
    fn draw(&self, canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
        let has_room = area.height >= MIN_TABLE_HEIGHT + MIN_PLOT_HEIGHT;
        let tally = canvas.app.tally().filter(|_| has_room);
        let Some(plot) = tally.and_then(|tally| RunningMean::new(tally, scene.live())) else {
            return table::draw(canvas, scene, area);
        };
        // The plot has an odd number of rows, a row of labels, and its border.
        let plot_height = (area.height + 1) / 4 * 2;
        let [table_area, plot_area] = Layout::vertical([Fill(1), Length(plot_height)]).areas(area);
        table::draw(canvas, scene, table_area);
        running_mean::draw(canvas, &plot, plot_area);
    }
}
