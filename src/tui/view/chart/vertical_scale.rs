//! Fits the chart's vertical scale, so the highest bar keeps its height while an arrow is held.

use std::sync::Arc;

use crate::count;
use crate::report::chart::{ChanceAxis, highest_at_each_bar, highest_whole_bar};
use crate::report::{Answer, View};
use crate::tui::app::MainState;

/// The rows above the scale in which a bar that is cut off breaks, and has its tip.
pub(super) const CUT_ROWS: u16 = 2;
/// The row above the scale in which its top label stands.
const LABEL_ROWS: u16 = 1;
/// The plot's height over the highest bar's. The difference leaves room for the normal curve.
const HEADROOM: f64 = 1.08;
/// The marks of throws get room for this many standard errors above the highest bar.
const ERRORS_ABOVE_BARS: f64 = 2.5;
/// The room for marks ends at this many times the highest bar's height.
const MAX_MARK_HEADROOM: f64 = 2.5;
/// A pinned roll is cut off at this many times the live roll's height, so that it cannot flatten
/// the roll that the arrows change.
const MAX_RATIO_TO_LIVE_ROLL: f64 = 2.5;
/// Heights that differ by less than this count as equal.
const ROUNDING_ERROR: f64 = 1e-6;
/// A plot with fewer rows has no room to cut bars off.
const MIN_HEIGHT_TO_CUT: u16 = 5;
/// A plot with fewer rows cannot spare one for the normal curve's line of text.
const MIN_HEIGHT_TO_SPARE_A_ROW: u16 = 9;

/// Everything that the scale must have room for. Heights are base-10 logarithms of chances.
pub(super) struct ScaleContents<'a> {
    pub(super) answers: &'a [Arc<Answer>],
    /// The heights of each roll's bars.
    pub(super) heights: &'a [Vec<f64>],
    /// The index in `answers` of the live roll, the one that the arrows change.
    pub(super) live_index: Option<usize>,
    /// The number of throws, if there is a tally.
    pub(super) throws: Option<u64>,
    pub(super) normal_peak: Option<f64>,
    /// The highest mark of wanted odds.
    pub(super) wanted_peak: Option<f64>,
}

impl<'a> ScaleContents<'a> {
    pub(super) fn of_rolls(answers: &'a [Arc<Answer>], heights: &'a [Vec<f64>]) -> Self {
        Self {
            answers,
            heights,
            live_index: None,
            throws: None,
            normal_peak: None,
            wanted_peak: None,
        }
    }

    /// The scale of a plot of `height` rows, and the number of rows above which a bar is cut off.
    pub(super) fn fit_scale(&self, main: &MainState, height: u16) -> (ChanceAxis, f64) {
        // The normal curve's line of text takes a row that was left free, so the bars stay put.
        let spares_a_row = !main.shows_normal && height >= MIN_HEIGHT_TO_SPARE_A_ROW;
        let rows = height - u16::from(spares_a_row);
        let rows_below_label = usize::from(rows.saturating_sub(LABEL_ROWS));
        // A panel is about the heights of the bars, so they stay whole beside it.
        let may_cut =
            main.zoom.leaves_out_tails() && main.panel.is_table() && height >= MIN_HEIGHT_TO_CUT;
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
            let heights = self.heights.iter().flatten();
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
        let throws = self.throws.filter(|_| main.view == View::Exactly);
        let room_for_tally = throws.map(|throws| room_for_marks(peak, throws));
        let highest_line = room_for_tally
            .into_iter()
            .chain(self.normal_peak)
            .chain(
                self.wanted_peak
                    .map(|it| it.min(peak + MAX_MARK_HEADROOM.log10())),
            )
            .fold(peak, f64::max);
        let has_cuts = main.view == View::Exactly && highest_bar > peak + ROUNDING_ERROR;
        let rows_for_lines = if has_cuts { height - CUT_ROWS } else { rows };
        let peak_rows = (f64::from(rows) / HEADROOM)
            .min(f64::from(rows_for_lines) * 10f64.powf(peak - highest_line));
        let peak_rows = rows_below_label.min(peak_rows as usize);
        with_cut(ChanceAxis::up_to_peak(peak, peak_rows), peak_rows)
    }

    /// The height of the highest bar that is drawn whole. Outliers above it are cut off.
    fn peak_below_cuts(&self) -> f64 {
        // For one sum of like dice, use the exact top of the bell. A bar of several sums is a hair
        // lower, and its label would seem to disagree with the table.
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

/// The height that the marks after this number of `throws` will seldom pass, over bars up to `peak`. It does
/// not follow the marks themselves, so the bars grow steadily while the throws run.
fn room_for_marks(peak: f64, throws: u64) -> f64 {
    let chance = 10f64.powf(peak);
    let error = (chance * (1.0 - chance).max(0.0) / throws as f64).sqrt();
    let room = (chance + ERRORS_ABOVE_BARS * error).min(1.0).log10();
    room.min(peak + MAX_MARK_HEADROOM.log10())
}
