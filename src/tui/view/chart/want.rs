//! The marks of the live roll's wanted odds: one over each bar, or on the axis for a mean and a spread.

use ratatui::style::Style;

use super::Canvas;
use super::plot::BarPlot;
use crate::report::Answer;
use crate::report::View;
use crate::report::chart::Bins;
use crate::report::want::WANT_MARK;
use crate::sheet::Closeness;
use crate::tui::jobs::NumberScene;

/// The height that each bar would have if `live` met its `want`. It is not finite where that says
/// nothing.
pub(super) fn wanted_heights(
    closeness: &Closeness,
    live: &Answer,
    bins: &Bins,
    view: View,
) -> Vec<f64> {
    if let Some(curve) = &closeness.curve {
        return bins.log10_chances(curve, view);
    }
    let height = |bar| {
        let sums = bins.sums(bar);
        let (counted, outcome_count) = match view {
            // A bar of several sums is as high as their average.
            View::Exactly => (sums, live.distribution.table().indices(sums).len().max(1)),
            View::AtLeast => (view.sums(sums.low).bounds(), 1),
            View::AtMost => (view.sums(sums.high).bounds(), 1),
        };
        let chance = closeness.wanted_chance(counted, &live.distribution);
        (chance.unwrap_or(0.0) / outcome_count as f64).log10()
    };
    (0..bins.len).map(height).collect()
}

impl BarPlot {
    pub(super) fn draw_want(&self, canvas: &mut Canvas<'_>, scene: &NumberScene) {
        for (bar, &height) in self.wanted_heights.iter().enumerate() {
            if height.is_finite() {
                self.draw_mark(canvas, bar, height, WANT_MARK);
            }
        }

        let closeness = canvas.closeness_of_peer(scene.peers.live_index);
        let [mean, deviation] = closeness.map_or([None; 2], Closeness::wanted_moments);
        let live = scene.live();
        let centre = mean.map_or(live.mean_above_median(), |mean| mean - live.median as f64);
        let arms = deviation
            .into_iter()
            .flat_map(|it| [centre - it, centre + it]);
        for above_median in mean.map(|_| centre).into_iter().chain(arms) {
            let x = self.slots.x_of(live.median, above_median);
            if (f64::from(self.area.left())..f64::from(self.area.right())).contains(&x) {
                canvas
                    .buffer
                    .set_string(x as u16, self.area.bottom(), WANT_MARK, Style::reset());
            }
        }
    }
}
