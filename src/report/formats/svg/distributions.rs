//! Whole distributions: one as bars, several as lines on shared axes.

use std::io::{self, Write};
use std::sync::Arc;

use super::canvas::{CHARACTER, COLOURS, Canvas, GRID, INK, MARGIN, MUTED, Point, WIDTH};
use crate::report::chart::{Bins, MOST_SERIES, Scale, round_step};
use crate::report::{Answer, Report, glyphs, numbers};

const LEFT: f64 = 96.0;
const RIGHT: f64 = WIDTH - MARGIN;
const TOP: f64 = 84.0;
const BOTTOM: f64 = 384.0;
const ROWS: usize = 20;
const MOST_BARS: usize = 130;
const MOST_MARKERS: usize = 30;
const LEGEND_TOP: f64 = BOTTOM + 70.0;
const LEGEND_ROW: f64 = 22.0;

struct Plot {
    bins: Bins,
    scale: Scale,
}

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let answers = &report.answers[..report.answers.len().min(MOST_SERIES)];
    let bins = Bins::fit(answers, MOST_BARS, true, None);
    let heights: Vec<_> = answers
        .iter()
        .map(|answer| bins.heights(&answer.distribution, &answer.distribution, report.view))
        .collect();
    let plot = Plot {
        bins,
        scale: Scale::fit(heights.iter().flatten().copied(), ROWS, false),
    };

    let title = answers
        .iter()
        .map(|answer| answer.label())
        .collect::<Vec<_>>()
        .join(" vs ");
    let subtitle = match (answers, report.sums) {
        ([only], Some(sums)) => format!(
            "{}; the chance of {sums} is {}",
            only.roll.reading(),
            numbers::percent(&sums.chance(&only.distribution))
        ),
        ([only], None) => only.roll.reading(),
        _ if answers.len() < report.answers.len() => {
            format!(
                "the first {} of {} rolls",
                answers.len(),
                report.answers.len()
            )
        }
        _ => format!(
            "the chance of rolling {} each sum",
            report.view.title().to_lowercase()
        ),
    };
    let mut canvas = Canvas::open(
        out,
        LEGEND_TOP + LEGEND_ROW * answers.len() as f64,
        &title,
        &subtitle,
    )?;
    plot.axes(&mut canvas, report)?;
    match &heights[..] {
        [only] => plot.bars(&mut canvas, only, report)?,
        _ => heights
            .iter()
            .enumerate()
            .try_for_each(|(series, heights)| plot.curve(&mut canvas, heights, series))?,
    }
    legend(&mut canvas, answers)?;
    canvas.close()
}

impl Plot {
    fn bar_width(&self) -> f64 {
        (RIGHT - LEFT) / self.bins.len as f64
    }

    fn y(rows: f64) -> f64 {
        BOTTOM - rows * (BOTTOM - TOP) / ROWS as f64
    }

    /// The top middle of each bar that is possible.
    fn tops(&self, heights: &[f64]) -> impl Iterator<Item = (usize, Point)> {
        let possible = heights
            .iter()
            .enumerate()
            .filter(|(_, height)| height.is_finite());
        possible.map(|(bar, &height)| {
            (
                bar,
                (
                    LEFT + (bar as f64 + 0.5) * self.bar_width(),
                    Self::y(self.scale.rows(height)).min(BOTTOM - 1.0),
                ),
            )
        })
    }

    fn axes(&self, canvas: &mut Canvas<'_>, report: &Report) -> io::Result<()> {
        for (row, label) in self.scale.ticks.iter().chain([&(0, "0%".to_owned())]) {
            let y = Self::y(*row as f64);
            canvas.line(
                &[(LEFT, y), (RIGHT, y)],
                if *row == 0 { INK } else { GRID },
                "",
            )?;
            canvas.ending_at((LEFT - 8.0, y + 4.5), label, MUTED)?;
        }
        let bins = &self.bins;
        let label_width = (numbers::widest(bins.all_sums()) + 2) as f64 * CHARACTER;
        let tick = round_step(
            (label_width / self.bar_width() * bins.sums_per_bar as f64).max(1.0) * bins.step as f64,
        );
        for value in bins.multiples_of(tick) {
            let x = LEFT + bins.position(value) * self.bar_width();
            canvas.line(&[(x, BOTTOM), (x, BOTTOM + 5.0)], INK, "")?;
            canvas.centred((x, BOTTOM + 20.0), &value.to_string())?;
        }
        let binned = if bins.sums_per_bar > 1 {
            format!(" (in steps of {} sums)", bins.sums_per_bar)
        } else {
            String::new()
        };
        canvas.centred(
            (LEFT.midpoint(RIGHT), BOTTOM + 42.0),
            &format!("Sum{binned}"),
        )?;
        let (x, y) = (MARGIN, TOP.midpoint(BOTTOM));
        let upright = format!(r#"text-anchor="middle" transform="rotate(-90 {x} {y})""#);
        canvas.text(
            (x, y),
            &format!("Chance of {} this sum", report.view.title().to_lowercase()),
            MUTED,
            &upright,
        )
    }

    fn bars(&self, canvas: &mut Canvas<'_>, heights: &[f64], report: &Report) -> io::Result<()> {
        let width = (self.bar_width() * 0.82).min(120.0);
        self.tops(heights).try_for_each(|(bar, (x, y))| {
            let is_asked = report
                .sums
                .is_none_or(|sums| sums.bounds().overlaps(self.bins.sums(bar)));
            canvas.rectangle(
                (x - width / 2.0, y),
                (width, BOTTOM - y),
                if is_asked { COLOURS[0] } else { "#c4ccd2" },
            )
        })
    }

    fn curve(&self, canvas: &mut Canvas<'_>, heights: &[f64], series: usize) -> io::Result<()> {
        let tops: Vec<_> = self.tops(heights).collect();
        let every = self.bins.len.div_ceil(MOST_MARKERS);
        // A line across an impossible sum would give it a chance.
        for stretch in tops.chunk_by(|(a, _), (b, _)| a + 1 == *b) {
            let points: Vec<_> = stretch.iter().map(|&(_, point)| point).collect();
            canvas.line(
                &points,
                COLOURS[series],
                r#"stroke-width="2" stroke-linejoin="round""#,
            )?;
            points
                .iter()
                .step_by(every)
                .try_for_each(|&point| canvas.marker(point, series))?;
        }
        Ok(())
    }
}

fn legend(canvas: &mut Canvas<'_>, answers: &[Arc<Answer>]) -> io::Result<()> {
    for (series, answer) in answers.iter().enumerate() {
        let y = LEGEND_TOP + LEGEND_ROW * series as f64;
        if answers.len() == 1 {
            canvas.rectangle((LEFT + 2.0, y - 10.0), (12.0, 12.0), COLOURS[series])?;
        } else {
            canvas.marker((LEFT + 8.0, y - 4.5), series)?;
        }
        canvas.text((LEFT + 24.0, y), &glyphs::cut(&answer.title(), 50), INK, "")?;
        canvas.ending_at(
            (RIGHT, y),
            &format!(
                "mean {}, sd {}, range {}",
                answer.mean,
                answer.deviation,
                answer.range()
            ),
            MUTED,
        )?;
    }
    Ok(())
}
