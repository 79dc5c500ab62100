//! How much of the rolls a chart shows.

use std::sync::Arc;

use super::{Bins, Extent, StripScale, SumScale};
use crate::report::Answer;

#[derive(Clone)]
pub(crate) enum Zoom {
    /// The bulk: each roll without its far tails. Bars far above the rest are cut off.
    Bulk,
    WholeRange,
    /// The axes are those of these earlier rolls. Keeping the rolls, and not the axes, lets the
    /// screen's size and the view change meanwhile. Strips and heat maps show their bulk.
    Held(Vec<Arc<Answer>>),
}

impl Zoom {
    pub(crate) fn leaves_out_tails(&self) -> bool {
        !matches!(self, Self::WholeRange)
    }

    pub(crate) fn held_rolls(&self) -> Option<&[Arc<Answer>]> {
        match self {
            Self::Held(answers) => Some(answers),
            Self::Bulk | Self::WholeRange => None,
        }
    }

    /// The horizontal scale for `extent`, in a plot of `columns` columns.
    pub(crate) fn sum_scale(&self, extent: Extent, columns: usize) -> SumScale {
        match self {
            Self::Bulk => SumScale::for_bulk(extent, columns),
            Self::WholeRange => SumScale::for_whole_range(extent, columns),
            Self::Held(answers) => {
                SumScale::with_room_to_grow(Extent::of(answers).with_sums_of(extent), columns)
            }
        }
    }

    /// The bars of `extent` in SVG.
    pub(crate) fn picture_bins(&self, extent: Extent, max_bars: usize) -> Bins {
        match self {
            Self::Bulk => Bins::for_picture(extent, max_bars),
            Self::WholeRange | Self::Held(_) => self.sum_scale(extent, max_bars).bins,
        }
    }

    /// The zoom of strips, whose axes cannot be held.
    pub(crate) fn without_hold(&self) -> Self {
        match self {
            Self::Bulk | Self::Held(_) => Self::Bulk,
            Self::WholeRange => Self::WholeRange,
        }
    }

    pub(crate) fn strip_scale(&self, is_logarithmic: bool) -> StripScale {
        match (is_logarithmic, self.leaves_out_tails()) {
            (true, _) => StripScale::Logarithmic,
            (false, true) => StripScale::Zoomed,
            (false, false) => StripScale::Linear,
        }
    }
}
