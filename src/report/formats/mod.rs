//! The export formats. Each writes as it goes, so a huge table needs no second copy.

mod csv;
mod json;
mod markdown;
mod svg;
mod table;

use std::io::{self, Write};
use std::sync::Arc;

use super::{Answer, Contest, SumRange, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Csv,
    Json,
    Markdown,
    Svg,
}

/// What is to be written.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    /// Never empty.
    pub(crate) answers: Vec<Arc<Answer>>,
    pub(crate) contests: Vec<Contest>,
    /// If given, only the chance of these sums is wanted, and not every outcome.
    pub(crate) sums: Option<SumRange>,
    pub(crate) view: View,
    pub(crate) is_ascii: bool,
}

impl Report {
    fn is_true_or_false(&self) -> bool {
        self.answers.iter().all(|answer| answer.is_true_or_false())
    }

    /// The heading for each roll's chance of these sums.
    fn heading(&self, sums: SumRange) -> String {
        let is_one_value = sums.bounds().as_point().is_some();
        if is_one_value && self.is_true_or_false() {
            format!("Chance that it is {}", self.answers[0].describe_sums(sums))
        } else {
            format!("Chance of {sums}")
        }
    }

    /// The sentences of every contest, with each roll's label passed through `format_label`.
    fn contest_sentences(&self, format_label: fn(&str) -> String) -> impl Iterator<Item = String> {
        let name = move |roll: usize| format_label(self.answers[roll].label());
        self.contests
            .iter()
            .flat_map(move |contest| contest.sentences(name))
    }
}

impl Format {
    /// The file name extensions that choose a format.
    pub(crate) const EXTENSIONS: [(&str, Self); 6] = [
        ("csv", Self::Csv),
        ("json", Self::Json),
        ("md", Self::Markdown),
        ("markdown", Self::Markdown),
        ("svg", Self::Svg),
        ("txt", Self::Table),
    ];

    /// Whether it has a place for the chances that one roll beats another.
    pub(crate) fn shows_contests(self, sums: Option<SumRange>) -> bool {
        self == Self::Json || self.shows_advice(sums)
    }

    /// Whether it also says for which targets each of two rolls is the better.
    pub(crate) fn shows_advice(self, sums: Option<SumRange>) -> bool {
        sums.is_none() && matches!(self, Self::Table | Self::Markdown)
    }

    pub(crate) fn write(self, report: &Report, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Table => table::write(report, out),
            Self::Csv => csv::write(report, out),
            Self::Json => json::write(report, out),
            Self::Markdown => markdown::write(report, out),
            Self::Svg => svg::write(report, out),
        }
    }
}
