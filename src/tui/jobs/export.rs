//! Saving a report to a file, and making its text for the clipboard.

use std::io::{self, Write};

use super::{JobContext, JobResult, SaveOutcome, SaveTarget};
use crate::distribution::Chance;
use crate::report::sweep::SweepReport;
use crate::report::{AnyAnswer, Contest, Format, Group, Report};

/// Terminals silently drop or truncate longer clipboard messages.
const MAX_CLIPBOARD_BYTES: usize = 74_000;

pub struct ExportJob {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) export: Export,
    pub(in crate::tui) destination: Destination,
}

pub(in crate::tui) enum Export {
    /// With the index of the live roll. The report may lack its contests.
    Rolls(Report, usize),
    Sweep(Vec<SweepReport>),
    /// The exact chance of `subject`, in lowest terms.
    Fraction {
        subject: String,
        chance: Chance,
    },
}

pub(in crate::tui) enum Destination {
    Clipboard,
    File {
        name: String,
        format: Format,
        target: SaveTarget,
    },
}

pub enum ExportOutcome {
    ClipboardText(String),
    TooLongToCopy,
    Fraction { subject: String, fraction: String },
    File { name: String, outcome: SaveOutcome },
}

impl ExportJob {
    pub(super) fn run(mut self, context: &impl JobContext) {
        let outcome = match self.destination {
            Destination::Clipboard => self.export.for_clipboard(context),
            Destination::File {
                name,
                format,
                target,
            } => {
                self.export.add_contests(format, context);
                let write = |file: &mut dyn Write| {
                    self.export
                        .write(format, &mut CancellableWriter { file, context })
                };
                let outcome = context.save_file(target, write);
                ExportOutcome::File { name, outcome }
            }
        };
        context.send_result(JobResult::Export {
            request: self.request,
            outcome,
        });
    }
}

impl Export {
    fn for_clipboard(mut self, context: &impl JobContext) -> ExportOutcome {
        if let Self::Fraction { subject, chance } = self {
            let fraction = chance.fraction().to_string();
            return ExportOutcome::Fraction { subject, fraction };
        }
        // The rolls whose contests are slow have tables that are too long anyway.
        let text = self.clipboard_text().and_then(|_| {
            self.add_contests(Format::Markdown, context);
            self.clipboard_text()
        });
        text.map_or(ExportOutcome::TooLongToCopy, ExportOutcome::ClipboardText)
    }

    /// The screen only has the contests that it shows. This adds the others, if the format has
    /// them.
    fn add_contests(&mut self, format: Format, context: &impl JobContext) {
        let Self::Rolls(report, live_index) = self else {
            return;
        };
        let Some(group) = Group::of(&report.answers, &report.names, AnyAnswer::as_numbers) else {
            return;
        };
        // Names and records have no contests.
        let Ok(live_index) = group.roll_indices.binary_search(live_index) else {
            return;
        };
        let rivals = 0..group.answers.len();
        if format.shows_contests(report) && report.contests.len() + 1 < rivals.len() {
            let with_advice = format.shows_advice(report);
            let contests = Contest::against_rivals(
                &group.answers,
                live_index,
                rivals,
                with_advice,
                &context.budget(),
            );
            // If they are too much work, the rolls themselves are still worth having.
            report.contests = contests
                .iter()
                .flatten()
                .map(|contest| contest.among_all(&group.roll_indices))
                .collect();
        }
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Rolls(report, _) => format.write(report, out),
            Self::Sweep(parts) => format.write_sweep(parts, out),
            Self::Fraction { chance, .. } => writeln!(out, "{}", chance.fraction()),
        }
    }

    /// `None` if it is too long.
    fn clipboard_text(&self) -> Option<String> {
        // The buffer cannot grow, so a long table fails without being written in full.
        let mut buffer = io::Cursor::new(vec![0; MAX_CLIPBOARD_BYTES].into_boxed_slice());
        self.write(Format::Markdown, &mut buffer).ok()?;
        let written = &buffer.get_ref()[..buffer.position() as usize];
        Some(String::from_utf8_lossy(written).into_owned())
    }
}

/// Fails once its job is stale.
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
