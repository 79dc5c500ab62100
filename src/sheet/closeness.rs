//! How close a roll's odds are to those that its `want` asks for.

use std::sync::Arc;

use super::Roll;
use crate::budget::Budget;
use crate::count::ratio_to_f64;
use crate::distribution::bounds::Bounds;
use crate::distribution::value_set::ValueSet;
use crate::distribution::{Chance, Distribution};
use crate::error::{Error, Result};
use crate::eval::{self, Cache};
use crate::notation::want::{
    ExprInContext, RangeEnd, Want, WantForm, WantKey, WantProblem, WantedFigure,
};

const WORK_PER_FIGURE: f64 = 150.0;
/// The work of comparing two cumulative curves at one outcome, and for each word of its counts.
const WORK_PER_POINT: f64 = 60.0;
const WORK_PER_WORD: f64 = 2.0;

/// Gives the distribution of a wanted roll, or of a number in a key.
pub(super) type Compute<'a, 'f> = &'f mut dyn FnMut(&'a ExprInContext) -> Result<Distribution>;

#[derive(Clone, Debug)]
pub(crate) struct Closeness {
    /// One for each wanted figure. For a wanted curve it is the largest alone.
    pub(crate) differences: Vec<Difference>,
    /// The sum of all the differences, which breaks ties. For a curve, that is over all outcomes.
    pub(crate) sum: f64,
    /// The wanted roll, if its cumulative curve is what counts.
    pub(crate) curve: Option<Distribution>,
}

/// A wanted figure beside the one that the roll has.
#[derive(Clone, Debug)]
pub(crate) struct Difference {
    pub(crate) label: Arc<str>,
    pub(crate) quantity: Quantity,
    pub(crate) wanted: f64,
    pub(crate) actual: f64,
    pub(crate) gap: f64,
}

/// What a wanted figure is a figure of.
#[derive(Clone, Debug)]
pub(crate) enum Quantity {
    /// The roll's chance of these values, which do not overlap.
    Chance(Vec<Bounds>, Chance),
    Mean,
    Deviation,
}

impl Closeness {
    fn of_differences(differences: Vec<Difference>) -> Self {
        Self {
            sum: differences.iter().map(|it| it.gap).sum(),
            differences,
            curve: None,
        }
    }

    /// The largest of the differences.
    pub(crate) fn gap(&self) -> f64 {
        self.differences.iter().map(|it| it.gap).fold(0.0, f64::max)
    }

    /// The gap of a sheet whose rolls are this close. `None` if no roll has a `want`.
    pub(crate) fn gap_of_all(rolls: &[Option<Self>]) -> Option<f64> {
        rolls.iter().flatten().map(Self::gap).reduce(f64::max)
    }
}

impl Difference {
    fn of_chance(label: &Arc<str>, values: Vec<Bounds>, wanted: f64, roll: &Distribution) -> Self {
        let chance = roll.chance_among(values.iter().copied());
        let actual = chance.estimate();
        Self {
            label: Arc::clone(label),
            quantity: Quantity::Chance(values, chance),
            wanted,
            actual,
            gap: (actual - wanted).abs(),
        }
    }

    /// The difference of a mean or a deviation, which is a share of the wanted one unless that is 0.
    fn of_moment(figure: &WantedFigure, quantity: Quantity, actual: f64) -> Self {
        let wanted = figure.value;
        let unit = if wanted == 0.0 { 1.0 } else { wanted.abs() };
        Self {
            label: Arc::clone(&figure.label),
            quantity,
            wanted,
            actual,
            gap: (actual - wanted).abs() / unit,
        }
    }
}

impl Roll {
    /// The `want` as it was typed, with that word.
    pub(crate) fn want_text(&self) -> Option<&str> {
        Some(&self.source()[self.want()?.span.clone()])
    }

    /// How close `distribution`, which is this roll's, is to the wanted odds. `None` without a `want`.
    pub(crate) fn closeness(
        &self,
        distribution: &Distribution,
        cache: &mut Cache,
        budget: &Budget,
    ) -> Result<Option<Closeness>> {
        let mut compute = |ExprInContext { expr, context }: &ExprInContext| {
            Ok(eval::outcomes(expr, context, cache, budget)?.distribution)
        };
        let measure = |want| measure(want, distribution, &mut compute, budget);
        self.want().map(measure).transpose()
    }
}

/// Compares a `roll`'s distribution with its `want`.
pub(super) fn measure<'a>(
    want: &'a Want,
    roll: &Distribution,
    compute: Compute<'a, '_>,
    budget: &Budget,
) -> Result<Closeness> {
    match &want.form {
        WantForm::Figures(figures) => {
            budget.spend(WORK_PER_FIGURE * figures.len() as f64)?;
            let difference = |figure| difference(figure, figures, roll, compute, budget);
            let differences = figures.iter().map(difference).collect::<Result<_>>();
            let differences = differences.map_err(|error| error.at(want.span.clone()))?;
            Ok(Closeness::of_differences(differences))
        }
        WantForm::Curve(wanted) => of_curves(roll, compute(wanted)?, budget),
        WantForm::SameChances(wanted, outcomes) => {
            budget.spend(WORK_PER_FIGURE * outcomes.len() as f64)?;
            let wanted = compute(wanted)?;
            let differences = outcomes.iter().map(|outcome| {
                let chance = wanted.chance_among(outcome.wanted_value.map(Bounds::point));
                Difference::of_chance(
                    &outcome.label,
                    vec![Bounds::point(outcome.value)],
                    chance.estimate(),
                    roll,
                )
            });
            Ok(Closeness::of_differences(differences.collect()))
        }
    }
}

/// The difference for one of `all` the figures.
fn difference<'a>(
    figure: &'a WantedFigure,
    all: &'a [WantedFigure],
    roll: &Distribution,
    compute: Compute<'a, '_>,
    budget: &Budget,
) -> Result<Difference> {
    let unsettled = |what| Error::from(WantProblem::Unsettled(what));
    let mut values = match &figure.key {
        WantKey::Mean => {
            let mean = roll.moments_within(budget)?.mean_if(roll.settled());
            let mean = mean.ok_or_else(|| unsettled("mean"))?;
            return Ok(Difference::of_moment(figure, Quantity::Mean, mean));
        }
        WantKey::Deviation => {
            let deviation = roll.moments_within(budget)?.std_dev_if(roll.settled());
            let deviation = deviation.ok_or_else(|| unsettled("standard deviation"))?;
            return Ok(Difference::of_moment(
                figure,
                Quantity::Deviation,
                deviation,
            ));
        }
        WantKey::Values(ranges) => bounds_of(ranges, compute)?,
        WantKey::Otherwise => {
            let mut taken = Vec::new();
            for other in all {
                if let WantKey::Values(ranges) = &other.key {
                    taken.extend(bounds_of(ranges, compute)?);
                }
            }
            ValueSet::new(taken).complement().ranges().to_vec()
        }
    };
    if values.len() > 1 {
        values = ValueSet::new(values).ranges().to_vec();
    }
    Ok(Difference::of_chance(
        &figure.label,
        values,
        figure.value,
        roll,
    ))
}

/// The `ranges` with their ends computed. Those that run backwards are empty, and left out.
fn bounds_of<'a>(ranges: &'a [[RangeEnd; 2]], compute: Compute<'a, '_>) -> Result<Vec<Bounds>> {
    let mut all = Vec::with_capacity(ranges.len());
    for [low, high] in ranges {
        let (low, high) = (low.value(&mut *compute)?, high.value(&mut *compute)?);
        all.extend((low <= high).then_some(Bounds { low, high }));
    }
    Ok(all)
}

/// Compares the two cumulative curves at each outcome of either roll.
fn of_curves(roll: &Distribution, wanted: Distribution, budget: &Budget) -> Result<Closeness> {
    let rolls = [roll, &wanted];
    let work_per_point =
        WORK_PER_POINT + WORK_PER_WORD * rolls[0].table().width().max(rolls[1].table().width());
    let (mut passed, mut at_most) = ([0; 2], [0.0; 2]);
    let (mut sum, mut largest) = (0.0, (f64::MIN, 0, 0.0));
    let next_value = |side: usize, passed: usize| {
        let table = rolls[side].table();
        (passed < table.len()).then(|| table.value(passed))
    };
    while let Some(value) = (0..2)
        .filter_map(|side| next_value(side, passed[side]))
        .min()
    {
        budget.spend(work_per_point)?;
        for side in 0..2 {
            if next_value(side, passed[side]) == Some(value) {
                passed[side] += 1;
                let ways = rolls[side].table().ways_in(0..passed[side]);
                at_most[side] = ratio_to_f64(&ways, rolls[side].total_ways());
            }
        }
        let gap = (at_most[0] - at_most[1]).abs();
        sum += gap;
        if gap > largest.0 {
            largest = (gap, value, at_most[1]);
        }
    }
    let (_, value, wanted_chance) = largest;
    let label = format!("{value} or less").into();
    let difference =
        Difference::of_chance(&label, vec![Bounds::at_most(value)], wanted_chance, roll);
    Ok(Closeness {
        differences: vec![difference],
        sum,
        curve: Some(wanted),
    })
}
