//! Maps bars and sums to screen columns. All bars are equally wide; what is left over is a margin.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::report::chart::{Bins, SumScale};

const MAX_BAR_WIDTH: u16 = 15;
const MIN_WIDE_SLOT: u16 = 3;
/// A gap takes about one column in this many.
const COLUMNS_PER_GAP: f64 = 6.0;

/// The columns of a row of bars. A slot is one bar with its gap.
#[derive(Clone, Copy)]
pub(in crate::tui::view) struct BarSlots {
    pub(in crate::tui::view) bins: Bins,
    /// The screen column at which the first slot starts.
    start: u16,
    pub(super) width: u16,
    gap: u16,
}

impl BarSlots {
    /// Centres the slots in `area`, for which `scale` was fitted. Narrow slots have no gaps.
    pub(in crate::tui::view) fn new(scale: SumScale, area: Rect, min_width_for_gaps: u16) -> Self {
        let bins = scale.bins;
        let width = scale.columns_per_bar as u16;
        let proportional_gap = (f64::from(width) / COLUMNS_PER_GAP).round().max(1.0) as u16;
        let gap = if width >= min_width_for_gaps {
            proportional_gap.max(width.saturating_sub(MAX_BAR_WIDTH))
        } else {
            0
        };
        Self {
            bins,
            start: area.x + (area.width - width * bins.len as u16) / 2,
            width,
            gap,
        }
    }

    pub(super) fn has_gaps(&self) -> bool {
        self.gap > 0
    }

    pub(in crate::tui::view) fn slot_columns(&self, bar: usize) -> Range<u16> {
        let start = self.start + bar as u16 * self.width;
        start..start + self.width
    }

    /// The bar's slot without its gap.
    pub(in crate::tui::view) fn bar_columns(&self, bar: usize) -> Range<u16> {
        let slot = self.slot_columns(bar);
        slot.start + self.gap.div_ceil(2)..slot.end - self.gap / 2
    }

    /// Whether slots are wide enough for a curve to have a mark at each bar.
    pub(super) fn is_wide(&self) -> bool {
        self.width >= MIN_WIDE_SLOT
    }

    /// The bar's middle column: the left one, if its width is even.
    pub(super) fn middle_column(&self, bar: usize) -> u16 {
        let columns = self.bar_columns(bar);
        columns.start.midpoint(columns.end - 1)
    }

    /// The screen column of the tick for `sum`.
    pub(super) fn column_of(&self, sum: i64) -> u16 {
        match self.bins.bar_of(sum) {
            Some(bar) if self.bins.has_single_sums() => self.middle_column(bar),
            _ => self.start + (self.bins.position(sum) * f64::from(self.width)) as u16,
        }
    }

    /// The distance, in bars, from the middle of the first bar to the fractional column `x`.
    pub(super) fn bars_from_first(&self, x: f64) -> f64 {
        (x - self.middle_of_first_bar()) / f64::from(self.width)
    }

    /// The fractional screen column of the number `value + distance`.
    pub(super) fn x_of(&self, value: i64, distance: f64) -> f64 {
        let bars_from_first = self.bins.position(value) - 0.5;
        self.middle_of_first_bar()
            + bars_from_first * f64::from(self.width)
            + self.columns_in(distance)
    }

    /// The width in columns of `length` sums on the axis.
    pub(super) fn columns_in(&self, length: f64) -> f64 {
        length / self.bins.width() * f64::from(self.width)
    }

    fn middle_of_first_bar(&self) -> f64 {
        let first = self.bar_columns(0);
        f64::from(first.start).midpoint(f64::from(first.end))
    }
}
