//! How far a slow computation has come, as the screen and the command line say it.

use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Progress {
    /// From 0 to 1. `None` while the end of the work is not in sight.
    pub(crate) share_done: Option<f64>,
    pub(crate) elapsed: Duration,
}

impl fmt::Display for Progress {
    /// The share that is done, as in `40%`, or else the time, as in `2.5 s`.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.share_done {
            Some(share) => write!(formatter, "{:.0}%", (share * 100.0).min(99.0)),
            None => write!(formatter, "{:.1} s", self.elapsed.as_secs_f64()),
        }
    }
}
