//! Tables for a forum post or a rule book.

use std::borrow::Borrow;
use std::io::{self, Write};
use std::sync::Arc;

use super::sweep_text::{self, TextCell};
use super::{MAX_HEADING_WIDTH, Report, column_groups};
use crate::report::rows::OutcomeRows;
use crate::report::sweep::SweepReport;
use crate::report::{Answer, SumRange, View, numbers};

/// A count of more digits is written in scientific notation.
const MAX_COUNT_WIDTH: usize = 24;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    if report.is_summary {
        return write_summary(out, report);
    }
    if let Some(sums) = report.sums {
        return write_chances(out, report, sums);
    }
    if let [answer] = &report.answers[..] {
        return write_one_roll(out, answer);
    }
    write_summary(out, report)?;
    // One table of all rolls would have a cell for each roll at every outcome of any other.
    let names = report.names.fitted(MAX_HEADING_WIDTH);
    for rolls in column_groups(names.len()) {
        writeln!(out)?;
        write_side_by_side(
            out,
            &report.answers[rolls.clone()],
            &names[rolls],
            report.view,
        )?;
    }
    write_contests(out, report)
}

/// The best of each row is in bold.
pub(super) fn write_sweep(sweep: &SweepReport, out: &mut dyn Write) -> io::Result<()> {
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

/// A row for each roll, with its chance of these sums.
fn write_chances(out: &mut dyn Write, report: &Report, sums: SumRange) -> io::Result<()> {
    write_header(out, 1, &["Roll", &report.heading(sums), "Ways", "Out of"])?;
    for (answer, name) in report.answers.iter().zip(report.row_names()) {
        let chance = sums.chance(&answer.distribution);
        let cells = [
            escaped(&name),
            numbers::percent(&chance),
            numbers::count_text(&chance.ways, MAX_COUNT_WIDTH),
            numbers::count_text(&chance.total, MAX_COUNT_WIDTH),
        ];
        write_row(out, &cells)?;
    }
    Ok(())
}

/// A heading, and a row for each outcome with its chance in every view.
fn write_one_roll(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    let distribution = &answer.distribution;
    let title = bold(&answer.title());
    let reading = escaped(&answer.roll.reading());
    writeln!(out, "{title}: {reading}\n")?;
    let statistics = answer.statistics_line(", ");
    writeln!(
        out,
        "{statistics}; {}\n",
        answer.total_text(MAX_COUNT_WIDTH)
    )?;

    let [exactly, at_least, at_most] = View::ALL.map(View::title);
    write_header(out, 0, &["Sum", "Ways", exactly, at_least, at_most])?;
    for (value, ways) in distribution.outcomes() {
        let ways = numbers::count_text(&ways.0, MAX_COUNT_WIDTH);
        let [exactly, at_least, at_most] = View::ALL.map(|view| view.percent(distribution, value));
        write_row(out, &[value.to_string(), ways, exactly, at_least, at_most])?;
    }
    if let Some(rest) = distribution.rest() {
        let ways = numbers::count_text(&rest.ways, MAX_COUNT_WIDTH);
        write_row(out, &["rest", &ways, numbers::UNRESOLVED, "", ""])?;
    }
    Ok(())
}

/// A row of statistics for each roll, with its chance of some sums if that is asked for.
fn write_summary(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let mut titles = Vec::from(["Roll", "Mean", "SD", "Median", "Range"].map(str::to_owned));
    titles.extend(report.sums.map(|sums| report.heading(sums)));
    write_header(out, 1, &titles)?;
    for (answer, name) in report.answers.iter().zip(report.row_names()) {
        let mut cells = vec![
            escaped(&name),
            answer.mean.clone(),
            answer.deviation.clone(),
            answer.median_text(),
            answer.range_text(),
        ];
        let chance = report.sums.map(|sums| sums.chance(&answer.distribution));
        cells.extend(chance.as_ref().map(numbers::percent));
        write_row(out, &cells)?;
    }
    Ok(())
}

/// A row for each outcome of any of these rolls, and a column for each roll.
fn write_side_by_side(
    out: &mut dyn Write,
    answers: &[Arc<Answer>],
    names: &[String],
    view: View,
) -> io::Result<()> {
    let mut titles = vec![view.title().to_owned()];
    titles.extend(names.iter().map(|name| escaped(name)));
    write_header(out, 0, &titles)?;
    for value in OutcomeRows::of(answers).all() {
        let mut cells = vec![value.to_string()];
        for answer in answers {
            cells.push(view.percent(&answer.distribution, value));
        }
        write_row(out, &cells)?;
    }
    if Answer::any_has_rest(answers) {
        let mut cells = vec!["rest"];
        for answer in answers {
            let has_rest = answer.distribution.rest().is_some();
            cells.push(if has_rest { numbers::UNRESOLVED } else { "" });
        }
        write_row(out, &cells)?;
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
