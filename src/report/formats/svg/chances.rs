//! One chance for each roll, as bars from 0 to 100%.

use std::io::{self, Write};

use super::canvas::{AXIS_HEIGHT, Canvas, GRID, INK, MARGIN, TO_BASELINE, WIDTH, colour};
use super::heading::Heading;
use super::text::PLAIN;
use crate::report::{Report, SumRange, numbers};

const ROW_HEIGHT: f64 = 26.0;
const BAR_HEIGHT: f64 = 18.0;
const MAX_NAME_WIDTH: f64 = 300.0;
/// The room between a bar and the texts beside it.
const GAP: f64 = 8.0;
/// The room after the longest possible bar, for its percentage.
const PERCENT_WIDTH: f64 = 60.0;

pub(super) fn write(report: &Report, sums: SumRange, out: &mut dyn Write) -> io::Result<()> {
    let measure = report.heading(sums);
    let mut remarks = Vec::from_iter(report.names.shared_stem().map(str::to_owned));
    remarks.extend(report.caption.title.as_ref().map(|_| measure.clone()));
    let heading = Heading::new(&report.caption, &measure, remarks);
    let names = PLAIN.fit_names(&report.names, MAX_NAME_WIDTH);
    let left = MARGIN + PLAIN.max_width(&names) + GAP;
    let right = WIDTH - MARGIN - PERCENT_WIDTH;
    let top = heading.bottom();
    let bottom = top + ROW_HEIGHT * names.len() as f64;

    let mut canvas = Canvas::open(out, bottom + AXIS_HEIGHT, &heading)?;
    let tick = |fifths: u32| {
        let x = left + (right - left) * f64::from(fifths) / 5.0;
        (x, format!("{}%", fifths * 20))
    };
    for (x, _) in (0..=5).map(tick) {
        canvas.line(&[(x, top), (x, bottom)], GRID, "")?;
    }
    canvas.horizontal_axis([left, right], bottom, (0..=5).map(tick), "Chance")?;
    for (row, (answer, name)) in report.answers.iter().zip(&names).enumerate() {
        let chance = sums.chance(&answer.distribution);
        let middle = top + ROW_HEIGHT * (row as f64 + 0.5);
        let baseline = middle + TO_BASELINE;
        // Anything possible gets at least one pixel.
        let min_length = if chance.ways.is_zero() { 0.0 } else { 1.0 };
        let length = (chance.to_f64() * (right - left)).max(min_length);
        canvas.right_aligned_text((left - GAP, baseline), name, INK)?;
        canvas.rectangle(
            (left, middle - BAR_HEIGHT / 2.0),
            length,
            BAR_HEIGHT,
            colour(0),
        )?;
        canvas.text(
            (left + length + GAP, baseline),
            &numbers::percent(&chance),
            INK,
            "",
        )?;
    }
    canvas.close()
}
