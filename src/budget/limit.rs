//! Why a budget stops a computation.

use crate::error::{Cause, Error, ErrorKind};

/// These say nothing about what a roll means, only about what it costs.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Limit {
    #[error("cancelled")]
    Cancelled,
    #[error(
        "too much work: this passes the limit of {limit:.0e} operations{}",
        estimate(*.needed, *.limit, |work| format!("{work:.1e}"))
    )]
    TooMuchWork { needed: f64, limit: f64 },
    #[error(
        "too large: the counts pass the memory limit of {}{}",
        bytes(*.limit),
        estimate(*.needed, *.limit, bytes)
    )]
    TooMuchMemory { needed: f64, limit: f64 },
    #[error(
        "too large: the counts pass the limit of {} digits each",
        super::MAX_DIGITS
    )]
    CountTooLong,
    #[error("too much work: this ends too slowly, if it ends at all")]
    TooSlow,
    #[error("too large: this passes the limit of {0} different states")]
    TooManyStates(usize),
}

impl Error {
    /// Whether the budget stopped the work, which says nothing about the roll's meaning.
    pub(crate) fn is_limit(&self) -> bool {
        self.cause::<Limit>().is_some()
    }

    /// As [`Self::is_limit`], but not if the work was cancelled.
    pub(crate) fn is_over_limit(&self) -> bool {
        self.is_limit() && self.kind() != ErrorKind::Cancelled
    }
}

impl Limit {
    /// Whether what met this under a small work limit might be answered under the default one.
    pub(crate) fn may_pass_with_default_work(&self) -> bool {
        match self {
            Self::TooMuchWork { needed, .. } => *needed <= super::WORK_LIMIT as f64,
            Self::Cancelled | Self::TooSlow => true,
            Self::TooMuchMemory { .. } | Self::CountTooLong | Self::TooManyStates(_) => false,
        }
    }
}

impl Cause for Limit {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Cancelled => ErrorKind::Cancelled,
            Self::TooMuchWork { .. } | Self::TooMuchMemory { .. } | Self::TooSlow => {
                ErrorKind::OverBudget
            }
            Self::CountTooLong | Self::TooManyStates(_) => ErrorKind::TooLarge,
        }
    }
}

/// A need that is barely past the limit is only where the counting stopped, and is left out.
fn estimate(needed: f64, limit: f64, text: fn(f64) -> String) -> String {
    if needed < 1.1 * limit {
        return String::new();
    }
    format!(" (estimate: {})", text(needed))
}

fn bytes(bytes: f64) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let step = ((bytes.log2() / 10.0) as usize).min(units.len() - 1);
    format!(
        "{} {}",
        (bytes / 1024f64.powi(step as i32) * 10.0).round() / 10.0,
        units[step]
    )
}
