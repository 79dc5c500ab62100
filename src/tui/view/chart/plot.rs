//! The layout of the chart: the heights of its bars and curves, and the scale that they share.
//!
//! A height is the base-10 logarithm of a chance, so it is not finite for an impossible sum.

use ratatui::layout::Rect;

use super::Slots;
use crate::report::View;
use crate::report::chart::{Bins, ChanceAxis, Extent, height_below_outliers, highest_at_each_bar};
use crate::report::normal::NormalFit;
use crate::report::rows::OutcomeRows;
use crate::tui::app::App;
use crate::tui::jobs::NumberScene;

/// The rows above the scale in which a bar that is cut off breaks, and has its tip.
pub(super) const CUT_ROWS: u16 = 2;
/// The row above the scale in which its top label stands.
const LABEL_ROWS: u16 = 1;
/// A column for the bar, and one for the gap.
const MIN_WIDTH_FOR_GAPS: u16 = 2;
const PEAK_SAMPLES_PER_BAR: usize = 4;
/// A lower plot has no room to cut bars off.
const MIN_HEIGHT_TO_CUT: u16 = 5;

pub(super) struct Plot {
    /// The cells between the axes.
    pub(super) area: Rect,
    pub(super) slots: Slots,
    pub(super) scale: ChanceAxis,
    pub(super) bar_heights: Vec<f64>,
    /// In the order in which they are drawn.
    pub(super) curves: Vec<Curve>,
    /// It is drawn over them.
    pub(super) normal: Option<NormalFit>,
    /// Whether the scale leaves out outliers, and ends [`CUT_ROWS`] below the top.
    has_room_for_cuts: bool,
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
}

impl Curve {
    fn pinned_heights(&self) -> Option<&[f64]> {
        matches!(self.kind, CurveKind::PinnedRoll { .. }).then_some(&self.heights)
    }
}

impl Plot {
    pub(super) fn fit(app: &App, scene: &NumberScene, area: Rect) -> Self {
        let main = &app.main;
        let answers = scene.compared_answers();
        let selected = main.selection.outcome(scene);
        let is_selection_possible = OutcomeRows::of(answers).contains(selected);
        let bins = Bins::fit(
            Extent::of(answers).with_middle_of(scene.live()),
            (area.width / min_slot_width(app)).into(),
            main.is_zoomed,
            is_selection_possible.then_some(selected),
        );
        let live = &scene.live().distribution;
        let bar_heights = bins.log10_chances(live, live, main.view);
        let curves = curves(app, scene, &bins);

        let may_cut = main.is_zoomed
            && main.view == View::Exactly
            && !main.is_logarithmic
            && area.height >= MIN_HEIGHT_TO_CUT;
        let pinned_heights = curves.iter().filter_map(Curve::pinned_heights);
        let highest_rolls = highest_at_each_bar(pinned_heights.chain([&bar_heights[..]]));
        let cut_height = height_below_outliers(&highest_rolls).filter(|_| may_cut);
        let is_shown = |bar: usize| cut_height.is_none_or(|cut| highest_rolls[bar] <= cut);
        let shown_bars = Vec::from_iter((0..bins.len).filter(|&bar| is_shown(bar)));
        let mut heights = Vec::from_iter(shown_bars.iter().map(|&bar| bar_heights[bar]));
        for curve in &curves {
            heights.extend(shown_bars.iter().map(|&bar| curve.heights[bar]));
        }
        let normal = scene.normal().filter(|_| main.shows_normal);
        heights.extend(normal.map(|normal| normal_peak(normal, &bins, main.view)));
        let rows_above = if cut_height.is_some() {
            CUT_ROWS
        } else {
            LABEL_ROWS
        };
        let rows = area.height.saturating_sub(rows_above);
        Self {
            area,
            slots: Slots::new(bins, area, MIN_WIDTH_FOR_GAPS),
            scale: ChanceAxis::fit(heights.iter().copied(), rows.into(), main.is_logarithmic),
            bar_heights,
            curves,
            normal: normal.cloned(),
            has_room_for_cuts: cut_height.is_some(),
        }
    }

    /// The bars at which some roll is cut off, ascending.
    pub(super) fn cut_bars(&self) -> Vec<usize> {
        let is_cut_at = |&bar: &usize| {
            let mut pinned = self.curves.iter().filter_map(Curve::pinned_heights);
            self.is_cut(self.bar_heights[bar]) || pinned.any(|heights| self.is_cut(heights[bar]))
        };
        (0..self.slots.bins.len).filter(is_cut_at).collect()
    }

    pub(super) fn is_cut(&self, height: f64) -> bool {
        let scale_rows = f64::from(self.area.height.saturating_sub(CUT_ROWS));
        self.has_room_for_cuts && self.scale.height_in_rows(height) > scale_rows + 1e-6
    }

    /// The area of the bars and lines, without the row for the figures of those that are cut off.
    pub(super) fn area_below_figures(&self) -> Rect {
        let figure_rows = u16::from(self.has_room_for_cuts);
        Rect {
            y: self.area.y + figure_rows,
            height: self.area.height - figure_rows,
            ..self.area
        }
    }
}

/// A line that runs along the tops of the bars can be seen only if there are gaps between them.
pub(in crate::tui::view) fn min_slot_width(app: &App) -> u16 {
    if app.main.shows_normal || app.samples.is_some() {
        MIN_WIDTH_FOR_GAPS
    } else {
        1
    }
}

fn curves(app: &App, scene: &NumberScene, bins: &Bins) -> Vec<Curve> {
    let view = app.main.view;
    let mut curves = Vec::new();
    for roll_index in scene.compared() {
        if roll_index != scene.peers.live_index {
            let distribution = &scene.answers[roll_index].distribution;
            curves.push(Curve {
                kind: CurveKind::PinnedRoll { roll_index },
                heights: bins.log10_chances(distribution, distribution, view),
            });
        }
    }
    if let Some(samples) = &app.samples {
        curves.push(Curve {
            kind: CurveKind::Samples,
            heights: bins.log10_chances(&samples.frequencies, &scene.live().distribution, view),
        });
    }
    curves
}

/// The height that a bar would have under the normal curve, at any distance from the first bar.
pub(super) fn normal_height(normal: &NormalFit, bins: &Bins, view: View, bars: f64) -> f64 {
    // A bar of exact chances shows the mean over its sums.
    let log10_divisor = match view {
        View::Exactly => (bins.sums_per_bar as f64).log10(),
        View::AtLeast | View::AtMost => 0.0,
    };
    let shift = bars * bins.width() as f64;
    normal.log10_within_shifted(bins.counted_sums(0, view), shift) - log10_divisor
}

/// The normal curve's peak, which may lie between two bars. The scale includes only that, since
/// the tails would stretch a logarithmic one.
fn normal_peak(normal: &NormalFit, bins: &Bins, view: View) -> f64 {
    let places = (0..bins.len * PEAK_SAMPLES_PER_BAR)
        .map(|index| index as f64 / PEAK_SAMPLES_PER_BAR as f64);
    let heights = places.map(|bars| normal_height(normal, bins, view, bars));
    heights.fold(f64::NEG_INFINITY, f64::max)
}
