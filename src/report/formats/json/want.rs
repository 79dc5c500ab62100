//! The JSON of wanted odds, and of a search for them.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::{FORMAT_VERSION, OneLine, write_document};
use crate::report::search::{Candidate, SearchReport};
use crate::sheet::{Closeness, Setting};

pub(in crate::report::formats) fn write_search(
    report: &SearchReport,
    out: &mut dyn Write,
) -> io::Result<()> {
    let findings = &report.findings;
    let entry = |candidate| CandidateEntry::new(candidate, report);
    let document = SearchDocument {
        format: FORMAT_VERSION,
        fit: SearchEntry {
            tried: findings.tried,
            skipped: findings.skipped,
            best: findings.best.iter().map(entry).collect(),
        },
    };
    write_document(&document, out)
}

#[derive(Serialize)]
struct SearchDocument<'a> {
    format: u32,
    fit: SearchEntry<'a>,
}

#[derive(Serialize)]
struct SearchEntry<'a> {
    tried: u64,
    skipped: u64,
    best: Vec<CandidateEntry<'a>>,
}

#[derive(Serialize)]
struct CandidateEntry<'a> {
    settings: OneLine<SettingsEntry<'a>>,
    gap: f64,
    rolls: Vec<FoundRoll<'a>>,
}

impl<'a> CandidateEntry<'a> {
    fn new(candidate: &'a Candidate, report: &'a SearchReport) -> Self {
        let roll = |(index, closeness): (usize, &'a Option<Closeness>)| {
            let WantEntry { gap, figures } = WantEntry::new(closeness.as_ref()?);
            let label = report.names.whole(index);
            Some(FoundRoll {
                label,
                gap,
                figures,
            })
        };
        Self {
            settings: OneLine(SettingsEntry(&candidate.settings)),
            gap: candidate.gap,
            rolls: candidate
                .rolls
                .iter()
                .enumerate()
                .filter_map(roll)
                .collect(),
        }
    }
}

/// An object with the value of each knob, in their order.
struct SettingsEntry<'a>(&'a [Setting]);

impl Serialize for SettingsEntry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|setting| (&setting.name, setting.value)))
    }
}

#[derive(Serialize)]
struct FoundRoll<'a> {
    label: &'a str,
    gap: f64,
    figures: Vec<OneLine<FigureEntry<'a>>>,
}

#[derive(Serialize)]
pub(super) struct WantEntry<'a> {
    gap: f64,
    figures: Vec<OneLine<FigureEntry<'a>>>,
}

#[derive(Serialize)]
struct FigureEntry<'a> {
    figure: &'a str,
    wanted: f64,
    actual: f64,
    gap: f64,
}

impl<'a> WantEntry<'a> {
    pub(super) fn new(closeness: &'a Closeness) -> Self {
        let figures = closeness.differences.iter().map(|difference| FigureEntry {
            figure: &difference.label,
            wanted: difference.wanted,
            actual: difference.actual,
            gap: difference.gap,
        });
        Self {
            gap: closeness.gap(),
            figures: figures.map(OneLine).collect(),
        }
    }
}
