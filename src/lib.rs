//! Exact dice probabilities.
//!
//! Parse a [`Roll`], compute its [`Distribution`] within a [`Budget`], and ask that for a
//! [`Chance`] or its statistics. A [`Sheet`] holds many rolls that share definitions and knobs.
//! A roll of names or records has [`Outcomes`] in place of a distribution.
//! A roll that is too large for exact counts is [rounded](Distribution::is_rounded) to 10⁻¹².
//! [`DiceSum`] steps a sum of like dice up or down by one die.
//!
//! ```
//! use oddsmith::{Budget, Roll};
//!
//! let roll = Roll::parse("20d12kh10")?;
//! let odds = roll.distribution(&Budget::default())?;
//! assert_eq!(odds.chance(70..=70).ways().to_string(), "7448717393364181966");
//! # Ok::<(), oddsmith::Error>(())
//! ```
//!
//! With `default-features = false` only this engine is built. It uses no terminal, clock, thread or
//! file. The features `screen` and `page` are for building the program, and may change.

#![warn(missing_docs, unreachable_pub)]

/// Runs the manual's example of the library.
#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
struct Manual;

mod anydice;
mod budget;
mod builtins;
mod count;
mod distribution;
mod error;
mod eval;
mod notation;
mod plan;
mod sheet;
mod slips;
mod stack;
#[cfg(test)]
mod testing;
mod text;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "screen")]
mod gallery;
#[cfg(all(feature = "page", target_family = "wasm"))]
mod page;
#[cfg(feature = "screen")]
mod report;
#[cfg(feature = "screen")]
mod runner;
#[cfg(feature = "screen")]
mod sheet_file;
#[cfg(feature = "cli")]
mod terminal;
// The interface for a host of the screen. It is no part of the stable API.
#[cfg(feature = "screen")]
#[doc(hidden)]
pub mod tui;

pub use budget::Budget;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_program;
pub use count::{Count, Fraction};
pub use distribution::{Chance, DiceSum, Distribution, Outcome, Outcomes};
pub use error::{Error, ErrorKind, Offer};
pub use sheet::{Roll, Sheet};
