//! The scales and the ticks of a chart's axes.

use std::ops::RangeInclusive;

use num_integer::div_ceil;

use crate::distribution::bounds::Bounds;

/// The room below the lowest bar of a logarithmic axis, in powers of ten. It keeps that visible.
const FOOTROOM: f64 = 0.2;
/// The greatest step that [`round_step`] returns, and the last power of ten that fits an `i64`.
const MAX_STEP: f64 = 1e18;
/// A chance too small for a float would leave a linear axis with no height.
const MIN_LOG10_CHANCE: f64 = -200.0;
const MIN_ROWS_FOR_QUARTERS: usize = 20;
const MIN_FIGURE_SPAN: f64 = 0.1;
/// Floats that differ by this share count as equal.
const ROUNDING_ERROR: f64 = 1e-9;

/// 1, 2 or 5, times a power of ten.
#[derive(Clone, Copy)]
struct RoundNumber {
    digit: u64,
    exponent: i32,
}

impl RoundNumber {
    /// The least round number from `10^least_exponent` up that `is_enough` accepts. One must exist.
    fn least(least_exponent: i32, is_enough: impl Fn(f64) -> bool) -> Self {
        let mut exponent = least_exponent;
        loop {
            for digit in [1, 2, 5] {
                let number = Self { digit, exponent };
                if is_enough(number.value()) {
                    return number;
                }
            }
            exponent += 1;
        }
    }

    fn value(self) -> f64 {
        self.digit as f64 * 10f64.powi(self.exponent)
    }
}

/// The least of 1, 2, 5, 10, 20, 50… that is at least `least`, up to [`MAX_STEP`].
pub(crate) fn round_step(least: f64) -> i64 {
    let least = least.min(MAX_STEP);
    RoundNumber::least(0, |step| step >= least).value() as i64
}

/// Round numbers within the bounds, ascending and `min_spacing` or more apart, or else the two ends.
pub(crate) fn round_numbers_in(bounds: Bounds, min_spacing: f64) -> Vec<i64> {
    let step = round_step(min_spacing);
    let multiples = div_ceil(bounds.low, step)..=bounds.high.div_euclid(step);
    if multiples.end() <= multiples.start() {
        return vec![bounds.low, bounds.high];
    }
    multiples.map(|multiple| multiple * step).collect()
}

/// The vertical axis. Each tick lies exactly on the border between two rows.
pub(crate) struct ChanceAxis {
    is_logarithmic: bool,
    /// The chance at the foot of the axis, or its logarithm.
    bottom: f64,
    /// The rise in the chance, or in its logarithm, from one row to the next.
    per_row: f64,
    /// Each tick's height in rows, and its label.
    pub(crate) ticks: Vec<(usize, String)>,
}

impl ChanceAxis {
    /// An axis of `rows` rows, for bars whose `heights` are the base-10 logarithms of chances.
    pub(crate) fn fit(
        heights: impl Iterator<Item = f64> + Clone,
        rows: usize,
        is_logarithmic: bool,
    ) -> Self {
        let rows = rows.max(1);
        let possible = heights.filter(|height| height.is_finite());
        let lowest = possible.clone().reduce(f64::min).unwrap_or(0.0).min(0.0);
        let highest = possible.reduce(f64::max).unwrap_or(0.0).min(0.0);
        if is_logarithmic {
            Self::logarithmic(lowest, highest, rows)
        } else {
            Self::linear(highest, rows)
        }
    }

    /// A linear axis whose top tick is the chance `10^peak`, at `peak_rows` rows or a little less,
    /// so that the ticks of its halves or quarters fall on whole rows.
    ///
    /// Round ticks on the edges of rows would allow only a few scales, and the bars would jump from
    /// one to the next as dice are added. Here the bars and the ticks stay, and the labels change.
    pub(crate) fn up_to_peak(peak: f64, peak_rows: usize) -> Self {
        let parts = match peak_rows {
            MIN_ROWS_FOR_QUARTERS.. => 4,
            // A low axis cannot give up a row to be halved.
            ..=5 | 7 | 9 => 1,
            _ => 2,
        };
        let rows_per_part = (peak_rows / parts).max(1);
        let chance_per_part = 10f64.powf(peak.clamp(MIN_LOG10_CHANCE, 0.0)) / parts as f64;
        let tick = |part: usize| {
            let label = rounded_percent_label(chance_per_part * part as f64);
            (part * rows_per_part, label)
        };
        Self {
            is_logarithmic: false,
            bottom: 0.0,
            per_row: chance_per_part / rows_per_part as f64,
            ticks: (0..=parts).map(tick).collect(),
        }
    }

    /// An axis from 0 to 100%, with a tick at each fifth. Five must divide `rows`.
    pub(crate) fn whole(rows: usize) -> Self {
        let tick = |fifths: usize| (rows / 5 * fifths, format!("{}%", 20 * fifths));
        Self {
            is_logarithmic: false,
            bottom: 0.0,
            per_row: 1.0 / rows as f64,
            ticks: (0..=5).map(tick).collect(),
        }
    }

    /// A logarithmic axis whose top is the first power of ten at or above the highest bar.
    fn logarithmic(lowest: f64, highest: f64, rows: usize) -> Self {
        let top = highest.ceil();
        let span = (top - lowest + FOOTROOM).max(1.0);
        let spacing = TickSpacing::tightest(span, rows, 0);
        let mut ticks = Vec::new();
        for index in 0..rows.div_ceil(spacing.rows) {
            let exponent = top - index as f64 * spacing.step.value();
            ticks.push((
                rows - index * spacing.rows,
                percent_label(1, exponent as i32),
            ));
        }
        Self {
            is_logarithmic: true,
            bottom: top - spacing.per_row() * rows as f64,
            per_row: spacing.per_row(),
            ticks,
        }
    }

    /// An axis that rises from zero, with no tick above 100%.
    fn linear(highest: f64, rows: usize) -> Self {
        let highest_chance = 10f64.powf(highest.max(MIN_LOG10_CHANCE));
        let span = highest_chance.min(1.0);
        let spacing = TickSpacing::tightest(span, rows, span.log10() as i32 - 3);
        let step = spacing.step;
        let mut ticks = vec![(0, "0%".to_owned())];
        for index in 1..=rows / spacing.rows {
            if index as f64 * step.value() < 1.001 {
                let label = percent_label(step.digit * index as u64, step.exponent);
                ticks.push((index * spacing.rows, label));
            }
        }
        Self {
            is_logarithmic: false,
            bottom: 0.0,
            per_row: spacing.per_row(),
            ticks,
        }
    }

    /// How many rows high a bar is, given the logarithm of its chance.
    pub(crate) fn height_in_rows(&self, height: f64) -> f64 {
        let value = if self.is_logarithmic {
            height
        } else {
            10f64.powf(height)
        };
        (value - self.bottom) / self.per_row
    }
}

/// The vertical axis of a sweep. It spans the figures, and need not start at zero.
pub(crate) struct FigureAxis {
    bottom: f64,
    per_row: f64,
    /// Each tick's height in rows, and its label.
    pub(crate) ticks: Vec<(usize, String)>,
}

impl FigureAxis {
    /// An axis of `rows` rows, for means, or for chances in percent.
    pub(crate) fn fit(
        figures: impl Iterator<Item = f64> + Clone,
        rows: usize,
        is_percent: bool,
    ) -> Self {
        // With one row, figures on both sides of a tick would never fit.
        let rows = rows.max(2);
        let low = figures.clone().reduce(f64::min).unwrap_or(0.0);
        let high = figures.reduce(f64::max).unwrap_or(0.0);
        // Ticks that are closer would need more digits than a figure shows, or than a float has.
        let least_span = MIN_FIGURE_SPAN.max(high.abs() * 1e-12);
        let mut span = (high - low).max(least_span);
        let (spacing, bottom) = loop {
            let spacing = TickSpacing::tightest(span, rows, -2);
            let step = spacing.step.value();
            let bottom = (low / step + ROUNDING_ERROR).floor() * step;
            let reach = spacing.per_row() * rows as f64;
            if high - bottom <= reach * (1.0 + ROUNDING_ERROR) {
                break (spacing, bottom);
            }
            span = reach * 1.01;
        };
        let decimals = spacing.step.exponent.min(0).unsigned_abs() as usize;
        let unit = if is_percent { "%" } else { "" };
        let mut ticks = Vec::new();
        for index in 0..=rows / spacing.rows {
            let steps = (bottom / spacing.step.value()).round() + index as f64;
            // Adding zero turns a negative zero positive.
            let figure = steps * spacing.step.value() + 0.0;
            if !is_percent || figure < 100.001 {
                ticks.push((index * spacing.rows, format!("{figure:.decimals$}{unit}")));
            }
        }
        Self {
            bottom,
            per_row: spacing.per_row(),
            ticks,
        }
    }

    pub(crate) fn height_in_rows(&self, figure: f64) -> f64 {
        (figure - self.bottom) / self.per_row
    }
}

/// The distance from one tick to the next.
#[derive(Clone, Copy)]
struct TickSpacing {
    step: RoundNumber,
    rows: usize,
}

impl TickSpacing {
    /// The spacing with which `axis_rows` rows cover `span` with the least to spare. Its step is at
    /// least `10^least_exponent`.
    fn tightest(span: f64, axis_rows: usize, least_exponent: i32) -> Self {
        let span_less_rounding_error = span * (1.0 - ROUNDING_ERROR);
        // Of spacings that are as tight, the one with the fewest ticks is the calmest.
        let candidates = readable_tick_distances(axis_rows).rev().map(|rows| {
            let covers =
                |step: f64| step * axis_rows as f64 / rows as f64 >= span_less_rounding_error;
            Self {
                step: RoundNumber::least(least_exponent, covers),
                rows,
            }
        });
        candidates
            .reduce(|best, next| {
                let is_tighter = next.per_row() < best.per_row() * (1.0 - ROUNDING_ERROR);
                if is_tighter { next } else { best }
            })
            .expect("some distance between ticks is readable")
    }

    fn per_row(self) -> f64 {
        self.step.value() / self.rows as f64
    }
}

/// The numbers of rows between ticks that give an axis about two to seven of them, on rows that do
/// not touch if it is tall enough. The range is never empty.
fn readable_tick_distances(axis_rows: usize) -> RangeInclusive<usize> {
    let closest = (axis_rows / 7).max(2).min(axis_rows);
    let furthest = (axis_rows / 2).min(8).max(axis_rows / 4);
    closest..=furthest.max(closest)
}

/// A chance as in `12.5%` or `0.74%`. Trailing zeros are left out only if nothing was rounded.
fn rounded_percent_label(chance: f64) -> String {
    let percent = 100.0 * chance;
    let decimals = match percent {
        0.0 | 99.95.. => 0,
        9.995.. => 1,
        0.0995.. => 2,
        0.00995.. => 3,
        _ => return format!("{percent:.1e}%"),
    };
    let is_exact_with = |decimals: &usize| {
        let scaled = percent * 10f64.powi(*decimals as i32);
        (scaled - scaled.round()).abs() < ROUNDING_ERROR
    };
    let decimals = (0..decimals).find(is_exact_with).unwrap_or(decimals);
    // Halves go up, as they do in the table.
    format!("{:.decimals$}%", percent + ROUNDING_ERROR)
}

/// The chance `digits · 10^exponent` as a percentage.
fn percent_label(digits: u64, exponent: i32) -> String {
    let exponent = exponent + 2;
    if exponent >= 0 {
        format!("{}%", digits * 10u64.pow(exponent.unsigned_abs()))
    } else if exponent >= -3 {
        let percent = digits as f64 * 10f64.powi(exponent);
        let decimals = exponent.unsigned_abs() as usize;
        format!("{percent:.decimals$}%")
    } else {
        format!("{digits}e{exponent}%")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_round_halves_up_and_keep_the_zeros_of_rounding() {
        let chances = [0.0, 1.0, 0.5, 0.03125, 0.1003, 0.007386, 0.000_42, 4.2e-6];
        let expected = [
            "0%", "100%", "50%", "3.13%", "10.0%", "0.74%", "0.042%", "4.2e-4%",
        ];
        assert_eq!(chances.map(rounded_percent_label), expected);
    }
}
