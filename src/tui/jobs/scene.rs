//! From the rolls that are wanted to everything that the screen shows of them.

use std::sync::Arc;

use super::{Context, News, is_cancelled};
use crate::budget::Budget;
use crate::distribution::{DiceSum, Distribution, LikeDice};
use crate::error::{Error, Result};
use crate::eval::Cache;
use crate::eval::Step;
use crate::report::normal::Normal;
use crate::report::{Answer, Contest};
use crate::sheet::Roll;

/// Studies that cost less than this arrive with the chart, and do not flicker in after it.
const QUICK_WORK: u64 = 10_000_000;

/// The rolls on the screen. The arrows change the live one; the others are pinned.
#[derive(Clone, Debug)]
pub(crate) struct Lineup {
    pub(crate) rolls: Vec<Roll>,
    pub(crate) live: usize,
}

#[derive(Clone)]
pub(crate) struct Scene {
    pub(crate) answers: Vec<Arc<Answer>>,
    pub(crate) live: usize,
    /// How the live roll was reached, if by one step.
    pub(crate) step: Option<Step>,
    /// `None` while they are on their way.
    pub(crate) studies: Option<Result<Studies>>,
}

/// What is computed about the live roll besides its distribution.
#[derive(Clone)]
pub(crate) struct Studies {
    pub(crate) contests: Vec<Contest>,
    pub(crate) normal: Option<Normal>,
    pub(crate) one_die_fewer: Option<Distribution>,
}

pub(crate) struct Compute {
    pub(crate) request: u64,
    pub(crate) lineup: Lineup,
    pub(crate) shown: Option<Scene>,
    /// Whether the arrows led here.
    pub(crate) is_turn: bool,
    pub(crate) wants_normal: bool,
    pub(crate) wants_one_die_fewer: bool,
}

impl Lineup {
    pub(crate) fn live(&self) -> &Roll {
        &self.rolls[self.live]
    }
}

impl Scene {
    pub(crate) fn live(&self) -> &Arc<Answer> {
        &self.answers[self.live]
    }

    pub(crate) fn lineup(&self) -> Lineup {
        Lineup {
            rolls: self
                .answers
                .iter()
                .map(|answer| answer.roll.clone())
                .collect(),
            live: self.live,
        }
    }

    pub(crate) fn studies(&self) -> Option<&Studies> {
        self.studies.as_ref()?.as_ref().ok()
    }

    pub(crate) fn contests(&self) -> &[Contest] {
        self.studies().map_or(&[], |studies| &studies.contests)
    }

    /// The live roll, if it is a plain sum.
    pub(crate) fn like_dice(&self) -> Option<LikeDice> {
        self.live().facts.like_dice
    }

    /// The indices of at most `most` neighbouring rolls, among them the live one.
    pub(crate) fn page(&self, most: usize) -> std::ops::Range<usize> {
        let most = most.max(1);
        let start = self.live / most * most;
        start..self.answers.len().min(start + most)
    }
}

pub(super) fn answer(
    roll: Roll,
    shown: Option<&Distribution>,
    cache: &mut Cache,
    budget: &Budget,
) -> Result<Arc<Answer>> {
    cache.start_from(shown);
    let distribution = roll.distribution_with(cache, budget)?;
    Answer::new(roll, distribution, budget).map(Arc::new)
}

impl Compute {
    pub(super) fn run(mut self, cache: &mut Cache, context: &impl Context) {
        let mut scene = match self.scene(cache, &context.budget()) {
            Ok(scene) => scene,
            Err((_, error)) if error.kind() == crate::ErrorKind::Cancelled => return,
            Err((roll, error)) => return context.tell(News::Refused(self.request, roll, error)),
        };
        let mut studies = self.studies(&scene, &context.budget().with_work_limit(QUICK_WORK));
        if studies.is_err() {
            context.tell(News::Scene(self.request, Box::new(scene.clone())));
            studies = self.studies(&scene, &context.budget());
        }
        if !is_cancelled(&studies) {
            scene.studies = Some(studies);
            context.tell(News::Scene(self.request, Box::new(scene)));
        }
    }

    fn scene(&mut self, cache: &mut Cache, budget: &Budget) -> Result<Scene, (usize, Error)> {
        let (shown, Lineup { rolls, live }) = (self.shown.take(), &self.lineup);
        let known = |roll: &Roll| {
            // A stated average has to be checked, even if the roll is on the screen already.
            let same = shown
                .iter()
                .flat_map(|shown| &shown.answers)
                .find(|answer| answer.roll.text() == roll.text());
            same.filter(|_| !roll.states_average()).map(|same| {
                match same.roll.label() == roll.label() {
                    true => same.clone(),
                    false => Arc::new(same.labelled(roll.label())),
                }
            })
        };
        let mut answers: Vec<_> = rolls.iter().map(known).collect();
        // An arrow on a plain sum always takes its step, even onto a roll that is pinned.
        if self.is_turn && rolls[*live].facts().like_dice.is_some() {
            answers[*live] = None;
        }
        let missing: Vec<_> = (0..rolls.len())
            .filter(|&index| answers[index].is_none())
            .collect();
        let (mut current, mut step) = (*live, None);
        let surveyed = budget.forecast_loop(missing.len(), |turn| {
            current = missing[turn];
            let before = shown.as_ref().map(|shown| &shown.live().distribution);
            answers[current] = Some(answer(rolls[current].clone(), before, cache, budget)?);
            step = cache
                .last_step()
                .map(|step| {
                    if step.to > step.from {
                        Step::Convolved
                    } else {
                        Step::Deconvolved
                    }
                })
                .filter(|_| missing == [*live]);
            Ok(())
        });
        surveyed.map_err(|error| (current, error))?;
        Ok(Scene {
            answers: answers.into_iter().flatten().collect(),
            live: *live,
            step,
            studies: None,
        })
    }

    fn studies(&self, scene: &Scene, budget: &Budget) -> Result<Studies> {
        let live = scene.live();
        let without_die = |dice| -> Result<_> {
            Ok(DiceSum::from_counts(dice, live.distribution.table())?
                .remove_die(budget)?
                .distribution()
                .clone())
        };
        let dice = scene
            .like_dice()
            .filter(|dice| self.wants_one_die_fewer && dice.dice > 0);
        Ok(Studies {
            contests: Contest::all(
                &scene.answers,
                scene.live,
                0..scene.answers.len(),
                true,
                budget,
            )?,
            normal: if self.wants_normal {
                Normal::fitted_to(live, budget)?
            } else {
                None
            },
            one_die_fewer: dice.map(without_die).transpose()?,
        })
    }
}
