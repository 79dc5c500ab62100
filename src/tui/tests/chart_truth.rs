//! What can be read off a chart is true.

use std::f64::consts::SQRT_2;

use proptest::prelude::*;

use super::chart_reader::{Bar, ChartPicture};
use super::harness::Screen;
use crate::testing::seeded;

/// The tolerance in rows: half of an eighth, and a quarter. The edges of bars are rounded to a
/// millionth of a sum.
const BAR_RESOLUTION: f64 = 1.0 / 16.0 + 1e-4;
const LINE_RESOLUTION: f64 = 1.0 / 4.0 + 1e-4;

/// The chance of each sum from the least up, by plain convolution.
fn slow_chances(dice: usize, faces: usize) -> Vec<f64> {
    let mut chances = vec![1.0];
    for _ in 0..dice {
        let mut next = vec![0.0; chances.len() + faces - 1];
        for (sum, chance) in chances.iter().enumerate() {
            for face in 0..faces {
                next[sum + face] += chance / faces as f64;
            }
        }
        chances = next;
    }
    chances
}

/// The mean chance of each of `bar_count` bars, if they lie symmetrically about the middle sum.
fn chances_of_bars(chances: &[f64], bar_count: usize, sums_per_bar: f64) -> Vec<f64> {
    let sums_left_out = chances.len() as f64 - bar_count as f64 * sums_per_bar;
    let mean = |bar: usize| {
        let left = sums_left_out / 2.0 + bar as f64 * sums_per_bar;
        let share = |sum: f64| ((sum + 1.0).min(left + sums_per_bar) - sum.max(left)).max(0.0);
        let shares = Vec::from_iter((0..chances.len()).map(|sum| share(sum as f64)));
        let weighted = shares
            .iter()
            .zip(chances)
            .map(|(share, chance)| share * chance);
        weighted.sum::<f64>() / shares.iter().sum::<f64>()
    };
    (0..bar_count).map(mean).collect()
}

/// The sums in a bar, of which the title has only three digits. Bars that hold more than one divide
/// the whole range, or else the mean ± 3.3 standard deviations.
fn sums_per_bar(chart: &ChartPicture, dice: usize, faces: usize, is_whole_range: bool) -> f64 {
    let range = (dice * (faces - 1) + 1) as f64;
    let bulk = range.min(6.6 * deviation(dice, faces));
    let divided = if is_whole_range { range } else { bulk } / chart.bars().len() as f64;
    let sums = if chart.is_divided { divided } else { 1.0 };
    assert!((chart.sums_per_bar / sums - 1.0).abs() <= 0.005);
    sums
}

fn deviation(dice: usize, faces: usize) -> f64 {
    (dice as f64 * (faces * faces - 1) as f64 / 12.0).sqrt()
}

/// The rows that a chance of 1 takes, if the highest tick stands at the highest of `chances`. The
/// label of each tick must be right to its last digit.
fn rows_per_unit(chart: &ChartPicture, chances: &[f64]) -> f64 {
    let peak = chances.iter().copied().fold(0.0, f64::max);
    let rows_per_unit = chart.ticks.last().unwrap().0 / peak;
    for &(height, label) in &chart.ticks {
        let last_digit = match label {
            0.1.. => 1e-3,
            0.001.. => 1e-4,
            _ => 1e-5,
        };
        assert!((height / rows_per_unit - label).abs() <= 0.51 * last_digit);
    }
    rows_per_unit
}

fn picture(rolls: &str, keys: &str, (width, height): (u16, u16)) -> (ChartPicture, String) {
    let mut screen = Screen::open(rolls);
    screen.resize(width, height).press(keys);
    (ChartPicture::read(&screen), screen.text())
}

/// Whether a dot's height is one that a line has within the dot's column, to its resolution.
fn lies_on(line: impl Fn(f64) -> f64, (x, y): (f64, f64)) -> bool {
    let heights = [x - 0.25, x, x + 0.25].map(line);
    let lowest = heights.into_iter().fold(f64::INFINITY, f64::min);
    let highest = heights.into_iter().fold(0.0, f64::max);
    (lowest - LINE_RESOLUTION..=highest + LINE_RESOLUTION).contains(&y)
}

fn any_size() -> impl Strategy<Value = (u16, u16)> {
    (50..210u16, 18..55u16)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn bars_are_equally_wide_and_mirrored_and_meet_their_ticks(
        dice in prop_oneof![1..9usize, 9..60usize],
        faces in prop_oneof![2..13usize, 13..101usize],
        size in any_size(),
        keys in prop::sample::select(&["", "f", "z"][..]),
    ) {
        let (chart, text) = picture(&format!("{dice}d{faces}"), keys, size);
        let bars = chart.bars();
        let pitch = bars[1].columns.start - bars[0].columns.start;
        for pair in bars.windows(2) {
            prop_assert_eq!(pair[0].columns.len(), pair[1].columns.len(), "{}", text);
            prop_assert_eq!(pair[1].columns.start - pair[0].columns.start, pitch, "{}", text);
        }
        let heights = bars.iter().map(|bar| bar.height);
        prop_assert!(heights.clone().eq(heights.rev()), "{}", text);

        let sums_per_bar = sums_per_bar(&chart, dice, faces, keys == "z");
        let of_sums = slow_chances(dice, faces);
        let chances = chances_of_bars(&of_sums, bars.len(), sums_per_bar);
        let rows_per_unit = rows_per_unit(&chart, if keys == "z" { &chances } else { &of_sums });
        for (bar, chance) in bars.iter().zip(chances) {
            // Anything possible is at least an eighth of a row high.
            let expected = (chance * rows_per_unit).max(1.0 / 8.0);
            prop_assert!((bar.height - expected).abs() <= BAR_RESOLUTION, "{:?} in\n{}", bar, text);
        }
    }

    #[test]
    fn the_line_of_an_equal_roll_runs_through_the_tops_of_the_bars(
        dice in 1..12usize,
        faces in 2..21usize,
        size in any_size(),
    ) {
        let roll = format!("{dice}d{faces}");
        let (chart, text) = picture(&format!("{roll} vs {roll}"), "f", size);
        // Without gaps, the tops of the bars are drawn in dots too.
        prop_assume!(chart.has_gaps());
        let bars = chart.bars();

        let chances = chances_of_bars(&slow_chances(dice, faces), bars.len(), 1.0);
        let rows_per_unit = rows_per_unit(&chart, &chances);
        let pitch = bars[1].middle() - bars[0].middle();
        let line = |x: f64| {
            let place = ((x - bars[0].middle()) / pitch).clamp(0.0, (bars.len() - 1) as f64);
            let [left, right] = [place.floor(), place.ceil()].map(|bar| chances[bar as usize]);
            (left + (right - left) * place.fract()) * rows_per_unit
        };
        let dots = chart.dots();
        prop_assert!(dots.len() >= bars.len(), "{}", text);
        for dot in dots {
            prop_assert!(lies_on(line, dot), "{:?} in\n{}", dot, text);
        }
    }

    #[test]
    fn the_normal_curve_is_true_to_a_quarter_of_a_row(
        dice in 2..60usize,
        faces in 2..21usize,
        size in any_size(),
    ) {
        let (plain, _) = picture(&format!("{dice}d{faces}"), "f", size);
        let (chart, text) = picture(&format!("{dice}d{faces}"), "f n", size);
        let bars = plain.bars();
        let pitch = bars[1].middle() - bars[0].middle();
        let middle = bars[0].middle().midpoint(bars[bars.len() - 1].middle());
        let sums_per_bar = sums_per_bar(&plain, dice, faces, false);
        let rows_per_unit = rows_per_unit(&chart, &slow_chances(dice, faces));
        let deviation = deviation(dice, faces);
        let below = |bars: f64| libm::erf(bars * sums_per_bar / deviation / SQRT_2) / 2.0;
        let curve = |x: f64| {
            let place = (x - middle) / pitch;
            (below(place + 0.5) - below(place - 0.5)) / sums_per_bar * rows_per_unit
        };
        let dots = chart.dots();
        // Without gaps, the thin top of a bar is drawn in dots too.
        let is_thin_top = |(x, y): (f64, f64)| {
            let is_top = |bar: &Bar| bar.columns == (x as usize..x as usize + 1) && (bar.height - y).abs() < 0.2;
            bars.iter().any(is_top)
        };
        for &dot in &dots {
            prop_assert!(lies_on(curve, dot) || is_thin_top(dot), "{:?} in\n{}", dot, text);
        }
        // It can be seen in each gap, wherever it is high enough to be drawn.
        prop_assert!(!dots.is_empty(), "{}", text);
        let bars_after_gaps = bars[1..].iter().filter(|_| plain.has_gaps());
        for gap in bars_after_gaps.map(|bar| bar.columns.start as f64 - 0.5) {
            let has_dot = dots.iter().any(|&(x, _)| (x - gap).abs() < 0.5);
            prop_assert!(has_dot || curve(gap) < LINE_RESOLUTION, "{} in\n{}", gap, text);
        }
    }
}

#[test]
fn the_normal_curve_is_seen_to_pass_above_the_peak_of_three_dice() {
    let (chart, _) = picture("3d6", "n", (80, 24));
    let ten = &chart.bars()[7];
    let dots = chart.dots();
    let above = dots.iter().filter(|(x, _)| (x - ten.middle()).abs() < 0.5);
    assert!(above.clone().count() > 0);
    assert!(
        above
            .clone()
            .all(|&(_, height)| height > chart.height_of(0.125) + 0.25)
    );
}

#[test]
fn the_tail_of_a_line_lies_as_low_as_the_tail_of_the_bars() {
    let (chart, text) = picture("10d6 vs 6d10", "f z", (200, 50));
    let first_dot = chart.dots().into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(first_dot.unwrap().1, 1.0 / 8.0, "{text}");
}

#[test]
fn a_miss_is_cut_off_with_its_figure_until_all_is_asked_for() {
    let mut screen = Screen::open("if d20 > 8 then 2d6 + 4 else 0");
    screen.shows("▲ 40.0%").shows("10%_").lacks("40%_");
    screen.press("z").lacks("▲ 40.0%").shows("40%_");
    Screen::open("min(max(d100, 40), 50)")
        .shows("▲ 40.0%")
        .shows("▲ 51.0%");
    Screen::open("if d2 = 1 then 0 else 3d6 vs if d4 = 1 then 0 else 3d6").shows("50.0% ● 25.0%");
}

#[test]
fn a_key_gives_the_whole_width_to_the_chart_and_then_to_the_table() {
    let mut screen = Screen::open("12d6");
    screen.shows("sums wide").shows("At most");
    screen.press("f").lacks("sums wide").lacks("At most");
    screen.press("f").lacks("%_").shows("At most");
    screen.press("f").shows("%_").shows("At most");
}

#[test]
fn the_scale_holds_a_normal_curve_that_peaks_between_two_bars() {
    let (chart, text) = picture("3d2", "f n", (50, 37));
    let bars = chart.bars();
    let between = bars[1].middle().midpoint(bars[2].middle());
    let has_dot_between = chart.dots().iter().any(|(x, _)| (x - between).abs() < 0.5);
    assert!(has_dot_between, "{text}");
}

#[test]
fn a_cut_bar_keeps_the_figures_that_fit_beside_it() {
    let mut screen = Screen::open("if d20 > t then 2d6 + 4 else 0 for t in 8..10");
    screen.shows("▲ 40.0% ● 45.0% ◆ 50.0%");
    screen.resize(30, 24).shows("▲ 40.0% ● 45.0% …");
}
