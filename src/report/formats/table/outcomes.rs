//! The rows of one roll's outcomes.

use std::fmt::Display;
use std::io;

use super::{LineWriter, MAX_COUNT_WIDTH};
use crate::count::{self, Big};
use crate::distribution::Distribution;
use crate::report::formats::listing::{self, Grid};
use crate::report::{Answer, AnyAnswer, PercentColumn, Report, View, glyphs, numbers};

/// Room for the words `Ways` and `rest`.
const MIN_COLUMN_WIDTH: usize = 4;
const BAR_COLUMNS: f64 = 30.0;
/// A longer name is not cut, but pushes the figures of its row to the right.
const MAX_PADDED_NAME_WIDTH: usize = 60;

pub(super) fn write(
    writer: &mut LineWriter<'_>,
    index: usize,
    answer: &AnyAnswer,
    report: &Report,
) -> io::Result<()> {
    if let Some(answer) = answer.as_numbers() {
        return write_sums(writer, answer, report.view);
    }
    let Some(grid) = report.joint_views.grids.get(&index).map(Grid::of_joint) else {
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
    let ways_column = WaysColumn::fit(&mode_ways);
    let percent_width = percent_width(distribution);
    let columns = listing::outcome_columns(answer);
    let row = |cells: Vec<String>, ways: &dyn Display, percent: &str, bar: &str| {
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
        let ways = ways_column.cell(ways);
        format!("{line}{ways}{percent:>percent_width$}  {bar}")
    };

    let headings = columns.iter().map(|column| column.heading.clone());
    writer.line(&row(headings.collect(), &"Ways", "Chance", ""))?;
    for value in distribution.table().values() {
        let chance = View::Exactly.chance(distribution, value);
        let bar = glyphs::bar(count::ratio_to_f64(&chance.ways, &mode_ways) * BAR_COLUMNS);
        let cells = listing::outcome_cells(answer, value);
        writer.line(&row(cells, &chance.ways, &numbers::percent(&chance), &bar))?;
    }
    if let Some(rest) = distribution.rest() {
        let mut cells = vec![String::new(); columns.len()];
        cells[0] = "rest".to_owned();
        writer.line(&row(cells, &rest.ways, numbers::UNRESOLVED, "unresolved"))?;
    }
    Ok(())
}

/// A row for each outcome, with its chance in every view and a bar for its chance in this one.
fn write_sums(writer: &mut LineWriter<'_>, answer: &Answer, view: View) -> io::Result<()> {
    let distribution = &answer.distribution;
    let table = distribution.table();
    let mode_ways = View::Exactly.chance(distribution, distribution.mode()).ways;
    let full_bar_ways = match view {
        View::Exactly => &mode_ways,
        View::AtLeast | View::AtMost => distribution.total_ways(),
    };
    // The widths hold every row, and are found without making any.
    let ends = [0, table.len() - 1].map(|index| outcome_name(answer, table.value(index)).len());
    let name_width = ends.into_iter().fold(MIN_COLUMN_WIDTH, usize::max);
    let ways_column = WaysColumn::fit(&mode_ways);
    let columns = View::ALL.map(|view| PercentColumn::new(answer, view));
    let widths = columns.map(|column| column.width().max(View::AtLeast.title().len()));
    let row = |name: &str, ways: &dyn Display, percents: [&str; 3], bar: &str| {
        let mut line = format!("{name:>name_width$}  {}", ways_column.cell(ways));
        for (percent, width) in percents.into_iter().zip(widths) {
            line += &format!("{percent:>width$}  ");
        }
        line + bar
    };

    writer.line(&row("Sum", &"Ways", View::ALL.map(View::title), ""))?;
    for value in table.values() {
        let chances = View::ALL.map(|view| view.chance(distribution, value));
        let ways = &chances[View::Exactly as usize].ways;
        let percents = columns.map(|column| column.text(&chances[column.view as usize]));
        let percents = percents.each_ref().map(String::as_str);
        let bar_share = count::ratio_to_f64(&chances[view as usize].ways, full_bar_ways);
        let bar = glyphs::bar(bar_share * BAR_COLUMNS);
        writer.line(&row(&outcome_name(answer, value), ways, percents, &bar))?;
    }
    if let Some(rest) = distribution.rest() {
        let percents = [numbers::UNRESOLVED, "", ""];
        writer.line(&row("rest", &rest.ways, percents, "unresolved"))?;
    }
    Ok(())
}

fn outcome_name(answer: &Answer, value: i64) -> String {
    answer.describe_sums(View::Exactly.sums(value))
}

/// The column of the ways. Counts that would have to be shortened say no more than the chances, so
/// then there is none.
struct WaysColumn {
    width: Option<usize>,
}

impl WaysColumn {
    fn fit(largest_count: &Big) -> Self {
        let digits = numbers::in_full(largest_count, MAX_COUNT_WIDTH);
        Self {
            width: digits.map(|digits| digits.len().max(MIN_COLUMN_WIDTH)),
        }
    }

    /// With the gap after it.
    fn cell(&self, content: &dyn Display) -> String {
        self.width
            .map_or(String::new(), |width| format!("{content:>width$}  "))
    }
}

/// For the chances of names and records.
fn percent_width(distribution: &Distribution) -> usize {
    // No chance is less than one in the total, which limits the length of its exponent.
    let exponent = distribution.log10_total() as u64;
    let scientific_width = "1.0e-%".len() + exponent.to_string().len();
    let inexact_mark_width = usize::from(distribution.rest().is_some());
    scientific_width.max(View::AtLeast.title().len()) + inexact_mark_width
}
