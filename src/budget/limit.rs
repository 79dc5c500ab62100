//! Why a budget stops a computation.

use crate::error::{Cause, Error, ErrorKind};

/// A limit that was passed. It says nothing about what a roll means, only about what it costs.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Limit {
    #[error("cancelled")]
    Cancelled,
    #[error(
        "too much work: this passes the limit of {limit:.0e} operations{}",
        estimate_note(*.needed, *.limit, |work| format!("{work:.1e}"))
    )]
    /// `needed` is infinite for a loop whose end is not in sight.
    TooMuchWork { needed: f64, limit: f64 },
    #[error(
        "too large: the counts pass the memory limit of {}{}",
        bytes(*.limit),
        estimate_note(*.needed, *.limit, bytes)
    )]
    TooMuchMemory { needed: f64, limit: f64 },
    #[error(
        "too large: the counts pass the limit of {} digits each",
        super::MAX_DIGITS
    )]
    CountTooLong,
    #[error(
        "too large: exact counts pass a limit, and rounded ones leave more than 1e-12 of this roll \
         unresolved"
    )]
    RoundingLosesTooMuch,
    #[error("too large: this passes the limit of {0} different states")]
    TooManyStates(usize),
}

impl Error {
    /// Whether the budget stopped the work, which says nothing about the roll's meaning.
    pub(crate) fn is_limit(&self) -> bool {
        self.cause::<Limit>().is_some()
    }

    /// Whether the budget stopped the work at a limit, and not by cancellation.
    pub(crate) fn is_over_limit(&self) -> bool {
        self.is_limit() && self.kind() != ErrorKind::Cancelled
    }
}

impl Limit {
    /// Whether the default limits would have stopped the work too, as far as is known. Memory has
    /// the default of `default_bytes`, which is lower on a phone.
    pub(super) fn passes_default(&self, default_bytes: usize) -> bool {
        match self {
            Self::TooMuchWork { needed, limit } => {
                *limit >= super::WORK_LIMIT as f64
                    || (needed.is_finite() && *needed > super::WORK_LIMIT as f64)
            }
            Self::TooMuchMemory { needed, .. } => *needed > default_bytes as f64,
            Self::CountTooLong | Self::RoundingLosesTooMuch | Self::TooManyStates(_) => true,
            Self::Cancelled => false,
        }
    }

    /// Whether a job that a small work limit stopped here might succeed under the default limit.
    pub(crate) fn may_pass_with_default_work(&self) -> bool {
        match self {
            Self::TooMuchWork { needed, .. } => {
                *needed <= super::WORK_LIMIT as f64 || needed.is_infinite()
            }
            Self::Cancelled => true,
            Self::TooMuchMemory { .. }
            | Self::CountTooLong
            | Self::RoundingLosesTooMuch
            | Self::TooManyStates(_) => false,
        }
    }
}

impl Cause for Limit {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Cancelled => ErrorKind::Cancelled,
            Self::TooMuchWork { .. } | Self::TooMuchMemory { .. } => ErrorKind::OverBudget,
            Self::CountTooLong | Self::RoundingLosesTooMuch | Self::TooManyStates(_) => {
                ErrorKind::TooLarge
            }
        }
    }
}

/// The words ` (estimate: …)`. Empty for a need barely past the limit, where counting just stopped.
fn estimate_note(needed: f64, limit: f64, text: fn(f64) -> String) -> String {
    if needed < 1.25 * limit || needed.is_infinite() {
        return String::new();
    }
    format!(" (estimate: {})", text(needed))
}

/// A size as text, such as `1.5 GiB`.
fn bytes(bytes: f64) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let step = ((bytes.log2() / 10.0) as usize).min(units.len() - 1);
    format!(
        "{} {}",
        (bytes / 1024f64.powi(step as i32) * 10.0).round() / 10.0,
        units[step]
    )
}
