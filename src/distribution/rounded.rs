//! Distributions whose counts were rounded down because exact ones would pass a limit.
//!
//! What the rounding takes off is in the rest. The mean, the variance and the range of a sum or a
//! product follow from those of its terms, so they often stay exact.

use std::sync::Arc;

use super::Distribution;
use super::operator::BinaryOp;
use super::statistics::Moments;
use crate::budget::Budget;
use crate::error::Result;

#[derive(Clone, Debug, Default)]
pub(super) enum Exactness {
    /// Any rest is that of a roll which was not followed to its end.
    #[default]
    Counted,
    Rounded,
    /// The true moments are known, and both bounds of the rest are outcomes.
    RoundedWithMoments(Arc<Moments>),
}

impl Distribution {
    /// Notes that the rest, if there is one, holds the loss of rounding. With `moments`, the
    /// distribution's bounds must be its least and its greatest outcome.
    pub(crate) fn marked_as_rounded(mut self, moments: Option<Moments>) -> Self {
        match moments {
            _ if self.rest.is_none() => {}
            Some(moments) => self.exactness = Exactness::RoundedWithMoments(Arc::new(moments)),
            None if self.is_rounded() => {}
            None => self.exactness = Exactness::Rounded,
        }
        self
    }

    /// Marks the result of a whole roll whose parts were rounded. Even if no rest is left, as in
    /// `100000d6 > 0`, its total is that of a rounding, and counts no throws.
    pub(crate) fn made_of_rounded_counts(mut self) -> Self {
        if !self.is_rounded() {
            self.exactness = Exactness::Rounded;
        }
        self
    }

    /// Whether the counts were rounded down, since exact ones would have passed a limit. The loss is
    /// [`unresolved`](Self::unresolved).
    ///
    /// False does not mean that every chance is exact: an endless roll, such as `d6!`, has an
    /// unresolved rest too. Ask [`Chance::is_exact`](super::Chance::is_exact).
    pub fn is_rounded(&self) -> bool {
        !matches!(self.exactness, Exactness::Counted)
    }

    /// The true moments of rounded counts, if they are known.
    pub(super) fn known_moments(&self) -> Option<&Moments> {
        match &self.exactness {
            Exactness::RoundedWithMoments(moments) => Some(moments),
            Exactness::Counted | Exactness::Rounded => None,
        }
    }

    /// Whether the mean, the variance and the range are exact.
    pub(crate) fn has_exact_moments(&self) -> bool {
        self.rest.is_none() || self.known_moments().is_some()
    }

    /// The moments, if they are exact.
    pub(crate) fn exact_moments(&self, budget: &Budget) -> Result<Option<Moments>> {
        let moments = self
            .has_exact_moments()
            .then(|| self.moments_within(budget));
        moments.transpose()
    }

    /// [`Self::rounded_down`], marked as rounded, and with any exact moments kept.
    pub(crate) fn with_short_counts(self, bits: usize, budget: &Budget) -> Result<Self> {
        let moments = self.exact_moments(budget)?;
        Ok(self.rounded_down(bits, budget)?.marked_as_rounded(moments))
    }

    /// This distribution, which is that of `left op right`, with the moments that follow from
    /// theirs if one of them is rounded.
    pub(super) fn with_moments_of(
        mut self,
        left: &Self,
        op: BinaryOp,
        right: &Self,
        budget: &Budget,
    ) -> Result<Self> {
        let rule = match op {
            _ if !left.is_rounded() && !right.is_rounded() => return Ok(self),
            _ if !left.has_exact_moments() || !right.has_exact_moments() => return Ok(self),
            BinaryOp::Add => Moments::of_sum,
            BinaryOp::Subtract => Moments::of_difference,
            BinaryOp::Multiply => Moments::of_product,
            _ => return Ok(self),
        };
        let bounds = left.bounds().apply(op, right.bounds());
        let is_in_range = bounds.finite_low().and(bounds.finite_high()).is_some();
        let Some(rest) = self.rest.as_mut().filter(|_| is_in_range) else {
            return Ok(self);
        };
        rest.bounds = bounds;
        let moments = rule(
            &left.moments_within(budget)?,
            &right.moments_within(budget)?,
        );
        Ok(self.marked_as_rounded(Some(moments)))
    }
}
