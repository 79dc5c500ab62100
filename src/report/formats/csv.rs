//! One row for each roll and outcome, or for each roll if one chance is asked for.

use std::io::{self, Write};

use super::Report;
use crate::report::{Answer, SumRange, View, numbers};

const CHANCE_COLUMNS: [&str; 8] = [
    "label",
    "roll",
    "from",
    "to",
    "ways",
    "total",
    "probability",
    "exact",
];
const OUTCOME_COLUMNS: [&str; 9] = [
    "label",
    "roll",
    "value",
    "ways",
    "total",
    "probability",
    "at_least",
    "at_most",
    "exact",
];

type Writer<'a> = csv::Writer<&'a mut dyn Write>;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = Writer::from_writer(out);
    if let Some(sums) = report.sums {
        write_record(&mut writer, &CHANCE_COLUMNS)?;
        for answer in &report.answers {
            write_chance(&mut writer, answer, sums)?;
        }
    } else {
        write_record(&mut writer, &OUTCOME_COLUMNS)?;
        for answer in &report.answers {
            write_outcomes(&mut writer, answer)?;
        }
    }
    writer.flush()
}

fn write_chance(writer: &mut Writer<'_>, answer: &Answer, sums: SumRange) -> io::Result<()> {
    let chance = sums.chance(&answer.distribution);
    let blank_if_open = |end: Option<i64>| end.map(|end| end.to_string()).unwrap_or_default();
    let fields: [&str; CHANCE_COLUMNS.len()] = [
        &escape_formula(answer.label()),
        &escape_formula(answer.roll.whole_text()),
        &blank_if_open(sums.from),
        &blank_if_open(sums.to),
        &chance.ways().to_string(),
        &answer.distribution.total().to_string(),
        &numbers::probability(&chance),
        &chance.is_exact().to_string(),
    ];
    write_record(writer, &fields)
}

fn write_outcomes(writer: &mut Writer<'_>, answer: &Answer) -> io::Result<()> {
    let distribution = &answer.distribution;
    let label = escape_formula(answer.label());
    let roll = escape_formula(answer.roll.whole_text());
    let total = distribution.total().to_string();
    for value in distribution.table().values() {
        let [exactly, at_least, at_most] = View::ALL.map(|view| view.chance(distribution, value));
        let is_exact = exactly.is_exact() && at_least.is_exact() && at_most.is_exact();
        let fields: [&str; OUTCOME_COLUMNS.len()] = [
            &label,
            &roll,
            &value.to_string(),
            &exactly.ways().to_string(),
            &total,
            &numbers::probability(&exactly),
            &numbers::probability(&at_least),
            &numbers::probability(&at_most),
            &is_exact.to_string(),
        ];
        write_record(writer, &fields)?;
    }
    Ok(())
}

fn write_record(writer: &mut Writer<'_>, fields: &[&str]) -> io::Result<()> {
    writer.write_record(fields).map_err(to_io_error)
}

/// Keeps the kind of an I/O error. The crate's own conversion would hide that a pipe was closed.
fn to_io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Quotes a field that starts like a formula, which a spreadsheet would otherwise run.
fn escape_formula(field: &str) -> String {
    if field.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{field}")
    } else {
        field.to_owned()
    }
}
