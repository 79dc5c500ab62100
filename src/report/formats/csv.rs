//! CSV for programs. The columns are a promise; `docs/command-line.md` lists them.

use std::io::{self, Write};

use super::Report;
use crate::distribution::Chance;
use crate::report::sweep::SweepReport;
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

const SUMMARY_COLUMNS: [&str; 7] = ["label", "roll", "mean", "std_dev", "min", "median", "max"];
const SWEEP_COLUMNS: [&str; 5] = ["label", "knob", "setting", "mean", "std_dev"];
/// They follow those of a sweep, and those of a summary that is asked for a chance.
const PROBABILITY_COLUMNS: [&str; 2] = ["probability", "exact"];

type Writer<'a> = csv::Writer<&'a mut dyn Write>;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = Writer::from_writer(out);
    if report.is_summary {
        write_summary(&mut writer, report)?;
    } else if let Some(sums) = report.sums {
        write_record(&mut writer, &CHANCE_COLUMNS)?;
        for answer in report.answers.iter() {
            write_chance(&mut writer, answer, sums)?;
        }
    } else {
        write_record(&mut writer, &OUTCOME_COLUMNS)?;
        for answer in report.answers.iter() {
            write_outcomes(&mut writer, answer)?;
        }
    }
    writer.flush()
}

pub(super) fn write_sweep(sweep: &SweepReport, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = Writer::from_writer(out);
    write_record(
        &mut writer,
        &[&SWEEP_COLUMNS[..], &PROBABILITY_COLUMNS].concat(),
    )?;
    for (column, label) in sweep.labels.iter().enumerate() {
        for row in &sweep.rows {
            let cell = row.cells[column].as_ref();
            let mut fields = vec![
                escape_formula(label),
                sweep.knob.clone(),
                row.setting.to_string(),
                cell.map(|cell| float(cell.mean)).unwrap_or_default(),
                cell.map(|cell| float(cell.std_dev)).unwrap_or_default(),
            ];
            let chance = cell.and_then(|cell| cell.chance.as_ref());
            fields.extend(chance.map(probability_fields).unwrap_or_default());
            write_record(&mut writer, &fields)?;
        }
    }
    writer.flush()
}

fn write_summary(writer: &mut Writer<'_>, report: &Report) -> io::Result<()> {
    let mut columns = SUMMARY_COLUMNS.to_vec();
    if report.sums.is_some() {
        columns.extend(PROBABILITY_COLUMNS);
    }
    write_record(writer, &columns)?;
    for answer in report.answers.iter() {
        let distribution = &answer.distribution;
        let mut fields = vec![
            escape_formula(answer.label()),
            escape_formula(answer.roll.whole_text()),
            float(answer.moments.mean.to_f64()),
            float(answer.std_dev()),
            blank_if_open(distribution.min()),
            answer.median.to_string(),
            blank_if_open(distribution.max()),
        ];
        if let Some(sums) = report.sums {
            fields.extend(probability_fields(&sums.chance(distribution)));
        }
        write_record(writer, &fields)?;
    }
    Ok(())
}

fn probability_fields(chance: &Chance) -> [String; PROBABILITY_COLUMNS.len()] {
    [numbers::probability(chance), chance.is_exact().to_string()]
}

/// The shortest text that reads back as the same float.
fn float(number: f64) -> String {
    format!("{number:?}")
}

fn blank_if_open(end: Option<i64>) -> String {
    end.map(|end| end.to_string()).unwrap_or_default()
}

fn write_chance(writer: &mut Writer<'_>, answer: &Answer, sums: SumRange) -> io::Result<()> {
    let chance = sums.chance(&answer.distribution);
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

fn write_record(writer: &mut Writer<'_>, fields: &[impl AsRef<[u8]>]) -> io::Result<()> {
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
