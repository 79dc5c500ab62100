//! Saving a report to a file, and making its text for the clipboard.

use std::io::{self, Write};

use super::{JobContext, JobResult, SaveResult, SaveTarget};
use crate::distribution::Chance;
use crate::report::search::SearchReport;
use crate::report::sweep::SweepReport;
use crate::report::{AnyAnswer, Format, Report};
use crate::runner;

/// Terminals silently drop or truncate longer clipboard messages.
const MAX_CLIPBOARD_BYTES: usize = 74_000;

pub struct ExportJob {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) export: Export,
    pub(in crate::tui) destination: Destination,
}

pub(in crate::tui) enum Export {
    /// The job adds the contests and joint views to this report.
    Rolls(Box<Report>),
    Sweep(Vec<SweepReport>),
    Search(Box<SearchReport>),
    /// A subject and its chance, which the job reduces to lowest terms.
    Fraction(String, Chance),
}

pub(in crate::tui) enum Destination {
    Clipboard,
    File {
        name: String,
        format: Format,
        target: SaveTarget,
    },
}

pub enum ExportResult {
    ClipboardText(String),
    TooLongToCopy,
    Fraction { subject: String, fraction: String },
    File { name: String, result: SaveResult },
}

impl ExportJob {
    /// Writes the export to its file or makes its text for the clipboard, and sends the result.
    pub(super) fn run(mut self, context: &impl JobContext) {
        let result = match self.destination {
            Destination::Clipboard => self.export.for_clipboard(context),
            Destination::File {
                name,
                format,
                target,
            } => {
                self.export.add_contests(format, context);
                let joint_views = self.export.add_joint_views(format, context);
                let write = |file: &mut dyn Write| {
                    joint_views?;
                    self.export
                        .write(format, &mut CancellableWriter { file, context })
                };
                let result = context.save_file(target, write);
                ExportResult::File { name, result }
            }
        };
        context.send_result(JobResult::Export {
            request: self.request,
            result,
        });
    }
}

impl Export {
    fn for_clipboard(mut self, context: &impl JobContext) -> ExportResult {
        if let Self::Fraction(subject, chance) = self {
            let fraction = chance.fraction().to_string();
            return ExportResult::Fraction { subject, fraction };
        }
        // The length is tried first without the contests, which are slow only for long tables.
        let joint_views = self.add_joint_views(Format::Markdown, context).ok();
        let text = joint_views
            .and_then(|()| self.clipboard_text())
            .and_then(|_| {
                self.add_contests(Format::Markdown, context);
                self.clipboard_text()
            });
        text.map_or(ExportResult::TooLongToCopy, ExportResult::ClipboardText)
    }

    /// Adds the live roll's contests against every other roll. The scene has only those it shows.
    fn add_contests(&mut self, format: Format, context: &impl JobContext) {
        let Self::Rolls(report) = self else {
            return;
        };
        let contestants = report.answers.iter().filter_map(AnyAnswer::as_numbers);
        if let Some(study) = &report.study
            && report.contests.len() + 1 < contestants.count()
        {
            let rivals = 0..report.answers.len();
            let contests =
                runner::contests(report, format, study.roll_index, rivals, &context.budget());
            // If the contests are too much work, the rolls themselves are still worth having.
            report.contests = contests.unwrap_or_default();
        }
    }

    /// Adds the grid or the heat map that `format` shows for each roll of records.
    fn add_joint_views(&mut self, format: Format, context: &impl JobContext) -> io::Result<()> {
        let Self::Rolls(report) = self else {
            return Ok(());
        };
        runner::add_joint_views(report, format, || context.budget())
            .map_err(|refusal| io::Error::other(refusal.error))
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Rolls(report) => format.write(report, out),
            Self::Sweep(parts) => format.write_sweep(parts, out),
            Self::Search(report) => format.write_search(report, out),
            Self::Fraction(_, chance) => writeln!(out, "{}", chance.fraction()),
        }
    }

    /// The export as Markdown, or `None` if that is too long for a clipboard.
    fn clipboard_text(&self) -> Option<String> {
        // The buffer cannot grow, so a long table fails without being written in full.
        let mut buffer = io::Cursor::new(vec![0; MAX_CLIPBOARD_BYTES].into_boxed_slice());
        self.write(Format::Markdown, &mut buffer).ok()?;
        let written = &buffer.get_ref()[..buffer.position() as usize];
        Some(String::from_utf8_lossy(written).into_owned())
    }
}

/// A writer that fails once its job is stale.
struct CancellableWriter<'a, C> {
    file: &'a mut dyn Write,
    context: &'a C,
}

impl<C: JobContext> Write for CancellableWriter<'_, C> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.context.is_stale() {
            Err(io::Error::other("cancelled"))
        } else {
            self.file.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
