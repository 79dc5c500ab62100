//! Tables for a forum post or a rule book.

mod outcomes;

use std::borrow::Borrow;
use std::io::{self, Write};

use super::sweep_text::{self, TextCell};
use super::{DOES_NOT_APPLY, Report};
use crate::distribution::Chance;
use crate::report::sweep::SweepReport;
use crate::report::{AnyAnswer, Target, numbers, statistics_line};

/// A count of more digits is written in scientific notation.
const MAX_COUNT_WIDTH: usize = 24;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    if report.is_summary {
        return write_summary(out, report);
    }
    if let Some(target) = &report.target {
        return write_chances(out, report, target);
    }
    if report.answers.len() == 1 {
        return outcomes::write_one_roll(out, 0, report);
    }
    write_summary(out, report)?;
    for group in report.groups() {
        outcomes::write_group(out, &group, report)?;
    }
    write_contests(out, report)
}

pub(super) fn write_sweep(parts: &[SweepReport], out: &mut dyn Write) -> io::Result<()> {
    for (index, sweep) in parts.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        write_part_of_sweep(sweep, out)?;
    }
    Ok(())
}

/// The best of each row is in bold.
fn write_part_of_sweep(sweep: &SweepReport, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", bold(&sweep_text::title(sweep)))?;
    for table in sweep_text::tables(sweep) {
        writeln!(out)?;
        write_header(
            out,
            0,
            &Vec::from_iter(table.headings.iter().map(|text| escaped(text))),
        )?;
        for row in table.rows {
            let marked = |cell: TextCell| {
                if cell.is_best {
                    bold(&cell.text)
                } else {
                    cell.text
                }
            };
            write_row(out, &Vec::from_iter(row.into_iter().map(marked)))?;
        }
    }
    match sweep_text::sentence(sweep, bold) {
        Some(sentence) => writeln!(out, "\n{sentence}"),
        None => Ok(()),
    }
}

/// A row for each roll, with its chance of the target.
fn write_chances(out: &mut dyn Write, report: &Report, target: &Target) -> io::Result<()> {
    write_header(
        out,
        1,
        &["Roll", &escaped(&report.heading(target)), "Ways", "Out of"],
    )?;
    for (answer, name) in report.answers.iter().zip(report.row_names()) {
        let chance = target.chance(answer);
        let ways = chance
            .as_ref()
            .map(|chance| numbers::count_text(&chance.ways, MAX_COUNT_WIDTH));
        let cells = [
            escaped(&name),
            percent_cell(chance.as_ref()),
            ways.unwrap_or_default(),
            numbers::count_text(answer.distribution().total_ways(), MAX_COUNT_WIDTH),
        ];
        write_row(out, &cells)?;
    }
    Ok(())
}

fn percent_cell(chance: Option<&Chance>) -> String {
    chance.map_or(DOES_NOT_APPLY.to_owned(), numbers::percent)
}

/// A row of statistics for each roll, with its chance of the target if that is asked for. Names and
/// records have other statistics than numbers, and so a table of their own.
fn write_summary(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let mut number_rows = Vec::new();
    let mut other_rows = Vec::new();
    for (answer, name) in report.answers.iter().zip(report.row_names()) {
        let shown = answer.narrowed(&report.fields);
        let mut cells = vec![escaped(&match shown.field() {
            Some(field) => format!("{field} of {name}"),
            None => name,
        })];
        let rows = if let AnyAnswer::Numbers(answer) = shown {
            cells.extend([
                answer.mean.clone(),
                answer.deviation.clone(),
                answer.median_text(),
                answer.range_text(),
            ]);
            &mut number_rows
        } else {
            cells.push(escaped(&statistics_line(&shown.summary(), ", ")));
            &mut other_rows
        };
        if report.target.is_some() {
            cells.push(percent_cell(report.chance(answer).as_ref()));
        }
        rows.push(cells);
    }

    let write_table = |out: &mut dyn Write, text_columns, titles: &[&str], rows: &[Vec<String>]| {
        let heading = report
            .target
            .as_ref()
            .map(|target| escaped(&report.heading(target)));
        write_header(
            out,
            text_columns,
            &[titles, heading.as_deref().as_slice()].concat(),
        )?;
        rows.iter().try_for_each(|row| write_row(out, row))
    };
    if !number_rows.is_empty() {
        write_table(
            out,
            1,
            &["Roll", "Mean", "SD", "Median", "Range"],
            &number_rows,
        )?;
    }
    if !other_rows.is_empty() {
        if !number_rows.is_empty() {
            writeln!(out)?;
        }
        write_table(out, 2, &["Roll", "Outcomes"], &other_rows)?;
    }
    Ok(())
}

fn write_contests(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    for sentence in report.contest_sentences(bold) {
        writeln!(out, "\n{sentence}")?;
    }
    Ok(())
}

/// The first `text_columns` are aligned left, and the others, which hold numbers, right.
fn write_header(
    out: &mut dyn Write,
    text_columns: usize,
    titles: &[impl Borrow<str>],
) -> io::Result<()> {
    let mut rules = vec!["---"; text_columns];
    rules.resize(titles.len(), "--:");
    write_row(out, titles)?;
    write_row(out, &rules)
}

fn write_row(out: &mut dyn Write, cells: &[impl Borrow<str>]) -> io::Result<()> {
    writeln!(out, "| {} |", cells.join(" | "))
}

/// The user's text, escaped and in bold.
fn bold(text: &str) -> String {
    format!("**{}**", escaped(text))
}

/// Escapes the user's text, so that it can start no markup, no HTML and no new cell.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in html_escape::encode_text_minimal(text).chars() {
        if "\\`*_[]|~$".contains(character) {
            safe.push('\\');
        }
        safe.push(character);
    }
    safe
}
