//! JSON for programs. The field names are a promise; `docs/command-line.md` lists them.

use std::io::{self, Write};

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::Report;
use crate::distribution::{Chance, Distribution};
use crate::report::sweep::{GridCell, SweepReport};
use crate::report::{Answer, Contest, SumRange, View, numbers};
use crate::sheet::Kind;

const FORMAT_VERSION: u32 = 1;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let rolls = report
        .answers
        .iter()
        .map(|answer| RollEntry::new(answer, report))
        .collect();
    let document = Document {
        format: FORMAT_VERSION,
        rolls,
        versus: report.contests.iter().map(ContestEntry::new).collect(),
    };
    write_document(&document, out)
}

pub(super) fn write_sweep(sweep: &SweepReport, out: &mut dyn Write) -> io::Result<()> {
    let columns = 0..sweep.labels.len();
    let document = SweepDocument {
        format: FORMAT_VERSION,
        sweep: SweepEntry {
            knob: &sweep.knob,
            settings: OneLine(sweep.rows.iter().map(|row| row.setting).collect()),
            rolls: columns
                .map(|column| SweptRoll::new(sweep, column))
                .collect(),
        },
    };
    write_document(&document, out)
}

fn write_document(document: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, document)?;
    writeln!(out)
}

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    rolls: Vec<RollEntry<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    versus: Vec<ContestEntry>,
}

#[derive(Serialize)]
struct RollEntry<'a> {
    label: &'a str,
    roll: &'a str,
    kind: &'static str,
    reading: String,
    notes: &'a [String],
    total: String,
    unresolved: String,
    min: Option<i64>,
    max: Option<i64>,
    median: i64,
    mean: f64,
    std_dev: f64,
    mean_exact: Option<String>,
    variance_exact: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcomes: Option<OutcomeList<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<ChanceEntry>,
}

impl<'a> RollEntry<'a> {
    fn new(answer: &'a Answer, report: &Report) -> Self {
        let distribution = &answer.distribution;
        let moments = &answer.moments;
        let is_exact = distribution.rest().is_none();
        Self {
            label: answer.label(),
            roll: answer.roll.whole_text(),
            kind: match answer.kind {
                Kind::Number | Kind::TrueOrFalse => "number",
                Kind::Name => "name",
                Kind::Record => "record",
            },
            reading: answer.roll.reading(),
            notes: answer.roll.notes(),
            total: distribution.total().to_string(),
            unresolved: distribution.unresolved().to_string(),
            min: distribution.min(),
            max: distribution.max(),
            median: answer.median,
            mean: moments.mean.to_f64(),
            std_dev: answer.std_dev(),
            mean_exact: is_exact.then(|| moments.mean.to_string()),
            variance_exact: is_exact.then(|| moments.variance.to_string()),
            outcomes: report.lists_outcomes().then_some(OutcomeList(distribution)),
            chance: report
                .sums
                .map(|sums| ChanceEntry::new(sums, sums.chance(distribution))),
        }
    }
}

/// The list of outcomes. Each is written as it is made, so the list is never held in memory.
struct OutcomeList<'a>(&'a Distribution);

impl Serialize for OutcomeList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let distribution = self.0;
        let lines = distribution.outcomes().map(|(value, ways)| {
            let probability = |view: View| Probability(view.chance(distribution, value));
            OneLine(OutcomeEntry {
                value,
                ways: ways.to_string(),
                probability: probability(View::Exactly),
                at_least: probability(View::AtLeast),
                at_most: probability(View::AtMost),
            })
        });
        serializer.collect_seq(lines)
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
    value: i64,
    ways: String,
    probability: Probability,
    at_least: Probability,
    at_most: Probability,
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
    fn new(SumRange { from, to }: SumRange, chance: Chance) -> Self {
        Self {
            from,
            to,
            ways: chance.ways().to_string(),
            fraction: chance.fraction().to_string(),
            exact: chance.is_exact(),
            probability: Probability(chance),
        }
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

/// A figure for each setting, or `null` where the roll is refused.
type Series<T> = OneLine<Vec<Option<T>>>;

#[derive(Serialize)]
struct SweptRoll<'a> {
    label: &'a str,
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
            mean: series(sweep, column, |cell| Some(cell.mean)),
            std_dev: series(sweep, column, |cell| Some(cell.std_dev)),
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
