//! A line of progress on standard error, if that is a terminal and the work takes over a second.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::budget::Budget;
use crate::report::Progress;

const DELAY: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(200);
/// Each line is padded to this width, and so covers the one before without any escape sequence.
const WIDTH: usize = 20;

static IS_SHOWN: AtomicBool = AtomicBool::new(false);

/// The default budget, which shows its progress. Call [`clear`] before writing anything else.
pub(super) fn watched_budget() -> Budget {
    if !io::stderr().is_terminal() {
        return Budget::default();
    }
    let started = Instant::now();
    let next_report = Cell::new(DELAY);
    Budget::default().with_progress_watcher(move |share_done| {
        let elapsed = started.elapsed();
        if elapsed >= next_report.get() {
            next_report.set(elapsed + INTERVAL);
            IS_SHOWN.store(true, Relaxed);
            write_line(&format!(
                "Computing {}",
                Progress {
                    share_done,
                    elapsed
                }
            ));
        }
        ControlFlow::Continue(())
    })
}

pub(super) fn clear() {
    if IS_SHOWN.swap(false, Relaxed) {
        write_line("");
    }
}

/// Leaves the cursor at the start of the line. A failure is ignored, since nothing depends on it.
fn write_line(text: &str) {
    let _ = io::stderr().write_all(format!("{text:WIDTH$}\r").as_bytes());
}
