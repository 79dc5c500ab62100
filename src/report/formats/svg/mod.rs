//! A chart for a slide or a rule book.

mod canvas;
mod chances;
mod distributions;
mod heading;
mod legend;
mod strips;
mod sum_axis;
mod sweep;
mod text;

use std::io::{self, Write};

use super::Report;
use crate::report::SumRange;
use crate::report::chart::MAX_ROLLS_ON_ONE_CHART;
pub(super) use sweep::write as write_sweep;

/// Draws one bar for each roll if each has a single chance to show, and otherwise whole
/// distributions: few on one chart, and many as strips.
pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let roll_count = report.answers.len();
    if report.is_true_or_false() {
        chances::write(report, report.sums.unwrap_or(SumRange::TRUE), out)
    } else if let Some(sums) = report.sums.filter(|_| roll_count > 1 && !report.is_summary) {
        chances::write(report, sums, out)
    } else if report.is_summary || report.wants_strips || roll_count > MAX_ROLLS_ON_ONE_CHART {
        strips::write(report, out)
    } else {
        distributions::write(report, out)
    }
}

/// What the bars show, for a subtitle.
fn describe_view(report: &Report) -> String {
    let view = report.view.title().to_lowercase();
    format!("The chance of {view} each sum")
}

/// What all the rolls are, if the title does not say that and the names leave it out.
fn subject_beside_title(report: &Report) -> Option<String> {
    let shared_stem = report.names.shared_stem()?;
    report
        .caption
        .title
        .is_some()
        .then(|| shared_stem.to_owned())
}
