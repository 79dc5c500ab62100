//! Whole distributions: one as bars, several as lines on shared axes.

use std::io::{self, Write};
use std::sync::Arc;

use super::canvas::{CHARACTER_WIDTH, COLOURS, Canvas, GRID, INK, MARGIN, MUTED, Point, WIDTH};
use crate::report::chart::{Bins, ChanceAxis, MAX_SERIES, round_step};
use crate::report::{Answer, Report, SumRange, View, glyphs, numbers};

const LEFT: f64 = 96.0;
const RIGHT: f64 = WIDTH - MARGIN;
const TOP: f64 = 84.0;
const BOTTOM: f64 = 384.0;
/// The vertical axis is fitted as if it were this many rows of a terminal.
const ROWS: usize = 20;
const MAX_BARS: usize = 130;
/// The share of its column that a bar fills.
const BAR_FILL: f64 = 0.82;
const MAX_BAR_WIDTH: f64 = 120.0;
/// The colour of a bar outside the sums that were asked for.
const FADED: &str = "#c4ccd2";
const MAX_MARKERS: usize = 30;
const LEGEND_TOP: f64 = BOTTOM + 70.0;
const LEGEND_ROW_HEIGHT: f64 = 22.0;
/// In characters.
const MAX_LEGEND_TITLE_WIDTH: usize = 50;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let shown = &report.answers[..report.answers.len().min(MAX_SERIES)];
    let bins = Bins::fit(shown, MAX_BARS, true, None);
    let all_heights: Vec<_> = shown
        .iter()
        .map(|answer| bins.log10_chances(&answer.distribution, &answer.distribution, report.view))
        .collect();
    let scale = ChanceAxis::fit(all_heights.iter().flatten().copied(), ROWS, false);
    let plot = SvgPlot { bins, scale };

    let labels: Vec<_> = shown.iter().map(|answer| answer.label()).collect();
    let height = LEGEND_TOP + LEGEND_ROW_HEIGHT * shown.len() as f64;
    let mut canvas = Canvas::open(out, height, &labels.join(" vs "), &subtitle(report, shown))?;
    plot.draw_grid(&mut canvas)?;
    plot.draw_sum_ticks(&mut canvas)?;
    plot.draw_axis_titles(&mut canvas, report.view)?;
    if let [heights] = &all_heights[..] {
        plot.draw_bars(&mut canvas, heights, report.sums)?;
    } else {
        for (series, heights) in all_heights.iter().enumerate() {
            plot.draw_curve(&mut canvas, heights, series)?;
        }
    }
    draw_legend(&mut canvas, shown)?;
    canvas.close()
}

fn subtitle(report: &Report, shown: &[Arc<Answer>]) -> String {
    if let [only] = shown {
        let reading = only.roll.reading();
        let Some(sums) = report.sums else {
            return reading;
        };
        let percent = numbers::percent(&sums.chance(&only.distribution));
        return format!("{reading}; the chance of {sums} is {percent}");
    }
    let rolls = report.answers.len();
    if shown.len() < rolls {
        return format!("the first {} of {rolls} rolls", shown.len());
    }
    let view = report.view.title().to_lowercase();
    format!("the chance of rolling {view} each sum")
}

/// The two axes, which turn sums and chances into pixels.
struct SvgPlot {
    bins: Bins,
    scale: ChanceAxis,
}

/// The middle of the top of a bar.
struct BarTop {
    bar: usize,
    point: Point,
}

impl SvgPlot {
    /// The distance between the middles of neighbouring bars.
    fn column_width(&self) -> f64 {
        (RIGHT - LEFT) / self.bins.len as f64
    }

    fn x(&self, bars: f64) -> f64 {
        LEFT + bars * self.column_width()
    }

    fn y(rows: f64) -> f64 {
        BOTTOM - rows * (BOTTOM - TOP) / ROWS as f64
    }

    /// The tops of the bars that are possible. Each is at least one pixel high.
    fn bar_tops(&self, heights: &[f64]) -> Vec<BarTop> {
        let mut tops = Vec::new();
        for (bar, &height) in heights.iter().enumerate() {
            if height.is_finite() {
                let x = self.x(bar as f64 + 0.5);
                let y = Self::y(self.scale.height_in_rows(height)).min(BOTTOM - 1.0);
                tops.push(BarTop { bar, point: (x, y) });
            }
        }
        tops
    }

    /// A labelled horizontal line at each tick of the vertical axis, and at zero.
    fn draw_grid(&self, canvas: &mut Canvas<'_>) -> io::Result<()> {
        let mut draw_line = |row: usize, label: &str, colour: &str| {
            let y = Self::y(row as f64);
            canvas.line(&[(LEFT, y), (RIGHT, y)], colour, "")?;
            canvas.right_aligned_text((LEFT - 8.0, y + 4.5), label, MUTED)
        };
        for (row, label) in &self.scale.ticks {
            draw_line(*row, label, GRID)?;
        }
        draw_line(0, "0%", INK)
    }

    /// Ticks at round sums, far enough apart that their labels do not touch.
    fn draw_sum_ticks(&self, canvas: &mut Canvas<'_>) -> io::Result<()> {
        let bins = &self.bins;
        let label_width = (numbers::max_width(bins.all_sums()) + 2) as f64 * CHARACTER_WIDTH;
        let sums_per_label = label_width / self.column_width() * bins.sums_per_bar as f64;
        let tick = round_step(sums_per_label.max(1.0) * bins.step as f64);
        for value in bins.multiples_of(tick) {
            let x = self.x(bins.position(value));
            canvas.line(&[(x, BOTTOM), (x, BOTTOM + 5.0)], INK, "")?;
            canvas.centred_text((x, BOTTOM + 20.0), &value.to_string())?;
        }
        Ok(())
    }

    fn draw_axis_titles(&self, canvas: &mut Canvas<'_>, view: View) -> io::Result<()> {
        let horizontal = match self.bins.sums_per_bar {
            1 => "Sum".to_owned(),
            sums => format!("Sum (in steps of {sums} sums)"),
        };
        canvas.centred_text((LEFT.midpoint(RIGHT), BOTTOM + 42.0), &horizontal)?;

        let vertical = format!("Chance of {} this sum", view.title().to_lowercase());
        let y = TOP.midpoint(BOTTOM);
        let rotated = format!(r#"text-anchor="middle" transform="rotate(-90 {MARGIN} {y})""#);
        canvas.text((MARGIN, y), &vertical, MUTED, &rotated)
    }

    /// If some sums are `highlighted`, the bars that hold none of them are faded.
    fn draw_bars(
        &self,
        canvas: &mut Canvas<'_>,
        heights: &[f64],
        highlighted: Option<SumRange>,
    ) -> io::Result<()> {
        let width = (self.column_width() * BAR_FILL).min(MAX_BAR_WIDTH);
        for BarTop { bar, point: (x, y) } in self.bar_tops(heights) {
            let is_faded =
                highlighted.is_some_and(|sums| !sums.bounds().overlaps(self.bins.sums(bar)));
            let colour = if is_faded { FADED } else { COLOURS[0] };
            canvas.rectangle((x - width / 2.0, y), width, BOTTOM - y, colour)?;
        }
        Ok(())
    }

    fn draw_curve(
        &self,
        canvas: &mut Canvas<'_>,
        heights: &[f64],
        series: usize,
    ) -> io::Result<()> {
        let stroke = r#"stroke-width="2" stroke-linejoin="round""#;
        let bars_per_marker = self.bins.len.div_ceil(MAX_MARKERS);
        let tops = self.bar_tops(heights);
        // The line breaks at an impossible sum, or it would seem to give that sum a chance.
        for segment in tops.chunk_by(|left, right| left.bar + 1 == right.bar) {
            let points: Vec<_> = segment.iter().map(|top| top.point).collect();
            canvas.line(&points, COLOURS[series], stroke)?;
            for &point in points.iter().step_by(bars_per_marker) {
                canvas.marker(point, series)?;
            }
        }
        Ok(())
    }
}

fn draw_legend(canvas: &mut Canvas<'_>, answers: &[Arc<Answer>]) -> io::Result<()> {
    for (series, answer) in answers.iter().enumerate() {
        let y = LEGEND_TOP + LEGEND_ROW_HEIGHT * series as f64;
        if answers.len() == 1 {
            canvas.rectangle((LEFT + 2.0, y - 10.0), 12.0, 12.0, COLOURS[series])?;
        } else {
            canvas.marker((LEFT + 8.0, y - 4.5), series)?;
        }
        let title = glyphs::truncate(&answer.title(), MAX_LEGEND_TITLE_WIDTH);
        canvas.text((LEFT + 24.0, y), &title, INK, "")?;
        let range = answer.range_text();
        let statistics = format!(
            "mean {}, sd {}, range {range}",
            answer.mean, answer.deviation
        );
        canvas.right_aligned_text((RIGHT, y), &statistics, MUTED)?;
    }
    Ok(())
}
