//! A source text and its rolls. The modules above see a roll through this module, never its tree.

#[cfg(feature = "screen")]
mod closeness;
mod compute;
mod contents;
#[cfg(feature = "screen")]
mod editing;
mod expansion;
mod facts;
mod knobs;
mod language;
#[cfg(feature = "screen")]
mod naming;
mod offers;
mod other_readings;
#[cfg(feature = "screen")]
mod partial;
mod programs;
mod ranges;
#[cfg(feature = "screen")]
mod rewriting;
mod roll;
#[cfg(feature = "screen")]
mod search_space;
#[cfg(feature = "screen")]
mod standalone;
#[cfg(all(test, feature = "screen"))]
mod tests;
#[cfg(feature = "screen")]
mod turning;
mod unknown_names;

#[cfg(feature = "screen")]
pub(crate) use closeness::{Closeness, Difference, Quantity};
#[cfg(feature = "screen")]
pub(crate) use contents::MAX_TEXT_BYTES;
pub use contents::Sheet;
#[cfg(feature = "screen")]
pub(crate) use expansion::OutsideKnob;
pub(crate) use facts::{Facts, Kind};
pub(crate) use language::parse_knob_name;
#[cfg(feature = "screen")]
pub(crate) use language::{is_program_text, mentions};
#[cfg(feature = "screen")]
pub(crate) use naming::RollName;
#[cfg(feature = "screen")]
pub use partial::PartialSheet;
#[cfg(feature = "screen")]
pub(crate) use programs::as_statement_of_program;
#[cfg(feature = "cli")]
pub(crate) use programs::interrupt_top_levels_when;
pub use roll::Roll;
#[cfg(feature = "screen")]
pub(crate) use search_space::{SearchProblem, SearchSpace};

#[cfg(feature = "screen")]
pub(crate) use crate::notation::rules::{Setting, SettingKind};
