//! Plain text for a person at a terminal.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Report;
use super::sweep_text::{self, TextCell};
use crate::count::{self, Big};
use crate::report::sweep::SweepReport;
use crate::report::{Answer, SumRange, View, glyphs, numbers};

/// A count of more digits is written in scientific notation.
const MAX_COUNT_WIDTH: usize = 40;
/// The width of a count that is too long, or too unimportant, to be written in full.
const SHORT_COUNT_WIDTH: usize = 12;
/// Room for the words `Ways` and `rest`.
const MIN_COLUMN_WIDTH: usize = 4;
const BAR_COLUMNS: f64 = 30.0;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = LineWriter {
        out,
        is_ascii: report.is_ascii,
    };
    let named_answers = || report.answers.iter().zip(report.row_names());
    if let Some(sums) = report.sums.filter(|_| !report.is_summary) {
        let rows = named_answers().map(|(answer, name)| chance_cells(answer, &name, sums));
        return writer.aligned(&Vec::from_iter(rows), glyphs::padded);
    }
    let starts_with_summary = report.is_summary || report.answers.len() > 1;
    if starts_with_summary {
        let rows = named_answers().map(|(answer, name)| summary_cells(answer, name, report.sums));
        writer.aligned(&Vec::from_iter(rows), glyphs::padded)?;
    }
    if report.is_summary {
        return Ok(());
    }
    for answer in report.answers.iter() {
        if starts_with_summary {
            writer.line("")?;
        }
        write_heading(&mut writer, answer)?;
        write_outcomes(&mut writer, answer, report.view)?;
    }
    write_contests(&mut writer, report)
}

/// The best of each row has a star.
pub(super) fn write_sweep(sweep: &SweepReport, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = LineWriter {
        out,
        is_ascii: sweep.is_ascii,
    };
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

/// The name, and then the forms of one chance from the shortest to the longest.
fn chance_cells(answer: &Answer, name: &str, sums: SumRange) -> Vec<String> {
    let chance = sums.chance(&answer.distribution);
    // The total of an exploding roll only tells how far it was followed.
    let count_width = if answer.facts.explodes {
        SHORT_COUNT_WIDTH
    } else {
        MAX_COUNT_WIDTH
    };
    let mut forms = numbers::rounded_forms(&chance);
    forms.extend(numbers::fraction(&chance, MAX_COUNT_WIDTH));
    if !numbers::is_unresolved(&chance) {
        forms.push(numbers::ways_in_total(&chance, count_width));
    }
    let subject = answer.describe_sums(sums);
    let mut cells = vec![format!("{name}  "), format!("{subject}: {}", forms[0])];
    if forms.len() > 1 {
        cells.push(format!("= {}", forms[1..].join(" = ")));
    }
    cells
}

/// The name, the chance of some sums if that is asked for, and each statistic.
fn summary_cells(answer: &Answer, name: String, sums: Option<SumRange>) -> Vec<String> {
    let mut cells = vec![name];
    if let Some(sums) = sums {
        let percent = numbers::percent(&sums.chance(&answer.distribution));
        cells.push(format!("  {}: {percent}", answer.describe_sums(sums)));
    }
    for (statistic, value) in answer.statistics() {
        cells.push(format!("  {statistic} {value}"));
    }
    cells
}

fn write_heading(writer: &mut LineWriter<'_>, answer: &Answer) -> io::Result<()> {
    writer.line(&format!("{}   {}", answer.title(), answer.roll.reading()))?;
    writer.line(&answer.statistics_line("   "))?;
    writer.line(&answer.total_text(MAX_COUNT_WIDTH))?;
    writer.line("")
}

/// A row for each outcome, with its chance in every view and a bar for its chance in this one.
fn write_outcomes(writer: &mut LineWriter<'_>, answer: &Answer, view: View) -> io::Result<()> {
    let distribution = &answer.distribution;
    let mode_ways = View::Exactly.chance(distribution, distribution.mode()).ways;
    let columns = ColumnWidths::fit(answer, &mode_ways);
    let full_bar_ways = match view {
        View::Exactly => &mode_ways,
        View::AtLeast | View::AtMost => distribution.total_ways(),
    };
    writer.line(&columns.row("Sum", "Ways", View::ALL.map(View::title), ""))?;
    for value in distribution.table().values() {
        let chances = View::ALL.map(|view| view.chance(distribution, value));
        let ways = numbers::count_text(&chances[View::Exactly as usize].ways, columns.ways);
        let percents = chances.each_ref().map(numbers::percent);
        let percents = percents.each_ref().map(String::as_str);
        let bar_share = count::ratio_to_f64(&chances[view as usize].ways, full_bar_ways);
        let bar = glyphs::bar(bar_share * BAR_COLUMNS);
        writer.line(&columns.row(&outcome_name(answer, value), &ways, percents, &bar))?;
    }
    if let Some(rest) = distribution.rest() {
        let ways = numbers::count_text(&rest.ways, columns.ways);
        let percents = [numbers::UNRESOLVED, "", ""];
        writer.line(&columns.row("rest", &ways, percents, "unresolved"))?;
    }
    Ok(())
}

fn outcome_name(answer: &Answer, value: i64) -> String {
    answer.describe_sums(View::Exactly.sums(value))
}

/// The widths of the columns of a table of outcomes.
struct ColumnWidths {
    value: usize,
    ways: usize,
    percent: usize,
}

impl ColumnWidths {
    /// Widths that hold every row, found without making any. `mode_ways` is the largest count.
    fn fit(answer: &Answer, mode_ways: &Big) -> Self {
        let distribution = &answer.distribution;
        let table = distribution.table();
        let first_name = outcome_name(answer, table.value(0));
        let last_name = outcome_name(answer, table.value(table.len() - 1));
        let ways = match numbers::in_full(mode_ways, MAX_COUNT_WIDTH) {
            Some(digits) => digits.len().max(MIN_COLUMN_WIDTH),
            None => SHORT_COUNT_WIDTH,
        };
        // No chance is less than one in the total, which limits the length of its exponent.
        let exponent = count::log10_ratio(distribution.total_ways(), &Big::ONE) as u64;
        let scientific_width = "1.0e-%".len() + exponent.to_string().len();
        let inexact_mark_width = usize::from(distribution.rest().is_some());
        Self {
            value: first_name.len().max(last_name.len()).max(MIN_COLUMN_WIDTH),
            ways,
            percent: scientific_width.max(View::AtLeast.title().len()) + inexact_mark_width,
        }
    }

    fn row(&self, value: &str, ways: &str, percents: [&str; 3], bar: &str) -> String {
        let [exactly, at_least, at_most] = percents;
        format!(
            "{value:>value_width$}  {ways:>ways_width$}  \
             {exactly:>width$}  {at_least:>width$}  {at_most:>width$}  {bar}",
            value_width = self.value,
            ways_width = self.ways,
            width = self.percent,
        )
    }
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
