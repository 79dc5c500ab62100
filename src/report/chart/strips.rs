//! Many rolls on one axis, each as a low row of bars.

use std::sync::Arc;

use super::Bins;
use super::outliers::spikes_at_ends;
use crate::report::{Answer, View, numbers};

/// Strips share a scale, unless the highest is this many times as high as the lowest, which would
/// then have no shape.
const MAX_RATIO_OF_PEAKS: f64 = 6.0;

pub(crate) struct Strips {
    pub(crate) bins: Bins,
    pub(crate) strips: Vec<Strip>,
    /// The base-10 logarithm of the chance that a full bar has, if that is the same in all strips.
    full_height: Option<f64>,
}

pub(crate) struct Strip {
    /// Each possible bar's share of the strip's height. A bar that is cut off has 1.
    pub(crate) shares: Vec<Option<f64>>,
    /// The first and the last bar, if cut off. Only those have room beside them for a label.
    pub(crate) cuts: [Option<CutBar>; 2],
}

/// A bar that is too high for its strip, with its chance as text.
pub(crate) struct CutBar {
    pub(crate) bar: usize,
    pub(crate) figure: String,
}

impl Strip {
    pub(crate) fn is_cut(&self, bar: usize) -> bool {
        self.cuts.iter().flatten().any(|cut| cut.bar == bar)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StripScale {
    /// Linear, with spikes cut off.
    Zoomed,
    Linear,
    Logarithmic,
}

/// The heights of one roll's bars, as base-10 logarithms.
struct Profile {
    heights: Vec<f64>,
    /// The first and the last possible bar, if they are spikes (see [`spikes_at_ends`]).
    spikes: [Option<usize>; 2],
}

impl Profile {
    fn new(heights: Vec<f64>, may_cut: bool) -> Self {
        let spikes = if may_cut {
            spikes_at_ends(&heights)
        } else {
            [None; 2]
        };
        Self { heights, spikes }
    }

    /// The highest bar that is no spike.
    fn peak(&self) -> f64 {
        let bars = (0..self.heights.len()).filter(|&bar| !self.spikes.contains(&Some(bar)));
        bars.map(|bar| self.heights[bar])
            .fold(f64::NEG_INFINITY, f64::max)
    }
}

impl Strips {
    /// Scales each roll's bars to a strip, on one scale unless linear peaks differ too much.
    pub(crate) fn fit(answers: &[Arc<Answer>], bins: Bins, view: View, scale: StripScale) -> Self {
        let may_cut = scale == StripScale::Zoomed && view == View::Exactly;
        let heights = bins.heights_of(answers, view).into_iter();
        let profiles = Vec::from_iter(heights.map(|heights| Profile::new(heights, may_cut)));

        let peaks = profiles.iter().map(Profile::peak);
        let highest_peak = peaks.clone().fold(f64::NEG_INFINITY, f64::max);
        let lowest_peak = peaks.fold(f64::INFINITY, f64::min);
        let is_scale_shared = scale == StripScale::Logarithmic
            || highest_peak - lowest_peak <= MAX_RATIO_OF_PEAKS.log10();
        let all_heights = profiles.iter().flat_map(|profile| &profile.heights);
        let possible_heights = all_heights.copied().filter(|height| height.is_finite());
        let powers_of_ten = (highest_peak - possible_heights.fold(0.0, f64::min)).max(1.0);

        let strip = |(answer, profile): (&Arc<Answer>, &Profile)| {
            let full_height = if is_scale_shared {
                highest_peak
            } else {
                profile.peak()
            };
            let share = |height: f64| match scale {
                StripScale::Logarithmic => 1.0 - (full_height - height) / powers_of_ten,
                StripScale::Zoomed | StripScale::Linear => {
                    10f64.powf(height - full_height).min(1.0)
                }
            };
            let share_if_possible = |&height: &f64| height.is_finite().then(|| share(height));
            let cut = |spike: Option<usize>| {
                let bar = spike.filter(|&bar| profile.heights[bar] > full_height)?;
                let figure = bins.figure(&answer.distribution, bar);
                Some(CutBar { bar, figure })
            };
            Strip {
                shares: profile.heights.iter().map(share_if_possible).collect(),
                cuts: profile.spikes.map(cut),
            }
        };
        Self {
            bins,
            strips: answers.iter().zip(&profiles).map(strip).collect(),
            full_height: is_scale_shared.then_some(highest_peak),
        }
    }

    /// What the height of a strip stands for, in words.
    pub(crate) fn describe_scale(&self) -> String {
        match self.full_height {
            Some(height) if height > -1e-6 => "full height 100%".to_owned(),
            Some(height) => format!("full height {}", numbers::approximate_percent(height)),
            None => "each at its own height".to_owned(),
        }
    }

    /// The figures of the bars that are cut off: at the low end, and at the high end.
    pub(crate) fn cut_figures(&self) -> [Vec<&str>; 2] {
        std::array::from_fn(|end| {
            let cuts = self
                .strips
                .iter()
                .filter_map(|strip| strip.cuts[end].as_ref());
            cuts.map(|cut| cut.figure.as_str()).collect()
        })
    }
}
