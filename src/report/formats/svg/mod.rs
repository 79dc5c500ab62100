//! A chart for a slide or a rule book.

mod canvas;
mod chances;
mod distributions;

use std::io::{self, Write};

use super::Report;
use crate::report::View;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let all_true_or_false = report.answers.iter().all(|answer| answer.is_true_or_false());
    match report.sums {
        Some(sums) if report.answers.len() > 1 => chances::write(report, sums, &format!("Chance of {sums}"), out),
        None if all_true_or_false => chances::write(report, View::Exactly.sums(1), "Chance that it is true", out),
        _ => distributions::write(report, out),
    }
}
