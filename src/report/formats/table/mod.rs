//! Plain text for a person at a terminal.

mod outcomes;

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::sweep_text::{self, TextCell};
use super::{DOES_NOT_APPLY, Report};
use crate::report::sweep::SweepReport;
use crate::report::{AnyAnswer, ChanceText, NO_OUTCOMES, Target, glyphs, numbers, statistics_line};

/// A longer total is written in scientific notation, and longer counts have no column.
const MAX_COUNT_WIDTH: usize = 40;
/// Four lines of a terminal. A longer fraction is left out.
const MAX_CHANCE_WIDTH: usize = 320;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = LineWriter {
        out,
        is_ascii: report.is_ascii,
    };
    let named_answers = || report.answers.iter().zip(report.row_names());
    if let Some(target) = report.target.as_ref().filter(|_| !report.is_summary) {
        let rows = named_answers().map(|(answer, name)| chance_cells(answer, &name, target));
        return writer.aligned(&Vec::from_iter(rows), glyphs::padded);
    }
    let starts_with_summary = report.is_summary || report.answers.len() > 1;
    if starts_with_summary {
        let rows = named_answers().map(|(answer, name)| summary_cells(answer, name, report));
        writer.aligned(&Vec::from_iter(rows), glyphs::padded)?;
    }
    if report.is_summary {
        return Ok(());
    }
    for (index, answer) in report.answers.iter().enumerate() {
        if starts_with_summary {
            writer.line("")?;
        }
        let answer = answer.narrowed(&report.fields);
        if answer.is_empty() {
            writer.line(&answer.title())?;
            writer.line(NO_OUTCOMES)?;
            continue;
        }
        write_heading(&mut writer, answer)?;
        outcomes::write(&mut writer, index, answer, report)?;
    }
    write_contests(&mut writer, report)
}

pub(super) fn write_sweep(parts: &[SweepReport], out: &mut dyn Write) -> io::Result<()> {
    let mut writer = LineWriter {
        out,
        is_ascii: parts[0].is_ascii,
    };
    for (index, sweep) in parts.iter().enumerate() {
        if index > 0 {
            writer.line("")?;
        }
        write_part_of_sweep(&mut writer, sweep)?;
    }
    Ok(())
}

/// The best of each row has a star.
fn write_part_of_sweep(writer: &mut LineWriter<'_>, sweep: &SweepReport) -> io::Result<()> {
    writer.line(&sweep_text::title(sweep))?;
    for table in sweep_text::tables(sweep) {
        let marked =
            |cell: TextCell| format!("{}{}", if cell.is_best { "*" } else { "" }, cell.text);
        let mut rows = vec![table.headings];
        for row in table.rows {
            rows.push(row.into_iter().map(marked).collect());
        }
        writer.line("")?;
        writer.aligned(&rows, |text, width| glyphs::right_aligned(text, width + 1))?;
    }
    if let Some(sentence) = sweep_text::sentence(sweep, str::to_owned) {
        writer.line("")?;
        writer.line(&sentence)?;
    }
    Ok(())
}

struct LineWriter<'a> {
    out: &'a mut dyn Write,
    is_ascii: bool,
}

impl LineWriter<'_> {
    /// Writes one line, without trailing spaces.
    fn line(&mut self, text: &str) -> io::Result<()> {
        let text = text.trim_end();
        if self.is_ascii {
            let plain: String = text.chars().map(glyphs::to_ascii).collect();
            writeln!(self.out, "{plain}")
        } else {
            writeln!(self.out, "{text}")
        }
    }

    /// Writes a line for each row, with its cells padded into columns. Rows may differ in length.
    fn aligned(&mut self, rows: &[Vec<String>], pad: fn(&str, usize) -> String) -> io::Result<()> {
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut widths = vec![0; columns];
        for row in rows {
            for (cell, width) in row.iter().zip(&mut widths) {
                *width = cell.width().max(*width);
            }
        }
        for row in rows {
            let mut line = String::new();
            for (cell, &width) in row.iter().zip(&widths) {
                line += &pad(cell, width);
                line.push(' ');
            }
            self.line(&line)?;
        }
        Ok(())
    }
}

/// The name, and then the forms of one chance.
fn chance_cells(answer: &AnyAnswer, name: &str, target: &Target) -> Vec<String> {
    let Some(chance) = target.chance(answer) else {
        return vec![
            format!("{name}  "),
            format!(
                "{target}: {DOES_NOT_APPLY} ({})",
                target.describe_mismatch(answer)
            ),
        ];
    };
    let text = ChanceText::fit(&chance, answer.has_meaningful_total(), MAX_CHANCE_WIDTH);
    let subject = target.describe_for(answer);
    let mut line = format!("{subject}: {}{}", text.percent, text.other_forms);
    if text.omits_fraction {
        line += " (--format json has the fraction)";
    }
    vec![format!("{name}  "), line]
}

/// The name, the chance of the target if that is asked for, and each statistic.
fn summary_cells(answer: &AnyAnswer, name: String, report: &Report) -> Vec<String> {
    let mut cells = vec![name];
    if let Some(target) = &report.target {
        let percent = target.chance(answer).as_ref().map(numbers::percent);
        cells.push(format!(
            "  {}: {}",
            target.describe_for(answer),
            percent.as_deref().unwrap_or(DOES_NOT_APPLY)
        ));
    }
    for (statistic, value) in answer.narrowed(&report.fields).summary() {
        cells.push(format!("  {statistic} {value}"));
    }
    cells
}

fn write_heading(writer: &mut LineWriter<'_>, answer: &AnyAnswer) -> io::Result<()> {
    let mut heading = answer.title().to_string();
    heading.extend(
        answer
            .roll()
            .helpful_reading()
            .map(|reading| format!("   {reading}")),
    );
    writer.line(&heading)?;
    writer.line(&statistics_line(&answer.statistics(), "   "))?;
    writer.line(&answer.total_text(MAX_COUNT_WIDTH))?;
    writer.line("")
}

fn write_contests(writer: &mut LineWriter<'_>, report: &Report) -> io::Result<()> {
    if !report.contests.is_empty() {
        writer.line("")?;
    }
    for sentence in report.contest_sentences(str::to_owned) {
        writer.line(&sentence)?;
    }
    Ok(())
}
