//! While an arrow is held, the picture is steady. All figures are read back from the frames.

use super::chart_reader::ChartPicture;
use super::harness::Screen;

const SIZES: [(u16, u16); 3] = [(80, 24), (120, 35), (200, 50)];
/// A change jumps if it is more than this share, and more than two columns or one row.
const JUMP_SHARE: f64 = 0.15;
const MAX_WIDTH_JUMPS: usize = 6;
const LAST_PRESS_WITH_JUMP: usize = 60;
const MAX_HEIGHT_JUMPS: usize = 8;

/// The frame before the first press of `key`, and the one after each.
fn hold(screen: &mut Screen, key: &str, presses: usize) -> Vec<ChartPicture> {
    let mut frames = vec![ChartPicture::read(screen)];
    for _ in 0..presses {
        frames.push(ChartPicture::read(screen.press_for_one_frame(key)));
    }
    frames
}

/// The presses, counted from 1, after which a figure jumps.
fn jumps(figures: &[f64], least_change: f64) -> Vec<usize> {
    let is_jump = |&press: &usize| {
        let (before, after) = (figures[press - 1], figures[press]);
        (after - before).abs() > least_change.max(JUMP_SHARE * before.min(after))
    };
    (1..figures.len()).filter(is_jump).collect()
}

/// Holds `↑` from 2 dice to 400, and `→` from 4 faces to 100, at each size.
#[track_caller]
fn assert_steady(two_dice: &str, four_faces: Option<&str>, setup: &str) {
    let runs = [
        Some((two_dice, "Up", 398)),
        four_faces.map(|roll| (roll, "Right", 96)),
    ];
    for (roll, key, presses) in runs.into_iter().flatten() {
        for (columns, rows) in SIZES {
            let mut screen = Screen::open(roll);
            screen.resize(columns, rows).press(setup);
            let frames = hold(&mut screen, key, presses);
            let run = format!("{key} from {roll} after {setup:?} at {columns}x{rows}");

            let is_cumulative = setup.contains('v');
            let widths = Vec::from_iter(frames.iter().map(|frame| match is_cumulative {
                // A bell is at half its height where it has about 12% of the chance beyond it.
                true => frame.width_between(0.12, 0.88),
                false => frame.width_between(0.5, 1.0),
            }));
            let heights = Vec::from_iter(frames.iter().map(ChartPicture::peak));
            let (width_jumps, height_jumps) = (jumps(&widths, 2.0), jumps(&heights, 1.0));
            println!("{run}: width jumps at {width_jumps:?}, height at {height_jumps:?}");

            assert!(width_jumps.len() <= MAX_WIDTH_JUMPS, "{run}: {widths:?}");
            let last_jump = width_jumps.last().copied().unwrap_or(0);
            assert!(last_jump <= LAST_PRESS_WITH_JUMP, "{run}: {widths:?}");
            assert!(height_jumps.len() <= MAX_HEIGHT_JUMPS, "{run}: {heights:?}");
            let last_jump = height_jumps.last().copied().unwrap_or(0);
            assert!(last_jump <= LAST_PRESS_WITH_JUMP, "{run}: {heights:?}");
            for frame in &frames {
                assert_eq!(frame.divider(), frames[0].divider(), "{run}");
                assert!(!is_cumulative || frame.ticks == frames[0].ticks, "{run}");
            }
            if ["2d6", "3d4"].contains(&roll) && setup.is_empty() {
                assert!(frames.iter().all(ChartPicture::is_mirrored), "{run}");
            }
        }
    }
}

#[test]
fn plain_dice() {
    assert_steady("2d6", Some("3d4"), "");
}

#[test]
fn under_the_normal_curve() {
    assert_steady("2d6", Some("3d4"), "n");
}

#[test]
fn in_the_cumulative_views() {
    assert_steady("2d6", Some("3d4"), "v");
    assert_steady("2d6", Some("3d4"), "v v n");
}

#[test]
fn a_loaded_die() {
    assert_steady("2d{1..5, 6:3}", None, "");
    assert_steady("2d{1:6, 2..6}", None, "");
}

#[test]
fn the_best_three() {
    assert_steady("knob n = 2; (n)d6kh3", None, "");
}

#[test]
fn beside_a_pinned_roll() {
    assert_steady("2d6", Some("3d4"), "p");
    assert_steady("2d6 vs 20d6", Some("3d4 vs d100"), "");
}

#[test]
fn the_chart_zooms_only_one_way_and_says_when_it_does() {
    for roll in ["2d6", "2d2", "2d{1..5, 6:3}", "2d10cs>=8", "2d10cs>=10"] {
        let mut screen = Screen::open(roll);
        let mut zooms_out = 0;
        for _ in 0..700 {
            screen.press_for_one_frame("Up").lacks("zoomed in");
            zooms_out += usize::from(screen.text().contains("zoomed out"));
        }
        assert!(zooms_out > 1, "{roll}");
    }
    Screen::open("2d6")
        .press("Up")
        .shows("More spread: sd 2.42 → 2.96")
        .press("Up")
        .shows("More spread: sd 2.96 → 3.42; chart zoomed out")
        .shows("zoomed out│")
        .press("Down")
        .shows("Less spread: sd 3.42 → 2.96; chart zoomed in")
        .shows("zoomed in│")
        .press("j")
        .lacks("zoomed");
}

#[test]
fn eight_dice_have_a_column_for_each_sum_of_their_bulk_and_a_wider_bell_than_four() {
    let mut screen = Screen::open("4d6");
    let frames = hold(&mut screen, "Up", 4);
    assert_eq!(frames[4].sums_per_bar, 1.0);
    // From 12 to 44, which is 3.3 standard deviations on either side of 28.
    assert_eq!(frames[4].bars().len(), 33);
    assert!(frames[4].width_between(0.5, 1.0) > frames[0].width_between(0.5, 1.0));
}

#[test]
fn the_normal_curve_leaves_the_bars_as_they_are() {
    for roll in ["2d6", "3d6", "8d6", "30d6", "4d6kh3", "100d{1..5, 6:3}"] {
        for (columns, rows) in SIZES {
            let mut screen = Screen::open(roll);
            let plain = ChartPicture::read(screen.resize(columns, rows));
            let with_curve = ChartPicture::read(screen.press("n"));
            assert!(!with_curve.dots().is_empty());
            assert_eq!(with_curve.ticks, plain.ticks, "{roll}");
            // The curve's dots may take the place of a bar's top, which moves it by a dot at most.
            for (before, after) in plain.heights().into_iter().zip(with_curve.heights()) {
                assert!((before - after).abs() <= 0.25, "{roll}");
            }
        }
    }
}

#[test]
fn on_held_axes_the_bell_walks_right_and_widens_and_sinks() {
    let mut screen = Screen::open("3d6");
    screen.resize(120, 35).press("z z").shows("axes held");
    let frames = hold(&mut screen, "Up", 9);
    for pair in frames.windows(2) {
        assert_eq!(pair[1].ticks, pair[0].ticks);
        assert!(pair[1].middle() > pair[0].middle());
        assert!(pair[1].peak() < pair[0].peak());
    }
    assert!(frames[9].width_between(0.5, 1.0) > 1.5 * frames[0].width_between(0.5, 1.0));
    screen.press("+").shows("% in view").shows("z let go");
    screen.press("- - -").has_rolls("d6").shows("▲ cut off");
    screen.press("z").lacks("held").lacks("cut off");
}

#[test]
fn the_ruler_marks_the_mean_and_one_deviation_on_either_side() {
    // Four columns a sum, and a deviation of 2.42.
    let mut screen = Screen::open("2d6");
    let text = screen
        .resize(120, 35)
        .shows("mean ± sd ┣")
        .shows("┫ sd 2.42")
        .text();
    let column_of = |mark: char| {
        let line = text.lines().find(|line| line.contains(mark)).unwrap();
        line.chars().position(|glyph| glyph == mark).unwrap()
    };
    let seven = ChartPicture::read(&screen).bars()[5].middle() as usize;
    assert_eq!(
        ['┣', '╋', '┫'].map(column_of),
        [seven - 10, seven, seven + 10]
    );
}
