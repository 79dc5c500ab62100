//! Wanted odds as marks on bars, and the gaps of the best settings of a search.

use super::canvas::{FADED, INK, MARGIN, MUTED, SvgCanvas, TO_BASELINE, WIDTH, colour};
use super::heading::{Heading, LINE_HEIGHT};
use super::text::PLAIN;
use crate::notation::rules::settings_text;
use crate::report::search::{Candidate, FoundFigure, SearchReport, figures_of};
use crate::report::want::gap_text;
use crate::report::{Caption, ShortNames, numbers};
use crate::sheet::{Closeness, Quantity};

const ROW_HEIGHT: f64 = 26.0;
const BAR_HEIGHT: f64 = 18.0;
const MAX_LABEL_WIDTH: f64 = 260.0;
const GAP: f64 = 10.0;
const MAX_LINES_OF_ODDS: usize = 4;

/// Draws a bar for each figure that the `rolls` have, with a mark at the wanted one. A mean or a
/// deviation has a scale of its own, on which the wanted one is at the middle.
pub(super) fn draw_wanted(
    rolls: &[Option<Closeness>],
    names: &ShortNames,
    title: &str,
    caption: &Caption,
) -> SvgCanvas {
    let gap = gap_text(Closeness::gap_of_all(rolls).unwrap_or(0.0));
    let remarks = vec![
        format!("the gap is {gap}"),
        "each diamond is a wanted figure".to_owned(),
    ];
    let heading = Heading::of_measure(caption, title, None, remarks);
    let figures = Vec::from_iter(figures_of(rolls));
    let roll_names = PLAIN.fit_names(names, MAX_LABEL_WIDTH / 2.0);
    let label_of = |figure: &FoundFigure<'_>| {
        let label = match &roll_names[..] {
            [_] => figure.difference.label.to_string(),
            all => format!("{}: {}", all[figure.roll_index], figure.difference.label),
        };
        PLAIN.truncate(&label, MAX_LABEL_WIDTH)
    };
    let text_of = |FoundFigure { difference, .. }: &FoundFigure<'_>| {
        let actual = difference.actual_text(numbers::percent);
        format!("{actual} (want {})", difference.wanted_text())
    };
    let left = MARGIN + PLAIN.max_width(figures.iter().map(label_of)) + GAP;
    let right = WIDTH - MARGIN - PLAIN.max_width(figures.iter().map(text_of)) - GAP;
    let height = heading.bottom() + ROW_HEIGHT * (figures.len() + 1) as f64;
    let mut canvas = SvgCanvas::new(height, &heading);
    for (row, figure) in figures.iter().enumerate() {
        let (actual, wanted) = (figure.difference.actual, figure.difference.wanted);
        let [actual, wanted] = match figure.difference.quantity {
            Quantity::Chance(..) => [actual, wanted],
            Quantity::Mean | Quantity::Deviation => {
                let offset = figure.difference.gap.copysign(actual - wanted);
                [(0.5 + offset / 2.0).clamp(0.0, 1.0), 0.5]
            }
        };
        let middle = heading.bottom() + ROW_HEIGHT * (row as f64 + 0.5);
        let corner = (left, middle - BAR_HEIGHT / 2.0);
        canvas.right_aligned_text((left - GAP, middle + TO_BASELINE), &label_of(figure), INK);
        canvas.line(&[(left, middle), (right, middle)], FADED, "");
        canvas.rectangle(corner, actual * (right - left), BAR_HEIGHT, colour(0));
        canvas.diamond((left + wanted * (right - left), middle));
        canvas.text((right + GAP, middle + TO_BASELINE), &text_of(figure), INK);
    }
    canvas
}

/// Draws a bar for the gap of each of the best settings, with the odds that it gives below it.
pub(super) fn draw_best(report: &SearchReport, caption: &Caption) -> SvgCanvas {
    let remarks = vec!["each bar is the gap to the wanted odds".to_owned()];
    let heading = Heading::of_measure(caption, &report.heading(), None, remarks);
    let best = &report.findings.best;
    let roll_names = report.roll_names();
    let label_of = |candidate: &Candidate| {
        let settings = settings_text(&candidate.settings).unwrap_or_default();
        PLAIN.truncate(&settings, WIDTH / 2.0)
    };
    let odds_of = |candidate: &Candidate| {
        let of_roll = |(index, closeness): (usize, &Option<Closeness>)| {
            let differences = closeness.as_ref()?.differences.iter();
            let figures = differences
                .map(|it| format!("{} {}", it.label, it.actual_text(numbers::short_percent)));
            let name = roll_names
                .as_ref()
                .map(|names| format!("{}: ", names[index]));
            Some(name.unwrap_or_default() + &Vec::from_iter(figures).join(", "))
        };
        let odds = Vec::from_iter(candidate.rolls.iter().enumerate().filter_map(of_roll));
        PLAIN.wrap(&odds.join("; "), WIDTH - 2.0 * MARGIN, MAX_LINES_OF_ODDS)
    };
    let odds = Vec::from_iter(best.iter().map(odds_of));
    let height_of = |lines: &Vec<String>| ROW_HEIGHT + LINE_HEIGHT * lines.len() as f64;
    let mut canvas = SvgCanvas::new(
        heading.bottom() + odds.iter().map(height_of).sum::<f64>() + GAP,
        &heading,
    );

    let left = MARGIN + PLAIN.max_width(best.iter().map(label_of)) + GAP;
    let widest_gap = PLAIN.max_width(best.iter().map(|it| gap_text(it.gap)));
    let largest = best
        .iter()
        .map(|it| it.gap)
        .fold(f64::MIN_POSITIVE, f64::max);
    let mut top = heading.bottom();
    for (candidate, lines) in best.iter().zip(&odds) {
        let length = (WIDTH - MARGIN - widest_gap - GAP - left) * candidate.gap / largest;
        let baseline = top + BAR_HEIGHT / 2.0 + TO_BASELINE;
        canvas.text((MARGIN, baseline), &label_of(candidate), INK);
        canvas.rectangle((left, top + 2.0), length, BAR_HEIGHT - 4.0, colour(1));
        canvas.text(
            (left + length + GAP, baseline),
            &gap_text(candidate.gap),
            INK,
        );
        for (line, text) in (1..).zip(lines) {
            canvas.text(
                (MARGIN, baseline + LINE_HEIGHT * f64::from(line) - 2.0),
                text,
                MUTED,
            );
        }
        top += height_of(lines);
    }
    canvas
}
