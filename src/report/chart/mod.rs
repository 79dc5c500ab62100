//! The geometry of a chart, shared by the screen and SVG.

mod axes;
mod bins;

pub(crate) use axes::{ChanceAxis, round_step};
pub(crate) use bins::Bins;

/// More series than this cannot be told apart.
pub(crate) const MAX_SERIES: usize = 8;
