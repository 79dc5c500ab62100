//! The built-in functions of pools and games. Each is one [`Builtin`], in a file of its name.
//!
//! The parser, the checks, the canonical text, the English and the planner all work from that
//! descriptor. `sets_of.rs` is an example to copy.

mod beats;
mod count;
mod descriptor;
mod highest;
mod highest_mean;
mod lowest;
mod lowest_mean;
mod matches;
mod nth;
mod only;
pub(crate) mod phrases;
mod pool;
mod rounds;
mod run;
mod sets;
#[cfg(test)]
mod sets_of;
mod unique;
mod without;

pub(crate) use count::COUNT;
pub(crate) use descriptor::{ArgumentKind, Builtin, Operation, Preference};
pub(crate) use only::ONLY;

/// Every built-in. Of two names that are equally near a misspelled one, the earlier is offered.
pub(crate) static REGISTRY: &[&Builtin] = &[
    &count::COUNT,
    &highest::HIGHEST,
    &lowest::LOWEST,
    &nth::NTH,
    &matches::MATCHES,
    &run::RUN,
    &pool::POOL,
    &only::ONLY,
    &unique::UNIQUE,
    &without::WITHOUT,
    &sets::SETS,
    &beats::BEATS,
    &rounds::ROUNDS,
    &highest_mean::HIGHEST_MEAN,
    &lowest_mean::LOWEST_MEAN,
    #[cfg(test)]
    &sets_of::SETS_OF,
];
