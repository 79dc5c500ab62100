//! Means, spreads and quantiles. With an unresolved rest, `Moments` are those of what is resolved,
//! unless the true ones are known.

use std::convert::Infallible;

use super::Distribution;
use super::cumulative::DiceShape;
use super::settling::Settled;
use crate::budget::Budget;
use crate::count::{Big, Fraction, Signed};
use crate::error::Result;

/// The mean and the variance, found in one pass.
#[derive(Clone, Debug)]
pub(crate) struct Moments {
    pub(crate) mean: Fraction,
    pub(crate) variance: Fraction,
}

impl Moments {
    /// The moments of the sum of `count` independent rolls that each have these.
    pub(super) fn of_repeated(&self, count: u64) -> Self {
        let count = Fraction::new(count, 1u8);
        Self {
            mean: self.mean.times(&count),
            variance: self.variance.times(&count),
        }
    }

    /// The moments of the sum of two independent rolls.
    pub(super) fn of_sum(&self, other: &Self) -> Self {
        Self {
            mean: self.mean.plus(&other.mean),
            variance: self.variance.plus(&other.variance),
        }
    }

    pub(super) fn of_difference(&self, other: &Self) -> Self {
        self.of_sum(&Self {
            mean: other.mean.times(&Fraction::new(-1, 1u8)),
            variance: other.variance.clone(),
        })
    }

    pub(super) fn of_product(&self, other: &Self) -> Self {
        let [own_square, other_square] = [self, other].map(|roll| roll.mean.times(&roll.mean));
        let from_own_variance = self.variance.times(&other.variance.plus(&other_square));
        Self {
            mean: self.mean.times(&other.mean),
            variance: from_own_variance.plus(&other.variance.times(&own_square)),
        }
    }

    /// The mean, if it is among the statistics that are `settled`.
    pub(crate) fn mean_if(&self, settled: Settled) -> Option<f64> {
        (settled >= Settled::Mean).then(|| self.mean.to_f64())
    }

    /// The standard deviation, if it is among the statistics that are `settled`.
    pub(crate) fn std_dev_if(&self, settled: Settled) -> Option<f64> {
        (settled == Settled::MeanAndDeviation).then(|| self.variance.to_f64().sqrt())
    }
}

/// The cost of adding one power of one outcome to its sum, with counts of `width` words.
fn power_term_cost(width: f64) -> f64 {
    60.0 + 4.0 * width
}

impl Distribution {
    /// The mean. It is NaN if it [does not settle](Self::settled_mean).
    ///
    /// It takes one pass over the outcomes, outside any budget. So do the other moments and the
    /// mode.
    ///
    /// ```
    /// use oddsmith::{Budget, Roll};
    ///
    /// let odds = Roll::parse("2d6")?.distribution(&Budget::default())?;
    /// assert_eq!(odds.mean(), 7.0);
    /// assert_eq!(odds.exact_variance().unwrap().to_string(), "35/6");
    /// assert_eq!((odds.median(), odds.mode(), odds.quantile(95, 100)), (7, 7, Some(11)));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn mean(&self) -> f64 {
        self.settled_mean().unwrap_or(f64::NAN)
    }

    /// The standard deviation. It is NaN if it [does not settle](Self::settled_std_dev).
    pub fn std_dev(&self) -> f64 {
        self.settled_std_dev().unwrap_or(f64::NAN)
    }

    /// The mean, unless the [`unresolved`](Self::unresolved) rest lies so far out that it could
    /// move the second decimal. The true mean of such a roll may be infinite.
    ///
    /// ```
    /// use oddsmith::{Budget, Roll};
    ///
    /// let st_petersburg = Roll::parse("def pay = if d2 = 1 then 2 else 2 * pay; pay")?;
    /// assert_eq!(st_petersburg.distribution(&Budget::default())?.settled_mean(), None);
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn settled_mean(&self) -> Option<f64> {
        self.moments().mean_if(self.settled())
    }

    /// The standard deviation, unless the [`unresolved`](Self::unresolved) rest could move its
    /// second decimal. A roll can have a settled mean and no settled standard deviation.
    pub fn settled_std_dev(&self) -> Option<f64> {
        self.moments().std_dev_if(self.settled())
    }

    /// The mean as a fraction, unless what is [`unresolved`](Self::unresolved) leaves it in doubt.
    pub fn exact_mean(&self) -> Option<Fraction> {
        self.has_exact_moments().then(|| self.moments().mean)
    }

    /// The variance as a fraction, unless what is [`unresolved`](Self::unresolved) leaves it in doubt.
    pub fn exact_variance(&self) -> Option<Fraction> {
        self.has_exact_moments().then(|| self.moments().variance)
    }

    /// The least outcome for which the chance of that or less is at least one half.
    pub fn median(&self) -> i64 {
        self.quantile_or_last(1, 2)
    }

    /// The likeliest outcome; the least of them, if several are.
    pub fn mode(&self) -> i64 {
        // A sum of several like dice peaks in the middle.
        if let Some(DiceShape { dice: 2.., .. }) = self.table.cumulative().shape() {
            return self.table.value((self.table.len() - 1) / 2);
        }
        let likeliest = self.table.entries().min_by(|(_, a), (_, b)| b.cmp(a));
        likeliest.map_or(0, |(value, _)| value)
    }

    /// The least outcome for which the chance of that or less is at least `part / whole`.
    ///
    /// `None` if that is no chance from 0 to 1, or if only the unresolved rest could reach it.
    pub fn quantile(&self, part: u64, whole: u64) -> Option<i64> {
        if whole == 0 {
            return None;
        }
        let index = self.quantile_index(part, whole);
        (index < self.table.len()).then(|| self.table.value(index))
    }

    /// The [`quantile`](Self::quantile), or the last outcome if no outcome reaches it.
    pub(crate) fn quantile_or_last(&self, part: u64, whole: u64) -> i64 {
        let index = self.quantile_index(part, whole);
        self.table.value(index.min(self.table.len() - 1))
    }

    /// The index of the first outcome that is sure to reach the quantile; the table's length if
    /// none is.
    fn quantile_index(&self, part: u64, whole: u64) -> usize {
        let cumulative = self.table.cumulative();
        let needed = (&self.total * part + (whole - 1)) / whole;
        let without_rest = cumulative.first_reaching(&needed);
        let Some(rest) = &self.rest else {
            return without_rest;
        };
        // The rest counts towards every outcome that it cannot exceed.
        let needed_besides_rest = &needed - (&rest.ways).min(&needed);
        // Rounding takes a little off every count, and would move the quantile of an exact tie.
        let first_not_below_rest = if self.is_rounded() && part < whole {
            0
        } else {
            self.table.count_below(rest.bounds.high)
        };
        let with_rest = cumulative
            .first_reaching(&needed_besides_rest)
            .max(first_not_below_rest);
        without_rest.min(with_rest)
    }

    pub(crate) fn moments(&self) -> Moments {
        let Ok(moments) = self.moments_calling(|| Ok::<(), Infallible>(()));
        moments
    }

    /// The mean and the variance: by formula for like dice, and otherwise in one pass, which calls
    /// `before_each_outcome`.
    fn moments_calling<E>(
        &self,
        before_each_outcome: impl Fn() -> Result<(), E>,
    ) -> Result<Moments, E> {
        if let Some(moments) = self.known_moments() {
            return Ok(moments.clone());
        }
        if let Some(DiceShape { dice, faces }) = self.table.cumulative().shape()
            && let Some(bounds) = self.table.bounds()
        {
            let step = Big::from(self.table.step().unsigned_abs());
            let twelve_variances = (Big::from(faces).sqr() - 1u8) * dice * step.sqr();
            return Ok(Moments {
                mean: Fraction::new(bounds.low + bounds.high, 2u8),
                variance: Fraction::new(twelve_variances, 12u8),
            });
        }
        let mut sum = Signed::ZERO;
        let mut sum_of_squares = Signed::ZERO;
        for (value, ways) in self.outcomes() {
            before_each_outcome()?;
            let term = Signed::from(ways.0) * value;
            sum += &term;
            sum_of_squares += term * value;
        }
        let ways = self.table.ways();
        Ok(Moments {
            variance: Fraction::new(sum_of_squares * ways - sum.sqr(), ways.sqr()),
            mean: Fraction::new(sum, ways.clone()),
        })
    }

    /// The mean and the variance, charged to `budget`. Like dice are free.
    pub(crate) fn moments_within(&self, budget: &Budget) -> Result<Moments> {
        let cost_each = 2.0 * power_term_cost(self.table.width());
        if self.table.cumulative().shape().is_none() && self.known_moments().is_none() {
            budget.plan(self.table.len() as f64 * cost_each)?;
        }
        self.moments_calling(|| budget.spend(cost_each))
    }
}
