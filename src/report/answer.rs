//! A roll with its distribution, and the statistics that take a pass over it.

use std::sync::Arc;

use super::{Sums, numbers};
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::statistics::Moments;
use crate::error::Result;
use crate::sheet::{Facts, Kind, Roll};

/// The bulk leaves out one part in this at each end.
const BEYOND_THE_BULK: u64 = 20_000;

/// Everything here is ready to show, so that drawing it costs nothing.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(crate) roll: Roll,
    pub(crate) kind: Kind,
    pub(crate) facts: Facts,
    pub(crate) distribution: Distribution,
    pub(crate) moments: Moments,
    pub(crate) mean: String,
    pub(crate) deviation: String,
    pub(crate) median: i64,
    /// Where all but about 0.01% of the chance lies.
    pub(crate) bulk: Bounds,
    middle: Bounds,
    /// The next outcome, if just half of the chance lies at or below the median.
    other_median: Option<i64>,
}

impl Answer {
    pub(crate) fn new(roll: Roll, distribution: Distribution, budget: &Budget) -> Result<Self> {
        distribution.pay_for_moments(2, budget)?;
        let (moments, median, table) = (
            distribution.moments(),
            distribution.median(),
            distribution.table(),
        );
        let is_exact = distribution.rest().is_none();
        let within = |one_in: u64| Bounds {
            low: distribution.quantile_or_last(1, one_in),
            high: distribution.quantile_or_last(one_in - 1, one_in),
        };
        let (half, next) = (
            distribution.chance(..=median),
            table.count_below(median + 1),
        );
        Ok(Self {
            mean: numbers::marked(numbers::decimal(&moments.mean), is_exact),
            deviation: numbers::marked(numbers::square_root(&moments.variance), is_exact),
            bulk: within(BEYOND_THE_BULK),
            middle: within(20),
            other_median: (next < table.len() && half.ways << 1 == half.total)
                .then(|| table.value(next)),
            kind: roll.kind(),
            facts: roll.facts(),
            roll,
            distribution,
            moments,
            median,
        })
    }

    pub(crate) fn labelled(&self, label: Option<&str>) -> Self {
        Self {
            roll: self.roll.clone().labelled(label.map(str::to_owned)),
            ..self.clone()
        }
    }

    /// The user's label, or else the roll.
    pub(crate) fn label(&self) -> &str {
        self.roll.label().unwrap_or(self.roll.text())
    }

    /// The label and the roll, without saying the roll twice.
    pub(crate) fn title(&self) -> String {
        match self.label() {
            label if label.starts_with(self.roll.text()) => label.to_owned(),
            label => format!("{label}: {}", self.roll),
        }
    }

    pub(crate) fn any_has_rest(answers: &[Arc<Self>]) -> bool {
        answers
            .iter()
            .any(|answer| answer.distribution.rest().is_some())
    }

    pub(crate) fn is_true_or_false(&self) -> bool {
        self.kind == Kind::TrueOrFalse
    }

    /// These sums in words.
    pub(crate) fn name_of(&self, sums: Sums) -> String {
        match sums.bounds().as_point() {
            Some(truth @ 0..=1) if self.is_true_or_false() => (truth == 1).to_string(),
            _ => sums.to_string(),
        }
    }

    pub(crate) fn range(&self) -> String {
        match (self.distribution.min(), self.distribution.max()) {
            (Some(low), Some(high)) => from_to(low, high),
            (Some(low), None) => format!("{low} and up"),
            (None, Some(high)) => format!("up to {high}"),
            (None, None) => "open".to_owned(),
        }
    }

    /// Names and values, the most telling first.
    pub(crate) fn statistics(&self) -> Vec<(&'static str, String)> {
        if self.is_true_or_false() {
            let (yes, no) = (self.distribution.chance(1..), self.distribution.chance(..1));
            return vec![
                ("true", numbers::percent(&yes)),
                ("false", numbers::percent(&no)),
            ];
        }
        vec![
            ("mean", self.mean.clone()),
            ("sd", self.deviation.clone()),
            (
                "median",
                from_to(self.median, self.other_median.unwrap_or(self.median)),
            ),
            ("range", self.range()),
            ("middle 90%", from_to(self.middle.low, self.middle.high)),
        ]
    }

    pub(crate) fn statistics_line(&self, separator: &str) -> String {
        self.statistics()
            .iter()
            .map(|(name, value)| format!("{name} {value}"))
            .collect::<Vec<_>>()
            .join(separator)
    }

    /// What the ways are out of, with the number in at most `width` characters.
    pub(crate) fn out_of(&self, width: usize) -> String {
        let total = numbers::shortened(self.distribution.total_ways(), width);
        match (
            self.facts.counts_rolls,
            self.distribution.total_ways().is_one(),
        ) {
            (true, true) => "1 possible roll".to_owned(),
            (true, false) => format!("{total} equally likely rolls"),
            (false, _) => format!("ways out of {total}"),
        }
    }
}

/// `3–18`. A dash next to a minus sign would be hard to read.
pub(crate) fn from_to(low: i64, high: i64) -> String {
    match low {
        _ if low == high => low.to_string(),
        ..0 => format!("{low} to {high}"),
        _ => format!("{low}–{high}"),
    }
}
