//! Reads the sheet's file again and again, and reports when its contents change.
//!
//! The follower polls the path. A file-system watcher is bound to one folder and one target of a
//! link, and a network folder may send it nothing.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::event::{Event, spawn};
use super::read_file::bytes_of_ordinary_file;
use crate::sheet_file::{FileText, ReadError};

const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// An editor saves in several steps, such as emptying the file and then filling it. So new contents
/// count only if they are still the same after this time.
const SETTLING_TIME: Duration = Duration::from_millis(25);

type FileReading = Result<FileText, ReadError>;

/// Dropping a follower ends its thread, and discards the readings that have not been taken.
pub(super) struct Follower {
    readings: Receiver<FileReading>,
    _stop: Sender<()>,
}

impl Follower {
    /// Starts polling `path`. The first reading is always reported.
    pub(super) fn start(path: PathBuf, events: Sender<Event>) -> io::Result<Self> {
        let (sender, readings) = mpsc::channel();
        let (stop, stopped) = mpsc::channel();
        let poll = move || {
            let mut previous = None;
            let mut is_reported = false;
            loop {
                // Comparing bytes costs far less than decoding them.
                let bytes = bytes_of_ordinary_file(&path);
                let mut pause = POLL_INTERVAL;
                if previous.as_ref().map(comparable) != Some(comparable(&bytes)) {
                    (previous, is_reported) = (Some(bytes), false);
                    pause = SETTLING_TIME;
                } else if !is_reported {
                    is_reported = true;
                    let reading = bytes.map_err(ReadError::from);
                    let _ = sender.send(reading.and_then(|bytes| FileText::decode(&bytes)));
                    let _ = events.send(Event::FileRead);
                }
                if stopped.recv_timeout(pause) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
        };
        spawn("follower", poll)?;
        Ok(Self {
            readings,
            _stop: stop,
        })
    }

    /// The file's newest contents. `None` if nothing has changed since the last call.
    pub(super) fn newest_reading(&self) -> Option<FileReading> {
        self.readings.try_iter().last()
    }
}

/// `bytes` with any error reduced to its kind, so that two readings can be compared.
fn comparable(bytes: &io::Result<Vec<u8>>) -> Result<&[u8], io::ErrorKind> {
    bytes.as_deref().map_err(io::Error::kind)
}
