//! The export formats. Tables are written row by row, so a huge one needs no second copy.

mod csv;
mod json;
mod markdown;
mod svg;
mod text;

use std::io::{self, Write};

use markdown::MarkdownWriter;
use text::TextWriter;

use super::search::SearchReport;
use super::sweep::SweepReport;
use super::{Report, blocks};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    Table,
    Csv,
    Json,
    Markdown,
    Svg,
}

#[cfg(feature = "cli")]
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

    pub(crate) fn is_for_programs(self) -> bool {
        matches!(self, Self::Csv | Self::Json)
    }
}

impl Format {
    /// The file name extensions that choose a format.
    const EXTENSIONS: [(&str, Self); 6] = [
        ("csv", Self::Csv),
        ("json", Self::Json),
        ("md", Self::Markdown),
        ("markdown", Self::Markdown),
        ("svg", Self::Svg),
        ("txt", Self::Table),
    ];

    /// The extensions, for a prompt or a message.
    pub(crate) const EXTENSIONS_IN_WORDS: &str = ".svg (chart), .csv, .json, .md or .txt (table)";

    pub(crate) fn for_extension(extension: &std::ffi::OsStr) -> Option<Self> {
        let mut formats = Self::EXTENSIONS.into_iter();
        let (_, format) = formats.find(|(known, _)| extension.eq_ignore_ascii_case(known))?;
        Some(format)
    }

    /// Whether the format has a place for the chances that one roll beats another.
    pub(crate) fn shows_contests(self, report: &Report) -> bool {
        self == Self::Json || self.shows_advice_and_grids(report)
    }

    /// Whether the format says for which targets each of two rolls is the better, and sets out two
    /// fields of records in a grid.
    pub(crate) fn shows_advice_and_grids(self, report: &Report) -> bool {
        report.lists_outcomes() && matches!(self, Self::Table | Self::Markdown)
    }

    /// The most columns and rows of a heat map, if the format draws records as heat maps.
    pub(crate) fn heat_map_size(self, report: &Report) -> Option<[usize; 2]> {
        (self == Self::Svg && report.target.is_none()).then_some(svg::MAX_HEAT_MAP_CELLS)
    }

    /// Writes a sweep. There must be at least one part, and all must have the same settings.
    pub(crate) fn write_sweep(self, parts: &[SweepReport], out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Table => blocks::write_sweep(parts, &mut TextWriter::new(out, parts[0].is_ascii)),
            Self::Csv => csv::write_sweep(parts, out),
            Self::Json => json::write_sweep(parts, out),
            Self::Markdown => blocks::write_sweep(parts, &mut MarkdownWriter::new(out)),
            Self::Svg => out.write_all(svg::sweep_document(parts).as_bytes()),
        }
    }

    pub(crate) fn write_search(self, report: &SearchReport, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Table => blocks::write_search(report, &mut TextWriter::new(out, report.is_ascii)),
            Self::Csv => csv::write_search(report, out),
            Self::Json => json::write_search(report, out),
            Self::Markdown => blocks::write_search(report, &mut MarkdownWriter::new(out)),
            Self::Svg => out.write_all(svg::search_document(report).as_bytes()),
        }
    }

    pub(crate) fn write(self, report: &Report, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Table => blocks::write_report(report, &mut TextWriter::new(out, report.is_ascii)),
            Self::Csv => csv::write(report, out),
            Self::Json => json::write(report, out),
            Self::Markdown => blocks::write_report(report, &mut MarkdownWriter::new(out)),
            Self::Svg => out.write_all(svg::document(report).as_bytes()),
        }
    }
}
