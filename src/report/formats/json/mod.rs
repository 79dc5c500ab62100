//! JSON for programs. The field names are a promise; `docs/command-line.md` lists them.

mod sweep;
mod want;

use std::io::{self, Write};

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

pub(super) use sweep::write_sweep;
use want::WantEntry;
pub(super) use want::write_search;

use super::Report;
use crate::distribution::{Chance, Outcome};
use crate::report::{AnyAnswer, Contest, Target, View, numbers};

const FORMAT_VERSION: u32 = 1;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let roll_entry = |index| RollEntry::new(index, report);
    let document = RollsDocument {
        format: FORMAT_VERSION,
        rolls: (0..report.answers.len()).map(roll_entry).collect(),
        versus: report.contests.iter().map(ContestEntry::new).collect(),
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
    #[serde(skip_serializing_if = "Option::is_none")]
    want: Option<WantEntry<'a>>,
}

impl<'a> RollEntry<'a> {
    fn new(index: usize, report: &'a Report) -> Self {
        let answer = &report.answers[index];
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
            want: report.closeness[index].as_ref().map(WantEntry::new),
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
    /// The names that a range of names has taken.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    names: Vec<String>,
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
            names: target.range_of_names(answer).to_vec(),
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
