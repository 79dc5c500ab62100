//! A source text and its rolls. The modules above see a roll through this one, and never its tree.

mod compute;
mod editing;
mod facts;
mod roll;
#[cfg(test)]
mod tests;

pub(crate) use facts::{Facts, Kind};
pub use roll::Roll;
