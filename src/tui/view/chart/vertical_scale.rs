//! The vertical scale of the chart. The highest bar keeps its height while an arrow is held.

use std::sync::Arc;

use crate::count;
use crate::report::chart::{ChanceAxis, highest_at_each_bar, highest_whole_bar};
use crate::report::{Answer, View};
use crate::tui::app::MainState;

/// The rows above the scale in which a bar that is cut off breaks, and has its tip.
pub(super) const CUT_ROWS: u16 = 2;
/// The row above the scale in which its top label stands.
const LABEL_ROWS: u16 = 1;
/// The plot is this many times as high as the highest bar, which leaves room for the normal curve
/// over a bell.
const HEADROOM: f64 = 1.08;
/// A pinned roll is cut off at this many times the live roll's height, so that it cannot flatten
/// the roll that the arrows change.
const MAX_RATIO_TO_LIVE_ROLL: f64 = 2.5;
/// Heights that differ by less count as equal.
const ROUNDING_ERROR: f64 = 1e-6;
/// A lower plot has no room to cut bars off.
const MIN_HEIGHT_TO_CUT: u16 = 5;
/// A lower plot cannot spare a row for the line that `n` adds below it.
const MIN_HEIGHT_TO_SPARE_A_ROW: u16 = 9;

/// What the scale must hold. Heights are base-10 logarithms of chances.
pub(super) struct Contents<'a> {
    pub(super) answers: &'a [Arc<Answer>],
    /// For each roll, the height of each bar.
    pub(super) heights: &'a [Vec<f64>],
    /// The index of the live roll, if it is among the `answers`.
    pub(super) live_index: Option<usize>,
    /// The heights of the tally of samples. It is empty if there is none.
    pub(super) samples: &'a [f64],
    pub(super) normal_peak: Option<f64>,
}

impl<'a> Contents<'a> {
    pub(super) fn of_rolls(answers: &'a [Arc<Answer>], heights: &'a [Vec<f64>]) -> Self {
        Self {
            answers,
            heights,
            live_index: None,
            samples: &[],
            normal_peak: None,
        }
    }

    /// The scale of a plot of `height` rows, and the number of rows above which a bar is cut off.
    pub(super) fn fit_scale(&self, main: &MainState, height: u16) -> (ChanceAxis, f64) {
        // The line that `n` adds takes a row that the bars left free, so they keep their heights.
        let spares_a_row = !main.shows_normal && height >= MIN_HEIGHT_TO_SPARE_A_ROW;
        let rows = height - u16::from(spares_a_row);
        let rows_below_label = usize::from(rows.saturating_sub(LABEL_ROWS));
        let may_cut = main.zoom.leaves_out_tails() && height >= MIN_HEIGHT_TO_CUT;
        let with_cut = |scale: ChanceAxis, scale_rows: usize| {
            let whole_rows = usize::from(height.saturating_sub(CUT_ROWS)).max(scale_rows);
            let cut_above = if may_cut {
                whole_rows as f64 + ROUNDING_ERROR
            } else {
                f64::INFINITY
            };
            (scale, cut_above)
        };
        if main.is_logarithmic {
            let heights = self.heights.iter().flatten().chain(self.samples);
            let heights = heights.copied().chain(self.normal_peak);
            let scale = ChanceAxis::fit(heights, rows_below_label, true);
            return with_cut(scale, rows_below_label);
        }

        let highest_bars = highest_at_each_bar(self.heights.iter().map(Vec::as_slice));
        let highest_bar = highest_bars.iter().copied().fold(f64::MIN, f64::max);
        let peak = match main.view {
            View::AtLeast | View::AtMost => 0.0,
            View::Exactly if may_cut => self.peak_below_cuts(),
            View::Exactly => highest_bar,
        };
        // Only a line that would not fit lowers the bars, as the normal curve over a flat die does.
        let samples_and_bars = self.samples.iter().zip(&highest_bars);
        let uncut_samples = samples_and_bars.filter(|&(_, &bar)| bar <= peak + ROUNDING_ERROR);
        let line_heights = uncut_samples.map(|(&sample, _)| sample);
        let highest_line = line_heights.chain(self.normal_peak).fold(peak, f64::max);
        let has_cuts = main.view == View::Exactly && highest_bar > peak + ROUNDING_ERROR;
        let rows_for_lines = if has_cuts { height - CUT_ROWS } else { rows };
        let peak_rows = (f64::from(rows) / HEADROOM)
            .min(f64::from(rows_for_lines) * 10f64.powf(peak - highest_line));
        let peak_rows = rows_below_label.min(peak_rows as usize);
        with_cut(ChanceAxis::up_to_peak(peak, peak_rows), peak_rows)
    }

    fn peak_below_cuts(&self) -> f64 {
        // A bar of several sums is a hair lower than the top of a bell, which the table shows. The
        // two figures would seem to disagree.
        if let [only] = self.answers
            && only.distribution.table().cumulative().shape().is_some()
        {
            let top = View::Exactly.chance(&only.distribution, only.median);
            return count::log10_ratio(&top.ways, &top.total);
        }
        let limit = self.live_index.map_or(f64::INFINITY, |live| {
            let live_peak =
                highest_whole_bar(&self.answers[live..=live], &self.heights[live..=live]);
            live_peak + MAX_RATIO_TO_LIVE_ROLL.log10()
        });
        highest_whole_bar(self.answers, self.heights).min(limit)
    }
}
