//! Saving a report to a file, and making its text for the clipboard.

use std::io::{self, Write};

use super::files::{IfExists, expand_home, save};
use super::{JobContext, JobResult};
use crate::report::{Format, Report};

/// Terminals silently drop or truncate longer clipboard messages.
const MAX_CLIPBOARD_BYTES: usize = 74_000;

pub(in crate::tui) struct ExportJob {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) report: Report,
    pub(in crate::tui) destination: Destination,
}

pub(in crate::tui) enum Destination {
    Clipboard,
    File {
        name: String,
        format: Format,
        if_exists: IfExists,
    },
}

pub(in crate::tui) enum ExportOutcome {
    ClipboardText(String),
    TooLongToCopy,
    Saved { name: String },
    FileExists { name: String },
    Failed { name: String, error: io::Error },
}

impl ExportJob {
    pub(super) fn run(self, context: &impl JobContext) {
        let outcome = match self.destination {
            Destination::Clipboard => clipboard_text(&self.report),
            Destination::File {
                name,
                format,
                if_exists,
            } => {
                let write = |file: &mut dyn Write| {
                    format.write(&self.report, &mut CancellableWriter { file, context })
                };
                match save(&expand_home(&name), if_exists, write) {
                    Ok(()) => ExportOutcome::Saved { name },
                    Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                        ExportOutcome::FileExists { name }
                    }
                    Err(error) => ExportOutcome::Failed { name, error },
                }
            }
        };
        context.send_result(JobResult::Export {
            request: self.request,
            outcome,
        });
    }
}

fn clipboard_text(report: &Report) -> ExportOutcome {
    // The buffer cannot grow, so a long table fails without being written in full.
    let mut buffer = io::Cursor::new(vec![0; MAX_CLIPBOARD_BYTES].into_boxed_slice());
    if Format::Markdown.write(report, &mut buffer).is_err() {
        return ExportOutcome::TooLongToCopy;
    }
    let written = &buffer.get_ref()[..buffer.position() as usize];
    ExportOutcome::ClipboardText(String::from_utf8_lossy(written).into_owned())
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
