//! A source text and its rolls. The modules above see a roll through this module, never its tree.

mod compute;
mod contents;
mod editing;
mod expansion;
mod facts;
mod knobs;
mod language;
mod naming;
mod offers;
mod other_readings;
mod partial;
mod programs;
mod rewriting;
mod roll;
mod standalone;
#[cfg(test)]
mod tests;

pub(crate) use contents::MAX_TEXT_BYTES;
pub use contents::Sheet;
pub(crate) use expansion::Variation;
pub(crate) use facts::{Facts, Kind};
pub(crate) use knobs::KnobValue;
pub(crate) use language::{is_program_text, mentions, parse_knob_name};
pub(crate) use naming::RollName;
pub use partial::PartialSheet;
pub(crate) use programs::as_statement_of_program;
pub use roll::Roll;
