//! The layout of the chart: the heights of its bars and curves, and the scale that they share.
//!
//! A height is the base-10 logarithm of a chance, so it is not finite for an impossible sum.

use ratatui::layout::Rect;

use super::BarSlots;
use super::vertical_scale::ScaleContents;
use super::want::wanted_heights;
use crate::report::chart::{ChanceAxis, Extent};
use crate::report::normal::NormalCurve;
use crate::report::study::Tally;
use crate::tui::app::App;
use crate::tui::jobs::NumberScene;
use crate::tui::view::canvas::with_rows;

/// A column for the bar, and one for the gap.
const MIN_WIDTH_FOR_GAPS: u16 = 2;

/// The chart of one frame, laid out and ready to draw.
pub(super) struct BarPlot {
    /// The cells between the axes.
    pub(super) area: Rect,
    pub(super) slots: BarSlots,
    pub(super) scale: ChanceAxis,
    pub(super) bar_heights: Vec<f64>,
    /// The share of the throws at each bar. Empty if there are none.
    pub(super) tally_heights: Vec<f64>,
    /// The heights that the live roll's `want` asks for. Empty if it has none.
    pub(super) wanted_heights: Vec<f64>,
    /// The pinned rolls, in drawing order.
    pub(super) curves: Vec<Curve>,
    /// The normal curve, which is drawn over the other curves.
    pub(super) normal: Option<NormalCurve>,
    /// The height in rows above which bars and curves are cut off. `None` if no roll reaches it.
    cut_above: Option<f64>,
}

/// The line of a pinned roll, with a height at each bar.
pub(super) struct Curve {
    pub(super) roll_index: usize,
    pub(super) heights: Vec<f64>,
}

impl BarPlot {
    /// Lays the chart out in `area`. While the axes are held, the scale is that of the held rolls.
    pub(super) fn fit(app: &App, scene: &NumberScene, other: Option<Extent>, area: Rect) -> Self {
        let main = &app.main;
        let closeness = app
            .scene
            .as_ref()
            .and_then(|it| it.closeness_of_peer(scene.peers.live_index));
        let wanted_extent =
            closeness.and_then(|it| Some(Extent::of_table(it.curve.as_ref()?.table())));
        let other = other.into_iter().chain(wanted_extent).reduce(Extent::union);
        let sum_scale = main
            .zoom
            .sum_scale(scene.chart_extent(other), area.width.into());
        let bins = &sum_scale.bins;
        let answers = scene.compared_answers();
        let roll_heights = bins.heights_of(answers, main.view);
        let tally_heights = app.tally().map_or(Vec::new(), |tally| {
            bins.log10_shares(&tally.frequencies, &scene.live().distribution, main.view)
        });
        let wanted_heights = closeness.map_or(Vec::new(), |it| {
            wanted_heights(it, scene.live(), bins, main.view)
        });
        let fit_normal = || NormalCurve::fitted_to(scene.live());
        let normal = main.shows_normal.then(fit_normal).flatten();

        let held = main.zoom.held_rolls();
        let held_heights = held.map(|held| bins.heights_of(held, main.view));
        let contents = match held.zip(held_heights.as_ref()) {
            Some((answers, heights)) => ScaleContents::of_rolls(answers, heights),
            None => ScaleContents {
                live_index: Some(scene.peers.live_index - scene.compared().start),
                throws: app.tally().map(Tally::count),
                normal_peak: normal.as_ref().map(|normal| normal.peak(bins)),
                wanted_peak: wanted_heights.iter().copied().reduce(f64::max),
                ..ScaleContents::of_rolls(answers, &roll_heights)
            },
        };
        let (scale, cut_above) = contents.fit_scale(main, area.height);
        let is_too_high = |&height: &f64| scale.height_in_rows(height) > cut_above;
        let has_cuts = roll_heights.iter().flatten().any(is_too_high);

        let mut bar_heights = Vec::new();
        let mut curves = Vec::new();
        for (roll_index, heights) in scene.compared().zip(roll_heights) {
            if roll_index == scene.peers.live_index {
                bar_heights = heights;
            } else {
                curves.push(Curve {
                    roll_index,
                    heights,
                });
            }
        }
        Self {
            area,
            slots: BarSlots::new(sum_scale, area, MIN_WIDTH_FOR_GAPS),
            scale,
            bar_heights,
            tally_heights,
            wanted_heights,
            curves,
            normal,
            cut_above: has_cuts.then_some(cut_above),
        }
    }

    /// The indices of the bars at which some roll is cut off, ascending.
    pub(super) fn cut_bars(&self) -> Vec<usize> {
        let is_cut_at = |&bar: &usize| {
            let mut pinned = self.curves.iter().map(|curve| &curve.heights);
            self.is_cut(self.bar_heights[bar]) || pinned.any(|heights| self.is_cut(heights[bar]))
        };
        (0..self.slots.bins.len).filter(is_cut_at).collect()
    }

    /// Whether a bar or a curve of this `height` is too high for the chart, and so is cut off.
    pub(super) fn is_cut(&self, height: f64) -> bool {
        self.cut_above
            .is_some_and(|rows| self.scale.height_in_rows(height) > rows)
    }

    /// The area of the bars and curves: all but the top row, if that shows the chances of cut bars.
    pub(super) fn area_below_figures(&self) -> Rect {
        let figure_rows = u16::from(self.cut_above.is_some());
        with_rows(
            self.area,
            self.area.y + figure_rows,
            self.area.height - figure_rows,
        )
    }
}
