//! The settings of a sheet's knobs that a search goes through, and the rolls' closeness at each.

use std::collections::BTreeSet;
use std::ops::Range;

use super::closeness::{self, Closeness};
use super::compute::check_averages;
use super::language::Language;
use super::ranges::RangeAfterIn;
use super::{Roll, Setting, Sheet};
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::value_set::ValueSet;
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::eval::KnobEvaluator;
use crate::notation::ParsedRoll;
use crate::notation::outline::Outline;
use crate::notation::problem::SheetProblem;
use crate::notation::rules::Context;
use crate::notation::tree::ValueRange;
use crate::notation::want::{ExprInContext, RangeEnd, WantForm, WantKey};
use crate::plan::OpenKnob;
use crate::stack::with_enough_stack;

const MAX_SETTINGS: u64 = 1_000_000;
const WORK_PER_VALUE: f64 = 200.0;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum SearchProblem {
    #[error("no roll has a `want`; add one after a roll, as in `d20 >= t want 65%`")]
    NoWant,
    #[error("no knob has an `in`, which gives the values to try, as in `knob t = 10 in 2..20`")]
    NoKnob,
    #[error("no roll with a `want` uses a knob that has an `in`, as `knob t = 10 in 2..20` does")]
    NoUsefulKnob,
    #[error("there is no setting to try: the values of some knob always run backwards, or fail")]
    NoSettings,
    #[error("there is no knob `{0}`")]
    NoSuchKnob(String),
    #[error("`{0}` has no `in`, which gives the values to try, as in `knob {0} = 10 in 2..20`")]
    NoValues(String),
    #[error("`{0}` is set by a `for` or by --for in every roll, so it cannot be searched")]
    SetEverywhere(String),
    #[error("the values of `{0}` use `{1}`, which is searched too; declare `{1}` above it")]
    UsesLaterKnob(String, String),
    #[error(
        "a `for` uses `{0}`, so each setting would have other rolls; give the `for` plain values"
    )]
    UsedByFor(String),
    #[error(
        "too large: a search takes at most a million settings, and these knobs have {0}; narrow an \
         `in`, or search fewer knobs"
    )]
    TooManySettings(String),
}

impl Cause for SearchProblem {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::TooManySettings(_) => ErrorKind::TooLarge,
            _ => ErrorKind::Invalid,
        }
    }
}

/// Every combination of the values of some knobs. The knobs are in the order of the text, the values
/// ascend, and the last knob changes fastest.
pub(crate) struct SearchSpace {
    pub(crate) sheet: Sheet,
    knobs: Vec<OpenKnob>,
    /// For each knob, the ranges after its `in`. They may follow earlier knobs.
    ranges: Vec<Vec<RangeAfterIn>>,
    /// The ranges of all the sheet's knobs that use a searched one. Each can rule a setting out.
    dependent_ranges: Vec<RangeAfterIn>,
    /// The indices of the searched knobs that are true or false.
    switches: Vec<usize>,
}

/// The closeness of each roll at one setting. Or else the first error, with the index of its roll,
/// unless it is the error of a knob.
pub(crate) type Trial = Result<Vec<Option<Closeness>>, (Option<usize>, Error)>;

impl Sheet {
    pub(crate) fn has_want(&self) -> bool {
        self.rolls().iter().any(|roll| roll.want().is_some())
    }

    /// The knobs that have an `in`.
    pub(crate) fn knobs_with_values(&self) -> Vec<String> {
        let Language::Notation(outline) = &self.0.language else {
            return Vec::new();
        };
        let with_values = outline
            .rules
            .knobs
            .iter()
            .filter(|knob| !knob.values.is_empty());
        with_values.map(|knob| knob.name.clone()).collect()
    }

    /// The knobs that have an `in`, and that some roll takes from their declaration.
    pub(crate) fn searchable_knobs(&self) -> Vec<String> {
        let mut names = self.knobs_with_values();
        names.retain(|name| !self.is_set_in_every_roll(name));
        names
    }

    /// The knobs that can change the gap: those that a roll with a `want` uses, or its `want`.
    pub(crate) fn knobs_of_wants(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for roll in self.rolls().iter().filter_map(|roll| roll.parsed()) {
            let wanted = match roll.want.as_ref().map(|want| &want.form) {
                None => continue,
                Some(WantForm::Curve(wanted) | WantForm::SameChances(wanted, _)) => vec![wanted],
                Some(WantForm::Figures(figures)) => {
                    let ranges = figures.iter().flat_map(|figure| match &figure.key {
                        WantKey::Values(ranges) => &ranges[..],
                        _ => &[],
                    });
                    ranges.flatten().filter_map(RangeEnd::computed).collect()
                }
            };
            let exprs = wanted.into_iter().map(|it| &it.expr).chain([&roll.expr]);
            names.extend(exprs.flat_map(|expr| roll.context.rules.knobs_used_by(expr)));
        }
        names
    }
}

impl SearchSpace {
    /// The settings of the knobs with these `names`.
    pub(crate) fn new(sheet: &Sheet, names: &[String]) -> Result<Self> {
        let (Language::Notation(outline), true) = (&sheet.0.language, sheet.has_want()) else {
            return Err(SearchProblem::NoWant.into());
        };
        let index_of = |name: &String| match outline.rules.knob_index(name) {
            None => Err(SearchProblem::NoSuchKnob(name.clone())),
            Some(_) if sheet.is_set_in_every_roll(name) => {
                Err(SearchProblem::SetEverywhere(name.clone()))
            }
            Some(index) => Ok(index),
        };
        let indices = names
            .iter()
            .map(index_of)
            .collect::<Result<BTreeSet<_>, _>>()?;
        if indices.is_empty() {
            return Err(SearchProblem::NoKnob.into());
        }
        let mut space = Self {
            sheet: sheet.clone(),
            knobs: Vec::new(),
            ranges: Vec::new(),
            dependent_ranges: Vec::new(),
            switches: Vec::new(),
        };
        for index in indices {
            space.add_knob(outline, index, names)?;
        }
        for knob in &outline.rules.knobs {
            let mut ranges = RangeAfterIn::of_knob(knob, outline, sheet.outside_knobs())?;
            ranges.retain(|range| range.knobs_used().any(|name| names.contains(&name)));
            space.dependent_ranges.extend(ranges);
        }
        for statement in &outline.roll_statements {
            // A name of a `for` hides the knob only from the names after it.
            let mut visible = BTreeSet::from_iter(names);
            for binding in outline.for_clause(statement)? {
                let ends = binding.values.iter().flat_map(ValueRange::ends).flatten();
                let mut used = ends.flat_map(|end| outline.rules.knobs_used_by(end));
                if let Some(name) = used.find(|name| visible.contains(name)) {
                    return Err(SearchProblem::UsedByFor(name).into());
                }
                visible.remove(&binding.name);
            }
        }
        Ok(space)
    }

    /// Adds the sheet's knob at `index`, which is one of those that are `searched`.
    fn add_knob(&mut self, outline: &Outline, index: usize, searched: &[String]) -> Result<()> {
        let knob = &outline.rules.knobs[index];
        let ranges = RangeAfterIn::of_knob(knob, outline, self.sheet.outside_knobs())?;
        let is_later = |name: &String| {
            searched.contains(name) && self.knobs.iter().all(|earlier| earlier.name != *name)
        };
        if let Some(later) = ranges
            .iter()
            .flat_map(RangeAfterIn::knobs_used)
            .find(is_later)
        {
            return Err(SearchProblem::UsesLaterKnob(knob.name.clone(), later).into());
        }
        let present = self.sheet.0.expansion.knob_ranges[index].iter();
        let ends = present.flat_map(|range| [*range.start(), *range.end()]);
        let range = Bounds::hull_of(ends.map(Bounds::point))
            .ok_or_else(|| SearchProblem::NoValues(knob.name.clone()))?;
        self.switches
            .extend(knob.is_switch.then_some(self.knobs.len()));
        let name = knob.name.clone();
        self.knobs.push(OpenKnob { name, range });
        self.ranges.push(ranges);
        Ok(())
    }

    pub(crate) fn knob_names(&self) -> Vec<String> {
        self.knobs.iter().map(|knob| knob.name.clone()).collect()
    }

    /// The knobs at these `values`.
    pub(crate) fn settings(&self, values: &[i64]) -> Vec<Setting> {
        let setting = |(knob, &value): (&OpenKnob, &i64)| self.sheet.setting(&knob.name, value);
        self.knobs.iter().zip(values).map(setting).collect()
    }

    /// About how many settings there are: a knob that has no values at some setting of the knobs
    /// before it counts as having one. Fails if they are too many.
    pub(crate) fn size(&self, budget: &Budget) -> Result<u64> {
        let mut searcher = Searcher::new(self, budget);
        let follows_knobs = |ranges: &Vec<RangeAfterIn>| {
            let mut ends = ranges.iter().flat_map(|range| &range.ends);
            ends.any(|end| end.known().is_none())
        };
        // The knobs from here on have the same values whatever those before them have.
        let first_counted = self.ranges.iter().rposition(follows_knobs).unwrap_or(0);
        let mut size = 0.0;
        searcher.visit_settings(0..first_counted, &mut |searcher| {
            let mut product = 1.0;
            for knob in first_counted..self.knobs.len() {
                let values = searcher.values_of(knob)?;
                let lengths = values
                    .ranges()
                    .iter()
                    .map(|it| (it.high - it.low + 1) as f64);
                product *= lengths.sum::<f64>().max(1.0);
            }
            size += product;
            match size {
                _ if size <= MAX_SETTINGS as f64 => Ok(()),
                ..1e15 if first_counted == 0 => {
                    Err(SearchProblem::TooManySettings(size.to_string()).into())
                }
                _ => Err(SearchProblem::TooManySettings("more".to_owned()).into()),
            }
        })?;
        Ok(size as u64)
    }

    /// Computes all the rolls at each setting in turn, and passes `visit` the knobs' values with that.
    pub(crate) fn try_each(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(&[i64], Trial) -> Result<()>,
    ) -> Result<()> {
        Searcher::new(self, budget).visit_settings(0..self.knobs.len(), &mut |searcher| {
            let trial = searcher.trial();
            visit(&searcher.values, trial)
        })
    }
}

/// The state of one pass over the settings.
struct Searcher<'a> {
    space: &'a SearchSpace,
    evaluator: KnobEvaluator<'a>,
    /// The present value of each knob.
    values: Vec<i64>,
    budget: &'a Budget,
}

impl<'a> Searcher<'a> {
    fn new(space: &'a SearchSpace, budget: &'a Budget) -> Self {
        Self {
            space,
            evaluator: KnobEvaluator::new(space.knobs.clone()),
            values: vec![0; space.knobs.len()],
            budget,
        }
    }

    /// Calls `visit` at each setting of these `knobs`, which turn like the wheels of an odometer.
    fn visit_settings(
        &mut self,
        knobs: Range<usize>,
        visit: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.budget.spend(WORK_PER_VALUE)?;
        if knobs.is_empty() {
            return visit(self);
        }
        for range in self.values_of(knobs.start)?.ranges() {
            for value in range.low..=range.high {
                self.values[knobs.start] = value;
                with_enough_stack(|| self.visit_settings(knobs.start + 1..knobs.end, visit))?;
            }
        }
        Ok(())
    }

    /// The values of a knob, given the present values of those before it. A range that is an error
    /// has none.
    fn values_of(&mut self, knob: usize) -> Result<ValueSet> {
        let mut all = Vec::new();
        for range in &self.space.ranges[knob] {
            match range.values(|end| self.compute(end)) {
                Ok(values) => all.push(Bounds {
                    low: *values.start(),
                    high: *values.end(),
                }),
                Err(error) if error.is_limit() => return Err(error),
                Err(_) => {}
            }
        }
        Ok(ValueSet::new(all))
    }

    fn compute(&mut self, part: &'a ExprInContext) -> Result<Distribution> {
        (self.evaluator).distribution(&part.expr, &part.context, &self.values, self.budget)
    }

    /// Computes every roll, since one without a `want` can rule a setting out too.
    fn trial(&mut self) -> Trial {
        self.check_knobs().map_err(|error| (None, error))?;
        let rolls = self.space.sheet.rolls().iter().enumerate();
        let closeness_of = |(index, roll): (usize, &'a Roll)| {
            let closeness = roll.parsed().map_or(Ok(None), |it| self.closeness(it));
            closeness.map_err(|error| (Some(index), error))
        };
        rolls.map(closeness_of).collect()
    }

    /// Fails if the sheet would be refused with the present values written into it.
    fn check_knobs(&mut self) -> Result<()> {
        for &knob in &self.space.switches {
            if !matches!(self.values[knob], 0 | 1) {
                let name = self.space.knobs[knob].name.clone();
                return Err(SheetProblem::SwitchOutOfRange(name).into());
            }
        }
        for range in &self.space.dependent_ranges {
            range.values(|end| self.compute(end))?;
        }
        Ok(())
    }

    /// Computes `roll`, checks its stated averages, and compares it with its `want`, if it has one.
    fn closeness(&mut self, roll: &'a ParsedRoll) -> Result<Option<Closeness>> {
        let budget = self.budget;
        let mut compute = |expr, context: &Context| {
            (self.evaluator).distribution(expr, context, &self.values, budget)
        };
        let distribution = compute(&roll.expr, &roll.context)?;
        check_averages(roll, &distribution, compute, budget)?;
        let measure =
            |want| closeness::measure(want, &distribution, &mut |it| self.compute(it), budget);
        roll.want.as_ref().map(measure).transpose()
    }
}
