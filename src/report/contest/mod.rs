//! Compares two rolls: which is likelier to roll higher, and which to reach a target.

mod targets;

use std::ops::Range;
use std::sync::Arc;

use targets::{BetterTargets, better_targets};

use super::{Answer, numbers};
use crate::budget::Budget;
use crate::distribution::Chance;
use crate::error::Result;

#[derive(Clone, Debug)]
pub(crate) struct Contest {
    /// The index of the first roll.
    pub(crate) first: usize,
    /// The index of the second roll.
    pub(crate) second: usize,
    /// The chances that the first wins, ties and loses, when both are rolled.
    pub(crate) chances: [Chance; 3],
    /// `None` unless advice is wanted and there are just two rolls.
    better_targets: Option<BetterTargets>,
    /// Whether an unresolved rest could favour one of the rolls at other targets too.
    has_rest: bool,
}

impl Contest {
    /// Compares `first` with each other roll among `rivals`. Advice says which of just two rolls is
    /// likelier to reach which targets, and takes one more pass over the tables.
    pub(crate) fn against_rivals(
        answers: &[Arc<Answer>],
        first: usize,
        rivals: Range<usize>,
        wants_advice: bool,
        budget: &Budget,
    ) -> Result<Vec<Self>> {
        let gives_advice = wants_advice && rivals.len() == 2;
        let mut contests = Vec::new();
        for second in rivals.filter(|&rival| rival != first) {
            let pair = [answers[first].clone(), answers[second].clone()];
            let chances = pair[0].distribution.versus(&pair[1].distribution, budget)?;
            let better_targets = gives_advice.then(|| better_targets(&pair, budget));
            contests.push(Self {
                first,
                second,
                chances,
                better_targets: better_targets.transpose()?,
                has_rest: Answer::any_has_rest(&pair),
            });
        }
        Ok(contests)
    }

    /// Turns the indices of a contest within a group into indices of the whole batch.
    pub(crate) fn among_all(&self, roll_indices: &[usize]) -> Self {
        Self {
            first: roll_indices[self.first],
            second: roll_indices[self.second],
            ..self.clone()
        }
    }

    /// The contest in sentences. `name` gives the name of the roll with an index.
    pub(crate) fn sentences(&self, name: impl Fn(usize) -> String) -> Vec<String> {
        let first = name(self.first);
        let second = name(self.second);
        let [win, tie, lose] = self.chances.each_ref().map(numbers::percent);
        let chances = format!("{first} against {second}: wins {win}, ties {tie}, loses {lose}");
        let mut sentences = vec![chances];
        sentences.extend(self.advice(name));
        sentences
    }

    /// Which roll is the better choice for which targets, if that was worked out.
    pub(crate) fn advice(&self, name: impl Fn(usize) -> String) -> Option<String> {
        let targets = self.better_targets.as_ref()?;
        let caveat = if self.has_rest {
            ", to within 1e-12"
        } else {
            ""
        };
        let always_better = |roll: usize, targets: &str| {
            let roll = name(roll);
            format!("{roll} is likelier to reach {targets}, and never less likely{caveat}")
        };
        let advice = match targets {
            [None, None] => format!("Both are as likely to reach every target{caveat}"),
            [Some(targets), None] => always_better(self.first, targets),
            [None, Some(targets)] => always_better(self.second, targets),
            [Some(first_targets), Some(second_targets)] => format!(
                "{} is likelier to reach {first_targets}, and {} to reach {second_targets}",
                name(self.first),
                name(self.second),
            ),
        };
        Some(advice)
    }
}
