//! Random throws of the live roll: one at a time, or running, to compare with the exact chances.

use std::time::Duration;

use super::{App, MainState, Update};
use crate::count;
use crate::distribution::Outcome;
use crate::report::NO_OUTCOMES;
use crate::report::sample::Sampler;
use crate::report::study::Tally;
use crate::tui::jobs::Scene;
use crate::tui::keymap::Mode;

const TICK: Duration = Duration::from_millis(50);
/// Running throws start slowly enough to be followed one by one.
const MIN_THROWS_PER_TICK: f64 = 0.125;
/// Then each tick adds this share of the throws so far, which makes ten times as many in 5 seconds.
const GROWTH_PER_TICK: f64 = 0.025;
/// The most throws in one tick, times the words of the roll's total. It keeps a tick to a few
/// milliseconds.
const MAX_WORDS_PER_TICK: f64 = 100_000.0;
/// A throw takes as long as if the total had this many words more.
const FIXED_WORDS: f64 = 40.0;
/// Each tick makes a table of the outcomes that have come up, which more would delay.
const MAX_OUTCOMES: usize = 50_000;
/// More dice than this are not thrown one by one, since their faces would not fit a line.
const MAX_DICE_SHOWN: u64 = 100;

pub(super) struct Throwing {
    sampler: Sampler,
    tally: Option<Tally>,
    last_throw: Option<Throw>,
    /// While throws run, the part of a throw that is due but not yet made.
    due: Option<f64>,
}

/// One result of the live roll.
pub(in crate::tui) struct Throw {
    /// The face of each die, if the roll is a sum of several that are few enough.
    pub(in crate::tui) faces: Vec<i64>,
    /// The result in words.
    pub(in crate::tui) result: String,
}

impl Throwing {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            sampler: Sampler::new(seed),
            tally: None,
            last_throw: None,
            due: None,
        }
    }

    /// Throws the live roll once, and selects the result in `main`.
    pub(super) fn throw_once(&mut self, scene: &Scene, main: &mut MainState) -> Update {
        let value = match self.throw(scene, 1) {
            Ok(value) => value,
            Err(reason) => return Update::error(reason),
        };
        let outcome = scene.live().outcome(value);
        let shown = scene.shown.field().and_then(|field| outcome.field(field));
        match shown.unwrap_or(&outcome) {
            Outcome::Number(number) => main.selection.select_sampled(*number),
            Outcome::Name(name) => main.name_selection.select_sampled(name),
            Outcome::Record(fields) => main.cell_selection.select(fields.clone()),
        }
        Update::default()
    }

    /// Starts the throws with a first one, or stops them.
    pub(super) fn start_or_stop(&mut self, scene: &Scene) -> Update {
        if self.stop() {
            return Update::message("Stopped. R goes on; Esc clears the throws");
        }
        self.due = Some(1.0);
        self.tick(scene)
    }

    /// Stops running throws. Returns whether they ran.
    pub(super) fn stop(&mut self) -> bool {
        self.due.take().is_some()
    }

    /// Drops the tally, and returns whether there was one. Throws that run start again slowly.
    pub(super) fn clear(&mut self) -> bool {
        self.last_throw = None;
        self.tally.take().is_some()
    }

    /// Makes the running throws that are due.
    fn tick(&mut self, scene: &Scene) -> Update {
        let Some(due) = &mut self.due else {
            return Update::default();
        };
        let so_far = self.tally.as_ref().map_or(0, Tally::count);
        let words = count::word_count(scene.charted().total_ways());
        let pace =
            (so_far as f64 * GROWTH_PER_TICK).min(MAX_WORDS_PER_TICK / (FIXED_WORDS + words));
        *due += pace.max(MIN_THROWS_PER_TICK);
        let count = *due as u64;
        *due = due.fract();
        if count > 0
            && let Err(reason) = self.throw(scene, count)
        {
            self.stop();
            return Update::error(reason);
        }
        Update::default()
    }

    /// Adds `count` throws to the tally, which must be at least one. Returns the last result.
    fn throw(&mut self, scene: &Scene, count: u64) -> Result<i64, String> {
        if scene.live().is_empty() {
            return Err(NO_OUTCOMES.to_owned());
        }
        if self
            .tally
            .as_ref()
            .is_some_and(|it| it.frequencies.table().len() >= MAX_OUTCOMES)
        {
            return Err(format!(
                "The tally is full, with {MAX_OUTCOMES} different results; Esc clears it"
            ));
        }
        let last = self.throw_to_show(scene);
        let others = (1..count).map(|_| self.sampler.roll(scene.charted()));
        let values = others.chain([scene.charted_value(last)]);
        self.tally =
            Some(Tally::with_throws(self.tally.take(), values).map_err(|error| error.to_string())?);
        Ok(last)
    }

    /// Throws the live roll, die by die if it can, and keeps that as the last throw.
    fn throw_to_show(&mut self, scene: &Scene) -> i64 {
        let live = scene.live();
        let dice = scene
            .dice()
            .filter(|dice| (2..=MAX_DICE_SHOWN).contains(&dice.count));
        let faces = dice.map_or(Vec::new(), |dice| {
            Vec::from_iter((0..dice.count).map(|_| self.sampler.face(&dice.faces)))
        });
        let value = match dice {
            Some(_) => faces.iter().sum(),
            None => self.sampler.roll(live.distribution()),
        };
        let result = live.describe_outcome(value);
        self.last_throw = Some(Throw { faces, result });
        value
    }
}

impl App {
    /// The time after which the host must call [`Self::tick`]. `None` while nothing moves, so that
    /// an idle screen never wakes.
    pub fn tick_interval(&self) -> Option<Duration> {
        let is_in_view = self.mode() == Mode::Main || self.shows_first_keys();
        let has_scene = self.scene.is_some() && !self.is_waiting();
        (self.throws_are_running() && is_in_view && has_scene).then_some(TICK)
    }

    /// Advances the throws that run.
    pub fn tick(&mut self) {
        if let (Some(_), Some(scene)) = (self.tick_interval(), &self.scene) {
            let update = self.throwing.tick(scene);
            self.apply(update);
        }
    }

    pub(in crate::tui) fn throws_are_running(&self) -> bool {
        self.throwing.due.is_some()
    }

    /// The tally of random throws of the live roll, if there is one.
    pub(in crate::tui) fn tally(&self) -> Option<&Tally> {
        self.throwing.tally.as_ref()
    }

    pub(in crate::tui) fn last_throw(&self) -> Option<&Throw> {
        self.throwing.last_throw.as_ref()
    }
}

impl Throw {
    /// The throw as `Rolled 2 + 5 + 6 = 13`, without the faces that do not fit in `width`.
    pub(in crate::tui) fn describe(&self, width: usize) -> String {
        let result = &self.result;
        if self.faces.is_empty() {
            return format!("Rolled {result}");
        }
        let ending = format!(" = {result}");
        let room = width.saturating_sub("Rolled ".len() + ending.len());
        format!(
            "Rolled {}{ending}",
            crate::report::study::throw_text(&self.faces, room)
        )
    }
}
