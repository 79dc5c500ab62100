//! Text that was written for other dice tools, or copied from a rule book.
//!
//! What one tool does is in its [`ToolTable`], in `tools/`. The tables are used in three ways:
//!
//! - Text whose command marks it as Avrae's or Foundry's is parsed as that tool parses it: see
//!   [`marked`] and [`grammar`].
//! - Other text is read as our notation says, and [`other_readings`] finds what the tools would
//!   make of it, for a note.
//! - Text on which the tools disagree is refused, with an offer for each reading: see [`refusals`].

pub(super) mod chat;
pub(super) mod fractions;
mod grammar;
pub(super) mod marked;
pub(super) mod pasted;
mod readings;
pub(super) mod refusals;
mod steps;
mod tools;
pub(super) mod written_test;

use fractions::ToWhole;
use readings::Rule;
pub(crate) use readings::{OtherReading, other_readings};
use steps::{ModifierRow, Step};

use super::tree::PoolExpr;

/// The other tools whose rolls get pasted here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Avrae,
    Roll20,
    DiceMaiden,
    Sidekick,
    Foundry,
}

/// How one tool's notation differs from ours.
struct ToolTable {
    name: &'static str,
    /// The chat commands that can stand before a roll.
    commands: &'static [&'static str],
    modifiers: &'static [ModifierRow],
    /// Turns a pool's modifiers, as written, into steps that mean the same when they are applied one
    /// after the other. `None` if there are no such steps.
    arrange: fn(&PoolExpr, Vec<Step>) -> Option<Vec<Step>>,
    /// How a result with a fraction becomes a whole number.
    final_rounding: ToWhole,
    /// Whether the result of `%` has the sign of the dividend, as in JavaScript.
    has_signed_remainders: bool,
    /// The rules that rewrite unmarked text to what the tool makes of it, each with the reason that
    /// its note gives. Each rule gets the result of the rule before.
    rules: &'static [(Rule, &'static str)],
}

impl Tool {
    /// Every tool, in the order of their notes.
    const ALL: [Self; 5] = [
        Self::Avrae,
        Self::Roll20,
        Self::DiceMaiden,
        Self::Sidekick,
        Self::Foundry,
    ];

    fn table(self) -> &'static ToolTable {
        match self {
            Self::Avrae => &tools::avrae::TABLE,
            Self::Roll20 => &tools::roll20::TABLE,
            Self::DiceMaiden => &tools::dice_maiden::TABLE,
            Self::Sidekick => &tools::sidekick::TABLE,
            Self::Foundry => &tools::foundry::TABLE,
        }
    }
}
