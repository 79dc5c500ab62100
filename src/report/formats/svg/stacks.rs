//! Stacked bars of names, with a legend: one for each roll, or for each row of a sweep.

use std::sync::Arc;

use super::canvas::{AXIS_HEIGHT, FADED, INK, MARGIN, MUTED, Pixel, SvgCanvas, TO_BASELINE, WIDTH};
use super::heading::{Heading, LINE_HEIGHT};
use super::text::PLAIN;
use crate::report::chart::{COLOUR_COUNT, ChanceAxis};
use crate::report::names::{Legend, NameAnswer, NameList};
use crate::report::sweep::{SweepReport, describe_stacks};
use crate::report::{Caption, RollGroup, ShortNames};

const ROW_HEIGHT: f64 = 32.0;
const BAR_HEIGHT: f64 = 24.0;
const MAX_NAME_WIDTH: f64 = 240.0;
const GAP: f64 = 8.0;
const SWATCH_SIZE: f64 = 12.0;
/// From red to blue, for names that run from bad to good. Black text is legible on each.
const NAME_COLOURS: [&str; COLOUR_COUNT] = [
    "#e0605a", "#f58a5c", "#fdb467", "#fbdc8a", "#b5dcaa", "#7cc4b4", "#85b5d9", "#5f8fd3",
];

struct Stacks<'a> {
    list: &'a NameList,
    labels: Vec<String>,
    /// The answer for each label, or `None` where the roll is refused.
    answers: Vec<Option<&'a NameAnswer>>,
}

pub(super) fn draw_rolls(group: &RollGroup<NameAnswer>, caption: &Caption) -> SvgCanvas {
    let remarks = vec![describe_stacks(group.answers[0].field.as_deref())];
    let answers = group.answers.iter().map(Arc::as_ref);
    let stacks = Stacks {
        list: &NameList::of(answers.clone()),
        labels: PLAIN.fit_names(&group.names, MAX_NAME_WIDTH),
        answers: answers.map(Some).collect(),
    };
    stacks.draw(&Heading::of_rolls(caption, &group.names, remarks))
}

pub(super) fn draw_sweep(
    sweep: &SweepReport,
    roll: &str,
    list: &NameList,
    answers: &[Option<Arc<NameAnswer>>],
    caption: &Caption,
) -> SvgCanvas {
    let settings = sweep
        .rows
        .iter()
        .map(|row| format!("{} = {}", sweep.knob, row.setting));
    let stacks = Stacks {
        list,
        labels: PLAIN.fit_names(&ShortNames::from_texts(settings.collect()), MAX_NAME_WIDTH),
        answers: answers.iter().map(Option::as_deref).collect(),
    };
    stacks.draw(&Heading::of_subject(caption, roll, vec![sweep.heading()]))
}

/// The colour of an entry of the legend.
fn fill(legend: &Legend, entry: usize) -> &'static str {
    let place = legend.place_on_scale(entry);
    place.map_or(FADED, |place| NAME_COLOURS[place])
}

impl Stacks<'_> {
    /// Draws the legend, an axis from 0 to 100%, and a stacked bar for each label.
    fn draw(&self, heading: &Heading) -> SvgCanvas {
        let legend = Legend::new(self.list, COLOUR_COUNT, None);
        let names = ShortNames::from_texts(legend.labels.clone());
        let names = PLAIN.fit_names(&names, MAX_NAME_WIDTH);
        let ends = [MARGIN + PLAIN.max_width(&self.labels) + GAP, WIDTH - MARGIN];
        let swatches = place_swatches(&names, ends, heading.bottom() - LINE_HEIGHT / 2.0);
        let top = swatches[swatches.len() - 1].1 + LINE_HEIGHT + GAP;
        let bottom = top + ROW_HEIGHT * self.labels.len() as f64;
        let mut canvas = SvgCanvas::new(bottom + AXIS_HEIGHT, heading);

        for (entry, (&(x, y), name)) in swatches.iter().zip(&names).enumerate() {
            canvas.rectangle((x, y), SWATCH_SIZE, SWATCH_SIZE, fill(&legend, entry));
            let baseline = y + SWATCH_SIZE / 2.0 + TO_BASELINE;
            canvas.text((x + SWATCH_SIZE + GAP / 2.0, baseline), name, INK);
        }
        let x_of = |percent: usize| ends[0] + (ends[1] - ends[0]) * percent as f64 / 100.0;
        let ticks = ChanceAxis::whole(100).ticks.into_iter();
        let ticks = ticks.map(|(percent, label)| (x_of(percent), label));
        canvas.horizontal_axis(ends, bottom, ticks, "Chance");

        for (row, (label, answer)) in self.labels.iter().zip(&self.answers).enumerate() {
            let middle = top + ROW_HEIGHT * (row as f64 + 0.5);
            canvas.right_aligned_text((ends[0] - GAP, middle + TO_BASELINE), label, INK);
            match answer {
                Some(answer) => draw_bar(&mut canvas, &legend, answer, ends, middle),
                None => canvas.text((ends[0], middle + TO_BASELINE), "refused", MUTED),
            }
        }
        canvas
    }
}

/// The top left corner of each entry of the legend, which runs over as many lines as it needs.
fn place_swatches(names: &[String], [left, right]: [f64; 2], top: f64) -> Vec<Pixel> {
    let mut places = Vec::new();
    let mut x = left;
    let mut y = top;
    for name in names {
        let width = SWATCH_SIZE + PLAIN.width(name) + 2.0 * GAP;
        if x > left && x + width > right {
            x = left;
            y += LINE_HEIGHT;
        }
        places.push((x, y));
        x += width;
    }
    places
}

/// Draws one roll's bar. A segment has its name and its chance inside, as far as those fit.
fn draw_bar(
    canvas: &mut SvgCanvas,
    legend: &Legend,
    answer: &NameAnswer,
    [left, right]: [f64; 2],
    middle: f64,
) {
    let mut x = left;
    for segment in legend.segments(answer) {
        let width = segment.chance.to_f64() * (right - left);
        // A hairline parts neighbours, and anything possible gets at least one pixel.
        let drawn_width = (width - 1.0).max(1.0);
        let corner = (x, middle - BAR_HEIGHT / 2.0);
        canvas.rectangle(corner, drawn_width, BAR_HEIGHT, fill(legend, segment.entry));

        let mut texts = legend.captions(&segment).into_iter();
        if let Some(text) = texts.find(|text| PLAIN.width(text) + GAP / 2.0 <= width) {
            canvas.centred_text((x + width / 2.0, middle + TO_BASELINE), &text, "black");
        }
        x += width;
    }
}
