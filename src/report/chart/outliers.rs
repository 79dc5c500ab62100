//! Bars that stand so far above the rest that they would flatten them, as the miss of an attack
//! does.

use std::sync::Arc;

use crate::report::Answer;

/// An outlier is more than this many times as high as every ordinary bar.
const MIN_OUTLIER_RATIO: f64 = 2.5;
/// An outlier for each end of a roll that is clamped at both.
const MAX_OUTLIERS: usize = 2;
/// The other bars must have a shape worth seeing, with at least this number within [`BODY_RATIO`]
/// of their highest. Otherwise they are a tail that falls away, and the high bars are the shape.
const MIN_BARS_IN_BODY: usize = 4;
const BODY_RATIO: f64 = 10.0;

/// The height of the highest bar that is not cut off as an outlier, given the heights of each
/// roll's bars. Heights are base-10 logarithms.
///
/// Each roll is judged by its own bars, so a narrow roll beside a wide one is never cut off. A roll
/// of one or two outcomes has no shape of its own, and is judged among the others.
pub(crate) fn highest_whole_bar(answers: &[Arc<Answer>], heights: &[Vec<f64>]) -> f64 {
    let all_rolls = highest_at_each_bar(heights.iter().map(Vec::as_slice));
    let highest_of_roll = |(answer, own): (&Arc<Answer>, &Vec<f64>)| {
        let has_shape = answer.distribution.table().len() > MAX_OUTLIERS;
        let judged = if has_shape { own } else { &all_rolls };
        height_below_outliers(judged)
            .unwrap_or_else(|| own.iter().copied().fold(f64::NEG_INFINITY, f64::max))
    };
    let of_rolls = answers.iter().zip(heights).map(highest_of_roll);
    of_rolls.fold(f64::NEG_INFINITY, f64::max)
}

/// The height of the highest bar that is no outlier, if there are outliers.
fn height_below_outliers(heights: &[f64]) -> Option<f64> {
    let mut descending: Vec<_> = heights.iter().copied().filter(|h| h.is_finite()).collect();
    descending.sort_unstable_by(|a, b| b.total_cmp(a));
    (1..=MAX_OUTLIERS).rev().find_map(|outliers| {
        let lowest_of_body = *descending.get(outliers + MIN_BARS_IN_BODY - 1)?;
        let highest_of_body = descending[outliers];
        let stands_out = descending[outliers - 1] - highest_of_body > MIN_OUTLIER_RATIO.log10();
        let has_body = highest_of_body - lowest_of_body <= BODY_RATIO.log10();
        // Two high neighbours are the top of a narrow bell.
        let are_both_high = |pair: &[f64]| pair.iter().all(|&height| height > highest_of_body);
        let is_bell = heights.windows(2).any(are_both_high);
        (stands_out && has_body && !is_bell).then_some(highest_of_body)
    })
}

/// The first and the last possible bar, each only if it is a spike: parted by a gap from the next
/// possible bar inwards, or far higher than that bar.
///
/// Unlike an outlier, a spike may be lower than the rest of its roll. So of many attacks, each has
/// its miss set apart, and not only those that miss most.
pub(super) fn spikes_at_ends(heights: &[f64]) -> [Option<usize>; 2] {
    let possible = Vec::from_iter((0..heights.len()).filter(|&bar| heights[bar].is_finite()));
    let spike = |end: usize, next: usize| {
        let is_steep = heights[end] - heights[next] > MIN_OUTLIER_RATIO.log10();
        (is_steep || end.abs_diff(next) > 1).then_some(end)
    };
    match possible[..] {
        [first, second, .., last_but_one, last] if possible.len() > MIN_BARS_IN_BODY => {
            [spike(first, second), spike(last, last_but_one)]
        }
        _ => [None; 2],
    }
}

/// The greatest height that any of the `rolls` has at each bar.
pub(crate) fn highest_at_each_bar<'a>(mut rolls: impl Iterator<Item = &'a [f64]>) -> Vec<f64> {
    let mut highest = rolls.next().unwrap_or_default().to_vec();
    for heights in rolls {
        for (highest, &height) in highest.iter_mut().zip(heights) {
            *highest = highest.max(height);
        }
    }
    highest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn percent_below_outliers(percents: &[f64]) -> Option<f64> {
        let heights = Vec::from_iter(percents.iter().map(|percent| percent.log10()));
        height_below_outliers(&heights).map(|height| 10f64.powf(height).round())
    }

    #[test]
    fn a_miss_and_a_cap_are_outliers() {
        let miss = [45.0, 0.0, 5.0, 11.0, 17.0, 11.0, 6.0, 5.0];
        assert_eq!(percent_below_outliers(&miss), Some(17.0));
        let clamped = [40.0, 5.0, 5.0, 5.0, 5.0, 40.0];
        assert_eq!(percent_below_outliers(&clamped), Some(5.0));
    }

    #[test]
    fn a_peak_and_a_steep_fall_are_not() {
        assert_eq!(percent_below_outliers(&[6., 25., 38., 25., 6.]), None);
        assert_eq!(
            percent_below_outliers(&[59., 33., 7., 0.8, 0.1, 0.01]),
            None
        );
        assert_eq!(percent_below_outliers(&[95., 5.]), None);
        let narrow_bell = [1.5, 12.5, 36., 36., 12.5, 1.5];
        assert_eq!(percent_below_outliers(&narrow_bell), None);
    }
}
