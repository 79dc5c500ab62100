//! Programs in the language of AnyDice, run on the engine.
//!
//! A text is parsed into a [`Program`]. Its top level is then walked, which lists its [`Output`]s
//! and puts off all work on dice. An output is computed on request, by the interpreter.

#[cfg(feature = "screen")]
mod affected;
mod builtins;
mod cuts;
mod deferred;
mod dice;
mod interpreter;
mod knob_set;
mod lexer;
mod listing;
mod name;
mod one_line;
mod operators;
mod output;
mod parser;
mod pools;
mod problem;
mod program;
mod questions;
mod reach;
mod recognition;
mod repairs;
#[cfg(feature = "screen")]
mod replay;
mod rounding;
mod scattered_ranks;
mod sequence;
#[cfg(test)]
mod tests;
pub(crate) mod tree;
mod uses;
mod value;

#[cfg(feature = "screen")]
pub(crate) use affected::statements_affected_by;
pub(crate) use lexer::is_variable_name;
pub(crate) use listing::list_outputs;
pub(crate) use one_line::OneLineSource;
pub(crate) use output::Output;
pub(crate) use problem::ProgramProblem;
pub(crate) use program::Program;
pub(crate) use recognition::{Likeness, likeness};
#[cfg(feature = "screen")]
pub(crate) use recognition::{mentions_variable, opening_comment};
pub(crate) use repairs::with_offers;
