//! A chart for a slide or a rule book.

mod canvas;
mod chances;
mod distributions;

use std::io::{self, Write};

use super::Report;
use crate::report::View;

/// Draws one bar for each roll if each has a single chance to show, and otherwise whole
/// distributions.
pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    match report.sums {
        Some(sums) if report.answers.len() > 1 || report.is_true_or_false() => {
            chances::write(report, sums, out)
        }
        None if report.is_true_or_false() => {
            let true_outcome = View::Exactly.sums(1);
            chances::write(report, true_outcome, out)
        }
        _ => distributions::write(report, out),
    }
}
