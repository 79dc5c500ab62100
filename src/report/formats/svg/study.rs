//! The figures of the screen's panels, and the mean of its throws.

use super::canvas::{
    AXIS_HEIGHT, FADED, GRID, INK, MARGIN, MUTED, SvgCanvas, TO_BASELINE, WIDTH, colour,
};
use super::distributions::{LEFT, RIGHT};
use super::heading::{Heading, LINE_HEIGHT};
use super::sum_axis::SumAxis;
use super::text::PLAIN;
use crate::distribution::bounds::Bounds;
use crate::distribution::{Distribution, FaceList};
use crate::report::chart::{Bins, Extent};
use crate::report::study::{
    Convolution, Measure, PanelPicture, RunningMean, Spread, ThrowGrid, dice_text,
};
use crate::report::{Answer, Caption, SumRange, View, numbers};

const PLOT_HEIGHT: f64 = 160.0;
const MAX_BARS: usize = 130;
const MAX_CELL_SIZE: f64 = 56.0;
const STRIP_HEIGHT: f64 = 44.0;
/// The room for each column of figures beside the strips.
const FIGURE_WIDTH: f64 = 72.0;
const GAP: f64 = 8.0;
const MAX_DIGITS: usize = 9;

/// Draws `figure`, which is about the roll of `answer`.
pub(super) fn draw_picture(
    picture: &PanelPicture,
    answer: &Answer,
    caption: &Caption,
) -> SvgCanvas {
    match picture {
        PanelPicture::Grid(grid, sums) => draw_grid(grid, *sums, caption),
        PanelPicture::Throws(title, rows) => draw_throws(title, rows, caption),
        PanelPicture::Convolution(convolution, sum) => {
            draw_convolution(convolution, answer, *sum, caption)
        }
        PanelPicture::Die(faces) => draw_die(faces, caption),
        PanelPicture::Spread(spread, measure) => draw_spread(spread, *measure, answer, caption),
    }
}

fn draw_grid(grid: &ThrowGrid, lit: SumRange, caption: &Caption) -> SvgCanvas {
    let remarks = vec!["First die down, second die across".to_owned()];
    let heading = Heading::of_subject(caption, &grid.describe(lit), remarks);
    // The faces take a row and a column too.
    let lines = grid.sides.len() as f64 + 1.0;
    let size = ((WIDTH - 2.0 * MARGIN) / lines).min(MAX_CELL_SIZE);
    let (left, top) = ((WIDTH - size * lines) / 2.0, heading.bottom());
    let mut canvas = SvgCanvas::new((top + size * lines + MARGIN).ceil(), &heading);
    let corner = |row: usize, column: usize| (left + size * column as f64, top + size * row as f64);
    let has_numbers = PLAIN.width(&"0".repeat(grid.text_width())) + 2.0 <= size;
    let write = |canvas: &mut SvgCanvas, (x, y): (f64, f64), number: i64, colour: &str| {
        if has_numbers {
            let middle = (x + size / 2.0, y + size / 2.0 + TO_BASELINE);
            canvas.centred_text(middle, &number.to_string(), colour);
        }
    };
    for (row, &first) in (1..).zip(&grid.sides) {
        write(&mut canvas, corner(row, 0), first, colour(0));
        write(&mut canvas, corner(0, row), first, colour(0));
        for (column, &second) in (1..).zip(&grid.sides) {
            let fill = if lit.contains(first + second) {
                colour(1)
            } else {
                GRID
            };
            canvas.rectangle(corner(row, column), size - 1.0, size - 1.0, fill);
            write(&mut canvas, corner(row, column), first + second, INK);
        }
    }
    canvas
}

fn draw_throws(title: &str, rows: &[String], caption: &Caption) -> SvgCanvas {
    let heading = Heading::of_subject(caption, title, Vec::new());
    let baseline = |row: usize| heading.bottom() + LINE_HEIGHT * row as f64;
    let mut canvas = SvgCanvas::new(baseline(rows.len()), &heading);
    for (index, row) in rows.iter().enumerate() {
        let attributes = r#"font-family="monospace" xml:space="preserve""#;
        canvas.styled_text((MARGIN, baseline(index)), row, INK, attributes);
    }
    canvas
}

/// Draws the bars of `distribution` up from `foot`, the highest at [`PLOT_HEIGHT`]. Those that
/// `is_lit` accepts stand out, and have their ways above them where that fits.
fn draw_ways(
    canvas: &mut SvgCanvas,
    axis: &SumAxis,
    distribution: &Distribution,
    foot: f64,
    is_lit: impl Fn(Bounds) -> bool,
) {
    for (bar, share) in axis.bins.relative_heights(distribution) {
        let sums = axis.bins.sums(bar);
        let height = (PLOT_HEIGHT * share).max(1.0);
        let fill = if is_lit(sums) { colour(1) } else { FADED };
        canvas.rectangle(
            (axis.left_of(bar), foot - height),
            axis.bar_width(),
            height,
            fill,
        );
        let ways = numbers::in_full(&distribution.chance_within(sums).ways, MAX_DIGITS);
        let fits =
            |ways: &String| axis.bins.has_single_sums() && PLAIN.width(ways) < axis.column_width();
        if let Some(ways) = ways.filter(|ways| is_lit(sums) && fits(ways)) {
            canvas.centred_text((axis.middle_of(bar), foot - height - 5.0), &ways, INK);
        }
    }
}

fn draw_convolution(
    convolution: &Convolution,
    answer: &Answer,
    sum: i64,
    caption: &Caption,
) -> SvgCanvas {
    let ways = numbers::count_text(&answer.distribution.chance(sum..=sum).ways, MAX_DIGITS);
    let addition = format!(
        "Ways to roll {sum}: {} = {ways}",
        convolution.terms(sum, 10, MAX_DIGITS)
    );
    let heading = Heading::of_subject(caption, answer.roll.name(), vec![addition]);
    let extent = convolution
        .extent
        .union(Extent::of_table(answer.distribution.table()));
    let axis = SumAxis {
        bins: Bins::for_picture(extent, MAX_BARS),
        ends: [LEFT, RIGHT],
    };
    let upper_foot = heading.bottom() + PLOT_HEIGHT;
    let lower_foot = upper_foot + 3.0 * LINE_HEIGHT + PLOT_HEIGHT;
    let mut canvas = SvgCanvas::new(lower_foot + AXIS_HEIGHT, &heading);
    let is_source = |sums| convolution.has_source_within(sums, sum);
    let holds_sum = |sums: Bounds| sums.contains(Bounds::point(sum));
    draw_ways(
        &mut canvas,
        &axis,
        &convolution.one_die_fewer,
        upper_foot,
        is_source,
    );
    draw_ways(
        &mut canvas,
        &axis,
        &answer.distribution,
        lower_foot,
        holds_sum,
    );
    let count = convolution.dice.count;
    for (count, foot) in [(count - 1, upper_foot), (count, lower_foot)] {
        canvas.text((MARGIN, foot - PLOT_HEIGHT / 2.0), &dice_text(count), INK);
    }
    canvas.line(&[(LEFT, upper_foot), (RIGHT, upper_foot)], INK, "");
    axis.draw(&mut canvas, lower_foot, View::Exactly);
    if let Some(selected) = axis.bins.bar_of(sum) {
        let tip = (axis.middle_of(selected), upper_foot + 2.0 * LINE_HEIGHT);
        for bar in (0..axis.bins.len).filter(|&bar| is_source(axis.bins.sums(bar))) {
            canvas.line(
                &[(axis.middle_of(bar), upper_foot + 3.0), tip],
                colour(1),
                "",
            );
        }
    }
    canvas
}

fn draw_die(faces: &FaceList, caption: &Caption) -> SvgCanvas {
    let shown = Vec::from_iter(faces.iter().take(MAX_BARS));
    let remarks = Vec::from_iter(
        (faces.len() > MAX_BARS as u64).then(|| format!("The lowest {MAX_BARS} faces")),
    );
    let heading = Heading::of_subject(caption, "One die: the weight of each face", remarks);
    let foot = heading.bottom() + PLOT_HEIGHT;
    let mut canvas = SvgCanvas::new(foot + AXIS_HEIGHT, &heading);
    let places = Bounds {
        low: 0,
        high: shown.len() as i64 - 1,
    };
    let axis = SumAxis {
        bins: Bins::spanning(places, 1, MAX_BARS),
        ends: [LEFT, RIGHT],
    };
    let heaviest = shown.iter().map(|&(_, weight)| weight).fold(1, u64::max);
    for (bar, &(_, weight)) in shown.iter().enumerate() {
        let height = PLOT_HEIGHT * weight as f64 / heaviest as f64;
        canvas.rectangle(
            (axis.left_of(bar), foot - height),
            axis.bar_width(),
            height,
            colour(0),
        );
        if PLAIN.width(&heaviest.to_string()) < axis.column_width() {
            canvas.centred_text(
                (axis.middle_of(bar), foot - height - 5.0),
                &weight.to_string(),
                INK,
            );
        }
    }
    let ticks = shown
        .iter()
        .enumerate()
        .map(|(bar, (face, _))| (axis.middle_of(bar), face.to_string()));
    canvas.horizontal_axis(axis.ends, foot, ticks, "Face");
    canvas
}

fn draw_spread(spread: &Spread, measure: Measure, answer: &Answer, caption: &Caption) -> SvgCanvas {
    let subject = format!("{} of n dice, up to {}", measure.name(), answer.roll.name());
    let remarks = vec![
        spread.rule(measure),
        "each strip at its own height".to_owned(),
    ];
    let heading = Heading::of_subject(caption, &subject, remarks);
    let foot_of = |strip: usize| heading.bottom() + STRIP_HEIGHT * (strip + 1) as f64;
    let bottom = foot_of(spread.len() - 1) + GAP;
    let mut canvas = SvgCanvas::new(bottom + AXIS_HEIGHT, &heading);
    let right = RIGHT - 2.0 * FIGURE_WIDTH;
    let width = right - LEFT;
    let write_figures = |canvas: &mut SvgCanvas, figures: [&str; 2], y: f64, colour: &str| {
        for (figure, x) in figures.into_iter().zip([RIGHT - FIGURE_WIDTH, RIGHT]) {
            canvas.right_aligned_text((x, y), figure, colour);
        }
    };
    write_figures(&mut canvas, ["mean", "sd"], heading.bottom(), MUTED);
    for strip in 0..spread.len() {
        let foot = foot_of(strip);
        canvas.line(&[(MARGIN, foot), (RIGHT, foot)], GRID, "");
        let heights = spread.heights(strip, measure, width as usize);
        let point = |(index, share): (usize, f64)| {
            (
                LEFT + (index as f64 + 0.5),
                foot - share * (STRIP_HEIGHT - GAP),
            )
        };
        let tops = heights.into_iter().enumerate().map(point);
        canvas.polygon(
            &Vec::from_iter(tops.chain([(right, foot), (LEFT, foot)])),
            colour(0),
        );
        canvas.text((MARGIN, foot - 4.0), &dice_text(spread.count(strip)), INK);
        let [mean, deviation] = spread.figures(strip, measure);
        write_figures(&mut canvas, [&mean, &deviation], foot - 4.0, INK);
    }
    let label_share = |characters| (PLAIN.width(&"0".repeat(characters)) + 2.0 * GAP) / width;
    let ticks = spread.ticks(measure, label_share).into_iter();
    let ticks = ticks.map(|(share, label)| (LEFT + share * width, label));
    canvas.horizontal_axis([LEFT, right], bottom, ticks, measure.name());
    canvas
}

pub(super) fn draw_running_mean(plot: &RunningMean<'_>, caption: &Caption) -> SvgCanvas {
    let remarks = vec![format!(
        "The band is ± 2 sd/√N, which ends at {}",
        plot.band_text()
    )];
    let heading = Heading::of_subject(caption, &plot.title(), remarks);
    let foot = heading.bottom() + PLOT_HEIGHT;
    let mut canvas = SvgCanvas::new(foot + AXIS_HEIGHT, &heading);
    let x = |across: f64| LEFT + across * (RIGHT - LEFT);
    let point =
        |(across, height): (f64, f64)| (x(across), foot - height.clamp(0.0, 1.0) * PLOT_HEIGHT);

    let places = (0..=100).map(|percent| f64::from(percent) / 100.0);
    let edge = |side: usize| {
        places
            .clone()
            .map(move |across| point((across, plot.band(across)[side])))
    };
    canvas.polygon(&Vec::from_iter(edge(0).chain(edge(1).rev())), GRID);
    for (label, height) in plot.labels().iter().zip([0.0, 0.5, 1.0]) {
        canvas.grid_line([LEFT, RIGHT], foot - height * PLOT_HEIGHT, label);
    }
    canvas.line(
        &[0.0, 1.0].map(|across| point((across, 0.5))),
        MUTED,
        r#"stroke-dasharray="3 4""#,
    );
    let stroke = r#"stroke-width="2" stroke-linejoin="round""#;
    canvas.line(&Vec::from_iter(plot.points().map(point)), colour(1), stroke);
    let ticks = plot.ticks().map(|(across, label)| (x(across), label));
    canvas.horizontal_axis([LEFT, RIGHT], foot, ticks, "Number of throws, N");
    canvas
}
