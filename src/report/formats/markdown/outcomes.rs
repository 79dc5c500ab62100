//! The tables that have a row for each outcome.

use std::io::{self, Write};
use std::sync::Arc;

use super::{MAX_COUNT_WIDTH, bold, escaped, write_header, write_row};
use crate::distribution::Distribution;
use crate::report::formats::listing::{self, Grid};
use crate::report::formats::{MAX_HEADING_WIDTH, column_groups};
use crate::report::names::{NameAnswer, NameList};
use crate::report::rows::OutcomeRows;
use crate::report::{
    Answer, AnyAnswer, AnyGroup, NO_OUTCOMES, PercentColumn, Report, ShortNames, View, numbers,
    statistics_line,
};

/// A heading, and the chance of each outcome.
pub(super) fn write_one_roll(out: &mut dyn Write, index: usize, report: &Report) -> io::Result<()> {
    let answer = report.answers[index].narrowed(&report.fields);
    let title = bold(&answer.title());
    if answer.is_empty() {
        return writeln!(out, "{title}\n\n{NO_OUTCOMES}");
    }
    let reading = escaped(&answer.roll().reading());
    writeln!(out, "{title}: {reading}\n")?;
    let statistics = escaped(&statistics_line(&answer.statistics(), ", "));
    writeln!(
        out,
        "{statistics}; {}\n",
        answer.total_text(MAX_COUNT_WIDTH)
    )?;

    if let Some(answer) = answer.as_numbers() {
        write_sums(out, answer)
    } else if let Some(grid) = report.joint_views.grids.get(&index).map(Grid::of_joint) {
        write_grid(out, grid)
    } else {
        write_list(out, answer)
    }
}

/// Numbers and names stand side by side. Each roll of records has a table of its own.
pub(super) fn write_group(
    out: &mut dyn Write,
    group: &AnyGroup,
    report: &Report,
) -> io::Result<()> {
    match group {
        AnyGroup::Numbers(group) => {
            in_tables(out, &group.answers, &group.names, |out, answers, names| {
                write_side_by_side(out, answers, names, report.view)
            })
        }
        AnyGroup::Names(group) => {
            in_tables(out, &group.answers, &group.names, write_names_side_by_side)
        }
        AnyGroup::Records(group) => group.roll_indices.iter().try_for_each(|&index| {
            writeln!(out)?;
            write_one_roll(out, index, report)
        }),
        // The summary has said all that there is to say.
        AnyGroup::Empty(_) => Ok(()),
    }
}

/// One table of all rolls would have a cell for each roll at every outcome of any other.
fn in_tables<A>(
    out: &mut dyn Write,
    answers: &[A],
    names: &ShortNames,
    write_table: impl Fn(&mut dyn Write, &[A], &[String]) -> io::Result<()>,
) -> io::Result<()> {
    let names = names.fitted(MAX_HEADING_WIDTH);
    for rolls in column_groups(names.len()) {
        writeln!(out)?;
        write_table(out, &answers[rolls.clone()], &names[rolls])?;
    }
    Ok(())
}

/// A row for each sum, with its chance in every view.
fn write_sums(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    let distribution = &answer.distribution;
    let has_ways = has_short_counts(distribution);
    let columns = View::ALL.map(|view| PercentColumn::new(answer, view));
    let mut titles = vec!["Sum"];
    titles.extend(has_ways.then_some("Ways"));
    titles.extend(View::ALL.map(View::title));
    write_header(out, 0, &titles)?;
    for (value, ways) in distribution.outcomes() {
        let mut cells = vec![value.to_string()];
        cells.extend(has_ways.then(|| ways.to_string()));
        cells.extend(columns.map(|column| column.cell(value)));
        write_row(out, &cells)?;
    }
    if let Some(rest) = distribution.rest() {
        let mut cells = vec!["rest".to_owned()];
        cells.extend(has_ways.then(|| rest.ways.to_string()));
        cells.extend([numbers::UNRESOLVED, "", ""].map(str::to_owned));
        write_row(out, &cells)?;
    }
    Ok(())
}

/// A row for each name or record.
fn write_list(out: &mut dyn Write, answer: &AnyAnswer) -> io::Result<()> {
    let distribution = answer.distribution();
    let has_ways = has_short_counts(distribution);
    let columns = listing::outcome_columns(answer);
    let mut titles = Vec::from_iter(columns.iter().map(|column| escaped(&column.heading)));
    titles.extend(has_ways.then(|| "Ways".to_owned()));
    titles.push("Chance".to_owned());
    write_header(out, columns.len(), &titles)?;
    for (value, ways) in distribution.outcomes() {
        let cells = listing::outcome_cells(answer, value);
        let mut cells = Vec::from_iter(cells.iter().map(|cell| escaped(cell)));
        cells.extend(has_ways.then(|| ways.to_string()));
        cells.push(numbers::percent(&View::Exactly.chance(distribution, value)));
        write_row(out, &cells)?;
    }
    if let Some(rest) = distribution.rest() {
        let mut cells = vec!["rest".to_owned()];
        cells.resize(columns.len(), String::new());
        cells.extend(has_ways.then(|| rest.ways.to_string()));
        cells.push(numbers::UNRESOLVED.to_owned());
        write_row(out, &cells)?;
    }
    Ok(())
}

/// Counts that would have to be shortened say no more than the chances, and get no column.
fn has_short_counts(distribution: &Distribution) -> bool {
    let mode_ways = View::Exactly.chance(distribution, distribution.mode()).ways;
    numbers::in_full(&mode_ways, MAX_COUNT_WIDTH).is_some()
}

fn write_grid(out: &mut dyn Write, mut grid: Grid) -> io::Result<()> {
    writeln!(out, "{}\n", escaped(&grid.title))?;
    write_header(
        out,
        0,
        &Vec::from_iter(grid.rows[0].iter().map(|heading| escaped(heading))),
    )?;
    for row in &mut grid.rows[1..] {
        row[0] = bold(&row[0]);
        write_row(out, row)?;
    }
    Ok(())
}

/// A row for each name of any of these rolls, and a column for each roll.
fn write_names_side_by_side(
    out: &mut dyn Write,
    answers: &[Arc<NameAnswer>],
    roll_names: &[String],
) -> io::Result<()> {
    let mut titles = vec![escaped(answers[0].field.as_deref().unwrap_or("Outcome"))];
    titles.extend(roll_names.iter().map(|name| escaped(name)));
    write_header(out, 1, &titles)?;
    for name in NameList::of(answers.iter().map(Arc::as_ref)).names() {
        let mut cells = vec![escaped(name)];
        cells.extend(
            answers
                .iter()
                .map(|answer| numbers::percent(&answer.chance(name))),
        );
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
    let mut titles = vec![escaped(&view.title_for(answers[0].field.as_deref()))];
    titles.extend(names.iter().map(|name| escaped(name)));
    write_header(out, 0, &titles)?;
    let columns = Vec::from_iter(
        answers
            .iter()
            .map(|answer| PercentColumn::new(answer, view)),
    );
    for value in OutcomeRows::of(answers).all() {
        let mut cells = vec![value.to_string()];
        cells.extend(columns.iter().map(|column| column.cell(value)));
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
