//! Means, spreads and quantiles. With an unresolved rest, they are those of what is resolved.

use super::Distribution;
use super::cumulative::DiceShape;
use crate::budget::Budget;
use crate::count::{self, Big, Fraction, Signed};
use crate::error::Result;

/// The mean and the variance, found in one pass.
#[derive(Clone, Debug)]
pub(crate) struct Moments {
    pub(crate) mean: Fraction,
    pub(crate) variance: Fraction,
}

/// How the shape differs from a normal curve's.
#[derive(Clone, Debug)]
pub(crate) struct HigherMoments {
    /// The skewness times its own magnitude, which is a fraction though the skewness is not.
    pub(crate) signed_squared_skewness: Fraction,
    pub(crate) excess_kurtosis: Fraction,
}

impl Distribution {
    /// The mean; with something [`unresolved`](Self::unresolved), that of the other outcomes.
    ///
    /// It takes one pass over the outcomes, outside any budget. So do the other moments and the mode.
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
        self.moments().mean.to_f64()
    }

    /// The standard deviation, of the same outcomes as the [`mean`](Self::mean).
    pub fn std_dev(&self) -> f64 {
        self.moments().variance.to_f64().sqrt()
    }

    /// The mean as a fraction, unless something is [`unresolved`](Self::unresolved).
    pub fn exact_mean(&self) -> Option<Fraction> {
        self.rest.is_none().then(|| self.moments().mean)
    }

    /// The variance as a fraction, unless something is [`unresolved`](Self::unresolved).
    pub fn exact_variance(&self) -> Option<Fraction> {
        self.rest.is_none().then(|| self.moments().variance)
    }

    /// The least outcome for which the chance of that or less is at least one half.
    pub fn median(&self) -> i64 {
        self.value_reaching(1, 2)
    }

    /// The likeliest outcome; the least of them, if several are.
    pub fn mode(&self) -> i64 {
        let likeliest = match self.table.cumulative().shape() {
            Some(DiceShape { dice: 2.., .. }) => (self.table.len() - 1) / 2,
            _ => (0..self.table.len())
                .rev()
                .max_by_key(|&index| self.table.ways_at(index))
                .unwrap_or(0),
        };
        self.table.value(likeliest)
    }

    /// The least outcome for which the chance of that or less is at least `part / whole`.
    ///
    /// `None` if that is no chance from 0 to 1, or if only the unresolved rest could reach it.
    pub fn quantile(&self, part: u64, whole: u64) -> Option<i64> {
        let index = (whole > 0).then(|| self.index_reaching(part, whole))?;
        (index < self.table.len()).then(|| self.table.value(index))
    }

    /// A quantile, or the last outcome in place of none.
    pub(crate) fn value_reaching(&self, part: u64, whole: u64) -> i64 {
        self.table
            .value(self.index_reaching(part, whole).min(self.table.len() - 1))
    }

    fn index_reaching(&self, part: u64, whole: u64) -> usize {
        let needed = (&self.total * part + (whole - 1)) / whole;
        let index = self.table.cumulative().first_reaching(&needed);
        // A rest that lies wholly at or below an earlier outcome may make up what that one lacks.
        let Some(rest) = &self.rest else { return index };
        let with_rest = self
            .table
            .cumulative()
            .first_reaching(&(&needed - (&rest.ways).min(&needed)));
        index.min(with_rest.max(self.table.count_below(rest.bounds.high)))
    }

    pub(crate) fn moments(&self) -> Moments {
        if let (Some(DiceShape { dice, faces }), Some(bounds)) =
            (self.table.cumulative().shape(), self.table.bounds())
        {
            let variance = (Big::from(faces).sqr() - 1u8)
                * dice
                * Big::from(self.table.step().unsigned_abs()).sqr();
            return Moments {
                mean: Fraction::new(bounds.low + bounds.high, 2u8),
                variance: Fraction::new(variance, 12u8),
            };
        }
        let [ways, first, second] = self.power_sums();
        let mean = Fraction::new(first.clone(), self.table.ways().clone());
        Moments {
            mean,
            variance: Fraction::new(second * ways - first.sqr(), self.table.ways().sqr()),
        }
    }

    /// Pays for a pass over the table that takes so many powers of each outcome.
    pub(crate) fn pay_for_moments(&self, powers: usize, budget: &Budget) -> Result<()> {
        if self.table.cumulative().shape().is_some() {
            return Ok(());
        }
        let cost = self.table.len() as f64
            * powers as f64
            * (60.0 + 4.0 * count::word_count(self.table.ways()));
        budget.plan(cost)?;
        budget.spend(cost)
    }

    /// `None` if there is only one outcome.
    pub(crate) fn higher_moments(&self) -> Option<HigherMoments> {
        if self.table.len() < 2 {
            return None;
        }
        if let Some(DiceShape { dice, faces }) = self.table.cumulative().shape() {
            let squared = Big::from(faces).sqr();
            let excess_kurtosis = Fraction::new(
                Signed::from(&squared + 1u8) * -6,
                (squared - 1u8) * 5u8 * dice,
            );
            return Some(HigherMoments {
                signed_squared_skewness: Fraction::new(0, 1u8),
                excess_kurtosis,
            });
        }
        // Central moments, each times that power of the number of ways.
        let [n, s1, s2, s3, s4] = self.power_sums();
        let second = &s2 * &n - s1.pow(2);
        let third: Signed = &s3 * n.pow(2) - 3 * &s2 * &s1 * &n + 2 * s1.pow(3);
        let fourth: Signed =
            s4 * n.pow(3) - 4 * s3 * &s1 * n.pow(2) + 6 * s2 * s1.pow(2) * n - 3 * s1.pow(4);
        let second = count::UnsignedAbs::unsigned_abs(second);
        Some(HigherMoments {
            signed_squared_skewness: Fraction::new(third.signum() * third.sqr(), second.pow(3)),
            excess_kurtosis: Fraction::new(fourth - 3u8 * second.sqr(), second.sqr()),
        })
    }

    /// For each power from 0, the sum over all ways of the outcome to that power.
    fn power_sums<const POWERS: usize>(&self) -> [Signed; POWERS] {
        let mut sums = std::array::from_fn(|_| Signed::ZERO);
        sums[0] = self.table.ways().clone().into();
        for (value, ways) in self.outcomes() {
            let mut term = Signed::from(ways.0);
            for sum in &mut sums[1..] {
                term *= value;
                *sum += &term;
            }
        }
        sums
    }
}
