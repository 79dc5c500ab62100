//! One chance for each roll, as bars from 0 to 100%.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::canvas::{CHARACTER_WIDTH, COLOURS, Canvas, GRID, INK, MARGIN, WIDTH};
use crate::distribution::Chance;
use crate::report::{Report, SumRange, glyphs, numbers};

const TOP: f64 = 76.0;
const ROW_HEIGHT: f64 = 26.0;
/// The room under the bars, for the axis.
const FOOTER_HEIGHT: f64 = 62.0;
/// In characters.
const MAX_LABEL_WIDTH: usize = 36;
/// The room between a label and its bar.
const LABEL_GAP: f64 = 10.0;
/// The room after the longest possible bar, for its percentage.
const PERCENT_WIDTH: f64 = 60.0;

pub(super) fn write(report: &Report, sums: SumRange, out: &mut dyn Write) -> io::Result<()> {
    let layout = BarLayout::fit(report);
    let height = layout.bottom + FOOTER_HEIGHT;
    let mut canvas = Canvas::open(out, height, &report.heading(sums), &subtitle(report))?;
    layout.draw_axis(&mut canvas)?;
    for (row, answer) in report.answers.iter().enumerate() {
        let chance = sums.chance(&answer.distribution);
        layout.draw_bar(&mut canvas, row, answer.label(), &chance)?;
    }
    canvas.close()
}

fn subtitle(report: &Report) -> String {
    match &report.answers[..] {
        [] => unreachable!("a report has at least one roll"),
        [only] => only.roll.reading(),
        [.., last] => format!("for each roll; {} is {}", last.label(), last.roll.reading()),
    }
}

/// The area that the bars are drawn in.
struct BarLayout {
    left: f64,
    /// The length of a bar of 100%.
    width: f64,
    bottom: f64,
}

impl BarLayout {
    fn fit(report: &Report) -> Self {
        let label_widths = report.answers.iter().map(|answer| answer.label().width());
        let widest_label = label_widths.max().expect("a report has at least one roll");
        let label_width = widest_label.min(MAX_LABEL_WIDTH);
        let left = MARGIN + label_width as f64 * CHARACTER_WIDTH + LABEL_GAP;
        Self {
            left,
            width: WIDTH - left - MARGIN - PERCENT_WIDTH,
            bottom: TOP + ROW_HEIGHT * report.answers.len() as f64,
        }
    }

    fn draw_axis(&self, canvas: &mut Canvas<'_>) -> io::Result<()> {
        for tenth in 0..=10 {
            let x = self.left + self.width * f64::from(tenth) / 10.0;
            let colour = if tenth == 0 { INK } else { GRID };
            canvas.line(&[(x, TOP), (x, self.bottom)], colour, "")?;
            canvas.centred_text((x, self.bottom + 18.0), &format!("{}%", tenth * 10))?;
        }
        canvas.centred_text((self.left + self.width / 2.0, self.bottom + 42.0), "Chance")
    }

    fn draw_bar(
        &self,
        canvas: &mut Canvas<'_>,
        row: usize,
        label: &str,
        chance: &Chance,
    ) -> io::Result<()> {
        let top = TOP + ROW_HEIGHT * row as f64;
        let baseline = top + 17.5;
        // Anything possible gets at least one pixel.
        let min_length = if chance.ways.is_zero() { 0.0 } else { 1.0 };
        let length = (chance.to_f64() * self.width).max(min_length);
        let label = glyphs::truncate(label, MAX_LABEL_WIDTH);
        let percent = numbers::percent(chance);
        canvas.right_aligned_text((self.left - LABEL_GAP, baseline), &label, INK)?;
        canvas.rectangle((self.left, top + 4.0), length, ROW_HEIGHT - 8.0, COLOURS[0])?;
        canvas.text((self.left + length + 6.0, baseline), &percent, INK, "")
    }
}
