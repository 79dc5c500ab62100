//! The blocks of wanted odds, and of a search for them.

use std::io;

use super::{BlockStyle, BlockWriter, TableColumn, TextTable};
use crate::report::search::{Candidate, FoundFigure, SearchReport, figures_of};
use crate::report::want::gap_text;
use crate::report::{Report, numbers};
use crate::sheet::Setting;

/// Writes each wanted figure beside the roll's own, if any roll has a `want`.
pub(super) fn write_wanted(report: &Report, out: &mut dyn BlockWriter) -> io::Result<()> {
    let Some(gap) = report.gap() else {
        return Ok(());
    };
    let style = out.style();
    let names = report.row_names();
    let row = |FoundFigure {
                   roll_index,
                   difference,
                   ..
               }| {
        vec![
            (style.plain)(&names[roll_index]),
            (style.plain)(&difference.label),
            difference.wanted_text(),
            difference.actual_text(numbers::percent),
            gap_text(difference.gap),
        ]
    };
    let mut columns = Vec::from(["Roll", "Figure"].map(TableColumn::left));
    columns.extend(["Wanted", "Actual", "Gap"].map(TableColumn::right));
    out.paragraph(&[format!(
        "{}: the gap is {}",
        (style.strong)("Wanted odds"),
        gap_text(gap)
    )])?;
    out.table(TextTable {
        indent: 1,
        ..TextTable::measured(columns, figures_of(&report.closeness).map(row).collect())
    })
}

pub(in crate::report) fn write_search(
    report: &SearchReport,
    out: &mut dyn BlockWriter,
) -> io::Result<()> {
    let style = out.style();
    out.paragraph(&[(style.strong)(&report.heading())])?;
    out.table(table_of_best(report, style))
}

/// A row for each of the best settings with the odds that it gives, below a row of the wanted odds.
pub(super) fn table_of_best(report: &SearchReport, style: BlockStyle) -> TextTable<'static> {
    let findings = &report.findings;
    let roll_names = report.roll_names();
    let mut headings = findings.knobs.clone();
    headings.push("Gap".to_owned());
    let mut wanted = vec![String::new(); findings.knobs.len()];
    wanted.push("wanted".to_owned());
    let mut previous_roll = None;
    for figure in figures_of(&findings.best[0].rolls) {
        let (label, wanted_figure) = if figure.is_of_curve {
            ("furthest off", String::new())
        } else {
            (&*figure.difference.label, figure.difference.wanted_text())
        };
        // A roll is named once, over its first column.
        let starts_roll = previous_roll.replace(figure.roll_index) != Some(figure.roll_index);
        headings.push(match roll_names.as_ref().filter(|_| starts_roll) {
            Some(names) => format!("{}: {label}", names[figure.roll_index]),
            None => label.to_owned(),
        });
        wanted.push(wanted_figure);
    }
    let cell = |figure: FoundFigure<'_>| {
        if figure.is_of_curve {
            figure.difference.describe()
        } else {
            figure.difference.actual_text(numbers::percent)
        }
    };
    let row = |candidate: &Candidate| {
        let settings = candidate.settings.iter().map(Setting::value_text);
        let figures = figures_of(&candidate.rolls).map(cell);
        Vec::from_iter(settings.chain([gap_text(candidate.gap)]).chain(figures))
    };
    let has_wanted_row = figures_of(&findings.best[0].rolls).any(|it| !it.is_of_curve);
    let rows = has_wanted_row
        .then_some(wanted)
        .into_iter()
        .chain(findings.best.iter().map(row));
    TextTable::grid(&headings, rows.collect(), style)
}
