//! The sweep mode: opening a sweep, its keys, and closing it.

use super::second_knob::{NEEDS_TWO_KNOBS, next_pair};
use super::{Subject, Sweep};
use crate::tui::Direction;
use crate::tui::app::bookmark::SavedSweep;
use crate::tui::app::fields::NEEDS_FIELDS;
use crate::tui::app::main_state::NAMES_ARE_NO_NUMBERS;
use crate::tui::app::{Document, Effect, Geometry, MainState, Update};
use crate::tui::jobs::{Job, JobKind, Scene};
use crate::tui::keymap::actions::{GridAction, SweepAction};

#[derive(Default)]
pub(in crate::tui::app) struct SweepMode {
    pub(in crate::tui::app) open: Option<Sweep>,
    /// A sweep that starts again once the rolls of a changed file have been computed.
    paused: Option<Sweep>,
    newest_request: u64,
    /// Whether a sweep has closed since the last call of [`Self::take_effects`].
    must_cancel_job: bool,
}

/// The rest of the state, which a sweep starts from and hands its result to.
pub(in crate::tui::app) struct SweepSource<'a> {
    pub(in crate::tui::app) document: &'a mut Document,
    pub(in crate::tui::app) main: &'a mut MainState,
    pub(in crate::tui::app) scene: Option<&'a Scene>,
    pub(in crate::tui::app) geometry: &'a Geometry,
}

impl SweepMode {
    /// Opens a sweep of the chosen knob or part.
    pub(in crate::tui::app) fn start(&mut self, source: &SweepSource<'_>) -> Update {
        self.show(Sweep::first(source), source)
    }

    /// Opens a map of the chosen knob and the next, or else of the first two. It shows the figures of
    /// an open sweep.
    pub(in crate::tui::app) fn start_map(&mut self, source: SweepSource<'_>) -> Update {
        if source.document.rolls().knobs.len() < 2 {
            return Update::error(NEEDS_TWO_KNOBS);
        }
        if source.document.chosen_knob().is_none() {
            source.document.choose_part_at(Some(0));
        }
        let map = match &self.open {
            Some(sweep) => sweep.with_second_knob(None, sweep.field(), &source),
            None => Sweep::first_of_two_knobs(&source),
        };
        self.show(map, &source)
    }

    /// Opens the sweep of a bookmark.
    pub(in crate::tui::app) fn restore(
        &mut self,
        saved: &SavedSweep,
        source: &SweepSource<'_>,
    ) -> Update {
        self.show(Sweep::restored(saved, source), source)
    }

    /// Closes the sweep for good. Call this when the rolls that it sweeps are replaced.
    pub(in crate::tui::app) fn close(&mut self) {
        self.stop();
        self.paused = None;
    }

    /// Closes the sweep until [`Self::resume`].
    pub(in crate::tui::app) fn pause(&mut self) {
        self.paused = self.stop().or(self.paused.take());
    }

    /// Opens a paused sweep with the current rolls, or drops it unless `is_wanted`.
    pub(in crate::tui::app) fn resume(
        &mut self,
        source: &SweepSource<'_>,
        is_wanted: bool,
    ) -> Update {
        match self.paused.take().filter(|_| is_wanted) {
            Some(paused) => self.show(paused.restarted(paused.field(), source), source),
            None => Update::default(),
        }
    }

    /// Takes the open sweep away, and has its job cancelled.
    fn stop(&mut self) -> Option<Sweep> {
        self.must_cancel_job |= self.open.is_some();
        self.open.take()
    }

    /// Replaces the open sweep with `next`. If that could not be made, the mode closes.
    fn show(&mut self, next: Result<Sweep, &str>, source: &SweepSource<'_>) -> Update {
        let sweep = match next {
            Ok(sweep) => self.open.insert(sweep),
            Err(reason) => {
                self.stop();
                return Update::error(reason);
            }
        };
        self.newest_request += 1;
        sweep.request = self.newest_request;
        if source.document.has_several_parts() && sweep.swept_rolls().is_none() {
            Update::message("The rows vary the underlined part; Tab chooses another")
        } else {
            Update::default()
        }
    }

    /// The effects that cancel a closed sweep's job, and compute the rows that a grid of `height`
    /// rows lacks. Without a height the grid is hidden, and no rows are asked for.
    pub(in crate::tui::app) fn take_effects(&mut self, height: Option<usize>) -> Vec<Effect> {
        let must_cancel = std::mem::take(&mut self.must_cancel_job);
        let mut effects = Vec::from_iter(must_cancel.then_some(Effect::Cancel(JobKind::Sweep)));
        let job = height.and_then(|height| self.open.as_mut()?.next_job(height));
        effects.extend(job.map(|job| Effect::Run(Job::Sweep(Box::new(job)))));
        effects
    }

    /// Carries out a key's `action` on the open sweep, which may replace or close it.
    pub(in crate::tui::app) fn act(
        &mut self,
        action: SweepAction,
        mut source: SweepSource<'_>,
    ) -> Update {
        let Some(sweep) = &mut self.open else {
            return Update::default();
        };
        match action {
            SweepAction::Grid(GridAction::NextView) if sweep.has_names() => {
                Update::error(NAMES_ARE_NO_NUMBERS)
            }
            SweepAction::Grid(action) => {
                sweep.act(action, source.geometry);
                Update::default()
            }
            SweepAction::ChoosePart(direction) if sweep.second.is_some() => {
                let next = map_of_next_pair(sweep, direction, &mut source);
                self.show(next, &source)
            }
            SweepAction::ChoosePart(direction) => {
                let chosen = source.document.choose_part(direction);
                let next = sweep.restarted(sweep.field(), &source);
                chosen.then(self.show(next, &source))
            }
            SweepAction::ToggleSecondKnob if sweep.second.is_none() => self.start_map(source),
            SweepAction::ToggleSecondKnob => {
                let next = sweep.with_one_knob(sweep.field(), &source);
                self.show(next, &source)
            }
            SweepAction::ToggleAlone if sweep.has_names() => {
                Update::error("Names have no targets; + and - show the chance of one name")
            }
            SweepAction::ToggleAlone if source.document.chosen_knob().is_none() => Update::error(
                "Only a knob can be swept for all rolls; this number is the live roll's",
            ),
            SweepAction::ToggleAlone => {
                let chosen = match sweep.comparison {
                    Some(_) => source.document.set_rolls(sweep.with_selected_roll_live()),
                    None => Update::default(),
                };
                let next = sweep.with_other_columns(&source);
                chosen.then(self.show(next, &source))
            }
            SweepAction::NextField => match Subject::field_after(sweep.field(), source.scene) {
                Some(field) => {
                    let next = sweep.restarted(Some(field), &source);
                    let next = next.map(|next| next.at_row(sweep.selected.value));
                    self.show(next, &source)
                }
                None => Update::error(NEEDS_FIELDS),
            },
            SweepAction::AdoptRow => match adopt_row(sweep, source) {
                Ok(update) => {
                    self.stop();
                    update
                }
                Err(reason) => Update::error(reason),
            },
            SweepAction::Close => {
                self.stop();
                Update::default()
            }
        }
    }
}

/// Chooses the pair of knobs after that of `map`, or before it, and returns its map.
fn map_of_next_pair(
    map: &Sweep,
    direction: Direction,
    source: &mut SweepSource<'_>,
) -> Result<Sweep, &'static str> {
    let knobs = source.document.rolls().knobs.clone();
    let index_of = |name: &str| knobs.iter().position(|knob| knob.name == name);
    let second_index = map.second.as_ref().and_then(|it| index_of(&it.knob.name));
    let pair = index_of(map.adjustable_name())
        .zip(second_index)
        .ok_or(NEEDS_TWO_KNOBS)?;
    let [first, second] = next_pair(pair.into(), direction, knobs.len());
    source.document.choose_part_at(Some(first));
    map.with_second_knob(Some(&knobs[second].name), map.field(), source)
}

/// Gives the document the rolls of the selected row, and the main mode the sweep's target.
fn adopt_row(sweep: &Sweep, source: SweepSource<'_>) -> Result<Update, String> {
    source.document.check_no_draft()?;
    let rolls = (sweep.selected_rolls()).map_err(|error| format!("Not adopted: {error}"))?;
    let has_target = sweep.sums() == Some(sweep.view.sums(sweep.selected.target));
    if has_target && !sweep.is_true_or_false() {
        source.main.view = sweep.view;
        source.main.selection.select(sweep.selected.target);
    }
    source
        .main
        .name_selection
        .select_all(sweep.selected_names());
    Ok(source.document.set_turned_rolls(rolls))
}
