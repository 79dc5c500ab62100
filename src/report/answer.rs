//! A roll of numbers with its distribution, and the statistics that take a pass over it.

use std::sync::Arc;

use super::SumRange;
use super::any_answer::has_meaningful_total;
use super::chart::Bulk;
use super::moment_text;
use super::numbers::{self, range_text};
use crate::budget::Budget;
use crate::count::{Fraction, Signed};
use crate::distribution::bounds::Bounds;
use crate::distribution::settling::Settled;
use crate::distribution::statistics::Moments;
use crate::distribution::{Distribution, ListedDice};
use crate::error::Result;
use crate::sheet::{Kind, Roll};

/// The middle 90% leaves out a chance of one in this at each end.
const MIDDLE_TAIL_ONE_IN: u64 = 20;

/// A computed roll of numbers. Its statistics are found once, here, so that drawing it is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(crate) roll: Roll,
    /// The name of the field, if this answer is for one field of the roll's records.
    pub(crate) field: Option<String>,
    pub(crate) kind: Kind,
    pub(crate) distribution: Distribution,
    /// The moments of the resolved outcomes. `settled` says which hold for the whole roll.
    pub(crate) moments: Moments,
    settled: Settled,
    /// The mean and the standard deviation as they are shown.
    pub(crate) mean: String,
    pub(crate) deviation: String,
    pub(crate) median: i64,
    pub(crate) bulk: Bulk,
    /// Twice the mean, if that lies halfway between the ends, as it does in a symmetric roll.
    pub(crate) twice_the_middle: Option<i64>,
    /// The sums that hold the middle 90% of the chance.
    middle: Bounds,
    /// The next outcome if exactly half of the chance lies at or below the median, and otherwise
    /// the median itself.
    upper_median: i64,
}

impl Answer {
    pub(crate) fn new(roll: Roll, distribution: Distribution, budget: &Budget) -> Result<Self> {
        let moments = distribution.moments_within(budget)?;
        let median = distribution.median();
        let settled = distribution.settled();
        Ok(Self {
            mean: moment_text::mean(&distribution, &moments, settled),
            deviation: moment_text::deviation(&distribution, &moments, settled),
            settled,
            bulk: Bulk::of(distribution.table()),
            twice_the_middle: twice_the_middle(&distribution, &moments),
            middle: middle(&distribution),
            upper_median: upper_median(&distribution, median),
            field: None,
            kind: roll.kind(),
            roll,
            distribution,
            moments,
            median,
        })
    }

    /// A copy for a roll that is equal to this one, but may have another label.
    pub(crate) fn for_equal_roll(&self, roll: &Roll) -> Self {
        Self {
            roll: roll.clone(),
            ..self.clone()
        }
    }

    /// The dice, if the roll is nothing but their sum.
    pub(crate) fn dice(&self) -> Option<&ListedDice> {
        self.roll.facts().dice.as_ref()
    }

    pub(crate) fn has_meaningful_total(&self) -> bool {
        has_meaningful_total(&self.roll, &self.distribution)
    }

    /// Whether any of the answers has an unresolved rest.
    pub(crate) fn any_has_rest(answers: &[Arc<Self>]) -> bool {
        answers
            .iter()
            .any(|answer| answer.distribution.rest().is_some())
    }

    /// The mean, or `None` if the unresolved rest could still move it noticeably.
    pub(crate) fn settled_mean(&self) -> Option<f64> {
        self.moments.mean_if(self.settled)
    }

    pub(crate) fn settled_std_dev(&self) -> Option<f64> {
        self.moments.std_dev_if(self.settled)
    }

    /// The mean's distance from the median. A float of a large mean would lose its fractional part.
    pub(crate) fn mean_above_median(&self) -> f64 {
        let mean = &self.moments.mean;
        let above_median = &mean.numerator - Signed::from(self.median) * &mean.denominator;
        Fraction::new(above_median, mean.denominator.clone()).to_f64()
    }

    pub(crate) fn is_true_or_false(&self) -> bool {
        self.kind == Kind::TrueOrFalse
    }

    /// The `sums` in words, with `true` and `false` for a roll that has those outcomes.
    pub(crate) fn describe_sums(&self, sums: SumRange) -> String {
        match sums.bounds().as_point() {
            Some(0) if self.is_true_or_false() => "false".to_owned(),
            Some(1) if self.is_true_or_false() => "true".to_owned(),
            _ => sums.to_string(),
        }
    }

    /// The least and greatest outcomes in words, as far as they are known.
    pub(crate) fn range_text(&self) -> String {
        let distribution = &self.distribution;
        let (min, max) = (distribution.min(), distribution.max());
        // Rounding loses the rarest outcomes, so only their bounds are known.
        if distribution.is_rounded() && min.and(max).is_none() {
            let bounds = distribution.bounds();
            match (bounds.finite_low(), bounds.finite_high()) {
                (Some(low), Some(high)) => return format!("within {}", range_text(low, high)),
                (Some(low), None) => return format!("at least {low}"),
                (None, Some(high)) => return format!("at most {high}"),
                (None, None) => {}
            }
        }
        match (min, max) {
            (Some(low), Some(high)) => range_text(low, high),
            (Some(low), None) => format!("{low} and up"),
            (None, Some(high)) => format!("up to {high}"),
            (None, None) => "open".to_owned(),
        }
    }

    pub(crate) fn median_text(&self) -> String {
        range_text(self.median, self.upper_median)
    }

    /// The name and value of each statistic, the most useful first.
    pub(crate) fn statistics(&self) -> Vec<(&'static str, String)> {
        if self.is_true_or_false() {
            let yes = self.distribution.chance(1..);
            let no = self.distribution.chance(..1);
            return vec![
                ("true", numbers::percent(&yes)),
                ("false", numbers::percent(&no)),
            ];
        }
        vec![
            ("mean", self.mean.clone()),
            ("sd", self.deviation.clone()),
            ("median", self.median_text()),
            ("range", self.range_text()),
            ("middle 90%", range_text(self.middle.low, self.middle.high)),
        ]
    }
}

/// The 5th and the 95th percentile.
fn middle(distribution: &Distribution) -> Bounds {
    Bounds {
        low: distribution.quantile_or_last(1, MIDDLE_TAIL_ONE_IN),
        high: distribution.quantile_or_last(MIDDLE_TAIL_ONE_IN - 1, MIDDLE_TAIL_ONE_IN),
    }
}

/// The lowest plus the highest outcome, if the mean lies exactly halfway between them.
fn twice_the_middle(distribution: &Distribution, moments: &Moments) -> Option<i64> {
    let Bounds { low, high } = if distribution.has_exact_moments() {
        distribution.bounds()
    } else {
        distribution.table().lattice().bounds
    };
    (moments.mean == Fraction::new(low + high, 2u8)).then_some(low + high)
}

/// The outcome after `median` if exactly half of the chance lies above that, or else `median`.
fn upper_median(distribution: &Distribution, median: i64) -> i64 {
    let table = distribution.table();
    let up_to_median = distribution.chance(..=median);
    let twice_the_ways = up_to_median.ways << 1;
    // Rounded counts fall just short of a half, and the median allows for that.
    let is_exactly_half = twice_the_ways == up_to_median.total
        || (distribution.is_rounded() && twice_the_ways < up_to_median.total);
    let next = table.count_below(median + 1);
    if is_exactly_half && next < table.len() {
        table.value(next)
    } else {
        median
    }
}
