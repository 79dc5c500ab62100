//! Where the last frame put things. The view records it, so that clicks and paging can use it.

use ratatui::layout::{Position, Rect};

use super::{HelpPage, SweepCell};
use crate::report::View;
use crate::tui::Direction;
use crate::tui::jobs::SweepPoint;

/// The layout of the last frame. That may be of another mode, since keys arrive between frames.
#[derive(Default)]
pub(in crate::tui) struct Geometry {
    /// The clickable areas. Where they overlap, the first one counts.
    click_targets: Vec<(Rect, ClickTarget)>,
    /// The height of the list or the grid on the screen.
    pub(in crate::tui) visible_rows: usize,
    /// The width of the plot of numbers, if one was drawn. Strips do not count.
    pub(in crate::tui) plot_columns: Option<usize>,
    /// Whether the throws of two dice were drawn as a grid.
    pub(in crate::tui) has_throw_grid: bool,
    /// The number of targets in the sweep's grid.
    pub(in crate::tui) visible_columns: usize,
    /// The index of the roll in the top strip. It is 0 without strips.
    pub(in crate::tui) first_strip: usize,
    /// The difference between the values of neighbouring cells of a heat map: across, and up.
    pub(in crate::tui) cell_steps: [i64; 2],
    /// The area inside the border of the pane, if that is open.
    pub(in crate::tui) pane_text_area: Rect,
    /// The room for the text of the editor or the prompt, if one is open.
    pub(in crate::tui) line_area: Rect,
    /// The area that is left empty for a page to list the keys in.
    pub(in crate::tui) key_help_area: Option<Rect>,
    /// The rows of the help, or of a fraction, that did not fit.
    pub(in crate::tui) hidden_rows: usize,
}

impl Geometry {
    pub(in crate::tui) fn add_click_target(&mut self, area: Rect, target: ClickTarget) {
        self.click_targets.push((area, target));
    }

    /// How many rows a page up or down moves by.
    pub(super) fn rows_in_page(&self, direction: Direction) -> isize {
        direction.sign() * self.visible_rows.max(1) as isize
    }

    pub(super) fn click_target_at(&self, position: Position) -> Option<ClickTarget> {
        let mut targets = self.click_targets.iter();
        let (_, target) = targets.find(|(area, _)| area.contains(position))?;
        Some(*target)
    }
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum ClickTarget {
    /// An outcome, with its row on the screen if it is in the table.
    Outcome {
        outcome: i64,
        table_row: Option<usize>,
    },
    /// The heading of a column of the table.
    View(View),
    /// A strip, by the index of its roll.
    Roll(usize),
    /// An index into the names that are shown.
    Name(usize),
    /// A cell of a heat map, by the values of its two fields.
    Cell([i64; 2]),
    /// A face of the die that is being shaped, with the weight that a bar of this height has.
    Face {
        face: i64,
        weight: Option<u64>,
    },
    SweepCell(SweepCell),
    /// A cell in a sweep of all rolls.
    RollInSweep {
        value: i64,
        column: usize,
    },
    /// A cell in a map of two knobs.
    SweepPoint(SweepPoint),
    /// A row of a search's list.
    Setting(usize),
    /// A row of the help's examples, or of its gallery.
    HelpRow(usize),
    /// The name of one of the help's pages.
    HelpTab(HelpPage),
    /// One of the editor's offers.
    Offer(usize),
    /// The roll in the header of a page, where a click edits it.
    Text,
}

impl ClickTarget {
    /// An outcome that is drawn outside the table.
    pub(in crate::tui) fn outcome(outcome: i64) -> Self {
        Self::Outcome {
            outcome,
            table_row: None,
        }
    }
}
