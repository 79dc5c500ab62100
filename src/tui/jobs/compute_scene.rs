//! Computing the scene: the answers to the requested rolls, and the analysis of the live one.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::number_scene::Analysis;
use super::{
    Arrangement, HeatMapScene, JobContext, JobResult, NameScene, NumberScene, Peers, RollSet,
    Scene, SceneChart, StepNote, is_cancelled,
};
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::report::normal::NormalCurve;
use crate::report::records::{FieldChoice, HeatMap, ShownFields};
use crate::report::{AnyAnswer, AnyGroup, Contest, ShortNames};
use crate::runner::{BatchUpdate, Refusal, Runner};
use crate::sheet::{Closeness, Roll};
use crate::tui::panels::Analyse;

/// An analysis that takes less work than this is sent together with the answers, to avoid flicker.
const QUICK_ANALYSIS_WORK: u64 = 10_000_000;

pub struct SceneJob {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) roll_set: RollSet,
    /// The scene on the screen, whose answers are reused.
    pub(in crate::tui) previous: Option<Scene>,
    /// Whether the request only turns a knob, or changes a literal of the live roll.
    pub(in crate::tui) is_adjustment: bool,
    /// How rolls of numbers are drawn. Rolls of names are stacked, unless this is `Alone`.
    pub(in crate::tui) arrangement: Arrangement,
    pub(in crate::tui) max_rolls_on_chart: usize,
    pub(in crate::tui) fields: FieldChoice,
    pub(in crate::tui) needs_normal: bool,
    pub(in crate::tui) analyse_for_panel: Option<Analyse>,
}

impl SceneJob {
    /// Computes the scene, and sends it or its refusal. If the analysis is slow, the scene is sent
    /// twice: first without it, and then with it.
    pub(super) fn run(mut self, runner: &mut Runner, context: &impl JobContext) {
        let request = self.request;
        let send = |scene| {
            context.send_result(JobResult::Scene {
                request,
                scene: Box::new(scene),
            })
        };
        let mut scene = match self.compute_scene(runner, &context.budget()) {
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

    /// Computes the answers that the previous scene lacks, and makes a scene with no analysis yet.
    fn compute_scene(&mut self, runner: &mut Runner, budget: &Budget) -> Result<Scene, Refusal> {
        // Taken, so that its memory is not held during the analysis.
        let previous = self.previous.take();
        if let Some(scene) = &previous
            && Arc::ptr_eq(&scene.roll_set.rolls, &self.roll_set.rolls)
        {
            let Scene {
                answers,
                names,
                closeness,
                ..
            } = scene.clone();
            return self.scene_of(answers, names, closeness, budget);
        }
        let rolls = &self.roll_set.rolls;
        let known_answers = self.reusable_answers(previous.as_ref());
        let missing = (0..rolls.len()).filter(|&index| known_answers[index].is_none());
        let computes_only_live = missing.eq([self.roll_set.live_index]);
        let update = BatchUpdate {
            rolls,
            known_answers,
            shown: previous
                .as_ref()
                .and_then(|scene| scene.live().as_numbers().map(Arc::as_ref)),
            is_one_sheet: self.roll_set.sheet.is_some(),
        };
        let answers: Arc<[AnyAnswer]> = runner.update_batch(update, budget)?.into();
        let step = runner.last_step().filter(|_| computes_only_live);
        let step_note = step.map(|step| {
            if step.to > step.from {
                StepNote::Convolved
            } else {
                StepNote::Deconvolved
            }
        });

        // A roll computes its notes on first use, which must not be while the screen is drawn.
        for roll in rolls.iter() {
            roll.notes();
        }
        let closeness = runner.closeness(rolls, &answers, budget)?;
        let scene = self.scene_of(answers, Arc::new(ShortNames::of(rolls)), closeness, budget)?;
        Ok(Scene { step_note, ..scene })
    }

    /// The scene for `answers`, with the chart of the live roll and its peers.
    fn scene_of(
        &self,
        answers: Arc<[AnyAnswer]>,
        names: Arc<ShortNames>,
        closeness: Arc<[Option<Closeness>]>,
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
            closeness,
            step_note: None,
        })
    }

    fn chart_of(&self, group: AnyGroup, budget: &Budget) -> Result<SceneChart> {
        let live_roll = self.roll_set.live_index;
        Ok(match group {
            AnyGroup::Numbers(group) => SceneChart::Numbers(NumberScene::new(
                group,
                live_roll,
                self.arrangement,
                self.max_rolls_on_chart,
            )),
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
                SceneChart::HeatMap(HeatMapScene { peers, answer, map })
            }
        })
    }

    /// Each roll's answer from the `previous` scene, or `None` if it has to be computed.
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
            // An AnyDice output has its notes only once it is computed.
            let has_same_notes = roll.is_anydice() || answer.roll().notes() == roll.notes();
            Some(if answer.roll().label() == roll.label() && has_same_notes {
                AnyAnswer::clone(answer)
            } else {
                answer.for_equal_roll(roll)
            })
        };
        let mut answers: Vec<_> = self.roll_set.rolls.iter().map(reuse).collect();
        // Adjusting a plain sum always takes the incremental step, even if the result is pinned.
        if self.is_adjustment && self.roll_set.live().facts().dice.is_some() {
            answers[self.roll_set.live_index] = None;
        }
        answers
    }

    /// Computes the live roll's contests, its gap from the normal curve, and what the panel needs.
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
        let live = scene.live();
        let curve = self.needs_normal.then(|| NormalCurve::fitted_to(live));
        let normal_gap = curve.flatten().map(|curve| curve.largest_gap(live, budget));
        Ok(Analysis {
            contests,
            normal_gap: normal_gap.transpose()?,
            for_panel: self
                .analyse_for_panel
                .map_or(Ok(None), |run| run(scene, budget))?,
        })
    }
}
