//! The rows of one roll's outcomes.

use std::io;

use super::{LineWriter, MAX_COUNT_WIDTH, SHORT_COUNT_WIDTH};
use crate::count::{self, Big};
use crate::distribution::Distribution;
use crate::report::formats::listing::{self, Grid};
use crate::report::{Answer, AnyAnswer, Report, View, glyphs, numbers};

/// Room for the words `Ways` and `rest`.
const MIN_COLUMN_WIDTH: usize = 4;
const BAR_COLUMNS: f64 = 30.0;
/// A longer name is not cut, but pushes the figures of its row to the right.
const MAX_PADDED_NAME_WIDTH: usize = 60;

pub(super) fn write(
    writer: &mut LineWriter<'_>,
    answer: &AnyAnswer,
    report: &Report,
) -> io::Result<()> {
    if let Some(answer) = answer.as_numbers() {
        return write_sums(writer, answer, report.view);
    }
    let Some(grid) = answer
        .as_records()
        .and_then(|answer| Grid::of(answer, &report.fields))
    else {
        return write_list(writer, answer);
    };
    writer.line(&grid.title)?;
    writer.aligned(&grid.rows, |text, width| {
        glyphs::right_aligned(text, width + 1)
    })?;
    if answer.distribution().rest().is_some() {
        writer.line(&format!("rest {}, unresolved", numbers::UNRESOLVED))?;
    }
    Ok(())
}

/// A row for each name or record, with its chance and a bar.
fn write_list(writer: &mut LineWriter<'_>, answer: &AnyAnswer) -> io::Result<()> {
    let distribution = answer.distribution();
    let mode_ways = View::Exactly.chance(distribution, distribution.mode()).ways;
    let ways_width = ways_width(&mode_ways);
    let percent_width = percent_width(distribution);
    let columns = listing::outcome_columns(answer);
    let row = |cells: Vec<String>, ways: &str, percent: &str, bar: &str| {
        let mut line = String::new();
        for (cell, column) in cells.iter().zip(&columns) {
            let width = column.width.clamp(MIN_COLUMN_WIDTH, MAX_PADDED_NAME_WIDTH);
            let aligned = if column.holds_names {
                glyphs::left_aligned
            } else {
                glyphs::right_aligned
            };
            line += &aligned(cell, width);
            line += "  ";
        }
        format!("{line}{ways:>ways_width$}  {percent:>percent_width$}  {bar}")
    };

    let headings = columns.iter().map(|column| column.heading.clone());
    writer.line(&row(headings.collect(), "Ways", "Chance", ""))?;
    for value in distribution.table().values() {
        let chance = View::Exactly.chance(distribution, value);
        let ways = numbers::count_text(&chance.ways, ways_width);
        let bar = glyphs::bar(count::ratio_to_f64(&chance.ways, &mode_ways) * BAR_COLUMNS);
        let cells = listing::outcome_cells(answer, value);
        writer.line(&row(cells, &ways, &numbers::percent(&chance), &bar))?;
    }
    if let Some(rest) = distribution.rest() {
        let mut cells = vec![String::new(); columns.len()];
        cells[0] = "rest".to_owned();
        let ways = numbers::count_text(&rest.ways, ways_width);
        writer.line(&row(cells, &ways, numbers::UNRESOLVED, "unresolved"))?;
    }
    Ok(())
}

/// A row for each outcome, with its chance in every view and a bar for its chance in this one.
fn write_sums(writer: &mut LineWriter<'_>, answer: &Answer, view: View) -> io::Result<()> {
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
        Self {
            value: first_name.len().max(last_name.len()).max(MIN_COLUMN_WIDTH),
            ways: ways_width(mode_ways),
            percent: percent_width(distribution),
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

/// `mode_ways` is the largest count.
fn ways_width(mode_ways: &Big) -> usize {
    match numbers::in_full(mode_ways, MAX_COUNT_WIDTH) {
        Some(digits) => digits.len().max(MIN_COLUMN_WIDTH),
        None => SHORT_COUNT_WIDTH,
    }
}

fn percent_width(distribution: &Distribution) -> usize {
    // No chance is less than one in the total, which limits the length of its exponent.
    let exponent = count::log10_ratio(distribution.total_ways(), &Big::ONE) as u64;
    let scientific_width = "1.0e-%".len() + exponent.to_string().len();
    let inexact_mark_width = usize::from(distribution.rest().is_some());
    scientific_width.max(View::AtLeast.title().len()) + inexact_mark_width
}
