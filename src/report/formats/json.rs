//! JSON for programs. The field names are a promise; `docs/command-line.md` lists them.

use std::io::{self, Write};

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::Report;
use crate::distribution::{Chance, Distribution};
use crate::report::{Answer, Contest, Sums, View, numbers};

const FORMAT_VERSION: u32 = 1;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let rolls = report
        .answers
        .iter()
        .map(|answer| Roll::new(answer, report.sums))
        .collect();
    let document = Document {
        format: FORMAT_VERSION,
        rolls,
        versus: report.contests.iter().map(Versus::new).collect(),
    };
    serde_json::to_writer_pretty(&mut *out, &document)?;
    writeln!(out)
}

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    rolls: Vec<Roll<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    versus: Vec<Versus>,
}

#[derive(Serialize)]
struct Roll<'a> {
    label: &'a str,
    roll: &'a str,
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
    outcomes: Option<Outcomes<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<RangeChance>,
}

impl<'a> Roll<'a> {
    fn new(answer: &'a Answer, sums: Option<Sums>) -> Self {
        let (distribution, moments) = (&answer.distribution, &answer.moments);
        let is_exact = distribution.rest().is_none();
        Self {
            label: answer.label(),
            roll: answer.roll.text(),
            reading: answer.roll.reading(),
            notes: answer.roll.notes(),
            total: distribution.total().to_string(),
            unresolved: distribution.unresolved().to_string(),
            min: distribution.min(),
            max: distribution.max(),
            median: answer.median,
            mean: moments.mean.to_f64(),
            std_dev: moments.variance.to_f64().sqrt(),
            mean_exact: is_exact.then(|| moments.mean.to_string()),
            variance_exact: is_exact.then(|| moments.variance.to_string()),
            outcomes: sums.is_none().then_some(Outcomes(distribution)),
            chance: sums.map(|sums| RangeChance::new(sums, sums.chance(distribution))),
        }
    }
}

/// Written as it is made, one outcome a line.
struct Outcomes<'a>(&'a Distribution);

impl Serialize for Outcomes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.outcomes().map(|(value, ways)| {
            let [probability, at_least, at_most] =
                View::ALL.map(|view| Probability(view.chance(self.0, value)));
            OneLine(Outcome {
                value,
                ways: ways.to_string(),
                probability,
                at_least,
                at_most,
            })
        }))
    }
}

struct OneLine(Outcome);

impl Serialize for OneLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        to_raw_value(&self.0)
            .map_err(S::Error::custom)?
            .serialize(serializer)
    }
}

#[derive(Serialize)]
struct Outcome {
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
        RawValue::from_string(numbers::probability(&self.0))
            .map_err(S::Error::custom)?
            .serialize(serializer)
    }
}

#[derive(Serialize)]
struct RangeChance {
    from: Option<i64>,
    to: Option<i64>,
    ways: String,
    fraction: String,
    probability: Probability,
    exact: bool,
}

impl RangeChance {
    fn new(Sums { from, to }: Sums, chance: Chance) -> Self {
        let (ways, fraction, exact) = (
            chance.ways().to_string(),
            chance.fraction().to_string(),
            chance.is_exact(),
        );
        Self {
            from,
            to,
            ways,
            fraction,
            probability: Probability(chance),
            exact,
        }
    }
}

#[derive(Serialize)]
struct Versus {
    first: usize,
    second: usize,
    win: String,
    tie: String,
    lose: String,
    exact: bool,
}

impl Versus {
    fn new(contest: &Contest) -> Self {
        let [win, tie, lose] = contest
            .chances
            .each_ref()
            .map(|chance| chance.fraction().to_string());
        Self {
            first: contest.first,
            second: contest.second,
            win,
            tie,
            lose,
            exact: contest.chances.iter().all(Chance::is_exact),
        }
    }
}
