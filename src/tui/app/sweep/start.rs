//! Starting a sweep: which rolls it has, and where its selection and its targets begin.

use std::collections::BTreeMap;

use super::{RollComparison, RowValues, Subject, Sweep, SweepCell, SweepSource};
use crate::report::View;
use crate::report::chart::round_step;
use crate::tui::jobs::{Arrangement, Scene, SceneChart};

/// Targets are spaced so that the bulk of the roll takes at most this many columns.
const MAX_COLUMNS_FOR_BULK: f64 = 25.0;

impl Sweep {
    /// A sweep of the chosen knob or part. A sweep of all rolls shows their means, unless the user
    /// has selected sums or a name in the main mode.
    pub(super) fn first(source: &SweepSource<'_>) -> Result<Self, &'static str> {
        source.document.check_can_sweep()?;
        let subject = Subject::of(source, None)?;
        let comparison = default_comparison(&subject, source);
        Ok(Self::new(subject, comparison, source)?.with_main_selection(source))
    }

    /// Like [`Self::first`], but a map of the chosen knob and the next.
    pub(super) fn first_of_two_knobs(source: &SweepSource<'_>) -> Result<Self, &'static str> {
        let sweep = Self::first(source)?;
        Ok(sweep
            .with_second_knob(None, sweep.field(), source)?
            .with_main_selection(source))
    }

    /// Shows the chance of the sums or the names that the user has selected in the main mode, if any.
    fn with_main_selection(mut self, source: &SweepSource<'_>) -> Self {
        let main = &source.main;
        match source.scene.map(|scene| &scene.chart) {
            Some(SceneChart::Numbers(scene))
                if main.selection.requested_outcome.is_some()
                    && self.comparison.is_some()
                    && !self.has_names() =>
            {
                let range = main.selection.range(scene);
                self.select_target(self.selected.target, Some(main.view), range);
            }
            Some(SceneChart::Names(scene))
                if main.name_selection.requested.is_some() && self.has_names() =>
            {
                self.select_names(main.name_selection.names(scene).to_vec());
            }
            _ => {}
        }
        self
    }

    /// A sweep of `field` for the current rolls and knobs. See [`Self::successor`].
    pub(super) fn restarted(
        &self,
        field: Option<&str>,
        source: &SweepSource<'_>,
    ) -> Result<Self, &'static str> {
        match &self.second {
            Some(second) => self.with_second_knob(Some(&second.knob.name), field, source),
            None => self.with_one_knob(field, source),
        }
    }

    /// A sweep of `field` for the current rolls and adjustable alone.
    pub(super) fn with_one_knob(
        &self,
        field: Option<&str>,
        source: &SweepSource<'_>,
    ) -> Result<Self, &'static str> {
        let subject = Subject::of(source, field)?;
        let comparison = default_comparison(&subject, source);
        self.successor(subject, comparison, source)
    }

    /// The sweep with targets for its columns in place of rolls, or the reverse.
    pub(super) fn with_other_columns(
        &self,
        source: &SweepSource<'_>,
    ) -> Result<Self, &'static str> {
        let document = &source.document;
        let knob = document.chosen_knob().filter(|_| self.comparison.is_none());
        let comparison =
            knob.and_then(|knob| RollComparison::new(document.rolls(), &[knob], &self.subject));
        let next = self.successor(self.subject.clone(), comparison, source)?;
        Ok(next.at_row(self.selected.value))
    }

    pub(super) fn at_row(mut self, value: i64) -> Self {
        self.select_row(value);
        self
    }

    /// A new sweep that keeps this sweep's view and target, unless it is about another field.
    pub(super) fn successor(
        &self,
        subject: Subject,
        comparison: Option<RollComparison>,
        source: &SweepSource<'_>,
    ) -> Result<Self, &'static str> {
        let mut next = Self::new(subject, comparison, source)?;
        if next.field() == self.field() {
            next.view = self.view;
            next.selected.target = self.selected.target;
            next.centre_target = self.selected.target;
            if let (Some(next), Some(previous)) = (&mut next.comparison, &self.comparison) {
                next.shows_means = previous.shows_means;
                next.range = previous.range;
                next.selected_names = previous.selected_names.clone();
                next.preference = previous.preference;
            }
        }
        Ok(next)
    }

    fn new(
        subject: Subject,
        comparison: Option<RollComparison>,
        source: &SweepSource<'_>,
    ) -> Result<Self, &'static str> {
        let adjustable = (source.document.chosen_adjustable())
            .ok_or("This part has no number to sweep; Tab chooses another")?;
        let roll_set = source.document.rolls().clone();
        let row_values = RowValues::of(&adjustable, &roll_set);
        let value = adjustable.value();
        let (target, target_spacing) = default_target_and_spacing(&subject, source);
        Ok(Self {
            roll_set,
            adjustable,
            subject,
            view: match source.main.view {
                View::Exactly => View::AtLeast,
                cumulative => cumulative,
            },
            selected: SweepCell { value, target },
            comparison,
            second: None,
            rows: BTreeMap::new(),
            target_spacing,
            centre_position: row_values.position_of(value),
            centre_target: target,
            row_values,
            request: 0,
            requested_points: None,
        })
    }
}

/// The rolls that a new sweep has for its columns, or `None` if it has targets.
///
/// A knob is swept for all the rolls, unless one is shown alone. Names have no targets, so even a
/// single roll of names is a comparison.
fn default_comparison(subject: &Subject, source: &SweepSource<'_>) -> Option<RollComparison> {
    let document = &source.document;
    let is_alone = source.main.arrangement(document, source.scene) == Arrangement::Alone;
    let knob = document.chosen_knob().filter(|_| !is_alone);
    let of_all = knob.and_then(|knob| RollComparison::new(document.rolls(), &[knob], subject));
    if subject.has_names {
        of_all.or_else(|| Some(RollComparison::of_live_roll(document.rolls())))
    } else {
        of_all.filter(|comparison| comparison.column_count() > 1)
    }
}

/// The target that a new sweep selects, and the difference between neighbouring targets.
fn default_target_and_spacing(subject: &Subject, source: &SweepSource<'_>) -> (i64, i64) {
    let Some(live) = &subject.numbers else {
        return (0, 1);
    };
    let outcome_step = live.distribution.table().step();
    let steps_in_bulk = (live.bulk.sums.high - live.bulk.sums.low) / outcome_step;
    let spacing = outcome_step * round_step(steps_in_bulk as f64 / MAX_COLUMNS_FOR_BULK);

    let selection = &source.main.selection;
    let chart = source.scene.and_then(Scene::numbers);
    let chart = chart.filter(|scene| scene.live().field == subject.field);
    let mut target = chart.map_or(live.median, |scene| selection.requested_or_default(scene));
    // Round targets read better, unless the user chose one or they might be impossible.
    if outcome_step == 1 && chart.and(selection.requested_outcome).is_none() {
        target -= target.rem_euclid(spacing);
    }
    (target, spacing)
}
