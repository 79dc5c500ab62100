//! The legend below a chart of a few rolls.

use std::sync::Arc;

use super::NumberChart;
use super::canvas::{INK, MUTED, SvgCanvas, TO_BASELINE, colour};
use super::distributions::{LEFT, RIGHT};
use super::heading::LINE_HEIGHT;
use super::text::PLAIN;
use crate::report::Answer;

/// The distance from the left of the plot to the names.
const INDENT: f64 = 24.0;
const TEXT_WIDTH: f64 = RIGHT - LEFT - INDENT;
const MAX_LINES: usize = 3;

/// Each roll's name and statistics: on one line, or on several if they are long.
pub(super) struct RollLegend {
    entries: Vec<LegendEntry>,
}

struct LegendEntry {
    name_lines: Vec<String>,
    statistics_lines: Vec<String>,
}

impl RollLegend {
    pub(super) fn new(chart: &NumberChart<'_>) -> Self {
        let names = PLAIN.wrap_names(chart.names, TEXT_WIDTH, MAX_LINES);
        let entry = |(answer, name_lines): (&Arc<Answer>, Vec<String>)| {
            let statistics = format!(
                "mean {}, sd {}, range {}",
                answer.mean,
                answer.deviation,
                answer.range_text()
            );
            LegendEntry {
                name_lines,
                statistics_lines: PLAIN.wrap(&statistics, TEXT_WIDTH, MAX_LINES),
            }
        };
        Self {
            entries: chart.answers.iter().zip(names).map(entry).collect(),
        }
    }

    /// Whether every entry has room for its statistics beside its name.
    fn is_compact(&self) -> bool {
        self.entries.iter().all(|entry| {
            let text = [&entry.name_lines[..], &entry.statistics_lines]
                .concat()
                .join("    ");
            PLAIN.width(&text) <= TEXT_WIDTH
        })
    }

    pub(super) fn height(&self) -> f64 {
        let line_count = |entry: &LegendEntry| {
            entry.name_lines.len() + entry.statistics_lines.len() - usize::from(self.is_compact())
        };
        LINE_HEIGHT * self.entries.iter().map(line_count).sum::<usize>() as f64
    }

    pub(super) fn draw(&self, canvas: &mut SvgCanvas, top: f64) {
        let mut baseline = top + LINE_HEIGHT - TO_BASELINE;
        for (series, entry) in self.entries.iter().enumerate() {
            if self.entries.len() == 1 {
                canvas.rectangle((LEFT + 2.0, baseline - 10.0), 12.0, 12.0, colour(series));
            } else {
                canvas.marker((LEFT + 8.0, baseline - TO_BASELINE), series);
            }
            for line in &entry.name_lines {
                canvas.text((LEFT + INDENT, baseline), line, INK);
                baseline += LINE_HEIGHT;
            }
            if self.is_compact() {
                baseline -= LINE_HEIGHT;
            }
            for line in &entry.statistics_lines {
                canvas.right_aligned_text((RIGHT, baseline), line, MUTED);
                baseline += LINE_HEIGHT;
            }
        }
    }
}
