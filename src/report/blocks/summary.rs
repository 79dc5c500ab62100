//! The tables that have a row for each roll.

use std::io;

use super::{BlockStyle, BlockWriter, TableColumn, TextTable};
use crate::distribution::Chance;
use crate::report::{
    AnyAnswer, ChanceText, DOES_NOT_APPLY, Report, Target, numbers, statistics_line,
};

/// Four lines of a terminal. A longer fraction is left out.
const MAX_CHANCE_WIDTH: usize = 320;

/// The table of each roll's chance of the target.
pub(super) fn chances<'a>(
    report: &'a Report,
    target: &'a Target,
    style: BlockStyle,
) -> TextTable<'a> {
    let rolls = report.answers.iter().zip(report.row_names());
    if style.is_for_terminal {
        let rows = rolls.map(|(answer, name)| vec![name, chance_sentence(answer, target)]);
        return TextTable::of_phrases(rows.collect());
    }
    let columns = vec![
        TableColumn::left("Roll"),
        target_column(report, target, style),
        TableColumn::right("Ways"),
        TableColumn::right("Out of"),
    ];
    let rows = rolls.map(move |(answer, name)| {
        let chance = target.chance(answer);
        let count_text = |count| {
            let text = || numbers::count_text(count, style.max_count_width);
            answer.has_meaningful_total().then(text).unwrap_or_default()
        };
        vec![
            (style.plain)(&name),
            percent_cell(chance.as_ref()),
            chance
                .as_ref()
                .map_or(String::new(), |it| count_text(&it.ways)),
            count_text(answer.distribution().total_ways()),
        ]
    });
    TextTable::new(columns, rows)
}

/// One roll's chance of the target in all its forms, or why the target does not apply.
fn chance_sentence(answer: &AnyAnswer, target: &Target) -> String {
    let Some(chance) = target.chance(answer) else {
        let reason = target.describe_mismatch(answer);
        return format!("{target}: {DOES_NOT_APPLY} ({reason})");
    };
    let text = ChanceText::fit(&chance, answer.has_meaningful_total(), MAX_CHANCE_WIDTH);
    let subject = target.describe_for(answer);
    let mut sentence = format!("{subject}: {}{}", text.percent, text.other_forms);
    if text.omits_fraction {
        sentence += " (--format json has the fraction)";
    }
    sentence
}

/// Writes each roll's statistics, with its chance of the target if there is one.
pub(super) fn write_statistics(report: &Report, out: &mut dyn BlockWriter) -> io::Result<()> {
    let style = out.style();
    let target = report.target.as_ref();
    let rolls = report.answers.iter().zip(report.row_names());
    if style.is_for_terminal {
        let rows = rolls.map(|(answer, name)| statistics_phrases(report, answer, name));
        return out.table(TextTable::of_phrases(rows.collect()));
    }

    // Names and records have other statistics than numbers, and so a table of their own.
    let mut number_rows = Vec::new();
    let mut other_rows = Vec::new();
    for (answer, name) in rolls {
        let shown = answer.narrowed(&report.fields);
        let mut cells = vec![(style.plain)(&shown.with_field(name))];
        let rows = if let AnyAnswer::Numbers(shown) = shown {
            cells.extend([shown.mean.clone(), shown.deviation.clone()]);
            cells.extend([shown.median_text(), shown.range_text()]);
            &mut number_rows
        } else {
            cells.push((style.plain)(&statistics_line(&shown.summary(), ", ")));
            &mut other_rows
        };
        cells.extend(target.map(|target| percent_cell(target.chance(answer).as_ref())));
        rows.push(cells);
    }
    let number_columns = Vec::from(["Mean", "SD", "Median", "Range"].map(TableColumn::right));
    let other_columns = vec![TableColumn::left("Outcomes")];
    for (mut columns, rows) in [(number_columns, number_rows), (other_columns, other_rows)] {
        columns.insert(0, TableColumn::left("Roll"));
        columns.extend(target.map(|target| target_column(report, target, style)));
        if !rows.is_empty() {
            out.table(TextTable::new(columns, rows.into_iter()))?;
        }
    }
    Ok(())
}

/// One roll's line of a summary in a terminal: its name, its chance of any target, its statistics.
fn statistics_phrases(report: &Report, answer: &AnyAnswer, name: String) -> Vec<String> {
    let mut phrases = vec![name];
    if let Some(target) = &report.target {
        let percent = percent_cell(target.chance(answer).as_ref());
        phrases.push(format!("{}: {percent}", target.describe_for(answer)));
    }
    for (statistic, value) in answer.narrowed(&report.fields).summary() {
        phrases.push(format!("{statistic} {value}"));
    }
    phrases
}

fn target_column(report: &Report, target: &Target, style: BlockStyle) -> TableColumn {
    let is_true_or_false = report.answers.iter().all(AnyAnswer::is_true_or_false);
    TableColumn::right((style.plain)(&target.heading(is_true_or_false)))
}

fn percent_cell(chance: Option<&Chance>) -> String {
    chance.map_or(DOES_NOT_APPLY.to_owned(), numbers::percent)
}
