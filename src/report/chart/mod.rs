//! The geometry of a chart, shared by the screen and SVG.

mod axes;
mod bins;
mod bulk;
mod extent;
mod heights;
mod line_labels;
mod outliers;
mod span;
mod strips;
mod sum_scale;
mod zoom;

pub(crate) use axes::{ChanceAxis, FigureAxis, round_numbers_in, round_step};
pub(crate) use bins::Bins;
pub(crate) use bulk::Bulk;
pub(crate) use extent::Extent;
pub(crate) use line_labels::spread_labels;
pub(crate) use outliers::{highest_at_each_bar, highest_whole_bar};
pub(crate) use strips::{CutBar, Strip, StripScale, Strips};
pub(crate) use sum_scale::SumScale;
pub(crate) use zoom::Zoom;

/// More colours than this cannot be told apart.
pub(crate) const COLOUR_COUNT: usize = 8;
