//! JSON for programs. The field names are a promise; `docs/command-line.md` lists them.

use std::io::{self, Write};

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::Report;
use crate::distribution::{Chance, Outcome};
use crate::report::sweep::{GridCell, SweepReport};
use crate::report::{AnyAnswer, Contest, Target, View, numbers};

const FORMAT_VERSION: u32 = 1;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let roll_entry = |answer| RollEntry::new(answer, report);
    let document = RollsDocument {
        format: FORMAT_VERSION,
        rolls: report.answers.iter().map(roll_entry).collect(),
        versus: report.contests.iter().map(ContestEntry::new).collect(),
    };
    write_document(&document, out)
}

pub(super) fn write_sweep(parts: &[SweepReport], out: &mut dyn Write) -> io::Result<()> {
    let mut rolls = Vec::new();
    for sweep in parts {
        rolls.extend((0..sweep.labels.len()).map(|column| SweptRoll::new(sweep, column)));
    }
    let document = SweepDocument {
        format: FORMAT_VERSION,
        sweep: SweepEntry {
            knob: &parts[0].knob,
            settings: OneLine(parts[0].rows.iter().map(|row| row.setting).collect()),
            rolls,
        },
    };
    write_document(&document, out)
}

fn write_document(document: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, document)?;
    writeln!(out)
}

#[derive(Serialize)]
struct RollsDocument<'a> {
    format: u32,
    rolls: Vec<RollEntry<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    versus: Vec<ContestEntry>,
}

#[derive(Serialize)]
struct RollEntry<'a> {
    label: &'a str,
    roll: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    language: Option<&'static str>,
    kind: &'static str,
    reading: String,
    notes: &'a [String],
    total: String,
    unresolved: String,
    min: Option<i64>,
    max: Option<i64>,
    median: Option<i64>,
    mean: Option<f64>,
    std_dev: Option<f64>,
    mean_exact: Option<String>,
    variance_exact: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcomes: Option<OutcomeList<'a>>,
    /// The chance is `null` if the target does not apply to the roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<Option<ChanceEntry>>,
}

impl<'a> RollEntry<'a> {
    fn new(answer: &'a AnyAnswer, report: &Report) -> Self {
        let roll = answer.roll();
        let distribution = answer.distribution();
        let numbers = answer.as_numbers();
        let exact_moments = numbers
            .filter(|_| distribution.has_exact_moments())
            .map(|answer| &answer.moments);
        Self {
            label: answer.label(),
            roll: roll.whole_text(),
            language: roll.is_anydice().then_some("anydice"),
            kind: match answer {
                AnyAnswer::Numbers(_) | AnyAnswer::Empty(_) => "number",
                AnyAnswer::Names(_) => "name",
                AnyAnswer::Records(_) => "record",
            },
            reading: roll.reading(),
            notes: roll.notes(),
            total: distribution.total().to_string(),
            unresolved: distribution.unresolved().to_string(),
            min: numbers.and_then(|answer| answer.distribution.min()),
            max: numbers.and_then(|answer| answer.distribution.max()),
            median: numbers.map(|answer| answer.median),
            mean: numbers.and_then(|answer| answer.settled_mean()),
            std_dev: numbers.and_then(|answer| answer.settled_std_dev()),
            mean_exact: exact_moments.map(|moments| moments.mean.to_string()),
            variance_exact: exact_moments.map(|moments| moments.variance.to_string()),
            outcomes: report.lists_outcomes().then_some(OutcomeList(answer)),
            chance: report
                .target
                .as_ref()
                .map(|target| ChanceEntry::new(answer, target)),
        }
    }
}

/// The list of outcomes. Each is written as it is made, so the list is never held in memory.
struct OutcomeList<'a>(&'a AnyAnswer);

impl Serialize for OutcomeList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let answer = self.0;
        let distribution = answer.distribution();
        let has_order = answer.as_numbers().is_some();
        let lines = distribution.outcomes().map(|(value, ways)| {
            let probability = |view: View| Probability(view.chance(distribution, value));
            OneLine(OutcomeEntry {
                value: answer.outcome(value),
                ways: ways.to_string(),
                probability: probability(View::Exactly),
                at_least: has_order.then(|| probability(View::AtLeast)),
                at_most: has_order.then(|| probability(View::AtMost)),
            })
        });
        serializer.collect_seq(lines)
    }
}

/// Writes a number, a string, or an object with the fields in their order.
fn serialize_outcome<S: Serializer>(outcome: &Outcome, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct FieldValue<'a>(#[serde(serialize_with = "serialize_outcome")] &'a Outcome);

    match outcome {
        Outcome::Number(number) => number.serialize(serializer),
        Outcome::Name(name) => name.serialize(serializer),
        Outcome::Record(fields) => {
            serializer.collect_map(fields.iter().map(|(name, value)| (name, FieldValue(value))))
        }
    }
}

/// A value that stays on one line in a pretty-printed document.
struct OneLine<T>(T);

impl<T: Serialize> Serialize for OneLine<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let compact = to_raw_value(&self.0).map_err(S::Error::custom)?;
        compact.serialize(serializer)
    }
}

#[derive(Serialize)]
struct OutcomeEntry {
    #[serde(serialize_with = "serialize_outcome")]
    value: Outcome,
    ways: String,
    probability: Probability,
    at_least: Option<Probability>,
    at_most: Option<Probability>,
}

/// A number that may be too small for a float.
struct Probability(Chance);

impl Serialize for Probability {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = numbers::probability(&self.0);
        let number = RawValue::from_string(text).map_err(S::Error::custom)?;
        number.serialize(serializer)
    }
}

#[derive(Serialize)]
struct ChanceEntry {
    from: Option<i64>,
    to: Option<i64>,
    ways: String,
    fraction: String,
    probability: Probability,
    exact: bool,
}

impl ChanceEntry {
    fn new(answer: &AnyAnswer, target: &Target) -> Option<Self> {
        let chance = target.chance(answer)?;
        let sums = answer.as_numbers().and(target.sums);
        Some(Self {
            from: sums.and_then(|sums| sums.from),
            to: sums.and_then(|sums| sums.to),
            ways: chance.ways().to_string(),
            fraction: chance.fraction().to_string(),
            exact: chance.is_exact(),
            probability: Probability(chance),
        })
    }
}

#[derive(Serialize)]
struct ContestEntry {
    first: usize,
    second: usize,
    win: String,
    tie: String,
    lose: String,
    exact: bool,
}

impl ContestEntry {
    fn new(contest: &Contest) -> Self {
        let [win, tie, lose] = &contest.chances;
        Self {
            first: contest.first,
            second: contest.second,
            win: win.fraction().to_string(),
            tie: tie.fraction().to_string(),
            lose: lose.fraction().to_string(),
            exact: contest.chances.iter().all(Chance::is_exact),
        }
    }
}

#[derive(Serialize)]
struct SweepDocument<'a> {
    format: u32,
    sweep: SweepEntry<'a>,
}

#[derive(Serialize)]
struct SweepEntry<'a> {
    knob: &'a str,
    settings: OneLine<Vec<i64>>,
    rolls: Vec<SweptRoll<'a>>,
}

/// A figure for each setting, or `null` where the roll is refused or has no such figure.
type Series<T> = OneLine<Vec<Option<T>>>;

#[derive(Serialize)]
struct SweptRoll<'a> {
    label: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<&'a str>,
    mean: Series<f64>,
    std_dev: Series<f64>,
    probability: Option<Series<Probability>>,
    exact: Option<Series<bool>>,
}

impl<'a> SweptRoll<'a> {
    fn new(sweep: &'a SweepReport, column: usize) -> Self {
        let probability = |cell: &GridCell| cell.chance.clone().map(Probability);
        let is_exact = |cell: &GridCell| cell.chance.as_ref().map(Chance::is_exact);
        Self {
            label: &sweep.labels[column],
            field: sweep.field.as_deref(),
            value: sweep.name_of_column(column),
            mean: series(sweep, column, |cell| cell.mean.as_ref()?.value),
            std_dev: series(sweep, column, |cell| cell.mean.as_ref()?.std_dev),
            probability: sweep
                .has_chances
                .then(|| series(sweep, column, probability)),
            exact: sweep.has_chances.then(|| series(sweep, column, is_exact)),
        }
    }
}

fn series<T>(sweep: &SweepReport, column: usize, figure: fn(&GridCell) -> Option<T>) -> Series<T> {
    let cells = sweep.rows.iter().map(|row| row.cells[column].as_ref());
    OneLine(cells.map(|cell| cell.and_then(figure)).collect())
}
