//! Computing the scene: the answers to the requested rolls, and the analysis of the live one.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::number_scene::Analysis;
use super::{
    Arrangement, JobContext, JobResult, MapScene, NameScene, NumberScene, Peers, RollSet, Scene,
    SceneChart, StepNote, is_cancelled,
};
use crate::budget::Budget;
use crate::distribution::{DiceSum, Distribution};
use crate::error::{Error, ErrorKind, Result};
use crate::eval::{Cache, DiceStep};
use crate::report::normal::NormalCurve;
use crate::report::records::{FieldChoice, HeatMap, ShownFields};
use crate::report::{AnyAnswer, AnyGroup, Contest, ShortNames};
use crate::sheet::Roll;

/// An analysis that takes less work than this is sent together with the answers, to avoid flicker.
const QUICK_ANALYSIS_WORK: u64 = 10_000_000;

/// Why a scene could not be computed.
pub struct Refusal {
    pub(in crate::tui) roll_index: usize,
    pub(in crate::tui) error: Error,
}

pub struct SceneJob {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) roll_set: RollSet,
    /// The scene on the screen, whose answers are reused.
    pub(in crate::tui) previous: Option<Scene>,
    /// Whether the request only turns a knob, or a number of the live roll.
    pub(in crate::tui) is_adjustment: bool,
    /// For rolls of numbers. Names are stacked, unless it is `Alone`.
    pub(in crate::tui) arrangement: Arrangement,
    pub(in crate::tui) fields: FieldChoice,
    pub(in crate::tui) needs_normal: bool,
    pub(in crate::tui) needs_one_die_fewer: bool,
}

/// `previous` is the distribution on the screen, from which `roll` may be one step away.
pub(super) fn compute_answer(
    roll: Roll,
    previous: Option<&Distribution>,
    cache: &mut Cache,
    budget: &Budget,
) -> Result<AnyAnswer> {
    cache.start_from(previous);
    let outcomes = roll.outcomes_with(cache, budget)?;
    AnyAnswer::new(roll, outcomes, budget)
}

/// The step that the roll last computed with `cache` took, if any.
fn last_step_note(cache: &Cache) -> Option<StepNote> {
    let DiceStep { from, to } = cache.last_step()?;
    Some(if to > from {
        StepNote::Convolved
    } else {
        StepNote::Deconvolved
    })
}

impl SceneJob {
    pub(super) fn run(self, cache: &mut Cache, context: &impl JobContext) {
        // The rolls of a sheet have parts in common, and a knob leaves many of those as they were.
        if self.roll_set.sheet.is_some() {
            cache.start_batch();
        }
        let rolls = Arc::clone(&self.roll_set.rolls);
        self.send_scene(cache, context);
        cache.end_batch();
        rolls.iter().for_each(Roll::forget_shared_work);
    }

    /// Sends the scene twice if its analysis is slow: first without it, and then with it.
    fn send_scene(mut self, cache: &mut Cache, context: &impl JobContext) {
        let request = self.request;
        let send = |scene| {
            context.send_result(JobResult::Scene {
                request,
                scene: Box::new(scene),
            })
        };
        let mut scene = match self.compute_scene(cache, &context.budget()) {
            Ok(scene) => scene,
            Err(refusal) => {
                if refusal.error.kind() != ErrorKind::Cancelled {
                    context.send_result(JobResult::Refused { request, refusal });
                }
                return;
            }
        };
        let Some(mut numbers) = scene.numbers().cloned() else {
            return send(scene);
        };
        let mut analysis = self.analyse(
            &numbers,
            &context.budget().with_work_limit(QUICK_ANALYSIS_WORK),
        );
        if analysis.is_err() {
            send(scene.clone());
            analysis = self.analyse(&numbers, &context.budget());
        }
        if !is_cancelled(&analysis) {
            numbers.analysis = Some(analysis.map(Arc::new));
            scene.chart = SceneChart::Numbers(numbers);
            send(scene);
        }
    }

    fn compute_scene(&mut self, cache: &mut Cache, budget: &Budget) -> Result<Scene, Refusal> {
        // Taken, so that its memory is not held during the analysis.
        let previous = self.previous.take();
        if let Some(scene) = &previous
            && Arc::ptr_eq(&scene.roll_set.rolls, &self.roll_set.rolls)
        {
            return self.scene_of(scene.answers.clone(), scene.names.clone(), budget);
        }
        let previous_live = previous
            .as_ref()
            .and_then(|scene| Some(&scene.live().as_numbers()?.distribution));
        let rolls = &self.roll_set.rolls;
        let live_index = self.roll_set.live_index;

        let mut answers = self.reusable_answers(previous.as_ref());
        let missing: Vec<_> = (0..rolls.len())
            .filter(|&index| answers[index].is_none())
            .collect();
        let mut roll_index = live_index;
        let mut step_note = None;
        let result = budget.forecast_loop(missing.len(), |position| {
            roll_index = missing[position];
            let roll = rolls[roll_index].clone();
            answers[roll_index] = Some(compute_answer(roll, previous_live, cache, budget)?);
            if missing == [live_index] {
                step_note = last_step_note(cache);
            }
            Ok(())
        });
        result.map_err(|error| Refusal { roll_index, error })?;

        // Notes can take computing, which must not hold up the screen.
        for roll in rolls.iter() {
            roll.notes();
        }

        let answers: Option<Arc<[_]>> = answers.into_iter().collect();
        let answers = answers.expect("the loop computes every missing answer");
        let scene = self.scene_of(answers, Arc::new(ShortNames::of(rolls)), budget)?;
        Ok(Scene { step_note, ..scene })
    }

    fn scene_of(
        &self,
        answers: Arc<[AnyAnswer]>,
        names: Arc<ShortNames>,
        budget: &Budget,
    ) -> Result<Scene, Refusal> {
        let roll_index = self.roll_set.live_index;
        let group = AnyGroup::around(roll_index, &answers, &names, &self.fields);
        Ok(Scene {
            roll_set: self.roll_set.clone(),
            shown: answers[roll_index].narrowed(&self.fields).clone(),
            chart: self
                .chart_of(group, budget)
                .map_err(|error| Refusal { roll_index, error })?,
            answers,
            names,
            step_note: None,
        })
    }

    fn chart_of(&self, group: AnyGroup, budget: &Budget) -> Result<SceneChart> {
        let live_roll = self.roll_set.live_index;
        Ok(match group {
            AnyGroup::Numbers(group) => {
                SceneChart::Numbers(NumberScene::new(group, live_roll, self.arrangement))
            }
            AnyGroup::Names(group) => {
                let is_alone = self.arrangement == Arrangement::Alone;
                SceneChart::Names(NameScene::new(group, live_roll, is_alone))
            }
            AnyGroup::Empty(group) => SceneChart::Empty(Peers::new(&group, live_roll)),
            AnyGroup::Records(group) => {
                let peers = Peers::new(&group, live_roll);
                let answer = group.answers[peers.live_index].clone();
                let ShownFields::Two(fields) = answer.shown_fields(&self.fields) else {
                    unreachable!("a single field is grouped with numbers or names")
                };
                let map = Arc::new(HeatMap::new(&answer, fields, budget)?);
                SceneChart::HeatMap(MapScene { peers, answer, map })
            }
        })
    }

    /// For each roll its answer, or `None` if it has to be computed.
    fn reusable_answers(&self, previous: Option<&Scene>) -> Vec<Option<AnyAnswer>> {
        let previous_answers = previous.iter().flat_map(|scene| scene.answers.iter());
        let by_identity: FxHashMap<_, _> = previous_answers
            .map(|answer| (answer.roll().identity(), answer))
            .collect();
        let reuse = |roll: &Roll| {
            // A stated average is checked only by computing the roll.
            let answer = by_identity
                .get(roll.identity())
                .filter(|_| !roll.states_average())?;
            // An output has its notes only once it is computed.
            let has_same_notes = roll.is_anydice() || answer.roll().notes() == roll.notes();
            Some(if answer.roll().label() == roll.label() && has_same_notes {
                AnyAnswer::clone(answer)
            } else {
                answer.for_equal_roll(roll)
            })
        };
        let mut answers: Vec<_> = self.roll_set.rolls.iter().map(reuse).collect();
        // Adjusting a plain sum always takes the incremental step, even if the result is pinned.
        if self.is_adjustment && self.roll_set.live().facts().like_dice.is_some() {
            answers[self.roll_set.live_index] = None;
        }
        answers
    }

    fn analyse(&self, scene: &NumberScene, budget: &Budget) -> Result<Analysis> {
        let rivals = match scene.arrangement {
            Arrangement::Shared => scene.compared(),
            Arrangement::Strips | Arrangement::Alone => 0..0,
        };
        let wants_advice = true;
        let contests = Contest::against_rivals(
            &scene.answers,
            scene.peers.live_index,
            rivals,
            wants_advice,
            budget,
        )?;
        let normal_gap = match self
            .needs_normal
            .then(|| NormalCurve::fitted_to(scene.live()))
        {
            Some(Some(curve)) => Some(curve.largest_gap(scene.live(), budget)?),
            Some(None) | None => None,
        };
        let one_die_fewer = if self.needs_one_die_fewer {
            one_die_fewer(scene, budget)?
        } else {
            None
        };
        Ok(Analysis {
            contests,
            normal_gap,
            one_die_fewer,
        })
    }
}

/// The live roll with one die removed, if it is a plain sum that has one.
fn one_die_fewer(scene: &NumberScene, budget: &Budget) -> Result<Option<Distribution>> {
    let Some(dice) = scene.like_dice().filter(|dice| dice.dice > 0) else {
        return Ok(None);
    };
    let sum = DiceSum::from_counts(dice, scene.live().distribution.table())?;
    Ok(Some(sum.remove_die(budget)?.distribution().clone()))
}
