//! The layout of the chart: the heights of its bars and curves, and the cells that they fall in.
//!
//! A height is the base-10 logarithm of a chance, so it is not finite for an impossible sum.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::distribution::bounds::Bounds;
use crate::report::View;
use crate::report::chart::{Bins, ChanceAxis, MAX_SERIES};
use crate::report::normal::NormalFit;
use crate::tui::app::{App, MainState};
use crate::tui::jobs::Scene;

const MAX_BAR_WIDTH: f64 = 15.0;
/// Slots are made equally wide if they then still fill this fraction of the plot.
const MIN_FILLED_FRACTION: f64 = 0.85;
/// Keeps a product that should be a whole number from being rounded down.
const ROUNDING_TOLERANCE: f64 = 1e-6;

pub(super) struct Plot {
    /// The cells between the axes.
    pub(super) area: Rect,
    pub(super) bins: Bins,
    pub(super) scale: ChanceAxis,
    pub(super) bar_heights: Vec<f64>,
    /// In the order in which they are drawn.
    pub(super) curves: Vec<Curve>,
}

/// What is drawn over the bars, with a height at each of them.
pub(super) struct Curve {
    pub(super) kind: CurveKind,
    pub(super) heights: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CurveKind {
    PinnedRoll { roll_index: usize },
    Samples,
    NormalFit,
}

impl Plot {
    pub(super) fn fit(app: &App, scene: &Scene, area: Rect) -> Self {
        let main = &app.main;
        let live = &scene.live().distribution;
        let bins = fit_bins(main, scene, area.width.into());
        let bar_heights = bins.log10_chances(live, live, main.view);
        let mut curves = pinned_curves(scene, &bins, main.view);
        if let Some(samples) = &app.samples {
            let heights = bins.log10_chances(&samples.frequencies, live, main.view);
            curves.push(Curve {
                kind: CurveKind::Samples,
                heights,
            });
        }
        if main.shows_normal
            && let Some(normal) = scene.normal()
        {
            curves.push(normal_curve(normal, &bins, main.view));
        }
        let heights = heights_to_fit(&bar_heights, &curves);
        let scale = ChanceAxis::fit(
            heights.iter().copied(),
            area.height.into(),
            main.is_logarithmic,
        );
        Self {
            area,
            bins,
            scale,
            bar_heights,
            curves,
        }
    }

    pub(super) fn has_normal_curve(&self) -> bool {
        self.curves
            .iter()
            .any(|curve| curve.kind == CurveKind::NormalFit)
    }

    /// The width of a slot, which is a bar with its gap. If it is not a whole number, slots differ.
    pub(super) fn slot_width(&self) -> f64 {
        let exact = f64::from(self.area.width) / self.bins.len as f64;
        if exact >= 2.0 || exact.floor() / exact > MIN_FILLED_FRACTION {
            exact.floor()
        } else {
            exact
        }
    }

    /// The column at a distance of `slots` from the start of the first slot.
    pub(super) fn column_at(&self, slots: f64) -> u16 {
        let slot_width = self.slot_width();
        let unused_width = f64::from(self.area.width) - slot_width * self.bins.len as f64;
        let left_margin = (unused_width / 2.0).floor().max(0.0);
        let offset = (left_margin + slots * slot_width + ROUNDING_TOLERANCE) as u16;
        self.area.x + offset.min(self.area.width)
    }

    pub(super) fn slot_columns(&self, bar: usize) -> Range<u16> {
        self.column_at(bar as f64)..self.column_at(bar as f64 + 1.0)
    }

    /// The bar's slot without its gap.
    pub(super) fn bar_columns(&self, bar: usize) -> Range<u16> {
        let slot = self.slot_columns(bar);
        let slot_width = self.slot_width();
        if slot_width < 2.0 {
            return slot;
        }
        let proportional_gap = (slot_width / 6.0).round().max(1.0);
        let gap = proportional_gap.max(slot_width - MAX_BAR_WIDTH) as u16;
        slot.start + gap.div_ceil(2)..slot.end - gap / 2
    }

    /// The left one, if the bar has two.
    pub(super) fn middle_column(&self, bar: usize) -> u16 {
        let columns = self.bar_columns(bar);
        columns.start.midpoint(columns.end - 1)
    }

    /// The row of the screen that holds the top of a bar of `height`.
    pub(super) fn row_of(&self, height: f64) -> u16 {
        let rows_high = self.scale.height_in_rows(height).ceil() as u16;
        self.area.bottom() - rows_high.clamp(1, self.area.height)
    }
}

/// Bins for the rolls on the live roll's page. They include the selection, if one of them can.
fn fit_bins(main: &MainState, scene: &Scene, max_bars: usize) -> Bins {
    let answers = &scene.answers[scene.page(MAX_SERIES)];
    let selected = main.selection.outcome(scene);
    let is_possible = answers.iter().any(|answer| {
        let indices = answer.distribution.table().indices(Bounds::point(selected));
        !indices.is_empty()
    });
    Bins::fit(
        answers,
        max_bars,
        main.is_zoomed,
        is_possible.then_some(selected),
    )
}

fn pinned_curves(scene: &Scene, bins: &Bins, view: View) -> Vec<Curve> {
    let curve = |roll_index: usize| {
        let distribution = &scene.answers[roll_index].distribution;
        Curve {
            kind: CurveKind::PinnedRoll { roll_index },
            heights: bins.log10_chances(distribution, distribution, view),
        }
    };
    let page = scene.page(MAX_SERIES);
    page.filter(|&roll_index| roll_index != scene.roll_set.live_index)
        .map(curve)
        .collect()
}

fn normal_curve(normal: &NormalFit, bins: &Bins, view: View) -> Curve {
    // A bar of exact chances shows the mean over its sums.
    let log10_divisor = match view {
        View::Exactly => (bins.sums_per_bar as f64).log10(),
        View::AtLeast | View::AtMost => 0.0,
    };
    let height = |bar| normal.log10_within(bins.counted_sums(bar, view)) - log10_divisor;
    Curve {
        kind: CurveKind::NormalFit,
        heights: (0..bins.len).map(height).collect(),
    }
}

/// The heights that the scale must include. Of the normal curve that is only the peak, since its
/// tails would stretch a logarithmic scale.
fn heights_to_fit(bar_heights: &[f64], curves: &[Curve]) -> Vec<f64> {
    let mut heights = bar_heights.to_vec();
    for curve in curves {
        if curve.kind == CurveKind::NormalFit {
            heights.extend(curve.heights.iter().copied().reduce(f64::max));
        } else {
            heights.extend(&curve.heights);
        }
    }
    heights
}
