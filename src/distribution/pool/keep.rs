//! Which members of a pool count, by their rank.

use std::ops::Range;

/// The ranks to keep. `N` is the type of a count: a number here, and a node in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Keep<N = u64> {
    All,
    Highest(N),
    Lowest(N),
    /// All but this many members at each end.
    Without {
        lowest: N,
        highest: N,
    },
    /// The nth highest member, counted from 1.
    Nth(N),
}

impl<N> Keep<N> {
    pub(crate) fn counts_mut(&mut self) -> Vec<&mut N> {
        match self {
            Self::All => Vec::new(),
            Self::Highest(count) | Self::Lowest(count) | Self::Nth(count) => vec![count],
            Self::Without { lowest, highest } => vec![lowest, highest],
        }
    }

    /// The keep with each count converted.
    pub(crate) fn try_map<M, E>(
        &self,
        mut convert: impl FnMut(&N) -> Result<M, E>,
    ) -> Result<Keep<M>, E> {
        Ok(match self {
            Self::All => Keep::All,
            Self::Highest(count) => Keep::Highest(convert(count)?),
            Self::Lowest(count) => Keep::Lowest(convert(count)?),
            Self::Nth(place) => Keep::Nth(convert(place)?),
            Self::Without { lowest, highest } => Keep::Without {
                lowest: convert(lowest)?,
                highest: convert(highest)?,
            },
        })
    }
}

impl Keep {
    /// The ranks kept out of `ranks`. Rank 0 is the highest member.
    pub(crate) fn within(self, ranks: Range<u64>) -> Range<u64> {
        let size = ranks.end - ranks.start;
        let kept = match self {
            Self::All => 0..size,
            Self::Highest(count) => 0..count,
            Self::Lowest(count) => size.saturating_sub(count)..size,
            Self::Without { lowest, highest } => highest..size.saturating_sub(lowest),
            Self::Nth(place) => place.saturating_sub(1)..place,
        };
        let start = kept.start.min(size);
        let end = kept.end.clamp(start, size);
        ranks.start + start..ranks.start + end
    }

    /// How many members at the two ends the keep treats differently from those in the middle.
    pub(super) fn reach(self) -> u64 {
        match self {
            Self::All => 0,
            Self::Highest(count) | Self::Lowest(count) | Self::Nth(count) => count,
            Self::Without { lowest, highest } => lowest + highest,
        }
    }
}

/// How many ranks two ranges share.
pub(super) fn overlap(a: &Range<u64>, b: &Range<u64>) -> u64 {
    a.end.min(b.end).saturating_sub(a.start.max(b.start))
}
