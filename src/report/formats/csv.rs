//! CSV for programs. The columns are a promise; `docs/command-line.md` lists them.

use std::io::{self, Write};

use super::Report;
use crate::distribution::Chance;
use crate::report::records::RecordAnswer;
use crate::report::search::{FoundFigure, SearchReport, figures_of};
use crate::report::sweep::{GridRow, SecondKnob, SweepReport};
use crate::report::{Answer, AnyAnswer, View, numbers};
use crate::sheet::Closeness;

const ROLL_COLUMNS: [&str; 2] = ["label", "roll"];
const CHANCE_COLUMNS: [&str; 4] = ["from", "to", "ways", "total"];
const OUTCOME_COLUMNS: [&str; 7] = [
    "value",
    "ways",
    "total",
    "probability",
    "at_least",
    "at_most",
    "exact",
];
const SUMMARY_COLUMNS: [&str; 5] = ["mean", "std_dev", "min", "median", "max"];
const SWEEP_COLUMNS: [&str; 5] = ["label", "knob", "setting", "mean", "std_dev"];
/// The columns that follow those of a sweep, and end any report that has a target.
const PROBABILITY_COLUMNS: [&str; 2] = ["probability", "exact"];
/// The next columns of a sweep that splits some roll into its fields or its names.
const SPLIT_COLUMNS: [&str; 2] = ["field", "value"];
/// The columns that end a sweep of two knobs.
const SECOND_KNOB_COLUMNS: [&str; 2] = ["knob2", "setting2"];
const GAP_COLUMN: &str = "gap";

type CsvWriter<'a> = csv::Writer<&'a mut dyn Write>;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = CsvWriter::from_writer(out);
    if report.lists_outcomes() {
        write_outcomes(&mut writer, &report.answers)?;
    } else {
        write_rolls(&mut writer, report)?;
    }
    writer.flush()
}

pub(super) fn write_sweep(parts: &[SweepReport], out: &mut dyn Write) -> io::Result<()> {
    let mut writer = CsvWriter::from_writer(out);
    let is_split = |part: &SweepReport| part.field.is_some() || part.name_of_column(0).is_some();
    let has_split_rolls = parts.iter().any(is_split);
    let mut columns = [&SWEEP_COLUMNS[..], &PROBABILITY_COLUMNS].concat();
    if has_split_rolls {
        columns.extend(SPLIT_COLUMNS);
    }
    let columns_of_one_knob = columns.len();
    columns.extend(
        parts[0]
            .second_knob
            .iter()
            .flat_map(|_| SECOND_KNOB_COLUMNS),
    );
    write_record(&mut writer, &columns)?;
    for sweep in parts {
        for column in 0..sweep.labels.len() {
            for (index, row) in sweep.rows.iter().enumerate() {
                let mut fields = sweep_fields(sweep, column, row);
                fields.truncate(columns_of_one_knob);
                if let Some(SecondKnob { name, values }) = &sweep.second_knob {
                    fields.extend([name.clone(), values[index % values.len()].to_string()]);
                }
                write_record(&mut writer, &fields)?;
            }
        }
    }
    writer.flush()
}

/// Writes a line for each of the best settings: its knobs, its gap, and each figure that is wanted.
pub(super) fn write_search(report: &SearchReport, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = CsvWriter::from_writer(out);
    let best = &report.findings.best;
    let knob_heading = |name: &String| match name.as_str() {
        GAP_COLUMN => format!("knob.{name}"),
        _ => name.clone(),
    };
    let figure_heading = |figure: FoundFigure<'_>| {
        let label = if figure.is_of_curve {
            GAP_COLUMN
        } else {
            &figure.difference.label
        };
        escape_formula(&format!(
            "{}: {label}",
            report.names.whole(figure.roll_index)
        ))
    };
    let mut columns = Vec::from_iter(report.findings.knobs.iter().map(knob_heading));
    columns.push(GAP_COLUMN.to_owned());
    columns.extend(figures_of(&best[0].rolls).map(figure_heading));
    write_record(&mut writer, &columns)?;
    for candidate in best {
        let figures = figures_of(&candidate.rolls).map(
            |FoundFigure {
                 difference,
                 is_of_curve,
                 ..
             }| {
                if is_of_curve {
                    difference.gap
                } else {
                    difference.actual
                }
            },
        );
        let figures = [candidate.gap]
            .into_iter()
            .chain(figures)
            .map(Some)
            .map(float_or_blank);
        let settings = candidate.settings.iter().map(|it| it.value.to_string());
        write_record(&mut writer, &Vec::from_iter(settings.chain(figures)))?;
    }
    writer.flush()
}

/// The CSV fields of one cell of a sweep, including the [`SPLIT_COLUMNS`].
fn sweep_fields(sweep: &SweepReport, column: usize, row: &GridRow) -> Vec<String> {
    let cell = row.cells[column].as_ref();
    let mean = cell.and_then(|cell| cell.mean.as_ref());
    let mut fields = vec![
        escape_formula(&sweep.labels[column]),
        sweep.knob.clone(),
        row.setting.to_string(),
        float_or_blank(mean.and_then(|mean| mean.value)),
        float_or_blank(mean.and_then(|mean| mean.std_dev)),
    ];
    fields.extend(probability_fields(cell.and_then(|it| it.chance.as_ref())));
    let split = [sweep.field.as_deref(), sweep.name_of_column(column)];
    fields.extend(split.map(|text| or_blank(text.map(escape_formula))));
    fields
}

/// Writes a line for each roll: its statistics or its ways, and its chance if there is a target.
fn write_rolls(writer: &mut CsvWriter<'_>, report: &Report) -> io::Result<()> {
    let target = report.target.as_ref();
    let mut columns = if report.is_summary {
        [&ROLL_COLUMNS[..], &SUMMARY_COLUMNS].concat()
    } else {
        [&ROLL_COLUMNS[..], &CHANCE_COLUMNS].concat()
    };
    columns.extend(target.iter().flat_map(|_| PROBABILITY_COLUMNS));
    let has_gaps = report.is_summary && report.gap().is_some();
    columns.extend(has_gaps.then_some(GAP_COLUMN));
    write_record(writer, &columns)?;
    for (answer, closeness) in report.answers.iter().zip(report.closeness.iter()) {
        let chance = target.and_then(|target| target.chance(answer));
        let numbers = answer.as_numbers();
        let mut fields = Vec::from(roll_fields(answer));
        if report.is_summary {
            fields.extend(numbers.map(|it| summary_fields(it)).unwrap_or_default());
        } else {
            let sums = numbers.and(target).and_then(|target| target.sums);
            fields.extend(match target.map(|target| target.range_of_names(answer)) {
                Some([first, .., last]) => [first, last].map(|name| escape_formula(name)),
                _ => [
                    sums.and_then(|sums| sums.from),
                    sums.and_then(|sums| sums.to),
                ]
                .map(or_blank),
            });
            fields.extend([
                or_blank(chance.as_ref().map(Chance::ways)),
                answer.distribution().total().to_string(),
            ]);
        }
        if target.is_some() {
            fields.extend(probability_fields(chance.as_ref()));
        }
        fields.extend(has_gaps.then(|| float_or_blank(closeness.as_ref().map(Closeness::gap))));
        write_record(writer, &fields)?;
    }
    Ok(())
}

fn roll_fields(answer: &AnyAnswer) -> [String; ROLL_COLUMNS.len()] {
    [answer.label(), answer.roll().whole_text()].map(escape_formula)
}

fn summary_fields(answer: &Answer) -> [String; SUMMARY_COLUMNS.len()] {
    [
        float_or_blank(answer.settled_mean()),
        float_or_blank(answer.settled_std_dev()),
        or_blank(answer.distribution.min()),
        answer.median.to_string(),
        or_blank(answer.distribution.max()),
    ]
}

fn probability_fields(chance: Option<&Chance>) -> [String; PROBABILITY_COLUMNS.len()] {
    let is_exact = or_blank(chance.map(Chance::is_exact));
    [or_blank(chance.map(numbers::probability)), is_exact]
}

/// The shortest text that reads back as the same float.
fn float_or_blank(number: Option<f64>) -> String {
    or_blank(number.map(|number| format!("{number:?}")))
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

/// Writes a line for each outcome of each roll. The fields of records get the last columns.
fn write_outcomes(writer: &mut CsvWriter<'_>, answers: &[AnyAnswer]) -> io::Result<()> {
    let field_names = RecordAnswer::all_field_names(answers);
    let fixed_columns = [&ROLL_COLUMNS[..], &OUTCOME_COLUMNS].concat();
    let mut columns = Vec::from_iter(fixed_columns.iter().copied().map(str::to_owned));
    for name in &field_names {
        // A field that is called like another column would hide it from a reader who goes by names.
        let is_taken = fixed_columns.contains(&name.to_lowercase().as_str());
        let prefix = if is_taken { "value." } else { "" };
        columns.push(escape_formula(&format!("{prefix}{name}")));
    }
    write_record(writer, &columns)?;
    let write_roll = |answer| write_outcomes_of(writer, answer, &field_names);
    answers.iter().try_for_each(write_roll)
}

fn write_outcomes_of(
    writer: &mut CsvWriter<'_>,
    answer: &AnyAnswer,
    field_names: &[&str],
) -> io::Result<()> {
    let distribution = answer.distribution();
    let [label, roll] = roll_fields(answer);
    let total = distribution.total().to_string();
    let has_order = answer.as_numbers().is_some();
    let records = answer.as_records();
    let field_indices = Vec::from_iter(field_names.iter().map(|name| records?.field_index(name)));
    for value in distribution.table().values() {
        let exactly = View::Exactly.chance(distribution, value);
        let cumulative = [View::AtLeast, View::AtMost]
            .map(|view| has_order.then(|| view.chance(distribution, value)));
        let is_exact = exactly.is_exact() && cumulative.iter().flatten().all(Chance::is_exact);
        let [at_least, at_most] = cumulative.map(|it| it.as_ref().map(numbers::probability));
        let fields: [&str; ROLL_COLUMNS.len() + OUTCOME_COLUMNS.len()] = [
            &label,
            &roll,
            &value_field(answer, value),
            &exactly.ways.to_string(),
            &total,
            &numbers::probability(&exactly),
            &at_least.unwrap_or_default(),
            &at_most.unwrap_or_default(),
            &is_exact.to_string(),
        ];
        for field in fields {
            writer.write_field(field).map_err(to_io_error)?;
        }
        let record_field = |index: &Option<usize>| {
            let field = records.zip(*index);
            or_blank(field.map(|(it, at)| value_field(&it.margins[at], it.records.get(value)[at])))
        };
        let record_fields = Vec::from_iter(field_indices.iter().map(record_field));
        // This also ends the line.
        write_record(writer, &record_fields)?;
    }
    Ok(())
}

/// The field for an outcome. A negative number stays a number, but a name is text however it starts.
fn value_field(answer: &AnyAnswer, value: i64) -> String {
    match answer {
        AnyAnswer::Numbers(_) | AnyAnswer::Empty(_) => value.to_string(),
        AnyAnswer::Names(_) | AnyAnswer::Records(_) => escape_formula(&answer.outcome_text(value)),
    }
}

fn write_record(writer: &mut CsvWriter<'_>, fields: &[impl AsRef<[u8]>]) -> io::Result<()> {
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
