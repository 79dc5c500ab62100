//! One chance for each roll, as bars from 0 to 100%.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::canvas::{CHARACTER, COLOURS, Canvas, GRID, INK, MARGIN, WIDTH};
use crate::report::{Report, Sums, glyphs, numbers};

const TOP: f64 = 76.0;
const ROW: f64 = 26.0;
const LONGEST_LABEL: usize = 36;

pub(super) fn write(report: &Report, sums: Sums, out: &mut dyn Write) -> io::Result<()> {
    let bottom = TOP + ROW * report.answers.len() as f64;
    let subtitle = match &report.answers[..] {
        [_, .., last] => format!("for each roll; {} is {}", last.label(), last.roll.reading()),
        alone => alone.iter().map(|only| only.roll.reading()).collect(),
    };
    let mut canvas = Canvas::open(out, bottom + 62.0, &report.heading(sums), &subtitle)?;
    let longest = report
        .answers
        .iter()
        .map(|answer| answer.label().width().min(LONGEST_LABEL))
        .max()
        .unwrap_or(0);
    let left = MARGIN + longest as f64 * CHARACTER + 10.0;
    let length = WIDTH - left - MARGIN - 60.0;
    for tenth in 0..=10 {
        let x = left + length * f64::from(tenth) / 10.0;
        canvas.line(
            &[(x, TOP), (x, bottom)],
            if tenth == 0 { INK } else { GRID },
            "",
        )?;
        canvas.centred((x, bottom + 18.0), &format!("{}%", tenth * 10))?;
    }
    canvas.centred((left + length / 2.0, bottom + 42.0), "Chance")?;
    for (index, answer) in report.answers.iter().enumerate() {
        let (chance, y) = (sums.chance(&answer.distribution), TOP + ROW * index as f64);
        let bar = (chance.to_f64() * length).max(if chance.ways.is_zero() { 0.0 } else { 1.0 });
        canvas.ending_at(
            (left - 10.0, y + 17.5),
            &glyphs::cut(answer.label(), LONGEST_LABEL),
            INK,
        )?;
        canvas.rectangle((left, y + 4.0), (bar, ROW - 8.0), COLOURS[0])?;
        canvas.text(
            (left + bar + 6.0, y + 17.5),
            &numbers::percent(&chance),
            INK,
            "",
        )?;
    }
    canvas.close()
}
