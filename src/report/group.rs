//! The rolls that can share a chart, out of rolls of any kinds.

use std::sync::Arc;

use super::any_answer::EmptyAnswer;
use super::names::NameAnswer;
use super::records::{FieldChoice, RecordAnswer};
use super::{Answer, AnyAnswer, ShortNames};

/// Rolls that can share a chart. There is at least one.
#[derive(Debug)]
pub(crate) struct RollGroup<A> {
    /// The indices of the rolls in their batch, ascending.
    pub(crate) roll_indices: Arc<[usize]>,
    pub(crate) answers: Arc<[Arc<A>]>,
    pub(crate) names: Arc<ShortNames>,
}

pub(crate) enum AnyGroup {
    Numbers(RollGroup<Answer>),
    Names(RollGroup<NameAnswer>),
    Records(RollGroup<RecordAnswer>),
    Empty(RollGroup<EmptyAnswer>),
}

impl<A> RollGroup<A> {
    /// The rolls for which `pick` has an answer. `None` if there are none.
    fn of<'a>(
        answers: &'a [AnyAnswer],
        names: &Arc<ShortNames>,
        pick: impl Fn(&'a AnyAnswer) -> Option<&'a Arc<A>>,
    ) -> Option<Self>
    where
        A: 'a,
    {
        let member = |(index, answer)| Some((index, Arc::clone(pick(answer)?)));
        let (roll_indices, members): (Vec<usize>, Vec<_>) =
            answers.iter().enumerate().filter_map(member).unzip();
        (!members.is_empty()).then(|| Self {
            names: names.only(&roll_indices),
            roll_indices: roll_indices.into(),
            answers: members.into(),
        })
    }
}

impl AnyGroup {
    /// The peers of the roll at `roll_index`. Records with one field shown count as that field.
    pub(crate) fn around(
        roll_index: usize,
        answers: &[AnyAnswer],
        names: &Arc<ShortNames>,
        choice: &FieldChoice,
    ) -> Self {
        let model = answers[roll_index].narrowed(choice);
        let peer = |answer| {
            Some(AnyAnswer::narrowed(answer, choice)).filter(|peer| peer.is_comparable_with(model))
        };
        let group = match model {
            AnyAnswer::Numbers(_) => {
                RollGroup::of(answers, names, |any| peer(any)?.as_numbers()).map(Self::Numbers)
            }
            AnyAnswer::Names(_) => {
                RollGroup::of(answers, names, |any| peer(any)?.as_names()).map(Self::Names)
            }
            AnyAnswer::Records(_) => {
                RollGroup::of(answers, names, |any| peer(any)?.as_records()).map(Self::Records)
            }
            AnyAnswer::Empty(_) => {
                RollGroup::of(answers, names, AnyAnswer::as_empty).map(Self::Empty)
            }
        };
        group.expect("a roll is comparable with itself")
    }

    /// Splits the rolls into groups, in the order of their first rolls.
    pub(crate) fn all(
        answers: &[AnyAnswer],
        names: &Arc<ShortNames>,
        choice: &FieldChoice,
    ) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        for index in 0..answers.len() {
            let has_roll = |group: &Self| group.roll_indices().binary_search(&index).is_ok();
            if !groups.iter().any(has_roll) {
                groups.push(Self::around(index, answers, names, choice));
            }
        }
        groups
    }

    pub(crate) fn roll_indices(&self) -> &[usize] {
        match self {
            Self::Numbers(group) => &group.roll_indices,
            Self::Names(group) => &group.roll_indices,
            Self::Records(group) => &group.roll_indices,
            Self::Empty(group) => &group.roll_indices,
        }
    }
}
