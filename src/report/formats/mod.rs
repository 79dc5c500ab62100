//! The export formats. Each writes as it goes, so a huge table needs no second copy.

mod csv;
mod json;
mod listing;
mod markdown;
mod svg;
mod sweep_text;
mod table;

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use super::records::{FieldChoice, JointViews};
use super::sweep::SweepReport;
use super::{AnyAnswer, AnyGroup, Caption, Contest, ShortNames, Target, View};
use crate::distribution::Chance;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    Table,
    Csv,
    Json,
    Markdown,
    Svg,
}

/// A longer name is shortened in a table.
const MAX_NAME_WIDTH: usize = 40;
/// The same for the heading of a column.
const MAX_HEADING_WIDTH: usize = 20;
/// More rolls than this are split over several tables.
const MAX_ROLLS_SIDE_BY_SIDE: usize = 8;
/// In place of the chance of a target that says nothing about a roll's outcomes.
const DOES_NOT_APPLY: &str = "does not apply";

/// What is to be written of some rolls.
pub(crate) struct Report {
    /// Never empty.
    pub(crate) answers: Arc<[AnyAnswer]>,
    pub(crate) names: Arc<ShortNames>,
    pub(crate) contests: Vec<Contest>,
    pub(crate) joint_views: JointViews,
    /// If given, only its chance is wanted, and not every outcome.
    pub(crate) target: Option<Target>,
    /// For the formats that people read. Those for programs have every field.
    pub(crate) fields: FieldChoice,
    /// Whether the statistics of each roll are wanted, and not every outcome.
    pub(crate) is_summary: bool,
    /// Whether a chart has strips even for rolls that could share one.
    pub(crate) wants_strips: bool,
    pub(crate) view: View,
    pub(crate) caption: Caption,
    pub(crate) is_ascii: bool,
}

impl Report {
    fn is_true_or_false(&self) -> bool {
        self.answers.iter().all(|answer| answer.is_true_or_false())
    }

    fn lists_outcomes(&self) -> bool {
        self.target.is_none() && !self.is_summary
    }

    /// The heading for each roll's chance of the target.
    fn heading(&self, target: &Target) -> String {
        target.heading(self.is_true_or_false())
    }

    /// `None` without a target, or if that does not apply to the roll.
    fn chance(&self, answer: &AnyAnswer) -> Option<Chance> {
        self.target.as_ref()?.chance(answer)
    }

    fn groups(&self) -> Vec<AnyGroup> {
        AnyGroup::all(&self.answers, &self.names, &self.fields)
    }

    /// What a table calls each roll.
    fn row_names(&self) -> Vec<String> {
        self.names.whole_or_fit(MAX_NAME_WIDTH)
    }

    /// The sentences of every contest, with each roll's name passed through `format_name`.
    fn contest_sentences(&self, format_name: fn(&str) -> String) -> Vec<String> {
        let names = self.row_names();
        let name = |roll: usize| format_name(&names[roll]);
        let contests = self.contests.iter();
        contests
            .flat_map(|contest| contest.sentences(name))
            .collect()
    }
}

/// The columns of each of the tables that so many rolls are split over.
fn column_groups(count: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = (0..count).step_by(MAX_ROLLS_SIDE_BY_SIDE);
    starts.map(move |start| start..count.min(start + MAX_ROLLS_SIDE_BY_SIDE))
}

impl Format {
    pub(crate) const ALL: [Self; 5] = [
        Self::Table,
        Self::Csv,
        Self::Json,
        Self::Markdown,
        Self::Svg,
    ];

    /// The value of `--format` that chooses this format.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Markdown => "markdown",
            Self::Svg => "svg",
        }
    }

    /// The file name extensions that choose a format.
    const EXTENSIONS: [(&str, Self); 6] = [
        ("csv", Self::Csv),
        ("json", Self::Json),
        ("md", Self::Markdown),
        ("markdown", Self::Markdown),
        ("svg", Self::Svg),
        ("txt", Self::Table),
    ];

    /// The same for people.
    pub(crate) const EXTENSIONS_IN_WORDS: &str = ".svg (chart), .csv, .json, .md or .txt (table)";

    pub(crate) const MARKDOWN: Self = Self::Markdown;

    pub(crate) fn for_extension(extension: &std::ffi::OsStr) -> Option<Self> {
        let mut formats = Self::EXTENSIONS.into_iter();
        let (_, format) = formats.find(|(known, _)| extension.eq_ignore_ascii_case(known))?;
        Some(format)
    }

    /// Whether it has a place for the chances that one roll beats another.
    pub(crate) fn shows_contests(self, report: &Report) -> bool {
        self == Self::Json || self.shows_advice(report)
    }

    /// Whether it also says for which targets each of two rolls is the better.
    pub(crate) fn shows_advice(self, report: &Report) -> bool {
        report.lists_outcomes() && matches!(self, Self::Table | Self::Markdown)
    }

    pub(crate) fn shows_grids(self, report: &Report) -> bool {
        self.shows_advice(report)
    }

    /// The most columns and rows of a heat map, if the format draws records as heat maps.
    pub(crate) fn heat_map_size(self, report: &Report) -> Option<[usize; 2]> {
        (self == Self::Svg && report.target.is_none()).then_some(svg::MAX_HEAT_MAP_CELLS)
    }

    pub(crate) fn is_for_programs(self) -> bool {
        matches!(self, Self::Csv | Self::Json)
    }

    /// The parts have the same knob and settings. There is at least one.
    pub(crate) fn write_sweep(self, parts: &[SweepReport], out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Table => table::write_sweep(parts, out),
            Self::Csv => csv::write_sweep(parts, out),
            Self::Json => json::write_sweep(parts, out),
            Self::Markdown => markdown::write_sweep(parts, out),
            Self::Svg => svg::write_sweep(parts, out),
        }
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
