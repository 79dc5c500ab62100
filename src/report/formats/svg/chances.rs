//! Labelled bars: one chance for each roll, or the chance of each name of one roll.

use super::canvas::{
    AXIS_HEIGHT, DOT_RADIUS, FADED, GRID, INK, MARGIN, MUTED, SvgCanvas, TO_BASELINE, WIDTH, colour,
};
use super::heading::Heading;
use super::text::PLAIN;
use crate::distribution::Chance;
use crate::distribution::bounds::Bounds;
use crate::report::chart::ChanceAxis;
use crate::report::names::NameAnswer;
use crate::report::study::{Study, Tally};
use crate::report::sweep::describe_stacks;
use crate::report::{AnyAnswer, Caption, DOES_NOT_APPLY, ShortNames, Target, numbers};

const ROW_HEIGHT: f64 = 26.0;
const BAR_HEIGHT: f64 = 18.0;
const MAX_NAME_WIDTH: f64 = 300.0;
/// The room between a bar and the texts beside it.
const GAP: f64 = 8.0;
/// The room after the longest possible bar, for its percentage.
const PERCENT_WIDTH: f64 = 60.0;
/// The axis is fitted as if it were this many columns of a terminal.
const COLUMNS: usize = 20;

struct ChanceBar {
    /// `None` if the target does not apply to the roll.
    chance: Option<Chance>,
    is_faded: bool,
    /// The share of any throws.
    thrown: Option<Chance>,
}

/// Draws each roll's chance of the target, from 0 to 100%.
pub(super) fn draw_target(
    answers: &[AnyAnswer],
    names: &ShortNames,
    target: &Target,
    caption: &Caption,
) -> SvgCanvas {
    let measure = target.heading(answers.iter().all(AnyAnswer::is_true_or_false));
    let heading = Heading::of_measure(caption, &measure, names.shared_stem(), Vec::new());
    let bar = |answer| ChanceBar {
        chance: target.chance(answer),
        is_faded: false,
        thrown: None,
    };
    let bars = Vec::from_iter(answers.iter().map(bar));
    draw(&heading, names, &bars, &ChanceAxis::whole(COLUMNS))
}

/// Draws the chance of each name. With a target, the other names are faded.
pub(super) fn draw_names(
    answer: &NameAnswer,
    roll_name: &str,
    target: Option<&Target>,
    study: Option<&Study>,
    caption: &Caption,
) -> SvgCanvas {
    let tally = study.and_then(|study| study.tally.as_ref());
    let is_logarithmic = study.is_some_and(|study| study.is_logarithmic);
    let mut remarks = vec![describe_stacks(answer.field.as_deref())];
    remarks.extend(tally.map(Tally::describe_dots));
    let heading = Heading::of_subject(caption, roll_name, remarks);

    let marked = Vec::from_iter(target.iter().flat_map(|it| answer.values_of(&it.names)));
    let bar = |(index, name): (usize, &String)| ChanceBar {
        chance: Some(answer.chance(name)),
        is_faded: !marked.is_empty() && !marked.contains(&Bounds::point(index as i64)),
        thrown: tally.map(|tally| answer.chance_in(&tally.frequencies, name)),
    };
    let bars = Vec::from_iter(answer.names.iter().enumerate().map(bar));
    let shares = bars
        .iter()
        .filter_map(|bar| Some(bar.thrown.as_ref()?.to_f64().log10()));
    let axis = ChanceAxis::fit(
        answer.heights.iter().copied().chain(shares),
        COLUMNS,
        is_logarithmic,
    );
    let names = ShortNames::from_texts(answer.names.to_vec());
    draw(&heading, &names, &bars, &axis)
}

/// Draws a horizontal bar for each name, with its percentage after it.
fn draw(heading: &Heading, names: &ShortNames, bars: &[ChanceBar], axis: &ChanceAxis) -> SvgCanvas {
    let names = PLAIN.fit_names(names, MAX_NAME_WIDTH);
    let left = MARGIN + PLAIN.max_width(&names) + GAP;
    let right = WIDTH - MARGIN - PERCENT_WIDTH;
    let length_of = |columns: f64| (right - left) * columns / COLUMNS as f64;
    let top = heading.bottom();
    let bottom = top + ROW_HEIGHT * names.len() as f64;
    let mut canvas = SvgCanvas::new(bottom + AXIS_HEIGHT, heading);

    let ticks = axis
        .ticks
        .iter()
        .map(|(columns, label)| (left + length_of(*columns as f64), label.clone()));
    for (x, _) in ticks.clone() {
        canvas.line(&[(x, top), (x, bottom)], GRID, "");
    }
    canvas.horizontal_axis([left, right], bottom, ticks, "Chance");

    for (row, (bar, name)) in bars.iter().zip(&names).enumerate() {
        let middle = top + ROW_HEIGHT * (row as f64 + 0.5);
        let baseline = middle + TO_BASELINE;
        canvas.right_aligned_text((left - GAP, baseline), name, INK);
        let Some(chance) = &bar.chance else {
            canvas.text((left + GAP, baseline), DOES_NOT_APPLY, MUTED);
            continue;
        };
        // Anything possible gets at least one pixel.
        let min_length = if chance.ways.is_zero() { 0.0 } else { 1.0 };
        let length = length_of(axis.height_in_rows(chance.to_f64().log10())).max(min_length);
        let fill = if bar.is_faded { FADED } else { colour(0) };
        canvas.rectangle((left, middle - BAR_HEIGHT / 2.0), length, BAR_HEIGHT, fill);
        let mut end = left + length;
        if let Some(thrown) = &bar.thrown {
            let x = left + length_of(axis.height_in_rows(thrown.to_f64().log10()));
            canvas.dot((x, middle), DOT_RADIUS);
            end = end.max(x);
        }
        canvas.text((end + GAP, baseline), &numbers::percent(chance), INK);
    }
    canvas
}
