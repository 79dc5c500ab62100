//! The scene: all that has been computed for the rolls on the screen.

use std::ops::Range;
use std::sync::Arc;

use super::RollSet;
use crate::distribution::{Distribution, LikeDice};
use crate::error::Result;
use crate::report::chart::{Extent, MAX_ROLLS_ON_ONE_CHART};
use crate::report::normal::NormalFit;
use crate::report::{Answer, Contest, ShortNames};

/// It is cheap to clone, however many rolls it has.
#[derive(Clone)]
pub(in crate::tui) struct Scene {
    pub(in crate::tui) roll_set: RollSet,
    pub(in crate::tui) answers: Arc<[Arc<Answer>]>,
    pub(in crate::tui) overview: Overview,
    pub(in crate::tui) arrangement: Arrangement,
    /// `None` unless the live roll alone was computed, by a step from a neighbouring sum.
    pub(in crate::tui) step_note: Option<StepNote>,
    /// `None` while it is being computed.
    pub(in crate::tui) analysis: Option<Result<Analysis>>,
}

/// What takes a pass over all the rolls, which a frame cannot afford.
#[derive(Clone)]
pub(in crate::tui) struct Overview {
    pub(in crate::tui) names: Arc<ShortNames>,
    pub(in crate::tui) extent: Extent,
    /// Whether every roll is.
    is_true_or_false: bool,
}

/// How the rolls are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Arrangement {
    /// On one chart, a few at a time.
    Shared,
    Strips,
    /// The live roll, as if there were no others.
    Alone,
}

/// What the status line says about the step from the previous sum of dice to the current one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum StepNote {
    /// A die was added by convolution.
    Convolved,
    /// A die was removed by deconvolution.
    Deconvolved,
}

/// What is computed about the live roll besides its distribution.
#[derive(Clone)]
pub(in crate::tui) struct Analysis {
    /// Against the other rolls on its chart.
    pub(in crate::tui) contests: Vec<Contest>,
    pub(in crate::tui) normal: Option<NormalFit>,
    pub(in crate::tui) one_die_fewer: Option<Distribution>,
}

impl Overview {
    pub(super) fn new(roll_set: &RollSet, answers: &[Arc<Answer>]) -> Self {
        Self {
            names: Arc::new(ShortNames::of(&roll_set.rolls)),
            extent: Extent::of(answers),
            is_true_or_false: answers.iter().all(|answer| answer.is_true_or_false()),
        }
    }
}

impl Scene {
    pub(in crate::tui) fn live(&self) -> &Arc<Answer> {
        &self.answers[self.roll_set.live_index]
    }

    pub(in crate::tui) fn has_several_rolls(&self) -> bool {
        self.answers.len() > 1
    }

    pub(in crate::tui) fn names(&self) -> &ShortNames {
        &self.overview.names
    }

    /// The indices of the rolls that the chart and the table compare. They include the live one.
    pub(in crate::tui) fn compared(&self) -> Range<usize> {
        match self.arrangement {
            Arrangement::Shared => self.page(MAX_ROLLS_ON_ONE_CHART),
            Arrangement::Strips => 0..self.answers.len(),
            Arrangement::Alone => self.page(1),
        }
    }

    pub(in crate::tui) fn compared_answers(&self) -> &[Arc<Answer>] {
        &self.answers[self.compared()]
    }

    /// Whether every compared roll is.
    pub(in crate::tui) fn is_true_or_false(&self) -> bool {
        match self.arrangement {
            Arrangement::Strips => self.overview.is_true_or_false,
            Arrangement::Shared | Arrangement::Alone => self
                .compared_answers()
                .iter()
                .all(|answer| answer.is_true_or_false()),
        }
    }

    pub(in crate::tui) fn compares_rolls(&self) -> bool {
        self.compared().len() > 1
    }

    /// `None` if it is pending or has failed.
    pub(in crate::tui) fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref()?.as_ref().ok()
    }

    pub(in crate::tui) fn contests(&self) -> &[Contest] {
        self.analysis().map_or(&[], |analysis| &analysis.contests)
    }

    pub(in crate::tui) fn normal(&self) -> Option<&NormalFit> {
        self.analysis()?.normal.as_ref()
    }

    /// The live roll's dice, if it is a plain sum.
    pub(in crate::tui) fn like_dice(&self) -> Option<LikeDice> {
        self.live().facts.like_dice
    }

    /// The live roll's page among all the rolls.
    fn page(&self, size: usize) -> Range<usize> {
        page_within(0..self.answers.len(), self.roll_set.live_index, size)
    }

    /// The live roll's page among the compared ones.
    pub(in crate::tui) fn page_of_compared(&self, size: usize) -> Range<usize> {
        page_within(self.compared(), self.roll_set.live_index, size)
    }
}

/// The page of `all` that holds an index. It has at least that one, and the last page is full too.
fn page_within(all: Range<usize>, index: usize, size: usize) -> Range<usize> {
    let size = size.clamp(1, all.len());
    let start = all.start + (index - all.start) / size * size;
    let end = all.end.min(start + size);
    end - size..end
}
