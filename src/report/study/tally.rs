//! The tally of random throws, and how their mean has moved.

use std::collections::BTreeMap;

use crate::budget::Budget;
use crate::count::{self, Big, Fraction};
use crate::distribution::Distribution;
use crate::distribution::table::Table;
use crate::error::Result;
use crate::report::{Answer, numbers};

/// The running mean gets a new point once the throws have grown by this factor.
const GROWTH_BETWEEN_POINTS: f64 = 1.02;
/// The plot of the mean starts with room for this many throws.
const MIN_THROWS_ON_AXIS: f64 = 100.0;
/// The band lies this many standard errors from the roll's mean, on either side.
const ERRORS_IN_BAND: f64 = 2.0;
/// The plot reaches this many standard deviations of one throw from the roll's mean.
const DEVIATIONS_ON_AXIS: f64 = 1.0;

#[derive(Clone)]
pub(crate) struct Tally {
    /// How often each outcome came up.
    counts: BTreeMap<i64, u64>,
    /// A distribution whose ways are the `counts`.
    pub(crate) frequencies: Distribution,
    /// Numbers of throws, ascending, each with the total of their results. The last is of all.
    totals: Vec<(u64, i128)>,
}

/// The plot of the mean of the throws, by their number on a logarithmic axis. Both coordinates of a
/// point run from 0 to 1, and the roll's own mean lies at the height ½.
pub(crate) struct RunningMean<'a> {
    tally: &'a Tally,
    answer: &'a Answer,
    deviation: f64,
}

impl Tally {
    /// The tally of any `earlier` throws and of these `values`, of which there must be some.
    pub(crate) fn with_throws(
        earlier: Option<Self>,
        values: impl Iterator<Item = i64>,
    ) -> Result<Self> {
        let (mut counts, mut totals) = earlier.map(|it| (it.counts, it.totals)).unwrap_or_default();
        let (mut throws, mut total) = totals.last().copied().unwrap_or_default();
        for value in values {
            *counts.entry(value).or_default() += 1;
            throws += 1;
            total += i128::from(value);
        }
        // The last point is always that of all the throws, so it moves until it is far enough on.
        if let [.., (before, _), (last, _)] = totals[..]
            && (last as f64) < before as f64 * GROWTH_BETWEEN_POINTS
        {
            totals.pop();
        }
        totals.push((throws, total));

        let ways = Vec::from_iter(counts.iter().map(|(&value, &it)| (value, Big::from(it))));
        let entries = ways.iter().map(|(value, it)| (*value, it.as_words()));
        let width = count::word_count(&u64::MAX.into());
        let table = Table::from_ascending(entries, ways.len(), width, &Budget::default())?;
        Ok(Self {
            counts,
            frequencies: table.into(),
            totals,
        })
    }

    pub(crate) fn count(&self) -> u64 {
        self.totals.last().map_or(0, |&(count, _)| count)
    }

    /// The number of throws in words.
    pub(crate) fn count_text(&self) -> String {
        match self.count() {
            1 => "1 throw".to_owned(),
            count => format!("{count} throws"),
        }
    }

    /// What the dots of a picture stand for.
    pub(crate) fn describe_dots(&self) -> String {
        format!("the dots are the shares of {}", self.count_text())
    }
}

impl<'a> RunningMean<'a> {
    /// `None` if the roll has no spread, or its standard deviation does not settle.
    pub(crate) fn new(tally: &'a Tally, answer: &'a Answer) -> Option<Self> {
        let deviation = answer.settled_std_dev().filter(|&it| it > 0.0)?;
        Some(Self {
            tally,
            answer,
            deviation,
        })
    }

    /// The number of throws and their mean, as `Mean of 40 throws: 10.38`.
    pub(crate) fn title(&self) -> String {
        let &(count, total) = self.tally.totals.last().expect("a tally has a throw");
        let mean = numbers::with_two_decimals(&numbers::decimal(&Fraction::new(total, count)));
        format!("Mean of {}: {mean}", self.tally.count_text())
    }

    fn log_of_most(&self) -> f64 {
        (self.tally.count() as f64).max(MIN_THROWS_ON_AXIS).log10()
    }

    /// The height of a mean that lies `deviations` standard deviations above the roll's.
    fn height(deviations: f64) -> f64 {
        0.5 + deviations / DEVIATIONS_ON_AXIS / 2.0
    }

    /// The points of the line, from left to right. The first may lie above or below the plot.
    pub(crate) fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        let mean_above_median = self.answer.mean_above_median();
        self.tally.totals.iter().map(move |&(count, total)| {
            let above_median = total - i128::from(count) * i128::from(self.answer.median);
            let error = above_median as f64 / count as f64 - mean_above_median;
            let across = (count as f64).log10() / self.log_of_most();
            (across, Self::height(error / self.deviation))
        })
    }

    /// The lower and the upper edge of the band, at a place `across` the plot.
    pub(crate) fn band(&self, across: f64) -> [f64; 2] {
        let count = 10f64.powf(across * self.log_of_most());
        [-1.0, 1.0].map(|sign| Self::height(sign * ERRORS_IN_BAND / count.sqrt()))
    }

    /// The band at the last throw, as `10.5 ± 0.19`.
    pub(crate) fn band_text(&self) -> String {
        let reach = ERRORS_IN_BAND * self.deviation / (self.tally.count() as f64).sqrt();
        let decimals = (1.0 - reach.log10().floor()).max(0.0) as usize;
        format!("{} ± {reach:.decimals$}", self.answer.mean)
    }

    /// The powers of ten across the plot, each with its label.
    pub(crate) fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let tick = |power: u32| {
            (
                f64::from(power) / self.log_of_most(),
                10u64.pow(power).to_string(),
            )
        };
        (0..=self.log_of_most() as u32).map(tick)
    }

    /// The means at the foot, the middle and the top of the plot.
    pub(crate) fn labels(&self) -> [String; 3] {
        let mean = self.answer.moments.mean.to_f64();
        let end = |sign: f64| format!("{:.2}", mean + sign * DEVIATIONS_ON_AXIS * self.deviation);
        [
            end(-1.0),
            numbers::with_two_decimals(&self.answer.mean),
            end(1.0),
        ]
    }
}
